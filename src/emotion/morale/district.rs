//! The coarse grid on which strength is counted and dread is kept.

use serde::{Deserialize, Serialize};

use crate::base::{Cell, Rect, Torus};

pub const SIDE: u16 = 4;

/// Its row and then its column, sixteen bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct District(u32);

impl District {
    #[inline]
    pub fn of(cell: Cell) -> Self {
        Self(u32::from(cell.y / SIDE) << 16 | u32::from(cell.x / SIDE))
    }

    pub fn rect(self) -> Rect {
        Rect::new(Cell::new((self.0 as u16).saturating_mul(SIDE), ((self.0 >> 16) as u16).saturating_mul(SIDE)), SIDE)
    }

    /// Itself and those up to `reach` districts off, each once.
    #[inline]
    pub fn around(self, torus: Torus, reach: u32) -> impl Iterator<Item = Self> {
        let span = move |at: u32, side: u16| {
            let count = u32::from(side.div_ceil(SIDE));
            (0..(2 * reach + 1).min(count)).map(move |step| (at + step + reach * (count - 1)) % count)
        };
        let columns = span(self.0 & 0xffff, torus.width);
        span(self.0 >> 16, torus.height)
            .flat_map(move |row| columns.clone().map(move |column| Self(row << 16 | column)))
    }
}
