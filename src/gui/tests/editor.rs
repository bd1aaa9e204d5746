//! The editor, by pointer and keys.

use std::fs;

use bevy_egui::egui::pos2;

use super::*;
use crate::gui::app::screen::Screen;
use crate::gui::screens::editor::state::Editor;

impl Seat {
    fn save_as(&mut self, name: &str) {
        self.click_on("Save as…");
        self.frame(vec![Event::Key {
            key: Key::A,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }]);
        self.frame(vec![key(Key::A, false), Event::Text(name.into())]);
        self.press(Key::Enter);
    }

    fn screen(&self) -> Screen {
        **self.get::<State<Screen>>()
    }
}

#[test]
fn a_fair_map_and_a_scenario_on_it_are_made_played_and_saved() {
    let mut seat = Seat::open(Opening::Menu, USUAL);
    seat.click_on("Editor");
    seat.click_on("New map");
    seat.click_on("Start");
    seat.click(pos2(420.0, 300.0));
    for (tool, y) in [("Water", 170.0), ("Wheat", 215.0), ("Wood", 380.0), ("Stone", 300.0)] {
        seat.click_on(tool);
        seat.drag(pos2(380.0, y), pos2(470.0, y));
    }
    seat.click_on("Undo");
    seat.save_as("pond");
    let pond = crate::map::load(&Library::open(Some(seat.folder.path().into())).unwrap(), "pond").unwrap().map;
    assert!(crate::editor::Symmetry::is_fair(&pond) && crate::map::faults(&pond).is_empty() && pond.name == "Pond");
    assert!(pond.deposits.values().iter().flatten().all(|it| it.resource != crate::map::Resource::Stone));
    seat.press(Key::F7);
    assert_eq!((seat.screen(), seat.sight().player, seat.game().info.players.len()), (Screen::MATCH, Some(US), 2));
    seat.press(Key::F7);

    seat.click_on("Make a scenario on it");
    seat.click_on("Units");
    seat.click(pos2(600.0, 330.0));
    seat.click_on("Select");
    seat.drag(pos2(600.0, 330.0), pos2(690.0, 330.0));
    let moved_to = seat.camera().cell_at(pos2(690.0, 330.0));
    seat.click_on("Goals");
    seat.click_on("Add a goal");
    seat.save_as("ambush");
    let text = fs::read_to_string(seat.folder.path().join("ron_configs/scenarios/ambush.ron")).unwrap();
    assert!(text.contains(&format!("(kind: Warrior, at: ({}, {}), count: 10)", moved_to.x, moved_to.y)), "{text}");
    seat.press(Key::F7);
    assert!(
        seat.shows("Break their nerve")
            && seat.game().colony().teams[US].tally.count(crate::colony::UnitKind::Warrior) == 10
    );
    seat.press(Key::Escape);
    seat.click_on("Leave to the editor");
    assert!(seat.screen() == Screen::EDITOR && seat.get::<Editor>().document.is_saved());
}

#[test]
fn it_asks_before_it_replaces_a_file_or_drops_work_and_offers_the_draft_next_time() {
    let mut seat = Seat::open(Opening::Editor(None), USUAL);
    let taken = seat.folder.path().join("maps/taken.ron");
    crate::files::write_atomically(&taken, b"not mine").unwrap();
    seat.click_on("Skirmish");
    seat.click(pos2(760.0, 250.0));
    let painted = seat.get::<Editor>().document.content().map.clone();
    seat.save_as("taken");
    assert!(seat.shows("Replace this file?"));
    seat.click_on("Cancel");
    seat.click_on("Leave");
    seat.click_on("Keep a draft");
    assert_eq!((seat.screen(), fs::read_to_string(&taken).unwrap()), (Screen::MENU, "not mine".to_owned()));
    seat.click_on("Editor");
    let draft = seat.harness.get_by_label_contains("just now").rect().center();
    seat.click(draft);
    assert_eq!(seat.get::<Editor>().document.content().map, painted);
    seat.click_on("Leave");
    seat.click_on("Discard");
    assert_eq!(fs::read_dir(seat.folder.path().join("editor-drafts")).unwrap().count(), 0);
}
