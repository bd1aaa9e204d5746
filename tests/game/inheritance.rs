//! Files that extend others.

use std::fs;

use moodswarm::colony::Rules;
use moodswarm::files::{FileKind, Library, Validate, edit};
use moodswarm::game::{LiveFiles, Match, Personality, Trait, habits};
use serde_json::json;

use crate::scene::*;

#[test]
fn a_child_changes_only_what_it_gives() {
    let child = personality(
        r#"(name: "Berserker", extends: "Hothead", units: (fear: (warrior_retreats: 100)), commander: (appraisals: {"taunted": (cooldown: 1)}))"#,
    );
    let mut expected = json!(personality(r#"(extends: "hothead")"#));
    assert_eq!(expected["units"]["fear"]["warrior_charges"], 40.0);
    assert_eq!(expected["units"]["emotions"]["anger"]["half_life"], 20.0);
    expected["name"] = json!("Berserker");
    expected["units"]["fear"]["warrior_retreats"] = json!(100.0);
    expected["commander"]["appraisals"]["taunted"]["cooldown"] = json!(1.0);
    assert_eq!(json!(child), expected);
}

#[test]
fn every_shipped_file_that_can_be_extended_plays_the_same_through_an_empty_child() {
    let folder = folder_with(&[
        ("a/c.ron", r#"(extends: "adaptive")"#),
        ("a/p.ron", r#"(extends: "../b/middle.ron")"#),
        ("b/middle.ron", r#"(extends: "hothead")"#),
        ("d/ron_configs/rules.ron", r#"(extends: "rules")"#),
        ("d/ron_configs/champions/grask.ron", r#"(extends: "grask")"#),
    ]);
    let hash = |line: &str| json(folder.path(), &format!("{line} --map skirmish --ticks 300 --json"))["hash"].clone();
    assert_eq!(
        hash("--data d match --players a/c.ron:a/p.ron,rusher"),
        hash("match --players adaptive:hothead,rusher")
    );
    let (code, out, _) = call(folder.path(), "check a");
    assert!(
        code == 0 && out.contains("c.ron: a valid commander") && out.contains("p.ron: a valid personality"),
        "{out}"
    );
}

#[test]
fn rules_go_over_their_parent_and_that_over_the_built_in_ones() {
    let folder = folder_with(&[
        ("ron_configs/rules.ron", r#"(extends: "../base.ron", start: (workers: 9))"#),
        ("base.ron", "(start: (workers: 7, warriors: 2))"),
    ]);
    let library = Library::open(Some(folder.path().into())).unwrap();
    let start = library.source(FileKind::Rules, "rules").unwrap().parse::<Rules>().unwrap().start;
    assert_eq!((start.workers, start.warriors, start.explorers), (9, 2, 1));
}

#[test]
fn a_bad_parent_gets_its_file_line_and_cause() {
    let folder = folder_with(&[
        ("a.ron", "(\n extends: \"./b.ron\")"),
        ("b.ron", "(\n\n extends: \"./a.ron\")"),
        ("lost.ron", "(\n extends: \"hothed\", units: ())"),
        ("bare.ron", "(extends: hothead)"),
        ("twice.ron", r#"(extends: "timid", extends: "stoic")"#),
        ("typo.ron", "(extends: \"timid\",\n unit: ())"),
        ("child.ron", r#"(extends: "./broken.ron", units: (fear: (rally: 1)))"#),
        ("broken.ron", "(units: (fear: (\nrally: 500)))"),
    ]);
    for (file, words) in [
        ("a.ron", "b.ron:3:11: extends: this makes a cycle"),
        ("lost.ron", "lost.ron:2:11: extends: `hothed`: no personality has this name (did you mean `hothead`?)"),
        ("bare.ron", "bare.ron:1:11: extends: give a name or a path in straight quotes"),
        ("twice.ron", "`extends` is given twice"),
        ("typo.ron", "typo.ron:2:2: unknown field `unit`"),
        ("child.ron", "broken.ron:2:8: units.fear.rally: 500 is out of range"),
    ] {
        says(folder.path(), &format!("check {file}"), 1, words);
    }
}

#[test]
fn an_edit_to_a_parent_reaches_the_child_in_mid_match_and_makes_it_a_sandbox_game() {
    let folder = tempfile::tempdir().unwrap();
    Library::unpack(folder.path()).unwrap();
    let mut game = shipped("skirmish", "rusher:hothead,rusher:numb", 1);
    let mut files = LiveFiles::new(Library::open(Some(folder.path().into())).unwrap(), &game);
    assert!(!game.is_sandbox());
    let edited = built_in(FileKind::Personalities, "steady").replace("per_enemy: 18", "per_enemy: 33");
    fs::write(folder.path().join("ron_configs/personalities/steady.ron"), edited).unwrap();
    (0..2).for_each(|_| _ = files.poll(&mut game));
    assert_eq!(game.personality(US).units.fear.per_enemy.to_f64(), 33.0);
    game.save(&folder.path().join("a.save")).unwrap();
    assert!(Match::load(&folder.path().join("a.save")).unwrap().is_sandbox());
    let is_sandbox = |players| {
        json(folder.path(), &format!("match --map skirmish --players {players} --ticks 1 --json"))["sandbox"] == true
    };
    assert!(is_sandbox("rusher:timid,rusher:numb") && !is_sandbox("rusher:olsen,rusher:numb"));
}

#[test]
fn a_study_carries_a_child_whole() {
    let folder = folder_with(&[
        ("parent.ron", r#"(extends: "timid", units: (fear: (worker_flees: 5)))"#),
        ("child.ron", r#"(extends: "./parent.ron", name: "Child")"#),
        (
            "e.ron",
            r#"(maps: ["skirmish"], seeds: (count: 1), terms: (ticks: 200), pairings: [(players: ["rusher:./child.ron"], against: ["rusher:timid"])])"#,
        ),
    ]);
    assert_eq!(call(folder.path(), "experiment e.ron --out o").0, 0);
    let direct =
        json(folder.path(), "match --map skirmish --players rusher:./child.ron,rusher:timid --ticks 200 --json");
    assert_eq!(direct["hash"], *table(&folder.path().join("o/matches.csv"))[0]["hash"]);
}

#[test]
fn with_every_trait_moved_an_heir_is_short_and_reads_back() {
    let old = json!(personality(r#"(extends: "hothead")"#));
    let mut new = old.clone();
    (new["name"], new["about"]) = (json!("Berserker"), json!("It \"rages\"."));
    Trait::ALL.iter().for_each(|it| it.set(&mut new, 100.0));
    let text = edit::heir("hothead", &Personality::schema(), &old, &new);
    assert!(text.lines().count() < 15, "{text}");
    assert_eq!(json!(personality(&text)), new);
    assert!(
        Trait::ALL
            .iter()
            .all(|it| it.read(&new) == 100.0 && it.read(&json!(personality(r#"(extends: "steady")"#))) == 50.0)
    );
    let says_so = |text: &str, words: &str| habits(&personality(text)).iter().any(|habit| habit.words.contains(words));
    assert!(says_so(&text, "never retreats") && !says_so(r#"(extends: "hothead")"#, "never"));
    assert!(says_so(r#"(extends: "steady", units: (fear: (warrior_charges: 100)))"#, "never charges"));
}
