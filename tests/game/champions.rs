use std::collections::BTreeSet;

use moodswarm::base::{Milli, UnitId};
use moodswarm::champion::*;
use moodswarm::colony::UnitKind::Warrior;
use moodswarm::colony::{AreaKind, Order, Unit};
use moodswarm::emotion::Fear;
use moodswarm::files::Source;
use moodswarm::game::{Command, Match};

use crate::scene::*;

fn mind(name: &str, own: &str) -> Mind {
    let character: Character = Source::new("mind.ron", &format!("(name: {name:?}, own: ({own}))")).parse().unwrap();
    Mind::new(&character, &Repertoire::default())
}

fn emotions(mind: &Mind) -> BTreeSet<Occ> {
    mind.affect.feelings.iter().map(|feeling| feeling.emotion).collect()
}

/// Deliberates until it acts, and gives the action's effects to the world.
fn act(mind: &mut Mind) -> Option<String> {
    let step = (0..1000).find_map(|_| mind.deliberate(None))?;
    let action = mind.action(step.action).unwrap().clone();
    assert!(mind.beliefs.all(&action.needs), "{} was not possible", action.name);
    action.effects.iter().for_each(|effect| mind.beliefs.learn(effect));
    Some(action.name)
}

fn believe(mind: &mut Mind, facts: &[&str]) {
    facts.iter().for_each(|&fact| mind.beliefs.learn(&fact.into()));
}

