//! Watching a match to its end, and what is kept of it.

use moodswarm::game::Playback;

use crate::driver::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn top_speed_gives_the_headless_result_and_the_end_screen_leads_into_the_replay() {
    let desktop = Desktop::start();
    desktop.edit("ron_configs/rules.ron", "warriors: 0", "warriors: 12");
    let terms = ["--map", "skirmish", "--seed", "1", "--players", "rusher,boomer:timid"];
    let headless = desktop.game().args(["match", "--json"]).args(terms).output().unwrap();
    let expected: serde_json::Value = serde_json::from_slice(&headless.stdout).unwrap();
    assert_ne!(expected["end"], "tick_limit");

    let mut window = desktop.open(&[&["watch"][..], &terms].concat());
    window.press("plus plus plus plus plus", ".replay");
    let mut playback = Playback::open(&desktop.user_folder().join("replays/skirmish-1.replay")).unwrap();
    let end = playback.replay().last_tick();
    playback.seek(end).unwrap();
    assert_eq!(format!("{:016x}", playback.game().hash()), expected["hash"]);
    window.click_on("Turning point 1");
    let tick: u32 = window.wait_for_line("seeking tick ").rsplit(' ').next().unwrap().parse().unwrap();
    assert!(window.quick_save().tick() >= tick && (1..end).contains(&tick), "{tick} of {end}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn any_signal_keeps_the_replay_and_a_kill_keeps_it_to_the_last_snapshot() {
    let desktop = Desktop::start();
    for (seed, signal, code) in [("1", "INT", Some(130)), ("2", "TERM", Some(143)), ("3", "KILL", None)] {
        let mut window = desktop.open(&["watch", "--map", "skirmish", "--seed", seed, "--skip-to", "740"]);
        let played = window.play_until("a snapshot is due", |game| game.tick() > 750).tick();
        window.signal(signal);
        assert_eq!(window.exit_code(), code);
        let playback = Playback::open(&desktop.user_folder().join(format!("replays/skirmish-{seed}.replay"))).unwrap();
        assert!(playback.replay().last_tick() >= if code.is_some() { played } else { 750 });
        assert!(code.is_none() || !playback.replay().is_cut_off());
    }
}
