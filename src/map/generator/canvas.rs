//! A map on which whatever is painted appears at the same offset from every start.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::geometry::{CELL, Noise, Point};
use crate::base::{Bits, Cell, Grid, NEIGHBOURS, Offset, Rect, Torus};
use crate::map::legend::USUAL_AMOUNT;
use crate::map::{Deposit, Map, Resource, START_SIZE, Terrain};

/// Beyond this many cells from a shore, the distance makes no difference to where a plant is put.
const INLAND: u8 = 8;

pub struct Canvas {
    pub noise: Noise,
    map: Map,
    middles: Vec<Cell>,
    /// Kept free of ponds and plants.
    spared: Bits,
    /// Steps to the nearest beach, from land or water.
    from_shore: Grid<u8>,
}

impl Canvas {
    pub fn new(torus: Torus, starts: Vec<Cell>, seed: u64) -> Self {
        Self {
            noise: Noise(seed),
            middles: starts.iter().map(|&start| torus.centre(Rect::new(start, START_SIZE))).collect(),
            map: Map { starts, ..Map::meadow(torus) },
            spared: Bits::empty(torus),
            from_shore: Grid::filled(torus, INLAND),
        }
    }

    pub fn finish(self) -> Map {
        self.map
    }

    pub fn torus(&self) -> Torus {
        self.map.torus()
    }

    pub fn cells_per_team(&self) -> usize {
        self.torus().area() / self.middles.len()
    }

    /// Whether the ground there is `ground`, bare and not spared, for every team.
    pub fn is_free(&self, offset: Offset, ground: Terrain) -> bool {
        copies(self.torus(), &self.middles, offset)
            .all(|cell| self.map.terrain[cell] == ground && self.map.deposits[cell].is_none() && !self.spared.get(cell))
    }

    pub fn spare(&mut self, shape: &[Offset]) {
        for &offset in shape {
            copies(self.map.torus(), &self.middles, offset).for_each(|cell| self.spared.set(cell, true));
        }
    }

    pub fn turn(&mut self, shape: &[Offset], from: Terrain, to: Terrain) {
        for &offset in shape {
            for cell in copies(self.map.torus(), &self.middles, offset) {
                if self.map.terrain[cell] == from {
                    self.map.terrain[cell] = to;
                }
            }
        }
    }

    /// Leaves out the cells that are not free.
    pub fn cover(&mut self, shape: &[Offset], resource: Resource) {
        for &offset in shape {
            if self.is_free(offset, resource.ground()) {
                for cell in copies(self.map.torus(), &self.middles, offset) {
                    self.map.deposits[cell] = Some(Deposit { resource, amount: USUAL_AMOUNT });
                }
            }
        }
    }

    /// Spreads a patch of `count` cells from the free cell nearest to `seed`. Plants keep to the
    /// shore, where they regrow, and a patch that is hemmed in goes on from the next nearest cell.
    pub fn grow(&mut self, resource: Resource, seed: Point, count: u32) {
        let thirst = match resource {
            Resource::Wheat | Resource::Algae => 3 * CELL / 2,
            Resource::Wood => CELL / 2,
            _ => 0,
        };
        let distance = |offset| (Point::middle_of(offset) - seed).length();
        let mut seeds: Vec<Offset> = seed.cells_within(12 * CELL).collect();
        seeds.sort_by_cached_key(|&offset| distance(offset));
        let mut seeds = seeds.into_iter();
        let mut edge = BinaryHeap::new();
        let mut left = count;
        while left > 0 {
            let Some((x, y)) = edge.pop().map(|Reverse((_, offset))| offset).or_else(|| seeds.next()) else { break };
            if !self.is_free((x, y), resource.ground()) || self.touches_rival((x, y), resource) {
                continue;
            }
            self.cover(&[(x, y)], resource);
            left -= 1;
            for next in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                let from_shore = i64::from(self.from_shore[self.torus().shift(self.middles[0], next)]);
                edge.push(Reverse((distance(next) + thirst * from_shore + self.noise.at(next, 2 * CELL), next)));
            }
        }
    }

    /// Forest overgrows a field that it touches.
    fn touches_rival(&self, (x, y): Offset, resource: Resource) -> bool {
        let rival = match resource {
            Resource::Wood => Resource::Wheat,
            Resource::Wheat => Resource::Wood,
            _ => return false,
        };
        let mut around = NEIGHBOURS.iter().flat_map(|(dx, dy)| copies(self.torus(), &self.middles, (x + dx, y + dy)));
        around.any(|cell| self.map.deposits[cell].is_some_and(|deposit| deposit.resource == rival))
    }

    /// Gives each cell the ground of most of those around it, which wears away spikes and specks.
    pub fn round_coasts(&mut self) {
        self.map.terrain = Grid::from_fn(self.torus(), |cell| {
            let wet = self.wet_neighbours(cell) + usize::from(self.map.terrain[cell] == Terrain::Water);
            if wet >= 5 { Terrain::Water } else { Terrain::Grass }
        });
    }

    /// Puts a beach wherever land meets water.
    pub fn rim_coasts(&mut self) {
        let torus = self.torus();
        let is_shore = |&cell: &Cell| self.map.terrain[cell] != Terrain::Water && self.wet_neighbours(cell) > 0;
        let mut waiting: VecDeque<Cell> = torus.cells().filter(is_shore).collect();
        for &cell in &waiting {
            self.map.terrain[cell] = Terrain::Sand;
            self.map.deposits[cell] = None;
            self.from_shore[cell] = 0;
        }
        while let Some(cell) = waiting.pop_front() {
            let further = self.from_shore[cell] + 1;
            for next in NEIGHBOURS.map(|step| torus.shift(cell, step)) {
                if self.from_shore[next] > further {
                    self.from_shore[next] = further;
                    waiting.push_back(next);
                }
            }
        }
    }

    fn wet_neighbours(&self, cell: Cell) -> usize {
        let is_wet = |&step: &Offset| self.map.terrain[self.torus().shift(cell, step)] == Terrain::Water;
        NEIGHBOURS.into_iter().filter(is_wet).count()
    }
}

fn copies(torus: Torus, middles: &[Cell], offset: Offset) -> impl Iterator<Item = Cell> {
    middles.iter().map(move |&middle| torus.shift(middle, offset))
}
