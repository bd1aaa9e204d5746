//! Who follows a champion, and the places that it knows.

use bevy_ecs::prelude::*;

use super::Champion;
use crate::base::{Cell, TeamId};
use crate::colony::{AreaKind, Building, BuildingKind, Colony, Flag, FlagKind, Occupant, Skill, Team, Unit, UnitKind};

/// A warrior farther off than this does not join the band, and one twice as far leaves it.
const RECRUITING: u32 = 10;
/// A call for help is heard this far.
const EARSHOT: u32 = 40;
const HELPERS: u32 = 5;

pub(super) fn warriors_of(world: &World, team: TeamId) -> impl Iterator<Item = &Unit> {
    let units = Colony::of(world).entities.units().filter_map(|entity| world.get::<Unit>(entity));
    units.filter(move |unit| unit.team == team && unit.kind == UnitKind::Warrior)
}

/// Fills its band from the fit warriors near it, and brings its landmarks up to date.
pub(super) fn muster(world: &mut World, entity: Entity) -> Option<()> {
    let (colony, champion) = (Colony::of(world), world.get::<Champion>(entity)?);
    let (leader, now) = (world.get::<Unit>(colony.entities.unit(champion.unit))?, colony.clock.tick);
    let (extra, farthest) = match champion.mind.errand() {
        Some(errand) if errand.extra > 0 => (errand.extra, u32::MAX),
        // With nobody near, it sends for some.
        Some(_) => (0, EARSHOT),
        None if now < champion.helped_until => (HELPERS, EARSHOT),
        None => (0, RECRUITING),
    };
    let reach = |unit: &Unit| {
        colony.torus.distance(unit.cell, leader.cell) / if champion.band.contains(&unit.id) { 2 } else { 1 }
    };
    let around = colony.occupancy.armed().cells_in(colony.torus.grow(leader.cell.into(), 2 * RECRUITING as u16 + 1));
    let near = around.filter_map(|cell| match colony.occupancy.at(cell) {
        Occupant::Unit { id, team, .. } if team == champion.team => world.get::<Unit>(colony.entities.unit(id)),
        _ => None,
    });
    let mut band: Vec<&Unit> = near.collect();
    if farthest > RECRUITING {
        band = warriors_of(world, champion.team).collect();
    }
    band.retain(|it| it.id != leader.id && it.indoors.is_none() && it.is_fit(colony.rules) && reach(it) <= farthest);
    band.sort_by_key(|unit| {
        (!champion.band.contains(&unit.id), unit.skill(Skill::Fighting) == 0, reach(unit), unit.id)
    });
    let band = band.iter().take(usize::from(champion.mind.character.band) + extra as usize).map(|it| it.id).collect();
    let (home, post, fields) = survey(world, &colony.teams[champion.team], leader.cell);
    let champion = world.get_mut::<Champion>(entity)?.into_inner();
    champion.band = band;
    (champion.landmarks.home, champion.landmarks.post, champion.landmarks.fields) = (home, post, fields);
    Some(())
}

/// Its nearest swarm; its nearest war flag, or else guard area; and the nearest enemy inn that
/// no known tower covers.
fn survey(world: &World, team: &Team, here: Cell) -> (Cell, Option<Cell>, Option<Cell>) {
    let Colony { torus, entities, .. } = Colony::of(world);
    let nearness = |cell: Cell| (torus.distance_squared(here, cell), torus.offset(team.start, cell));
    let nearest = |cells: &mut dyn Iterator<Item = Cell>| cells.min_by_key(|&cell| nearness(cell));
    let own = team.buildings.iter().filter_map(|&id| world.get::<Building>(entities.employer(id)));
    let home = nearest(&mut own.filter(|it| it.kind == BuildingKind::Swarm).map(|it| torus.centre(it.rect)))
        .unwrap_or(team.start);
    let flags = team.flags.iter().filter_map(|&id| world.get::<Flag>(entities.employer(id)));
    let post = nearest(&mut flags.filter(|flag| flag.kind == FlagKind::War).map(|flag| flag.cell))
        .or_else(|| nearest(&mut team.area(AreaKind::Guard).cells()));
    let known = |kind| team.view.sightings.values().filter(move |it| it.kind == kind).map(|it| it.rect.corner);
    let mut inns: Vec<Cell> = known(BuildingKind::Inn).collect();
    inns.sort_by_cached_key(|&cell| nearness(cell));
    let is_unguarded = |&inn: &Cell| known(BuildingKind::Tower).all(|tower| torus.distance(inn, tower) > 10);
    (home, post, inns.into_iter().find(is_unguarded))
}
