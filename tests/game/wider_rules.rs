use moodswarm::base::TeamId;
use moodswarm::colony::BuildingKind::*;
use moodswarm::colony::UnitKind::*;
use moodswarm::colony::*;
use moodswarm::map::Resource::*;

use crate::scene::*;

fn town_with_materials() -> Scene {
    let mut map = meadow();
    plant(&mut map, Wood, block(2..5, 14..22));
    plant(&mut map, Stone, block(6..8, 18..20));
    let mut scene = Scene::new(map, "numb");
    scene.add_all(US, Worker, block(6..7, 8..12));
    scene
}

#[test]
fn an_upgrade_needs_schooled_workers_and_may_grow_the_footprint() {
    let mut scene = town_with_materials();
    let track = scene.build(US, Racetrack, 1, at(11, 14));
    scene.order(US, Order::Upgrade(track));
    assert_eq!(scene.refusal(), Some(Refusal::NoSchooledWorker(1)));
    scene.build(US, School, 1, at(3, 8));
    scene.stocked_inn(US, at(3, 4));
    scene.within(1500, |scene| scene.team(US).tally.best_craft == 1);
    scene.order(US, Order::Upgrade(track));
    scene.within(6000, |scene| scene.building(track).works.is_none());
    assert_eq!((scene.building(track).level, scene.building(track).rect.size), (2, 6));
}

#[test]
fn a_repair_costs_the_missing_share_and_a_demolition_frees_the_ground() {
    let mut scene = town_with_materials();
    let barracks = scene.build(US, Barracks, 1, at(11, 14));
    let full = scene.building(barracks).hit_points;
    scene.building_mut(barracks).hit_points = full / 2;
    scene.order(US, Order::Repair(barracks));
    assert_eq!(scene.building(barracks).works.unwrap().lacking[Wood], 4);
    scene.within(2000, |scene| scene.building(barracks).works.is_none());
    assert_eq!(scene.building(barracks).hit_points, full);
    scene.order(US, Order::Remove(barracks));
    assert!(!scene.stands(barracks) && scene.game.colony().occupancy.is_vacant(at(12, 15)));
}

#[test]
fn guests_die_with_a_razed_building_and_walk_out_of_a_demolished_one() {
    for is_razed in [true, false] {
        let mut scene = Scene::new(meadow(), "numb");
        let (school, pupil) = (scene.build(US, School, 2, at(16, 8)), scene.add(US, Worker, at(15, 8)));
        scene.within(300, |scene| scene.unit(pupil).indoors.is_some());
        if is_razed {
            scene.building_mut(school).hit_points = 1;
            scene.add(THEM, Warrior, at(18, 8));
        } else {
            scene.order(US, Order::Remove(school));
        }
        scene.within(100, |scene| !scene.stands(school));
        scene.run(3);
        assert_eq!(scene.is_alive(pupil) && scene.unit(pupil).indoors.is_none(), !is_razed);
    }
}

#[test]
fn only_a_swimmer_crosses_water() {
    let mut map = meadow();
    flood(&mut map, block(22..25, 0..48).chain(block(56..59, 0..48)));
    let mut scene = Scene::new(map, "numb");
    let warrior = scene.add(US, Warrior, at(14, 8));
    let flag = scene.flag(US, FlagKind::War, at(32, 8), 1);
    scene.run(200);
    assert_eq!(scene.employer(flag).shortage, Some(Shortage::OutOfReach));
    scene.build(US, Pool, 1, at(14, 14));
    scene.within(1800, |scene| scene.unit(warrior).swims() && scene.distance(warrior, at(32, 8)) <= 4);
}

#[test]
fn a_trained_warrior_beats_a_recruit_and_gains_rank() {
    let mut scene = Scene::new(meadow(), "numb");
    scene.build(US, Barracks, 2, at(14, 14));
    let veteran = scene.add(US, Warrior, at(14, 8));
    scene
        .within(1200, |scene| scene.unit(veteran).skill(Skill::Fighting) == 2 && scene.unit(veteran).indoors.is_none());
    let recruit = scene.add(THEM, Warrior, at(20, 12));
    scene.within(1200, |scene| scene.unit(recruit).hit_points <= 75);
    assert!(scene.unit(veteran).hit_points > 150 && scene.unit(veteran).rank >= 2);
}

#[test]
fn a_feast_wins_over_a_hungry_enemy_and_costs_it_armour() {
    for is_feast in [true, false] {
        let mut scene = Scene::new(meadow(), "numb");
        let inn = scene.stocked_inn(US, at(26, 20));
        scene.building_mut(inn).stock[Cherry] = 10;
        scene.stocked_inn(THEM, at(38, 30));
        scene.order(US, Order::Feast(is_feast));
        let guest = scene.add(THEM, Warrior, at(34, 26));
        scene.get_mut::<Unit>(guest).food = 25_000;
        scene.within(400, |scene| scene.unit(guest).indoors.is_some());
        let (rules, guest) = (scene.game.colony().rules, scene.unit(guest));
        assert_eq!(guest.team == US, is_feast);
        assert_eq!(guest.armour(rules) < rules.units.warrior.armour, is_feast);
    }
}

#[test]
fn fruit_in_sight_goes_through_the_market_to_the_inns() {
    let mut map = meadow();
    plant(&mut map, Orange, [at(16, 16)]);
    let mut scene = Scene::new(map, "numb");
    scene.build(US, Market, 1, at(12, 14));
    let inn = scene.stocked_inn(US, at(3, 3));
    scene.order(US, Order::Feast(true));
    scene.add(US, Worker, at(13, 12));
    scene.within(600, |scene| scene.building(inn).stock[Orange] > 0);
}

#[test]
fn only_a_schooled_explorer_attacks_the_ground() {
    for craft in [0, 3] {
        let mut scene = Scene::new(meadow(), "numb");
        let (explorer, victim) = (scene.add(US, Explorer, at(40, 34)), scene.add(THEM, Worker, at(42, 35)));
        scene.get_mut::<Unit>(explorer).skills[Skill::Craft] = craft;
        scene.flag(US, FlagKind::Explore, at(44, 36), 1);
        scene.run(600);
        assert_eq!(!scene.is_alive(victim) || scene.unit(victim).hit_points < 200, craft == 3);
    }
}

#[test]
fn the_most_prestige_wins_once_there_is_enough() {
    let mut scene = Scene::new(meadow(), "numb");
    for school in 0..9 {
        scene.build(if school < 4 { US } else { THEM }, School, 3, at(3 * school, 24));
    }
    scene.run(64);
    assert!(scene.game.outcome().is_none());
    scene.build(THEM, School, 3, at(40, 24));
    scene.run(32);
    let outcome = scene.game.outcome().unwrap();
    assert!(outcome.ending == Ending::Prestige && outcome.winners.iter().eq([THEM]));
}

#[test]
fn allies_share_sight_keep_the_peace_and_win_together() {
    let (mut map, friend) = (meadow(), TeamId(2));
    map.starts.push(at(40, 8));
    let mut scene = Scene::with(map, &["steady"; 3], "0+2", |_| {});
    let (ours, theirs) = (scene.add(US, Warrior, at(14, 8)), scene.add(friend, Warrior, at(15, 8)));
    scene.run(100);
    assert_eq!([ours, theirs].map(|unit| scene.unit(unit).hit_points), [250, 250]);
    assert!(scene.team(US).view.visible.get(at(41, 9)));
    scene.order(THEM, Order::Remove(scene.team(THEM).buildings[0]));
    scene.run(32);
    assert!(scene.game.outcome().unwrap().winners.iter().eq([US, friend]));
}
