//! No command destroys a file, and what was played is kept however it ends.

use std::fs;

use moodswarm::files::FileKind;

use crate::scene::*;

const MATCH: &str = "match --map skirmish --players rusher,turtle --ticks 100";

#[test]
fn a_map_is_replaced_only_with_force() {
    let folder =
        folder_with(&[("mine.ron", "my map"), ("empty.ron", ""), ("other.ron", &built_in(FileKind::Maps, "skirmish"))]);
    let (folder, read) = (folder.path(), || fs::read_to_string(folder.path().join("mine.ron")).unwrap());
    for line in ["map generate --out mine.ron", "map import other.ron --out mine.ron"] {
        says(folder, line, 1, "mine.ron: cannot be written: it exists already; give --force");
        assert_eq!(read(), "my map");
    }
    says(folder, "map import other.ron --out ./other.ron --force", 2, "the file being imported");
    says(folder, "map generate --out empty.ron", 0, "wrote");
    says(folder, "map generate --out mine.ron --force", 0, "wrote");
    assert!(read().contains("rows"));
}

#[test]
fn an_output_replaces_only_an_empty_file_or_one_of_its_own_kind() {
    let folder = folder_with(&[("mine.ron", &built_in(FileKind::Maps, "skirmish")), ("a.save", "")]);
    let folder = folder.path();
    let all = format!("{MATCH} --save a.save --record a.replay --trace a.csv");
    (0..2).for_each(|_| says(folder, &all, 0, ""));
    let contents = || ["mine.ron", "a.save", "a.replay", "a.csv"].map(|name| fs::read(folder.join(name)).unwrap());
    let before = contents();
    for (line, words) in [
        (
            "match --map mine.ron --players rusher,rusher --save mine.ron",
            "mine.ron: cannot be written: it exists and is not a save",
        ),
        (&format!("{MATCH} --record a.replay --trace mine.ron"), "is not a trace"),
        ("match --resume a.save --record a.save", "is not a replay"),
        (&format!("{MATCH} --save new --record ./new"), "both --record and --save"),
        (&format!("{MATCH} --save ."), "it names a folder"),
    ] {
        says(folder, line, 1, words);
        assert!(contents() == before && !folder.join("new").exists(), "{line}");
    }
    says(folder, "match --resume a.save --save a.save --ticks 200", 0, "");
    says(folder, "match --resume a.save --ticks 200", 0, "already at tick 200");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use moodswarm::game::{Match, Playback, Replay};

    use super::*;

    #[test]
    fn a_trace_to_standard_output_is_appended_with_the_result() {
        let folder = folder_with(&[("log.txt", "earlier\n")]);
        assert!(shell(folder.path(), &format!("$0 {MATCH} --trace /dev/stdout --json >> log.txt")).status.success());
        let log = fs::read_to_string(folder.path().join("log.txt")).unwrap();
        let lines: Vec<&str> = log.lines().collect();
        assert!(lines[0] == "earlier" && lines[1].starts_with("tick,") && lines[10].starts_with("{\"map\""), "{log}");
    }

    #[test]
    fn read_only_places_and_dangling_links_are_refused_and_other_links_written_through() {
        let folder = folder_with(&[("locked.save", ""), ("locked/x", ""), ("real.save", "")]);
        let path = |name| folder.path().join(name);
        for name in ["locked.save", "locked"] {
            fs::set_permissions(path(name), PermissionsExt::from_mode(0o555)).unwrap();
        }
        symlink("nowhere", path("dangling.save")).unwrap();
        for (output, words) in [("locked.save", "read-only"), ("locked/a.save", "read-only"), ("dangling.save", "link")]
        {
            says(folder.path(), &format!("{MATCH} --record a.replay --save {output}"), 1, words);
            assert!(!path("a.replay").exists(), "it played before it refused");
        }
        fs::set_permissions(path("locked"), PermissionsExt::from_mode(0o755)).unwrap();
        fs::hard_link(path("real.save"), path("hard.save")).unwrap();
        symlink("real.save", path("soft.save")).unwrap();
        for (output, ticks) in [("hard.save", 30), ("soft.save", 10)] {
            says(
                folder.path(),
                &format!("match --map skirmish --players rusher --ticks {ticks} --save {output}"),
                0,
                "",
            );
            let saved = ["real.save", "hard.save", "soft.save"].map(|name| Match::load(&path(name)).unwrap().tick());
            assert_eq!(saved, [ticks; 3]);
        }
    }

    #[test]
    fn a_signal_keeps_what_was_played_and_a_kill_keeps_the_replay() {
        for (signal, number) in [("INT", 2), ("TERM", 15), ("KILL", 9)] {
            let folder = tempfile::tempdir().unwrap();
            let (save, replay) = (folder.path().join("a.save"), folder.path().join("a.replay"));
            let line = "--built-in match --map dozen --players turtle,turtle,turtle --save a.save --record a.replay";
            let mut command = Command::new(env!("CARGO_BIN_EXE_moodswarm"));
            let mut child = command.args(line.split(' ')).current_dir(&folder).stderr(Stdio::null()).spawn().unwrap();
            while !Replay::open(&replay).is_ok_and(|replay| replay.last_tick() >= 750) {
                assert!(child.try_wait().unwrap().is_none());
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            shell(folder.path(), &format!("kill -{signal} {}", child.id()));
            assert_eq!(child.wait().unwrap().signal(), Some(number));
            let mut playback = Playback::open(&replay).unwrap();
            playback.seek(u32::MAX).unwrap();
            assert!(playback.game().tick() >= 750 && playback.replay().is_cut_off() == (signal == "KILL"));
            let saved = Match::load(&save).ok().map(|game| game.hash());
            assert_eq!(saved, (signal != "KILL").then(|| playback.game().hash()));
        }
    }

    #[test]
    fn a_reader_that_stops_early_loses_nothing() {
        let folder = folder_with(&[("tiny.ron", EVOLUTION)]);
        let line = "match --map skirmish --players turtle,turtle --ticks 2000 --trace /dev/stdout --save a.save";
        shell(folder.path(), &format!("$0 {line} | head -1; $0 evolve tiny.ron --out out 2>&1 | head -1"));
        assert_eq!(Match::load(&folder.path().join("a.save")).unwrap().tick(), 2000);
        assert!(folder.path().join("out/adaptive.ron").exists());
    }
}

const EVOLUTION: &str = r#"(seeds: ["rusher"], opponents: ["turtle:numb"], training: ["skirmish"], acceptance: ["meadows"],
    terms: (ticks: 100), generations: 2, population: (4, 4), games: 1, finalists: 2, final_games: 2)"#;

