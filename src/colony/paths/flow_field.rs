//! A flow field that spreads from its seeds only as far as it is asked to.

use std::ops::Range;

use crate::base::{Bits, Cell, NEIGHBOURS, Rect, Torus};

const MOST_STRIPS: usize = Torus::MAX_SIDE as usize / 64;

/// Breadth-first search on the strips of a [`Bits`], with loops that the compiler vectorises.
///
/// Neighbouring cells differ by at most one step, so the distance modulo three is enough to find
/// the way down, and takes two bits a cell. How far it has spread never shows in an answer. It
/// holds and visits only the strips and rows that it has come to.
#[derive(Clone, Debug)]
pub struct FlowField {
    torus: Torus,
    strips: Vec<Strip>,
    span: Span,
    depth: u32,
}

#[derive(Clone, Debug, Default)]
struct Strip {
    /// Empty, or three planes of a word a row: the low and the high bit of each cell's mark, and the
    /// front. A mark is 0 if the cell is not reached, else 1 + distance % 3.
    planes: Box<[u64]>,
    /// The columns in which the front has any cell.
    columns: u64,
}

/// The rows that a flood has come to. They may run across the seam.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    top: usize,
    rows: usize,
}

/// The memory that floods on one map share, so that a new one allocates next to nothing.
#[derive(Debug, Default)]
pub struct FieldPool {
    /// All zeros.
    spare: Vec<Box<[u64]>>,
    lent_words: usize,
    widened: Vec<u64>,
}

/// The neighbours of a cell, each a bit in the order of `NEIGHBOURS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions {
    pub nearer: u8,
    pub level: u8,
}

/// From a block of three cells by three, a bit each and row by row, to the order of `NEIGHBOURS`.
const WAYS_OF_BLOCK: [u8; 512] = {
    let (mut table, mut index) = ([0; 512], 0);
    while index < 512 * 8 {
        let (block, way) = (index / 8, index % 8);
        let (dx, dy) = NEIGHBOURS[way];
        table[block] |= ((block >> (3 * dy + dx + 4) & 1) as u8) << way;
        index += 1;
    }
    table
};

impl Span {
    /// The rows above the seam, and those below it.
    #[inline]
    fn parts(self, height: usize) -> [Range<usize>; 2] {
        let end = self.top + self.rows;
        [self.top..end.min(height), 0..end.saturating_sub(height)]
    }

    /// The shorter of the two spans that start where one of these does and hold both.
    fn with(self, other: Self, height: usize) -> Self {
        let from = |a: Self, b: Self| Self { top: a.top, rows: a.rows.max((b.top + height - a.top) % height + b.rows) };
        let both = std::cmp::min_by_key(from(self, other), from(other, self), |span| span.rows);
        if self.rows == 0 { other } else { both }.within(height)
    }

    #[inline]
    fn within(self, height: usize) -> Self {
        if self.rows < height { self } else { Self { top: 0, rows: height } }
    }
}

impl FieldPool {
    pub fn lent_bytes(&self) -> usize {
        8 * self.lent_words
    }

    pub fn take_back(&mut self, flow_field: FlowField) {
        let height = usize::from(flow_field.torus.height);
        for Strip { mut planes, .. } in flow_field.strips.into_iter().filter(|strip| !strip.planes.is_empty()) {
            for plane in planes.chunks_exact_mut(height) {
                flow_field.span.parts(height).into_iter().for_each(|rows| plane[rows].fill(0));
            }
            self.lent_words -= planes.len();
            self.spare.push(planes);
        }
    }

    /// A strip's low bits, high bits and front.
    #[inline]
    fn furnish<'a>(&mut self, planes: &'a mut Box<[u64]>, height: usize) -> [&'a mut [u64]; 3] {
        if planes.is_empty() {
            *planes = self.spare.pop().unwrap_or_else(|| vec![0; 3 * height].into());
            self.lent_words += planes.len();
        }
        let (low, rest) = planes.split_at_mut(height);
        let (high, front) = rest.split_at_mut(height);
        [low, high, front]
    }
}

