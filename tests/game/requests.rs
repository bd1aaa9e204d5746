//! Asking things of a champion in a match.

use moodswarm::base::{Cell, Milli};
use moodswarm::champion::Response::*;
use moodswarm::champion::*;
use moodswarm::colony::UnitKind::Warrior;
use moodswarm::colony::{FlagKind, Unit};
use moodswarm::emotion::{Emotions, Morale};
use moodswarm::game::Command;
use moodswarm::language::SpeechAct::{self, *};

use crate::scene::*;

const THERE: Cell = Cell::new(34, 22);

/// A champion of the player's choosing has risen among this many warriors.
fn led_by(character: &str, warriors: usize, enemy: &str) -> Scene {
    let mut scene = Scene::with(meadow(), &["steady", enemy], "", |setup| {
        if enemy == "numb" {
            setup.seats_mut()[1].player.commander = Some("none".to_owned());
        }
        setup.choose_champion(character).unwrap();
    });
    scene.veterans(US, block(12..17, 14..19).take(warriors));
    scene.run(110);
    scene
}

fn ours(scene: &Scene) -> &Champion {
    scene.game.champion(US).unwrap()
}

fn ask(scene: &mut Scene, act: SpeechAct, place: Option<Cell>) -> Reply {
    scene.game.give(Command::Advise(US, Utterance { place, ..Utterance::new(act.words(), act) }));
    ours(scene).counsel.back().unwrap().clone()
}

fn distance(scene: &Scene, place: Cell) -> u32 {
    scene.game.colony().torus.distance(scene.unit(ours(scene).unit).cell, place)
}

fn await_report(scene: &mut Scene) -> String {
    scene.within(8000, |scene| ours(scene).mind.promise.is_none());
    let report = ours(scene).counsel.back().unwrap();
    assert!(report.heard.is_empty(), "{report:?}");
    report.answer.clone()
}

/// Enemy warriors that stand where the player can see them.
fn guard(scene: &mut Scene, count: usize) {
    scene.veterans(THEM, block(33..38, 20..25).take(count));
    scene.flag(THEM, FlagKind::War, THERE, 30);
    scene.add_all(US, moodswarm::colony::UnitKind::Explorer, [at(32, 22)]);
    scene.run(15);
}

#[test]
fn asked_to_raid_it_goes_there_fights_and_reports_and_trusts_the_player_more() {
    let mut scene = led_by("bram", 8, "numb");
    let trust = ours(&scene).mind.trust();
    assert_eq!(ask(&mut scene, Raid, None).response, Refuses, "it knows of no enemy");
    assert!(ask(&mut scene, Raid, Some(THERE)).answer.contains("raid the enemy"));
    scene.build(THEM, moodswarm::colony::BuildingKind::Inn, 1, THERE);
    scene.within(1500, |scene| distance(scene, THERE) <= 4);
    let report = await_report(&mut scene);
    assert!(!scene.game.colony().occupancy.built().get(THERE), "{report}");
    assert_eq!(ours(&scene).mind.trust().0, trust.0 + 1000, "{report}");
}

#[test]
fn at_a_guarded_place_one_haggles_one_goes_anyway_and_one_with_no_warriors_to_spare_refuses() {
    let response = |character, warriors| {
        let mut scene = led_by(character, warriors, "numb");
        guard(&mut scene, 10);
        (ask(&mut scene, Raid, Some(THERE)).response, scene)
    };
    assert_eq!([response("grask", 20).0, response("bram", 6).0], [Accepts, Refuses]);
    let (haggle, mut scene) = response("bram", 20);
    assert_eq!((haggle, ask(&mut scene, Yes, None).response), (Asks, Accepts));
    scene.run(60);
    assert!(ours(&scene).band.len() >= 10 && ours(&scene).mind.promise.as_ref().unwrap().place() == Some(THERE));
}

#[test]
fn advice_that_gets_it_wounded_costs_trust() {
    let mut scene = led_by("bram", 8, "numb");
    let (trust, body) = (ours(&scene).mind.trust(), ours(&scene).unit);
    ask(&mut scene, HoldGround, Some(THERE));
    scene.run(100);
    scene.get_mut::<Unit>(body).hit_points = 20;
    await_report(&mut scene);
    assert_eq!(ours(&scene).mind.trust().0, trust.0 - 1500);
    assert_eq!(ask(&mut scene, HoldGround, Some(THERE)).response, Refuses);
}

#[test]
fn it_holds_a_place_until_it_is_called_off() {
    let mut scene = led_by("bram", 8, "numb");
    ask(&mut scene, HoldGround, Some(THERE));
    scene.within(1500, |scene| distance(scene, THERE) <= 2);
    scene.run(1000);
    assert!(distance(&scene, THERE) <= 2 && ask(&mut scene, No, None).response == Accepts);
    scene.within(1500, |scene| distance(scene, THERE) > 10);
}

#[test]
fn it_hunts_the_rival_that_is_pointed_at() {
    let mut scene = led_by("hale", 8, "steady");
    guard(&mut scene, 4);
    scene.within(200, |scene| scene.game.champion(THEM).is_some());
    let rival = scene.game.champion(THEM).unwrap().unit;
    assert_eq!(ask(&mut scene, Hunt, Some(THERE)).response, Accepts);
    scene.within(3000, |scene| scene.unit(rival).hit_points < 100);
}

