//! Doing the same for every team at once, and telling whether a map is fair.

use std::collections::BTreeSet;

use super::Tile;
use crate::base::{Cell, Rect, Torus};
use crate::map::{Map, START_SIZE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// So many copies, evenly along the diagonal. On a map that wraps, each team then sees exactly the same.
    Shift(u16),
    LeftRight,
    TopBottom,
    HalfTurn,
    /// Both mirrors.
    Quarters,
}

impl Symmetry {
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::Shift(2),
        Self::Shift(3),
        Self::Shift(4),
        Self::LeftRight,
        Self::TopBottom,
        Self::HalfTurn,
        Self::Quarters,
    ];

    pub fn copies(self) -> usize {
        match self {
            Self::None => 1,
            Self::Shift(copies) => copies.into(),
            Self::LeftRight | Self::TopBottom | Self::HalfTurn => 2,
            Self::Quarters => 4,
        }
    }

    /// The top-left cell of each copy of a square, its own first.
    pub fn images(self, torus: Torus, Rect { corner, size }: Rect) -> impl Iterator<Item = Cell> {
        let [width, height, x, y, size] = [torus.width, torus.height, corner.x, corner.y, size].map(i32::from);
        let (across, down) = (width - x - size, height - y - size);
        (0..self.copies() as i32).map(move |copy| {
            let (x, y) = match (self, copy) {
                (_, 0) => (x, y),
                (Self::Shift(copies), _) => {
                    (x + copy * width / i32::from(copies), y + copy * height / i32::from(copies))
                }
                (Self::LeftRight, _) | (Self::Quarters, 2) => (across, y),
                (Self::TopBottom, _) | (Self::Quarters, 3) => (x, down),
                _ => (across, down),
            };
            torus.wrap(x, y)
        })
    }

    /// The one under which a map's starts are copies of each other, with all their land.
    pub fn of(map: &Map) -> Option<Self> {
        let (torus, starts) = (map.torus(), BTreeSet::from_iter(map.starts.iter().copied()));
        let first = Rect::new(*map.starts.first()?, START_SIZE);
        let holds = |it: &Self| {
            let is_same =
                |cell: Cell| it.images(torus, cell.into()).all(|image| Tile::at(map, image) == Tile::at(map, cell));
            it.copies() > 1 && BTreeSet::from_iter(it.images(torus, first)) == starts && torus.cells().all(is_same)
        };
        Self::ALL.into_iter().find(holds)
    }

    /// Whether every start has the same land around it, by one of these or by any other shift.
    pub fn is_fair(map: &Map) -> bool {
        let (torus, [first, others @ ..]) = (map.torus(), &map.starts[..]) else { return false };
        let is_a_copy = |&other: &Cell| {
            let moved = |cell: Cell| torus.shift(cell, torus.offset(*first, other));
            map.starts.iter().all(|&start| map.starts.contains(&moved(start)))
                && torus.cells().all(|cell| Tile::at(map, moved(cell)) == Tile::at(map, cell))
        };
        !others.is_empty() && others.iter().all(is_a_copy) || Self::of(map).is_some()
    }
}
