use moodswarm::base::{Rect, TeamId};
use moodswarm::colony::*;
use moodswarm::commander::{Deliberation, Difficulty, Drive, Goal, Plans, commander_of};
use moodswarm::files::{FileKind, Library};
use moodswarm::game::{Command, Match};
use moodswarm::map::{self, Resource};

use crate::scene::*;

fn appoint(scene: &mut Scene, name: &str, difficulty: Difficulty) {
    let doctrine = Library::BUILT_IN.source(FileKind::Commanders, name).unwrap().parse().unwrap();
    scene.game.give(Command::SetCommander(US, Box::new(doctrine), difficulty));
}

/// One commander, against a swarm that does nothing.
fn unopposed(map: map::Map, commander: &str, difficulty: Difficulty) -> Scene {
    let home = map.starts[0];
    let mut scene = Scene::with(map, &["numb", "numb"], "", |_| {});
    let cells: Vec<_> = scene.game.colony().torus.ring(Rect::new(home, 4), 1).take(4).collect();
    scene.add_all(US, UnitKind::Worker, cells);
    scene.add(US, UnitKind::Explorer, home);
    appoint(&mut scene, commander, difficulty);
    scene
}

fn shipped_map(name: &str) -> map::Map {
    map::load(&Library::BUILT_IN, name).unwrap().map
}

fn count(game: &Match, kind: BuildingKind) -> usize {
    let buildings = game.colony().teams[US].buildings.iter();
    buildings
        .filter(|&&id| game.world().get::<Building>(game.colony().entities.employer(id)).unwrap().kind == kind)
        .count()
}

#[test]
fn the_strategist_farms_grows_scouts_and_finishes_a_beaten_enemy() {
    let mut scene = unopposed(shipped_map("meadows"), "strategist", Difficulty::Hard);
    scene.within(25_000, |scene| scene.game.outcome().is_some());
    assert!(scene.game.outcome().unwrap().winners.contains(US));
    assert!(scene.team(US).tally.peak_units > 40 && !scene.team(US).area(AreaKind::Forbid).is_empty());
    let thoughts = scene.game.world().get::<Deliberation>(commander_of(scene.game.world(), US).unwrap()).unwrap();
    assert_eq!(thoughts.agitation.len(), Drive::ALL.len());
    assert!(thoughts.decisions.iter().any(|verdict| verdict.goal == Goal::StockInns && verdict.starved_of.is_none()));
}

#[test]
fn a_commander_clears_a_way_to_a_walled_in_enemy() {
    let mut map = shipped_map("skirmish");
    let (torus, swarm) = (map.torus(), Rect::new(map.starts[1], 4));
    plant(&mut map, Resource::Wood, (6..=8).flat_map(|gap| torus.ring(swarm, gap)));
    let mut scene = unopposed(map, "rusher", Difficulty::Hard);
    scene.within(25_000, |scene| scene.game.outcome().is_some());
    assert!(scene.game.outcome().unwrap().winners.contains(US));
}

#[test]
fn every_commander_crosses_water() {
    for commander in Library::BUILT_IN.names(FileKind::Commanders) {
        let mut scene = unopposed(shipped_map("isles"), &commander, Difficulty::Hard);
        let mut doctrine = scene.game.commander(US).unwrap().doctrine.clone();
        for war in doctrine.adaptation.cases.iter_mut().map(|case| &mut case.war).chain([&mut doctrine.war]) {
            (war.attacks_with.0, war.least_skill) = (vec![(0, 5)], 0);
        }
        scene.game.give(Command::SetCommander(US, Box::new(doctrine), Difficulty::Hard));
        scene.within(30_000, |scene| scene.game.outcome().is_some());
        assert!(count(&scene.game, BuildingKind::Pool) > 0, "{commander}");
    }
}

#[test]
fn each_style_shows_in_its_town() {
    let [rusher, turtle, boomer] = ["rusher", "turtle", "boomer"].map(|commander| {
        let mut map = shipped_map("meadows");
        let (torus, swarm) = (map.torus(), Rect::new(map.starts[1], 4));
        plant(&mut map, Resource::Stone, torus.ring(swarm, 2));
        let mut scene = unopposed(map, commander, Difficulty::Hard);
        scene.run(4500);
        let early_army = scene.team(US).tally.count(UnitKind::Warrior);
        scene.run(6500);
        (early_army, scene.team(US).tally.count(UnitKind::Worker), count(&scene.game, BuildingKind::Tower))
    });
    assert!(rusher.0 >= 8 && rusher.0 > boomer.0, "warriors: {rusher:?} {turtle:?} {boomer:?}");
    assert!(2 * boomer.1 > 3 * rusher.1, "workers: {rusher:?} {boomer:?}");
    assert!(turtle.2 >= 3 && turtle.2 > boomer.2 && rusher.2 == 0, "towers: {rusher:?} {turtle:?} {boomer:?}");
}

#[test]
fn an_easier_commander_grows_less() {
    let [easy, normal, hard] = Difficulty::ALL.map(|difficulty| {
        let mut scene = unopposed(shipped_map("meadows"), "strategist", difficulty);
        scene.run(8000);
        scene.team(US).tally.units()
    });
    assert!(easy < normal && normal < hard, "{easy} {normal} {hard}");
}

#[test]
fn a_commander_knows_nothing_of_an_army_in_the_fog() {
    let mut scene = Scene::new(meadow(), "steady");
    appoint(&mut scene, "strategist", Difficulty::Hard);
    scene.add_all(THEM, UnitKind::Warrior, block(40..43, 34..38));
    let known = |scene: &Scene| {
        scene.game.world().get::<Plans>(commander_of(scene.game.world(), US).unwrap()).unwrap().intel.enemy_warriors()
    };
    scene.run(200);
    assert_eq!(known(&scene), 0);
    scene.add(US, UnitKind::Explorer, at(42, 36));
    scene.within(100, |scene| known(scene) > 0);
}

#[test]
fn the_others_play_on_when_one_of_three_is_out() {
    let mut game = shipped("trefoil", "strategist,turtle,boomer", 1);
    game.give(Command::DismissCommander(US));
    let units: Vec<_> = game.colony().entities.units().collect();
    for entity in units {
        let mut unit = game.world_mut().get_mut::<Unit>(entity).unwrap();
        unit.hit_points *= i32::from(unit.team != US);
    }
    game.give(Command::Order(US, Order::Remove(game.colony().teams[US].buildings[0])));
    game.run_until(4000);
    assert!(!game.colony().teams[US].is_playing() && game.outcome().is_none());
    assert!([1, 2].iter().all(|&team| game.colony().teams[TeamId(team)].tally.units() > 20));
}
