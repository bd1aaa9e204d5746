//! The `units` part of a personality.

use std::ops::{Index, IndexMut};

use bevy_ecs::prelude::*;

use super::{ArousalSettings, FearSettings, FrustrationSettings, MapSettings};
use crate::base::TeamId;
use crate::files::settings;

settings! {
    pub struct Psyche {
        /// Fear of enemies and wounds, and what it makes a unit do.
        fear: FearSettings = FearSettings::default();
        /// Frustration at being held up.
        frustration: FrustrationSettings = FrustrationSettings::default();
        /// How fear and frustration spread over the ground.
        map: MapSettings = MapSettings::default();
        /// Arousal, temperament and the reactions that they allow.
        arousal: ArousalSettings = ArousalSettings::default();
    }
}

impl Psyche {
    #[inline]
    pub fn is_numb(&self) -> bool {
        !(self.fear.enabled || self.frustration.enabled || self.arousal.enabled)
    }
}

/// One for each team.
#[derive(Resource, Clone, Debug)]
pub struct Psyches(pub(super) Vec<Psyche>);

impl Index<TeamId> for Psyches {
    type Output = Psyche;

    #[inline]
    fn index(&self, team: TeamId) -> &Psyche {
        &self.0[team.index()]
    }
}

impl IndexMut<TeamId> for Psyches {
    fn index_mut(&mut self, team: TeamId) -> &mut Psyche {
        &mut self.0[team.index()]
    }
}
