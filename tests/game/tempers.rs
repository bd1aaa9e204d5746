//! Commanders' emotions: the thesis's numbers through a probe, and then in matches.

use std::collections::BTreeSet;
use std::fs;

use moodswarm::base::TeamId;
use moodswarm::colony::{BuildingKind, Ending, Flag, FlagKind, UnitKind};
use moodswarm::commander::emotions::Emotion::*;
use moodswarm::commander::emotions::*;
use moodswarm::commander::{Deliberation, Difficulty, Goal, Plans, Stage};
use moodswarm::files::{FileKind, Library, Source as Text};
use moodswarm::game::{Command, LiveFiles, Match, Personality, Results};
use moodswarm::lab::{Row, Script};
use moodswarm::language::MAX_CHAT_CHARS;

use crate::scene::*;

struct Trace(Vec<(Feelings, Vec<&'static str>, String)>);

fn personality(commander: &str) -> Personality {
    Text::new("test.ron", &format!("(commander: ({commander}))")).parse().unwrap()
}

fn probe(commander: &str, ticks: u32, briefing: &str) -> Trace {
    let script: Script =
        Text::new("script.ron", &format!("(ticks: {ticks}, commander: ({briefing}))")).parse().unwrap();
    let (rules, mut rows) = (Library::BUILT_IN.source(FileKind::Rules, "rules").unwrap().parse().unwrap(), Vec::new());
    let run = script.run(&personality(commander), rules, |row| {
        let Row::Commander(it) = row else { return Err(()) };
        rows.push((it.feelings, it.effects, it.notes.iter().map(ToString::to_string).collect()));
        Ok(())
    });
    run.map(|()| Trace(rows)).unwrap()
}

impl Trace {
    fn at(&self, tick: usize, emotion: Emotion) -> u32 {
        self.0[tick - 1].0.of(emotion)
    }

    fn said(&self, tick: usize) -> &str {
        &self.0[tick - 1].2
    }

    fn ticks_of(&self, effect: &str) -> Vec<usize> {
        (1..).zip(&self.0).filter(|(_, row)| row.1.contains(&effect)).map(|(tick, _)| tick).collect()
    }
}

/// A taunt gives exactly this much of an emotion.
fn stung(emotion: Emotion, by: u32) -> String {
    let how = match emotion {
        Happiness => "reading: Good",
        Sadness => "reading: Loss, copes_with: []",
        Anger => "reading: Loss, copes_with: [Stock]",
        Fear => "reading: Threat, copes_with: []",
    };
    format!(r#"appraisals: {{"taunted": (base: {by}, cooldown: 0, {how})}},"#)
}

const TAUNT: &str = "events: [(source: Taunted, at: 10)],";

#[test]
fn a_swarm_built_with_a_lead_of_one_gives_180_happiness_which_falls_by_2_a_second() {
    for (lead, expected) in [(-3, 45), (-1, 90), (0, 135), (1, 180), (2, 225)] {
        let trace = probe("", 260, &format!("events: [(source: SwarmBuilt, at: 1)], states: [(lead: {lead})]"));
        assert_eq!((trace.at(1, Happiness), trace.at(250, Happiness)), (expected, expected - 20));
    }
}

#[test]
fn annex_cs_example_scores_1() {
    let now = CounterRank::of(25 * 50, 3 * 500);
    assert_eq!((now, CounterRank::Normal.steps() - now.steps()), (CounterRank::Low, 1));
    assert_eq!([199, 200, 400, 401].map(|value| CounterRank::of(value, 100).steps()), [0, 1, 1, 2]);
}

#[test]
fn a_loss_angers_if_it_can_be_made_good_and_else_saddens() {
    let lost = "events: [(source: SwarmLost, at: 1)],";
    assert_eq!(probe("", 1, lost).said(1), "Lost a swarm, can rebuild: anger +180");
    let poor = format!("{lost} states: [(ranks: {{Stock: Low, Income: Low, Production: None}})]");
    assert_eq!(probe("", 1, &poor).said(1), "Lost a swarm, cannot rebuild: sadness +180");
}

#[test]
fn fear_goes_when_its_threat_goes_and_coping_lessens_it() {
    let threats = "events: [(source: EnemyMoreSwarms, at: 1, until: 260), (source: EnemyRaiders, at: 1, until: 510)],";
    let trace = probe("", 520, threats);
    assert!(
        trace.at(260, Fear) > 130 && (30..45).contains(&trace.at(261, Fear)),
        "{} {}",
        trace.at(260, Fear),
        trace.at(261, Fear)
    );
    assert!(trace.at(510, Fear) > 0 && trace.at(511, Fear) == 0);
    let raiders = |rank| {
        probe("", 1, &format!("events: [(source: EnemyRaiders, at: 1)], states: [(ranks: {{Defences: {rank}}})]"))
    };
    assert_eq!([raiders("None").at(1, Fear), raiders("High").at(1, Fear)], [90, 22]);
}

#[test]
fn high_income_cools_down_for_three_minutes() {
    let trace = probe(
        "",
        4600,
        "events: [(source: IncomeHigh, at: 1), (source: IncomeHigh, at: 4500), (source: IncomeHigh, at: 4501)]",
    );
    assert_eq!([1, 4500, 4501].map(|tick| trace.said(tick).contains("Income is high")), [true, false, true]);
}

#[test]
fn a_stance_holds_for_60_seconds() {
    for (emotion, stance) in [(Anger, "aggressive"), (Fear, "passive"), (Sadness, "passive")] {
        let ticks = probe(&stung(emotion, 185), 2000, TAUNT).ticks_of(stance);
        assert_eq!((ticks[0], ticks.len()), (50, 60 * 25));
        assert!(probe(&stung(emotion, 175), 200, TAUNT).ticks_of(stance).is_empty());
    }
}

#[test]
fn a_stance_is_suspended_under_attack() {
    let briefing = format!("{TAUNT} states: [(from: 200, under_attack: true), (from: 400, under_attack: false)]");
    let ticks = probe(&stung(Sadness, 400), 500, &briefing).ticks_of("passive");
    assert_eq!([100, 300, 450].map(|tick| ticks.contains(&tick)), [true, false, true]);
}

#[test]
fn it_quits_on_501_anger_in_15_seconds_and_not_on_499_or_a_slow_rise_or_with_a_strong_army() {
    let quits = |by, briefing: &str| !probe(&stung(Anger, by), 1000, briefing).ticks_of("rage_quit").is_empty();
    assert!(quits(501, TAUNT) && !quits(499, TAUNT));
    let twice = |gap: u32| format!("events: [(source: Taunted, at: 10), (source: Taunted, at: {})]", 10 + 25 * gap);
    assert!(quits(300, &twice(14)) && !quits(300, &twice(17)));
    assert!(!quits(1000, &format!("{TAUNT} states: [(ranks: {{Army: High}})]")));
    assert!(!quits(1000, &format!("{TAUNT} states: [(lead: 2)]")));
    let swarms = "(source: SwarmBuilt, at: 1),".repeat(5);
    assert!(!quits(600, &format!("events: [{swarms} (source: Taunted, at: 10)]")));
}

#[test]
fn anger_fights_on_at_bad_odds_and_fear_retreats_at_good_ones() {
    let battle = |emotion, by, odds| {
        probe(&stung(emotion, by), 75, &format!("{TAUNT} states: [(odds: {odds})]")).said(75).to_owned()
    };
    assert_eq!(battle(Anger, 250, 0.41), "Odds 41%, felt 58%: fights on");
    assert_eq!(battle(Fear, 250, 0.6), "Odds 60%, felt 43%: retreats");
    assert_eq!(battle(Fear, 90, 0.1), "");
}

#[test]
fn every_standard_trigger_can_fire() {
    for (name, appraisal) in CommanderEmotionSettings::default().appraisals.0 {
        let briefing = format!("events: [(source: {:?}, at: 1)]", appraisal.source.unwrap());
        let trace = probe(&format!(r#"appraisals: {{"{name}": (enabled: true)}}"#), 1, &briefing);
        assert!(Emotion::ALL.iter().any(|&emotion| trace.at(1, emotion) > 0), "{name}");
    }
    let standard = CommanderEmotionSettings::default().effects.0;
    for (name, effect) in &standard {
        let switches: String =
            standard.keys().map(|other| format!(r#""{other}": (enabled: {}),"#, other == name)).collect();
        let briefing = format!("{TAUNT} states: [(from: 60, odds: 0.5, ruined: true)]");
        let trace = probe(&format!("{} effects: {{{switches}}}", stung(effect.emotion, 700)), 100, &briefing);
        assert!(trace.0.iter().any(|row| !row.1.is_empty()) && trace.0[5].1.is_empty(), "{name}");
    }
}

#[test]
fn the_probe_command_traces_a_commander() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("s.ron"),
        "(ticks: 1, commander: (events: [(source: SwarmBuilt, at: 1)], states: [(lead: 1)]))",
    )
    .unwrap();
    let (_, out, _) = call(folder.path(), "probe s.ron --personality eaip");
    assert!(
        out.ends_with("events\n1,commander,,,,,,,180.000,0.000,0.000,0.000,,Built a swarm: happiness +180\n"),
        "{out}"
    );
}

#[test]
fn an_unknown_source_effect_field_or_trigger_is_named_with_its_line_and_the_nearest_name() {
    let cases = [
        (r#"appraisals: {"x": (source: SwarmLast)}"#, "`SwarmLost`"),
        (r#"effects: {"x": (effect: Stanse)}"#, "`Stance`"),
        (r#"effects: {"stance": (treshold: 5)}"#, "`threshold`"),
        (r#"appraisals: {"swarm_bilt": (base: 5)}"#, "`swarm_built`"),
        (r#"appraisals: {"x": (source: Periodic, conditions: [(measure: Minutes)])}"#, "`Minute`"),
    ];
    for (line, nearest) in cases {
        let message =
            Text::new("p.ron", &format!("(\ncommander: (\n{line}\n))")).parse::<Personality>().unwrap_err().to_string();
        assert!(message.starts_with("p.ron:3:") && message.contains(&format!("did you mean {nearest}?")), "{message}");
    }
}

/// From now on, the team's commander is full of one emotion.
fn fill_with(game: &mut Match, team: TeamId, emotion: Emotion, effects: &str) {
    let settings = stung(emotion, 600)
        .replace("taunted\": (", "always\": (source: Periodic, ")
        .replace("[Stock]", "[SwarmLead, Income]");
    let settings = format!(r#"{settings} effects: {{"rage_quit": (enabled: false), {effects}}}"#);
    game.give(Command::SetPersonality(team, Box::new(personality(&settings))));
}

fn against_nobody(ticks: u32) -> Match {
    let mut game = shipped("meadows", "turtle:stoic,turtle:numb", 1);
    game.give(Command::DismissCommander(THEM));
    let swarm = game.colony().teams[THEM].buildings[0];
    game.give(Command::Order(THEM, moodswarm::colony::Order::Breed { employer: swarm, mix: [0; 3] }));
    game.run_until(ticks);
    game
}

fn stage(game: &Match) -> Stage {
    game.of_commander::<Plans>(US).unwrap().campaign.stage
}

#[test]
fn anger_sends_a_turtle_out_with_shaky_flags_and_sadness_calls_it_home() {
    let mut game = against_nobody(6500);
    assert_eq!(stage(&game), Stage::Home);
    fill_with(&mut game, US, Anger, "");
    game.run_until(7000);
    let (Stage::Gathering(meant) | Stage::Assault(meant)) = stage(&game) else {
        panic!("{:?} {:?}", game.of_commander::<Plans>(US), game.of_commander::<EmotionEffects>(US))
    };
    let flags = game.colony().teams[US]
        .flags
        .iter()
        .map(|&id| game.world().get::<Flag>(game.colony().entities.employer(id)).unwrap());
    let miss = flags
        .filter(|flag| flag.kind == FlagKind::War)
        .map(|flag| game.colony().torus.distance(flag.cell, meant))
        .min();
    assert!(miss.is_some_and(|cells| (1..=9).contains(&cells)), "{miss:?}");

    game.give(Command::SetPersonality(US, Box::new(personality("enabled: false"))));
    fill_with(&mut game, US, Sadness, r#""forget": (enabled: true)"#);
    game.run_until(7400);
    for flag in game.colony().teams[US].flags.clone() {
        game.give(Command::Order(US, moodswarm::colony::Order::Remove(flag)));
    }
    game.run_until(7600);
    assert_eq!(stage(&game), Stage::Home);
    let scouting = game.of_commander::<Deliberation>(US).unwrap().decisions.iter().find(|it| it.goal == Goal::Scout);
    assert!(
        game.of_commander::<EmotionEffects>(US).unwrap().forgets && scouting.is_none_or(|it| it.starved_of.is_some())
    );
}

#[test]
fn mood_shifts_the_drives_priorities_and_the_units_thresholds() {
    let mut game = against_nobody(4000);
    let priority = |game: &Match| {
        game.of_commander::<Deliberation>(US)
            .unwrap()
            .decisions
            .iter()
            .find(|it| it.goal == Goal::StockInns)
            .unwrap()
            .priority
    };
    let calm = priority(&game);
    fill_with(
        &mut game,
        US,
        Fear,
        r#""unnerve": (enabled: true), "hoard": (effect: ShiftPriority, emotion: Fear, drive: Food)"#,
    );
    game.run_until(4500);
    assert!(priority(&game) > calm + 50);
    assert!(game.world().resource::<moodswarm::emotion::NerveBonuses>().0[0] < -10_000);
}

#[test]
fn below_its_thresholds_a_commander_plays_as_it_would_without_emotions() {
    let layouts =
        ["sensitivity: (happiness: 0.01, sadness: 0.01, anger: 0.01, fear: 0.01)", "enabled: false"].map(|commander| {
            let mut game = shipped("skirmish", "rusher,rusher", 1);
            game.give(Command::SetPersonality(US, Box::new(personality(commander))));
            game.give(Command::SetPersonality(THEM, Box::new(personality("enabled: false"))));
            game.run_until(8000);
            game.colony().occupancy.taken().clone()
        });
    assert!(layouts[0] == layouts[1]);
}

#[test]
fn a_trigger_added_to_a_file_in_mid_match_fires_in_that_match() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, "()").unwrap();
    let mut game = shipped("skirmish", &format!("turtle:{},turtle:numb", path.display()), 1);
    let mut live = LiveFiles::new(Library::BUILT_IN, &game);
    game.run_until(1000);
    let trigger =
        "(source: Periodic, reading: Loss, base: 300, cooldown: 600, conditions: [(measure: Workers, at_least: 15)])";
    fs::write(&path, format!(r#"(commander: (appraisals: {{"crowds": {trigger}}}))"#)).unwrap();
    (0..2).for_each(|_| drop(live.poll(&mut game)));
    game.run_until(1250);
    assert!(!Results::of(&game).teams[0].appraisals.contains_key("crowds"));
    game.run_until(3000);
    let results = Results::of(&game);
    assert!(results.teams[0].appraisals["crowds"] == 1 && game.of_commander::<Feelings>(US).unwrap().of(Sadness) > 150);
    assert!(results.teams[1].appraisals.is_empty() && results.teams[1].effects.values().all(|&count| count == 0));
}

#[test]
fn after_one_of_three_rage_quits_the_others_play_on_and_the_last_quit_ends_the_match() {
    let mut game = shipped("trefoil", "strategist,turtle,boomer", 1);
    let furious =
        personality(r#"appraisals: {"always": (source: Periodic, reading: Loss, base: 900, copes_with: [SwarmLead])}"#);
    game.give(Command::SetPersonality(US, Box::new(furious.clone())));
    game.run_until(3000);
    assert!(
        game.colony().teams[US].has_quit && game.outcome().is_none() && game.colony().teams[THEM].tally.units() > 15
    );
    game.give(Command::SetPersonality(THEM, Box::new(furious)));
    game.run_until(3500);
    assert_eq!(game.outcome().unwrap().ending, Ending::RageQuit);
    assert_eq!((Results::of(&game).end, Results::of(&game).winner), ("rage_quit", Some(2)));
}

#[test]
fn a_rage_quit_can_be_forbidden() {
    let folder = tempfile::tempdir().unwrap();
    let furious = r#"(commander: (appraisals: {"always": (source: Periodic, reading: Loss, base: 900, copes_with: [SwarmLead])}))"#;
    fs::write(folder.path().join("furious.ron"), furious).unwrap();
    let line = "match --map skirmish --players rusher:furious.ron,rusher --ticks 500 --json";
    assert_eq!(json(folder.path(), line)["end"], "rage_quit");
    assert_eq!(json(folder.path(), &format!("{line} --no-rage-quit"))["end"], "tick_limit");
}

#[test]
fn five_warriors_a_side_are_a_battle_for_steady_and_its_result_is_felt() {
    for (rows, is_battle) in [(4, true), (1, false)] {
        let mut scene = Scene::with(meadow(), &["steady", "numb"], "", |_| {});
        let doctrine = Text::new("idle", "(priorities: {Repair: 1})").parse().unwrap();
        scene.game.give(Command::SetCommander(US, Box::new(doctrine), Difficulty::Hard));
        scene.build(US, BuildingKind::Hospital, 1, at(22, 20));
        scene.add_all(US, UnitKind::Warrior, block(26..29, 20..20 + rows));
        for foe in scene.add_all(THEM, UnitKind::Warrior, block(29..31, 20..20 + rows)) {
            scene.get_mut::<moodswarm::colony::Unit>(foe).hit_points = 80;
        }
        scene.run(2500);
        assert_eq!(Results::of(&scene.game).teams[0].appraisals.contains_key("battle_won"), is_battle);
    }
}

#[test]
fn what_a_person_says_moves_the_commander_and_it_replies_in_its_mood() {
    let mut game = shipped("meadows", "turtle:numb,turtle:hothead", 1);
    game.give(Command::DismissCommander(US));
    game.run_until(1000);
    let mut say = |text: &str| {
        game.give(Command::say(&game, US, text));
        game.run_until(game.tick() + 550);
        let messages = &game.chat().messages;
        let reply = messages
            .iter()
            .skip(messages.iter().rposition(|it| it.team == US).unwrap() + 1)
            .map(|it| it.text.clone())
            .next();
        let groups = game.chat().phrasebook.lines.iter().chain(&game.personality(THEM).commander.chat.lines);
        let group = groups.into_iter().find(|group| group.say.0.contains(reply.as_ref().unwrap())).unwrap();
        (group.on, group.mood, game.of_commander::<Feelings>(THEM).unwrap().of(Anger))
    };
    assert_eq!(say("HELLO there").0, Occasion::Greeted);
    assert_eq!(say("<b>{0}</b> %s qwerty").0, Occasion::Puzzled);
    let angers = ["you're a noob!", "not good", "ez"].map(&mut say);
    // From a team with no army, and repeated, a taunt soon stops stinging.
    assert!(angers[0].0 == Occasion::Taunted && angers[0].1 == Some(Anger) && angers[2].2 < angers[0].2, "{angers:?}");
    assert!(game.chat().messages.iter().any(|message| message.text == "<b>{0}</b> %s qwerty"));
    game.give(Command::say(&game, US, &"x".repeat(MAX_CHAT_CHARS + 1)));
    assert!(game.chat().messages.iter().all(|message| message.text.len() <= MAX_CHAT_CHARS));
}

#[test]
fn a_line_of_chat_is_said_only_while_its_facts_hold() {
    let lines = r#"(lines: [(on: Greeted, when: [EnemyUntrained], say: ["No barracks?"]), (on: Greeted, when: [Blooded], say: ["Murderer."])])"#;
    let mut game = shipped("meadows", "turtle:numb,turtle", 1);
    game.give(Command::SetPhrasebook(Box::new(moodswarm::files::Source::new("chat.ron", lines).parse().unwrap())));
    let mut greet = |until| {
        game.run_until(until);
        game.give(Command::say(&game, US, "hello"));
        game.run_until(until + 100);
        game.chat().messages.back().unwrap().text.clone()
    };
    assert_eq!([greet(200), greet(400)], ["No barracks?"; 2]);
    assert_ne!(greet(9000), "No barracks?");
}

#[test]
fn commanders_speak_up_and_never_repeat_themselves() {
    let mut game = shipped("skirmish", "rusher:hothead,strategist:cheerful", 2);
    game.run_until(30_000);
    let lines: Vec<_> = game.chat().messages.iter().map(|message| &message.text).collect();
    assert!(lines.len() >= 10 && lines.iter().collect::<BTreeSet<_>>().len() == lines.len(), "{lines:?}");
    let book = &game.chat().phrasebook;
    assert!(Occasion::ALL.iter().all(|&occasion| book.lines.iter().any(|group| group.on == occasion)));
    assert!(book.offers().all(|(act, phrase)| book.read(phrase) == Some(act)));
}
