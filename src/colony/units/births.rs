//! Swarms turn wheat into units, and heal.

use bevy_ecs::prelude::*;

use crate::base::{Dice, EmployerId, Purpose, Tick};
use crate::colony::*;
use crate::map::Resource;

/// Swarms are tended this often.
pub(in crate::colony) const PERIOD: Tick = 5;
/// A swarm heals once it has not been hit for this long.
const PEACE: Tick = 75;

pub(in crate::colony) fn breed(world: &mut World, buildings: &mut QueryState<(&Employer, &Building)>) {
    let working = buildings.iter(world).filter(|(_, building)| building.is_working(BuildingKind::Swarm));
    let mut swarms: Vec<_> =
        working.map(|(employer, building)| (employer.id, employer.team, building.clone())).collect();
    swarms.sort_unstable_by_key(|&(id, ..)| id);
    for (id, team, mut swarm) in swarms {
        let colony = Colony::of(world);
        let entity = colony.entities.employer(id);
        heal(&mut swarm, colony);
        if let Some((kind, cell)) = give_birth(id, &mut swarm, colony) {
            let cost = colony.rules.births.wheat;
            world.resource_mut::<Teams>()[team].tally.made += u32::from(cost);
            add_unit(world, team, kind, cell);
        }
        if let Some(mut building) = world.get_mut::<Building>(entity) {
            *building = swarm;
        }
    }
}

fn heal(swarm: &mut Building, Colony { clock, rules, .. }: Colony) {
    if swarm.last_hit.is_none_or(|(_, when)| when + PEACE <= clock.tick) {
        swarm.hit_points =
            (swarm.hit_points + rules.births.swarm_heals * PERIOD as i32).min(swarm.plan(rules).hit_points);
    }
}

fn give_birth(id: EmployerId, swarm: &mut Building, colony: Colony) -> Option<(UnitKind, crate::base::Cell)> {
    let (births, now) = (&colony.rules.births, colony.clock.tick);
    if swarm.stock[Resource::Wheat] < births.wheat || swarm.mix == [0; 3] {
        swarm.ready_at = None;
        return None;
    }
    let living: u32 = colony.teams.all().iter().map(|team| team.tally.units()).sum();
    if *swarm.ready_at.get_or_insert(now + births.ticks) > now || living >= MAX_UNITS {
        return None;
    }
    let side = Dice::new(colony.clock, id.0, Purpose::Birth).below(1 << 16);
    let cell = colony.occupancy.room_near(colony.land, swarm.rect, 1, side)?;
    swarm.stock[Resource::Wheat] -= births.wheat;
    swarm.ready_at = Some(now + births.ticks);
    Some((next_kind(swarm), cell))
}

/// The kind that is furthest behind its share.
fn next_kind(swarm: &mut Building) -> UnitKind {
    let mix = swarm.mix.map(i16::from);
    swarm.owed = [0, 1, 2].map(|kind| if mix[kind] == 0 { 0 } else { swarm.owed[kind].clamp(-48, 48) + mix[kind] });
    let kind = (0..3).rev().max_by_key(|&kind| (mix[kind] > 0, swarm.owed[kind])).unwrap_or(0);
    swarm.owed[kind] -= mix.iter().sum::<i16>();
    UnitKind::ALL[kind]
}
