//! An experiment's factors, baseline, controls and figures.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::scene::*;

/// Gives what it printed, and its report.
fn run(folder: &Path, text: &str) -> (String, String) {
    fs::write(folder.join("study.ron"), text).unwrap();
    let (code, out, errors) = call(folder, "experiment study.ron --out out");
    assert_eq!(code, 0, "{errors}");
    (out, fs::read_to_string(folder.join("out/report.html")).unwrap())
}

/// Checks that each row's command plays it again, and gives how many of them differ.
fn distinct_matches(folder: &Path, side: &str) -> usize {
    let rows = table(&folder.join("out/matches.csv")).into_iter().filter(|it| it["side"] == side);
    let play = |row: std::collections::BTreeMap<String, String>| {
        let line = format!("{} --json", row["command"].strip_prefix("moodswarm ").unwrap());
        let result = json(&folder.join("out"), &line);
        assert_eq!(result["hash"], row["hash"], "{line}");
        result["teams"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{}{}{}", it["score"], it["reactions"], it["effects"]))
            .collect::<String>()
    };
    BTreeSet::from_iter(rows.map(play)).len()
}

#[test]
fn a_range_over_a_rule_has_a_column_a_chart_and_commands_that_play_it_again() {
    let folder = folder_with(&[]);
    let (_, report) = run(
        folder.path(),
        r#"(maps: ["skirmish"], seeds: (count: 2), terms: (ticks: 1500), outcome: Score, pairings: [(
            players: ["boomer"], against: ["turtle"], ranges: {"rules.births.wheat": (from: 2, to: 11, step: 4)})])"#,
    );
    let [outcomes, matches] = ["outcomes", "matches"].map(|it| table(&folder.path().join(format!("out/{it}.csv"))));
    assert_eq!(Vec::from_iter(outcomes.iter().map(|it| &it["rules.births.wheat"])), ["2", "6", "10"]);
    let scores =
        matches.iter().filter(|it| it["rules.births.wheat"] == "6").map(|it| it["score"].parse::<f64>().unwrap());
    assert_eq!(outcomes[1]["value"].parse::<f64>().unwrap(), scores.sum::<f64>() / 4.0);
    let chart = fs::read_to_string(folder.path().join("out/figures/rules_births_wheat_1.svg")).unwrap();
    assert!(report.contains(&chart) && report.contains("rules.births.wheat</code> from "));
    assert_eq!(distinct_matches(folder.path(), "1"), 6);
}

#[test]
fn each_control_plays_otherwise_than_its_player() {
    let folder = folder_with(&[]);
    run(
        folder.path(),
        r#"(maps: ["skirmish"], seeds: (count: 1), terms: (ticks: 6000), pairings: [(players: ["strategist:timid"],
            against: ["rusher"], controls: [Blind, Guessing, ShuffledMap, Constant, Timer, Random])])"#,
    );
    assert_eq!(distinct_matches(folder.path(), "1"), 7);
    says(
        folder.path(),
        "match --map skirmish --players rusher:numb --control 0:timer",
        2,
        "no commander with emotions",
    );
    says(folder.path(), "match --map skirmish --players rusher --control 5:timer", 2, "team 5");
}

#[test]
fn each_reading_of_olsen_plays_otherwise() {
    let folder = folder_with(&[]);
    run(
        folder.path(),
        r#"(scenarios: ["pincer"], seeds: (count: 1), pairings: [(players: ["none:olsen"], against: ["none:numb"],
            sweep: {"personality.units.last_resort": [false, true], "personality.units.per_action": [false, true]})])"#,
    );
    let rows = table(&folder.path().join("out/matches.csv"));
    let retreats = |index: usize| rows[2 * index]["reactions"].parse::<u32>().unwrap();
    assert!(retreats(1) < retreats(0) && retreats(2) != retreats(0), "{:?}", [0, 1, 2, 3].map(retreats));
}

