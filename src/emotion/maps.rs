//! The emotion maps: each team's feelings on the ground, which its units write and read.

use std::ops::Index;

use bevy_ecs::prelude::*;

use super::{EmotionField, EmotionSpecs, Fear, Frustration, MOST_EMOTIONS, TeamEmotionSettings};
use crate::base::{Cell, MAX_TEAMS, Milli, TeamId, Torus};
use crate::colony::Unit;
use crate::files::settings;

settings! {
    pub struct MapSettings {
        /// A feeling fades to nothing at this many cells from its unit, counted along the axes.
        radius: u16 = 5, in 1..=12;
        /// What every cell loses each tick.
        decay: Milli = Milli::new(1.0), in 0.01..=100;
    }
}

#[derive(Resource, Debug)]
pub struct EmotionMaps(pub(super) Vec<TeamMaps>);

#[derive(Debug)]
pub struct TeamMaps {
    pub fear: EmotionField,
    pub frustration: EmotionField,
    /// By slot, for those that spread.
    pub(super) defined: [Option<EmotionField>; MOST_EMOTIONS],
}

impl TeamMaps {
    pub(super) fn calm(torus: Torus, specs: &EmotionSpecs) -> Self {
        let mut maps =
            Self { fear: EmotionField::new(torus), frustration: EmotionField::new(torus), defined: Default::default() };
        maps.redefine(torus, &EmotionSpecs::default(), specs);
        maps
    }

    /// Each emotion that goes on spreading keeps its map.
    pub(super) fn redefine(&mut self, torus: Torus, old: &EmotionSpecs, new: &EmotionSpecs) {
        let mut before = std::mem::take(&mut self.defined);
        for (slot, name, _) in new.iter().filter(|(.., spec)| spec.spreads.0 > 0) {
            let kept = old.slot_of(name).and_then(|was| before[was].take());
            self.defined[slot] = Some(kept.unwrap_or_else(|| EmotionField::new(torus)));
        }
    }
}

impl EmotionMaps {
    pub fn fear_of(&mut self, team: TeamId) -> &mut EmotionField {
        &mut self.0[team.index()].fear
    }
}

impl Index<TeamId> for EmotionMaps {
    type Output = TeamMaps;

    #[inline]
    fn index(&self, team: TeamId) -> &TeamMaps {
        &self.0[team.index()]
    }
}

/// What its team's maps hold where a unit stands. It is read anew in each tick, so it is not saved.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct LocalEmotions {
    pub fear: i32,
    pub frustration: i32,
}

/// A loop of its own, with nothing that waits for a value, lets the reads of a large map overlap.
pub(super) fn read_maps(maps: Res<EmotionMaps>, mut units: Query<(&Unit, &mut LocalEmotions)>) {
    units.iter_mut().for_each(|(unit, mut local_emotions)| {
        let (maps, outdoors) = (&maps[unit.team], i32::from(unit.indoors.is_none()));
        let [fear, frustration] = [&maps.fear, &maps.frustration].map(|field| outdoors * field.at(unit.cell));
        *local_emotions.bypass_change_detection() = LocalEmotions { fear, frustration };
    });
}

/// Working space: each team's afraid units, and its frustrated ones.
type Sources = [[Vec<(Cell, i32)>; 2]; MAX_TEAMS];

pub(super) fn diffuse(
    team_settings: Res<TeamEmotionSettings>,
    mut maps: ResMut<EmotionMaps>,
    units: Query<(&Fear, &Frustration, &Unit)>,
    mut sources: Local<Sources>,
) {
    units.iter().for_each(|(fear, frustration, unit)| {
        if fear.level | frustration.level != 0 && unit.indoors.is_none() {
            for (sources, level) in sources[unit.team.index()].iter_mut().zip([fear.level, frustration.level]) {
                if level > 0 {
                    sources.push((unit.cell, level));
                }
            }
        }
    });
    for ((maps, unit_settings), sources) in maps.0.iter_mut().zip(&team_settings.0).zip(&mut *sources) {
        for (field, sources) in [&mut maps.fear, &mut maps.frustration].into_iter().zip(sources) {
            field.decay(unit_settings.map.decay.0 as u32);
            field.raise(sources, unit_settings.map.radius);
            sources.clear();
        }
    }
}
