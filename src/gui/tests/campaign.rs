//! The campaign's screen, and the record.

use super::*;
use crate::colony::Order;
use crate::files::Source;
use crate::game::{Campaign, Command};
use crate::gui::app::session::OpenSession;
use crate::gui::hud::news::News;
use crate::runtime::{OrderScript, Record, Sender};

#[test]
fn a_mission_that_is_saved_loaded_and_won_is_recorded_and_opens_another() {
    let mut seat = Seat::open(Opening::Menu, USUAL);
    let campaign = Campaign::load(&Library::BUILT_IN).unwrap();
    seat.click_on("Campaign");
    seat.click_on("Mission 3");
    assert!(seat.shows(&campaign.missions[0].briefing[0].say));
    seat.click_on("Begin");
    let (name, hint) =
        (&campaign.missions[0].scenario, seat.game().script().unwrap().script.objectives[0].hint.clone());
    assert!(seat.shows(hint.split('{').next().unwrap()) && !seat.shows("{"));

    seat.press(Key::F5);
    let save = seat.folder.path().join("saves/quick.save");
    let mut game = Match::load(&save).unwrap();
    let orders = Source::read(format!("{}/tests/game/orders/{name}.ron", env!("CARGO_MANIFEST_DIR")).as_ref());
    let mut script = OrderScript::new(orders.unwrap().parse().unwrap(), &game).unwrap();
    while game.outcome().is_none() {
        game.save(&save).unwrap();
        (0..5).for_each(|_| {
            script.follow(&mut game);
            game.run_until((game.tick() + 1).next_multiple_of(25));
        });
    }
    seat.press(Key::F9);
    seat.step_to(game.tick() + 500);
    assert!(
        seat.dialog() == Dialog::Debrief && seat.shows("Mission won") && seat.shows(&campaign.missions[0].won[0].say)
    );
    let record = Record::read(&Storage::at(seat.folder.path().into())).unwrap();
    assert_eq!((record.mission(name).wins, record.matches.len()), (1, 0));
    seat.click_on("Next mission");
    assert!(seat.shows(&campaign.missions[1].briefing[0].say));
    seat.click_on("Mission 3");
    assert!(seat.shows(&campaign.missions[2].briefing[0].say));
}

#[test]
fn an_opponent_greets_the_player_by_how_their_last_match_ended() {
    let setup = set_up("skirmish", &["rusher", "plodder:gloomy"], true);
    let mut seat = Seat::new(setup.clone(), USUAL);
    let is_reminded = |seat: &Seat| seat.get::<News>().iter().any(|it| it.text.contains("You gave up last time"));
    assert!(!is_reminded(&seat));
    seat.edit::<ActiveSession>().send(Sender::Team(US), Command::Order(US, Order::Resign)).unwrap();
    seat.step_to(100);
    seat.world().insert_resource(OpenSession::new(Session::start(setup)));
    seat.wait(3);
    assert!(is_reminded(&seat));
}
