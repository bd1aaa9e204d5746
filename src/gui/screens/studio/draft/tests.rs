use std::fs;

use tempfile::TempDir;

use super::*;

const TEXT: &str = "\u{feff}// Mine.\r\n(units: (fear: (damaged: 1, rally: 2)))\r\n";

struct Bench {
    draft: Draft,
    file: PathBuf,
    _folder: TempDir,
}

fn bench() -> Bench {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join(KIND.folder()).join("mine.ron");
    write_atomically(&file, TEXT.as_bytes()).unwrap();
    let draft = Draft::open(&Library::open(Some(folder.path().into())).unwrap(), "mine").unwrap();
    Bench { draft, file, _folder: folder }
}

fn at(path: &str) -> Path {
    path.split('.').map(str::to_owned).collect()
}

#[test]
fn a_drag_is_one_step_and_a_revert_can_be_undone() {
    let draft = &mut bench().draft;
    (2..9).for_each(|level| draft.set(&at("units.fear.damaged"), json!(level)));
    draft.end_gesture();
    draft.revert();
    draft.undo();
    assert_eq!(draft.changes(), ["units.fear.damaged 1 → 8"]);
    draft.undo();
    assert!(!draft.is_changed() && !draft.can_undo());
}

#[test]
fn edits_to_different_fields_merge_even_just_before_a_save() {
    let Bench { draft, file, .. } = &mut bench();
    draft.set(&at("units.fear.damaged"), json!(5));
    let theirs = TEXT.replace("rally: 2", "rally: 3 /* more */");
    fs::write(&file, &theirs).unwrap();
    draft.save(false).unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), theirs.replace("damaged: 1", "damaged: 5"));
    draft.undo();
    assert_eq!(draft.changes(), ["units.fear.damaged 5 → 1"]);
}

#[test]
fn edits_to_one_field_wait_for_a_choice() {
    for (keeps_mine, wanted) in [(true, "damaged: 5"), (false, "damaged: 9")] {
        let Bench { draft, file, .. } = &mut bench();
        draft.set(&at("units.fear.damaged"), json!(5));
        fs::write(&file, TEXT.replace("damaged: 1", "damaged: 9")).unwrap();
        assert!(draft.poll() || draft.poll());
        assert!(draft.save(false).is_err());
        draft.resolve(keeps_mine);
        draft.save(false).unwrap();
        assert_eq!(fs::read_to_string(file).unwrap(), TEXT.replace("damaged: 1", wanted));
    }
}

#[test]
fn a_broken_file_is_replaced_only_on_request() {
    let Bench { draft, file, .. } = &mut bench();
    fs::write(&file, "(units: (").unwrap();
    assert!(draft.save(false).is_err() && draft.broken().is_some());
    assert_eq!(fs::read_to_string(&file).unwrap(), "(units: (");
    draft.save(true).unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), TEXT);
}

#[test]
fn an_invalid_draft_names_its_fault_and_is_not_saved() {
    let draft = &mut bench().draft;
    draft.set(&at("units.fear.contagion"), json!(0.9));
    assert!(draft.personality().unwrap_err().starts_with("units.fear."));
    assert!(draft.save(false).is_err() && draft.save_as("other", "").is_err());
}

#[test]
fn triggers_and_lists_can_be_added_and_removed() {
    let Bench { draft, file, .. } = &mut bench();
    for path in ["appraisals.new", "appraisals.new.conditions.0", "effects.new", "chat.lines.0", "chat.lines.0.say.0"] {
        draft.add(&at(&format!("commander.{path}")));
        draft.save(false).unwrap();
    }
    for path in ["effects.rage_quit", "appraisals.new", "effects.new", "objectives.1", "objectives.0", "chat.lines.0"] {
        draft.remove(&at(&format!("commander.{path}")));
        draft.save(false).unwrap();
    }
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains("\"rage_quit\": (enabled: false)") && !text.contains("new"), "{text}");
    assert_eq!(draft.personality().unwrap().commander.objectives.len(), 2);
}

#[test]
fn a_built_in_personality_is_saved_as_a_copy_with_its_comments() {
    let Bench { draft, file, .. } = &bench();
    let mut steady = Draft::open(&draft.library, "steady").unwrap();
    let built_in = steady.text.clone();
    steady.set(&at("units.fear.commit"), json!(7));
    assert_eq!(steady.save(false).unwrap(), file.with_file_name("steady.ron"));
    assert_eq!(steady.text.lines().zip(built_in.lines()).filter(|(new, old)| new != old).count(), 1);
}

#[test]
fn save_as_takes_only_safe_and_unused_names() {
    let Bench { draft, file, .. } = &mut bench();
    for name in ["", " ", "../up", "a/b", "a\\b", ".hidden", "a:b", "-x", "NUL", "com1", "Mine", "STEADY"] {
        assert!(draft.save_as(name, "").is_err(), "{name}");
    }
    assert_eq!(draft.save_as(" Old grump ", "").unwrap(), "old_grump");
    assert_eq!(Draft::open(&draft.library, "old_grump").unwrap().values["name"], "Old grump");
    assert_eq!(fs::read_to_string(file).unwrap(), TEXT);
}

#[test]
fn typed_text_applies_once_it_is_valid_and_is_saved_with_its_comments() {
    let Bench { draft, file, .. } = &mut bench();
    draft.type_text("// New.\n(units: (fear: (\ndamaged: 101, rally: 2)))\n".to_owned());
    assert_eq!(draft.faulty_line(), Some(3));
    assert!(draft.values() == draft.saved() && draft.is_changed() && draft.save(false).is_err());

    let mut next_run = bench();
    next_run.draft.resume(draft.unsaved().unwrap());
    assert_eq!(next_run.draft.as_text(), draft.as_text(), "even a text with an error outlives the program");

    draft.type_text(draft.as_text().replace("101", "10"));
    draft.set(&at("units.fear.rally"), json!(3));
    assert_eq!(draft.changes(), ["units.fear.damaged 1 → 10", "units.fear.rally 2 → 3"]);
    draft.save(false).unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), "// New.\r\n(units: (fear: (\r\ndamaged: 10, rally: 3)))\r\n");
    assert!(!draft.is_changed());
}

#[test]
fn mending_a_typo_keeps_what_was_changed_on_another_page_meanwhile() {
    let Bench { draft, .. } = &mut bench();
    draft.type_text(draft.as_text().replace("rally: 2", "rally: five"));
    draft.set(&at("units.fear.damaged"), json!(7));
    draft.type_text(draft.as_text().replace("five", "5"));
    assert_eq!(draft.changes(), ["units.fear.damaged 1 → 7", "units.fear.rally 2 → 5"]);
    assert!(draft.as_text().contains("damaged: 7"));
}

#[test]
fn typed_text_does_not_replace_an_editors_comments_unasked() {
    let Bench { draft, file, .. } = &mut bench();
    draft.type_text(draft.as_text().replace("rally: 2", "rally: 5"));
    fs::write(&file, TEXT.replace("Mine", "Theirs")).unwrap();
    assert!(draft.save(false).is_err() && draft.is_overtaken());
    draft.choose_text(false);
    draft.save(false).unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), TEXT.replace("Mine", "Theirs").replace("rally: 2", "rally: 5"));
}
