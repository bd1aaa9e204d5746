//! The editor's documents: what they write, their history, their findings and their drafts.

use std::fs;

use moodswarm::base::{Rect, Torus};
use moodswarm::editor::*;
use moodswarm::files::{FileKind, Library};
use moodswarm::game::scenario::{PlacedUnits, ScenarioFile};
use moodswarm::game::{Match, Scenario};
use moodswarm::map::{self, Map, Resource, Terrain};
use moodswarm::runtime::Storage;
use proptest::prelude::*;

use crate::scene::*;

const LIBRARY: &Library = &Library::BUILT_IN;
const WATER: Paint = Paint::Bare(Terrain::Water);

fn text(document: &Document) -> String {
    document.content().source().unwrap().text
}

fn findings(document: &Document) -> Findings {
    Findings::of(document.content(), &document.content().source().unwrap(), LIBRARY)
}

#[test]
fn a_shipped_file_is_written_as_it_was_read_and_a_scenario_written_afresh_means_the_same() {
    for kind in [FileKind::Maps, FileKind::Scenarios] {
        for name in LIBRARY.names(kind) {
            let document = Document::open(LIBRARY, &name, Some(kind)).unwrap();
            assert_eq!(text(&document), built_in(kind, &name), "{name}");
            assert_eq!(findings(&document).all, [], "{name}");
            let Some(file) = &document.content().scenario else { continue };
            let mut fresh = Document::of_scenario(document.content().map.clone());
            fresh.edit(|head| *head = document.content().head());
            let (again, _) = Scenario::read(LIBRARY, &fresh.content().source().unwrap()).unwrap();
            let bare = |file: &ScenarioFile| ScenarioFile {
                map: None,
                size: [16; 2],
                ground: Vec::new(),
                drawing: None,
                rules: None,
                ..file.clone()
            };
            assert_eq!(
                (bare(&again.file), again.map.terrain),
                (bare(file), document.content().map.terrain.clone()),
                "{name}"
            );
        }
    }
}