#[test]
fn a_rally_that_is_asked_for_takes_it_to_the_warriors_and_raises_their_spirit() {
    let spirit = |is_asked: bool| {
        let mut scene = led_by("tam", 6, "numb");
        let far = scene.veterans(US, block(33..36, 21..23));
        scene.flag(US, FlagKind::War, THERE, 6);
        scene.run(60);
        if is_asked {
            ask(&mut scene, Rally, Some(THERE));
        }
        scene.run(700);
        assert!(scene.get::<Morale>(far[0]).strain < 50_000);
        let specs = &scene.game.personality(US).units.emotions;
        scene.get::<Emotions>(far[0]).level(specs.slot_of("spirit").unwrap(), Milli::new(60.0))
    };
    assert!(spirit(true) > spirit(false) + 1500);
}

#[test]
fn advice_that_never_comes_up_is_reported_too() {
    let mut scene = led_by("bram", 8, "numb");
    assert!(ask(&mut scene, AskForHelp, None).settles());
    let report = await_report(&mut scene);
    assert!(report.contains("no chance") || report.contains("never came"), "{report}");
}

#[test]
fn praise_ten_times_is_worth_no_more_than_once_and_costs_trust() {
    let [once, often] = [1, 10].map(|times| {
        let mut scene = led_by("pim", 8, "numb");
        let before = ours(&scene).mind.affect.mood;
        (0..times).for_each(|_| _ = ask(&mut scene, Praise, None));
        (ours(&scene).mind.affect.mood.0 - before.0, ours(&scene).mind.trust())
    });
    assert!(once.0 > 1000 && often.0 == once.0 && often.1 < once.1, "{once:?} {often:?}");
}

#[test]
fn it_asks_leave_for_an_ambition_and_heeds_the_answer() {
    for (answer, goes) in [(Yes, true), (No, false)] {
        let mut scene = led_by("grask", 8, "numb");
        scene.build(THEM, moodswarm::colony::BuildingKind::Inn, 1, THERE);
        scene.add_all(US, moodswarm::colony::UnitKind::Explorer, [at(32, 22)]);
        scene.within(400, |scene| ours(scene).mind.question.is_some());
        assert!(ours(&scene).mind.pursued.is_empty());
        ask(&mut scene, answer, None);
        scene.run(1000);
        assert_eq!(ours(&scene).mind.pursued.contains_key("raid the fields"), goes);
    }
}

#[test]
fn its_fall_angers_its_band_and_its_second_speaks_and_then_rises() {
    let mut scene = led_by("wren", 8, "numb");
    let second = scene.game.world().resource::<ChampionRoster>().heir(US).unwrap().0.to_owned();
    let speeches = |scene: &Scene| {
        let lines = &scene.game.world().resource::<ChampionLog>().lines;
        lines.iter().filter(|it| it.2.starts_with(&format!("{second}: ")) && it.2.contains("Wren")).count()
    };
    let (body, friend, met) = (ours(&scene).unit, ours(&scene).band[0], speeches(&scene));
    scene.get_mut::<Unit>(body).hit_points = 0;
    scene.run(90);
    let slot = scene.game.personality(US).units.emotions.slot_of("anger").unwrap();
    assert!(scene.get::<Emotions>(friend).level(slot, Milli::ZERO) > 30_000);
    assert_eq!((met, speeches(&scene)), (1, 2));
    scene.within(900, |scene| scene.game.champion(US).is_some_and(|it| it.mind.name() == second));
}

#[test]
fn a_call_for_help_far_from_town_brings_warriors() {
    let mut scene = led_by("pim", 5, "numb");
    let reserve = scene.veterans(US, block(2..5, 2..4));
    ask(&mut scene, HoldGround, Some(THERE));
    scene.within(1500, |scene| distance(scene, THERE) <= 2);
    ask(&mut scene, No, None);
    ask(&mut scene, AskForHelp, None);
    scene.add_all(THEM, Warrior, block(38..41, 20..25));
    scene.flag(THEM, FlagKind::War, at(39, 22), 15);
    scene.within(300, |scene| ours(scene).deed() == Deed::Call);
    scene.within(100, |scene| reserve.iter().any(|unit| ours(scene).band.contains(unit)));
}

#[test]
fn in_whole_matches_champions_speak_with_no_numbers_and_seldom_twice_alike() {
    let mut game = shipped("skirmish", "rusher:hothead,strategist:gloomy", 2);
    game.run_until(15_000);
    let lines = &game.world().resource::<ChampionLog>().lines;
    let speech: Vec<_> = lines.iter().map(|it| &it.2).filter(|line| line.ends_with('"')).collect();
    assert!(
        speech.len() > 10 && speech.iter().collect::<std::collections::BTreeSet<_>>().len() == speech.len(),
        "{speech:#?}"
    );
    let causes =
        champions_of(game.world()).into_iter().flat_map(|(_, it)| &it.mind.affect.feelings).map(|it| &it.cause);
    let mut all = lines.iter().map(|it| &it.2).chain(causes);
    assert_eq!(all.find(|line| line.contains(|it: char| it.is_ascii_digit() || "_{}".contains(it))), None);
}
