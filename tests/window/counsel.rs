//! Advice, in a story and in a match.

use moodswarm::base::TeamId;
use moodswarm::files::{FileKind, Library};
use moodswarm::story::StoryRunner;

use crate::driver::Desktop;

/// At 1280×720: a story's first button (go on, stay silent, play again), and its "Ask for help."
const FIRST_BUTTON: (i32, i32) = (390, 693);
const ASK_FOR_HELP: (i32, i32) = (517, 557);
/// The field for advice in a match's side panel.

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_story_is_played_to_the_end_that_its_advice_leads_to() {
    const TYPED: &str = "stand your ground";
    let desktop = Desktop::start();
    let mut window = desktop.open(&["play", "--story", "timid_captain", "--seed", "1"]);
    window.press("Return", "the story begins");
    window.press("equal equal equal equal equal", "the hero asks");

    window.type_line("purple turnips", "You could say");
    window.type_line(TYPED, "the hero answers");
    window.press("Return", "the next episode");

    window.wait_for_line("the hero asks");
    window.click_for(ASK_FOR_HELP, "advising \"Ask for help.\"");
    window.click_for(FIRST_BUTTON, "the next episode");

    window.wait_for_line("the hero asks");
    window.click_for(FIRST_BUTTON, "the next episode");

    let library = Library::open(Some(desktop.home().join("data"))).unwrap();
    let story = library.source(FileKind::Stories, "timid_captain").unwrap().parse().unwrap();
    let mut expected = StoryRunner::new(&library, story, 1).unwrap();
    expected.play([TYPED, "Ask for help."]);
    let ending = window.wait_for_line("the story ends");
    assert!(ending.ends_with(&expected.ending().id), "{ending}");
    window.click_for(FIRST_BUTTON, "playing again");
    window.press("Return", "the story begins");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typed_advice_reaches_the_champion_and_not_the_map() {
    // Its one space would pause the match, if keys reached the map.
    const ADVICE: &str = "well done";
    let desktop = Desktop::start();
    desktop.edit("ron_configs/rules.ron", "warriors: 0", "warriors: 6");
    let mut window = desktop.open(&["play", "--seed", "1", "--skip-to", "100"]);
    window.key("b");
    let field = window.settled("The advice field");
    window.click_for(field, "typing advice");
    window.type_line(ADVICE, "advising");
    let game = window.quick_save();
    let reply = game.champion(TeamId(0)).unwrap().counsel.back().unwrap();
    assert_eq!((&*reply.heard, reply.accepted), (ADVICE, true));
    window.play_until("the match goes on", |later| later.tick() > game.tick() + 10);
}
