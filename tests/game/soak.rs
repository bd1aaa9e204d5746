//! Random matches, with the invariants checked as they run. `EFFORT=125` makes it 1,000 matches.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use moodswarm::base::{Clock, Dice, EmployerId, Purpose, Torus, UnitId};
use moodswarm::champion::champions_of;
use moodswarm::colony::*;
use moodswarm::commander::Difficulty;
use moodswarm::commander::emotions::{Emotion, Feelings};
use moodswarm::emotion::{Arousal, EmotionMaps, FULL, Fear, Frustration};
use moodswarm::files::{FileKind, Library};
use moodswarm::game::{Alliances, Match, Player, Setup};
use moodswarm::map::{self, Landscape, Recipe};

use crate::scene::effort;

const MATCHES: u32 = 8;
/// It shares no factor with any period in the tick, so the checks fall on every step of each.
const CHECK_PERIOD: u32 = 97;

fn random_match(number: u32) -> (Match, u32) {
    let mut dice = Dice::new(Clock { seed: number.into(), tick: 0 }, 0, Purpose::Mapmaking);
    let (library, teams) = (Library::BUILT_IN, [2, 2, 2, 2, 2, 3, 3, 4, 5, 8][dice.below(10) as usize]);
    let kind = Landscape::ALL[dice.below(4) as usize];
    let (stretch, seed) = (dice.below(20) as u16, dice.roll());
    let mut sizes = (48..).map(|side| Torus::new(side + stretch, side));
    let map = sizes.find_map(|torus| map::generate(&Recipe { kind, torus, teams, seed }).ok()).unwrap();
    let mut pick = |file_kind| {
        let names = library.names(file_kind);
        names[dice.below(names.len() as u32) as usize].clone()
    };
    let player = |_| Player { commander: Some(pick(FileKind::Commanders)), personality: pick(FileKind::Personalities) };
    let players: Vec<Player> = (0..teams).map(player).collect();
    let allies = Alliances(if teams > 2 && dice.one_in(2) { vec![vec![0, 1]] } else { Vec::new() });
    let mut setup = Setup::new(&library, map, &players, &allies).unwrap();
    (setup.seed, setup.difficulty) = (seed, Difficulty::ALL[dice.below(5).min(2) as usize]);
    // Half begin with an army, so that the fighting is not left to the end.
    (setup.rules.start.warriors, setup.rules.start.workers) = if dice.one_in(2) { (12, 16) } else { (0, 4) };
    (Match::new(&setup), (12_000 + dice.below(16_000)) / u32::from(teams))
}

fn check(game: &Match) {
    let (world, Colony { torus, occupancy, teams, entities, .. }) = (game.world(), game.colony());
    let unit = |id: UnitId| world.get::<Unit>(entities.unit(id));
    let employer = |id: EmployerId| world.get::<Employer>(entities.employer(id));
    let (mut cells, mut population) = (BTreeSet::new(), vec![0; teams.all().len()]);
    for entity in entities.units().map(|entity| world.entity(entity)) {
        let (unit, duty, fear, frustration, arousal) =
            entity.components::<(&Unit, &Duty, &Fear, &Frustration, &Arousal)>();
        population[unit.team.index()] += 1;
        if unit.is_on_the_ground() {
            assert!(cells.insert(unit.cell), "two units share {:?}", unit.cell);
            assert!(matches!(occupancy.at(unit.cell), Occupant::Unit { id, .. } if id == unit.id), "{unit:?}");
        }
        assert!([duty.job, duty.booking].into_iter().flatten().all(|id| employer(id).is_some()), "{duty:?}");
        let maps = &world.resource::<EmotionMaps>()[unit.team];
        let levels = [fear.level, frustration.level, maps.fear.at(unit.cell), maps.frustration.at(unit.cell)];
        assert!(levels.iter().all(|level| (0..=FULL).contains(level)), "{levels:?}");
        assert!((0..=1_000_000_000).contains(&arousal.level.0));
    }
    for cell in torus.cells() {
        match occupancy.at(cell) {
            Occupant::Nobody => assert!(occupancy.is_vacant(cell)),
            Occupant::Unit { id, .. } => assert!(cells.contains(&cell) && unit(id).is_some(), "a ghost at {cell:?}"),
            Occupant::Building { id, .. } => assert!(employer(id).is_some(), "a ruin blocks {cell:?}"),
        }
    }
    for (team, population) in teams.all().iter().zip(population) {
        assert_eq!(team.tally.units(), population);
        assert!(team.buildings.iter().chain(&team.flags).all(|&id| employer(id).is_some_and(|it| it.team == team.id)));
        let feelings = game.of_commander::<Feelings>(team.id);
        assert!(feelings.is_none_or(|it| Emotion::ALL.iter().all(|&emotion| it.of(emotion) <= 1000)));
    }
    // A band is mustered every two seconds, and until then may name the fallen.
    for (_, champion) in champions_of(world).into_iter().filter(|_| game.colony().clock.every(50)) {
        assert!([champion.unit].iter().chain(&champion.band).all(|&id| unit(id).is_some()));
    }
}

/// The entities that are not units, posts or champions.
fn others(game: &Match) -> usize {
    let is_other = |it: &EntityRef| !it.contains::<Unit>() && !it.contains::<Employer>();
    game.world().iter_entities().filter(is_other).count() - champions_of(game.world()).len()
}

#[test]
fn random_matches_keep_their_invariants() {
    let mut deaths = 0;
    for number in 0..MATCHES * effort() {
        let (mut game, ticks) = random_match(number);
        println!("match {number}: {:?}", game.info);
        game.step();
        let others_at_first = others(&game);
        while game.tick() < ticks && game.outcome().is_none() {
            game.step();
            if game.tick() % CHECK_PERIOD == 0 || game.tick() % 1000 == 0 {
                check(&game);
            }
        }
        assert_eq!(others(&game), others_at_first, "entities leak");
        deaths += game.colony().teams.all().iter().map(|team| team.tally.deaths).sum::<u32>();
    }
    assert!(deaths > 10 * MATCHES * effort(), "too little happened to show anything");
}
