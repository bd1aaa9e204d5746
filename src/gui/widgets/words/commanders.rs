//! A commander's mood, and what its emotions are making it do.

use crate::commander::emotions::{Effect, EffectKind, Emotion, EmotionEffects, Feelings, Stance};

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
        (EffectKind::Mistarget, _) => "its flags go astray".to_owned(),
        (EffectKind::RageQuit, _) => format!("may quit, if it rises this much in {} s", effect.hold),
        (EffectKind::Pace, _) => format!("gives orders {more} often"),
        (EffectKind::FocusFeared, _) => "goes for what it fears most".to_owned(),
        (EffectKind::Forget, _) => "forgets to scout and upgrade".to_owned(),
        (EffectKind::Tunnel, _) => "sees only the battle".to_owned(),
        (EffectKind::ShiftPriority, _) => format!("cares {more} about {:?}", effect.drive).to_lowercase(),
        (EffectKind::ShiftAmbition, _) => format!("wants {more} of {:?}", effect.drive).to_lowercase(),
        (EffectKind::ShiftNerve, _) => format!("its units have {more} nerve"),
    })
}
