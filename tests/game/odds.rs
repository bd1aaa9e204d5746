//! The live odds, and calling a match on them.

use moodswarm::base::TeamId;
use moodswarm::game::odds::Odds;

use crate::scene::*;

#[test]
fn the_odds_start_even_and_come_to_favour_the_winner() {
    let mut game = shipped("skirmish", "plodder:numb,strategist", 1);
    assert_eq!(Odds::now(game.chronicle(), 2).chance(TeamId(0)), 0.5);
    game.run_until(45_000);
    let (odds, winner) = (Odds::now(game.chronicle(), 2), game.outcome().unwrap().winners.iter().next().unwrap());
    assert!(odds.chance(winner) > 0.9 && (odds.chance(TeamId(0)) + odds.chance(TeamId(1)) - 1.0).abs() < 1e-9);
    let early = Odds::at(game.chronicle(), 2, 40);
    assert!(early.swings(TeamId(0)).zip(early.swings(TeamId(1))).all(|(own, other)| (own.1 + other.1).abs() < 1e-9));
}

#[test]
fn a_called_match_stops_early_and_is_counted_apart() {
    let study = r#"(maps: ["skirmish"], seeds: (count: 1), terms: (call_at: 0.8),
        pairings: [(players: ["plodder:numb"], against: ["strategist"])])"#;
    let folder = folder_with(&[("study.ron", study)]);
    let (_, out, errors) = call(folder.path(), "experiment study.ron --out out");
    assert!(out.contains("2 of the won and lost were called"), "{out}{errors}");
    let row = &table(&folder.path().join("out/matches.csv"))[0];
    let whole = json(folder.path(), &format!("{} --json", row["command"].strip_prefix("moodswarm ").unwrap()));
    assert!(row["end"] == "called" && row["ticks"].parse::<u64>().unwrap() < whole["ticks"].as_u64().unwrap());
}
