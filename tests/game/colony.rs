use moodswarm::colony::BuildingKind::*;
use moodswarm::colony::UnitKind::*;
use moodswarm::colony::*;
use moodswarm::map::Resource::*;

use crate::scene::*;

#[test]
fn workers_build_an_inn_with_wood_from_across_the_seam() {
    let mut map = meadow();
    plant(&mut map, Wood, block(58..62, 8..12));
    let mut scene = Scene::new(map, "numb");
    scene.add_all(US, Worker, block(6..7, 8..11));
    let inn = scene.site(Inn, at(3, 8));
    scene.within(900, |scene| scene.building(inn).works.is_none());
    assert_eq!(scene.building(inn).hit_points, scene.building(inn).plan(scene.game.colony().rules).hit_points);
}

#[test]
fn a_site_is_refused_with_a_reason() {
    let mut map = meadow();
    plant(&mut map, Stone, [at(14, 8)]);
    flood(&mut map, [at(14, 14)]);
    let mut scene = Scene::new(map, "numb");
    let cases = [
        (at(13, 7), Refusal::Overgrown(Stone)),
        (at(14, 13), Refusal::NotGrass),
        (at(7, 7), Refusal::BuiltOn),
        (at(35, 25), Refusal::Unexplored),
        (at(900, 900), Refusal::Unexplored),
    ];
    for (corner, why) in cases {
        scene.order(US, Order::Build { kind: Inn, corner });
        assert_eq!(scene.refusal(), Some(why));
    }
}

#[test]
fn a_team_cannot_order_anothers_building() {
    let mut scene = Scene::new(meadow(), "numb");
    let theirs = scene.team(THEM).buildings[0];
    scene.order(US, Order::Remove(theirs));
    assert!(scene.stands(theirs) && scene.refusal() == Some(Refusal::Gone));
}

#[test]
fn the_higher_priority_hires_first_and_no_more_than_its_head_count() {
    let mut map = meadow();
    plant(&mut map, Wood, block(2..5, 14..20));
    let mut scene = Scene::new(map, "numb");
    let (low, high) = (scene.site(Barracks, at(14, 4)), scene.site(Barracks, at(14, 12)));
    scene.staff(low, 4, Priority::Low);
    scene.staff(high, 3, Priority::High);
    scene.add_all(US, Worker, block(6..7, 8..12));
    scene.run(20);
    assert_eq!((scene.employer(high).staff, scene.employer(low).staff), (3, 1));
    assert_eq!(scene.employer(low).shortage, Some(Shortage::NobodyFree));
}

#[test]
fn each_stall_has_a_reason() {
    let mut map = meadow();
    let torus = map.torus();
    plant(&mut map, Stone, torus.ring(moodswarm::base::Rect::new(at(15, 15), 2), 1));
    let mut scene = Scene::new(map, "numb");
    let (no_wood, walled_in) = (scene.site(Inn, at(3, 8)), scene.site(Inn, at(15, 15)));
    let needs_schooling = scene.build(US, Inn, 2, at(3, 3));
    scene.add(US, Worker, at(6, 8));
    scene.run(120);
    assert_eq!(scene.employer(no_wood).shortage, Some(Shortage::NoSource(Wood)));
    assert_eq!(scene.employer(walled_in).shortage, Some(Shortage::OutOfReach));
    assert_eq!(scene.employer(needs_schooling).shortage, Some(Shortage::Unskilled));
}

#[test]
fn a_swarm_breeds_by_its_mix() {
    let mut scene = Scene::new(meadow(), "numb");
    let swarm = scene.team(US).buildings[0];
    scene.building_mut(swarm).stock[Wheat] = 40;
    scene.order(US, Order::Breed { employer: swarm, mix: [2, 1, 1] });
    scene.run(1400);
    assert_eq!(scene.team(US).tally.population.into_array(), [4, 2, 2]);
}

#[test]
fn a_hungry_worker_eats_one_wheat() {
    let mut scene = Scene::new(meadow(), "numb");
    let (inn, worker) = (scene.stocked_inn(US, at(16, 8)), scene.add(US, Worker, at(6, 8)));
    scene.get_mut::<Unit>(worker).food = 30_000;
    scene.within(400, |scene| scene.unit(worker).indoors == Some(inn));
    scene.within(400, |scene| scene.unit(worker).indoors.is_none());
    assert_eq!((scene.unit(worker).food, scene.building(inn).stock[Wheat]), (150_000, 29));
}

