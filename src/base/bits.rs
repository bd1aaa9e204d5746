//! A set of cells, one bit each, so that whole rows are handled at once.

use serde::{Deserialize, Serialize};

use super::{Cell, Rect, Torus};

/// Each row starts on a new word, and the bits past the map's width stay zero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bits {
    torus: Torus,
    words: Vec<u64>,
}

impl Bits {
    pub fn empty(torus: Torus) -> Self {
        Self { torus, words: vec![0; usize::from(torus.width).div_ceil(64) * usize::from(torus.height)] }
    }

    pub fn from_fn(torus: Torus, mut member: impl FnMut(Cell) -> bool) -> Self {
        let mut bits = Self::empty(torus);
        torus.cells().for_each(|cell| bits.set(cell, member(cell)));
        bits
    }

    pub fn torus(&self) -> Torus {
        self.torus
    }

    /// Whether a set that was read from a file has a bit for each cell of `torus`.
    pub fn covers(&self, torus: Torus) -> bool {
        self.torus == torus && self.words.len() == self.stride() * usize::from(torus.height)
    }

    /// Words to a row.
    #[inline]
    pub fn stride(&self) -> usize {
        usize::from(self.torus.width).div_ceil(64)
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    fn word_of(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.stride() + usize::from(cell.x / 64)
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        self.words[self.word_of(cell)] >> (cell.x % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, member: bool) {
        let index = self.word_of(cell);
        self.words[index] = self.words[index] & !(1 << (cell.x % 64)) | u64::from(member) << (cell.x % 64);
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn fill_all(&mut self) {
        let (stride, last) = (self.stride(), low_bits((self.torus.width - 1) % 64 + 1));
        self.words.fill(u64::MAX);
        self.words.iter_mut().skip(stride - 1).step_by(stride).for_each(|word| *word = last);
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// Replaces each word by `merge(own, other's)`, which must keep two zero bits zero.
    #[inline]
    pub fn merge(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        self.words.iter_mut().zip(&other.words).for_each(|(own, &other)| *own = merge(*own, other));
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
    }

    pub fn add(&mut self, other: &Self) {
        self.merge(other, |own, other| own | other);
    }

    pub fn remove(&mut self, other: &Self) {
        self.merge(other, |own, other| own & !other);
    }

    pub fn keep(&mut self, other: &Self) {
        self.merge(other, |own, other| own & other);
    }

    /// Up to 64 cells running east from `start`, which is the lowest bit.
    fn run(&self, start: Cell, length: u16) -> u64 {
        let row = usize::from(start.y) * self.stride();
        pieces(self.torus, start.x, length).fold(0, |run, (x, done, take)| {
            run | (self.words[row + usize::from(x / 64)] >> (x % 64) & low_bits(take)) << done
        })
    }

    #[inline]
    pub fn fill_run(&mut self, start: Cell, length: u16) {
        let row = usize::from(start.y) * self.stride();
        for (x, _, take) in pieces(self.torus, start.x, length) {
            self.words[row + usize::from(x / 64)] |= low_bits(take) << (x % 64);
        }
    }

    pub fn fill(&mut self, rect: Rect) {
        for down in 0..i32::from(rect.size) {
            self.fill_run(self.torus.shift(rect.corner, (0, down)), rect.size);
        }
    }

    /// The rows of a square of up to 64 cells a side, top first.
    #[inline]
    pub fn rows_in(&self, rect: Rect) -> impl Iterator<Item = u64> {
        let Rect { corner: Cell { x, mut y }, size } = rect;
        let (stride, mask) = (self.stride(), low_bits(size));
        let is_in_one_word = x % 64 + size <= 64 && x + size <= self.torus.width;
        (0..size).map(move |_| {
            let row = match is_in_one_word {
                true => self.words[usize::from(y) * stride + usize::from(x / 64)] >> (x % 64) & mask,
                false => self.run(Cell::new(x, y), size),
            };
            y = if y + 1 == self.torus.height { 0 } else { y + 1 };
            row
        })
    }

    #[inline]
    pub fn any_in(&self, rect: Rect) -> bool {
        self.rows_in(rect).any(|row| row != 0)
    }

    pub fn all_in(&self, rect: Rect) -> bool {
        self.rows_in(rect).all(|row| row == low_bits(rect.size))
    }

    pub fn count_in(&self, rect: Rect) -> u32 {
        self.rows_in(rect).map(u64::count_ones).sum()
    }

    /// The members within a square of up to 64 cells a side, row by row, each once.
    #[inline]
    pub fn cells_in(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        let once = low_bits(rect.size.min(self.torus.width));
        self.rows_in(rect).zip(0..i32::from(self.torus.height)).flat_map(move |(row, down)| {
            ones(row & once).map(move |across| self.torus.shift(rect.corner, (i32::from(across), down)))
        })
    }

    pub fn cells_in_row(&self, y: u16) -> impl Iterator<Item = Cell> {
        let row = &self.words[usize::from(y) * self.stride()..][..self.stride()];
        row.iter().zip(0..).flat_map(move |(&word, index)| ones(word).map(move |bit| Cell::new(index * 64 + bit, y)))
    }

    /// The cells that are in both sets.
    pub fn shared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> {
        let both = self.words.iter().zip(&other.words).map(|(own, other)| own & other).enumerate();
        both.filter(|&(_, word)| word != 0).flat_map(|(index, word)| {
            let (x, y) = ((index % self.stride() * 64) as u16, (index / self.stride()) as u16);
            ones(word).map(move |bit| Cell::new(x + bit, y))
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.torus.height).flat_map(|y| self.cells_in_row(y))
    }
}

/// Cuts a run at word ends and the seam, into (x, cells before it, cells in it).
#[inline]
fn pieces(torus: Torus, mut x: u16, length: u16) -> impl Iterator<Item = (u16, u16, u16)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        (done < length).then(|| {
            let take = (length - done).min(64 - x % 64).min(torus.width - x);
            let piece = (x, done, take);
            done += take;
            x = if x + take == torus.width { 0 } else { x + take };
            piece
        })
    })
}

#[inline]
fn low_bits(count: u16) -> u64 {
    u64::MAX >> (64 - count)
}

#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let bit = word.trailing_zeros() as u16;
            word &= word - 1;
            bit
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_wrap_at_any_width() {
        for width in [16, 63, 64, 65, 130] {
            let torus = Torus::new(width, 16);
            let rect = Rect::new(Cell::new(width - 3, 14), 9);
            let mut bits = Bits::empty(torus);
            bits.fill(rect);
            assert_eq!(bits, Bits::from_fn(torus, |cell| torus.gap(cell, rect) == 0));
            assert!(bits.all_in(rect) && !bits.all_in(torus.grow(rect, 1)));
            assert_eq!(bits.cells_in(torus.grow(rect, 8)).count(), 81);
        }
    }
}
