//! The personality studio, docked beside a match.

use std::fs;

use moodswarm::base::TeamId;
use moodswarm::game::Match;

use crate::driver::Desktop;

/// At 1280×720: the Save button.
const SAVE: (i32, i32) = (32, 90);

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_dragged_slider_changes_the_match_outlives_a_kill_and_then_changes_one_number_in_the_file() {
    let desktop = Desktop::start();
    let read = || fs::read_to_string(desktop.home().join("data/ron_configs/personalities/steady.ron")).unwrap();
    let retention = |game: &Match| game.personality(TeamId(0)).units.fear.retention;
    let before = read();
    let mut window = desktop.open(&["play", "--map", "meadows", "--seed", "1", "--personality", "steady"]);
    let old = retention(&window.quick_save());
    window.key("F6");
    let units = window.settled("Units");
    window.click(units);
    let (x, y) = window.settled("units.fear.retention");
    window.drag((x + 60, y), (x, y));
    let game = window.play_until("the match has the new value", |game| retention(game).to_f64() < 0.55);
    // The drag is sent a few times a second, so its last value may still be on its way.
    let game = window.play_until("the match goes on", |later| later.tick() > game.tick() + 25);
    let new = retention(&game);
    assert_eq!(game.personality(TeamId(1)), game.personality(TeamId(0)));
    assert_eq!(read(), before);

    window.signal("KILL");
    window.exit_code();
    let mut window = desktop.open(&["play", "--map", "meadows", "--seed", "1", "--personality", "steady"]);
    window.wait_for_line("the studio has your unsaved changes to steady");
    window.key("F6");
    window.click(SAVE);
    window.wait_for_line("the studio wrote");
    assert_ne!(old, new);
    assert_eq!(read(), before.replacen(&format!("retention: {old}"), &format!("retention: {new}"), 1));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_berserker_is_made_from_hothead_on_the_first_page() {
    let desktop = Desktop::start();
    let mut window =
        desktop.open(&["play", "--scenario", "sparring", "--players", "human:hothead,none:hothead", "--seed", "1"]);
    window.key("space");
    window.key("F6");
    for name in ["Nerve", "Temper"] {
        let (x, y) = window.settled(name);
        window.click((x + 186, y));
    }
    let save_as = window.settled("Save as…");
    window.tap_at(save_as);
    window.wait_for_line("`Its name` is at");
    window.type_line("berserker", "the studio wrote");
    let text = fs::read_to_string(desktop.home().join("data/ron_configs/personalities/berserker.ron")).unwrap();
    assert!(
        text.contains("extends: \"hothead\"") && text.contains("warrior_retreats: 100") && text.lines().count() < 15,
        "{text}"
    );
    let game = window.play_until("its team is the berserker's", |game| game.info.players[0].personality == "berserker");
    assert!(game.is_sandbox() && game.personality(TeamId(0)).units.emotions.0["anger"].strength.to_f64() == 2.0);
}
