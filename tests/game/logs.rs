//! `--log`: the tables of units, events and panics.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::scene::*;

const MATCH: &str = "match --map skirmish --players strategist:timid,rusher --ticks 6000 --json";

#[test]
fn the_events_add_up_to_the_result_and_a_replay_gives_the_same_log() {
    let folder = folder_with(&[]);
    let folder = folder.path();
    let result = json(folder, &format!("{MATCH} --log a --record a.replay"));
    assert_eq!(result, json(folder, MATCH), "logging changed the match");
    let (events, units) = (table(&folder.join("a/events.csv")), table(&folder.join("a/units.csv")));
    for (team, totals) in result["teams"].as_array().unwrap().iter().enumerate() {
        let count = |event: &str, cause: Option<&str>| {
            let own = events.iter().filter(|it| it["team"] == team.to_string() && it["event"] == event);
            own.filter(|it| cause.is_none_or(|cause| it["cause"] == cause)).count()
        };
        assert!(totals["deaths"] == count("death", None) && totals["starved"] == count("death", Some("hunger")));
        assert_eq!(totals["routs"], count("rout", None));
        for (name, total) in totals["reactions"].as_object().unwrap() {
            assert_eq!(*total, count(name, None), "{name}");
        }
        for (field, event) in [("levers", "lever"), ("appraisals", "appraisal"), ("effects", "effect")] {
            totals[field].as_object().unwrap().iter().for_each(|(name, it)| assert_eq!(*it, count(event, Some(name))));
        }
        assert_eq!(
            totals["units"],
            units.iter().filter(|it| it["tick"] == "6000" && it["team"] == team.to_string()).count()
        );
    }

    let panics = table(&folder.join("a/panics.csv"));
    assert!(panics.iter().any(|it| it["second_hand"] != "0"));
    for panic in &panics {
        let mut firsts = BTreeMap::new();
        events
            .iter()
            .filter(|it| it["wave"] == panic["wave"])
            .for_each(|it| _ = firsts.entry(&it["unit"]).or_insert(it));
        assert_eq!(firsts.len().to_string(), panic["size"]);
        assert_eq!(firsts.values().filter(|it| !it["from"].is_empty()).count().to_string(), panic["second_hand"]);
    }

    json(folder, "replay a.replay --log b --json");
    for name in ["units.csv", "events.csv", "panics.csv"] {
        assert!(fs::read(folder.join("a").join(name)).unwrap() == fs::read(folder.join("b").join(name)).unwrap());
    }
}

#[test]
fn a_flight_is_traced_to_the_friend_who_saw_the_enemy() {
    let scenario = r#"(size: (64, 32), seconds: 6, sides: [
        (player: "none:timid", town: false, units: [(kind: Worker, at: (20, 16), count: 60)]),
        (player: "none:numb", town: false, units: [(at: (29, 16), count: 6)], flags: [(at: (26, 16))])])"#;
    let deaf = r#"(extends: "timid", units: (fear: (sympathy: 0)))"#;
    let folder = folder_with(&[("s.ron", scenario), ("deaf.ron", deaf)]);
    let caught = |players: &str| {
        json(folder.path(), &format!("match --scenario ./s.ron --players {players} --log log --json"));
        let flights = table(&folder.path().join("log/events.csv")).into_iter().filter(|it| it["event"] == "flee");
        let (caught, own): (Vec<_>, Vec<_>) = flights.partition(|it| it["cause"] == "contagion");
        assert!(!own.is_empty() && own.iter().all(|it| it["from"].is_empty()));
        assert!(caught.iter().all(|it| it["from"].parse::<u32>().unwrap() < 60 && it["from"] != it["unit"]));
        caught.len()
    };
    assert!(caught("none:timid") > 0 && caught("none:./deaf.ron") == 0);
}

#[test]
fn a_studys_log_adds_up_to_its_table() {
    let study =
        r#"(scenarios: ["pincer"], seeds: (count: 2), pairings: [(players: ["none:timid"], against: ["none"])])"#;
    let folder = folder_with(&[("study.ron", study)]);
    says(folder.path(), "experiment study.ron --out out --log out/log --log-every 10", 0, "4 matches");
    let [matches, events, panics, units] = ["matches", "log/events", "log/panics", "log/units"]
        .map(|it| table(&folder.path().join(format!("out/{it}.csv"))));
    assert!(!panics.is_empty() && units.iter().all(|it| it["tick"].parse::<u32>().unwrap() % 250 == 0));
    assert_eq!(BTreeSet::from_iter(units.iter().map(|it| &it["match"])).len(), 4);
    for row in &matches {
        let is_own = |it: &&BTreeMap<String, String>| it["match"] == row["match"] && it["team"] == row["side"];
        assert_eq!(events.iter().filter(is_own).filter(|it| it["event"] == "death").count().to_string(), row["deaths"]);
        let sizes = panics.iter().filter(is_own).map(|it| it["size"].parse::<u32>().unwrap());
        assert_eq!(sizes.sum::<u32>().to_string(), row["panicked"]);
    }
}

#[test]
fn a_log_that_would_not_fit_or_would_replace_a_file_is_refused() {
    let crowd = r#"(size: (256, 256), sides: [(player: "none", town: false, units: [(at: (99, 99), count: 9000)])])"#;
    let folder = folder_with(&[("mine/events.csv", "my own"), ("crowd.ron", crowd)]);
    says(folder.path(), &format!("{MATCH} --log mine"), 1, "events.csv");
    assert_eq!(fs::read_dir(folder.path().join("mine")).unwrap().count(), 1);
    says(folder.path(), "match --scenario ./crowd.ron --ticks 4000000000 --log vast", 1, "raise --log-every");
    assert!(!folder.path().join("vast").exists());
}
