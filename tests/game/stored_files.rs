//! Files as a user of format 1 stored them. Every later release must open them, so never write them again.

use std::fs;
use std::path::Path;

use moodswarm::base::Tick;
use moodswarm::game::{Command, Match, Playback, Replay, SIMULATION, Save, Snapshot, Stored};
use rmpv::Value;

use crate::hostile_files::unpack;
use crate::scene::*;

pub fn stored() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game/fixtures/format_1"))
}

/// Everything that the release which wrote the fixture printed, but the hash, which is taken otherwise now.
#[track_caller]
fn assert_prints(line: &str, recorded: &str) {
    let mut recorded: serde_json::Value = serde_json::from_slice(&fs::read(stored().join(recorded)).unwrap()).unwrap();
    let opened = json(stored(), line);
    recorded["hash"] = opened["hash"].clone();
    let as_tree = |value| rmpv::ext::to_value(value).unwrap();
    assert_holds(&as_tree(opened), &as_tree(recorded), "");
}

/// Each of `part`'s values is in `whole`, under the same name.
fn assert_holds(whole: &Value, part: &Value, path: &str) {
    match (whole, part) {
        (Value::Map(whole), Value::Map(part)) => part.iter().for_each(|(key, value)| {
            let kept = whole.iter().find(|(other, _)| other == key);
            assert_holds(&kept.unwrap_or_else(|| panic!("{path}.{key} is lost")).1, value, &format!("{path}.{key}"));
        }),
        (Value::Array(whole), Value::Array(part)) => {
            assert_eq!(whole.len(), part.len(), "{path}");
            whole.iter().zip(part).for_each(|(whole, part)| assert_holds(whole, part, path));
        }
        _ => assert_eq!(whole, part, "{path}"),
    }
}

/// A field that is renamed with no migration may load as its default, and so with no error. This catches it.
fn assert_nothing_is_lost<T: Stored + serde::Serialize>(mut tree: Value) {
    T::migrate(&mut tree, 1).unwrap();
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &tree).unwrap();
    let again = rmp_serde::to_vec_named(&rmp_serde::from_slice::<T>(&bytes).unwrap()).unwrap();
    assert_holds(&rmpv::decode::read_value(&mut &again[..]).unwrap(), &tree, "");
}

#[test]
fn every_stored_value_is_there_after_the_migration() {
    let tree = |name: &str| unpack(&fs::read(stored().join(name)).unwrap()[20..]);
    ["game.save", "allies.save"].map(tree).into_iter().for_each(assert_nothing_is_lost::<Save>);
    for replay in ["game.replay", "commands.replay"].map(tree) {
        assert_nothing_is_lost::<Vec<(Tick, Command)>>(replay["commands"].clone());
        for keyframe in replay["keyframes"].as_array().unwrap() {
            assert_nothing_is_lost::<Snapshot>(unpack(keyframe["state"].as_slice().unwrap()));
        }
    }
}

#[test]
fn the_saves_open_whole_and_play_on() {
    assert_prints("match --resume game.save --ticks 7000 --json", "result.json");
    assert_eq!(json(stored(), "match --resume game.save --ticks 7200 --json")["ticks"], 7200);
    assert_prints("match --resume allies.save --ticks 0 --json", "allies.json");

    let (folder, mut game) = (tempfile::tempdir().unwrap(), Match::load(&stored().join("allies.save")).unwrap());
    assert!(!game.colony().teams[US].is_enemy(THEM) && game.commander(US).unwrap().doctrine.adaptation.cases.len() > 1);
    assert!(game.chronicle().samples(US).iter().all(|sample| sample.commander.is_some()));
    game.run_until(10_500);
    game.save(&folder.path().join("again.save")).unwrap();
    assert_eq!(Match::load(&folder.path().join("again.save")).unwrap().hash(), game.hash());
}

#[test]
fn the_replays_play_to_their_recorded_ends() {
    assert_prints("replay game.replay --json", "result.json");
    assert_prints("replay commands.replay --json", "commands.json");
}

/// Only while the rules are the same can old matches be played again move for move.
#[test]
fn under_the_same_simulation_they_play_exactly_as_they_did() {
    let is_same = Replay::open(&stored().join("commands.replay")).unwrap().head().simulation == SIMULATION;
    for replay in ["game.replay", "commands.replay"] {
        assert_eq!(call(stored(), &format!("replay {replay} --verify")).0 == 0, is_same, "{replay}");
    }
    if is_same {
        assert_prints("match --resume allies.save --ticks 13000 --json", "allies_later.json");
    }
}

#[test]
fn the_replay_has_every_kind_of_command_and_each_one_counts() {
    let path = stored().join("commands.replay");
    let commands = Replay::open(&path).unwrap().commands().unwrap();
    let ticks: Vec<Tick> = commands.iter().map(|&(tick, _)| tick).collect();
    assert_eq!(ticks, (0..23).map(|index| 500 + 50 * index).chain([1800]).collect::<Vec<_>>());
    let kind = |(_, command): &(Tick, Command)| match command {
        Command::Order(_, order) => (std::mem::discriminant(command), Some(std::mem::discriminant(order))),
        _ => (std::mem::discriminant(command), None),
    };
    assert_eq!(commands.iter().map(kind).collect::<std::collections::HashSet<_>>().len(), 12 + 11);

    let mut playback = Playback::open(&path).unwrap();
    let hash_after = |index: usize, is_given: bool| {
        let mut game = playback.fork().unwrap();
        for (tick, command) in &commands[..index + usize::from(is_given)] {
            game.run_until(*tick);
            game.give(command.clone());
        }
        game.run_until(commands[index].0 + 1);
        (game.hash(), game.world().resource::<moodswarm::colony::Facts>().iter().count())
    };
    // One that today's rules refuse leaves no more than that fact.
    for (index, command) in commands.iter().enumerate() {
        assert_ne!(hash_after(index, true), hash_after(index, false), "{command:?}");
    }
    (500..1800).for_each(|_| playback.step().unwrap());
    assert!(playback.replay().head().simulation != SIMULATION || playback.drifted_at().is_none());
}

#[test]
fn the_map_and_the_personality_play() {
    let result = json(stored(), "match --map ./map.ron --players rusher:./personality.ron,turtle --ticks 1000 --json");
    assert!(result["teams"][0]["units"].as_u64().unwrap() > 5);
    assert_eq!(json(stored(), "map info ./map.ron --json")["width"], 48);
}

#[test]
fn every_file_that_init_wrote_is_valid_and_plays() {
    let (code, out, errors) = call(stored(), "--data data check data");
    assert!(code == 0 && errors.is_empty() && out.lines().count() > 45, "{errors}");
    assert!(!call(stored(), "--data data list").1.contains("broken"));
    json(stored(), "--data data story timid_captain --json");
    let library = moodswarm::files::Library::open(Some(stored().join("data"))).unwrap();
    let (roster, left_out) = moodswarm::champion::ChampionRoster::read(&library, &["bram".to_owned()]).unwrap();
    assert!(left_out.is_empty() && roster.repertoire.goals.iter().any(|goal| goal.on_request), "{left_out:?}");
}
