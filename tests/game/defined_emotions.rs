//! Emotions that only a RON file knows of.

use moodswarm::colony::{Factors, Unit, UnitKind};
use moodswarm::emotion::Emotions;
use moodswarm::game::{Command, Match, Personality};

use crate::scene::*;

const AWED: &str = r##"(extends: "numb", units: (emotions: {
    "awe": (causes: {"teammate_killed": 40, "loud_noise": 10}, half_life: 8, spreads: 0.3,
            effects: [(above: 30, urge: Flee), (above: 10, speed: 0.8)], colour: "#3fb6c9"),
    "tick": (causes: {"loud_noise": 5}),
}))"##;
const FIGHT: &str = r#"(seconds: 60, sides: [
    (player: "none:numb", town: false, units: [(at: (20, 12), count: 12, health: 0.5)], flags: [(at: (24, 12), staff: 12)]),
    (player: "none:numb", town: false, units: [(at: (28, 12), count: 16, skill: 3)], flags: [(at: (24, 12), staff: 16)]),
])"#;

fn with_effect(effect: &str) -> Personality {
    personality(&format!(r#"(extends: "numb", units: (emotions: {{"zeal": (rest: 50, effects: [({effect})])}}))"#))
}

fn fight(ours: Personality, modifiers: bool) -> Match {
    let mut setup = scenario(FIGHT);
    (setup.seats_mut()[0].personality, setup.rules.modifiers) = (ours, modifiers);
    let mut game = Match::new(&setup);
    game.run_until(250);
    game
}

fn total(game: &mut Match, team: moodswarm::base::TeamId, of: fn(&Unit) -> i32) -> i32 {
    let world = game.world_mut();
    world.query::<&Unit>().iter(world).filter(|unit| unit.team == team).map(of).sum()
}

#[test]
fn an_invented_emotion_rises_halves_on_time_spreads_and_urges() {
    let script = r#"(size: (32, 32), ticks: 425, units: [
        (name: "witness", kind: Worker, at: (4, 4), stimuli: [(name: "teammate_killed", from: 1, to: 25)]),
        (name: "near", kind: Worker, at: (5, 4)), (name: "far", kind: Worker, at: (20, 20))])"#;
    let folder = folder_with(&[("awed.ron", AWED), ("p.ron", script)]);
    std::fs::write(folder.path().join("p.csv"), call(folder.path(), "probe p.ron --personality ./awed.ron").1).unwrap();
    let rows = table(&folder.path().join("p.csv"));
    let row =
        |unit: &str, tick: u32| rows.iter().find(|row| row["unit"] == unit && row["tick"] == tick.to_string()).unwrap();
    let awe = |unit, tick| row(unit, tick)["awe"].parse::<f64>().unwrap();
    assert!((38.0..40.0).contains(&awe("witness", 25)), "{}", awe("witness", 25));
    for (tick, share) in [(225, 0.5), (425, 0.25)] {
        assert!((awe("witness", tick) / awe("witness", 25) - share).abs() < 0.002);
    }
    assert!(awe("near", 50) > 20.0 && awe("far", 50) == 0.0 && row("near", 50)["map_awe"] != "0.000");
    assert_eq!([25, 225].map(|tick| &*row("witness", tick)["reaction"]), ["flee", "none"]);
    assert_eq!(row("witness", 25)["unit_tick"], "0.000");
}

#[test]
fn it_changes_a_fight_and_shows_in_the_trace() {
    let folder = folder_with(&[("awed.ron", &AWED.replace("teammate_killed", "hit")), ("fight.ron", FIGHT)]);
    let play = |player| {
        json(folder.path(), &format!("match --scenario fight.ron --players none:{player} --trace t.csv --json"))["teams"][0].clone()
    };
    let (numb, awed) = (play("numb"), play("./awed.ron"));
    assert!(numb["reactions"]["retreat"] == 0 && awed["reactions"]["retreat"].as_u64() > Some(5));
    assert_ne!(awed["hp_per_agent"], numb["hp_per_agent"]);
    let rows = table(&folder.path().join("t.csv"));
    assert!(rows.iter().any(|row| row["team"] == "0" && row["awe"].parse::<f64>().unwrap() > 20.0));
    assert!(rows.iter().all(|row| row["team"] == "0" || row["awe"].is_empty()));
}

