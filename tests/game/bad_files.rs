use moodswarm::champion::Character;
use moodswarm::colony::Rules;
use moodswarm::commander::Doctrine;
use moodswarm::files::{FileError, FileKind, Library, Source};
use moodswarm::game::Personality;
use moodswarm::lab::experiment::Design;
use moodswarm::map::Map;
use moodswarm::story::Story;

use crate::scene::program;

fn complaint(text: &str) -> String {
    Source::new("mine.ron", text).parse::<Personality>().unwrap_err().to_string()
}

fn fear(setting: &str) -> String {
    complaint(&format!("(\n  units: (\n    fear: ({setting}),\n  ),\n)"))
}

#[test]
fn a_value_out_of_range_is_told_its_place_field_and_range() {
    assert_eq!(fear("per_enemy: 101"), "mine.ron:3:23: units.fear.per_enemy: 101 is out of range; allowed: 0 to 100");
}

#[test]
fn anything_that_is_not_a_usable_number_is_told_the_range_too() {
    for setting in ["commit: -1", "commit: 2.5", "commit: 99999999999", "commit: \"ten\""] {
        let message = fear(setting);
        assert!(
            message.starts_with("mine.ron:3:")
                && message.contains("units.fear.commit")
                && message.ends_with("0 to 1000"),
            "{message}"
        );
    }
    for setting in ["damaged: NaN", "damaged: inf", "damaged: 1e300"] {
        assert!(fear(setting).ends_with("0 to 100"), "{}", fear(setting));
    }
}

#[test]
fn an_unknown_field_is_offered_the_nearest_name() {
    let message = fear("retension: 0.5");
    assert!(message.starts_with("mine.ron:3:12") && message.contains("did you mean `retention`?"), "{message}");
    let message = Source::new("c.ron", "(priorities: {Atack: 5})").parse::<Doctrine>().unwrap_err().to_string();
    assert!(message.contains("did you mean `Attack`?"), "{message}");
}

#[test]
fn rates_that_would_never_calm_down_are_refused_with_the_reason() {
    for setting in ["contagion: 0.2", "retention: 0.5, contagion: 0.4, sympathy: 0.6"] {
        assert!(fear(setting).contains("must stay below 1, or the feeling feeds on itself"), "{}", fear(setting));
    }
}

#[test]
fn slips_of_typing_are_named() {
    assert!(fear("retention: 0,8").contains("point, not a comma"), "{}", fear("retention: 0,8"));
    assert!(complaint("(name: “Mine”)").contains("straight quotes"));
    assert!(complaint("").contains("empty"));
    assert!(Source::from_bytes("mine.ron", b"\xff\xfe(\0)\0").unwrap_err().to_string().contains("UTF-8"));
}

#[test]
fn files_as_people_save_them_read_the_same() {
    fn reads_the_same<T: PartialEq>(file_kind: FileKind, read: fn(&Source) -> Result<T, FileError>) {
        for name in Library::BUILT_IN
            .names(file_kind)
            .into_iter()
            .filter(|name| file_kind != FileKind::Rules || name == "rules")
        {
            let clean = Library::BUILT_IN.source(file_kind, &name).unwrap();
            let messy = format!("\u{feff}{}", clean.text.trim_end().replace("\n    ", "\n\t").replace('\n', "  \r\n"));
            let others = [clean.text.replace('\n', "\r"), clean.text.replace(",\n)", "\n)") + "// café"];
            for text in [messy].into_iter().chain(others) {
                let messy = Source { parent: clean.parent.clone(), ..Source::new("messy", &text) };
                assert!(read(&messy).unwrap() == read(&clean).unwrap(), "{name}");
            }
        }
    }
    reads_the_same(FileKind::Personalities, Source::parse::<Personality>);
    reads_the_same(FileKind::Commanders, Source::parse::<Doctrine>);
    reads_the_same(FileKind::Rules, Source::parse::<Rules>);
    reads_the_same(FileKind::Champions, Source::parse::<Character>);
    reads_the_same(FileKind::Stories, Source::parse::<Story>);
    reads_the_same(FileKind::Experiments, Source::parse::<Design>);
    reads_the_same(FileKind::Maps, Map::from_source);
}

#[test]
fn spaces_and_accents_in_paths_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("mes données");
    std::fs::create_dir(&own).unwrap();
    for (file_kind, name) in
        [(FileKind::Maps, "skirmish"), (FileKind::Commanders, "rusher"), (FileKind::Personalities, "timid")]
    {
        std::fs::write(own.join(format!("{name} é.RON")), Library::BUILT_IN.source(file_kind, name).unwrap().text)
            .unwrap();
    }
    let hash = |map: &str, player: &str| {
        let line = ["match", "--map", map, "--players", &format!("{player},turtle"), "--ticks", "300", "--json"];
        let output = program(folder.path()).args(line).assert().success().get_output().stdout.clone();
        serde_json::from_slice::<serde_json::Value>(&output).unwrap()["hash"].clone()
    };
    let by_path = hash("mes données/skirmish é.RON", "mes données/rusher é.RON:mes données/timid é.RON");
    assert_eq!(by_path, hash("skirmish", "rusher:timid"));
}
