//! A set of cells, one bit each, so that 64 are handled at once.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Cell, Rect, Torus};

/// The map is cut into upright strips, 64 cells wide. The words go down one strip and then down
/// the next, so a square of cells is one or two slices. The bits past the map's width stay zero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bits {
    torus: Torus,
    words: Vec<u64>,
}

/// The cells that are in one set and not in another.
#[derive(Clone, Copy, Debug)]
pub struct Difference<'a>(pub &'a Bits, pub &'a Bits);

impl Bits {
    pub fn empty(torus: Torus) -> Self {
        Self { torus, words: vec![0; torus.strips() * usize::from(torus.height)] }
    }

    pub fn from_fn(torus: Torus, mut member: impl FnMut(Cell) -> bool) -> Self {
        let mut bits = Self::empty(torus);
        torus.cells().for_each(|cell| bits.set(cell, member(cell)));
        bits
    }

    /// The bits past the map's width must be zero.
    pub fn from_words(torus: Torus, word: impl FnMut(usize) -> u64) -> Self {
        Self { torus, words: (0..torus.strips() * usize::from(torus.height)).map(word).collect() }
    }

    pub fn torus(&self) -> Torus {
        self.torus
    }

    /// Whether a set that was read from a file has a bit for each cell of `torus`.
    pub fn covers(&self, torus: Torus) -> bool {
        self.torus == torus && self.words.len() == torus.strips() * usize::from(torus.height)
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    fn word_of(&self, cell: Cell) -> usize {
        usize::from(cell.x / 64) * usize::from(self.torus.height) + usize::from(cell.y)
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
        self.words.fill(u64::MAX);
        let last_strip = self.words.len() - usize::from(self.torus.height);
        self.words[last_strip..].fill(low_bits((self.torus.width - 1) % 64 + 1));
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

    #[inline]
    pub fn fill(&mut self, rect: Rect) {
        self.torus.slices(rect.corner, (rect.size, rect.size), |words, mask| {
            self.words[words].iter_mut().for_each(|word| *word |= mask);
        });
    }

    /// The rows of a square of up to 64 cells a side, top first. A row's lowest bit is its westmost cell.
    #[inline]
    pub fn rows_in(&self, rect: Rect) -> impl Iterator<Item = u64> {
        let (Rect { corner: Cell { x, mut y }, size }, Torus { width, height }) = (rect, self.torus);
        let strip = move |x: u16| &self.words[usize::from(x / 64) * usize::from(height)..][..usize::from(height)];
        let take = size.min(64 - x % 64).min(width - x);
        let (next, rest) = (if x + take == width { 0 } else { x + take }, size - take);
        let (first, second) = (strip(x), strip(next));
        let (first_mask, second_mask) = (low_bits(take), (1 << rest) - 1);
        (0..size).map(move |_| {
            let row = match next + rest <= width {
                true => {
                    first[usize::from(y)] >> (x % 64) & first_mask
                        | (second[usize::from(y)] & second_mask) << (take % 64)
                }
                false => self.run_round_the_map(Cell::new(x, y), size),
            };
            y = if y + 1 == height { 0 } else { y + 1 };
            row
        })
    }

    /// The 64 cells from one eastward.
    #[inline]
    pub fn run_from(&self, start: Cell) -> u64 {
        let (at, shift) = (self.word_of(start), start.x % 64);
        if start.x + 64 > self.torus.width {
            self.rows_in(Rect::new(start, 64)).next().unwrap_or(0)
        } else if shift == 0 {
            self.words[at]
        } else {
            self.words[at] >> shift | self.words[at + usize::from(self.torus.height)] << (64 - shift)
        }
    }

    #[cold]
    fn run_round_the_map(&self, start: Cell, length: u16) -> u64 {
        (0..length).fold(0, |run, dx| run | u64::from(self.get(self.torus.shift(start, (dx.into(), 0)))) << dx)
    }

    #[inline]
    pub fn any_in(&self, rect: Rect) -> bool {
        let mut found = 0;
        self.torus.slices(rect.corner, (rect.size, rect.size), |words, mask| {
            found |= self.words[words].iter().fold(0, |any, word| any | word) & mask;
        });
        found != 0
    }

    #[inline]
    pub fn all_in(&self, rect: Rect) -> bool {
        let mut missing = 0;
        self.torus.slices(rect.corner, (rect.size, rect.size), |words, mask| {
            missing |= self.words[words].iter().fold(0, |any, word| any | !word) & mask;
        });
        missing == 0
    }

    pub fn count_in(&self, rect: Rect) -> u32 {
        self.count_shared_in(self, rect)
    }

    /// The cells of a square that are in both sets.
    #[inline]
    pub fn count_shared_in(&self, other: &Self, rect: Rect) -> u32 {
        let mut count = 0;
        self.torus.slices(rect.corner, (rect.size, rect.size), |words, mask| {
            let both = self.words[words.clone()].iter().zip(&other.words[words]);
            count += both.map(|(own, other)| (own & other & mask).count_ones()).sum::<u32>();
        });
        count
    }

    /// The members within a square of up to 64 cells a side, row by row, each once.
    #[inline]
    pub fn cells_in(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        self.torus.cells_of_rows(rect, self.rows_in(rect))
    }

    /// The members in the word that begins at a cell.
    #[inline]
    pub fn cells_from(&self, start: Cell) -> impl Iterator<Item = Cell> {
        ones(self.words[self.word_of(start)]).map(move |bit| Cell::new(start.x + bit, start.y))
    }

    /// The cells that are in both sets, strip by strip.
    pub fn shared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> {
        self.torus.cells_of_words(self.words.iter().zip(&other.words).map(|(own, other)| own & other))
    }

    /// Strip by strip.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.shared_with(self)
    }
}

impl<'a> Difference<'a> {
    #[inline]
    pub fn get(self, cell: Cell) -> bool {
        self.0.get(cell) && !self.1.get(cell)
    }