#[test]
fn each_factor_does_what_it_says_and_modifiers_false_stops_only_the_gains() {
    let health =
        |effect: &str, modifiers, team| total(&mut fight(with_effect(effect), modifiers), team, |unit| unit.hit_points);
    let [ours, theirs] = [US, THEM].map(|team| health("face: Calm", true, team));
    assert!(health("strike: 1.5", true, THEM) < theirs && health("strike: 0.5", true, THEM) > theirs);
    assert!(health("armour: 2", true, US) > ours && health("armour: 0.5", false, US) < ours);
    assert_eq!([US, THEM].map(|team| health("strike: 2, armour: 2, speed: 2", false, team)), [ours, theirs]);
    let food = |effect| total(&mut fight(with_effect(effect), true), US, |unit| unit.food / 100);
    assert!(food("hunger: 3, armour: 5") < food("armour: 5") - 1000);
    assert!(health("speed: 0, urge: Freeze", true, THEM) > theirs);
}

#[test]
fn workers_with_no_spirit_down_tools() {
    let deliveries = |spirit| {
        let text = format!(
            r#"(map: "meadows", rules: (start: (wheat: 0)), sides: [(player: "none:steady")],
                triggers: [(side: 0, feelings: {{"spirit": {spirit}}})])"#
        );
        let mut game = Match::new(&scenario(&text));
        game.run_until(1000);
        game.colony().teams[US].tally.deliveries
    };
    assert!(deliveries(60) > 0 && deliveries(0) == 0);
}

#[test]
fn one_can_be_added_in_mid_match_and_the_others_keep_their_levels_through_a_save() {
    let mut scene = Scene::new(meadow(), "steady");
    let unit = scene.add(US, UnitKind::Warrior, at(20, 20));
    let level = |scene: &Scene, name| {
        let emotion = scene.game.personality(US).units.named(name).unwrap();
        emotion.level((scene.get(unit), scene.get(unit), scene.get(unit)))
    };
    scene.get_mut::<Emotions>(unit).set_level(0, Default::default(), 90_000);
    scene.run(10);
    let more = r#"(extends: "steady", units: (emotions: {"acedia": (causes: {"bored": 50}, spreads: 0.1, effects: [(above: 20, speed: 0.5)])}))"#;
    scene.game.give(Command::SetPersonality(US, Box::new(personality(more))));
    assert!(level(&scene, "anger") > 80_000 && level(&scene, "acedia") == 0);
    scene.run(300);
    assert_eq!(scene.get::<Factors>(unit).speed.to_f64(), 0.5);

    let folder = tempfile::tempdir().unwrap();
    scene.game.save(&folder.path().join("a.save")).unwrap();
    let mut loaded = Match::load(&folder.path().join("a.save")).unwrap();
    [&mut loaded, &mut scene.game].into_iter().for_each(|game| (0..200).for_each(|_| game.step()));
    assert_eq!(loaded.hash(), scene.game.hash());
}

#[test]
fn a_bad_emotion_is_refused_and_a_useless_one_warned_of() {
    let nine: String = (0..9).map(|number| format!("\"e{number}\": (),")).collect();
    for (emotions, code, words) in [
        (
            r#""awe": (causes: {"loud_nose": 1})"#,
            1,
            "p.ron:2:31: units.emotions.awe.causes.loud_nose: unknown stimulus `loud_nose` (did you mean `loud_noise`?)",
        ),
        (r#""awe": (effects: [(urge: Dance)])"#, 1, "unknown name `Dance`"),
        (r#""awe": (effects: [(sped: 2)])"#, 1, "did you mean `speed`"),
        (r#""awe": (colour: "blue")"#, 1, "six hexadecimal digits"),
        (r#""Fear": ()"#, 1, "units.fear"),
        (&nine, 1, "the limit is 8 emotions"),
        (
            r#""awe": (causes: {"hit": 1}, half_life: 2, effects: [(above: 30, urge: Flee)])"#,
            0,
            "warning: p.ron:2:61: units.emotions.awe.effects.0.above: this threshold can never be reached",
        ),
        (r#""awe": (causes: {"hit": 90}, effects: [(above: 100, speed: 2)])"#, 0, "can never be reached"),
        (r#""awe": (causes: {"hit": 90}, effects: [(above: 10)])"#, 0, "does nothing"),
    ] {
        let folder = folder_with(&[("p.ron", &format!("(units: (emotions: {{\n{emotions}}}))"))]);
        says(folder.path(), "check p.ron", code, words);
    }
}
