//! The record of what a commander felt and did, and why.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{EffectKind, Emotion, Source, Stance};
use crate::base::{Milli, Tick};
use crate::commander::Drive;

const MOST_NOTES: usize = 60;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Journal {
    /// The latest, oldest first.
    pub notes: VecDeque<(Tick, Note)>,
    /// How often each appraisal trigger has fired.
    pub appraisals: BTreeMap<String, u32>,
    /// How often each effect has begun.
    pub effects: BTreeMap<String, u32>,
    /// For each effect trigger.
    #[serde(default)]
    pub seconds_in_force: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    Stirred {
        source: Source,
        trigger: String,
        emotion: Emotion,
        by: u32,
        coped: Option<bool>,
    },
    Relieved {
        source: Source,
        by: u32,
    },
    Weighed {
        odds: Milli,
        felt: Milli,
        fights: bool,
    },
    Stance(Option<Stance>),
    /// A flag landed this many cells from where it was meant to.
    Missed(u32),
    Swayed {
        kind: EffectKind,
        emotion: Emotion,
        level: u32,
        is_raised: bool,
        drive: Drive,
    },
    Quit,
}

impl Journal {
    pub fn write(&mut self, now: Tick, note: Note) {
        self.notes.push_back((now, note));
        self.notes.drain(..self.notes.len().saturating_sub(MOST_NOTES));
    }

    pub(super) fn count_appraisal(&mut self, name: &str) {
        *self.appraisals.entry(name.to_owned()).or_default() += 1;
    }

    pub(super) fn count_second(&mut self, name: &str) {
        *self.seconds_in_force.entry(name.to_owned()).or_default() += 1;
    }

    pub fn count_effect(&mut self, name: &str) {
        *self.effects.entry(name.to_owned()).or_default() += 1;
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stirred { source, ref trigger, emotion, by, coped } => {
                let cause = if source == Source::Periodic { &trigger.replace('_', " ") } else { source.words() };
                let coping = match (coped, source) {
                    (None, _) => "",
                    (Some(true), Source::SwarmLost | Source::KeyBuildingLost) => ", can rebuild",
                    (Some(false), Source::SwarmLost | Source::KeyBuildingLost) => ", cannot rebuild",
                    (Some(true), _) => ", can answer it",
                    (Some(false), _) => ", cannot answer it",
                };
                write!(f, "{cause}{coping}: {} +{by}", emotion.name())
            }
            Self::Relieved { source, by } => write!(f, "No longer \"{}\": fear -{by}", source.words().to_lowercase()),
            Self::Weighed { odds, felt, fights } => {
                write!(
                    f,
                    "Odds {}%, felt {}%: {}",
                    odds.0 / 10,
                    felt.0 / 10,
                    if fights { "fights on" } else { "retreats" }
                )
            }
            Self::Stance(Some(Stance::Aggressive)) => f.write_str("Anger leads: turns aggressive"),
            Self::Stance(Some(Stance::Passive)) => f.write_str("Fear or sadness leads: keeps everyone home"),
            Self::Stance(None) => f.write_str("Calms down: plays as planned"),
            Self::Missed(cells) => {
                write!(f, "Its hand shakes: a flag lands {cells} cell{} off", if cells == 1 { "" } else { "s" })
            }
            Self::Quit => f.write_str("It is all too much: quits the match"),
            Self::Swayed { kind, emotion, level, is_raised, drive } => {
                let name = emotion.name();
                write!(f, "{}{} {level}: ", name[..1].to_uppercase(), &name[1..])?;
                match (kind, is_raised) {
                    (EffectKind::Pace, true) => f.write_str("gives orders faster"),
                    (EffectKind::Pace, false) => f.write_str("gives orders slowly"),
                    (EffectKind::FocusFeared, _) => f.write_str("goes for what it fears most"),
                    (EffectKind::Forget, _) => f.write_str("forgets to scout and upgrade"),
                    (EffectKind::Tunnel, _) => f.write_str("sees only the battle"),
                    (EffectKind::Surrender, _) => f.write_str("surrenders"),
                    (EffectKind::SeekTruce, _) => f.write_str("would welcome a truce"),
                    (EffectKind::BreakTruce, _) => f.write_str("would keep no truce"),
                    (EffectKind::ShiftNerve, true) => f.write_str("its units take heart"),
                    (EffectKind::ShiftNerve, false) => f.write_str("its units run sooner"),
                    (EffectKind::ShiftAmbition, _) => {
                        write!(
                            f,
                            "aims {} in {}",
                            if is_raised { "higher" } else { "lower" },
                            format!("{drive:?}").to_lowercase()
                        )
                    }
                    (_, is_raised) => {
                        write!(
                            f,
                            "cares {} about {}",
                            if is_raised { "more" } else { "less" },
                            format!("{drive:?}").to_lowercase()
                        )
                    }
                }
            }
        }
    }
}
