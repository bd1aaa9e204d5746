//! A map as a match finds it.

use serde::{Deserialize, Serialize};

use crate::base::{Bits, Cell, Grid, Rect, Torus};

pub const MAX_STARTS: usize = 32;
/// The side of the square that a start's first swarm takes.
pub const START_SIZE: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, enum_map::Enum)]
#[strum(serialize_all = "snake_case")]
pub enum Terrain {
    Grass,
    /// Can be walked on, but bears no building or plant.
    Sand,
    Water,
}

impl Terrain {
    pub const ALL: [Self; 3] = [Self::Grass, Self::Sand, Self::Water];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    enum_map::Enum,
)]
#[strum(serialize_all = "snake_case")]
pub enum Resource {
    Wood,
    Wheat,
    Stone,
    Algae,
    Cherry,
    Orange,
    Prune,
}

impl Resource {
    pub const ALL: [Self; 7] =
        [Self::Wood, Self::Wheat, Self::Stone, Self::Algae, Self::Cherry, Self::Orange, Self::Prune];
    pub const FRUITS: [Self; 3] = [Self::Cherry, Self::Orange, Self::Prune];
    /// The kinds that spread, and that can be cleared away.
    pub const PLANTS: [Self; 3] = [Self::Wood, Self::Wheat, Self::Algae];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_fruit(self) -> bool {
        Self::FRUITS.contains(&self)
    }

    pub fn ground(self) -> Terrain {
        if self == Self::Algae { Terrain::Water } else { Terrain::Grass }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deposit {
    pub resource: Resource,
    /// From 1 to [`Deposit::FULL`] on a map; in a match a picked fruit tree has 0.
    pub amount: u8,
}

impl Deposit {
    pub const FULL: u8 = 5;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub name: String,
    pub about: String,
    pub terrain: Grid<Terrain>,
    pub deposits: Grid<Option<Deposit>>,
    /// Cells where nothing grows or spreads.
    pub barren: Bits,
    /// The top-left cell of each team's first swarm.
    pub starts: Vec<Cell>,
}

impl Map {
    /// Open grass, with no starts.
    pub fn meadow(torus: Torus) -> Self {
        Self {
            name: "Meadow".to_owned(),
            about: String::new(),
            terrain: Grid::filled(torus, Terrain::Grass),
            deposits: Grid::filled(torus, None),
            barren: Bits::empty(torus),
            starts: Vec::new(),
        }
    }

    pub fn torus(&self) -> Torus {
        self.terrain.torus()
    }

    /// Whether a building could stand on the cell.
    pub(super) fn is_clear(&self, cell: Cell) -> bool {
        self.terrain[cell] == Terrain::Grass && self.deposits[cell].is_none()
    }

    pub(super) fn fits_swarm(&self, start: Cell) -> bool {
        self.torus().cells_in(Rect::new(start, START_SIZE)).all(|cell| self.is_clear(cell))
    }

    /// The index of a start whose swarm would share a cell with one placed at `start`.
    pub(super) fn start_overlapping(&self, start: Cell) -> Option<usize> {
        self.starts.iter().position(|&other| self.torus().distance(start, other) < u32::from(START_SIZE))
    }
}
