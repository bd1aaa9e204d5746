//! Changing values in a RON text, and nothing else in it.

use moodswarm::files::edit::{remove, rewrite, set};
use moodswarm::files::{FileKind, Library, Source, Validate};
use moodswarm::game::Personality;
use serde_json::{Value, json};

fn steps(path: &str) -> Vec<String> {
    path.split('.').map(str::to_owned).collect()
}

fn with(text: &str, path: &str, value: Value) -> String {
    let text = set(text, &Personality::schema(), &steps(path), &value).unwrap();
    Source::new("test", &text).parse::<Personality>().unwrap();
    text
}

#[test]
fn changing_a_number_changes_only_that_number() {
    let text = "\u{feff}// é 7\r\n(\r\n\tunits: (fear: (damaged:  7 /* 7 */, rally: 7)), // 7\r\n)";
    assert_eq!(with(text, "units.fear.damaged", json!(2.5)), text.replace(":  7", ":  2.5"));
}

#[test]
fn an_omitted_field_arrives_with_its_parents_in_the_files_own_style() {
    let text = with("(\r\n    name: \"A\" // no comma\r\n)", "commander.effects.stance.hold", json!(9));
    let wanted = "(\n    name: \"A\", // no comma\n    commander: (\n        effects: {\n            \
                  \"stance\": (hold: 9),\n        },\n    ),\n)";
    assert_eq!(text, wanted.replace('\n', "\r\n"));
    assert_eq!(with("(name: \"A\")", "about", json!("It's \"B\"")), r#"(name: "A", about: "It's \"B\"")"#);
}

#[test]
fn tuples_and_lists_change_item_by_item() {
    let text = with("()", "units.arousal.windows.look", json!([0.0, 0.5]));
    assert!(with(&text, "units.arousal.windows.look.1", json!(0.75)).contains("(look: (0, 0.75))"));
    let text = "(commander: (objectives: [(minute: 1)]))";
    assert_eq!(with(text, "commander.objectives.1", json!({"minute": 2})), text.replace(")]", "), (minute: 2)]"));
    assert_eq!(set(text, &Personality::schema(), &steps("commander.objectives.5"), &json!({})), None);
}

#[test]
fn removing_takes_one_comma_and_leaves_the_neighbours_comments() {
    for (text, path, wanted) in [
        ("(\n  a: 1, // a\n  // kept\n  b: 2, // b\n  c: 3,\n)", "b", "(\n  a: 1, // a\n  // kept\n  c: 3,\n)"),
        ("(a: [1, 2, 3])", "a.0", "(a: [2, 3])"),
        ("(a: [1, 2, 3])", "a.2", "(a: [1, 2])"),
        ("(a: {/* , /* ) */ */ \"x\": (b: 1)})", "a.x", "(a: {/* , /* ) */ */ })"),
    ] {
        assert_eq!(remove(text, &steps(path)).as_deref(), Some(wanted));
    }
    assert_eq!(remove("(a: ", &steps("a")), None);
}

#[test]
fn any_shipped_personality_can_be_rewritten_as_any_other() {
    let values = |source: &Source| json!(source.parse::<Personality>().unwrap());
    let names = Library::BUILT_IN.names(FileKind::Personalities);
    let all: Vec<_> = names.iter().map(|it| Library::BUILT_IN.source(FileKind::Personalities, it).unwrap()).collect();
    for (from, to) in all.iter().flat_map(|from| all.iter().map(move |to| (from, to))) {
        // An inherited emotion can be switched off, but not removed.
        if from.text.contains("extends:") && values(to)["units"]["emotions"] == json!({}) {
            continue;
        }
        let text = rewrite(&from.text, &Personality::schema(), &values(from), &values(to)).unwrap();
        assert_eq!(values(&Source { text, ..from.clone() }), values(to), "{} as {}", from.name, to.name);
    }
}
