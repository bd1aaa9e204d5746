//! Each lever's effect and price, its refusals, and the commanders that pull them.

use moodswarm::colony::BuildingKind::*;
use moodswarm::colony::UnitKind::*;
use moodswarm::colony::*;
use moodswarm::emotion::*;
use moodswarm::game::{Command, Results};
use moodswarm::map::Resource::*;

use crate::scene::*;

/// Gives the objection to it, if there is one.
fn pull(scene: &mut Scene, lever: Lever) -> Option<Objection> {
    scene.game.give(Command::Pull(US, lever));
    scene.run(1);
    levers(scene).objections().first().map(|it| it.1)
}

fn levers(scene: &Scene) -> &Levers {
    scene.game.world().resource::<Levers>()
}

fn both_steady() -> Scene {
    Scene::with(meadow(), &["steady"; 2], "", |_| {})
}

#[test]
fn a_lever_that_cannot_work_says_why_and_costs_nothing() {
    let mut scene = both_steady();
    let (own, theirs) = (scene.team(US).buildings[0], scene.team(THEM).buildings[0]);
    scene.building_mut(own).stock[Wheat] = 0;
    let band = scene.veterans(US, block(26..27, 20..23));
    scene.run(10);
    for (lever, why) in [
        (Lever::Rally(at(50, 5)), Objection::NobodyThere),
        (Lever::Rally(at(5000, 5)), Objection::NobodyThere),
        (Lever::Horn(at(50, 5)), Objection::NoArmy),
        (Lever::Horn(at(26, 21)), Objection::NobodyHears),
        (Lever::Banquet, Objection::TooLittleWheat { needs: 1, has: 0 }),
        (Lever::Drive(theirs, true), Objection::NoWork),
    ] {
        assert_eq!(pull(&mut scene, lever), Some(why));
    }
    let own = &levers(&scene)[US];
    assert!(own.uses.is_empty() && [own.rally, own.horn, own.banquet].iter().all(|call| call.ready_at == 0));
    assert!(band.iter().all(|&unit| scene.feels(unit, SPIRIT) >= 60));

    let mut numb = Scene::new(meadow(), "numb");
    numb.add(US, Warrior, at(26, 21));
    assert_eq!(pull(&mut numb, Lever::Rally(at(26, 21))), Some(Objection::Fearless));
    assert_eq!(pull(&mut numb, Lever::Banquet), Some(Objection::Spiritless));
}

#[test]
fn a_rally_turns_the_broken_costs_food_and_spirit_and_needs_a_rest() {
    let mut scene = Scene::new(meadow(), "steady");
    let band = scene.veterans(US, block(26..27, 20..24));
    scene.veterans(THEM, block(29..32, 20..24));
    scene.within(250, |scene| scene.group(US).is_some_and(|group| group.banner == Banner::Broken));
    let (cell, food, spirit) = (scene.unit(band[0]).cell, scene.unit(band[0]).food, scene.feels(band[0], SPIRIT));
    assert_eq!(pull(&mut scene, Lever::Rally(cell)), None);
    assert_eq!(pull(&mut scene, Lever::Rally(cell)), Some(Objection::Resting(40)));
    scene.run(30);
    assert!(scene.get::<Morale>(band[0]).banner < Banner::Broken);
    assert!(scene.unit(band[0]).food <= food - 6000 && scene.feels(band[0], SPIRIT) <= spirit - 4);
}

#[test]
fn a_horn_frightens_by_the_army_behind_it_and_less_each_time() {
    let fright = |army: u16| {
        let mut scene = both_steady();
        scene.veterans(US, block(26..27, 20..20 + army));
        scene.veterans(THEM, block(30..31, 20..26));
        scene.run(26);
        assert_eq!(pull(&mut scene, Lever::Horn(at(27, 22))), None);
        scene.run(15);
        assert!(levers(&scene)[US].freshness(LeverKind::Horn, scene.game.colony()).0 < 850);
        scene.group(THEM).unwrap().causes.iter().find(|it| it.0 == Pressure::Horn).unwrap().1
    };
    assert!(fright(3) >= 10 && fright(6) >= fright(3) + 15);
}

