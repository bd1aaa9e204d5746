use moodswarm::colony::Rules;
use moodswarm::commander::Doctrine;
use moodswarm::files::{Library, Shelf, Source};
use moodswarm::game::Personality;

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
    fn reads_the_same<T: serde::de::DeserializeOwned + moodswarm::files::Validate + PartialEq>(shelf: Shelf) {
        for name in Library::BUILT_IN.names(shelf).into_iter().filter(|name| shelf != Shelf::Rules || name == "rules") {
            let clean = Library::BUILT_IN.source(shelf, &name).unwrap();
            let messy = format!("\u{feff}{}", clean.text.trim_end().replace("    ", "\t").replace('\n', "  \r\n"));
            assert!(Source::new("messy", &messy).parse::<T>().unwrap() == clean.parse().unwrap(), "{name}");
        }
    }
    reads_the_same::<Personality>(Shelf::Personalities);
    reads_the_same::<Doctrine>(Shelf::Commanders);
    reads_the_same::<Rules>(Shelf::Rules);
    assert!(Source::new("short", "() // no last newline").parse::<Personality>().is_ok());
}
