//! A distance field that spreads from its seeds only as far as it is asked to.

use crate::base::{Bits, Cell, NEIGHBOURS, Torus};

/// Breadth-first search on rows of bits.
///
/// Neighbouring cells differ by at most one step, so the distance modulo three is enough to find
/// the way down, and takes two bits a cell. How far it has spread never shows in an answer.
#[derive(Clone, Debug)]
pub struct Flood {
    /// For each word of cells, the two bits of: 0 if not reached, else 1 + distance % 3.
    marks: Vec<[u64; 2]>,
    front: Bits,
    /// The front lies in `rows` rows from `top` down.
    top: usize,
    rows: usize,
    depth: u32,
}

/// The neighbours of a cell, each a bit in the order of `NEIGHBOURS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ways {
    pub nearer: u8,
    pub level: u8,
}

impl Flood {
    pub fn new(torus: Torus) -> Self {
        let front = Bits::empty(torus);
        Self { marks: vec![[0; 2]; front.words().len()], front, top: 0, rows: 0, depth: 0 }
    }

    pub fn bytes(&self) -> usize {
        24 * self.marks.len()
    }

    /// Starts again from the cells that `sow` puts in an empty set. Seeds need not be open.
    pub fn restart(&mut self, sow: impl FnOnce(&mut Bits)) {
        self.front.clear();
        sow(&mut self.front);
        let (words, stride) = (self.front.words(), self.front.stride());
        self.marks.iter_mut().zip(words).for_each(|(mark, &seeds)| *mark = [seeds, 0]);
        let first = words.iter().position(|&word| word != 0);
        let last = words.iter().rposition(|&word| word != 0);
        (self.top, self.rows) = first.zip(last).map_or((0, 0), |(a, b)| (a / stride, b / stride - a / stride + 1));
        self.depth = 0;
    }

    #[inline]
    fn mark(&self, cell: Cell) -> u8 {
        let [low, high] = self.marks[usize::from(cell.y) * self.front.stride() + usize::from(cell.x / 64)];
        (low >> (cell.x % 64) & 1 | (high >> (cell.x % 64) & 1) << 1) as u8
    }

