//! No file changes a result without a word.

use std::fs;

use moodswarm::files::FileKind;

use crate::scene::*;

const MATCH: &str = "match --map skirmish --players rusher,turtle --ticks 500";
const STUDY: &str =
    r#"(maps: ["skirmish"], seeds: (count: 1), terms: (ticks: 300), pairings: [(players: ["rusher", "turtle"])])"#;
const STEADY: &str = "ron_configs/personalities/steady.ron";

#[test]
fn one_line_names_the_files_that_differ_from_the_built_in_ones() {
    let spare = built_in(FileKind::Champions, "pim").replace("\"Pim\"", "\"Abe\"");
    let same = built_in(FileKind::Personalities, "timid").replace('\n', "\r\n");
    let files =
        [(STEADY, "()"), ("ron_configs/champions/abe.ron", &spare), ("ron_configs/personalities/timid.ron", &same)];
    let folder = folder_with(&[&files[..], &[("study.ron", STUDY)]].concat());
    let (folder, named) = (folder.path(), "differ from the built-in ones: personalities/steady.ron, champions/abe.ron");
    says(folder, MATCH, 0, &format!("{named}\n"));
    says(folder, "experiment study.ron --out out", 0, named);
    assert!(fs::read_to_string(folder.join("out/report.html")).unwrap().replace("&#x2f;", "/").contains(named));
    assert!(call(folder, "list").1.contains(named));
    assert_eq!(call(folder, &format!("{MATCH} --built-in")).2, "");
}

#[test]
fn a_command_from_the_table_plays_that_match_whatever_the_data_folder_holds() {
    let folder = folder_with(&[("study.ron", STUDY)]);
    let (folder, out) = (folder.path(), folder.path().join("out"));
    says(folder, "experiment study.ron --out out", 0, "");
    let row = &table(&out.join("matches.csv"))[0];
    moodswarm::files::write_atomically(&folder.join(STEADY), b"()").unwrap();
    let line = format!("{} --json", row["command"].strip_prefix("moodswarm ").unwrap());
    assert_eq!(json(folder, &line)["hash"], row["hash"]);
    assert_ne!(json(folder, &line.replace("--built-in", ""))["hash"], row["hash"]);
}

#[test]
fn a_file_in_the_wrong_place_or_under_the_wrong_name_is_named_with_the_cause() {
    let folder = folder_with(&[("mod/ron_configs/rules.ron.txt", "()"), (&format!("mod/{STEADY}"), "()")]);
    says(folder.path(), &format!("{MATCH} --data mod"), 0, "rules.ron.txt: is ignored: its name must end in .ron");
    for deep in ["mod/ron_configs", "mod/ron_configs/personalities"] {
        says(folder.path(), &format!("{MATCH} --data {deep}"), 1, "only a part of a data folder");
    }
    says(folder.path(), &format!("{MATCH} --data ."), 0, "is a data folder of its own");
}

#[cfg(target_os = "linux")]
#[test]
fn two_files_whose_names_differ_only_in_case_are_refused() {
    let folder =
        folder_with(&[("ron_configs/personalities/Grump.ron", "()"), ("ron_configs/personalities/grump.ron", "()")]);
    for line in ["match --map skirmish --players rusher:grump", "check ."] {
        says(folder.path(), line, 1, "names ignore letter case");
    }
}

#[test]
fn a_broken_champion_stops_only_the_matches_that_use_it() {
    let folder = folder_with(&[("ron_configs/champions/spare.ron", "(nmae: 1"), ("study.ron", STUDY)]);
    for line in [MATCH, "experiment study.ron --out spare"] {
        says(folder.path(), line, 0, "the file is left out");
    }
    fs::write(folder.path().join("ron_configs/champions/bram.ron"), "(").unwrap();
    for line in [MATCH, "experiment study.ron --out needed"] {
        says(folder.path(), line, 1, "bram.ron:1");
    }
    says(folder.path(), &format!("{MATCH} --no-champions"), 0, "");
}

#[test]
fn a_study_refuses_a_map_that_check_refuses() {
    let folder =
        folder_with(&[("bare.ron", &meadow().to_ron()), ("study.ron", &STUDY.replace("skirmish", "bare.ron"))]);
    for line in ["check bare.ron", "experiment study.ron --out out"] {
        says(folder.path(), line, 1, "no wheat can be reached");
    }
    assert!(!folder.path().join("out").exists());
}

#[test]
fn a_study_is_not_resumed_by_a_build_with_other_rules() {
    let folder = folder_with(&[("study.ron", STUDY)]);
    says(folder.path(), "experiment study.ron --out out", 0, "");
    let path = folder.path().join("out/journal.jsonl");
    let journal = fs::read_to_string(&path).unwrap();
    for (ours, theirs) in [("\"simulation\":", "\"simulation\":9"), ("\"hash\":\"", "\"hash\":\"0")] {
        fs::write(&path, journal.replace(ours, theirs)).unwrap();
        says(folder.path(), "experiment study.ron --out out", 1, "with other rules");
    }
}
