//! The campaign's missions, played by files of orders.

use std::path::{Path, PathBuf};

use moodswarm::base::TICKS_PER_SECOND;
use moodswarm::files::{Library, Source};
use moodswarm::game::{Campaign, Match, Mission, TICK_LIMIT};
use moodswarm::runtime::{MatchResult, OrderFile, OrderScript};
use rayon::prelude::*;

use crate::scene::*;

fn orders(name: &str) -> Option<PathBuf> {
    Some(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/game/orders/{name}.ron"))).filter(|it| it.exists())
}

fn play(mission: &Mission, orders: Option<PathBuf>, seed: u64) -> (Match, bool) {
    let mut setup = mission.set_up(&Library::BUILT_IN).unwrap();
    setup.seed = seed;
    let mut game = Match::for_people(&setup);
    let file = orders.map_or(OrderFile::default(), |path| Source::read(&path).unwrap().parse().unwrap());
    let mut script = OrderScript::new(file, &game).unwrap();
    while game.outcome().is_none() && game.tick() < TICK_LIMIT {
        let next_second = game.tick() + TICKS_PER_SECOND;
        script.follow(&mut game);
        game.run_until(next_second);
    }
    let is_won = MatchResult::of(&game, US).expect("every mission ends").is_win();
    (game, is_won)
}

/// The scenarios of the missions for which this holds.
fn those_where(holds: impl Fn(&Mission) -> bool + Sync) -> Vec<String> {
    let missions = Campaign::load(&Library::BUILT_IN).unwrap().missions;
    assert!(missions.len() >= 12);
    missions.into_par_iter().filter(|it| holds(it)).map(|it| it.scenario).collect()
}

#[test]
fn a_short_script_wins_each_mission() {
    assert_eq!(those_where(|it| !play(it, orders(&it.scenario), 2).1), [""; 0]);
}

#[test]
fn each_mission_has_optional_goals_that_can_be_earned() {
    let falls_short = |it: &Mission| {
        let (game, is_won) = play(it, orders(&format!("{}.optional", it.scenario)).or(orders(&it.scenario)), 1);
        let optional: Vec<_> = game.script().unwrap().objectives().filter(|(it, _)| it.optional).collect();
        !is_won || optional.is_empty() || optional.iter().any(|(it, standing)| !standing.achieves(it))
    };
    assert_eq!(those_where(falls_short), [""; 0]);
}

#[test]
fn doing_nothing_loses_each_mission() {
    assert_eq!(those_where(|it| play(it, None, 2).1), [""; 0]);
}

#[test]
fn sending_everyone_straight_at_the_enemy_loses_each_mission() {
    let charge = |it: &Mission| orders(&format!("{}.charge", it.scenario)).or(orders("charge")).unwrap();
    assert_eq!(those_where(|it| play(it, Some(charge(it)), 2).1), [""; 0]);
}

#[test]
fn orders_keep_to_the_scenarios_tools_and_an_objective_waits_for_its_turn() {
    let scenario = r#"(seconds: 20, tools: [WarFlag], sides: [(player: "human", town: false, units: [(at: (9, 9))],
        dread: [(at: (30, 30), level: 80)])],
        objectives: [
            (side: 0, text: "Hold", when: [(measure: Flags, side: 0, stance: Hold, at: (20, 9), at_least: 1)]),
            (side: 0, text: "Dread", after: 0, when: [(measure: Dread, side: 0, at: (30, 30), at_least: 60)]),
        ])"#;
    let plant = "(orders: [(order: Build, at: (3, 3)), (order: Plant, wait: 5, at: (20, 9), stance: Hold)])";
    let folder = folder_with(&[("s.ron", scenario), ("plant.ron", plant), ("bad.ron", "(orders: [(order: Plant)])")]);
    let idle = json(folder.path(), "match --scenario ./s.ron --json");
    assert_eq!((&idle["end"], &idle["objectives"][1]["result"]), (&"tick_limit".into(), &"open".into()));
    let played = json(folder.path(), "match --scenario ./s.ron --orders plant.ron --record a.replay --json");
    assert_eq!(
        (&played["end"], &played["ticks"], &played["teams"][0]["buildings"]),
        (&"objective".into(), &150.into(), &0.into())
    );
    assert_eq!(json(folder.path(), "replay a.replay --verify --json")["hash"], played["hash"]);
    says(folder.path(), "match --scenario ./s.ron --orders plant.ron", 0, "does not allow that tool");
    says(folder.path(), "match --scenario ./s.ron --orders bad.ron", 1, "orders.0.at: is missing");
    says(folder.path(), "match --scenario ./s.ron --players none --orders plant.ron", 1, "`human`");
}
