//! The ground and what grows on it.

use bevy_ecs::prelude::Resource as EcsResource;
use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

use crate::base::{Bits, Cell, Grid, Torus};
use crate::map::{Deposit, Map, Resource, Terrain};

#[derive(EcsResource, Clone, Debug, Serialize, Deserialize)]
pub struct Land {
    grass: Bits,
    water: Bits,
    barren: Bits,
    /// The cells of each resource that have a load to give.
    ripe: EnumMap<Resource, Bits>,
    /// Every cell that a resource blocks: picked fruit trees do, and algae do not.
    covered: Bits,
    /// 0 for nothing, else the resource's number from 1 in the high half and the amount in the low.
    deposits: Grid<u8>,
}

impl Land {
    pub fn new(map: &Map) -> Self {
        let torus = map.torus();
        let mut land = Self {
            grass: Bits::from_fn(torus, |cell| map.terrain[cell] == Terrain::Grass),
            water: Bits::from_fn(torus, |cell| map.terrain[cell] == Terrain::Water),
            barren: map.barren.clone(),
            ripe: EnumMap::from_fn(|_| Bits::empty(torus)),
            covered: Bits::empty(torus),
            deposits: Grid::filled(torus, 0),
        };
        torus.cells().for_each(|cell| land.put(cell, map.deposits[cell]));
        land
    }

    #[inline]
    pub fn torus(&self) -> Torus {
        self.grass.torus()
    }

    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        match (self.grass.get(cell), self.water.get(cell)) {
            (true, _) => Terrain::Grass,
            (_, true) => Terrain::Water,
            _ => Terrain::Sand,
        }
    }

    #[inline]
    pub fn deposit(&self, cell: Cell) -> Option<Deposit> {
        let packed = self.deposits[cell];
        let index = usize::from(packed >> 4).checked_sub(1).filter(|&index| index < self.ripe.len())?;
        let resource = Resource::from_usize(index);
        Some(Deposit { resource, amount: packed & 15 })
    }

    pub fn grass(&self) -> &Bits {
        &self.grass
    }

    pub fn water(&self) -> &Bits {
        &self.water
    }

    pub fn barren(&self) -> &Bits {
        &self.barren
    }

    pub fn ripe(&self, resource: Resource) -> &Bits {
        &self.ripe[resource]
    }

    pub fn covered(&self) -> &Bits {
        &self.covered
    }

    pub(in crate::colony) fn put(&mut self, cell: Cell, deposit: Option<Deposit>) {
        if let Some(old) = self.deposit(cell) {
            self.ripe[old.resource].set(cell, false);
        }
        if let Some(new) = deposit {
            self.ripe[new.resource].set(cell, new.amount > 0);
        }
        self.covered.set(cell, deposit.is_some_and(|new| new.resource != Resource::Algae));
        self.deposits[cell] = deposit.map_or(0, |new| (new.resource.into_usize() as u8 + 1) << 4 | new.amount);
    }

    /// Takes one load, if there is one.
    pub(in crate::colony) fn harvest(&mut self, cell: Cell) -> Option<Resource> {
        let Deposit { resource, amount } = self.deposit(cell).filter(|deposit| deposit.amount > 0)?;
        match resource {
            Resource::Stone => {}
            Resource::Wood => self.put(cell, None),
            _ if amount == 1 && !resource.is_fruit() => self.put(cell, None),
            _ => self.put(cell, Some(Deposit { resource, amount: amount - 1 })),
        }
        Some(resource)
    }

    pub(in crate::colony) fn is_whole(&self) -> bool {
        let torus = self.torus();
        let planes = [&self.grass, &self.water, &self.barren, &self.covered];
        [torus.width, torus.height].iter().all(|side| (Torus::MIN_SIDE..=Torus::MAX_SIDE).contains(side))
            && self.deposits.covers(torus)
            && planes.into_iter().chain(self.ripe.values()).all(|bits| bits.covers(torus))
    }
}
