use moodswarm::base::UnitId;
use moodswarm::colony::UnitKind::*;
use moodswarm::colony::*;
use moodswarm::emotion::*;
use moodswarm::game::Results;
use moodswarm::map::Resource::*;

use crate::scene::*;

/// An enemy warrior that can be seen, and can do nothing.
fn caged_scare(map: &mut moodswarm::map::Map, cell: moodswarm::base::Cell) {
    let torus = map.torus();
    plant(map, Stone, torus.ring(cell.into(), 1));
}

fn highest_fear(scene: &Scene, units: &[UnitId]) -> i32 {
    units.iter().map(|&unit| scene.get::<Fear>(unit).level).max().unwrap()
}

#[test]
fn steady_units_show_every_reaction_in_real_matches_and_numb_ones_none() {
    let mut totals = [0; 5];
    // Few temperaments ever freeze, so it may take several matches.
    for seed in 1..=12 {
        let mut game = shipped("bridges", "rusher:steady,rusher:numb", seed);
        game.run_until(15_000);
        let results = Results::of(&game);
        assert_eq!(results.teams[1].reactions, Reactions::default());
        let Reactions { flee, charge, retreat, give_up, freeze, .. } = results.teams[0].reactions;
        totals.iter_mut().zip([flee, charge, retreat, give_up, freeze]).for_each(|(total, count)| *total += count);
        if totals.iter().all(|&count| count > 0) {
            return;
        }
    }
    panic!("{totals:?}");
}

#[test]
fn a_timid_crowd_flees_what_few_of_them_saw_and_calms_within_15_seconds() {
    let mut map = meadow();
    caged_scare(&mut map, at(21, 14));
    let mut scene = Scene::new(map, "timid");
    let crowd = scene.add_all(US, Worker, block(12..18, 13..17));
    let scare = scene.add(THEM, Warrior, at(21, 14));
    let (mut saw, mut fled) = (Vec::new(), Vec::new());
    for _ in 0..75 {
        scene.run(1);
        saw.extend(crowd.iter().filter(|&&unit| scene.get::<Senses>(unit).foe.is_some()));
        fled.extend(crowd.iter().filter(|&&unit| scene.get::<Decision>(unit).course == Action::Flee));
    }
    let by_hearsay = crowd.iter().filter(|&unit| fled.contains(&unit) && !saw.contains(&unit)).count();
    assert!(by_hearsay >= 3, "{by_hearsay}");
    scene.get_mut::<Unit>(scare).hit_points = 0;
    scene.within(15 * 25, |scene| highest_fear(scene, &crowd) < 10_000);
}

#[test]
fn an_even_fight_is_fought_not_fled() {
    for (seed, rows) in [(1, 1), (2, 3), (3, 6), (4, 6)] {
        let mut scene = Scene::with(meadow(), &["steady"; 2], "", |setup| {
            setup.seed = seed;
            setup.seats_mut().iter_mut().for_each(|seat| seat.personality.champion.enabled = seed % 2 == 0);
        });
        let mut all = scene.veterans(US, block(24..26, 20..20 + rows));
        all.extend(scene.veterans(THEM, block(33..35, 20..20 + rows)));
        scene.flag(US, FlagKind::War, at(29, 22), 20);
        scene.flag(THEM, FlagKind::War, at(29, 22), 20);
        let mut running = 0;
        // Until the first has lost a third of its health, the fight is still even.
        scene.within(1500, |scene| {
            running = running.max(all.iter().filter(|&&unit| scene.get::<Fear>(unit).is_running()).count());
            all.iter().any(|&unit| scene.unit(unit).hit_points <= 165)
        });
        let struck =
            all.iter().filter(|&&unit| scene.unit(unit).experience + u32::from(scene.unit(unit).rank) > 0).count();
        assert!(
            4 * running <= all.len() && 2 * struck >= all.len(),
            "{running} ran and {struck} struck of {}",
            all.len()
        );
    }
}

#[test]
fn a_passing_explorer_scares_nobody() {
    let mut scene = Scene::new(meadow(), "timid");
    let crowd = scene.add_all(US, Worker, block(13..15, 8..11));
    scene.add(THEM, Explorer, at(15, 9));
    scene.flag(THEM, FlagKind::Explore, at(13, 9), 1);
    assert!((0..200).all(|_| (scene.run(1), highest_fear(&scene, &crowd)).1 == 0));
}

