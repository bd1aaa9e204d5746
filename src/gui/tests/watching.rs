//! The director and the commentary.

use super::*;
use crate::base::TICKS_PER_MINUTE;
use crate::commander::{Case, Doctrine, Experience, Game, Observations};
use crate::game::{Command, MomentKind};
use crate::gui::app::sight::middle;
use crate::gui::camera::director::{Director, Shot};
use crate::gui::hud::news::News;
use crate::gui::input::selection::{Selected, Selection};
use crate::gui::screens::dialogs::turning_points;
use crate::gui::settings::file::LEAST_ROOM;
use crate::runtime::Sender;

#[test]
fn the_director_glides_to_a_battle_and_yields_to_the_viewer() {
    let mut session = Session::start(brawl(false));
    let battle = middle(session.find_moment(MomentKind::Battle).unwrap().cell);
    let mut seat = Seat::at(session, USUAL);
    seat.edit::<Director>().take(Shot::Free);
    seat.edit::<MapCamera>().centre = battle + vec2(25.0, 20.0);
    seat.press(Key::Q);
    for _ in 0..200 {
        let before = seat.camera();
        seat.wait(1);
        assert!(before.offset(before.centre, seat.camera().centre).length() < 1.0);
    }
    let camera = seat.camera();
    assert!(camera.offset(camera.centre, battle).length() < 8.0, "{} is not near {battle}", camera.centre);
    seat.frame(vec![key(Key::A, true)]);
    assert_eq!(seat.get::<Director>().shot(), Shot::Free);
}

#[test]
fn the_camera_follows_a_unit() {
    let mut seat = Seat::new(brawl(false), LEAST_ROOM);
    let id = seat.sight().units().iter().find(|it| it.unit.kind.flies()).unwrap().unit.id;
    seat.edit::<Selected>().0 = Some(Selection::Unit(id));
    seat.press(Key::T);
    seat.step_to(200);
    seat.wait(60);
    let (sight, camera) = (seat.sight(), seat.camera());
    assert!(camera.offset(camera.centre, sight.place_of(&sight.unit(id).unwrap())).length() < 0.1);
}

#[test]
fn a_match_gets_a_varied_commentary_and_a_story() {
    let mut seat = Seat::new(brawl(false), LEAST_ROOM);
    seat.step_to(5 * TICKS_PER_MINUTE);
    let (game, remarks) = (seat.game(), Vec::from_iter(seat.get::<News>().iter().filter(|it| it.speaker.is_none())));
    let texts: std::collections::BTreeSet<_> = remarks.iter().map(|remark| &remark.text).collect();
    let a_minute = remarks.len() as u32 * TICKS_PER_MINUTE / (game.tick() - remarks[0].tick);
    assert!((2..=15).contains(&a_minute) && texts.len() * 10 >= remarks.len() * 9, "{a_minute} a minute: {texts:#?}");
    assert!(texts.iter().all(|text| !text.contains('{')), "{texts:#?}");

    let battle = game.chronicle().moments.iter().find(|it| it.kind == MomentKind::Battle).unwrap();
    let story = turning_points::of(game.chronicle(), game.colony());
    assert!(story.is_sorted_by_key(|point| point.tick));
    assert!(story.iter().any(|it| it.tick == battle.tick && it.text.starts_with("The first battle")), "{story:#?}");
}

#[test]
fn the_commentary_tells_each_switch_of_profile_and_its_reason() {
    let mut seat = Seat::new(brawl(false), LEAST_ROOM);
    let commander = seat.game().commander(US).unwrap();
    let (own, difficulty) = (Doctrine::clone(&commander.doctrine), commander.difficulty);
    for (fitnesses, until) in [([900, 100], 100), ([100, 900], 2 * TICKS_PER_MINUTE)] {
        let case = |(name, fitness): (&str, u16)| {
            Case::of(name.to_owned(), own.clone(), vec![Game(Observations::default(), fitness, 20)])
        };
        let mut doctrine = own.clone();
        doctrine.adaptation.cases = ["Siege", "Raid"].into_iter().zip(fitnesses).map(case).collect();
        seat.edit::<ActiveSession>()
            .send(Sender::Host, Command::SetCommander(US, Box::new(doctrine), difficulty))
            .unwrap();
        seat.step_to(until);
    }
    let switches = &seat.game().of_commander::<Experience>(US).unwrap().switches;
    assert_eq!(switches.last().unwrap().to, "Raid");
    for switch in switches {
        let mut then = seat.get::<News>().iter().filter(|remark| remark.tick == switch.tick);
        assert!(then.any(|it| it.text.contains(&switch.to) && it.text.contains(&switch.reason)), "{switch}");
    }
}