impl FlowField {
    /// With no seeds.
    pub fn new(torus: Torus) -> Self {
        Self { torus, strips: vec![Strip::default(); torus.strips()], span: Span::default(), depth: 0 }
    }

    /// Before it spreads, adds the cells of a square that are among `members`, which gives each
    /// word of a [`Bits`]. Seeds need not be open.
    pub fn sow(&mut self, rect: Rect, members: impl Fn(usize) -> u64, field_pool: &mut FieldPool) {
        self.sow_box(rect.corner, (rect.size, rect.size), members, field_pool);
    }

    pub fn sow_disc(&mut self, centre: Cell, radius: u16, members: impl Fn(usize) -> u64, field_pool: &mut FieldPool) {
        let radius = i32::from(radius);
        for dy in -radius..=radius {
            let reach = (radius * (radius + 1) - dy * dy).isqrt();
            self.sow_box(self.torus.shift(centre, (-reach, dy)), (2 * reach as u16 + 1, 1), &members, field_pool);
        }
    }

    #[inline]
    fn sow_box(&mut self, corner: Cell, size: (u16, u16), members: impl Fn(usize) -> u64, field_pool: &mut FieldPool) {
        let height = usize::from(self.torus.height);
        self.torus.slices(corner, size, |words, mask| {
            let is_seed = |&at: &usize| members(at) & mask != 0;
            let Some((first, last)) = words.clone().find(is_seed).zip(words.clone().rfind(is_seed)) else { return };
            let (strip, top) = (&mut self.strips[first / height], first % height);
            let [low, _, front] = field_pool.furnish(&mut strip.planes, height);
            for ((low, front), at) in low[top..].iter_mut().zip(&mut front[top..]).zip(first..last + 1) {
                *low |= members(at) & mask;
                *front = *low;
                strip.columns |= *low;
            }
            self.span = self.span.with(Span { top, rows: last + 1 - first }, height);
        });
    }

    /// Takes a seed away again.
    pub fn weed(&mut self, cell: Cell) {
        let planes = self.strips[usize::from(cell.x / 64)].planes.iter_mut();
        planes.skip(cell.y.into()).step_by(self.torus.height.into()).for_each(|word| *word &= !(1 << (cell.x % 64)));
    }

    #[inline]
    fn mark(&self, cell: Cell) -> u8 {
        let (planes, y) = (&self.strips[usize::from(cell.x / 64)].planes, usize::from(cell.y));
        let Some(high) = planes.get(usize::from(self.torus.height) + y) else { return 0 };
        (planes[y] >> (cell.x % 64) & 1 | (high >> (cell.x % 64) & 1) << 1) as u8
    }

