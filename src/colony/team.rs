//! What belongs to a team as a whole.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut};

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{AreaKind, BuildingKind, Downfall, UnitKind};
use crate::base::{Bits, Cell, EmployerId, Rect, TeamId, TeamSet, Tick, Torus};

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Teams(pub(super) Vec<Team>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Team {
    pub id: TeamId,
    /// Includes the team itself.
    pub allies: TeamSet,
    pub start: Cell,
    pub beaten_at: Option<Tick>,
    pub has_quit: bool,
    /// Why it is out, or is about to be, unless it quit in a rage.
    #[serde(default)]
    pub downfall: Option<Downfall>,
    /// The enemies that it does not fight for now, each with the tick on which that ends.
    #[serde(default)]
    pub truces: BTreeMap<TeamId, Tick>,
    /// The enemies that have asked it for a truce, each with the tick on which the offer lapses.
    #[serde(default)]
    pub truce_offers: BTreeMap<TeamId, Tick>,
    /// Where its units were last killed, oldest first.
    #[serde(default)]
    pub graves: VecDeque<Cell>,
    /// Ground that its workers keep off where they can. Their minds say which.
    #[serde(default)]
    pub shunned: Vec<Rect>,
    /// It began with no swarm, and is out only when its last unit is.
    #[serde(default)]
    pub is_townless: bool,
    /// Oldest first.
    pub buildings: Vec<EmployerId>,
    pub flags: Vec<EmployerId>,
    pub(super) areas: EnumMap<AreaKind, Bits>,
    /// Whether its inns serve fruit, and welcome hungry enemies.
    pub feasting: bool,
    pub(super) no_sites_until: Tick,
    pub view: TeamVision,
    /// Where enemy warriors are in the town.
    pub alarms: Vec<Cell>,
    pub tally: TeamStats,
}

/// What a team has seen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TeamVision {
    pub known: Bits,
    pub visible: Bits,
    /// In sight at the last look. Sight lingers for one look more.
    pub(super) glimpsed: Bits,
    /// In sight of its own buildings.
    pub town: Bits,
    /// In range of a tower among the sightings, or one step outside it.
    pub(super) guarded: Bits,
    /// Enemy buildings, as last seen.
    pub sightings: BTreeMap<EmployerId, Sighting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub team: TeamId,
    pub kind: BuildingKind,
    pub level: u8,
    pub rect: Rect,
    pub finished: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TeamStats {
    /// Living units of each kind.
    pub population: EnumMap<UnitKind, u32>,
    /// The highest craft among its workers.
    pub best_craft: u8,
    pub peak_units: u32,
    pub prestige: u32,
    pub deliveries: u32,
    pub meals: u32,
    pub deaths: u32,
    pub starved: u32,
    pub converts: u32,
    /// The cost, in loads, of what it has built and bred.
    pub made: u32,
    /// The cost, in loads, of what it has destroyed.
    pub destroyed: u32,
}

impl TeamStats {
    pub fn units(&self) -> u32 {
        self.population.values().sum()
    }

    pub fn count(&self, kind: UnitKind) -> u32 {
        self.population[kind]
    }

    pub fn score(&self) -> u32 {
        self.deliveries + self.made + self.destroyed
    }

    pub(super) fn gain(&mut self, kind: UnitKind) {
        self.population[kind] += 1;
        self.peak_units = self.peak_units.max(self.units());
    }

    pub(super) fn lose(&mut self, kind: UnitKind) {
        self.population[kind] = self.count(kind).saturating_sub(1);
    }
}

impl Team {
    pub(super) fn new(id: TeamId, allies: TeamSet, start: Cell, torus: Torus, is_townless: bool) -> Self {
        let none = || Bits::empty(torus);
        Self {
            id,
            allies,
            start,
            beaten_at: None,
            has_quit: false,
            downfall: None,
            truces: BTreeMap::new(),
            truce_offers: BTreeMap::new(),
            graves: VecDeque::new(),
            shunned: Vec::new(),
            is_townless,
            buildings: Vec::new(),
            flags: Vec::new(),
            areas: EnumMap::from_fn(|_| none()),
            feasting: false,
            no_sites_until: 0,
            view: TeamVision {
                known: none(),
                visible: none(),
                glimpsed: none(),
                town: none(),
                guarded: none(),
                sightings: BTreeMap::new(),
            },
            alarms: Vec::new(),
            tally: TeamStats::default(),
        }
    }

    #[inline]
    pub fn area(&self, kind: AreaKind) -> &Bits {
        &self.areas[kind]
    }

    #[inline]
    pub fn is_enemy(&self, other: TeamId) -> bool {
        !self.allies.contains(other)
    }

    /// An enemy with which it has no truce.
    #[inline]
    pub fn fights(&self, other: TeamId) -> bool {
        self.is_enemy(other) && !self.truces.contains_key(&other)
    }

    /// Its allies, and those with which it has a truce.
    pub(super) fn spares(&self) -> TeamSet {
        self.allies.union(self.truces.keys().copied().collect())
    }

    pub fn is_playing(&self) -> bool {
        self.beaten_at.is_none()
    }

    pub(super) fn covers(&self, torus: Torus) -> bool {
        let TeamVision { known, visible, glimpsed, town, guarded, .. } = &self.view;
        self.areas.values().chain([known, visible, glimpsed, town, guarded]).all(|bits| bits.covers(torus))
    }
}

impl Teams {
    pub fn all(&self) -> &[Team] {
        &self.0
    }
}

impl Index<TeamId> for Teams {
    type Output = Team;

    #[inline]
    fn index(&self, team: TeamId) -> &Team {
        &self.0[team.index()]
    }
}

impl IndexMut<TeamId> for Teams {
    #[inline]
    fn index_mut(&mut self, team: TeamId) -> &mut Team {
        &mut self.0[team.index()]
    }
}
