use std::fs;

use moodswarm::colony::{AreaKind, Order, Rules, UnitKind};
use moodswarm::commander::Doctrine;
use moodswarm::files::{FileKind, Library, Source};
use moodswarm::game::{Command, LiveFiles, Match, MomentKind, Playback, Replay};

use crate::scene::*;
use moodswarm::emotion::Lever;

/// A recorded match with orders on and between the snapshots, and its hash at some ticks.
fn recorded(ticks: u32) -> (Match, Vec<(u32, u64)>) {
    let (mut game, mut hashes) = (shipped("skirmish", "rusher,strategist:timid", 2), Vec::new());
    game.start_recording();
    for tick in (0..ticks).step_by(375) {
        game.run_until(tick);
        hashes.push((game.tick(), game.hash()));
        game.give(Command::Order(
            US,
            Order::Paint { area: AreaKind::Guard, cells: vec![at(tick as u16 % 40, 5)], on: true },
        ));
    }
    game.run_until(ticks);
    (game, hashes)
}

fn keep(game: &mut Match, path: &std::path::Path) {
    game.record_to(&Match::replay_output(path).unwrap()).unwrap();
    game.close_recording().unwrap();
}

#[test]
fn a_replay_that_is_cut_anywhere_plays_to_its_last_whole_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, hashes) = recorded(2300);
    keep(&mut game, &folder.path().join("whole.replay"));
    let bytes = fs::read(folder.path().join("whole.replay")).unwrap();
    let mut ends = Vec::new();
    for length in (0..bytes.len()).step_by(397).chain([bytes.len() - 1]) {
        let Ok(replay) = Replay::from_bytes("cut", bytes[..length].to_vec()) else { continue };
        assert!(replay.is_cut_off());
        ends.push(replay.last_tick());
    }
    ends.dedup();
    assert_eq!(ends, [0, 750, 1500, 2250, 2300]);
    fs::write(folder.path().join("cut.replay"), &bytes[..bytes.len() - 100]).unwrap();
    says(folder.path(), "replay cut.replay --verify", 0, "cut off");
    let mut playback = Playback::open(&folder.path().join("cut.replay")).unwrap();
    playback.seek(u32::MAX).unwrap();
    assert_eq!(playback.game().hash(), hashes[6].1);
}

#[test]
fn a_replay_stores_settings_and_history_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.replay");
    let mut scene = Scene::new(meadow(), "steady");
    let (commander, difficulty) = (built_in(FileKind::Commanders, "adaptive"), moodswarm::commander::Difficulty::Easy);
    scene.add(US, UnitKind::Explorer, at(5, 5));
    let mut doctrine: Doctrine = Source::new("", &commander).parse().unwrap();
    (doctrine.priorities, doctrine.adaptation.switches) = Default::default();
    doctrine.adaptation.cases.iter_mut().for_each(|case| case.priorities.clear());
    scene.game.give(Command::SetCommander(US, Box::new(doctrine), difficulty));
    scene.game.record_to(&Match::replay_output(&path).unwrap()).unwrap();
    let first = fs::metadata(&path).unwrap().len();
    let sizes = [(); 41].map(|()| {
        scene.run(750);
        fs::metadata(&path).unwrap().len()
    });
    let (early, late) = (sizes[10] - sizes[9], sizes[40] - sizes[39]);
    assert!(4 * early < first && 10 * late < 12 * early, "{first} bytes, and then {early} and {late} for a snapshot");
}

#[test]
fn seeking_either_way_gives_the_hash_of_straight_play() {
    let (mut game, hashes) = recorded(4000);
    let mut playback = game.replay().unwrap();
    for index in [7, 2, 3, 10, 0, 4, 4, 1] {
        playback.seek(hashes[index].0).unwrap();
        assert_eq!(playback.game().hash(), hashes[index].1);
    }
    playback.seek(u32::MAX).unwrap();
    assert_eq!((playback.game().hash(), playback.drifted_at()), (game.hash(), None));
}

