//! Files as people type them are read as they meant, or refused with the cause.

use std::fs;
use std::io::Write;

use moodswarm::colony::Rules;
use moodswarm::commander::Doctrine;
use moodswarm::files::{FileKind, Source, Validate, edit};
use moodswarm::game::{Personality, Player};
use serde_json::json as value;

use crate::scene::*;

fn read<T: serde::de::DeserializeOwned + Validate>(text: &str) -> Result<T, String> {
    Source::new("f.ron", text).parse().map_err(|error| error.to_string())
}

#[test]
fn a_key_that_is_given_twice_is_refused_with_its_line() {
    for (text, place) in [
        ("(priorities: {Farm: 90,\n Farm: 0})", "f.ron:2:"),
        ("(maps: [\"skirmish\"], variants: {\"a\": (of: \"rusher\"),\n\n \"a\": (of: \"turtle\")})", "f.ron:3:"),
        ("(pairings: [(sweep: {\"x\": [1],\n \"x\": [2]})])", "f.ron:2:"),
        ("(commander: (effects: {\"stance\": (hold: 1),\n \"stance\": (hold: 2)}))", "f.ron:2:"),
        ("(commander: (effects: {\"stance\": (hold: 1,\n hold: 2)}))", "f.ron:2:"),
        ("(name: \"A\", emotions: {Fear: (),\n Fear: ()})", "f.ron:2:"),
        ("(name: \"A\",\n name: \"B\")", "f.ron:2:"),
    ] {
        let (code, _, errors) = call(folder_with(&[("f.ron", text)]).path(), "check f.ron");
        assert!(code == 1 && errors.contains(place) && errors.contains("is given twice"), "{text}: {errors}");
    }
}

#[test]
fn every_valid_spelling_of_a_number_is_read_placed_and_rewritten() {
    for (typed, meant) in [(".5", 0.5), ("0.", 0.0), ("5e-1", 0.5)] {
        let text = format!("(units: (fear: (retention: {typed}, damaged: 5., commit: 0x10,\n rally: 2)))");
        let old: Personality = read(&text).unwrap();
        assert_eq!((old.units.fear.retention.to_f64(), old.units.fear.commit), (meant, 16));
        let mut new = value!(old);
        new["units"]["fear"]["retention"] = value!(0.25);
        let rewritten = edit::rewrite(&text, &Personality::schema(), &value!(old), &new);
        assert_eq!(rewritten, Some(text.replacen(typed, "0.25", 1)));
        assert!(read::<Personality>(&text.replace("rally: 2", "rally: 2000")).unwrap_err().starts_with("f.ron:2:9"));
        let typo = read::<Personality>(&text.replace("rally", "raly")).unwrap_err();
        assert!(typo.starts_with("f.ron:2:2") && typo.contains("did you mean `rally`?"), "{typo}");
    }
}

#[test]
fn whole_numbers_may_have_a_point_and_pairs_either_bracket() {
    assert_eq!(read::<Personality>("(units: (fear: (retention: .8, commit: 30.0)))").unwrap().units.fear.commit, 30);
    assert!(read::<Personality>("(units: (fear: (commit: 1.000)))").unwrap_err().contains("ambiguous"));
    let curve = |text| read::<Doctrine>(&format!("(priorities: {{Farm: 9}}, war: (warriors: {text}))"));
    assert_eq!(curve("[[2, 0], [6.0, 20]]").unwrap(), curve("[(2, 0), (6, 20)]").unwrap());
    assert!(curve("[(0.5, 0)]").unwrap_err().contains("war.warriors.0.0: 0.5 is not a whole number"));
}

#[test]
fn what_a_rules_file_or_a_variant_leaves_out_has_its_default() {
    let mut usual: Rules = read(&built_in(FileKind::Rules, "rules")).unwrap();
    usual.start.workers = 9;
    assert_eq!(read::<Rules>("(start: (workers: 9))"), Ok(usual));
    let study = r#"(maps: ["skirmish"], variants: {"a": (of: "rusher")}, pairings: [(players: ["a", "turtle"])])"#;
    let (_, out, errors) = call(folder_with(&[("a.ron", "(start: (workers: 9))"), ("b.ron", study)]).path(), "check .");
    assert!(out.contains("valid rules file") && out.contains("valid experiment"), "{errors}");
}

