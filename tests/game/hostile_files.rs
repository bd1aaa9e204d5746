//! Mutated files give a result or a clear error. The seeds are fixed, and `EFFORT` multiplies the cases.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use moodswarm::champion::{Character, Repertoire};
use moodswarm::colony::Rules;
use moodswarm::commander::emotions::Phrasebook;
use moodswarm::commander::{Difficulty, Doctrine};
use moodswarm::files::{Checker, FileError, FileKind, Library, Schema, Source, Validate};
use moodswarm::game::{Alliances, Command, Match, Personality, Playback, Player, Setup};
use moodswarm::lab::Script;
use moodswarm::lab::bench::crowded_match;
use moodswarm::lab::evolution::EvolutionConfig;
use moodswarm::lab::experiment::Design;
use moodswarm::language::Templates;
use moodswarm::map::{self, Map};
use moodswarm::story::StoryRunner;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::scene::*;
use moodswarm::emotion::Lever;

const SCRAPS: [&str; 20] = [
    "",
    "0",
    "-1",
    "1e308",
    "NaN",
    "0.0001",
    "255",
    "65535",
    "4294967295",
    "99999999999999999999",
    "(",
    ")",
    "[",
    "{",
    ",",
    "\"",
    "\"\"",
    "\"?x é\"",
    "/*",
    "None",
];
const PROBE: &str = r#"(size: (32, 32), ticks: 30, units: [(name: "U", kind: Worker, at: (10, 10), temperament: "INP",
    arousal: 0.501, stimuli: [(name: "enemy_seen", amount: 1, from: 1, to: 20), (name: "hit", from: 2, to: 9)])])"#;

fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let outcome = TestRunner::new(ProptestConfig::with_cases(cases * effort())).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Swaps a few of a file's words and marks for scraps, or for others of its own.
fn mutate_text(texts: &[String], cases: u32, read: impl Fn(&Source) -> Result<(), FileError>) {
    let edits = vec((any::<Index>(), prop::option::of(select(&SCRAPS[..])), any::<Index>()), 1..3);
    for_all(cases, (any::<Index>(), edits), |(file, edits)| {
        let code: String = file.get(texts).lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]).collect();
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte) || !byte.is_ascii();
        let pieces = code.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b) || b.is_ascii_whitespace() && a == b);
        let mut pieces: Vec<&str> = pieces.map(|piece| str::from_utf8(piece).unwrap()).collect();
        let solid: Vec<usize> = (0..pieces.len()).filter(|&index| !pieces[index].trim().is_empty()).collect();
        for (place, scrap, other) in edits {
            let (place, new) = (*place.get(&solid), scrap.unwrap_or(pieces[*other.get(&solid)]));
            println!("{new} after {:?}", pieces[place.saturating_sub(8)..place].concat());
            pieces[place] = new;
        }
        if let Err(error) = read(&Source::new("mutant.ron", &pieces.concat())) {
            assert!(error.to_string().starts_with("mutant.ron") && !error.message.is_empty(), "{error:?}");
        }
    });
}

fn texts(file_kind: FileKind) -> Vec<String> {
    Library::BUILT_IN
        .names(file_kind)
        .iter()
        .map(|name| Library::BUILT_IN.source(file_kind, name).unwrap().text)
        .collect()
}

fn shared(name: &str) -> Source {
    Library::BUILT_IN.source(FileKind::Rules, name).unwrap()
}

fn parses<T: DeserializeOwned + Validate>(source: &Source) -> Result<(), FileError> {
    source.parse::<T>().map(drop)
}

#[test]
fn mutated_settings_are_read_or_refused() {
    let repertoire: Repertoire = shared("repertoire").parse().unwrap();
    mutate_text(&texts(FileKind::Personalities), 200, parses::<Personality>);
    mutate_text(&texts(FileKind::Commanders), 100, parses::<Doctrine>);
    mutate_text(&texts(FileKind::Experiments), 100, parses::<Design>);
    mutate_text(&texts(FileKind::Evolutions), 100, parses::<EvolutionConfig>);
    mutate_text(&texts(FileKind::Champions), 100, |source| Character::read(source, &repertoire).map(drop));
    mutate_text(&[shared("rules").text], 100, parses::<Rules>);
    mutate_text(&[shared("chat").text], 50, parses::<Phrasebook>);
    mutate_text(&[shared("advice").text], 50, parses::<Templates>);
    mutate_text(&[shared("repertoire").text], 50, |source| source.parse_and(Repertoire::check_alone).map(drop));
    mutate_text(&[PROBE.to_owned()], 200, parses::<Script>);
}

