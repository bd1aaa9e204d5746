//! Whether a building may be placed, upgraded or repaired, and why not.

use std::fmt;

use crate::base::{Cell, Rect, TeamId};
use crate::colony::{Building, BuildingKind, Colony, Occupant, Stock};
use crate::map::{Resource, Terrain};

/// How near to a grave a cairn must stand.
const GRAVESIDE: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unexplored,
    NotGrass,
    Overgrown(Resource),
    BuiltOn,
    OthersInTheWay,
    SiteJustLost,
    NoRoomToGrow,
    UnderConstruction,
    Damaged,
    Undamaged,
    TopLevel,
    NoSchooledWorker(u8),
    Gone,
    NoGraves,
    NotAtWar,
    NoCommonEnemy,
    NoTruce,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overgrown(resource) => return write!(f, "There is {} in the way", resource.name()),
            Self::NoSchooledWorker(craft) => return write!(f, "It needs workers from a level {craft} school"),
            Self::Unexplored => "Nobody has seen this ground yet",
            Self::NotGrass => "Buildings need grass",
            Self::BuiltOn => "Another building is in the way",
            Self::OthersInTheWay => "Another team's units are in the way",
            Self::SiteJustLost => "A site was just destroyed; wait a few seconds",
            Self::NoRoomToGrow => "The next level is larger, and there is no room",
            Self::UnderConstruction => "It is still being built",
            Self::Damaged => "It must be repaired first",
            Self::Undamaged => "It is not damaged",
            Self::TopLevel => "It is at its highest level",
            Self::Gone => "It is no longer there",
            Self::NoGraves => "A cairn must stand near where one of yours was killed",
            Self::NotAtWar => "You are not fighting that team",
            Self::NoCommonEnemy => "A truce needs a third team that is an enemy to both",
            Self::NoTruce => "You have no truce with that team",
        })
    }
}

impl Colony<'_> {
    /// The footprint that a new site would have. The team's own units step aside.
    pub fn check_site(&self, team: TeamId, kind: BuildingKind, corner: Cell) -> Result<Rect, Refusal> {
        if self.clock.tick < self.teams[team].no_sites_until {
            return Err(Refusal::SiteJustLost);
        }
        if !self.torus.holds(corner) {
            return Err(Refusal::Unexplored);
        }
        let rect = Rect::new(corner, self.rules.level(kind, 1).size);
        if kind == BuildingKind::Cairn && self.teams[team].graves.iter().all(|&it| self.torus.gap(it, rect) > GRAVESIDE)
        {
            return Err(Refusal::NoGraves);
        }
        self.check_ground(team, self.torus.cells_in(rect)).map(|()| rect)
    }

    /// The footprint that the next level would have.
    pub fn check_upgrade(&self, team: TeamId, building: &Building) -> Result<Rect, Refusal> {
        if building.works.is_some() {
            return Err(Refusal::UnderConstruction);
        } else if building.level >= self.rules.top_level(building.kind) {
            return Err(Refusal::TopLevel);
        } else if building.hit_points < building.plan(self.rules).hit_points {
            return Err(Refusal::Damaged);
        } else if self.teams[team].tally.best_craft < building.level {
            return Err(Refusal::NoSchooledWorker(building.level));
        }
        let old = building.rect;
        let size = self.rules.level(building.kind, building.level + 1).size.max(old.size);
        let growth = i32::from(size - old.size);
        let shifts = (0..=growth).flat_map(|up| (0..=growth).map(move |left| (-left, -up)));
        let added = |rect| self.torus.cells_in(rect).filter(|&cell| self.torus.gap(cell, old) > 0);
        shifts
            .map(|shift| (shift, Rect::new(self.torus.shift(old.corner, shift), size)))
            .filter(|&(_, rect)| self.check_ground(team, added(rect)).is_ok())
            .min_by_key(|&((left, up), _)| (2 * left + growth).abs() + (2 * up + growth).abs())
            .map(|(_, rect)| rect)
            .ok_or(Refusal::NoRoomToGrow)
    }

    /// What a repair would cost: the missing share of health, of the level's cost.
    pub fn check_repair(&self, team: TeamId, building: &Building) -> Result<Stock, Refusal> {
        let plan = building.plan(self.rules);
        let (missing, full) = ((plan.hit_points - building.hit_points).max(0) as u32, plan.hit_points as u32);
        if building.works.is_some() {
            Err(Refusal::UnderConstruction)
        } else if missing == 0 {
            Err(Refusal::Undamaged)
        } else if self.teams[team].tally.best_craft + 1 < building.level {
            Err(Refusal::NoSchooledWorker(building.level - 1))
        } else {
            Ok(Stock::from_fn(|resource| (u32::from(plan.cost.of(resource)) * missing).div_ceil(full) as u16))
        }
    }

    fn check_ground(&self, team: TeamId, mut cells: impl Iterator<Item = Cell>) -> Result<(), Refusal> {
        cells.try_for_each(|cell| match (self.land.deposit(cell), self.occupancy.at(cell)) {
            _ if !self.teams[team].view.known.get(cell) => Err(Refusal::Unexplored),
            _ if self.land.terrain(cell) != Terrain::Grass => Err(Refusal::NotGrass),
            (Some(deposit), _) => Err(Refusal::Overgrown(deposit.resource)),
            (_, Occupant::Building { .. }) => Err(Refusal::BuiltOn),
            (_, Occupant::Unit { team: other, .. }) if other != team => Err(Refusal::OthersInTheWay),
            _ => Ok(()),
        })
    }
}
