//! The four emotions.

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::base::Milli;
use crate::files::choices;

/// The thesis's 1,000, in thousandths.
const FULL: i64 = 1_000_000;
/// Below this, no emotion colours its face or its words.
const NOTICEABLE: u32 = 120;

choices! {
    #[derive(strum::IntoStaticStr)]
    #[strum(serialize_all = "snake_case")]
    #[derive(enum_map::Enum)]
    pub enum Emotion {
        /// From events that help it.
        Happiness,
        /// From losses that it cannot make good.
        Sadness,
        /// From losses that it can make good.
        Anger,
        /// From threats.
        Fear,
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feelings(EnumMap<Emotion, i64>);

impl Emotion {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Feelings {
    /// From 0 to 1,000.
    pub fn of(&self, emotion: Emotion) -> u32 {
        (self.0[emotion] / 1000) as u32
    }

    pub fn exactly(&self, emotion: Emotion) -> Milli {
        Milli::from_units(self.0[emotion])
    }

    /// The strongest emotion; `None` when it is calm.
    pub fn mood(&self) -> Option<Emotion> {
        Emotion::ALL
            .into_iter()
            .max_by_key(|&emotion| self.of(emotion))
            .filter(|&emotion| self.of(emotion) >= NOTICEABLE)
    }

    pub fn mean(all: &[Self]) -> Self {
        Self(EnumMap::from_fn(|emotion| all.iter().map(|it| it.0[emotion]).sum::<i64>() / all.len().max(1) as i64))
    }

    pub fn is_in_range(&self) -> bool {
        self.0.values().all(|level| (0..=FULL).contains(level))
    }

    /// Gives the change that there was room for.
    pub(super) fn change(&mut self, emotion: Emotion, by: Milli) -> Milli {
        let level = &mut self.0[emotion];
        let before = std::mem::replace(level, level.saturating_add(by.0).clamp(0, FULL));
        Milli::from_units(*level - before)
    }
}
