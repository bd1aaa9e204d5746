//! Feelings that come from outside the match, such as a researcher's own model.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::{Cues, Emotions, Fear, Frustration, Model, NerveBonuses, TeamEmotionSettings};
use crate::base::{Clock, UnitId};
use crate::colony::Unit;

/// Fear and frustration give their urges at once, since they would fade before their next update.
pub fn set_levels(world: &mut World, name: &str, levels: &[(UnitId, i32)]) {
    let (team_settings, levels) =
        (world.resource::<TeamEmotionSettings>().clone(), BTreeMap::from_iter(levels.to_vec()));
    let (now, nerves) = (world.resource::<Clock>().tick, *world.resource::<NerveBonuses>());
    let mut units = world.query::<(&Unit, &Cues, &mut Fear, &mut Frustration, &mut Emotions)>();
    for (unit, cues, mut fear, mut frustration, mut emotions) in units.iter_mut(world) {
        let settings = &team_settings[unit.team];
        let Some((&level, emotion)) = levels.get(&unit.id).zip(settings.named(name)) else { continue };
        emotion.set_level((&mut fear, &mut frustration, &mut emotions), level);
        match emotion.model {
            Model::Fear => fear.update_urge(&settings.fear, unit.kind, cues, nerves.0[unit.team.index()], now),
            Model::Frustration => frustration.update_urge(&settings.frustration, now),
            Model::Defined(..) => {}
        }
    }
}