#[test]
fn a_badly_hurt_warrior_leaves_for_a_hospital() {
    let mut scene = Scene::new(meadow(), "numb");
    scene.build(US, Hospital, 1, at(16, 8));
    let warrior = scene.add(US, Warrior, at(25, 20));
    scene.get_mut::<Unit>(warrior).hit_points = 50;
    scene.within(1200, |scene| scene.unit(warrior).hit_points == 250);
}

#[test]
fn wheat_spreads_by_water_and_not_in_a_desert() {
    let mut map = meadow();
    flood(&mut map, block(20..30, 0..16));
    plant(&mut map, Wheat, block(18..20, 6..10).chain(block(52..54, 20..24)));
    let mut scene = Scene::new(map, "numb");
    scene.run(6000);
    let wheat = scene.game.colony().land.ripe(Wheat);
    assert!(wheat.cells().filter(|cell| cell.x < 40).count() > 16);
    assert_eq!(wheat.cells().filter(|cell| cell.x >= 40).count(), 8);
}

#[test]
fn forbidden_wheat_is_left_standing() {
    let mut map = meadow();
    plant(&mut map, Wheat, [at(14, 8), at(14, 9), at(17, 12)]);
    let mut scene = Scene::new(map, "numb");
    scene.order(US, Order::Paint { area: AreaKind::Forbid, cells: vec![at(14, 8), at(14, 9)], on: true });
    scene.build(US, Inn, 1, at(14, 4));
    scene.add_all(US, Worker, block(13..14, 8..10));
    scene.within(2500, |scene| scene.game.colony().land.deposit(at(17, 12)).is_none());
    scene.run(300);
    assert_eq!([at(14, 8), at(14, 9)].map(|cell| scene.game.colony().land.deposit(cell).unwrap().amount), [5, 5]);
}

#[test]
fn clearing_flags_and_areas_remove_trees() {
    let mut map = meadow();
    plant(&mut map, Wood, block(16..18, 8..10).chain(block(2..4, 16..18)));
    let mut scene = Scene::new(map, "numb");
    scene.add_all(US, Worker, block(6..7, 8..11));
    scene.flag(US, FlagKind::Clear, at(17, 9), 2);
    scene.order(US, Order::Paint { area: AreaKind::Clear, cells: block(2..4, 16..18).collect(), on: true });
    scene.within(1500, |scene| scene.game.colony().land.ripe(Wood).is_empty());
}

#[test]
fn warriors_follow_a_war_flag_when_it_moves() {
    let mut scene = Scene::new(meadow(), "steady");
    let band = scene.add_all(US, Warrior, block(14..16, 8..11));
    let employer = scene.flag(US, FlagKind::War, at(28, 8), 6);
    scene.within(500, |scene| band.iter().all(|&unit| scene.distance(unit, at(28, 8)) <= 4));
    scene.order(
        US,
        Order::ChangeFlag { employer, flag: Flag::new(FlagKind::War, at(60, 20), scene.game.colony().rules) },
    );
    scene.within(900, |scene| band.iter().all(|&unit| scene.distance(unit, at(60, 20)) <= 4));
}

#[test]
fn idle_warriors_go_to_a_guard_area() {
    let mut scene = Scene::new(meadow(), "numb");
    let warrior = scene.add(US, Warrior, at(14, 8));
    scene.order(US, Order::Paint { area: AreaKind::Guard, cells: block(24..27, 20..23).collect(), on: true });
    scene.within(500, |scene| {
        scene.get::<Duty>(warrior).errand == Errand::Guard && scene.distance(warrior, at(25, 21)) <= 1
    });
}

#[test]
fn an_explorer_lifts_the_fog_and_an_enemy_building_stays_known() {
    let mut scene = Scene::new(meadow(), "numb");
    assert!(scene.team(US).view.sightings.is_empty());
    let explorer = scene.add(US, Explorer, at(14, 8));
    scene.flag(US, FlagKind::Explore, at(44, 36), 1);
    scene.within(600, |scene| !scene.team(US).view.sightings.is_empty());
    scene.get_mut::<Unit>(explorer).hit_points = 0;
    scene.run(100);
    assert!(!scene.team(US).view.visible.get(at(44, 36)) && !scene.team(US).view.sightings.is_empty());
}

