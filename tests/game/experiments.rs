use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::scene::*;

const PROGRAM: &str = env!("CARGO_BIN_EXE_moodswarm");

/// Twelve short matches.
const SMALL: &str = r#"(
    maps: ["skirmish"], seeds: (from: 3, count: 3), terms: (ticks: 1500),
    pairings: [(players: ["rusher:timid"], against: ["turtle:numb"], sweep: {"personality.units.map.radius": [3, 5]})],
)"#;

fn study(text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("study.ron"), text).unwrap();
    folder
}

/// Gives `matches.csv`.
fn run(folder: &Path, out: &str, more: &[&str]) -> String {
    program(folder).args(["experiment", "study.ron", "--out", out]).args(more).assert().success();
    fs::read_to_string(folder.join(out).join("matches.csv")).unwrap()
}

fn journal_lines(out: &Path) -> usize {
    fs::read_to_string(out.join("journal.jsonl")).map_or(0, |text| text.lines().count())
}

#[test]
fn every_seed_is_played_from_both_sides_and_each_row_has_the_command_that_plays_it_again() {
    let folder = study(SMALL);
    run(folder.path(), "out", &[]);
    let out = folder.path().join("out");
    let rows = table(&out.join("matches.csv"));
    let bouts: Vec<_> = rows.iter().take(6).map(|row| format!("{}/{}", row["seed"], row["side"])).collect();
    assert_eq!((rows.len(), bouts.join(" ")), (12, "3/0 3/1 4/0 4/1 5/0 5/1".to_owned()));
    for row in [&rows[1], &rows[10]] {
        let line = format!("{} --json", row["command"].strip_prefix("moodswarm ").unwrap());
        assert_eq!(json(&out, &line)["hash"], row["hash"]);
        assert_eq!(row["result"], "unfinished");
    }
    let report = fs::read_to_string(out.join("report.html")).unwrap();
    assert!(report.contains("rusher:timid units.map.radius=3") && report.contains("data:image/png"));
    assert!(!report.contains("src=\"http") && !report.contains("<link"));
}

