//! The ground that a flow field covers: the whole map or, for a short way on a large map, a window on it.

use super::Destination;
use crate::base::{Bits, Cell, Torus};

const WINDOW: Torus = Torus::new(64, 64);
/// Units in one sector share a window for goals that lie anywhere.
const SECTOR: u16 = 16;
/// A map with no more cells than this gains nothing from windows.
const SMALL: usize = 160 * 160;

/// A window is a small torus. Its field stops before a way across its seam could count, so it gives the same
/// distances as the whole map's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    map: Torus,
    /// `None` for the whole map.
    pub corner: Option<Cell>,
    /// The most steps that its field spreads.
    pub depth: u32,
}

impl Frame {
    pub fn whole(map: Torus) -> Self {
        Self { map, corner: None, depth: u32::MAX }
    }

    /// The window in which a way from a cell to a goal may lie.
    #[inline]
    pub fn window(map: Torus, from: Cell, goal: Destination) -> Option<Self> {
        if map.area() <= SMALL || map.width.min(map.height) < WINDOW.width {
            return None;
        }
        let half = WINDOW.width / 2;
        let (centre, radius) = match goal {
            Destination::Beside(rect) => (map.centre(rect), rect.size / 2),
            Destination::Disc { centre, radius } | Destination::Plants { centre, radius, .. } => (centre, radius),
            _ => {
                let [x, y] = [from.x, from.y].map(|at| i32::from(at - at % SECTOR + SECTOR / 2));
                (map.wrap(x, y), SECTOR / 2)
            }
        };
        let (rim, corner) = (half - 3, map.grow(centre.into(), half).corner);
        let depth = rim.checked_sub(radius)?.into();
        (map.distance(from, centre) <= rim.into()).then_some(Self { map, corner: Some(corner), depth })
    }

    #[inline]
    pub fn torus(self) -> Torus {
        if self.corner.is_some() { WINDOW } else { self.map }
    }

    /// Where a cell of the map is in it, if it is.
    #[inline]
    pub fn inward(self, cell: Cell) -> Option<Cell> {
        let Some(corner) = self.corner else { return Some(cell) };
        let past = |at: u16, start: u16, side: u16| if at < start { at + side - start } else { at - start };
        Some(Cell::new(past(cell.x, corner.x, self.map.width), past(cell.y, corner.y, self.map.height)))
            .filter(|&it| WINDOW.holds(it))
    }

    /// Where one of its cells is on the map.
    #[inline]
    pub fn outward(self, cell: Cell) -> Cell {
        self.corner.map_or(cell, |corner| self.map.shift(corner, (cell.x.into(), cell.y.into())))
    }

    /// A word of the part of a set that lies in it.
    #[inline]
    pub fn word(self, bits: &Bits, at: usize) -> u64 {
        match self.corner {
            Some(corner) => bits.run_from(self.map.shift(corner, (0, at as i32))),
            None => bits.words()[at],
        }
    }

    /// `None` for the whole map, which needs no copy.
    pub fn crop(self, bits: &Bits) -> Option<Bits> {
        self.corner.map(|_| Bits::from_words(WINDOW, |at| self.word(bits, at)))
    }
}
