//! Putting teams, units and buildings into the world.

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use super::paths::NavGrid;
use super::*;
use crate::base::{Cell, EmployerId, Rect, TeamId, TeamSet, UnitId};
use crate::map::{Map, Resource};

/// How far from a building a unit may be put when its own side is full.
const OVERFLOW: u16 = 32;

/// Lays out the land, and gives a team to each of the first starts. `allies` has a set for each.
/// The `townless` begin with nothing.
pub fn set_up(world: &mut World, map: &Map, rules: Rules, seed: u64, allies: &[TeamSet], townless: TeamSet) {
    let torus = map.torus();
    let sides = (0..).map(TeamId).zip(allies).zip(&map.starts);
    let teams = Teams(
        sides.map(|((id, &allies), &start)| Team::new(id, allies, start, torus, townless.contains(id))).collect(),
    );
    let homes: Vec<_> = teams.all().iter().filter(|team| !team.is_townless).map(|team| (team.id, team.start)).collect();
    let start = rules.start.clone();
    world.insert_resource(Clock { seed, tick: 0 });
    world.insert_resource(Land::new(map));
    world.insert_resource(Occupancy::new(torus, &teams));
    world.insert_resource(NavGrid::new(torus, allies.len()));
    world.insert_resource(teams);
    world.insert_resource(rules);

    let swarms: Vec<_> =
        homes.iter().map(|&(team, at)| add_building(world, team, BuildingKind::Swarm, 1, at)).collect();
    for ((team, _), swarm) in homes.into_iter().zip(swarms) {
        let Some(mut swarm) = world.get_mut::<Building>(world.resource::<EntityIndex>().employer(swarm)) else {
            continue;
        };
        swarm.stock[Resource::Wheat] = start.wheat;
        let rect = swarm.rect;
        for (kind, count) in UnitKind::ALL.into_iter().zip([start.workers, start.explorers, start.warriors]) {
            for number in 0..count {
                let Colony { occupancy, land, .. } = Colony::of(world);
                if let Some(cell) = occupancy.room_near(land, rect, OVERFLOW, u32::from(number) * 5) {
                    add_unit(world, team, kind, cell);
                }
            }
        }
    }
    look_around(world);
}

/// Lets the teams see from wherever their units and buildings have been put.
pub fn look_around(world: &mut World) {
    world.run_system_once(fog::lift_fog).expect("the colony has been set up");
}

pub fn add_flag(world: &mut World, team: TeamId, flag: Flag, wanted: u8) -> EmployerId {
    let id = enrol(world, team, wanted, flag);
    world.resource_mut::<Teams>()[team].flags.push(id);
    id
}

/// A ground unit needs a vacant cell.
pub fn add_unit(world: &mut World, team: TeamId, kind: UnitKind, cell: Cell) -> UnitId {
    let id = world.resource::<EntityIndex>().next_unit();
    let unit = Unit::newborn(id, team, kind, cell, world.resource());
    if unit.is_on_the_ground() {
        world.resource_mut::<Occupancy>().put(cell, unit.occupant());
    }
    let entity = world.spawn(unit).id();
    world.resource_mut::<EntityIndex>().units.push(entity);
    world.resource_mut::<Teams>()[team].tally.gain(kind);
    world.resource_mut::<Facts>().push(Fact::UnitBorn { unit: id, team, kind, cell });
    id
}

/// A finished building, on ground that no other building takes. It clears what grows there.
pub fn add_building(world: &mut World, team: TeamId, kind: BuildingKind, level: u8, corner: Cell) -> EmployerId {
    let building = Building::finished(kind, level, corner, world.resource());
    let (rect, staff) = (building.rect, building.plan(world.resource()).staff);
    let mut land = world.resource_mut::<Land>();
    land.torus().cells_in(rect).for_each(|cell| land.put(cell, None));
    let id = enrol(world, team, staff, building);
    world.resource_mut::<Teams>()[team].buildings.push(id);
    occupy(world, id, rect);
    id
}

pub(super) fn enrol(world: &mut World, team: TeamId, wanted: u8, thing: impl Bundle) -> EmployerId {
    let id = world.resource::<EntityIndex>().next_post();
    let employer = Employer { settled_at: world.resource::<Clock>().tick, ..Employer::new(id, team, wanted) };
    let entity = world.spawn((employer, thing)).id();
    world.resource_mut::<EntityIndex>().employers.push(entity);
    id
}

/// Covers a footprint with a building, and moves aside any units that stood there.
pub(super) fn occupy(world: &mut World, site: EmployerId, rect: Rect) {
    let Colony { torus, occupancy, entities, clock, .. } = Colony::of(world);
    let entity = entities.employer(site);
    let (Some(employer), Some(building)) = (world.get::<Employer>(entity), world.get::<Building>(entity)) else {
        return;
    };
    let occupant = building.occupant(employer);
    let displaced: Vec<Occupant> = torus.cells_in(rect).map(|cell| occupancy.at(cell)).collect();
    world.resource_mut::<Occupancy>().cover(rect, occupant);
    for occupant in displaced {
        let Occupant::Unit { id, .. } = occupant else { continue };
        let Colony { occupancy, land, entities, .. } = Colony::of(world);
        let (entity, room) = (entities.unit(id), occupancy.room_near(land, rect, OVERFLOW, id.0));
        let Some(mut unit) = world.get_mut::<Unit>(entity) else { continue };
        let Some(cell) = room else {
            // With no free ground anywhere near, it waits inside the site for some.
            unit.indoors = Some(site);
            continue;
        };
        let from = std::mem::replace(&mut unit.cell, cell);
        world.entity_mut(entity).insert(Activity {
            doing: Doing::MovingFrom(from),
            began: clock.tick,
            ends: clock.tick + 8,
        });
        world.resource_mut::<Occupancy>().put(cell, occupant);
    }
}
