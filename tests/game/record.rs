//! The player's record, and the greetings that follow from it.

use std::fs;

use moodswarm::base::TeamId;
use moodswarm::colony::Order;
use moodswarm::files::Library;
use moodswarm::game::{Command, Match};
use moodswarm::runtime::{Greetings, MatchResult, Record, Storage};

use crate::scene::*;

fn ended_by(team: TeamId, order: Order) -> Match {
    let mut game = shipped("skirmish", "human,rusher:hothead", 1);
    assert_eq!(MatchResult::of(&game, US), None);
    game.give(Command::Order(team, order));
    game.run_until(100);
    game
}

fn add(record: &mut Record, storage: &Storage, game: &Match) -> Option<String> {
    record.update(storage, |it| it.add_match(game, US, MatchResult::of(game, US).unwrap()))
}

#[test]
fn two_windows_both_add_to_it_and_a_character_remembers_the_last_match() {
    let folder = tempfile::tempdir().unwrap();
    let (storage, greetings) = (Storage::at(folder.path().into()), Greetings::load(&Library::BUILT_IN).unwrap());
    let (mut first, mut second) = (Record::default(), Record::default());
    assert_eq!(add(&mut first, &storage, &ended_by(US, Order::Resign)), None);
    assert!(greetings.greeting(&first, "Hothead").unwrap().0.contains("ran off"));
    assert_eq!(add(&mut second, &storage, &ended_by(THEM, Order::Quit)), None);
    let stored = Record::read(&storage).unwrap();
    assert_eq!(stored.against("Hothead").collect::<Vec<_>>(), [MatchResult::DroveOff, MatchResult::Resigned]);
    assert!(greetings.greeting(&stored, "Hothead").unwrap().0.contains("storm off"));
    assert_eq!(greetings.greeting(&stored, "Timid"), None);
}

#[test]
fn a_damaged_one_is_set_aside_and_what_is_known_is_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let (storage, game, mut record) =
        (Storage::at(folder.path().into()), ended_by(THEM, Order::Resign), Record::default());
    add(&mut record, &storage, &game);
    fs::write(storage.file("record.ron"), "(matches: [(map: ").unwrap();
    assert!(add(&mut record, &storage, &game).unwrap().contains("set aside"));
    assert_eq!(fs::read_to_string(storage.file("record.damaged-1")).unwrap(), "(matches: [(map: ");
    assert_eq!(Record::read(&storage).unwrap().against("Hothead").collect::<Vec<_>>(), [MatchResult::Won; 2]);
}
