//! What a brush lays on a cell, and which cells it reaches.

use crate::base::{Bits, Cell};
use crate::map::{Deposit, Map, Resource, Terrain, USUAL_AMOUNT};

/// All that a map says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub terrain: Terrain,
    pub deposit: Option<Deposit>,
    pub is_barren: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Bare(Terrain),
    /// It brings its own ground.
    Resource(Resource),
    /// Whether nothing grows there.
    Barren(bool),
}

impl Tile {
    pub fn at(map: &Map, cell: Cell) -> Self {
        Self { terrain: map.terrain[cell], deposit: map.deposits[cell], is_barren: map.barren.get(cell) }
    }

    /// Gives the one that was there.
    pub(super) fn lay(self, map: &mut Map, cell: Cell) -> Self {
        let old = Self::at(map, cell);
        (map.terrain[cell], map.deposits[cell]) = (self.terrain, self.deposit);
        map.barren.set(cell, self.is_barren);
        old
    }

    /// The cells that a fill from `start` reaches: those of its kind that join it side by side.
    pub fn stretch(map: &Map, start: Cell) -> Vec<Cell> {
        let kind = |cell: Cell| (map.terrain[cell], map.deposits[cell].map(|it| it.resource));
        let (torus, mut seen, mut cells) = (map.torus(), Bits::empty(map.torus()), vec![start]);
        seen.set(start, true);
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for next in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| torus.shift(cell, step)) {
                if !seen.get(next) && kind(next) == kind(start) {
                    seen.set(next, true);
                    cells.push(next);
                }
            }
        }
        cells
    }
}

impl Paint {
    pub(super) fn over(self, tile: Tile) -> Tile {
        match self {
            Self::Bare(terrain) => Tile { terrain, deposit: None, ..tile },
            Self::Resource(resource) => {
                Tile { terrain: resource.ground(), deposit: Some(Deposit { resource, amount: USUAL_AMOUNT }), ..tile }
            }
            Self::Barren(is_barren) => Tile { is_barren, ..tile },
        }
    }
}
