//! Putting a scenario's units, buildings and flags on the map.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use bevy_ecs::prelude::*;
use rustc_hash::FxHashSet;

use super::{Forces, PlacedBuilding, PlacedDread, PlacedFlag, PlacedUnits};
use crate::base::{Cell, EmployerId, Milli, NEIGHBOURS, Rect, TeamId, Torus, UnitId};
use crate::colony::{self, Building, Colony, Employer, Flag, MAX_UNITS, Skill, Stock, Teams, Unit, UnitKind};
use crate::emotion::{Dread, Emotions, Fear, Frustration, TeamEmotionSettings};
use crate::map::Resource;

/// The taken cells that a search for room passes over before it gives up.
const MOST_PASSED: usize = 2 * MAX_UNITS as usize;

/// The cells nearest to `at` that have room, on the same stretch of land: up to `count` of them.
pub(super) fn room_for(
    torus: Torus,
    (at, count): (Cell, usize),
    is_land: impl Fn(Cell) -> bool,
    has_room: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    let (mut cells, mut seen) = (Vec::new(), FxHashSet::from_iter([at]));
    let mut frontier = BinaryHeap::from([Reverse((0, at))]);
    while cells.len() < count
        && seen.len() < count + MOST_PASSED
        && let Some(Reverse((_, cell))) = frontier.pop()
    {
        cells.extend(has_room(cell).then_some(cell));
        for next in NEIGHBOURS.map(|step| torus.shift(cell, step)) {
            if is_land(next) && seen.insert(next) {
                frontier.push(Reverse((torus.distance_squared(at, next), next)));
            }
        }
    }
    cells
}

/// Brings units' emotions to these levels. A name that their team does not have is passed over.
pub(super) fn set_feelings(world: &mut World, team: TeamId, units: &[UnitId], levels: &BTreeMap<String, Milli>) {
    if levels.is_empty() {
        return;
    }
    let settings = world.resource::<TeamEmotionSettings>()[team].clone();
    let mut minds = world.query::<(&mut Fear, &mut Frustration, &mut Emotions)>();
    for (emotion, level) in levels.iter().filter_map(|(name, level)| Some((settings.named(name)?, level))) {
        for &id in units {
            if let Ok((mut fear, mut frustration, mut emotions)) =
                minds.get_mut(world, Colony::of(world).entities.unit(id))
            {
                emotion.set_level((&mut fear, &mut frustration, &mut emotions), level.0 as i32);
            }
        }
    }
}

impl Forces<'_> {
    pub(super) fn place(self, world: &mut World, team: TeamId) {
        self.buildings.iter().for_each(|building| _ = building.place(world, team));
        self.units.iter().for_each(|units| _ = units.place(world, team));
        self.flags.iter().for_each(|flag| _ = flag.place(world, team));
        self.dread.iter().for_each(|dread| dread.place(world, team));
    }
}

impl PlacedDread {
    fn place(&self, world: &mut World, team: TeamId) {
        let torus = Colony::of(world).torus;
        if let Some(at) = self.at.filter(|&at| torus.holds(at)) {
            world.resource_mut::<Dread>().raise(team, torus.disc(at, self.radius), self.level);
            let own = &mut world.resource_mut::<Teams>().into_inner()[team];
            if !own.graves.contains(&at) {
                own.add_grave(at);
            }
        }
    }
}

impl PlacedUnits {
    pub fn new(kind: UnitKind, at: Cell, count: u32) -> Self {
        Self { kind, at: Some(at), count, ..Self::default() }
    }

    /// As many as there is room for, on the ground and within the match's limit.
    pub fn place(&self, world: &mut World, team: TeamId) -> Vec<UnitId> {
        let (Colony { torus, land, occupancy, teams, .. }, flies) = (Colony::of(world), self.kind.flies());
        let living: u32 = teams.all().iter().map(|team| team.tally.units()).sum();
        let count = self.count.min(MAX_UNITS.saturating_sub(living)) as usize;
        let Some(at) = self.at.filter(|&at| torus.holds(at)) else { return Vec::new() };
        let has_room = |cell| flies || occupancy.has_room(land, cell, false);
        let cells = room_for(torus, (at, count), |cell| flies || !land.water().get(cell), has_room);
        let ids: Vec<UnitId> = cells.into_iter().map(|cell| colony::add_unit(world, team, self.kind, cell)).collect();
        let trade = if self.kind == UnitKind::Warrior { Skill::Fighting } else { Skill::Craft };
        for &id in &ids {
            if let Some(mut unit) = world.get_mut::<Unit>(Colony::of(world).entities.unit(id)) {
                (unit.skills[trade], unit.rank) = (self.skill, self.rank);
                unit.hit_points = (self.health.of(unit.hit_points.into()) as i32).max(1);
            }
        }
        set_feelings(world, team, &ids, &self.feelings);
        ids
    }
}

impl PlacedBuilding {
    /// `None` if another building is in the way.
    pub fn place(&self, world: &mut World, team: TeamId) -> Option<EmployerId> {
        let Colony { torus, rules, occupancy, .. } = Colony::of(world);
        let (plan, level) = (rules.level(self.kind, self.level).clone(), self.level.min(rules.top_level(self.kind)));
        let corner = self.at.filter(|&at| torus.holds(at) && !occupancy.built().any_in(Rect::new(at, plan.size)))?;
        let id = colony::add_building(world, team, self.kind, level, corner);
        let entity = Colony::of(world).entities.employer(id);
        world.get_mut::<Employer>(entity)?.wanted = self.staff.unwrap_or(plan.staff);
        if self.stocked {
            // Fruit is for a feast, and makes warriors soft.
            let full = |resource: Resource| if resource.is_fruit() { 0 } else { plan.stores.of(resource) };
            world.get_mut::<Building>(entity)?.stock = Stock::from_fn(full);
        }
        Some(id)
    }
}

impl PlacedFlag {
    pub fn place(&self, world: &mut World, team: TeamId) -> Option<EmployerId> {
        let Colony { torus, rules, .. } = Colony::of(world);
        let usual = Flag::new(self.kind, self.at.filter(|&at| torus.holds(at))?, rules);
        let (radius, staff) = (self.radius.unwrap_or(usual.radius), self.staff.unwrap_or(rules.flag(self.kind).staff));
        Some(colony::add_flag(world, team, Flag { radius, stance: self.stance, ..usual }, staff))
    }
}
