//! The ground that a flow field covers: the whole map or, for a short way on a large map, a window on it.

use super::Destination;
use crate::base::{Bits, Cell, Torus};

/// The sides of the windows, which are tried in this order.
pub(super) const WINDOWS: [u16; 2] = [64, 192];
/// A map that holds fewer windows than this gains nothing from them.
const LEAST_WINDOWS: usize = 6;

/// A window is a small torus. Its field stops before a way across its seam could count, so it gives the same
/// distances as the whole map's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    map: Torus,
    /// Its own size.
    pub torus: Torus,
    /// `None` for the whole map.
    pub corner: Option<Cell>,
    /// The most steps that its field spreads.
    pub depth: u32,
}

impl Frame {
    pub fn whole(map: Torus) -> Self {
        Self { map, torus: map, corner: None, depth: u32::MAX }
    }

    /// The window in which a way from a cell to a goal may lie.
    #[inline]
    pub fn window(map: Torus, side: u16, from: Cell, goal: Destination) -> Option<Self> {
        let torus = Torus::new(side, side);
        if map.area() < LEAST_WINDOWS * torus.area() || map.width.min(map.height) < side {
            return None;
        }
        // Units in one sector share a window for goals that lie anywhere.
        let (half, sector) = (side / 2, side / 4);
        let (centre, radius) = match goal {
            Destination::Beside(rect) => (map.centre(rect), rect.size / 2),
            Destination::Disc { centre, radius } | Destination::Plants { centre, radius, .. } => (centre, radius),
            _ => {
                let [x, y] = [from.x, from.y].map(|at| i32::from(at - at % sector + sector / 2));
                (map.wrap(x, y), sector / 2)
            }
        };
        let (rim, corner) = (half - 3, map.grow(centre.into(), half).corner);
        let depth = rim.checked_sub(radius)?.into();
        (map.distance(from, centre) <= rim.into()).then_some(Self { map, torus, corner: Some(corner), depth })
    }

    /// Where a cell of the map is in it, if it is.
    #[inline]
    pub fn inward(self, cell: Cell) -> Option<Cell> {
        let Some(corner) = self.corner else { return Some(cell) };
        let past = |at: u16, start: u16, side: u16| if at < start { at + side - start } else { at - start };
        Some(Cell::new(past(cell.x, corner.x, self.map.width), past(cell.y, corner.y, self.map.height)))
            .filter(|&it| self.torus.holds(it))
    }

    /// Where one of its cells is on the map.
    #[inline]
    pub fn outward(self, cell: Cell) -> Cell {
        self.corner.map_or(cell, |corner| self.map.shift(corner, (cell.x.into(), cell.y.into())))
    }

    /// A word of the part of a set that lies in it.
    #[inline(always)]
    pub fn word(self, bits: &Bits, at: usize) -> u64 {
        let Some(corner) = self.corner else { return bits.words()[at] };
        let (at, side) = (at as u32, u32::from(self.torus.height));
        let (strip, row) = if at < side { (0, at) } else { (at / side, at % side) };
        bits.run_from(self.map.shift(corner, (64 * strip as i32, row as i32)))
    }

    /// `None` for the whole map, which needs no copy.
    pub fn crop(self, bits: &Bits) -> Option<Bits> {
        self.corner.map(|_| Bits::from_words(self.torus, |at| self.word(bits, at)))
    }
}
