//! Advice, in a story and in a match.

use moodswarm::base::TeamId;
use moodswarm::champion::Response;
use moodswarm::files::Library;
use moodswarm::game::Match;
use moodswarm::story::{Story, StoryRunner};

use crate::driver::Desktop;

/// At 1280×720: a story's first button (go on, stay silent, play again).
const FIRST_BUTTON: (i32, i32) = (390, 693);

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_story_is_played_to_the_end_that_its_advice_leads_to() {
    const TYPED: &str = "tell him to stop";
    let desktop = Desktop::start();
    let mut window = desktop.open(&["play", "--story", "schoolyard", "--seed", "1"]);
    window.press("Return", "the story begins");
    window.press("equal equal equal equal equal", "the hero asks");

    window.type_line("purple turnips", "the hero answers");
    window.type_line(TYPED, "the hero answers");
    window.type_line("you can do it", "the hero answers");
    window.press("Return", "the next episode");

    window.wait_for_line("the hero asks");
    window.click_on("Tell a teacher.");
    window.wait_for_line("the hero answers");
    window.click_for(FIRST_BUTTON, "the hero answers");
    window.click_for(FIRST_BUTTON, "the next episode");

    window.wait_for_line("the hero asks");
    window.click_for(FIRST_BUTTON, "the next episode");

    let library = Library::open(Some(desktop.home().join("data"))).unwrap();
    let story = Story::load(&library, "schoolyard").unwrap();
    let mut expected = StoryRunner::new(&library, story, 1).unwrap();
    expected.play([&format!("purple turnips|{TYPED}|you can do it"), "Tell a teacher."]);
    let ending = window.wait_for_line("the story ends");
    assert!(ending.ends_with(&expected.ending().id), "{ending}");
    window.click_on("A few questions");
    window.click_on("0: Sorry for him");
    window.tap_at(FIRST_BUTTON);
    window.wait_for_line("the answers are kept");
    let answers = std::fs::read_to_string(desktop.user_folder().join("story_answers.csv")).unwrap();
    assert!(
        answers.lines().count() == 2 && answers.ends_with("How did you feel about Milo?,Sorry for him\n"),
        "{answers}"
    );
    window.click_for(FIRST_BUTTON, "playing again");
    window.press("Return", "the story begins");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typed_advice_reaches_the_champion_and_not_the_map_and_a_raid_that_is_pointed_out_is_reported() {
    // Its one space would pause the match, if keys reached the map.
    const ADVICE: &str = "well done";
    let desktop = Desktop::start();
    desktop.edit("ron_configs/rules.ron", "warriors: 0", "warriors: 6");
    let mut window = desktop.open(&["play", "--seed", "1", "--skip-to", "100"]);
    // The panel must work in the room that a hint leaves it.
    window.wait_for_line("hint: Nowhere to eat");
    window.key("b");
    let field = window.settled("The advice field");
    window.click_for(field, "typing advice");
    window.type_line(ADVICE, "advising");
    let game = window.quick_save();
    let reply = game.champion(TeamId(0)).unwrap().counsel.back().unwrap();
    assert_eq!((&*reply.heard, reply.response), (ADVICE, Response::Accepts));
    window.play_until("the match goes on", |later| later.tick() > game.tick() + 10);

    let raid = window.settled("Raid there");
    window.click(raid);
    window.click((200, 200));
    let promised = |game: &Match| game.champion(TeamId(0)).unwrap().mind.promise.as_ref().and_then(|it| it.place());
    let place = promised(&window.quick_save()).unwrap();
    window.key("plus");
    window.key("plus");
    window.play_until("it is there", |game| game.champion(TeamId(0)).unwrap().mind.beliefs.holds(&"at errand".into()));
    let game = window.play_until("it has reported", |game| promised(game).is_none());
    let report = game.champion(TeamId(0)).unwrap().counsel.back().unwrap();
    assert!(report.heard.is_empty() && report.answer.contains("raid the enemy"), "{place:?}: {report:?}");
}