#[test]
fn a_typed_scenario_keeps_its_comments_its_rules_and_its_paths_when_it_is_painted_and_moved() {
    let typed = r#"// Mine.
(
    size: (64, 48), // as usual
    ground: [(of: Sand, from: (0, 0), to: (3, 3))],
    rules: (rally: (cooldown: 77)),
    sides: [
        // The heroes.
        (player: "human:./mine.ron", town: false, units: [(at: (9, 9), count: 5)]),
    ],
)"#;
    let folder = folder_with(&[("a/s.ron", typed), ("a/mine.ron", r#"(extends: "timid", name: "Mine")"#)]);
    let mut document = Document::open(LIBRARY, folder.path().join("a/s.ron").to_str().unwrap(), None).unwrap();
    document.paint([at(20, 20)], WATER, Symmetry::None);
    document.move_to(Thing::Units(Owner::Side(0), 0), at(12, 9));
    let path = folder.path().join("b/s.ron");
    document.save(&path).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert!(["// Mine.", "// The heroes.", "(at: (12, 9), count: 5)"].iter().all(|it| saved.contains(it)), "{saved}");
    let (scenario, _) = Scenario::load(LIBRARY, path.to_str().unwrap()).unwrap();
    assert_eq!([at(20, 20), at(2, 2)].map(|it| scenario.map.terrain[it]), [Terrain::Water, Terrain::Sand]);
    let game = Match::new(&document.content().set_up(LIBRARY).unwrap());
    assert_eq!((game.colony().rules.rally.cooldown, &*game.personality(US).name), (77, "Mine"));
}

#[test]
fn under_each_symmetry_a_map_is_fair_until_one_cell_differs() {
    for symmetry in Symmetry::ALL.into_iter().skip(1) {
        let mut document = Document::of_map(Map::meadow(Torus::new(72, 48)));
        for corner in symmetry.images(Torus::new(72, 48), Rect::new(at(5, 6), 4)) {
            assert!(document.place_start(None, corner) && !document.place_start(None, corner));
        }
        assert_eq!(findings(&document).all[0].cell, Some(at(5, 6)));
        document.paint(block(3..12, 4..7), Paint::Resource(Resource::Wheat), symmetry);
        document.paint([at(12, 12)], Paint::Resource(Resource::Wood), symmetry);
        assert_eq!(findings(&document), Findings { all: Vec::new(), is_fair: true }, "{symmetry:?}");
        document.paint([at(15, 15)], WATER, Symmetry::None);
        assert!(!findings(&document).is_fair);
    }
}

#[test]
fn a_finding_lies_where_its_cause_does() {
    let mut document = Document::open(LIBRARY, "pincer", None).unwrap();
    document.place(Owner::Side(1), Placed::Units(PlacedUnits::default()), at(3, 4).into(), Symmetry::None);
    document.paint([at(3, 4)], WATER, Symmetry::None);
    let [Finding { cell, is_fault: true, message, .. }] = &findings(&document).all[..] else { panic!() };
    assert!(*cell == Some(at(3, 4)) && message.contains("water"));
}

#[test]
fn nothing_is_replaced_unasked_and_a_failed_save_or_a_crash_loses_nothing() {
    let folder = folder_with(&[("m.ron", &built_in(FileKind::Maps, "skirmish")), ("wall", "")]);
    let (path, drafts) = (folder.path().join("m.ron"), Drafts::of(&Storage::at(folder.path().into())));
    let mut document = Document::open(LIBRARY, path.to_str().unwrap(), None).unwrap();
    document.paint([at(30, 10)], WATER, Symmetry::None);
    assert!(document.would_replace(&path));
    assert!(document.save(&folder.path().join("wall/m.ron")).is_err() && !document.is_saved());

    drafts.fresh().write(document.content(), &document.content().source().unwrap()).unwrap();
    let mut restored = drafts.list()[0].0.restore(LIBRARY).unwrap();
    assert_eq!(
        (text(&restored), restored.is_saved(), &restored.content().path),
        (text(&document), false, &Some(path.clone()))
    );
    restored.save(&path).unwrap();
    assert_eq!(map::load(LIBRARY, path.to_str().unwrap()).unwrap().map, document.content().map);
    assert!(restored.is_saved() && !restored.would_replace(&path));
    fs::write(&path, "changed by another program").unwrap();
    assert!(restored.would_replace(&path));
}

#[test]
fn an_unfinished_scenario_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut document, path) = (Document::of_scenario(meadow()), folder.path().join("s.ron"));
    document.edit(|head| head.scenario.as_mut().unwrap().objectives.push(Default::default()));
    document.save(&path).unwrap();
    let again = Document::open(LIBRARY, path.to_str().unwrap(), None).unwrap();
    assert_eq!(
        (again.content().head(), &*findings(&again).all[0].field),
        (document.content().head(), "objectives.0.side")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_read_back_as_they_are_and_can_be_undone_and_redone(
        edits in prop::collection::vec((0..7, 0..56u16, 0..32u16, 0..8usize), 1..14),
        name in prop::sample::select(&["skirmish", "trap", "raid"][..]),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let (mut document, path) = (Document::open(LIBRARY, name, None).unwrap(), folder.path().join("f.ron"));
        let (original, rules) = (text(&document), LIBRARY.source(FileKind::Rules, "rules").unwrap().parse().unwrap());
        for (what, x, y, choice) in edits {
            let (cell, symmetry) = (at(x, y), Symmetry::ALL[choice]);
            let things = document.content().head().things(&rules);
            let thing = things.get(choice).map(|it| it.0);
            match what {
                0 => document.paint(Tile::stretch(&document.content().map, cell), Paint::Resource(Resource::ALL[choice % 7]), symmetry),
                1 => document.paint([cell], Paint::Barren(true), symmetry),
                2 => _ = document.place_start(None, cell),
                3 => _ = document.place(Owner::Side(choice % 2), Placed::Units(PlacedUnits::default()), cell.into(), symmetry),
                4 => thing.into_iter().for_each(|thing| document.move_to(thing, cell)),
                5 => thing.into_iter().for_each(|thing| document.edit(|head| _ = head.replace(thing, None))),
                _ => document.edit(|head| head.about = format!("\"{x}\" \\ é\n")),
            }
            document.close_step();
        }
        document.save(&path).unwrap();
        let again = Document::open(LIBRARY, path.to_str().unwrap(), None).unwrap();
        let meaning = |it: &Document| {
            let (Head { about, starts, scenario, .. }, map) = (it.content().head(), it.content().map.clone());
            (about, starts, scenario.map(|it| (it.sides, it.triggers, it.objectives)), map.terrain, map.deposits, map.barren)
        };
        prop_assert!(meaning(&again) == meaning(&document));
        while document.can_undo() {
            document.undo();
        }
        prop_assert_eq!(text(&document), original);
        while document.can_redo() {
            document.redo();
        }
        prop_assert!(document.is_saved() && meaning(&again) == meaning(&document));
    }
}
