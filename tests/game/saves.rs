use std::collections::BTreeSet;
use std::fs;

use moodswarm::game::Match;

use crate::scene::*;

#[test]
fn the_same_seed_gives_the_same_hash_and_ten_seeds_give_ten_matches() {
    let play = |seed| {
        let mut game = shipped("skirmish", "strategist,rusher", seed);
        game.run_until(1500);
        // The hash covers the seed, so it would differ even if the matches did not.
        let cells: Vec<_> = game.colony().occupancy.taken().cells().collect();
        (game.hash(), cells)
    };
    assert_eq!(play(7), play(7));
    let (hashes, layouts): (BTreeSet<_>, BTreeSet<_>) = (1..=10).map(play).unzip();
    assert_eq!((hashes.len(), layouts.len()), (10, 10));
}

#[test]
fn a_match_saved_and_resumed_again_and_again_equals_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    let [mut unbroken, mut broken] =
        [(); 2].map(|()| shipped("trefoil", "rusher:hothead,turtle:timid,strategist:olsen", 5));
    for tick in [0, 1, 2, 49, 50, 51].into_iter().chain((1..40).map(|count| count * 307)) {
        unbroken.run_until(tick);
        broken.run_until(tick);
        broken.save(&path).unwrap();
        broken = Match::load(&path).unwrap();
        assert_eq!(broken.hash(), unbroken.hash(), "at tick {tick}");
    }
    assert!(broken.colony().teams.all().iter().any(|team| team.tally.destroyed > 0));
}

#[test]
fn a_save_needs_none_of_the_files_that_it_was_made_from() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    call(folder, "map generate --size 64x64 --seed 4 --out land.ron");
    fs::write(folder.join("mine.ron"), "(units: (fear: (worker_flees: 20)))").unwrap();
    let start = "match --map land.ron --players rusher:./mine.ron,turtle --json";
    let unbroken = json(folder, &format!("{start} --ticks 3000"));
    json(folder, &format!("{start} --ticks 1234 --save half.save"));
    ["land.ron", "mine.ron"].iter().for_each(|file| fs::remove_file(folder.join(file)).unwrap());
    assert_eq!(json(folder, "match --resume half.save --ticks 3000 --json"), unbroken);
}

#[test]
fn a_damaged_truncated_newer_or_foreign_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    call(folder, "match --map skirmish --players rusher,rusher --ticks 100 --save good.save --record good.replay");
    for (good, other, command) in
        [("good.save", "good.replay", "match --resume"), ("good.replay", "good.save", "replay")]
    {
        let bytes = fs::read(folder.join(good)).unwrap();
        let changed = |index: usize, value: u8| [&bytes[..index], &[value], &bytes[index + 1..]].concat();
        let cases = [
            (bytes[..bytes.len() / 4].to_vec(), "damaged or truncated"),
            (bytes[..18].to_vec(), "damaged or truncated"),
            (changed(500, !bytes[500]), "damaged or truncated"),
            (changed(16, 9), "newer release"),
            (changed(24, !bytes[24]), if good == "good.save" { "512 MiB" } else { "checksum" }),
            (Vec::new(), "not a Moodswarm"),
            (fs::read(folder.join(other)).unwrap(), ", not a "),
        ];
        for (bytes, message) in cases {
            fs::write(folder.join("bad"), bytes).unwrap();
            let (code, _, errors) = call(folder, &format!("{command} bad"));
            assert!(code == 1 && errors.contains(message), "{errors}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_earlier_save_whole() {
    let folder = tempfile::tempdir().unwrap();
    let line = "match --map meadows --players rusher,rusher --save game.save --ticks";
    call(folder.path(), &format!("{line} 10"));
    let earlier = fs::read(folder.path().join("game.save")).unwrap();
    // A limit on the size of files fails the write part of the way through, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {line} 500");
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_moodswarm")]).current_dir(&folder).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("cannot be written"));
    assert_eq!(fs::read(folder.path().join("game.save")).unwrap(), earlier);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_program_killed_during_a_save_leaves_the_earlier_save_whole() {
    let folder = tempfile::tempdir().unwrap();
    let line = "match --map dozen --players rusher,rusher --save game.save --ticks";
    call(folder.path(), &format!("{line} 10"));
    let earlier = fs::read(folder.path().join("game.save")).unwrap();
    // Past the limit on the size of files, the system kills the program in the middle of its write.
    let script = format!("ulimit -c 0; ulimit -f 2; exec \"$0\" {line} 20");
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_moodswarm")]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), None, "it was not killed");
    assert_eq!(fs::read(folder.path().join("game.save")).unwrap(), earlier);
}