#[test]
fn a_wrong_map_is_told_the_cause_in_plain_words() {
    let skirmish = built_in(FileKind::Maps, "skirmish");
    let files = [("row.ron", "(name: \"A\", row: [\"..\"])"), ("bare.ron", "##..\n..##\n"), ("sk.ron.txt", &skirmish)];
    let folder = folder_with(&files);
    for (line, words) in [
        ("check row.ron", "did you mean `rows`?"),
        ("check bare.ron", "drawing in quoted rows"),
        ("map info bare.ron", "drawing in quoted rows"),
        ("map info sk.ron.txt", "does not end in .ron"),
        ("map info sk.ron", "take .txt off its name"),
    ] {
        says(folder.path(), line, 1, words);
    }
}

#[test]
fn a_gzipped_map_loads_wherever_a_plain_one_does() {
    let folder = folder_with(&[("maps/.keep", ""), ("ron_configs/.keep", "")]);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(built_in(FileKind::Maps, "skirmish").as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    fs::write(folder.path().join("packed.ron"), &packed).unwrap();
    assert_eq!(json(folder.path(), "map info packed.ron --json"), json(folder.path(), "map info skirmish --json"));
    fs::write(folder.path().join("maps/old.map.gz"), &packed).unwrap();
    for line in ["map info old", "check maps"] {
        let (code, _, errors) = call(folder.path(), line);
        assert!(code == 1 && errors.contains("old.map.gz") && !errors.contains("UTF-8"), "{errors}");
    }
}

#[test]
fn a_commander_with_no_inns_is_valid_with_a_warning() {
    says(folder_with(&[("c.ron", "(priorities: {Farm: 90, Attack: 50})")]).path(), "check c.ron", 0, "starve");
}

#[test]
fn a_drive_letter_is_a_part_of_a_path() {
    let parts = |text: &str| text.parse().map(|it: Player| (it.commander.unwrap(), it.personality)).unwrap();
    assert_eq!(parts("C:/my/c.ron"), ("C:/my/c.ron".into(), "steady".into()));
    assert_eq!(parts(r"C:\c.ron:D:/p.ron"), (r"C:\c.ron".into(), "D:/p.ron".into()));
    assert_eq!(parts("rusher:/my/p.ron"), ("rusher".into(), "/my/p.ron".into()));
}

#[test]
fn a_story_finds_its_map_beside_it_from_any_folder() {
    let story = built_in(FileKind::Stories, "timid_captain").replace("map: \"meadows\"", "map: \"field.ron\"");
    let folder = folder_with(&[("tales/story.ron", &story), ("tales/field.ron", &built_in(FileKind::Maps, "meadows"))]);
    for line in ["check tales/story.ron", "story tales/story.ron"] {
        says(folder.path(), line, 0, "");
    }
}

#[test]
fn a_misspelt_fact_or_subject_in_a_story_is_offered_the_right_one() {
    let story = built_in(FileKind::Stories, "timid_captain");
    for (right, wrong, meant) in [
        (r#"(fact: "laughed at""#, r#"(fact: "laughd at""#, "`laughed at`"),
        (r#""not answered""#, r#""not answerd""#, "`answered`"),
        (r#"facts: ["Pim won"]"#, r#"facts: ["pim won"]"#, "`Pim won`"),
        (r#"(fact: "help is here""#, r#"(fact: "help is hear""#, "`help is here`"),
        (r#"subject: "other""#, r#"subject: "otehr""#, "`other`"),
        (r#"subject: "other""#, r#"subject: "Grsk""#, "`Grask`"),
    ] {
        let folder = folder_with(&[("story.ron", &story.replacen(right, wrong, 1))]);
        says(folder.path(), "check story.ron", 1, &format!("did you mean {meant}?"));
    }
}
