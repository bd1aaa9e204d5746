//! Cells on a map that wraps on both axes.

use serde::{Deserialize, Serialize};

/// A step or a displacement, in cells; y points down.
pub type Offset = (i32, i32);

/// The eight single steps, clockwise from north.
pub const NEIGHBOURS: [Offset; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
pub struct Cell {
    pub x: u16,
    pub y: u16,
}

impl Cell {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }
}

impl From<(u16, u16)> for Cell {
    fn from((x, y): (u16, u16)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (u16, u16) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

/// A square of cells, which may lie across the map's seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The top-left cell.
    pub corner: Cell,
    pub size: u16,
}

impl Rect {
    pub const fn new(corner: Cell, size: u16) -> Self {
        Self { corner, size }
    }
}

impl From<Cell> for Rect {
    fn from(cell: Cell) -> Self {
        Self::new(cell, 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Torus {
    pub width: u16,
    pub height: u16,
}

impl Torus {
    pub const MIN_SIDE: u16 = 16;
    pub const MAX_SIDE: u16 = 2048;

    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn holds(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    pub fn cell_at(self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell::new((index % width) as u16, (index / width) as u16)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    #[inline]
    pub fn wrap(self, x: i32, y: i32) -> Cell {
        Cell::new(wrap_axis(x, self.width), wrap_axis(y, self.height))
    }

    #[inline]
    pub fn shift(self, cell: Cell, (dx, dy): Offset) -> Cell {
        self.wrap(i32::from(cell.x) + dx, i32::from(cell.y) + dy)
    }

    /// The shortest displacement from one cell to another.
    #[inline]
    pub fn offset(self, from: Cell, to: Cell) -> Offset {
        (shortest(from.x, to.x, self.width), shortest(from.y, to.y, self.height))
    }

    /// Steps between two cells over open ground, where a diagonal costs one.
    #[inline]
    pub fn distance(self, a: Cell, b: Cell) -> u32 {
        let (dx, dy) = self.offset(a, b);
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    #[inline]
    pub fn distance_squared(self, a: Cell, b: Cell) -> u32 {
        let (dx, dy) = self.offset(a, b);
        (dx * dx + dy * dy) as u32
    }

    /// Whether `cell` lies in the round patch that flags and rallies cover.
    #[inline]
    pub fn in_disc(self, centre: Cell, radius: u16, cell: Cell) -> bool {
        self.distance_squared(centre, cell) <= u32::from(radius) * u32::from(radius + 1)
    }

    pub fn disc(self, centre: Cell, radius: u16) -> impl Iterator<Item = Cell> {
        self.cells_in(self.grow(centre.into(), radius)).filter(move |&cell| self.in_disc(centre, radius, cell))
    }

    pub fn cells_in(self, rect: Rect) -> impl Iterator<Item = Cell> {
        let (wide, high) = (i32::from(rect.size.min(self.width)), i32::from(rect.size.min(self.height)));
        (0..high).flat_map(move |dy| (0..wide).map(move |dx| self.shift(rect.corner, (dx, dy))))
    }

    /// The cells exactly `gap` steps outside a square, for `gap` of 1 or more.
    pub fn ring(self, rect: Rect, gap: u16) -> impl Iterator<Item = Cell> {
        let outer = self.grow(rect, gap);
        let last = i32::from(outer.size) - 1;
        (0..last)
            .flat_map(move |along| [(along, 0), (last, along), (last - along, last), (0, last - along)])
            .map(move |offset| self.shift(outer.corner, offset))
    }

    /// The square with a margin added on every side.
    #[inline]
    pub fn grow(self, rect: Rect, margin: u16) -> Rect {
        let back = -i32::from(margin);
        Rect::new(self.shift(rect.corner, (back, back)), rect.size + 2 * margin)
    }

    #[inline]
    pub fn centre(self, rect: Rect) -> Cell {
        let half = i32::from(rect.size / 2);
        self.shift(rect.corner, (half, half))
    }

    /// The cell of a square that lies closest to `from`.
    #[inline]
    pub fn nearest_in(self, rect: Rect, from: Cell) -> Cell {
        let half = i32::from(rect.size / 2);
        let (dx, dy) = self.offset(self.centre(rect), from);
        let last = i32::from(rect.size) - 1;
        self.shift(rect.corner, ((dx + half).clamp(0, last), (dy + half).clamp(0, last)))
    }

    /// Steps from a cell to a square: 0 inside it, 1 beside it.
    #[inline]
    pub fn gap(self, from: Cell, rect: Rect) -> u32 {
        self.distance(from, self.nearest_in(rect, from))
    }
}

#[inline]
fn wrap_axis(value: i32, side: u16) -> u16 {
    // Nearly every call is already in range, and division is slow.
    if (value as u32) < u32::from(side) { value as u16 } else { value.rem_euclid(i32::from(side)) as u16 }
}

#[inline]
fn shortest(from: u16, to: u16, side: u16) -> i32 {
    let (direct, side) = (i32::from(to) - i32::from(from), i32::from(side));
    if direct * 2 > side {
        direct - side
    } else if direct * 2 < -side {
        direct + side
    } else {
        direct
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TORUS: Torus = Torus::new(20, 16);

    #[test]
    fn the_short_way_may_cross_the_seam() {
        assert_eq!(TORUS.offset(Cell::new(19, 0), Cell::new(1, 15)), (2, -1));
        assert_eq!(TORUS.distance(Cell::new(19, 0), Cell::new(1, 15)), 2);
    }

    #[test]
    fn a_ring_is_every_cell_at_that_gap() {
        let rect = Rect::new(Cell::new(18, 14), 4);
        let mut ring: Vec<_> = TORUS.ring(rect, 2).collect();
        let mut expected: Vec<_> = TORUS.cells().filter(|&cell| TORUS.gap(cell, rect) == 2).collect();
        ring.sort();
        expected.sort();
        assert_eq!(ring.len(), 28);
        assert_eq!(ring, expected);
    }
}