#[test]
fn a_tower_shoots_only_while_it_has_stone() {
    let mut scene = Scene::new(meadow(), "numb");
    let tower = scene.build(US, Tower, 1, at(24, 20));
    scene.building_mut(tower).shots = 3;
    let raider = scene.add(THEM, Warrior, at(28, 20));
    scene.flag(THEM, FlagKind::War, at(25, 21), 1);
    scene.run(400);
    assert_eq!(scene.unit(raider).hit_points, 250 - 3 * (30 - scene.game.colony().rules.units.warrior.armour));
}

#[test]
fn a_team_may_have_more_than_1024_units() {
    let mut scene = Scene::new(meadow(), "steady");
    scene.add_all(US, Worker, block(0..40, 14..42));
    scene.run(60);
    assert_eq!(scene.team(US).tally.units(), 1120);
}

#[test]
fn a_hungry_colony_with_a_stocked_inn_is_not_beaten_and_takes_orders() {
    let mut scene = Scene::new(meadow(), "timid");
    let swarm = scene.team(US).buildings[0];
    scene.building_mut(swarm).stock[Wheat] = 0;
    scene.stocked_inn(US, at(30, 8));
    for worker in scene.add_all(US, Worker, block(6..7, 8..12)) {
        scene.get_mut::<Unit>(worker).food = 20_000;
    }
    scene.add(THEM, Warrior, at(4, 9));
    scene.run(100);
    assert!(scene.reactions(US).flee > 0 && scene.game.outcome().is_none());
    scene.site(Hospital, at(14, 14));
}

#[test]
fn a_walled_in_unit_starves_and_the_match_ends() {
    let mut map = meadow();
    let torus = map.torus();
    plant(&mut map, Stone, torus.ring(at(25, 20).into(), 1));
    let mut scene = Scene::new(map, "steady");
    let swarm = scene.team(US).buildings[0];
    scene.building_mut(swarm).stock[Wheat] = 0;
    scene.stocked_inn(US, at(16, 8));
    let prisoner = scene.add(US, Worker, at(25, 20));
    scene.within(12_000, |scene| scene.game.outcome().is_some());
    assert!(!scene.is_alive(prisoner) && scene.game.outcome().unwrap().winners.contains(THEM));
}

#[test]
fn a_raid_from_any_side_draws_defenders_with_no_flag() {
    for (employer, raider) in
        [(at(8, 12), at(9, 0)), (at(8, 7), at(9, 19)), (at(7, 8), at(19, 9)), (at(12, 8), at(0, 9))]
    {
        let mut scene = Scene::new(meadow(), "steady");
        scene.add(US, Warrior, employer);
        let raider = scene.add(THEM, Warrior, raider);
        scene.order(THEM, Order::Paint { area: AreaKind::Guard, cells: vec![scene.unit(raider).cell], on: true });
        scene.within(500, |scene| scene.unit(raider).hit_points < 250);
    }
}

#[test]
fn no_healthy_warrior_idles_abroad_for_a_minute() {
    let mut scene = Scene::new(meadow(), "steady");
    let band = scene.add_all(US, Warrior, block(28..30, 22..25));
    let foe = scene.add(THEM, Warrior, at(30, 23));
    scene.get_mut::<Unit>(foe).hit_points = 10;
    scene.within(100, |scene| !scene.is_alive(foe));
    let mut away = band.clone();
    scene.within(1500, |scene| {
        away.retain(|&unit| scene.is_alive(unit) && !scene.team(US).view.town.get(scene.unit(unit).cell));
        away.is_empty()
    });
}

#[test]
fn no_two_ground_units_ever_share_a_cell() {
    let mut game = shipped("bridges", "rusher,strategist:timid", 3);
    for _ in 0..200 {
        game.run_until(game.tick() + 45);
        let Colony { occupancy, land, entities, .. } = game.colony();
        for unit in
            entities.units().map(|entity| game.world().get::<Unit>(entity).unwrap()).filter(|it| it.is_on_the_ground())
        {
            assert_eq!(occupancy.at(unit.cell), Occupant::Unit { id: unit.id, team: unit.team, kind: unit.kind });
            assert!(!land.covered().get(unit.cell) && (unit.swims() || !land.water().get(unit.cell)));
        }
    }
}