#[cfg(unix)]
#[test]
fn jobs_workers_lost_workers_and_a_kill_all_give_the_same_table() {
    let folder = study(SMALL);
    let folder = folder.path();
    let expected = run(folder, "one", &["--jobs", "1"]);
    assert_eq!(run(folder, "two", &["--jobs", "2"]), expected);
    assert_eq!(run(folder, "via", &["--via", &format!("'{PROGRAM}' worker")]), expected);
    assert_eq!(run(folder, "lossy", &["--via", &format!("head -n 5 | '{PROGRAM}' worker")]), expected);

    let mut command = Command::new(PROGRAM);
    command.args(["experiment", "study.ron", "--out", "killed", "--jobs", "1"]).current_dir(folder);
    let mut child = command.env("XDG_DATA_HOME", folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while journal_lines(&folder.join("killed")) < 3 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(run(folder, "killed", &[]), expected);
    assert_eq!(journal_lines(&folder.join("killed")), 13, "a match was played twice");

    let journal = fs::read(folder.join("two/journal.jsonl")).unwrap();
    fs::write(folder.join("two/journal.jsonl"), &journal[..journal.len() * 2 / 3]).unwrap();
    assert_eq!(run(folder, "two", &[]), expected, "after a torn line");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_gives_the_same_table() {
    let folder = study(SMALL);
    let via = format!("parallel --will-cite --pipe -N 2 -j 2 '{PROGRAM}' worker");
    assert_eq!(run(folder.path(), "via", &["--via", &via]), run(folder.path(), "here", &[]));
}

#[cfg(unix)]
#[test]
fn a_crash_is_reported_with_its_seed_and_is_no_loss() {
    let folder = study(SMALL);
    // The worker is handed a map that it does not have.
    let via = format!(r#"sed '/"seed":4,/s/"map":"skirmish"/"map":"nowhere"/' | '{PROGRAM}' worker"#);
    let output =
        program(folder.path()).args(["experiment", "study.ron", "--out", "out", "--via", &via]).output().unwrap();
    let (out, errors) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(output.status.code() == Some(1) && errors.contains("seed 4 crashed"), "{errors}");
    assert!(out.lines().all(|line| line.ends_with("won 0, lost 0, unfinished 4")), "{out}");
    let rows = table(&folder.path().join("out/matches.csv"));
    assert!(rows.iter().all(|row| (row["result"] == "crashed") == (row["seed"] == "4")));
}

#[test]
fn two_players_with_the_same_opponents_are_compared_seed_by_seed() {
    let text = SMALL.replace("count: 3", "count: 10").replace("1500", "1");
    let folder = study(&text);
    let folder = folder.path();
    run(folder, "out", &["--jobs", "1"]);
    // Of the 40 draws, the second player now wins its first game on three seeds, and loses it on one.
    let journal = fs::read_to_string(folder.join("out/journal.jsonl")).unwrap();
    let decide = |(number, line): (usize, &str)| match number {
        21 | 23 | 25 => line.replace(r#""winner":null"#, r#""winner":0"#) + "\n",
        27 => line.replace(r#""winner":null"#, r#""winner":1"#) + "\n",
        _ => format!("{line}\n"),
    };
    fs::write(folder.join("out/journal.jsonl"), journal.lines().enumerate().map(decide).collect::<String>()).unwrap();
    let (_, out, errors) = call(folder, "experiment study.ron --out out");
    // scipy.stats.ttest_rel
    assert!(out.contains("radius=3: +5.0 points of win rate (-6.3 to +16.3)"), "{out}{errors}");
    assert!(fs::read_to_string(folder.join("out/report.html")).unwrap().contains("-6.3 to 16.3"));
}

#[cfg(unix)]
#[test]
fn a_command_that_leads_to_no_worker_is_given_up() {
    let (code, _, errors) = call(study(SMALL).path(), "experiment study.ron --out out --via false");
    assert!(code == 1 && errors.contains("must lead to `moodswarm worker`"), "{errors}");
}

#[test]
fn a_wrong_file_fails_before_anything_is_written() {
    let cases = [
        ("turtle:numb", "turtle:nmb", "did you mean `numb`?"),
        ("map.radius", "map.radios", "did you mean `radius`?"),
        ("[3, 5]", "[3, 50]", "1 to 12"),
        ("\"skirmish\"", "\"generated:open:20x20:1\"", "too small"),
        ("count: 3", "count: 500000", "limit of 1000000"),
    ];
    for (good, bad, message) in cases {
        let folder = study(&SMALL.replace(good, bad));
        let (code, _, errors) = call(folder.path(), "experiment study.ron --out out");
        assert!(code == 1 && errors.contains("study.ron:") && errors.contains(message), "{errors}");
        assert!(!folder.path().join("out").exists());
    }
}

#[test]
fn a_folder_that_holds_something_else_is_refused_and_left_alone() {
    let folder = study(&SMALL.replace("1500", "10"));
    let folder = folder.path();
    let first = run(folder, "out", &[]);
    fs::write(folder.join("study.ron"), SMALL.replace("1500", "20")).unwrap();
    fs::write(folder.join("report.html"), "mine").unwrap();
    for (out, message) in [("out", "holds another study"), (".", "already holds report.html")] {
        let (code, _, errors) = call(folder, &format!("experiment study.ron --out {out}"));
        assert!(code == 1 && errors.contains(message), "{errors}");
    }
    assert_eq!(fs::read_to_string(folder.join("out/matches.csv")).unwrap(), first);
    assert_eq!(fs::read_to_string(folder.join("report.html")).unwrap(), "mine");
}

#[test]
fn names_stay_text_in_the_table_and_the_report() {
    let folder = study(
        r#"(name: "<script>1</script>", about: "<img src=x>", maps: ["skirmish"], seeds: (count: 1), terms: (ticks: 200),
            variants: {"=1+1<script>": (of: "rusher", set: {})}, pairings: [(players: ["=1+1<script>", "turtle"])])"#,
    );
    run(folder.path(), "out", &[]);
    assert_eq!(table(&folder.path().join("out/matches.csv"))[0]["player"], "'=1+1<script>");
    let report = fs::read_to_string(folder.path().join("out/report.html")).unwrap();
    assert!(report.contains("=1+1&lt;script&gt;") && !report.contains("<script") && !report.contains("<img src=x"));
}

#[test]
fn arousal_widens_the_responses_and_neurotic_introverts_freeze_under_fire() {
    let folder = study(
        r#"(maps: ["skirmish"], seeds: (count: 1), terms: (ticks: 10), pairings: [(players: ["rusher", "turtle"])],
            responses: "steady", drill: (trials: 3, bands: [
                (name: "Calm", mix: (ese: 1, esp: 0, ene: 0, enp: 0, ise: 0, isp: 0, ine: 0, inp: 0)),
                (name: "Nervous", mix: (ese: 0, esp: 0, ene: 0, enp: 0, ise: 0, isp: 0, ine: 0, inp: 1))]))"#,
    );
    run(folder.path(), "out", &[]);
    let report = fs::read_to_string(folder.path().join("out/report.html")).unwrap();
    let number_after =
        |text: &str, mark| text.split_once(mark).unwrap().1.split(' ').next().unwrap().parse::<f64>().unwrap();
    assert!(number_after(&report, "a situation has <b>") > 2.0);
    let freezes = |band| number_after(report.split_once(band).unwrap().1.splitn(3, "<td>").last().unwrap(), "<td>");
    assert!(freezes(">Calm<") == 0.0 && freezes(">Nervous<") > 0.0);
}