#[test]
fn driven_workers_bring_more_until_they_down_tools_and_a_banquet_restores_them() {
    let town = |is_driven| {
        let mut map = meadow();
        plant(&mut map, Wheat, block(20..28, 4..16));
        let mut scene = Scene::with(map, &["steady", "numb"], "", |setup| {
            setup.rules.buildings.swarm[0].stores.wheat = 900;
            setup.rules.needs.food_per_action = 1;
        });
        let swarm = scene.team(US).buildings[0];
        scene.staff(swarm, 4, Priority::Medium);
        let workers = scene.add_all(US, Worker, block(13..14, 8..12));
        assert_eq!(pull(&mut scene, Lever::Drive(swarm, is_driven)), None);
        scene.run(1500);
        (scene, swarm, workers[0])
    };
    let ((easy, _, rested), (mut scene, swarm, worker)) = (town(false), town(true));
    assert!(scene.team(US).tally.deliveries > easy.team(US).tally.deliveries);
    assert!(scene.feels(worker, SPIRIT) + 10 < easy.feels(rested, SPIRIT));
    scene.within(20_000, |scene| scene.reactions(US).down_tools > 0);

    pull(&mut scene, Lever::Drive(swarm, false));
    let (wheat, spirit) = (scene.building(swarm).stock[Wheat], scene.feels(worker, SPIRIT));
    assert_eq!(pull(&mut scene, Lever::Banquet), None);
    assert!(scene.building(swarm).stock[Wheat] < wheat);
    scene.run(200);
    assert!(scene.feels(worker, SPIRIT) > spirit + 25);
}

#[test]
fn a_flag_that_holds_steadies_and_one_that_terrorises_leaves_dread() {
    let under = |stance| {
        let mut scene = both_steady();
        scene.veterans(US, block(26..27, 20..24));
        let flag = Flag { stance, radius: 2, ..Flag::new(FlagKind::War, at(26, 21), scene.game.colony().rules) };
        scene.order(US, Order::PlantFlag { flag, wanted: 4 });
        scene.build(THEM, Inn, 1, at(31, 26));
        scene.run(250);
        scene.veterans(THEM, block(30..31, 20..24));
        scene.run(50);
        let holds =
            scene.group(US).unwrap().causes.iter().any(|&(cause, points)| cause == Pressure::Hold && points < 0);
        (holds, scene.game.world().resource::<Dread>().at(THEM, at(26, 21)) > 0)
    };
    assert_eq!(under(FlagStance::Assault), (false, false));
    assert_eq!(under(FlagStance::Hold), (true, false));
    assert_eq!(under(FlagStance::Terrorise), (false, true));
}

#[test]
fn a_cairn_turns_dread_into_resolve() {
    let dread_left = |has_cairn: bool| {
        let mut scene = both_steady();
        let torus = scene.game.colony().torus;
        scene.game.world_mut().resource_mut::<Dread>().add(US, torus, at(26, 21), moodswarm::base::Milli::new(80.0));
        has_cairn.then(|| scene.build(US, Cairn, 1, at(25, 21)));
        scene.run(500);
        scene.game.world().resource::<Dread>().at(US, at(26, 21))
    };
    assert!(2 * dread_left(true) < dread_left(false));
}

#[test]
fn a_commander_pulls_levers_and_one_that_reads_no_feelings_pulls_none() {
    let folder = folder_with(&[("blind.ron", r#"(extends: "strategist", reads_feelings: false)"#)]);
    let results = json(folder.path(), "match --map skirmish --players strategist,./blind.ron --ticks 12000 --json");
    let used = |team: usize| {
        let counts = results["teams"][team]["levers"].as_object().unwrap();
        counts.iter().filter(|(name, count)| *name != "assault" && count.as_u64() > Some(0)).count()
    };
    assert!(used(0) >= 3 && used(1) == 0, "{results}");
}

#[test]
fn a_match_saved_in_a_rout_with_levers_in_force_plays_on_alike() {
    let mut game = shipped("skirmish", "strategist,rusher", 3);
    let is_telling = |game: &moodswarm::game::Match| {
        let results = Results::of(game);
        results.teams.iter().any(|team| team.routs > 0) && results.teams.iter().any(|team| team.levers["horn"] > 0)
    };
    while !is_telling(&game) {
        assert!(game.outcome().is_none() && game.tick() < 20_000);
        game.run_until(game.tick() + 50);
    }
    let (folder, tick) = (folder_with(&[]), game.tick());
    let play = "match --map skirmish --players strategist,rusher --seed 3 --json --ticks";
    json(folder.path(), &format!("{play} {tick} --save a.save"));
    let resumed = json(folder.path(), &format!("match --resume a.save --json --ticks {}", tick + 1500));
    assert_eq!(resumed["hash"], json(folder.path(), &format!("{play} {}", tick + 1500))["hash"]);
}
