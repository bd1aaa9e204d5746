//! Banners, routs, dread, and the ways in which a match or a war ends.

use moodswarm::colony::BuildingKind::*;
use moodswarm::colony::UnitKind::*;
use moodswarm::colony::*;
use moodswarm::emotion::*;
use moodswarm::files::{FileKind, Library, Source};
use moodswarm::game::{Match, Player, Results, Scenario, Setup};

use crate::scene::*;

fn play(name: &str, players: &[&str], seed: u64) -> Results {
    let source = Source::new("shipped.ron", &built_in(FileKind::Scenarios, name));
    let (scenario, _) = Scenario::read(&Library::BUILT_IN, &source).unwrap();
    let players: Vec<Player> = players.iter().map(|player| player.parse().unwrap()).collect();
    let mut setup = Setup::of_scenario(&Library::BUILT_IN, scenario, &players, true).unwrap();
    setup.seed = seed;
    let mut game = Match::new(&setup);
    game.run_until(10_000);
    Results::of(&game)
}

fn points(scene: &Scene, cause: Pressure) -> i32 {
    scene.group(US).and_then(|group| group.causes.iter().find(|it| it.0 == cause)).map_or(0, |it| it.1)
}

#[test]
fn an_outnumbered_group_gives_warning_then_breaks_and_lives_unless_numb() {
    for (personality, breaks) in [("steady", true), ("numb", false)] {
        let mut scene = Scene::new(meadow(), personality);
        let band = scene.veterans(US, block(26..27, 20..24));
        scene.veterans(THEM, block(29..32, 20..24));
        let mut banners = Vec::new();
        for _ in 0..200 {
            scene.run(1);
            banners.extend(scene.group(US).map(|group| group.banner));
        }
        let first = |banner| banners.iter().position(|&it| it == banner);
        assert_eq!(first(Banner::Broken).is_some(), breaks);
        assert_eq!(scene.reactions(US).retreat >= 4, breaks);
        if breaks {
            assert!(first(Banner::Wavering).unwrap() + 50 <= first(Banner::Broken).unwrap());
            assert!(band.iter().all(|&unit| scene.is_alive(unit) && scene.get::<Morale>(unit).is_shaken));
            assert!(band.iter().all(|&unit| scene.feels(unit, SPIRIT) < 55));
        }
    }
}

#[test]
fn fear_weighs_strength_and_not_heads() {
    let odds = |skill| {
        let mut scene = Scene::new(meadow(), "steady");
        scene.veterans(US, block(26..27, 20..24));
        for foe in scene.add_all(THEM, Warrior, block(29..30, 20..24)) {
            scene.get_mut::<Unit>(foe).skills[Skill::Fighting] = skill;
        }
        scene.run(22);
        scene.group(US).unwrap().odds.0
    };
    assert!(odds(0) < 900 && (950..1050).contains(&odds(1)) && odds(3) > 1400);
}

#[test]
fn the_untrained_lose_heart_away_from_home_and_a_tower_steadies() {
    let causes = |prepare: fn(&mut Scene)| {
        let mut scene = Scene::new(meadow(), "steady");
        prepare(&mut scene);
        scene.add_all(US, Warrior, block(26..27, 20..24));
        scene.add_all(THEM, Warrior, block(29..30, 20..24));
        scene.run(32);
        [Pressure::Green, Pressure::Shelter].map(|cause| points(&scene, cause).signum())
    };
    assert_eq!(causes(|_| {}), [1, 0]);
    assert_eq!(causes(|scene| _ = scene.build(US, Tower, 1, at(23, 20))), [0, -1]);
}

#[test]
fn a_line_breaks_from_two_sides_sooner_than_from_one_and_most_of_it_lives() {
    let [pincer, head_on] = ["pincer", "head_on"].map(|name| (1..=8).map(|seed| play(name, &[], seed)).collect());
    let wins = |games: &Vec<Results>| games.iter().filter(|it| it.winner == Some(0)).count();
    assert!(wins(&pincer) >= wins(&head_on) + 3, "{} and {}", wins(&pincer), wins(&head_on));
    assert!(pincer.iter().all(|it| it.teams[1].deaths < 10));
}

