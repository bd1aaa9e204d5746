//! A match of any size that is in full swing from its first tick.
//!
//! The map is a grid of plots, each with a small town around a pond. Teams hold them in blocks
//! that interlock, so at any size each town has enemies next door and the fighting is as dense.

use bevy_ecs::prelude::*;

use crate::base::{Cell, Clock, Dice, Offset, Purpose, Rect, TeamId, Torus};
use crate::colony::{Building, BuildingKind, Colony, Skill, Unit, UnitKind, add_building, add_unit};
use crate::files::Library;
use crate::game::{Alliances, Match, Player, Setup};
use crate::map::{Deposit, Map, Resource, Terrain};

/// A plot's side, in cells. 10,000 units take 16 plots by 16.
const PLOT: u16 = 32;
const UNITS_PER_PLOT: f64 = 39.1;
const TEAMS: u16 = 8;
/// Each is a kind, a level and a corner. The swarm comes first.
const TOWN: [(BuildingKind, u8, Offset); 7] = [
    (BuildingKind::Swarm, 1, (19, 8)),
    (BuildingKind::Inn, 2, (19, 14)),
    (BuildingKind::Inn, 2, (14, 20)),
    (BuildingKind::Inn, 1, (8, 20)),
    (BuildingKind::Hospital, 2, (20, 19)),
    (BuildingKind::Barracks, 1, (24, 13)),
    (BuildingKind::Tower, 1, (18, 23)),
];
const POND: Offset = (9, 9);
/// Where the workers start.
const SQUARE: Offset = (18, 18);

/// Hard strategists with the `steady` personality, and this many units among them.
pub fn crowded_match(units: u32) -> Match {
    let across = ((f64::from(units) / UNITS_PER_PLOT).sqrt().round() as u16).max(2);
    let torus = Torus::new(across * PLOT, across * PLOT);
    // Two plots side by side share an owner, and no block touches another of the same team.
    let teams = if across < 5 { 2 } else { TEAMS };
    let plots: Vec<(Cell, TeamId)> = Torus::new(across, across)
        .cells()
        .map(|Cell { x, y }| (Cell::new(x * PLOT, y * PLOT), TeamId(((x / 2 + 3 * y) % teams) as u8)))
        .collect();
    let mut map = Map { name: "Crowd".to_owned(), ..Map::meadow(torus) };
    plots.iter().for_each(|&(corner, _)| landscape(&mut map, corner));
    let capitals = (0..teams as u8).filter_map(|team| plots.iter().find(|&&(_, owner)| owner == TeamId(team)));
    map.starts = capitals.map(|&(corner, _)| torus.shift(corner, TOWN[0].2)).collect();

    let player = Player { commander: Some("strategist".to_owned()), personality: "steady".to_owned() };
    let mut setup = Setup::new(&Library::BUILT_IN, map, &vec![player; teams.into()], &Alliances::default())
        .expect("the built-in files are valid, and each team has a start");
    (setup.rules.start.workers, setup.rules.start.explorers) = (0, 0);
    let mut game = Match::new(&setup);
    for &(corner, team) in &plots {
        build(game.world_mut(), team, corner);
    }
    for (number, &(corner, team)) in (0..units).zip(plots.iter().cycle()) {
        settle(game.world_mut(), team, corner, number / plots.len() as u32);
    }
    game
}

fn landscape(map: &mut Map, corner: Cell) {
    let torus = map.torus();
    let mut sow = |centre, radius, resource| {
        for cell in torus.disc(torus.shift(corner, centre), radius) {
            map.deposits[cell] = Some(Deposit { resource, amount: 4 });
        }
    };
    sow(POND, 7, Resource::Wheat);
    sow((4, 25), 3, Resource::Wood);
    sow((26, 3), 1, Resource::Stone);
    for cell in torus.disc(torus.shift(corner, POND), 4) {
        (map.terrain[cell], map.deposits[cell]) = (Terrain::Water, None);
    }
}

fn build(world: &mut World, team: TeamId, corner: Cell) {
    for (kind, level, offset) in TOWN {
        let Colony { torus, occupancy, .. } = Colony::of(world);
        let site = torus.shift(corner, offset);
        // A capital has its swarm already.
        if !occupancy.is_vacant(site) {
            continue;
        }
        let id = add_building(world, team, kind, level, site);
        let Colony { rules, entities, .. } = Colony::of(world);
        let (entity, stores) = (entities.employer(id), rules.level(kind, level).stores.clone());
        if let Some(mut building) = world.get_mut::<Building>(entity) {
            [Resource::Wheat, Resource::Stone].into_iter().for_each(|it| building.stock[it] = stores.of(it) / 2);
        }
    }
}

/// The town's `turn`-th unit. Its warriors stand on its borders, in sight of the neighbours'.
fn settle(world: &mut World, team: TeamId, corner: Cell, turn: u32) {
    let Colony { torus, occupancy, land, rules, .. } = Colony::of(world);
    let (kind, place) = match turn % 20 {
        1 | 8 | 15 => (UnitKind::Warrior, (30, 1)),
        4 | 11 | 18 => (UnitKind::Warrior, (30, 28)),
        19 => (UnitKind::Explorer, SQUARE),
        _ => (UnitKind::Worker, SQUARE),
    };
    let mut dice = Dice::new(Clock { seed: 1, tick: turn }, torus.index(corner) as u32, Purpose::Birth);
    let Some(cell) = occupancy.room_near(land, Rect::from(torus.shift(corner, place)), PLOT / 2, dice.below(64)) else {
        return;
    };
    let full = rules.needs.full_belly;
    let id = add_unit(world, team, kind, cell);
    if let Some(mut unit) = world.get_mut::<Unit>(Colony::of(world).entities.unit(id)) {
        unit.food = full / 4 + dice.below(3 * full as u32 / 4) as i32;
        for skill in [Skill::Walking, Skill::Fighting, Skill::Craft] {
            unit.skills[skill] = u8::from(unit.could_learn(skill, 1));
        }
    }
}
