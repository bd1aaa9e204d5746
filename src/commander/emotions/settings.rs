//! The `commander` part of a personality.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::battle::{Battle, BattleSettings};
use super::chat::{ChatSettings, ChatState};
use super::known::KnownUnits;
use super::outlook::Weights;
use super::stocktaking::IncomeLog;
use super::{
    Appraisal, AppraisalEvents, Effect, EffectKind, Emotion, EmotionEffects, Feelings, Journal, Measure, Outlook,
};
use crate::base::{Milli, TeamId};
use crate::files::{Checker, Named, settings};

const MOST_OBJECTIVES: usize = 100;

settings! {
    pub struct CommanderEmotionSettings {
        /// Whether the commander has emotions.
        enabled: bool = true;
        /// What each emotion loses in a second.
        decay: Decay = Decay::default();
        /// A factor on every rise in each emotion.
        sensitivity: Sensitivity = Sensitivity::default();
        /// Each piece of good news weakens the next of its kind by this share. Half of that wears off in three minutes.
        habituation: Milli = Milli::ZERO, in 0..=1;
        /// At 1, a commander that has come to expect the best feels bad news doubly and good news not at all, and the reverse.
        surprise: Milli = Milli::ZERO, in 0..=2;
        /// The happiness that bad news takes away, for each point that it adds to another emotion.
        sobering: Milli = Milli::ZERO, in 0..=10;
        /// How much each aspect counts in the game state.
        game_state: Weights = Weights::default();
        /// What counts as a battle.
        battle: BattleSettings = BattleSettings::default();
        /// What it means to have done by certain minutes.
        objectives: Vec<Objective> = vec![
            Objective { minute: 3, measure: Measure::Swarms, at_least: Milli::new(2.0) },
            Objective { minute: 6, measure: Measure::Warriors, at_least: Milli::new(15.0) },
            Objective { minute: 10, measure: Measure::Units, at_least: Milli::new(90.0) },
            Objective { minute: 16, measure: Measure::Units, at_least: Milli::new(130.0) },
        ];
        /// What stirs it, by name. A standard name changes that trigger, and a new name adds one.
        appraisals: Named<Appraisal> = Named::default();
        /// What its emotions make it do, by name. A standard name changes that trigger, and a new name adds one.
        effects: Named<Effect> = Named::default();
        /// When it speaks, and lines of its own.
        chat: ChatSettings = ChatSettings::default();
    } and check_count
}

settings! {
    pub struct Decay {
        /// Happiness lost each second.
        happiness: Milli = Milli::new(2.0), in 0..=100;
        /// Sadness lost each second.
        sadness: Milli = Milli::new(2.0), in 0..=100;
        /// Anger lost each second.
        anger: Milli = Milli::new(2.0), in 0..=100;
        /// Fear lost each second.
        fear: Milli = Milli::new(2.0), in 0..=100;
    }
}

settings! {
    pub struct Sensitivity {
        /// How easily it is pleased.
        happiness: Milli = Milli::ONE, in 0..=5;
        /// How easily it is saddened.
        sadness: Milli = Milli::ONE, in 0..=5;
        /// How easily it is angered.
        anger: Milli = Milli::ONE, in 0..=5;
        /// How easily it is frightened.
        fear: Milli = Milli::ONE, in 0..=5;
    }
}

settings! {
    pub struct Objective {
        /// When it is due.
        minute: u32 = 5, in 1..=1000;
        /// What is measured.
        measure: Measure = Measure::Units;
        /// What that must have reached.
        at_least: Milli = Milli::ZERO, in -100..=20_000;
    }
}

/// Gives a commander's entity its emotions. A numb commander has none of these components.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[require(Feelings, Outlook, AppraisalEvents, EmotionEffects, Journal, Battle, KnownUnits, IncomeLog, ChatState)]
pub struct CommanderEmotions {
    pub team: TeamId,
    /// Saved with the personality.
    #[serde(skip)]
    pub settings: CommanderEmotionSettings,
    /// The lobby can forbid quitting in a rage.
    pub may_quit: bool,
}

impl CommanderEmotionSettings {
    pub fn decay_of(&self, emotion: Emotion) -> Milli {
        let Decay { happiness, sadness, anger, fear } = self.decay;
        match emotion {
            Emotion::Happiness => happiness,
            Emotion::Sadness => sadness,
            Emotion::Anger => anger,
            Emotion::Fear => fear,
        }
    }

    pub fn sensitivity_to(&self, emotion: Emotion) -> Milli {
        let Sensitivity { happiness, sadness, anger, fear } = self.sensitivity;
        match emotion {
            Emotion::Happiness => happiness,
            Emotion::Sadness => sadness,
            Emotion::Anger => anger,
            Emotion::Fear => fear,
        }
    }

    fn check_count(&self, checker: &mut Checker) {
        if self.objectives.len() > MOST_OBJECTIVES {
            checker.refuse("objectives", format!("has too many; the limit is {MOST_OBJECTIVES}"));
        }
        for (name, effect) in self.effects.0.iter().filter(|(_, effect)| self.enabled && effect.enabled) {
            let weighs_all = matches!(effect.effect, Some(EffectKind::FightOrRetreat | EffectKind::Stance));
            let why = if effect.threshold >= Milli::new(1000.0) {
                "no emotion goes above 1000".to_owned()
            } else if !weighs_all && self.sensitivity_to(effect.emotion).0 == 0 {
                format!("its sensitivity to {} is 0", effect.emotion.name())
            } else {
                continue;
            };
            let path = ["effects".to_owned(), name.clone()];
            checker.along(&path, |checker| {
                checker.warn("threshold", format!("this threshold can never be reached: {why}"))
            });
        }
    }
}