#[test]
fn a_hothead_takes_the_bait_that_a_stoic_leaves() {
    let trapped = |who| (1..=6).filter(|&seed| play("trap", &["none:steady", who], seed).winner == Some(0)).count();
    assert!(trapped("none:hothead") >= 3);
    assert_eq!(trapped("none:stoic"), 0);
}

#[test]
fn dread_stays_where_friends_died_for_that_team_alone_and_fades_in_minutes() {
    let mut scene = Scene::with(meadow(), &["steady"; 2], "", |_| {});
    scene.add(US, Worker, at(10, 14));
    for victim in scene.add_all(US, Worker, block(26..27, 20..23)) {
        scene.get_mut::<Unit>(victim).hit_points = 1;
    }
    scene.add_all(THEM, Warrior, scene.game.colony().torus.ring(at(26, 21).into(), 2).collect::<Vec<_>>());
    let dread = |scene: &Scene, team, cell| scene.game.world().resource::<Dread>().at(team, cell);
    scene.within(300, |scene| scene.team(US).tally.deaths == 3);
    scene.run(50);
    let fresh = dread(&scene, US, at(26, 21));
    assert!(fresh > FULL / 8, "{fresh}");
    assert_eq!([dread(&scene, THEM, at(26, 21)), dread(&scene, US, at(50, 5))], [0, 0]);
    scene.run(75 * 25);
    assert!((fresh / 3..2 * fresh / 3).contains(&dread(&scene, US, at(26, 21))));
}

#[test]
fn a_beaten_commander_surrenders_with_people_left_and_a_numb_one_never_does() {
    let ending = |players| {
        let mut game = shipped("skirmish", players, 1);
        game.run_until(40_000);
        let results = Results::of(&game);
        (results.end, results.winner, results.teams[1].peak_units > 0)
    };
    assert_eq!(ending("strategist,plodder:steady"), ("surrender", Some(0), true));
    assert_eq!(ending("strategist,plodder:numb"), ("elimination", Some(0), true));
}

#[test]
fn a_person_can_resign() {
    let mut scene = Scene::new(meadow(), "steady");
    scene.add(US, Worker, at(14, 14));
    scene.add(THEM, Worker, at(40, 30));
    scene.order(US, Order::Resign);
    scene.within(100, |scene| scene.game.outcome().is_some());
    let results = Results::of(&scene.game);
    assert_eq!((results.end, results.winner), ("surrender", Some(1)));
}

#[test]
fn a_truce_needs_both_sides_and_a_third_team_and_stops_the_blows_until_it_is_broken() {
    let mut two = Scene::new(meadow(), "numb");
    two.order(US, Order::OfferTruce(THEM));
    assert_eq!(two.refusal(), Some(Refusal::NoCommonEnemy));

    let mut map = meadow();
    map.starts.push(at(8, 36));
    let mut scene = Scene::with(map, &["numb"; 3], "", |_| {});
    scene.order(US, Order::OfferTruce(THEM));
    assert!(scene.team(US).fights(THEM));
    scene.order(THEM, Order::OfferTruce(US));
    let ours = scene.add(US, Warrior, at(26, 20));
    scene.add(THEM, Warrior, at(27, 20));
    scene.flag(US, FlagKind::War, at(26, 20), 1);
    scene.flag(THEM, FlagKind::War, at(26, 20), 1);
    let whole = scene.unit(ours).hit_points;
    scene.run(200);
    assert_eq!(scene.unit(ours).hit_points, whole);
    scene.order(THEM, Order::BreakTruce(US));
    scene.within(300, |scene| scene.unit(ours).hit_points < whole);
}
