//! Links, and files that are dropped on the window.

use std::fs;
use std::io::Write;
use std::path::Path;

use base64::Engine;
use moodswarm::files::Library;
use moodswarm::game::{Alliances, Match};
use moodswarm::intake::{Link, import};
use moodswarm::runtime::Storage;

use crate::scene::*;

const BERSERKER: &str = r#"(extends: "hothead", name: "Berserker", units: (fear: (warrior_retreats: 100)))"#;
const OWN: &str = "ron_configs/personalities/berserker.ron";

fn library(folder: &Path) -> Library {
    Library::open(Some(folder.into())).unwrap()
}

fn carrying(text: &[u8]) -> String {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(text).unwrap();
    let packed = base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(packed.finish().unwrap());
    format!("players=human,rusher:new&personality.new={packed}")
}

#[test]
fn a_link_gives_the_same_match_to_one_who_has_other_files_of_the_same_names() {
    let sender = folder_with(&[(OWN, BERSERKER)]);
    let link = Link {
        map: "generated:rivers:96x96:3:3".to_owned(),
        players: ["human", "rusher:berserker", "turtle"].map(|it| it.parse().unwrap()).into(),
        allies: Alliances(vec![vec![0, 2]]),
        rage_quits: false,
        ..Link::default()
    };
    let text = link.write(&library(sender.path())).unwrap();
    assert!(text.len() < 300, "{text}");

    let (theirs, calm) = ("(name: \"Theirs\")", r#"(extends: "stoic")"#);
    let receiver = folder_with(&[(OWN, theirs), ("ron_configs/personalities/hothead.ron", calm)]);
    let (setup, added) = Link::follow(&text, &library(receiver.path())).unwrap();
    assert_eq!(added, ["berserker-2"]);
    assert_eq!(fs::read_to_string(receiver.path().join(OWN)).unwrap(), theirs);
    let hashes = [setup, link.set_up(&library(sender.path())).unwrap()].map(|setup| {
        let mut game = Match::new(&setup);
        game.run_until(500);
        game.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
    assert!(Link::follow(&text, &library(receiver.path())).unwrap().1.is_empty(), "a second visit adds no copy");

    let edited = folder_with(&[("ron_configs/commanders/rusher.ron", r#"(extends: "turtle")"#), (OWN, BERSERKER)]);
    assert!(link.write(&library(edited.path())).unwrap_err().to_string().contains("your own commander `rusher`"));
}

#[test]
fn a_bad_link_says_why_and_stores_nothing() {
    let folder = folder_with(&[]);
    let whole = carrying(BERSERKER.as_bytes());
    for (link, words) in [
        ("mapp=skirmish".to_owned(), "did you mean `map`"),
        ("seed=1&seed=2".to_owned(), "given twice"),
        ("seed=-1".to_owned(), "whole number"),
        ("map=../saves/x.ron".to_owned(), "takes only names"),
        ("map=generated:open:9999x9999:1".to_owned(), "2048"),
        ("x".repeat(70_000), "longer than the limit"),
        (whole[..whole.len() - 12].to_owned(), "cut short"),
        (format!("map=nowhere&{whole}"), "no map has this name"),
        (carrying(&vec![b' '; 3 << 20]), "larger than the limit"),
        (carrying(b"(units: (period: 9))"), "units.period"),
        (
            carrying(concat!("(extends: \"", env!("CARGO_MANIFEST_DIR"), "/studies/prudent.ron\")").as_bytes()),
            "extends",
        ),
    ] {
        let fault = format!("{:#}", Link::follow(&link, &library(folder.path())).unwrap_err());
        assert!(fault.contains(words), "{fault}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_dropped_file_goes_to_its_place_and_replaces_nothing() {
    let (old_rules, new_rules) = ("(births: (wheat: 4))", "(births: (wheat: 3))");
    let outside = folder_with(&[
        ("Berserker.RON", BERSERKER),
        ("rules (1).ron", new_rules),
        ("broken.ron", "(units: (period: 9))"),
        ("heir.ron", r#"(extends: "./Berserker.RON")"#),
        ("notes.txt", "Hello"),
    ]);
    json(outside.path(), "match --scenario bridge --ticks 9 --save autosave.save --json");
    let home = folder_with(&[(OWN, "()"), ("ron_configs/rules.ron", old_rules)]);
    let take = |name: &str| import(&outside.path().join(name), &library(home.path()), &Storage::at(home.path().into()));
    for (name, place) in [
        ("Berserker.RON", "ron_configs/personalities/berserker-2.ron"),
        ("autosave.save", "saves/autosave-copy.save"),
        ("autosave.save", "saves/autosave-copy.save"),
        ("rules (1).ron", "ron_configs/rules.ron"),
    ] {
        assert_eq!(take(name).unwrap().path, home.path().join(place));
        assert_eq!(fs::read(home.path().join(place)).unwrap(), fs::read(outside.path().join(name)).unwrap());
    }
    assert_eq!(fs::read_to_string(home.path().join("replaced/rules.ron")).unwrap(), old_rules);
    for (name, words) in
        [("broken.ron", "units.period"), ("heir.ron", "Add that file first"), ("notes.txt", "does not end in")]
    {
        assert!(take(name).unwrap_err().to_string().contains(words), "{name}");
    }
    assert_eq!(fs::read_dir(home.path().join("ron_configs/personalities")).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(home.path().join(OWN)).unwrap(), "()");
}

#[test]
fn a_dropped_file_neither_hides_nor_breaks_a_stored_one() {
    let old_rules = "(births: (wheat: 4))";
    let outside = folder_with(&[
        ("base.ron", "(births: (wheat: 3))"),
        ("rules.ron", r#"(extends: "base.ron")"#),
        ("stoic.ron", BERSERKER),
        ("mine.ron", BERSERKER),
        ("study.ron", r#"(maps: ["generated:open:2048x2048:1"], pairings: [(players: ["rusher", "turtle"])])"#),
    ]);
    let home = folder_with(&[("ron_configs/personalities/Mine.ron", "()"), ("ron_configs/rules.ron", old_rules)]);
    let take = |name: &str| import(&outside.path().join(name), &library(home.path()), &Storage::at(home.path().into()));
    for (name, words) in [("rules.ron", "extends"), ("study.ron", "only the command line")] {
        let fault = take(name).unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
    assert_eq!(fs::read_to_string(home.path().join("ron_configs/rules.ron")).unwrap(), old_rules);
    for _ in 0..2 {
        let added = take("mine.ron").unwrap();
        assert!(added.path.ends_with("mine-2.ron") && !added.overrides);
    }
    assert!(take("stoic.ron").unwrap().overrides);
}
