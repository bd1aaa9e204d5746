//! Files as a user of format 1 stored them. Every later release must open them, so never write them again.

use std::path::Path;

use crate::scene::*;

fn stored() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game/fixtures/format_1"))
}

#[test]
fn the_save_opens_whole_and_plays_on() {
    let opened = json(stored(), "match --resume game.save --ticks 7000 --json");
    let recorded: serde_json::Value =
        serde_json::from_slice(&std::fs::read(stored().join("result.json")).unwrap()).unwrap();
    for team in 0..2 {
        for key in ["player", "units", "buildings", "score", "reactions", "appraisals"] {
            assert_eq!(opened["teams"][team][key], recorded["teams"][team][key], "{key}");
        }
    }
    assert_eq!(json(stored(), "match --resume game.save --ticks 7200 --json")["ticks"], 7200);
}

#[test]
fn the_replay_plays_to_the_end_that_the_save_holds() {
    assert_eq!(
        json(stored(), "replay game.replay --json"),
        json(stored(), "match --resume game.save --ticks 7000 --json")
    );
}

#[test]
fn the_map_and_the_personality_play() {
    let result = json(stored(), "match --map ./map.ron --players rusher:./personality.ron,turtle --ticks 1000 --json");
    assert!(result["teams"][0]["units"].as_u64().unwrap() > 5);
    assert_eq!(json(stored(), "map info ./map.ron --json")["width"], 48);
}
