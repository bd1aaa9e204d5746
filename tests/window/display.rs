//! Displays of every kind: scaled, missing, or with no GPU. And the binary with nothing beside it.

use std::fs;
use std::process::Command;

use moodswarm::colony::Flag;
use resvg::tiny_skia::Pixmap;

use crate::PLAYER;
use crate::driver::{CELL, Desktop};

fn assert_one_message(game: &mut Command, words: &str) {
    let output = game.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains(words) && message.contains("moodswarm match"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_says_so() {
    for arguments in [&[][..], &["play"], &["watch"]] {
        let mut game = Command::new(env!("CARGO_BIN_EXE_moodswarm"));
        game.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        assert_one_message(&mut game, "no display");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_gpu_the_window_says_so() {
    let desktop = Desktop::start();
    let (mut game, no_driver) = (desktop.game(), desktop.home().join("no-driver.json"));
    game.env_remove("RUST_LOG").env("WGPU_BACKEND", "vulkan");
    assert_one_message(
        game.env("VK_DRIVER_FILES", &no_driver).env("VK_ICD_FILENAMES", &no_driver),
        "no graphics adapter",
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_binary_alone_draws_the_land_from_any_folder_and_leaves_nothing_behind() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let binary = folder.path().join("moodswarm");
    fs::copy(env!("CARGO_BIN_EXE_moodswarm"), &binary).unwrap();
    let mut game = desktop.command(&binary);
    game.current_dir(folder.path()).env_remove("CARGO_MANIFEST_DIR").env_remove("RUST_LOG");
    assert!(
        game.args(["watch", "--seed", "1", "--skip-to", "500", "--screenshot", "frame.png"])
            .status()
            .unwrap()
            .success()
    );
    let frame = Pixmap::load_png(folder.path().join("frame.png")).unwrap();
    let green = frame.pixels().iter().filter(|it| it.green() > it.red() && it.green() > it.blue()).count();
    assert_eq!((frame.width(), frame.height()), (1280, 720));
    assert!(green > frame.pixels().len() / 6, "only {green} green pixels");
    assert_eq!((desktop.user_folder().exists(), fs::read_dir(folder.path()).unwrap().count()), (false, 2));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_picks_the_cell_under_it_at_any_scale() {
    // The display's scaling, the interface's, and the window's size before either.
    for (display, interface, size) in
        [(1.0, 1.0, "1280x720"), (1.0, 1.25, "1280x720"), (1.0, 2.0, "1920x1080"), (2.0, 1.0, "960x540")]
    {
        let desktop = Desktop::scaled(display);
        desktop.write_settings(&format!("(scale: {interface})"));
        let mut window = desktop.open(&["play", "--map", "skirmish", "--seed", "1", "--size", size]);
        let (middle, cell) = (window.settled("Map"), f64::from(CELL) * display * interface);
        // In cells from the middle of the first swarm: just inside two opposite corners of one cell.
        for (planted, (x, y)) in [(7.1, 3.1), (7.9, 3.9)].into_iter().enumerate() {
            window.key("f");
            window.click((middle.0 + (x * cell) as i32, middle.1 + (y * cell) as i32));
            let game = window.play_until("a flag is planted", |game| game.colony().teams[PLAYER].flags.len() > planted);
            let (colony, team) = (game.colony(), &game.colony().teams[PLAYER]);
            let flag = game.world().get::<Flag>(colony.entities.employer(team.flags[planted])).unwrap();
            assert_eq!(colony.torus.offset(team.start, flag.cell), (9, 5), "at {display} times {interface}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_camera_stops_when_the_pointer_leaves_the_window() {
    let desktop = Desktop::start();
    let mut window = desktop.open(&["play", "--seed", "1"]);
    let mut moves_with_the_pointer_at = |point| {
        window.point_at(point);
        let places = [(); 5].map(|()| window.quick_save().viewpoint);
        places[2] != places[4]
    };
    assert_eq!([(1279, 300), (1500, 300)].map(&mut moves_with_the_pointer_at), [true, false]);
}