#[test]
fn mutated_maps_and_stories_are_played_or_refused() {
    mutate_text(&[Library::BUILT_IN.source(FileKind::Maps, "skirmish").unwrap().text], 100, |source| {
        let map = Map::from_source(source)?;
        map::faults(&map);
        let players = vec!["rusher".parse::<Player>().unwrap(); map.starts.len().min(2)];
        Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default())
            .iter()
            .for_each(|it| Match::new(it).run_until(110));
        Ok(())
    });
    mutate_text(&texts(FileKind::Stories), 100, |source| {
        if let Ok(mut runner) = StoryRunner::new(&Library::BUILT_IN, source.parse()?, 1) {
            (0..200).for_each(|_| runner.step());
        }
        Ok(())
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_all_depth_or_all_length_is_refused_within_a_gibibyte() {
    let folder = tempfile::tempdir().unwrap();
    let size = (16 << 20) - 100;
    let cases = [
        "(".repeat(size),
        format!("(name: {})", "a ".repeat(size / 2)),
        format!("(units: (fear: (retention: 5))){}", "\n//x".repeat(size / 4)),
        format!("({}: 1)", "a".repeat(size)),
        format!("(units: {}", "[".repeat(size)),
        format!("(name: 1, units: {}0{})", "(".repeat(20_000), ")".repeat(20_000)),
        format!("(ticks: [{}])", "0,".repeat(size / 2)),
        format!("(commander: (objectives: [{}]))", "(),".repeat(size / 3)),
        format!("(rows: [{}])", "\"\",".repeat(size / 3)),
    ];
    for (index, text) in cases.iter().enumerate() {
        fs::write(folder.path().join("huge.ron"), text).unwrap();
        let (code, errors) = capped(folder.path(), "check huge.ron");
        assert!(
            code == Some(1) && errors.contains("huge.ron") && errors.len() < 2000,
            "{index}: {code:?} {errors:.300}"
        );
    }
}

#[cfg(target_os = "linux")]
fn capped(folder: &Path, line: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -v 1048576; exec \"$0\" {line}");
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_moodswarm")]).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

/// Sets numbers to an end of their range, one at a time, and keeps each change that leaves the value valid.
fn to_extremes<T: Serialize + DeserializeOwned + Validate>(value: &T, edits: &[(Index, bool)]) -> T {
    fn numbers(node: &serde_json::Value, schema: &Schema, pointer: String) -> Vec<(String, [serde_json::Value; 2])> {
        let children: Vec<(String, _)> = match (node, schema) {
            (serde_json::Value::Number(_), &Schema::Number { min, max, whole }) => {
                return vec![(pointer, [min, max].map(|end| if whole { (end as i64).into() } else { end.into() }))];
            }
            (serde_json::Value::Bool(_), _) => return vec![(pointer, [false.into(), true.into()])],
            (serde_json::Value::Array(items), _) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
            (serde_json::Value::Object(fields), _) => fields.iter().map(|(name, it)| (name.clone(), it)).collect(),
            _ => Vec::new(),
        };
        let within = |(step, child): (String, _)| {
            Some(numbers(child, schema.at(std::slice::from_ref(&step))?, format!("{pointer}/{step}")))
        };
        children.into_iter().filter_map(within).flatten().collect()
    }
    let mut tree = serde_json::to_value(value).unwrap();
    let ends = numbers(&tree, &T::schema(), String::new());
    for (place, is_high) in edits {
        let ((pointer, ends), mut changed) = (place.get(&ends), tree.clone());
        *changed.pointer_mut(pointer).unwrap() = ends[usize::from(*is_high)].clone();
        if serde_json::from_value::<T>(changed.clone()).is_ok_and(|it| Checker::first_fault(&it).is_none()) {
            tree = changed;
        }
    }
    serde_json::from_value(tree).unwrap()
}

#[test]
fn valid_files_with_extreme_values_play_and_can_be_saved() {
    let (folder, edits) = (tempfile::tempdir().unwrap(), || vec(any::<(Index, bool)>(), 1..150));
    let path = folder.path().join("game.save");
    for_all(12, (edits(), edits(), edits()), |(for_rules, for_personality, for_commander)| {
        let crowded = crowded_match(120);
        let rules = to_extremes(crowded.colony().rules, &for_rules);
        let personality = to_extremes(crowded.personality(US), &for_personality);
        let doctrine = to_extremes(&crowded.commander(US).unwrap().doctrine, &for_commander);
        let map = map::load(&Library::BUILT_IN, "skirmish").unwrap().map;
        let players = ["strategist", "turtle"].map(|name| name.parse().unwrap());
        let mut setup = Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default()).unwrap();
        setup.rules = rules.clone();
        for mut game in [Match::new(&setup), crowded] {
            game.give(Command::SetRules(Box::new(rules.clone())));
            game.give(Command::SetPersonality(US, Box::new(personality.clone())));
            game.give(Command::SetCommander(US, Box::new(doctrine.clone()), Difficulty::Hard));
            game.run_until(600);
            game.save(&path).unwrap();
            assert_eq!(Match::load(&path).unwrap().hash(), game.hash());
        }
    });
}

pub fn unpack(packed: &[u8]) -> rmpv::Value {
    let mut plain = Vec::new();
    GzDecoder::new(&packed[8..]).read_to_end(&mut plain).unwrap();
    rmpv::decode::read_value(&mut &plain[..]).unwrap()
}

fn pack(tree: &rmpv::Value) -> Vec<u8> {
    let mut plain = Vec::new();
    rmpv::encode::write_value(&mut plain, tree).unwrap();
    let mut packer = GzEncoder::new((plain.len() as u64).to_le_bytes().to_vec(), flate2::Compression::none());
    packer.write_all(&plain).unwrap();
    packer.finish().unwrap()
}

/// A replay's frames, as a list.
fn unframe(mut rest: &[u8]) -> rmpv::Value {
    let mut frames = Vec::new();
    while rest.len() > 12 {
        rest = &rest[12..];
        frames.push(rmpv::decode::read_value(&mut rest).unwrap());
    }
    frames.into()
}

fn frame(frames: &rmpv::Value) -> Vec<u8> {
    let framed = frames.as_array().unwrap().iter().flat_map(|value| {
        let mut content = Vec::new();
        rmpv::encode::write_value(&mut content, value).unwrap();
        let length = (content.len() as u32).to_le_bytes();
        [&length, &crc32fast::hash(&length).to_le_bytes(), &crc32fast::hash(&content).to_le_bytes(), &content[..]]
            .concat()
    });
    framed.collect()
}

/// Goes down by chance to a value, and changes it. A replay's snapshots are opened on the way.
fn mutate_value(node: &mut rmpv::Value, way: &[Index], number: i64) -> String {
    use rmpv::Value::*;
    let [step, rest @ ..] = way else { return "nothing".to_owned() };
    match node {
        Map(fields) if !fields.is_empty() => {
            let (key, value) = step.get_mut(fields);
            format!("{key}.{}", mutate_value(value, rest, number))
        }
        Array(items) if !items.is_empty() && step.index(40) > 0 => {
            mutate_value(rest[0].get_mut(items), &rest[1..], number)
        }
        Array(items) => format!("without {:.20}", items.pop().unwrap_or(Nil).to_string()),
        Binary(packed) if packed.get(8..10) == Some(&[0x1f, 0x8b]) => {
            let mut snapshot = unpack(packed);
            let change = mutate_value(&mut snapshot, rest, number);
            *packed = pack(&snapshot);
            change
        }
        leaf => {
            *leaf = match leaf {
                Boolean(on) => Boolean(!*on),
                Nil if number % 2 == 0 => Array(vec![number.into(), number.into()]),
                String(_) => "".into(),
                _ => number.into(),
            };
            format!("= {leaf}")
        }
    }
}

#[test]
fn saves_and_replays_with_sound_checksums_and_mutated_contents_are_played_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [save, replay, mutant] = ["good.save", "good.replay", "mutant"].map(|name| folder.path().join(name));
    let mut game = crowded_match(100);
    game.run_until(690);
    game.save(&save).unwrap();
    game.record_to(&Match::replay_output(&replay).unwrap()).unwrap();
    game.give(Command::Pull(US, Lever::Rally(at(5, 5))));
    game.run_until(760);
    game.close_recording().unwrap();

    let play_save: fn(&Path) -> Result<(), FileError> = |path| {
        let mut game = Match::load(path)?;
        (0..70).for_each(|_| game.step());
        moodswarm::game::Results::of(&game);
        Ok(())
    };
    let play_replay: fn(&Path) -> Result<(), FileError> = |path| {
        let mut playback = Playback::open(path)?;
        playback.seek(playback.replay().first_tick().saturating_add(70))
    };
    let stored = |name| crate::stored_files::stored().join(name);
    for (good, cases, play, is_framed) in [
        (save, 200, play_save, false),
        (replay, 40, play_replay, true),
        (stored("game.save"), 20, play_save, false),
        (stored("commands.replay"), 10, play_replay, false),
    ] {
        let bytes = fs::read(good).unwrap();
        let (tree, store): (_, fn(&rmpv::Value) -> Vec<u8>) =
            if is_framed { (unframe(&bytes[20..]), frame) } else { (unpack(&bytes[20..]), pack) };
        let numbers =
            select(&[-1, 0, 1, 2, 13, 64, 255, 1000, 65_535, 1 << 24, (1 << 31) - 1, (1 << 32) - 1, i64::MAX][..]);
        for_all(cases, (vec(any::<Index>(), 40), numbers), |(way, number)| {
            let mut tree = tree.clone();
            println!("{}", mutate_value(&mut tree, &way, number));
            fs::write(&mutant, [&bytes[..20], &store(&tree)].concat()).unwrap();
            if let Err(error) = play(&mutant) {
                assert!(!error.message.is_empty() && error.file.ends_with("mutant"));
            }
        });
    }
}
