//! Who stands where. It is rebuilt from the units and buildings, so it is never saved.

use bevy_ecs::prelude::*;

use crate::base::{Bits, Cell, Difference, EmployerId, Grid, Rect, TeamId, TeamSet, Torus, UnitId};
use crate::colony::{BuildingIndex, BuildingKind, IndexedBuilding, Land, Teams, UnitKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Nobody,
    Unit { id: UnitId, team: TeamId, kind: UnitKind },
    Building { id: EmployerId, team: TeamId, kind: BuildingKind },
}

impl Occupant {
    #[inline]
    pub fn team(self) -> Option<TeamId> {
        match self {
            Self::Nobody => None,
            Self::Unit { team, .. } | Self::Building { team, .. } => Some(team),
        }
    }
}

#[derive(Resource, Debug)]
pub struct Occupancy {
    occupants: Grid<Occupant>,
    built: Bits,
    /// Cells with a building or a ground unit.
    taken: Bits,
    /// Cells with a warrior or a tower.
    armed: Bits,
    building_index: BuildingIndex,
    /// For each team, those that it spares and the cells that they take. A step writes only to the sets of its own side.
    spared: Vec<(TeamSet, Bits)>,
}

impl Occupancy {
    pub(in crate::colony) fn new(torus: Torus, teams: &Teams) -> Self {
        Self {
            occupants: Grid::filled(torus, Occupant::Nobody),
            built: Bits::empty(torus),
            taken: Bits::empty(torus),
            armed: Bits::empty(torus),
            building_index: BuildingIndex::new(torus, teams.all().len()),
            spared: teams.all().iter().map(|team| (team.spares(), Bits::empty(torus))).collect(),
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Occupant {
        self.occupants[cell]
    }

    #[inline]
    pub fn is_vacant(&self, cell: Cell) -> bool {
        !self.taken.get(cell)
    }

    pub fn built(&self) -> &Bits {
        &self.built
    }

    pub fn taken(&self) -> &Bits {
        &self.taken
    }

    pub fn armed(&self) -> &Bits {
        &self.armed
    }

    pub fn building_index(&self) -> &BuildingIndex {
        &self.building_index
    }

    #[inline]
    pub fn enemies_of(&self, team: TeamId) -> Difference<'_> {
        Difference(&self.taken, self.spared_by(team))
    }

    /// The cells of a team, its allies and those with which it has a truce.
    #[inline]
    pub fn spared_by(&self, team: TeamId) -> &Bits {
        &self.spared[team.index()].1
    }

    /// Whether a ground unit could stand on the cell now.
    #[inline]
    pub fn has_room(&self, land: &Land, cell: Cell, swims: bool) -> bool {
        self.is_vacant(cell) && !land.covered().get(cell) && (swims || !land.water().get(cell))
    }

    /// The nearest dry, vacant cell up to `reach` steps outside a square. `turn` varies the side.
    pub fn room_near(&self, land: &Land, rect: Rect, reach: u16, turn: u32) -> Option<Cell> {
        (1..=reach).find_map(|gap| {
            let free = || land.torus().ring(rect, gap).filter(|&cell| self.has_room(land, cell, false));
            free().nth((turn as usize).checked_rem(free().count())?)
        })
    }

    #[inline]
    pub(in crate::colony) fn put(&mut self, cell: Cell, occupant: Occupant) {
        let before = std::mem::replace(&mut self.occupants[cell], occupant);
        self.taken.set(cell, occupant != Occupant::Nobody);
        let is_armed = matches!(
            occupant,
            Occupant::Unit { kind: UnitKind::Warrior, .. } | Occupant::Building { kind: BuildingKind::Tower, .. }
        );
        self.armed.set(cell, is_armed);
        for (teams, cells) in &mut self.spared {
            let is_spared = |it: Occupant| it.team().is_some_and(|team| teams.contains(team));
            if is_spared(before) || is_spared(occupant) {
                cells.set(cell, is_spared(occupant));
            }
        }
    }

    /// After a truce has begun or ended.
    pub(in crate::colony) fn take_sides(&mut self, teams: &Teams) {
        self.spared = teams.all().iter().map(|team| (team.spares(), Bits::empty(self.taken.torus()))).collect();
        self.taken.clone().cells().for_each(|cell| self.put(cell, self.at(cell)));
    }

    pub(in crate::colony) fn cover(&mut self, rect: Rect, occupant: Occupant) {
        match (occupant, self.at(rect.corner)) {
            (Occupant::Building { id, team, kind }, _) => {
                self.building_index.insert(team, IndexedBuilding { id, kind, rect })
            }
            (_, Occupant::Building { id, team, .. }) => self.building_index.remove(team, id, rect),
            _ => {}
        }
        for cell in self.occupants.torus().cells_in(rect) {
            self.put(cell, occupant);
            self.built.set(cell, occupant != Occupant::Nobody);
        }
    }
}