    #[inline]
    pub fn any_in(self, rect: Rect) -> bool {
        let mut found = 0;
        self.0.torus.slices(rect.corner, (rect.size, rect.size), |words, mask| {
            let both = self.0.words[words.clone()].iter().zip(&self.1.words[words]);
            found |= both.fold(0, |any, (own, other)| any | own & !other) & mask;
        });
        found != 0
    }

    /// As [`Bits::cells_in`].
    #[inline]
    pub fn cells_in(self, rect: Rect) -> impl Iterator<Item = Cell> + 'a {
        let rows = self.0.rows_in(rect).zip(self.1.rows_in(rect));
        self.0.torus.cells_of_rows(rect, rows.map(|(own, other)| own & !other))
    }

    /// As [`Bits::shared_with`].
    pub fn shared_with(self, other: &'a Bits) -> impl Iterator<Item = Cell> + 'a {
        let words = self.0.words.iter().zip(&self.1.words).zip(&other.words);
        self.0.torus.cells_of_words(words.map(|((own, without), other)| own & !without & other))
    }
}

/// The layout of [`Bits`], for code that works on its words.
impl Torus {
    #[inline]
    pub fn strips(self) -> usize {
        usize::from(self.width).div_ceil(64)
    }

    /// Calls `visit` with each run of words that a box of cells lies in, and its bits within them.
    #[inline]
    pub fn slices(self, corner: Cell, (wide, high): (u16, u16), mut visit: impl FnMut(Range<usize>, u64)) {
        let (height, top) = (usize::from(self.height), usize::from(corner.y));
        let (mut x, mut left, end) = (corner.x, wide.min(self.width), top + usize::from(high).min(height));
        while left > 0 {
            let take = left.min(64 - x % 64).min(self.width - x);
            let (strip, mask) = (usize::from(x / 64) * height, low_bits(take) << (x % 64));
            visit(strip + top..strip + end.min(height), mask);
            if end > height {
                visit(strip..strip + end - height, mask);
            }
            (x, left) = (if x + take == self.width { 0 } else { x + take }, left - take);
        }
    }

    #[inline]
    fn cells_of_rows(self, rect: Rect, rows: impl Iterator<Item = u64>) -> impl Iterator<Item = Cell> {
        let (once, Self { width, height }) = (low_bits(rect.size.min(self.width)), self);
        let (mut rows, mut row, mut down) = (rows.take(height.into()), 0, 0);
        std::iter::from_fn(move || {
            while row == 0 {
                (row, down) = (rows.next()? & once, down + 1);
            }
            let (x, y) = (rect.corner.x + row.trailing_zeros() as u16, rect.corner.y + down - 1);
            row &= row - 1;
            Some(Cell::new(if x < width { x } else { x - width }, if y < height { y } else { y - height }))
        })
    }

    fn cells_of_words(self, words: impl Iterator<Item = u64>) -> impl Iterator<Item = Cell> {
        words.enumerate().filter(|&(_, word)| word != 0).flat_map(move |(index, word)| self.cells_of_word(index, word))
    }

    #[inline]
    pub fn cells_of_word(self, index: usize, word: u64) -> impl Iterator<Item = Cell> {
        let (strip, y) = (index as u32 / u32::from(self.height), index as u32 % u32::from(self.height));
        ones(word).map(move |bit| Cell::new(strip as u16 * 64 + bit, y as u16))
    }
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
    use proptest::prelude::*;

    use super::*;
    use crate::base::{Clock, Dice, Purpose};

    proptest! {
        #[test]
        fn squares_equal_their_cells_one_by_one(
            (width, height) in (16u16..200, 16u16..40), (x, y, size) in (0..200, 0..40, 1u16..=64), odds in 1u32..40,
        ) {
            let torus = Torus::new(width, height);
            let rect = Rect::new(torus.wrap(x, y), size);
            let mut dice = Dice::new(Clock { seed: odds.into(), tick: 0 }, 0, Purpose::Mapmaking);
            let bits = Bits::from_fn(torus, |_| dice.one_in(odds));
            let members: Vec<Cell> = torus.cells_in(rect).filter(|&cell| bits.get(cell)).collect();
            prop_assert_eq!(&bits.cells_in(rect).collect::<Vec<_>>(), &members);
            prop_assert_eq!(bits.count_in(rect) as usize, members.len());
            prop_assert_eq!(bits.any_in(rect), !members.is_empty());
            prop_assert_eq!(bits.all_in(rect), members.len() == torus.cells_in(rect).count());

            let other = Bits::from_fn(torus, |_| dice.one_in(2));
            let left: Vec<Cell> = members.iter().copied().filter(|&cell| !other.get(cell)).collect();
            prop_assert_eq!(Difference(&bits, &other).any_in(rect), !left.is_empty());
            prop_assert_eq!(Difference(&bits, &other).cells_in(rect).collect::<Vec<_>>(), left);
            let run = (0..64).map(|dx| u64::from(bits.get(torus.shift(rect.corner, (dx, 0)))) << dx).sum::<u64>();
            prop_assert_eq!(bits.run_from(rect.corner), run);

            let (mut filled, mut set) = (Bits::empty(torus), Bits::empty(torus));
            filled.fill(rect);
            torus.cells_in(rect).for_each(|cell| set.set(cell, true));
            prop_assert_eq!(filled, set);
        }
    }
}