fn gambler(chance: f64, dread: u32) -> Mind {
    let goal = format!(r#"goals: [(name: "win", success: ["won"], failure: ["lost"], importance: 6, dread: {dread})]"#);
    let mut mind = mind("A", &format!(r#"actions: [(name: "bet", effects: ["won"], chance: {chance})], {goal}"#));
    assert!((0..5).any(|_| mind.deliberate(None).is_some()));
    mind
}

#[test]
fn each_of_the_22_emotions_is_reached() {
    let mut reached = BTreeSet::new();
    for subject in ["A", "B"] {
        for (desire, other, praise) in [(6, 6, 6), (6, -6, -6), (-6, 6, 6), (-6, -6, -6)] {
            let rule = format!(
                r#"action: "act", desirability: {desire}, for_other: {other}, praiseworthiness: {praise}, liking: {desire}"#
            );
            let mut mind = mind("A", &format!("rules: [({rule})]"));
            mind.perceive(&Event::new(subject, "act", "C"));
            assert!(
                mind.affect.feelings.iter().all(|feeling| feeling.cause.contains("act") && !feeling.target.is_empty())
            );
            reached.extend(emotions(&mind));
        }
    }
    assert_eq!(reached.len(), 16);
    for (end, has_lost_heart, follows) in [
        ("won", false, Occ::Satisfaction),
        ("lost", false, Occ::Disappointment),
        ("won", true, Occ::Relief),
        ("lost", true, Occ::FearsConfirmed),
    ] {
        let mut mind = gambler(0.7, 8);
        assert!(mind.affect.of(Occ::Hope).0 > 0 && mind.affect.of(Occ::Fear).0 > 0);
        reached.extend(emotions(&mind));
        if has_lost_heart {
            // A black mood tips the balance while the bet is still open.
            mind.affect.mood = Milli::new(-5.0);
            mind.deliberate(Some("win"));
            mind.affect.mood = Milli::ZERO;
        }
        believe(&mut mind, &[end]);
        mind.deliberate(None);
        assert_eq!(emotions(&mind), BTreeSet::from([follows]), "hope and fear end with their goal");
        reached.insert(follows);
    }
    assert_eq!(reached.len(), 22);
}

#[test]
fn opposite_stakes_in_one_event_give_opposite_feelings() {
    let rules = r#"rules: [
        (subject: "self", action: "rob", desirability: 6, for_other: -6),
        (target: "self", action: "rob", desirability: -6, for_other: 6),
    ]"#;
    let [thief, victim] = ["A", "B"].map(|name| {
        let mut mind = mind(name, rules);
        mind.perceive(&Event::new("A", "rob", "B"));
        mind
    });
    assert_eq!(emotions(&thief), BTreeSet::from([Occ::Joy, Occ::Gloating]));
    assert_eq!(emotions(&victim), BTreeSet::from([Occ::Distress, Occ::Resentment]));
    assert_eq!(thief.affect.mood.0, -victim.affect.mood.0);
}

#[test]
fn intensity_mood_and_decay_follow_fatimas_figures() {
    let mut mind = mind("A", r#"rules: [(action: "gift", desirability: 6), (action: "loss", desirability: -6)]"#);
    assert_eq!(mind.perceive(&Event::new("B", "gift", "A")), [(Occ::Joy, Milli::new(5.0))]);
    assert_eq!(mind.affect.mood, Milli::new(1.5));
    assert_eq!(mind.perceive(&Event::new("B", "loss", "A")), [(Occ::Distress, Milli::new(6.0 - 0.45 - 1.0))]);
    (0..50).for_each(|_| mind.pass_time(10));
    assert!((2450..=2500).contains(&mind.affect.of(Occ::Joy).0));
}

const BLOCKS: &str = r#"
    actions: [
        (name: "move ?b from ?x to ?y", with: {"b": ["A", "B", "C"], "x": ["A", "B", "C"], "y": ["A", "B", "C"]},
         needs: ["?b on ?x", "?b clear", "?y clear"], effects: ["?b on ?y", "?x clear", "not ?b on ?x", "not ?y clear"]),
        (name: "lift ?b onto ?y", with: {"b": ["A", "B", "C"], "y": ["A", "B", "C"]},
         needs: ["?b on table", "?b clear", "?y clear"], effects: ["?b on ?y", "not ?b on table", "not ?y clear"]),
        (name: "put ?b down from ?x", with: {"b": ["A", "B", "C"], "x": ["A", "B", "C"]},
         needs: ["?b on ?x", "?b clear"], effects: ["?b on table", "?x clear", "not ?b on ?x"]),
    ],
    goals: [(name: "stack", success: ["A on B", "B on C"])],
"#;
const SUSSMAN: [&str; 5] = ["C on A", "A on table", "B on table", "B clear", "C clear"];

#[test]
fn the_planner_solves_the_sussman_anomaly() {
    let mut mind = mind("A", BLOCKS);
    believe(&mut mind, &SUSSMAN);
    assert_eq!(
        std::iter::from_fn(|| act(&mut mind)).collect::<Vec<_>>(),
        ["put C down from A", "lift B onto C", "lift A onto B"]
    );
    assert!(mind.intentions.is_empty() && mind.affect.of(Occ::Satisfaction).0 > 0);
}

#[test]
fn the_planner_repairs_a_plan_when_the_world_changes_under_it() {
    let interfere = |facts: &[&str]| {
        let mut mind = mind("A", BLOCKS);
        believe(&mut mind, &SUSSMAN);
        act(&mut mind);
        believe(&mut mind, facts);
        let rest: Vec<_> = std::iter::from_fn(|| act(&mut mind)).collect();
        assert!(mind.beliefs.all(&["A on B".into(), "B on C".into()]), "{rest:?}");
        rest
    };
    assert_eq!(
        interfere(&["C on B", "not C on table", "not B clear"]),
        ["put C down from B", "lift B onto C", "lift A onto B"]
    );
    assert_eq!(interfere(&["B on C", "not B on table", "not C clear"]), ["lift A onto B"]);
}

#[test]
fn a_goal_with_no_plan_fails_within_its_budget() {
    let mut mind = mind("A", &BLOCKS.replace(r#""B on C"]"#, r#""B on A"]"#));
    believe(&mut mind, &SUSSMAN);
    assert!((0..1100).all(|_| mind.deliberate(None).is_none()));
    assert!(mind.intentions.is_empty() && !emotions(&mind).contains(&Occ::Hope));
}

#[test]
fn each_kind_of_goal_link_bears_on_the_other_goal() {
    let linked = |kind: &str, facts: &[&str]| {
        let goals = format!(
            r#"goals: [(name: "arm", when: ["never"], success: ["armed"], links: [(kind: {kind}, to: "win", factor: 2)]),
                       (name: "win", success: ["won"], dread: 0)]"#
        );
        let mut mind = mind(
            "A",
            &format!(
                r#"actions: [(name: "fight", effects: ["won"], chance: 0.4), (name: "get armed", effects: ["armed"])], {goals}"#
            ),
        );
        mind.deliberate(None);
        believe(&mut mind, facts);
        mind
    };
    let chance =
        |mut mind: Mind| (0..5).find_map(|_| mind.deliberate(None)).map(|_| mind.intentions[0].prospect.chance.0);
    assert_eq!(
        [linked("Facilitative", &[]), linked("Facilitative", &["armed"]), linked("Inhibitory", &["armed"])].map(chance),
        [400, 800, 200].map(Some)
    );
    let mut needy = linked("Necessary", &[]);
    assert!(std::iter::from_fn(|| act(&mut needy)).any(|action| action == "get armed"));
    let mut lucky = linked("Sufficient", &["armed"]);
    assert!(act(&mut lucky).is_none() && lucky.affect.of(Occ::Satisfaction).0 > 0);
}

#[test]
fn a_plan_that_frightens_it_is_given_up_for_a_safer_one() {
    let actions = r#"(name: "leap", effects: ["across"], risks: [(fact: "hurt", chance: 0.9)]),
                     (name: "wade", needs: ["barefoot"], effects: ["across"]), (name: "unlace", effects: ["barefoot"])"#;
    for (care, first) in [(1, "leap"), (10, "unlace")] {
        let wants = format!(
            r#"goals: [(name: "cross", success: ["across"])], interests: [(name: "be safe", protects: "not hurt", importance: {care})]"#
        );
        assert_eq!(act(&mut mind("A", &format!("actions: [{actions}], {wants}"))).unwrap(), first);
    }
}

/// Eight of ours at a guard post, against ten who come for it.
fn battle(character: &str, seed: u64) -> (Scene, Vec<UnitId>) {
    let mut scene = Scene::with(meadow(), &["steady", "numb"], "", |setup| {
        setup.seed = seed;
        setup.seats_mut()[0].personality.champion.character = character.to_owned();
    });
    scene.order(US, Order::Paint { area: AreaKind::Guard, cells: block(26..29, 20..24).collect(), on: true });
    let band = scene.veterans(US, block(26..28, 20..24));
    scene.run(100);
    scene.veterans(THEM, block(36..38, 19..25));
    scene.flag(THEM, moodswarm::colony::FlagKind::War, at(27, 22), 20);
    (scene, band)
}

#[test]
fn a_hopeful_champion_steadies_its_band_and_a_fleeing_one_frightens_it() {
    for seed in 1..=3 {
        let [hopeful, fleeing] = ["bram", "pim"].map(|character| {
            let (mut scene, band) = battle(character, seed);
            let (mut sway, mut fled) = (Vec::new(), false);
            scene.within(1000, |scene| {
                fled |= scene.game.champion(US).unwrap().deed() == Deed::Flee;
                let causes = scene.group(US).into_iter().flat_map(|group| &group.causes);
                sway.extend(causes.filter(|it| it.0 == moodswarm::emotion::Pressure::Champion).map(|it| it.1));
                band.iter().any(|&unit| scene.get::<Fear>(unit).is_running() || scene.unit(unit).hit_points <= 75)
                    && !sway.is_empty()
            });
            (sway.iter().min().copied(), sway.iter().max().copied(), fled)
        });
        assert!(hopeful.0 < Some(0) && hopeful.1 < Some(0), "{hopeful:?}");
        assert!(fleeing.1 > Some(0) && fleeing.2, "{fleeing:?}");
    }
}

#[test]
fn a_successor_rises_and_inherits_the_grudge() {
    let mut scene = Scene::with(meadow(), &["steady", "steady"], "", |_| {});
    scene.add_all(US, Warrior, block(26..28, 20..24));
    scene.add_all(THEM, Warrior, block(30..32, 20..24));
    scene.within(200, |scene| scene.game.champion(US).is_some_and(|champion| champion.rival.is_some()));
    let [first, rival] = [US, THEM].map(|team| scene.game.champion(team).unwrap().clone());
    assert!(first.mind.name() != rival.mind.name() && first.band.len() == 5);
    scene.get_mut::<Unit>(first.unit).hit_points = 0;
    for enemy in rival.band.iter().chain([&rival.unit]) {
        scene.get_mut::<Unit>(*enemy).hit_points = 0;
    }
    scene.within(100, |scene| scene.game.champion(US).is_none());
    scene.within(900, |scene| scene.game.champion(US).is_some_and(|heir| heir.mind.affect.of(Occ::Distress).0 > 0));
    let heir = scene.game.champion(US).unwrap();
    assert!(heir.mind.name() != first.mind.name() && heir.grudges.contains_key(rival.mind.name()));
}

#[test]
fn champions_pursue_their_goals_in_real_matches_unless_turned_off() {
    let mut pursued = BTreeSet::new();
    for (players, seed) in [
        ("rusher:hothead,strategist:timid", 1),
        ("strategist:hothead,rusher:gloomy", 2),
        ("strategist,turtle:cheerful", 3),
    ] {
        let mut game = shipped("skirmish", players, seed);
        while game.tick() < 15_000 && game.outcome().is_none() {
            game.run_until(game.tick() + 100);
            pursued.extend(
                champions_of(game.world()).into_iter().flat_map(|(_, champion)| champion.mind.pursued.keys().cloned()),
            );
        }
    }
    for goal in ["hold the line", "raid the fields", "avenge a friend", "stay alive", "defend the town"] {
        assert!(pursued.contains(goal), "{goal} is not among {pursued:?}");
    }
    for (personality, allowed) in [("numb", true), ("steady", false)] {
        let mut scene = Scene::with(meadow(), &[personality, "numb"], "", |setup| {
            let players = [personality, "numb"].map(moodswarm::game::Player::person);
            let rules = setup.rules.clone();
            *setup = moodswarm::game::Setup::with_champions(
                &moodswarm::files::Library::BUILT_IN,
                meadow(),
                &players,
                &Default::default(),
                allowed,
            )
            .unwrap();
            setup.rules = rules;
        });
        scene.add_all(US, Warrior, block(14..16, 8..12));
        scene.run(200);
        assert!(scene.game.champion(US).is_none());
    }
}

#[test]
fn saves_and_replays_keep_plans_and_advice() {
    let (mut scene, _) = battle("bram", 1);
    scene.game.start_recording();
    scene.game.give(Command::advise(&scene.game, US, "Hold your ground!"));
    scene.within(600, |scene| scene.game.champion(US).unwrap().doing.is_some());
    let folder = tempfile::tempdir().unwrap();
    scene.game.save(&folder.path().join("a.save")).unwrap();
    let mut loaded = Match::load(&folder.path().join("a.save")).unwrap();
    let [before, after] = [&scene.game, &loaded].map(|game| game.champion(US).unwrap());
    assert!(after.counsel[0].settles() && after.counsel == before.counsel && after.doing == before.doing);
    assert_eq!(after.mind.intentions[0].plans, before.mind.intentions[0].plans);

    scene.game.give(Command::advise(&scene.game, US, "run away"));
    loaded.give(Command::advise(&loaded, US, "run away"));
    scene.run(100);
    loaded.run_until(scene.game.tick());
    let mut playback = scene.game.replay().unwrap();
    playback.seek(scene.game.tick() - 1).unwrap();
    assert_eq!(playback.game().champion(US).unwrap().counsel[1].heard, "run away");
    playback.step().unwrap();
    assert_eq!(
        (loaded.hash(), playback.game().hash(), playback.drifted_at()),
        (scene.game.hash(), scene.game.hash(), None)
    );
}