#[test]
fn a_replay_with_a_live_edit_verifies_after_the_file_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(Some(folder.path().into())).unwrap();
    let mut game = shipped("skirmish", "rusher,strategist:timid", 2);
    let mut live = LiveFiles::new(library, &game);
    game.start_recording();
    game.run_until(900);
    fs::create_dir_all(folder.path().join("ron_configs/personalities")).unwrap();
    fs::write(folder.path().join("ron_configs/personalities/timid.ron"), "(units: (frustration: (patience: 0)))")
        .unwrap();
    assert_eq!([(); 2].map(|()| live.poll(&mut game).len()), [0, 1]);
    game.run_until(2000);
    game.give(Command::Pull(US, Lever::Rally(at(5, 5))));
    keep(&mut game, &folder.path().join("edited.replay"));
    fs::remove_dir_all(folder.path().join("ron_configs")).unwrap();
    assert_eq!(json(folder.path(), "replay edited.replay --verify --json")["hash"], format!("{:016x}", game.hash()));
}

#[test]
fn a_replay_from_other_rules_says_so_and_picks_up_at_each_snapshot() {
    let mut game = shipped("skirmish", "rusher,rusher", 1);
    game.start_recording();
    game.run_until(1000);
    // An unrecorded change stands for a release that plays differently.
    game.world_mut().resource_mut::<Rules>().speeds.walk[0] = 20;
    game.run_until(3000);
    let folder = tempfile::tempdir().unwrap();
    keep(&mut game, &folder.path().join("old.replay"));

    let (code, out, errors) = call(folder.path(), "replay old.replay");
    assert!(
        code == 0 && errors.contains("picks up at each snapshot") && out.contains(&format!("{:016x}", game.hash())),
        "{errors}"
    );
    assert_eq!(call(folder.path(), "replay old.replay --verify").0, 1);
}

#[test]
fn a_fork_goes_its_own_way_and_leaves_the_replay_as_it_was() {
    let (mut game, hashes) = recorded(3000);
    let mut playback = game.replay().unwrap();
    playback.seek(hashes[3].0).unwrap();
    let mut fork = playback.fork().unwrap();
    assert_eq!(fork.hash(), hashes[3].1);
    fork.give(Command::DismissCommander(US));
    fork.run_until(3000);
    playback.seek(3000).unwrap();
    assert_eq!(playback.game().hash(), game.hash());
    assert!(fork.colony().teams[US].buildings.len() < game.colony().teams[US].buildings.len());
}

#[test]
fn a_war_leaves_markers_and_statistics() {
    let mut game = shipped("skirmish", "rusher,rusher:timid", 1);
    game.run_until(40_000);
    let has = |is_kind: fn(MomentKind) -> bool| game.chronicle().moments.iter().any(|moment| is_kind(moment.kind));
    assert!(
        has(|it| it == MomentKind::Battle)
            && has(|it| it == MomentKind::Panic)
            && has(|it| matches!(it, MomentKind::Loss(_)))
    );
    let samples = game.chronicle().samples(THEM);
    assert_eq!(samples.len() as u32, game.tick() / moodswarm::game::SAMPLE_PERIOD);
    assert!(samples.iter().any(|sample| sample.fear > 5000 && sample.warriors > 0 && sample.arousal > 520));
}

#[test]
fn a_large_match_is_recorded_beside_its_ticks_and_plays_back_the_same() {
    let mut game = Match::new(&scenario(
        "(size: (300, 300), sides: [(town: false, units: [(at: (9, 9), count: 9)]), (town: false, units: [(at: (16, 9), count: 9)])])",
    ));
    game.start_recording();
    (0..1600).for_each(|tick| {
        game.give(Command::say(&game, US, &format!("Line {tick}")));
        game.step();
    });
    let mut playback = game.replay().unwrap();
    playback.seek(1600).unwrap();
    assert_eq!((playback.game().hash(), playback.drifted_at()), (game.hash(), None));
}
