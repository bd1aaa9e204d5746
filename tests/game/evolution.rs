use std::collections::BTreeMap;
use std::fs;

use moodswarm::base::TICKS_PER_MINUTE;
use moodswarm::commander::{Case, Difficulty, Doctrine, Drive, Experience, Game, Goal, Observations};
use moodswarm::files::{FileKind, Library, Source};
use moodswarm::game::{Command, Personality};

use crate::scene::*;

const TINY: &str = r#"(
    seeds: ["strategist", "rusher"], genes: ["commander.priorities", "commander.economy", "commander.limits.Care", "personality.units.fear"],
    opponents: ["plodder"], training: ["skirmish"], acceptance: ["generated:open:48x48:1"], terms: (ticks: 750),
    generations: 3, mutation_rate: 1, population: (6, 8), games: 1, finalists: 2, final_games: 2,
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
    assert!(adaptive.adaptation.cases.iter().any(|case| case.limits.contains_key(&Drive::Care)));
    json(
        folder,
        "match --map skirmish --players whole/commander.ron:whole/personality.ron,whole/adaptive.ron --ticks 99 --json",
    );

    let evolved: Personality = Source::read(&folder.join("whole/personality.ron")).unwrap().parse().unwrap();
    let seed: Personality = Library::BUILT_IN.source(FileKind::Personalities, "steady").unwrap().parse().unwrap();
    assert!(evolved.units.fear != seed.units.fear && evolved.units.frustration == seed.units.frustration);
}

