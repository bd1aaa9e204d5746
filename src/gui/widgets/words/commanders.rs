//! A commander's mood, and what its emotions are making it do.

use crate::base::{TICKS_PER_SECOND, Tick};
use crate::commander::Drive;
use crate::commander::emotions::{Effect, EffectKind, Emotion, EmotionEffects, Feelings, Journal, Note, Stance};

/// The levels from which a mood counts as strong, and as overwhelming.
const DEGREES: [u32; 2] = [300, 600];

/// The leading emotion, and its degree from 0 to 2.
pub fn mood_degree(feelings: &Feelings) -> Option<(Emotion, usize)> {
    feelings.mood().map(|emotion| (emotion, DEGREES.iter().filter(|&&from| feelings.of(emotion) >= from).count()))
}

pub fn mood(feelings: Option<&Feelings>) -> &'static str {
    match feelings.map(mood_degree) {
        None => "Feels nothing",
        Some(None) => "Calm",
        Some(Some((Emotion::Happiness, degree))) => ["Pleased", "Happy", "Elated"][degree],
        Some(Some((Emotion::Sadness, degree))) => ["Glum", "Sad", "In despair"][degree],
        Some(Some((Emotion::Anger, degree))) => ["Annoyed", "Angry", "Furious"][degree],
        Some(Some((Emotion::Fear, degree))) => ["Uneasy", "Afraid", "Terrified"][degree],
    }
}

/// What last stirred its leading emotion. Its own affairs are hidden by the fog, and go untold.
pub fn mood_cause(feelings: &Feelings, journal: &Journal, has_one_enemy: bool) -> Option<String> {
    let mood = feelings.mood()?;
    let source = journal.notes.iter().rev().find_map(|(_, note)| match *note {
        Note::Stirred { source, emotion, by: 1.., .. } if emotion == mood => Some(source),
        _ => None,
    })?;
    Some(match source.as_your_doing() {
        Some(words) if has_one_enemy => words.to_owned(),
        Some(words) => words
            .replace("You have", "An enemy has")
            .replace("You ", "An enemy ")
            .replace("your", "an enemy's")
            .replace(" you", " an enemy"),
        None => "Something in its own town".to_owned(),
    })
}

/// What its mood will make it do, as an enemy may know it. `None` if it plays as planned.
pub fn intention(effects: &EmotionEffects, now: Tick) -> Option<String> {
    let left = effects.stance_until.saturating_sub(now).div_ceil(TICKS_PER_SECOND);
    let span = if left > 0 { format!("for at least {left} s") } else { "until it calms down".to_owned() };
    let overreaches = effects.ambitions.get(&Drive::Conquest).is_some_and(|shift| shift.0 > 0);
    Some(match effects.stance {
        _ if effects.surrenders => "It is giving up".to_owned(),
        Some(Stance::Aggressive) => format!("Attacks with all it has if it dares, leaving home empty, {span}"),
        Some(Stance::Passive) => format!("Keeps everyone home {span}"),
        None if overreaches => "Will attack with too few".to_owned(),
        None if effects.scatter > 0 => "Too angry to aim: its warriors are sent a few cells wide".to_owned(),
        None if effects.forgets => "Forgets to scout and upgrade".to_owned(),
        None if effects.priorities.get(&Drive::Safety).is_some_and(|&shift| shift > 0) => {
            "Looks to its defences".to_owned()
        }
        None if effects.priorities.get(&Drive::Army).is_some_and(|&shift| shift > 0) => {
            "Breeds warriors first".to_owned()
        }
        None if effects.nerve.0 > 0 => "Its warriors stand a little longer".to_owned(),
        None => return None,
    })
}

pub fn stance(emotion_effects: &EmotionEffects) -> &'static str {
    match (emotion_effects.stance, emotion_effects.stance_is_suspended) {
        _ if emotion_effects.quits => "Has quit",
        (None, _) => "Neutral stance",
        (Some(Stance::Aggressive), false) => "Aggressive",
        (Some(Stance::Passive), false) => "Passive: stays home",
        (Some(Stance::Aggressive), true) => "Aggressive, once this fight is over",
        (Some(Stance::Passive), true) => "Passive, once this fight is over",
    }
}

pub fn effects_in_force(emotion_effects: &EmotionEffects) -> Vec<String> {
    let switches = [
        (emotion_effects.fights_on, "Fights on"),
        (emotion_effects.retreats_from.is_some(), "Retreats"),
        (emotion_effects.focus.is_some(), "Goes for what it fears"),
        (emotion_effects.forgets, "Forgets to scout and upgrade"),
        (emotion_effects.tunnel.is_some(), "Sees only the battle"),
        (emotion_effects.nerve.0 > 0, "Units take heart"),
        (emotion_effects.nerve.0 < 0, "Units run sooner"),
    ];
    let mut effects: Vec<_> = switches.iter().filter(|(is_on, _)| *is_on).map(|&(_, text)| text.to_owned()).collect();
    if emotion_effects.scatter > 0 {
        effects.push(format!("Flags up to {} off", super::counted(emotion_effects.scatter, "cell")));
    }
    if emotion_effects.pace.0.abs() >= 10 {
        effects.push(format!(
            "{}% {} orders",
            emotion_effects.pace.0.abs() / 10,
            if emotion_effects.pace.0 > 0 { "more" } else { "fewer" }
        ));
    }
    for (drive, shift) in emotion_effects.priorities.iter().filter(|&(_, &shift)| shift != 0) {
        effects.push(format!("{drive:?} priority {shift:+}"));
    }
    effects
}

/// What happens when this emotion passes the effect's threshold; `None` if the effect ignores it.
pub fn past_threshold(effect: &Effect, emotion: Emotion) -> Option<String> {
    let more = if effect.strength.0 >= 0 { "more" } else { "less" };
    Some(match (effect.effect?, emotion) {
        (EffectKind::FightOrRetreat, _) => "misjudges the odds in battle".to_owned(),
        (EffectKind::Stance, Emotion::Happiness) => return None,
        (EffectKind::Stance, Emotion::Anger) => "turns aggressive, if this leads".to_owned(),
        (EffectKind::Stance, _) => "turns passive, if this leads".to_owned(),
        _ if effect.emotion != emotion => return None,
        (EffectKind::Mistarget, _) => "it sends its warriors a few cells wide".to_owned(),
        (EffectKind::RageQuit, _) => format!("may quit, if it rises this much in {} s", effect.hold),
        (EffectKind::Pace, _) => format!("gives orders {more} often"),
        (EffectKind::FocusFeared, _) => "goes for what it fears most".to_owned(),
        (EffectKind::Forget, _) => "forgets to scout and upgrade".to_owned(),
        (EffectKind::Tunnel, _) => "sees only the battle".to_owned(),
        (EffectKind::ShiftPriority, _) => format!("cares {more} about {:?}", effect.drive).to_lowercase(),
        (EffectKind::ShiftAmbition, _) => format!("wants {more} of {:?}", effect.drive).to_lowercase(),
        (EffectKind::Surrender, _) => "surrenders, if it faces ruin".to_owned(),
        (EffectKind::SeekTruce, _) => "asks for a truce".to_owned(),
        (EffectKind::BreakTruce, _) => "breaks a truce".to_owned(),
        (EffectKind::ShiftNerve, _) => format!("its units have {more} nerve"),
    })
}