#[test]
fn famine_frightens_but_never_causes_flight() {
    let mut scene = Scene::new(meadow(), "timid");
    let crowd = scene.add_all(US, Worker, block(13..17, 8..12));
    for &worker in &crowd {
        let worker = scene.get_mut::<Unit>(worker);
        (worker.food, worker.hit_points) = (0, 55);
    }
    scene.run(300);
    assert!(highest_fear(&scene, &crowd) > 15_000);
    assert_eq!(scene.reactions(US).flee, 0);
}

#[test]
fn a_raid_stalls_the_harvest_and_the_workers_go_back_after_it() {
    let mut map = meadow();
    plant(&mut map, Wheat, block(18..20, 6..13));
    caged_scare(&mut map, at(21, 9));
    let loads = |personality| {
        let mut scene = Scene::new(map.clone(), personality);
        let swarm = scene.team(US).buildings[0];
        scene.building_mut(swarm).stock[Wheat] = 5;
        scene.staff(swarm, 4, Priority::Medium);
        scene.add_all(US, Worker, block(13..14, 8..12));
        let raider = scene.add(THEM, Warrior, at(21, 9));
        scene.run(700);
        let during = scene.team(US).tally.deliveries;
        scene.get_mut::<Unit>(raider).hit_points = 0;
        scene.run(1000);
        (during, scene.team(US).tally.deliveries)
    };
    let ((scared, later), (unmoved, _)) = (loads("steady"), loads("numb"));
    assert!(2 * scared < unmoved && later >= scared + 6, "{scared} then {later}, against {unmoved}");
}

#[test]
fn jammed_workers_give_up_and_find_another_source() {
    let mut map = meadow();
    plant(&mut map, Stone, block(14..22, 8..11).filter(|cell| cell.y != 9));
    plant(&mut map, Wheat, [at(21, 9)]);
    plant(&mut map, Stone, block(22..23, 8..11));
    plant(&mut map, Wheat, block(8..12, 26..29));
    let mut scene = Scene::new(map, "steady");
    let swarm = scene.team(US).buildings[0];
    scene.building_mut(swarm).stock[Wheat] = 5;
    scene.staff(swarm, 10, Priority::Medium);
    let crowd = scene.add_all(US, Worker, block(12..14, 7..12));
    scene.within(900, |scene| scene.reactions(US).give_up >= 2);
    assert!(!scene.game.world().resource::<EmotionMaps>()[US].frustration.is_calm());
    assert!(crowd.iter().any(|&unit| scene.get::<Memories>(unit).jam.is_some()));
    scene.within(900, |scene| crowd.iter().any(|&unit| scene.unit(unit).cell.y > 22));
}

#[test]
fn a_frozen_unit_thaws_even_under_blows() {
    let mut scene = Scene::with(meadow(), &["timid", "numb"], "", |setup| setup.rules.units.worker.hit_points = 5000);
    let victim = scene.add(US, Worker, at(26, 21));
    scene.get_mut::<Arousal>(victim).temperament = Some(Temperament::Inp);
    scene.add_all(THEM, Warrior, scene.game.colony().torus.ring(at(26, 21).into(), 1).collect::<Vec<_>>());
    scene.within(200, |scene| scene.get::<Decision>(victim).course == Action::Freeze);
    let fates: Vec<_> = scene.get::<Decision>(victim).considered(scene.unit(victim)).collect();
    assert!(fates.contains(&(Action::Freeze, Fate::Chosen)) && fates.contains(&(Action::Flee, Fate::Outranked)));
    scene.within(100, |scene| scene.get::<Decision>(victim).course != Action::Freeze);
}

#[test]
fn emotions_give_no_free_strength() {
    let settings = ArousalSettings::default();
    let skills: Vec<_> = (0..=1000).map(|level| settings.skill(moodswarm::base::Milli::from_units(level)).0).collect();
    assert_eq!(skills.iter().max(), Some(&1000));
    assert!(skills[0] < 900 && skills[1000] < 900);
}

#[test]
fn every_stimulus_is_felt_in_some_real_match() {
    let mut unfelt = Stimulus::ALL.to_vec();
    for (players, seed) in [("rusher:timid,turtle", 1), ("strategist,rusher", 2)] {
        let mut game = shipped("skirmish", players, seed);
        while !unfelt.is_empty() && game.tick() < 20_000 && game.outcome().is_none() {
            game.run_until(game.tick() + 10);
            for stimuli in game.colony().entities.units().filter_map(|entity| game.world().get::<Stimuli>(entity)) {
                unfelt.retain(|&stimulus| !stimuli.has(stimulus));
            }
        }
    }
    assert_eq!(unfelt, []);
}