#[test]
fn a_wrong_gene_map_or_niche_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (good, bad, message) in [
        ("units.fear", "units.feer", "genes.3"),
        ("generated:open:48x48:1", "skirmish", "also a training map"),
        ("generated:open:48x48:1", "meadows", "also a training map"),
        (r#"from: "=duel""#, r#"from: "siege""#, "no niche above"),
        (r#"name: "siege""#, r#"name: "=duel""#, "a name of its own"),
        ("turtle", "tortoise", "niches.1.opponents.0"),
        ("generations: 2", "after: 1", "only a commander can change"),
        ("generations: 2", r#"set: {"commander.war.odds": 2}"#, "not among the `genes`"),
        ("generations: 2", r#"set: {"commander.economy.employment": 9}"#, "niches.0.set"),
    ] {
        fs::write(folder.path().join("tiny.ron"), TINY.replace(good, bad)).unwrap();
        let (code, _, errors) = call(folder.path(), "evolve tiny.ron --out out");
        assert!(code == 1 && errors.contains(message), "{errors}");
    }
}

const RELAY: &str = r#"(
    seeds: ["strategist:numb"], genes: ["commander.economy"], mutation: 0.05,
    opponents: ["plodder:numb"], training: ["skirmish"], acceptance: ["generated:open:48x48:1"], terms: (ticks: 1500),
    generations: 1, population: (4, 4), games: 2, finalists: 1, final_games: 2,
    niches: [(
        name: "relief", after: 3, set: {"commander.economy.prestige_from": 900},
        opponents: ["plodder:numb"], training: ["meadows"], trials: 3, rematches: 1, generations: 1,
    )],
)"#;

#[test]
fn a_take_over_is_bred_on_rematches_and_also_tried_as_an_opening() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("relay.ron"), RELAY).unwrap();
    let (code, summary, errors) = call(folder, "evolve relay.ron --out out");
    assert!(code == 0 && summary.contains("taking over from all-round at minute 3"), "{summary}{errors}");

    let journal = fs::read_to_string(folder.join("out/journal.jsonl")).unwrap();
    let records = journal.lines().skip(1).map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let switched = records.filter(|it| it["record"]["Ok"]["sides"].to_string().contains(r#""switches":1"#));
    assert_eq!(switched.count(), 4 + 2, "four individuals replay one trial, and their heir plays two finals");

    let adaptive: Doctrine = Source::read(&folder.join("out/adaptive.ron")).unwrap().parse().unwrap();
    let case = |name: &str| adaptive.adaptation.cases.iter().find(|case| case.name == name).unwrap();
    let (parent, relief, early) = (case("all-round"), case("relief"), case("early relief"));
    assert_eq!([parent.after, relief.after, early.after], [0, 3, 0]);
    assert!(relief.economy == early.economy && relief.economy != parent.economy);
    assert_eq!(relief.economy.workers.0[0], parent.economy.workers.0[0], "nothing selects on its first minute");

    fs::write(folder.join("relay.ron"), RELAY.replace("after: 3", "after: 300").replace("\"plodder", "\"rusher"))
        .unwrap();
    let (code, _, errors) = call(folder, "evolve relay.ron --out late");
    assert!(code == 1 && errors.contains("none of relief's trials lasted 300 minutes"), "{errors}");
}

/// A case's name, its minute, and the fitness and length of each of its games.
type Sketch<'a> = (&'a str, u32, &'a [(u16, u16)]);

/// In the first three minutes.
fn switches_among(cases: &[Sketch], switches: bool) -> Vec<String> {
    let mut doctrine: Doctrine = Library::BUILT_IN.source(FileKind::Commanders, "strategist").unwrap().parse().unwrap();
    let case = |&(name, after, games): &Sketch| {
        let games = games.iter().map(|&(fitness, minutes)| Game(Observations::default(), fitness, minutes));
        Case { after, ..Case::of(name.to_owned(), doctrine.clone(), games.collect()) }
    };
    (doctrine.adaptation.cases, doctrine.adaptation.switches) = (cases.iter().map(case).collect(), switches);
    let mut game = shipped("skirmish", "strategist:numb,plodder:numb", 1);
    game.give(Command::SetCommander(US, Box::new(doctrine), Difficulty::Hard));
    game.run_until(3 * TICKS_PER_MINUTE);
    game.of_commander::<Experience>(US).unwrap().switches.iter().map(ToString::to_string).collect()
}

#[test]
fn a_take_over_is_weighed_from_its_minute_against_the_games_that_lasted_as_long() {
    let blitz = ("blitz", 0, &[(990, 1), (990, 1), (400, 9)][..]);
    let [better, worse] = [&[(600, 9)][..], &[(300, 9)]].map(|games| ("grind", 2, games));
    let told = switches_among(&[blitz, better], true);
    assert!(told[0].contains("opens with blitz"), "{told:?}");
    assert_eq!(told[1..], ["Nobody has won by 2:00: switches to grind, and expects 60.0% of the score, not 40.0%"]);
    assert_eq!(switches_among(&[blitz, worse], true), told[..1]);
    assert_eq!(switches_among(&[blitz, better], false), told[..1]);
}

#[test]
fn cases_with_no_games_take_over_by_the_clock() {
    let cases = [("first", 1, &[][..]), ("second", 2, &[])];
    let told = ["Nobody has won by 1:00: switches to first", "Nobody has won by 2:00: switches to second"];
    assert_eq!(switches_among(&cases, true), told);
    assert!(switches_among(&cases, false).is_empty());
}

/// What a commander makes of a rusher, when one case did best in quiet games and one in games with early warriors.
fn experience(switches: bool, observes: bool) -> Experience {
    let mut doctrine: Doctrine = Library::BUILT_IN.source(FileKind::Commanders, "strategist").unwrap().parse().unwrap();
    let (quiet, rushed) = (Observations([55, 0, 0, 0, 0, 1, 1, 0]), Observations([55, 0, 200, 0, 300, 20, 8, 0]));
    let case = |name: &str, when_quiet, when_rushed| {
        let games = [Game(quiet, when_quiet, 20), Game(rushed, when_rushed, 20)].repeat(20);
        Case::of(name.to_owned(), doctrine.clone(), games)
    };
    let cases = vec![case("farms", 900, 200), case("arms", 300, 700)];
    (doctrine.adaptation.cases, doctrine.adaptation.switches) = (cases, switches);
    doctrine.adaptation.observes = observes;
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
    let (dynamic, fixed) = (experience(true, true), experience(false, true));
    assert_eq!(plans(&experience(true, false)), ["farms"], "on a timer, it does not notice the rush");
    assert_eq!(plans(&fixed), ["farms"]);
    assert_eq!(plans(&dynamic)[..2], ["farms", "arms"]);
    assert!(
        ["warrior", "attacked"].iter().any(|word| dynamic.switches[1].reason.contains(word)),
        "{:?}",
        dynamic.switches
    );
}
