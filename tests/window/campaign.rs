//! A new player's way in: the main menu, the guided match, a save, and out again.

use moodswarm::colony::{Building, BuildingKind};
use moodswarm::emotion::{LeverKind, Levers};
use moodswarm::game::Match;

use crate::PLAYER;
use crate::driver::{Desktop, Window};

/// Where the guide points. It is used for every click, so the test fails if it points wrongly.
const POINTER: &str = "The guide's pointer";

fn follow_the_pointer(window: &mut Window, clicks: usize, next_step: &str) {
    for _ in 0..clicks {
        let point = window.settled(POINTER);
        window.click(point);
    }
    window.wait_for_line(&format!("the guide goes on to {next_step}"));
}

/// The guide rings the slider with its number and its name, so the rail's right half is left of the middle.
fn raise_the_slider(window: &mut Window, next_step: &str) {
    let (x, y) = window.settled(POINTER);
    window.click((x - 55, y));
    follow_the_pointer(window, 0, next_step);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_new_player_goes_through_the_guide_saves_loads_and_quits() {
    let desktop = Desktop::start();
    let mut window = desktop.open(&[]);
    window.click_on("Guided first match");
    window.wait_for_line(POINTER);
    // Paused, so that the worker stays under the pointer.
    window.key("space");
    let minimap = window.settled(POINTER);
    window.click(minimap);
    window.press("h", "the guide goes on to Ask");
    follow_the_pointer(&mut window, 1, "Inn");
    window.key("space");

    follow_the_pointer(&mut window, 2, "Wait");
    window.press("plus plus", "the guide goes on to HeadCount");
    let swarm = window.settled(POINTER);
    window.click(swarm);
    raise_the_slider(&mut window, "Ratio");
    raise_the_slider(&mut window, "SecondInn");
    follow_the_pointer(&mut window, 2, "Farm");
    follow_the_pointer(&mut window, 2, "Flag");
    follow_the_pointer(&mut window, 2, "Fear");
    follow_the_pointer(&mut window, 1, "March");
    let (flag, tower) = (window.settled(POINTER), window.settled("The guide's goal"));
    window.drag(flag, tower);
    follow_the_pointer(&mut window, 0, "Frightened");
    follow_the_pointer(&mut window, 1, "Rally");
    follow_the_pointer(&mut window, 2, "Stance");
    follow_the_pointer(&mut window, 2, "Taunt");
    follow_the_pointer(&mut window, 1, "Frustration");
    window.press("F2", "the guide goes on to Later");
    follow_the_pointer(&mut window, 1, "Onward");
    let play_on = window.settled(POINTER);
    window.click(play_on);
    window.wait_for_line("the guide is over");
    save_load_and_quit(&desktop, window);
}

fn save_load_and_quit(desktop: &Desktop, mut window: Window) {
    let menu = window.settled("Menu");
    window.tap_at(menu);
    window.click_on("Save…");
    window.wait_for_line("`The save's name`");
    window.press("Return", "Saved a-first-match-1.save");
    let saved = Match::load(&desktop.user_folder().join("saves/a-first-match-1.save")).unwrap();
    let colony = saved.colony();
    let town = colony.teams[PLAYER]
        .buildings
        .iter()
        .filter_map(|&id| saved.world().get::<Building>(colony.entities.employer(id)));
    assert_eq!(town.filter(|it| it.kind == BuildingKind::Inn).count(), 2);
    assert_eq!(saved.world().resource::<Levers>()[PLAYER].uses[&LeverKind::Rally], 1);

    window.play_until("the match goes on", |game| game.tick() > saved.tick());
    window.tap_at(menu);
    window.click_on("Load…");
    window.click_on("a-first-match-1");
    assert!(window.wait_for_line("loaded ").ends_with("a-first-match-1.save"));
    assert_eq!(window.quick_save().world().resource::<Levers>()[PLAYER].uses[&LeverKind::Rally], 1);
    window.tap_at(menu);
    window.click_on("Quit");
    assert_eq!(window.exit_code(), Some(0));
    assert!(desktop.user_folder().join("replays/a-first-match-1.replay").exists());
}
