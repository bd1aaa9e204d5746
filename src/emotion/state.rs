//! All of the units' feelings that is saved, and so all that is hashed.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::field::SavedField;
use super::*;
use crate::base::UnitId;
use crate::colony::Colony;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EmotionState {
    maps: Vec<[SavedField; 2]>,
    signals: Signals,
    rallies: Rallies,
    nerves: NerveBonuses,
    presences: Presences,
    minds: Vec<(UnitId, UnitEmotionState)>,
}

#[derive(Bundle, Clone, Debug, Serialize, Deserialize)]
struct UnitEmotionState {
    cues: Cues,
    fear: Fear,
    frustration: Frustration,
    arousal: Arousal,
    stimuli: Stimuli,
    memories: Memories,
    decision: Decision,
}

/// Gives each team of a new colony its emotion settings, and calm maps.
pub fn set_up(world: &mut World, team_settings: Vec<UnitEmotionSettings>) {
    let torus = Colony::of(world).torus;
    let calm = |_| TeamMaps { fear: EmotionField::new(torus), frustration: EmotionField::new(torus) };
    world.insert_resource(EmotionMaps(team_settings.iter().map(calm).collect()));
    world.insert_resource(Signals::new(team_settings.len()));
    world.insert_resource(Rallies(vec![Rally::default(); team_settings.len()]));
    world.insert_resource(TeamEmotionSettings(team_settings));
}

impl EmotionState {
    pub fn capture(world: &World) -> Self {
        let mind = |entity: Entity| {
            let mind = UnitEmotionState {
                cues: *world.get(entity)?,
                fear: *world.get(entity)?,
                frustration: *world.get(entity)?,
                arousal: *world.get(entity)?,
                stimuli: world.get::<Stimuli>(entity)?.clone(),
                memories: world.get::<Memories>(entity)?.clone(),
                decision: *world.get(entity)?,
            };
            Some((world.get::<Unit>(entity)?.id, mind))
        };
        Self {
            maps: world
                .resource::<EmotionMaps>()
                .0
                .iter()
                .map(|maps| [maps.fear.save(), maps.frustration.save()])
                .collect(),
            signals: world.resource::<Signals>().clone(),
            rallies: world.resource::<Rallies>().clone(),
            nerves: *world.resource(),
            presences: world.resource::<Presences>().clone(),
            minds: Colony::of(world).entities.units().filter_map(mind).collect(),
        }
    }

    /// Adds the feelings to a world whose colony has been restored.
    pub fn restore(self, world: &mut World, team_settings: Vec<UnitEmotionSettings>) -> Result<(), String> {
        let Colony { torus, teams, .. } = Colony::of(world);
        let counts = [team_settings.len(), self.maps.len(), self.signals.teams.len(), self.rallies.0.len()];
        if counts != [teams.all().len(); 4] {
            return Err("the teams and their feelings differ in number".to_owned());
        }
        let maps = self.maps.iter().map(|[fear, frustration]| {
            Some(TeamMaps {
                fear: EmotionField::load(torus, fear)?,
                frustration: EmotionField::load(torus, frustration)?,
            })
        });
        world.insert_resource(EmotionMaps(maps.collect::<Option<_>>().ok_or("an emotion map is out of range")?));
        world.insert_resource(TeamEmotionSettings(team_settings));
        world.insert_resource(self.signals);
        world.insert_resource(self.rallies);
        world.insert_resource(self.nerves);
        world.insert_resource(self.presences);
        for (id, mind) in self.minds {
            let entity = Colony::of(world).entities.unit(id);
            world.get_entity_mut(entity).map_err(|_| "a mind has no unit")?.insert(mind);
        }
        Ok(())
    }
}
