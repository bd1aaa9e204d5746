use std::collections::BTreeMap;
use std::fs;

use moodswarm::base::TICKS_PER_MINUTE;
use moodswarm::commander::{Case, Difficulty, Doctrine, Experience, Game, Goal, Observations};
use moodswarm::files::{Library, Shelf, Source};
use moodswarm::game::{Command, Personality};

use crate::scene::*;

const TINY: &str = r#"(
    seeds: ["strategist", "rusher"], genes: ["commander.priorities", "commander.economy", "personality.units.fear"],
    opponents: ["plodder"], training: ["skirmish"], acceptance: ["generated:open:48x48:1"], terms: (ticks: 750),
    generations: 3, population: (4, 6), games: 1, finalists: 2, final_games: 2,
    niches: [
        (name: "=duel", opponents: ["rusher"], training: ["meadows"], generations: 2),
        (name: "siege", from: "=duel", opponents: ["turtle"], training: ["skirmish"], generations: 1),
    ],
)"#;

#[test]
fn an_evolution_that_is_stopped_and_resumed_writes_the_same_ordinary_files() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (generations, out) in [(3, "whole"), (1, "resumed"), (3, "resumed")] {
        fs::write(folder.join("tiny.ron"), TINY.replace("generations: 3", &format!("generations: {generations}")))
            .unwrap();
        let (code, _, errors) = call(folder, &format!("evolve tiny.ron --out {out}"));
        assert_eq!(code, 0, "{errors}");
    }
    for file in ["fitness.csv", "fitness.svg", "commander.ron", "personality.ron", "adaptive.ron"] {
        assert_eq!(
            fs::read(folder.join("whole").join(file)).unwrap(),
            fs::read(folder.join("resumed").join(file)).unwrap()
        );
    }
    let niches: Vec<_> = table(&folder.join("whole/fitness.csv")).iter().map(|row| row["niche"].clone()).collect();
    assert_eq!(niches, ["", "", "", "'=duel", "'=duel", "siege"]);
    let adaptive: Doctrine = Source::read(&folder.join("whole/adaptive.ron")).unwrap().parse().unwrap();
    let case = |name: &str| adaptive.adaptation.cases.iter().find(|case| case.name == name).unwrap();
    assert!(case("all-round").priorities != case("siege").priorities && case("=duel").games.len() == 2);
    json(
        folder,
        "match --map skirmish --players whole/commander.ron:whole/personality.ron,whole/adaptive.ron --ticks 99 --json",
    );

    let evolved: Personality = Source::read(&folder.join("whole/personality.ron")).unwrap().parse().unwrap();
    let seed: Personality = Library::BUILT_IN.source(Shelf::Personalities, "steady").unwrap().parse().unwrap();
    assert!(evolved.units.fear != seed.units.fear && evolved.units.frustration == seed.units.frustration);
}

#[test]
fn a_wrong_gene_map_or_niche_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (good, bad, message) in [
        ("units.fear", "units.feer", "genes.2"),
        ("generated:open:48x48:1", "skirmish", "also a training map"),
        ("generated:open:48x48:1", "meadows", "also a training map"),
        (r#"from: "=duel""#, r#"from: "siege""#, "no niche above"),
        (r#"name: "siege""#, r#"name: "=duel""#, "a name of its own"),
        ("turtle", "tortoise", "niches.1.opponents.0"),
    ] {
        fs::write(folder.path().join("tiny.ron"), TINY.replace(good, bad)).unwrap();
        let (code, _, errors) = call(folder.path(), "evolve tiny.ron --out out");
        assert!(code == 1 && errors.contains(message), "{errors}");
    }
}

/// What a commander makes of a rusher, when one case did best in quiet games and one in games with early warriors.
fn experience(switches: bool) -> Experience {
    let mut doctrine: Doctrine = Library::BUILT_IN.source(Shelf::Commanders, "strategist").unwrap().parse().unwrap();
    let (quiet, rushed) = (Observations([55, 0, 0, 0, 0, 1, 1, 0]), Observations([55, 0, 200, 0, 300, 20, 8, 0]));
    let case = |name: &str, when_quiet, when_rushed| {
        let games = [Game(quiet, when_quiet), Game(rushed, when_rushed)].repeat(20);
        Case::of(name.to_owned(), doctrine.clone(), games)
    };
    let cases = vec![case("farms", 900, 200), case("arms", 300, 700)];
    (doctrine.adaptation.cases, doctrine.adaptation.switches) = (cases, switches);
    doctrine.priorities = BTreeMap::from([(Goal::Scout, 1)]);
    let mut game = shipped("skirmish", "strategist:numb,rusher:numb", 1);
    game.give(Command::SetCommander(US, Box::new(doctrine), Difficulty::Hard));
    game.run_until(6 * TICKS_PER_MINUTE);
    assert!(game.colony().teams[US].tally.peak_units > 15, "it plays by the case's priorities, not its own");
    game.of_commander::<Experience>(US).unwrap().clone()
}

#[test]
fn a_dynamic_commander_switches_for_a_reason_and_a_static_one_keeps_its_opening() {
    let plans = |experience: &Experience| experience.switches.iter().map(|it| it.to.clone()).collect::<Vec<_>>();
    let (dynamic, fixed) = (experience(true), experience(false));
    assert_eq!(plans(&fixed), ["farms"]);
    assert_eq!(plans(&dynamic)[..2], ["farms", "arms"]);
    assert!(
        ["warrior", "attacked"].iter().any(|word| dynamic.switches[1].reason.contains(word)),
        "{:?}",
        dynamic.switches
    );
}
