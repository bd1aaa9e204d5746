//! A new player's way in: the main menu, the first mission, a save, and out again.

use moodswarm::game::Match;
use moodswarm::game::scenario::Standing;

use crate::driver::{Desktop, Window};
use crate::inn;

/// Where the mission points. It is used for every click, so the test fails if it points wrongly.
const POINTER: &str = "The pointer";

fn follow_the_pointer(window: &mut Window, clicks: usize) {
    for _ in 0..clicks {
        let point = window.settled(POINTER);
        window.click(point);
    }
}

fn wait_for_steps(window: &mut Window, steps: usize) {
    let met = |game: &Match| {
        game.script().unwrap().objectives().filter(|(it, now)| !it.optional && *now == Standing::Met).count()
    };
    window.play_until(&format!("{steps} steps are done"), |game| met(game) >= steps);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_new_player_follows_the_pointer_through_the_first_mission_and_saves_on_the_way() {
    let desktop = Desktop::start();
    let mut window = desktop.open(&[]);
    window.click_on("Campaign");
    window.click_on("Begin");
    window.wait_for_line(POINTER);
    follow_the_pointer(&mut window, 2);
    (0..3).for_each(|_| window.key("plus"));
    wait_for_steps(&mut window, 2);
    follow_the_pointer(&mut window, 1);
    // The ring holds the slider with its number and its name, so the rail's middle is left of its own.
    let (x, y) = window.settled(POINTER);
    window.click((x - 62, y));
    wait_for_steps(&mut window, 4);

    let menu = window.settled("Menu");
    window.tap_at(menu);
    window.click_on("Save…");
    window.wait_for_line("`The save's name`");
    window.tap("Return");
    let name = window.wait_for_line("Saved first-meal").split(' ').find(|it| it.ends_with(".save")).unwrap().to_owned();
    let saved = Match::load(&desktop.user_folder().join("saves").join(&name)).unwrap();
    assert!(inn(&saved).unwrap().works.is_none());
    window.play_until("the match goes on", |game| game.tick() > saved.tick());
    window.tap_at(menu);
    window.click_on("Load…");
    window.click_on(name.trim_end_matches(".save"));
    assert!(window.wait_for_line("loaded ").ends_with(&name));

    follow_the_pointer(&mut window, 2);
    window.press("space plus plus plus plus", "the mission is decided: Won");
    window.click_on("Next mission");
    window.wait_for_line("`Mission 3`");
    assert!(std::fs::read_to_string(desktop.user_folder().join("record.ron")).unwrap().contains("wins: 1"));
}
