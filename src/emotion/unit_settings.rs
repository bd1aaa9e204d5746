//! The `units` part of a personality.

use std::ops::Index;

use bevy_ecs::prelude::*;

use super::{ArousalSettings, EmotionSpecs, FearSettings, FrustrationSettings, MapSettings, MoraleSettings};
use crate::base::{Clock, TeamId, TeamSet, Tick};
use crate::colony::Activity;
use crate::files::settings;

settings! {
    pub struct UnitEmotionSettings {
        /// Fear of enemies and wounds, and what it makes a unit do.
        fear: FearSettings = FearSettings::default();
        /// Frustration at being held up.
        frustration: FrustrationSettings = FrustrationSettings::default();
        /// The ticks between two updates of fear, frustration and their maps. Each does the work of as many ticks. Above 1, a unit at peace also takes stock only once a second. The paper has 1, and 5 is much faster.
        period: Tick = 1, in 1..=5;
        /// A reading of Olsen et al.: fear and frustration take one step for each of a unit's actions, and not for each tick.
        per_action: bool = false;
        /// Another: a feeling decides only for a unit that has no need to meet and no fight on its hands.
        last_resort: bool = false;
        /// Further emotions, by name: up to 8, each with up to 8 effects.
        emotions: EmotionSpecs = EmotionSpecs::default();
        /// Banners, routs and dread. They need fear.
        morale: MoraleSettings = MoraleSettings::default();
        /// How emotions spread over the ground.
        map: MapSettings = MapSettings::default();
        /// Arousal, temperament and the reactions that they allow.
        arousal: ArousalSettings = ArousalSettings::default();
    }
}

impl UnitEmotionSettings {
    /// How many steps a unit's fear and frustration take in an update.
    #[inline]
    pub(super) fn steps(&self, activity: Option<&Activity>, now: Tick) -> Tick {
        if self.per_action { activity.is_none_or(|it| it.ends <= now + self.period).into() } else { self.period }
    }

    #[inline]
    pub fn has_morale(&self) -> bool {
        self.morale.enabled && self.fear.enabled
    }

    #[inline]
    pub fn is_numb(&self) -> bool {
        !(self.fear.enabled
            || self.frustration.enabled
            || self.arousal.enabled
            || self.emotions.0.values().any(|it| it.enabled))
    }
}

/// One for each team.
#[derive(Resource, Clone, Debug)]
pub struct TeamEmotionSettings(pub(super) Vec<UnitEmotionSettings>);

impl TeamEmotionSettings {
    /// The teams whose fear and frustration are updated in this tick.
    pub(super) fn due(&self, clock: Clock) -> TeamSet {
        (0..).map(TeamId).zip(&self.0).filter(|(_, it)| clock.every(it.period)).map(|(team, _)| team).collect()
    }
}

pub(super) fn any_team_is_due(clock: Res<Clock>, team_settings: Res<TeamEmotionSettings>) -> bool {
    team_settings.0.iter().any(|it| clock.every(it.period))
}

impl Index<TeamId> for TeamEmotionSettings {
    type Output = UnitEmotionSettings;

    #[inline]
    fn index(&self, team: TeamId) -> &UnitEmotionSettings {
        &self.0[team.index()]
    }
}
