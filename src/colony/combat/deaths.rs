//! Buildings fall and units die.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use crate::base::{EmployerId, UnitId};
use crate::colony::*;

/// For each team.
const MOST_GRAVES: usize = 60;

pub(in crate::colony) fn remove_the_fallen(
    world: &mut World,
    buildings: &mut QueryState<(&Employer, &Building), Changed<Building>>,
    units: &mut QueryState<&Unit, Changed<Unit>>,
) {
    let fallen = buildings.iter(world).filter(|(_, building)| building.hit_points <= 0);
    let mut fallen: Vec<EmployerId> = fallen.map(|(employer, _)| employer.id).collect();
    fallen.sort_unstable();
    if !fallen.is_empty() {
        let razers: BTreeMap<_, _> = fallen.iter().map(|&id| (id, raze(world, id))).collect();
        remove_posts(world, &fallen);
        let now = world.resource::<Clock>().tick;
        for (mut unit, mut activity) in world.query::<(&mut Unit, &mut Activity)>().iter_mut(world) {
            let Some(&by) = unit.indoors.and_then(|id| razers.get(&id)) else { continue };
            activity.ends = now;
            if by.is_some() {
                (unit.hit_points, unit.last_hurt_by) = (0, by);
            }
        }
    }

    let mut dead: Vec<UnitId> = units.iter(world).filter(|unit| unit.hit_points <= 0).map(|unit| unit.id).collect();
    dead.sort_unstable();
    dead.into_iter().for_each(|id| bury(world, id));
}

/// Gives the team that destroyed it, if any did.
fn raze(world: &mut World, id: EmployerId) -> Option<crate::base::TeamId> {
    let Colony { clock, rules, entities, .. } = Colony::of(world);
    let entity = entities.employer(id);
    let (team, building) = (world.get::<Employer>(entity)?.team, world.get::<Building>(entity)?.clone());
    let by = building.last_hit.filter(|&(_, when)| when == clock.tick).map(|(team, _)| team);
    let (value, ban_ends) = (building.value(rules), clock.tick + rules.work.lost_site_ban);

    let mut teams = world.resource_mut::<Teams>();
    teams[team].buildings.retain(|&other| other != id);
    if let Some(enemy) = by {
        teams[enemy].tally.destroyed += value;
        if value == 0 {
            teams[team].no_sites_until = ban_ends;
        }
    }
    let Building { kind, rect, works, .. } = building;
    let finished = works.is_none_or(|works| works.project != Project::New);
    world.resource_mut::<Occupancy>().cover(rect, Occupant::Nobody);
    world.resource_mut::<Facts>().push(Fact::BuildingFell { employer: id, team, kind, rect, finished, by });
    by
}

pub(in crate::colony) fn remove_posts(world: &mut World, ids: &[EmployerId]) {
    for id in ids {
        let entity =
            std::mem::replace(&mut world.resource_mut::<EntityIndex>().employers[id.0 as usize], Entity::PLACEHOLDER);
        world.despawn(entity);
    }
    for mut duty in world.query::<&mut Duty>().iter_mut(world) {
        duty.job.take_if(|job| ids.contains(job));
        duty.booking.take_if(|booking| ids.contains(booking));
    }
}

fn bury(world: &mut World, id: UnitId) {
    let entity = std::mem::replace(&mut world.resource_mut::<EntityIndex>().units[id.0 as usize], Entity::PLACEHOLDER);
    let (Some(unit), Some(duty)) = (world.get::<Unit>(entity).cloned(), world.get::<Duty>(entity)) else { return };
    if let Some(employer) = unit.indoors.or(duty.booking)
        && let Some(mut building) = world.get_mut::<Building>(world.resource::<EntityIndex>().employer(employer))
    {
        let count = if unit.indoors.is_some() { &mut building.guests } else { &mut building.booked };
        *count = count.saturating_sub(1);
    }
    if unit.is_on_the_ground() {
        world.resource_mut::<Occupancy>().put(unit.cell, Occupant::Nobody);
    }
    let Unit { team, kind, cell, last_hurt_by: by, .. } = unit;
    let cost = u32::from(world.resource::<Rules>().births.wheat);
    let mut teams = world.resource_mut::<Teams>();
    teams[team].tally.lose(kind);
    teams[team].tally.deaths += 1;
    let starved = by.is_none() && unit.food == 0;
    match by {
        Some(enemy) => {
            teams[enemy].tally.destroyed += cost;
            teams[team].add_grave(cell);
        }
        None => teams[team].tally.starved += u32::from(starved),
    }
    world.resource_mut::<Facts>().push(Fact::UnitDied { unit: id, team, kind, cell, by, starved });
    world.despawn(entity);
}

impl Team {
    pub fn add_grave(&mut self, cell: crate::base::Cell) {
        self.graves.push_back(cell);
        self.graves.drain(..self.graves.len().saturating_sub(MOST_GRAVES));
    }
}
