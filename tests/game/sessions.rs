//! Matches through the runtime, with no window.

use moodswarm::colony::{Flag, FlagKind, Order, Priority, UnitKind};
use moodswarm::game::{Command, Match, Viewpoint};
use moodswarm::runtime::{Controller, Refused, SavedFileKind, Sender, Session, Storage};
use serde_json::Value;

use crate::scene::*;
use moodswarm::emotion::Lever;

const OURS: Sender = Sender::Team(US);
const THEIRS: Sender = Sender::Team(THEM);

fn plant_flag(session: &Session, team: moodswarm::base::TeamId, x: u16, y: u16) -> Command {
    let flag = Flag::new(FlagKind::War, at(x, y), session.game().colony().rules);
    Command::Order(team, Order::PlantFlag { flag, wanted: 10 })
}

#[test]
fn two_people_play_a_match_and_neither_orders_the_other_or_sees_through_fog() {
    let mut scene = Scene::with(meadow(), &["stoic", "stoic"], "", |_| {});
    scene.add_all(US, UnitKind::Warrior, block(14..19, 8..10));
    scene.add(THEM, UnitKind::Worker, at(49, 37));
    let mut session = Session::live(scene.game);
    assert_eq!([US, THEM].map(|team| session.controller(team)), [Controller::Person; 2]);

    let rules = Box::new(session.game().colony().rules.clone());
    for (sender, command, refusal) in [
        (OURS, Command::Order(THEM, Order::Quit), Refused::NotYourTeam),
        (THEIRS, plant_flag(&session, US, 3, 3), Refused::NotYourTeam),
        (THEIRS, Command::Say(US, "I give up".into(), None), Refused::NotYourTeam),
        (THEIRS, Command::SetRules(rules), Refused::OnlyTheHost),
        (Sender::Host, Command::Pull(US, Lever::Rally(at(3, 3))), Refused::NotYourTeam),
    ] {
        assert_eq!(session.send(sender, command), Err(refusal));
    }
    // Nor under its own name, by naming the other's building.
    let our_swarm = session.game().colony().teams[US].buildings[0];
    let meddle = Order::Staff { employer: our_swarm, wanted: 9, priority: Priority::High };
    for order in [meddle, Order::Remove(our_swarm)] {
        session.send(THEIRS, Command::Order(THEM, order)).unwrap();
    }
    session.send(THEIRS, plant_flag(&session, THEM, 50, 40)).unwrap();
    session.skip_to(50, 0);
    assert_eq!(session.view(Some(US)).buildings().map(|(it, _)| it.wanted).collect::<Vec<_>>(), [0]);

    let seen = |session: &Session, team| serde_json::to_value(session.view(Some(team))).unwrap();
    let of_team = |view: &Value, list: &str, team: u8| -> Vec<Value> {
        view[list].as_array().unwrap().iter().filter(|it| it["team"] == team).cloned().collect()
    };
    for (team, other, their_home) in [(US, 1, 36 * 64 + 44), (THEM, 0, 8 * 64 + 8)] {
        let view = seen(&session, team);
        assert!(of_team(&view, "units", other).is_empty() && of_team(&view, "buildings", other).is_empty());
        assert!(view["ground"][their_home].is_null() && !of_team(&view, "units", team.0).is_empty());
        assert_eq!(view["flags"].as_array().unwrap().len(), team.index());
    }

    session.send(OURS, plant_flag(&session, US, 46, 38)).unwrap();
    while session.view(Some(THEM)).units().iter().all(|it| it.unit.team == THEM) {
        assert!(session.step());
    }
    let raider = &of_team(&seen(&session, THEM), "units", 0)[0];
    assert!(raider["feelings"].is_null() && raider["expression"].is_string(), "{raider}");
    session.skip_to(20_000, 0);
    assert!(session.game().outcome().is_some_and(|outcome| outcome.winners.contains(US)));
}

#[test]
fn an_order_waits_for_its_tick_and_only_its_sender_can_change_it() {
    let mut session = Session::live(Scene::new(meadow(), "steady").game);
    let flags = |session: &Session| session.view(Some(US)).flags().map(|(_, flag)| flag.cell).collect::<Vec<_>>();
    let [kept, withdrawn] = [3, 4].map(|x| session.send_at(OURS, 10, plant_flag(&session, US, x, 3)).unwrap());
    session.amend(OURS, withdrawn, None);
    session.amend(THEIRS, kept, None);
    session.skip_to(10, 0);
    assert_eq!((flags(&session), session.waiting(OURS).count(), session.waiting(THEIRS).count()), (vec![], 1, 0));
    session.step();
    assert_eq!((flags(&session), session.waiting(OURS).count()), (vec![at(3, 3)], 0));
    assert_eq!(session.send_at(OURS, 10, plant_flag(&session, US, 5, 5)), Err(Refused::Late));
}

#[test]
fn a_commanded_team_and_a_replay_take_no_orders() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::live(shipped("skirmish", "rusher,rusher", 1));
    session.keep_in(&Storage::at(folder.path().into()));
    assert_eq!(session.send(OURS, Command::Order(US, Order::Quit)), Err(Refused::NotAPerson));
    let mut replay = Session::replay(session.rewind().unwrap());
    assert_eq!(replay.send(OURS, Command::Order(US, Order::Quit)), Err(Refused::NotLive));
}

#[test]
fn a_loaded_match_is_paused_has_its_camera_and_goes_on_with_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::at(folder.path().into());
    let path = storage.path(SavedFileKind::Save, "mine");
    let mut first = Session::live(Scene::new(meadow(), "steady").game);
    first.keep_in(&storage);
    first.skip_to(900, 0);
    first.upkeep();
    first.viewpoint = Some(Viewpoint { centre: [3.5, 9.0], zoom: 20.0 });
    first.send(OURS, plant_flag(&first, US, 3, 3)).unwrap();
    first.save(&path).unwrap();
    first.skip_to(1600, 0);

    let mut loaded = Session::resume(Match::load(&path).unwrap());
    loaded.keep_in(&storage);
    assert_eq!(
        (loaded.is_running(), loaded.viewpoint, loaded.first_recorded_tick()),
        (false, first.viewpoint, Some(0))
    );
    loaded.skip_to(1600, 0);
    let mut replay = Session::replay(loaded.rewind().unwrap());
    while replay.step() {}
    assert_eq!((replay.game().hash(), replay.playback().unwrap().drifted_at()), (first.game().hash(), None));
}