    /// Whether it has come to the cell so far.
    #[inline]
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.mark(cell) != 0
    }

    /// The cells of a set that the last step of spreading reached.
    pub fn front_within<'a>(&'a self, set: &'a Bits) -> impl Iterator<Item = Cell> {
        let height = usize::from(self.torus.height);
        self.strips.iter().enumerate().filter(|(_, strip)| strip.columns != 0).flat_map(move |(index, strip)| {
            let rows = self.span.parts(height).into_iter().flatten();
            let words =
                rows.map(move |y| (index * height + y, strip.planes[2 * height + y] & set.words()[index * height + y]));
            words.filter(|&(_, word)| word != 0).flat_map(|(at, word)| self.torus.cells_of_word(at, word))
        })
    }

    /// Spreads over `open` until it comes to the cell, has gone `limit` steps, or can go no farther.
    #[inline]
    pub fn reach(&mut self, open: &Bits, cell: Cell, limit: u32, field_pool: &mut FieldPool) -> bool {
        while !self.has_reached(cell) {
            if self.depth >= limit || !self.spread(open, field_pool) {
                return false;
            }
        }
        true
    }

    /// Spreads one step; false if there was nowhere to go.
    pub fn spread(&mut self, open: &Bits, field_pool: &mut FieldPool) -> bool {
        if self.strips.iter().all(|strip| strip.columns == 0) {
            return false;
        }
        let height = usize::from(self.torus.height);
        self.make_room(height);
        let mut widened = std::mem::take(&mut field_pool.widened);
        widened.resize(self.strips.len() * (height + 2), 0);
        let mut is_live = [false; MOST_STRIPS];
        for (index, wide) in widened.chunks_exact_mut(height + 2).enumerate() {
            is_live[index] = self.widen(index, wide);
        }

        self.depth += 1;
        let code = u64::from(self.depth % 3 + 1);
        let (low_bit, high_bit) = ((code & 1).wrapping_neg(), (code >> 1).wrapping_neg());
        for (index, strip) in self.strips.iter_mut().enumerate().filter(|&(index, _)| is_live[index]) {
            let [low, high, front] = field_pool.furnish(&mut strip.planes, height);
            let (open, mut wide) = (&open.words()[index * height..][..height], &widened[index * (height + 2)..]);
            strip.columns = 0;
            for rows in self.span.parts(height).into_iter().filter(|rows| !rows.is_empty()) {
                let (low, high, front) = (&mut low[rows.clone()], &mut high[rows.clone()], &mut front[rows.clone()]);
                strip.columns |= advance(wide, &open[rows.clone()], low, high, front, (low_bit, high_bit));
                wide = &wide[rows.len()..];
            }
        }
        field_pool.widened = widened;
        self.strips.iter().any(|strip| strip.columns != 0)
    }

    /// Adds a row at each end of the span that the front touches.
    #[inline]
    fn make_room(&mut self, height: usize) {
        let Span { top, rows } = self.span;
        let touches =
            |y: usize| self.strips.iter().any(|strip| strip.columns != 0 && strip.planes[2 * height + y] != 0);
        if rows < height {
            let bottom = if top + rows > height { top + rows - 1 - height } else { top + rows - 1 };
            let (up, down) = (usize::from(touches(top)), usize::from(touches(bottom)));
            self.span = Span { top: top.checked_sub(up).unwrap_or(height - 1), rows: rows + up + down }.within(height);
        }
    }

    /// Writes the span's rows of the front, each spread sideways, between the rows beyond its ends.
    /// False if no front is in or beside the strip.
    #[inline]
    fn widen(&self, index: usize, wide: &mut [u64]) -> bool {
        let (height, last, rows) = (usize::from(self.torus.height), self.strips.len() - 1, self.span.rows);
        let edge_of = |index: usize| if index == last { (self.torus.width - 1) % 64 } else { 63 };
        let (west, east) = (index.checked_sub(1).unwrap_or(last), if index == last { 0 } else { index + 1 });
        let (own_edge, west_edge) = (edge_of(index), edge_of(west));
        let (own, west, east) = (&self.strips[index], &self.strips[west], &self.strips[east]);
        let (from_west, from_east) = (west.columns >> west_edge != 0, east.columns & 1 != 0);
        if own.columns != 0 {
            self.blend(own, wide, |_, front| front | front << 1 | front >> 1);
        } else if from_west || from_east {
            wide[1..=rows].fill(0);
        } else {
            return false;
        }
        if from_west {
            self.blend(west, wide, |wide, front| wide | front >> west_edge);
        }
        if from_east {
            self.blend(east, wide, |wide, front| wide | (front & 1) << own_edge);
        }
        (wide[0], wide[rows + 1]) = if rows == height { (wide[rows], wide[1]) } else { (0, 0) };
        true
    }

    #[inline(always)]
    fn blend(&self, strip: &Strip, wide: &mut [u64], blend: impl Fn(u64, u64) -> u64) {
        let height = usize::from(self.torus.height);
        let (front, [above, below]) = (&strip.planes[2 * height..], self.span.parts(height));
        let (upper, lower) = wide[1..].split_at_mut(above.len());
        for (wide, rows) in [(upper, above), (lower, below)] {
            wide.iter_mut().zip(&front[rows]).for_each(|(wide, &front)| *wide = blend(*wide, front));
        }
    }

    /// For a cell that it has reached.
    #[inline]
    pub fn ways(&self, cell: Cell) -> Directions {
        let (height, y, bit) = (usize::from(self.torus.height), usize::from(cell.y), cell.x % 64);
        let (mut low, mut high) = (0, 0);
        if (1..63).contains(&bit) && cell.x + 1 < self.torus.width && (1..height - 1).contains(&y) {
            let planes = &self.strips[usize::from(cell.x / 64)].planes;
            let block = |rows: &[u64]| (0..3).fold(0, |block, row| block | (rows[row] >> (bit - 1) & 7) << (3 * row));
            (low, high) =
                (block(&planes[y - 1..y + 2]) as usize, block(&planes[height + y - 1..height + y + 2]) as usize);
        } else {
            for place in 0..9 {
                let mark = usize::from(self.mark(self.torus.shift(cell, (place % 3 - 1, place / 3 - 1))));
                (low, high) = (low | (mark & 1) << place, high | (mark >> 1) << place);
            }
        }
        // The cells of each mark, with mark 3 also before mark 1.
        let marked = [low & high, low & !high, high & !low, low & high];
        let own = low >> 4 & 1 | high >> 3 & 2;
        Directions { nearer: WAYS_OF_BLOCK[marked[(own + 3) % 4] % 512], level: WAYS_OF_BLOCK[marked[own] % 512] }
    }

    /// A shortest way from a cell that it has reached down to a seed, not counting the cell itself.
    pub fn descent(&self, from: Cell) -> impl Iterator<Item = Cell> {
        let torus = self.torus;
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

/// Marks the open, unmarked cells beside the widened front, and makes them the front. `wide` starts
/// one row above the others. Gives their columns.
#[inline(never)]
fn advance(wide: &[u64], open: &[u64], low: &mut [u64], high: &mut [u64], front: &mut [u64], mark: (u64, u64)) -> u64 {
    let rows = open.len();
    let (wide, low, high, front) = (&wide[..rows + 2], &mut low[..rows], &mut high[..rows], &mut front[..rows]);
    let (above, level, below) = (&wide[..rows], &wide[1..][..rows], &wide[2..][..rows]);
    let mut columns = 0;
    for y in 0..rows {
        let new = (above[y] | level[y] | below[y]) & open[y] & !(low[y] | high[y]);
        (low[y], high[y], front[y]) = (low[y] | new & mark.0, high[y] | new & mark.1, new);
        columns |= new;
    }
    columns
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::prelude::*;

    use super::*;
    use crate::base::{Clock, Dice, Grid, Purpose};

    proptest! {
        #[test]
        fn distances_equal_a_plain_search(
            width in prop_oneof![16u16..200, Just(64), Just(65), Just(128)], height in 16u16..50,
            seed: u64, percent_open in 40u32..100, discs in prop::collection::vec((0..200, 0..50, 0u16..4), 0..4),
        ) {
            let (torus, mut dice) = (Torus::new(width, height), Dice::new(Clock { seed, tick: 0 }, 0, Purpose::Mapmaking));
            let open = Bits::from_fn(torus, |_| dice.below(100) < percent_open);
            // The second flood has the memory that the first gave back.
            let mut field_pool = FieldPool::default();
            for discs in [&discs[..], &discs[discs.len() / 2..]] {
                let (mut flow_field, mut plain) = (FlowField::new(torus), Grid::filled(torus, None));
                for &(x, y, radius) in discs {
                    flow_field.sow_disc(torus.wrap(x, y), radius, |_| u64::MAX, &mut field_pool);
                    torus.disc(torus.wrap(x, y), radius).for_each(|cell| plain[cell] = Some(0));
                }
                let mut queue: VecDeque<Cell> = torus.cells().filter(|&cell| plain[cell].is_some()).collect();
                while let Some(cell) = queue.pop_front() {
                    for next in NEIGHBOURS.map(|step| torus.shift(cell, step)) {
                        if open.get(next) && plain[next].is_none() {
                            plain[next] = plain[cell].map(|steps| steps + 1);
                            queue.push_back(next);
                        }
                    }
                }
                for cell in open.cells() {
                    let steps = flow_field.reach(&open, cell, u32::MAX, &mut field_pool).then(|| flow_field.descent(cell).count());
                    prop_assert_eq!(steps, plain[cell], "at {:?}", cell);
                }
                field_pool.take_back(flow_field);
                prop_assert_eq!(field_pool.lent_bytes(), 0);
            }
        }
    }
}
