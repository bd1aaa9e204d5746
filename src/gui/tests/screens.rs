//! Going from one screen or dialog to the next.

use std::fs;

use super::*;
use crate::colony::Order;
use crate::files::{FileKind, Library};
use crate::game::{Command, Personality};
use crate::gui::app::screen::Screen;
use crate::gui::hud::open_panels::OpenPanels;
use crate::runtime::Sender;

fn screen(seat: &Seat) -> Screen {
    **seat.get::<State<Screen>>()
}

#[test]
fn every_page_of_the_menu_opens_and_esc_leads_back() {
    let mut seat = Seat::open(Opening::Menu, USUAL);
    for (entry, words) in [
        ("Play", "New match"),
        ("Watch", "New match"),
        ("Counsel mode", "only advice"),
        ("Blind test", "more human"),
        ("Load a save", "no save yet"),
        ("Record", "Matches won: 0 of 0"),
        ("Replays", "no replay yet"),
        ("Personality studio", "Nerve"),
        ("Edit personalities", "Copy the path"),
        ("Settings", "Keys that stay"),
    ] {
        seat.click_on(entry);
        assert!(seat.shows(words) && !seat.shows("Campaign"), "{entry}");
        seat.press(Key::Escape);
    }
    seat.click_on("Play");
    seat.click_on("Play");
    assert_eq!((screen(&seat), seat.sight().player), (Screen::MATCH, Some(US)));
    seat.press(Key::Escape);
    seat.click_on("Leave to the main menu");
    assert!(seat.shows("Campaign") && seat.sight().player.is_none());
}

#[test]
fn a_loaded_match_is_paused_where_the_camera_was_and_its_turning_points_can_be_watched() {
    let mut seat = Seat::new(brawl(false), USUAL);
    while seat.game().chronicle().moments.is_empty() {
        seat.step_to(seat.game().tick() + 500);
    }
    seat.press(Key::Q);
    (seat.edit::<MapCamera>().centre, seat.edit::<MapCamera>().zoom) = (vec2(7.0, 9.0), 21.0);
    seat.wait(1);
    seat.press(Key::F5);
    let saved = seat.game().tick();
    seat.press(Key::Space);
    seat.press(Key::H);
    seat.press(Key::F9);
    let MapCamera { centre, zoom, .. } = seat.camera();
    assert_eq!(
        (seat.game().tick(), seat.sight().session.pace.paused, centre, zoom),
        (saved, true, vec2(7.0, 9.0), 21.0)
    );

    seat.step_to(Tick::MAX);
    assert_eq!(seat.dialog(), Dialog::End);
    let first = seat.harness.get_all_by_label_contains("Watch ").next().unwrap().rect().center();
    seat.click(first);
    assert!(seat.sight().session.playback().is_some() && seat.game().tick() < saved);
    seat.click_on("Take over from here");
    seat.click_on("Go on from here");
    assert!(seat.sight().session.is_live() && seat.sight().session.pace.paused);
}

#[test]
fn after_a_win_nobody_is_misnamed_and_there_is_a_rematch() {
    let mut setup = brawl(true);
    setup.seats_mut()[1].doctrine = None;
    let mut seat = Seat::new(setup, USUAL);
    seat.step_to(3000);
    seat.edit::<ActiveSession>().send(Sender::Team(TeamId(1)), Command::Order(TeamId(1), Order::Quit)).unwrap();
    seat.step_to(3100);
    assert!(seat.shows("You won when Red quit") && !seat.shows("enemy"));
    seat.click_on("Look at the map");
    let own = usize::from(seat.game().champion(US).is_some());
    assert_eq!(seat.harness.query_all_by_label_contains("your champion").count(), own);
    seat.press(Key::Escape);
    seat.click_on("Result");
    seat.click_on("Rematch");
    assert!(seat.game().tick() < 50 && seat.game().outcome().is_none());
    assert_eq!((seat.dialog(), seat.sight().player, seat.game().info.players.len()), (Dialog::None, Some(US), 2));
}

#[test]
fn the_studio_makes_a_personality_with_its_own_description_and_deletes_it() {
    let mut seat = Seat::open(Opening::Menu, USUAL);
    seat.click_on("Personality studio");
    seat.click_on("Save as…");
    seat.frame(vec![Event::Text("Grump".into())]);
    seat.press(Key::Enter);
    let path = seat.folder.path().join("ron_configs/personalities/grump.ron");
    let text = fs::read_to_string(&path).unwrap();
    let saved = Library::BUILT_IN.source(FileKind::Personalities, path.to_str().unwrap()).unwrap();
    assert_eq!(saved.parse::<Personality>().unwrap().about, "Made from Steady.");
    seat.click_on("Delete…");
    seat.click_on("Delete");
    assert!(!path.exists());
    assert_eq!(fs::read_to_string(seat.folder.path().join("deleted/grump.ron")).unwrap(), text);
}

#[test]
fn esc_closes_a_dropdown_and_only_then_the_studio() {
    let mut seat = Seat::new(brawl(true), USUAL);
    seat.press(Key::F6);
    let list = seat.harness.get_by_value("Hothead (Blue)").rect();
    seat.click(list.center());
    assert!(seat.shows("Stoic"));
    seat.press(Key::Escape);
    assert!(!seat.shows("Stoic") && seat.get::<OpenPanels>().has_studio);
    seat.press(Key::Escape);
    assert!(!seat.get::<OpenPanels>().has_studio && seat.dialog() == Dialog::None);
}