#[test]
fn evolving_again_keeps_an_edited_winner_and_counts_unfinished_games_apart() {
    let folder = folder_with(&[("tiny.ron", EVOLUTION)]);
    let (folder, read) = (folder.path(), |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap());
    let (_, summary, errors) = call(folder, "evolve tiny.ron --out out");
    assert!(summary.lines().all(|it| it.contains("won 0% of 2") && it.ends_with("2 were unfinished")), "{summary}");
    assert!(errors.contains("won 0%, and 100% were unfinished"), "{errors}");

    let winner = read("commander.ron");
    fs::write(folder.join("out/commander.ron"), format!("// Mine.\n{winner}")).unwrap();
    says(folder, "evolve tiny.ron --out out", 0, "was edited, so it is kept");
    assert_eq!([read("commander.ron"), read("commander.new.ron")], [format!("// Mine.\n{winner}"), winner]);
}

#[cfg(unix)]
#[test]
fn an_extension_that_is_cut_short_leaves_the_winner_of_the_finals() {
    let folder = folder_with(&[("tiny.ron", EVOLUTION)]);
    let read = |name: &str| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    says(folder.path(), "evolve tiny.ron --out out", 0, "");
    let winner = read("commander.ron");
    fs::write(folder.path().join("tiny.ron"), EVOLUTION.replace("generations: 2", "generations: 9")).unwrap();
    // The worker answers one batch, which is the third generation.
    let output = shell(folder.path(), r#"$0 evolve tiny.ron --out out --via "mkdir once && '$0' worker""#);
    assert!(!output.status.success() && read("fitness.csv").lines().count() == 4);
    assert_eq!(read("commander.ron"), winner);
}