#[test]
fn seeds_are_added_to_a_finished_study_and_players_are_set_beside_the_baseline() {
    let study = |seeds: u32, more: &str| {
        format!(
            r#"(scenarios: ["pincer"], seeds: (count: {seeds}), terms: (ticks: 1), {more}
                pairings: [(players: ["none:timid", "none:stoic", "none:numb"], against: ["none"], controls: [ShuffledMap])])"#
        )
    };
    let folder = folder_with(&[]);
    run(folder.path(), &study(2, ""));
    let (out, _) = run(folder.path(), &study(10, r#"baseline: "none:stoic", outcome: Deaths,"#));
    assert_eq!(fs::read_to_string(folder.path().join("out/journal.jsonl")).unwrap().lines().count(), 1 + 120);
    for pair in ["timid beside none:stoic", "numb beside none:stoic", "timid (shuffled map) beside none:timid"] {
        assert!(out.contains(&format!("none:{pair}: +0.0 deaths a match")), "{out}");
    }
    fs::write(folder.path().join("study.ron"), study(2, r#"baseline: "none:stoik","#)).unwrap();
    says(folder.path(), "experiment study.ron --out out", 1, "did you mean `none:stoic`?");
}

#[test]
fn a_round_robins_totals_count_every_game_of_each_player() {
    let study = |more: &str| {
        format!(
            r#"(scenarios: ["pincer"], seeds: (count: 2), {more}
                pairings: [(players: ["none:timid", "none:hothead", "none:numb"])])"#
        )
    };
    let folder = folder_with(&[]);
    let (out, _) = run(folder.path(), &study(""));
    let rows = table(&folder.path().join("out/matches.csv"));
    let [won, lost] = ["won", "lost"].map(|result| rows.iter().filter(|it| it["result"] == result).count());
    assert_ne!(won, lost);
    for player in ["none:timid", "none:hothead", "none:numb"] {
        let count = |own: &str, others: &str| {
            let counts = |column: &str, result: &str| {
                rows.iter().filter(|it| it[column] == player && it["result"] == result).count()
            };
            counts("player", own) + counts("opponent", others)
        };
        let total = out.lines().find(|it| it.starts_with(&format!("{player} against its 2 opponents"))).unwrap();
        assert!(total.contains(&format!("won {}, lost {},", count("won", "lost"), count("lost", "won"))), "{total}");
    }
    fs::write(folder.path().join("study.ron"), study(r#"baseline: "none:timid","#)).unwrap();
    says(folder.path(), "experiment study.ron --out out", 1, "name them in `against`");
}

#[test]
fn players_that_no_games_link_are_rated_apart() {
    let folder = folder_with(&[]);
    let (_, report) = run(
        folder.path(),
        r#"(maps: ["skirmish"], seeds: (count: 1), terms: (ticks: 1),
            pairings: [(players: ["plodder", "boomer"]), (players: ["rusher", "turtle", "strategist"])])"#,
    );
    let ratings = fs::read_to_string(folder.path().join("out/ratings.ron")).unwrap();
    assert!(report.contains("Group 2") && ratings.contains("turtle") && !ratings.contains("plodder"));
}

#[test]
fn responses_are_counted_in_play_and_an_unmoved_band_has_one_to_each_situation() {
    let (_, report) = run(
        folder_with(&[]).path(),
        r#"(scenarios: ["reconnaissance"], seeds: (count: 4), responses: "forces",
            variants: {"unmoved": (of: "none:forces", set: {"personality.units.arousal.excitation": 0,
                "personality.units.arousal.sensitivity.extravert": 0, "personality.units.arousal.sensitivity.introvert": 0})},
            pairings: [(players: ["none:forces", "unmoved"], against: ["none:numb"])])"#,
    );
    let rows = report.split_once("Responses in play").unwrap().1;
    let responses: Vec<f64> = rows.split("<b>").skip(1).take(2).map(|it| it[..4].parse().unwrap()).collect();
    assert!(responses[0] > 1.2 && responses[1] == 1.0, "{responses:?}");
}