    /// Whether it has come to the cell so far.
    #[inline]
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.mark(cell) != 0
    }

    /// The cells that the last step of spreading reached.
    pub fn front(&self) -> &Bits {
        &self.front
    }

    /// Spreads over `open` until it comes to the cell, or can go no farther.
    #[inline]
    pub fn reach(&mut self, open: &Bits, cell: Cell, scratch: &mut Vec<u64>) -> bool {
        while !self.has_reached(cell) {
            if !self.spread(open, scratch) {
                return false;
            }
        }
        true
    }

    /// Spreads one step; false if there was nowhere to go.
    pub fn spread(&mut self, open: &Bits, scratch: &mut Vec<u64>) -> bool {
        // Constant strides let the compiler drop the inner loops on the usual sizes of map.
        match open.stride() {
            _ if self.rows == 0 => {}
            1 => self.spread_rows(open, scratch, 1),
            2 => self.spread_rows(open, scratch, 2),
            stride => self.spread_rows(open, scratch, stride),
        }
        self.rows > 0
    }

    #[inline(always)]
    fn spread_rows(&mut self, open: &Bits, scratch: &mut Vec<u64>, stride: usize) {
        let torus = open.torus();
        let (height, last_bit) = (usize::from(torus.height), (torus.width - 1) % 64);
        let below = |y: usize| if y + 1 == height { 0 } else { y + 1 };
        let front = self.front.words_mut();

        // Widen each row of the front into the scratch rows, which have two blank rows at each end.
        scratch.clear();
        scratch.resize((self.rows + 4) * stride, 0);
        let mut y = self.top;
        for wide in scratch[2 * stride..].chunks_exact_mut(stride).take(self.rows) {
            let row = &mut front[y * stride..][..stride];
            for (x, wide) in wide.iter_mut().enumerate() {
                let west = if x == 0 { row[stride - 1] >> last_bit } else { row[x - 1] >> 63 };
                let east = if x + 1 == stride { (row[0] & 1) << last_bit } else { row[x + 1] << 63 };
                *wide = row[x] | row[x] << 1 | row[x] >> 1 | west | east;
            }
            row.fill(0);
            y = below(y);
        }

        self.depth += 1;
        let code = u64::from(self.depth % 3 + 1);
        let (low, high) = ((code & 1).wrapping_neg(), (code >> 1).wrapping_neg());
        let above = (self.top + height - 1) % height;
        let (mut first, mut end, mut y) = (usize::MAX, 0, above);
        for index in 0..self.rows + 2 {
            let near = &scratch[index * stride..][..3 * stride];
            let open = &open.words()[y * stride..][..stride];
            let marks = &mut self.marks[y * stride..][..stride];
            let row = &mut front[y * stride..][..stride];
            let mut any = 0;
            for x in 0..stride {
                let new = (near[x] | near[stride + x] | near[2 * stride + x]) & open[x] & !(marks[x][0] | marks[x][1]);
                marks[x][0] |= new & low;
                marks[x][1] |= new & high;
                row[x] |= new;
                any |= new;
            }
            first = first.min(if any == 0 { usize::MAX } else { index });
            end = if any == 0 { end } else { index + 1 };
            y = below(y);
        }
        self.rows = end.saturating_sub(first).min(height);
        self.top = (above + first.min(end)) % height;
    }

    /// For a cell that it has reached.
    #[inline]
    pub fn ways(&self, cell: Cell) -> Ways {
        let torus = self.front.torus();
        let own = self.mark(cell);
        let nearer = if own == 1 { 3 } else { own.wrapping_sub(1) };
        let mut ways = Ways::default();
        for (bit, step) in NEIGHBOURS.into_iter().enumerate() {
            let mark = self.mark(torus.shift(cell, step));
            ways.nearer |= u8::from(mark == nearer) << bit;
            ways.level |= u8::from(mark == own) << bit;
        }
        ways
    }

    /// A shortest way from a cell that it has reached down to a seed, not counting the cell itself.
    pub fn descent(&self, from: Cell) -> impl Iterator<Item = Cell> {
        let torus = self.front.torus();
        let down = move |cell: &Cell| {
            let nearer = self.ways(*cell).nearer;
            // Straight steps come first, which keeps a path to the middle of its corridor.
            let straight = nearer & 0b0101_0101;
            let way = if straight == 0 { nearer } else { straight };
            (way != 0).then(|| torus.shift(*cell, NEIGHBOURS[way.trailing_zeros() as usize]))
        };
        std::iter::successors(down(&from), down)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::base::{Clock, Dice, Grid, Purpose};

    #[test]
    fn distances_equal_a_plain_search_on_any_torus() {
        for seed in 0..40 {
            let mut dice = Dice::new(Clock { seed, tick: 0 }, 0, Purpose::Mapmaking);
            let width = [16, 63, 64, 65, 128, 150][seed as usize % 6];
            let torus = Torus::new(width, 16 + dice.below(20) as u16);
            let open = Bits::from_fn(torus, |_| dice.below(100) < 55);
            let seeds = Bits::from_fn(torus, |_| dice.one_in(400));

            let mut plain = Grid::from_fn(torus, |cell| seeds.get(cell).then_some(0));
            let mut queue: VecDeque<Cell> = seeds.cells().collect();
            while let Some(cell) = queue.pop_front() {
                for next in NEIGHBOURS.map(|step| torus.shift(cell, step)) {
                    if open.get(next) && plain[next].is_none() {
                        plain[next] = plain[cell].map(|steps| steps + 1);
                        queue.push_back(next);
                    }
                }
            }

            let mut flood = Flood::new(torus);
            flood.restart(|bits| bits.add(&seeds));
            for cell in open.cells() {
                let steps = flood.reach(&open, cell, &mut Vec::new()).then(|| flood.descent(cell).count());
                assert_eq!(steps, plain[cell], "seed {seed} at {cell:?}");
            }
        }
    }
}
