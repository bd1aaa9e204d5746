//! All of the units' feelings that is saved, and so all that is hashed.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::field::SavedField;
use super::*;
use crate::base::{TeamId, UnitId};
use crate::colony::{Colony, Factors};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EmotionState {
    maps: Vec<[SavedField; 2]>,
    /// For each team, those of its defined emotions that spread, in the order of their slots.
    #[serde(default)]
    defined_maps: Vec<Vec<SavedField>>,
    signals: Signals,
    levers: Levers,
    #[serde(default)]
    groups: Groups,
    #[serde(default)]
    dread: Dread,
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
    #[serde(default)]
    emotions: Emotions,
    #[serde(default)]
    morale: Morale,
}

/// Gives each team of a new colony its emotion settings, and calm maps.
pub fn set_up(world: &mut World, team_settings: Vec<UnitEmotionSettings>) {
    let torus = Colony::of(world).torus;
    world.insert_resource(EmotionMaps(team_settings.iter().map(|it| TeamMaps::calm(torus, &it.emotions)).collect()));
    world.insert_resource(Signals::new(team_settings.len()));
    world.insert_resource(Levers::new(team_settings.len()));
    world.insert_resource(Groups::default());
    world.insert_resource(Dread::default());
    insert_settings(world, team_settings);
}

fn insert_settings(world: &mut World, team_settings: Vec<UnitEmotionSettings>) {
    world.insert_resource(EmotionRules(team_settings.iter().map(|it| TeamEmotionRules::new(&it.emotions)).collect()));
    world.insert_resource(TeamEmotionSettings(team_settings));
}

/// In mid-match. Each emotion that the team had before keeps its levels.
pub fn change_settings(world: &mut World, team: TeamId, new: UnitEmotionSettings) {
    let torus = Colony::of(world).torus;
    let old = std::mem::replace(&mut world.resource_mut::<TeamEmotionSettings>().0[team.index()], new.clone());
    let has_morale = new.has_morale();
    let (old, new) = (&old.emotions, &new.emotions);
    world.resource_mut::<EmotionRules>().0[team.index()] = TeamEmotionRules::new(new);
    world.resource_mut::<EmotionMaps>().0[team.index()].redefine(torus, old, new);
    let mut units = world.query::<(&Unit, &mut Emotions, &mut Influence, &mut Factors, &mut Morale)>();
    for (unit, mut emotions, mut influence, mut factors, mut morale) in
        units.iter_mut(world).filter(|(unit, ..)| unit.team == team)
    {
        emotions.redefine(old, new);
        *morale = if has_morale { *morale } else { Morale::default() };
        (*influence, *factors) = Influence::of(&emotions, new, unit.kind);
    }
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
                emotions: world.get::<Emotions>(entity)?.clone(),
                morale: *world.get(entity)?,
            };
            Some((world.get::<Unit>(entity)?.id, mind))
        };
        let maps = &world.resource::<EmotionMaps>().0;
        Self {
            maps: maps.iter().map(|maps| [maps.fear.save(), maps.frustration.save()]).collect(),
            defined_maps: maps
                .iter()
                .map(|maps| maps.defined.iter().flatten().map(EmotionField::save).collect())
                .collect(),
            signals: world.resource::<Signals>().clone(),
            levers: world.resource::<Levers>().clone(),
            groups: world.resource::<Groups>().clone(),
            dread: world.resource::<Dread>().clone(),
            nerves: *world.resource(),
            presences: world.resource::<Presences>().clone(),
            minds: Colony::of(world).entities.units().filter_map(mind).collect(),
        }
    }

    /// Adds the feelings to a world whose colony has been restored.
    pub fn restore(self, world: &mut World, team_settings: Vec<UnitEmotionSettings>) -> Result<(), String> {
        let Colony { torus, teams, .. } = Colony::of(world);
        let counts = [team_settings.len(), self.maps.len(), self.signals.teams.len()];
        if counts != [teams.all().len(); 3] {
            return Err("the teams and their feelings differ in number".to_owned());
        }
        let is_sound = |it: &Morale| (0..=FULL).contains(&it.strain) && it.places().all(|cell| torus.holds(cell));
        if !(self.levers.lie_within(torus, counts[0])
            && self.groups.lie_within(torus, counts[0])
            && self.dread.lies_within(torus, counts[0])
            && self.minds.iter().all(|(_, mind)| is_sound(&mind.morale)))
        {
            return Err("a lever, a banner or a dreaded place is out of range".to_owned());
        }
        let maps = self.maps.iter().zip(&team_settings).enumerate().map(|(team, (papers, settings))| {
            let mut maps = TeamMaps::calm(torus, &settings.emotions);
            let fields = [&mut maps.fear, &mut maps.frustration].into_iter().chain(maps.defined.iter_mut().flatten());
            for (field, saved) in fields.zip(papers.iter().chain(self.defined_maps.get(team).into_iter().flatten())) {
                *field = EmotionField::load(torus, saved)?;
            }
            Some(maps)
        });
        world.insert_resource(EmotionMaps(maps.collect::<Option<_>>().ok_or("an emotion map is out of range")?));
        world.insert_resource(self.signals);
        world.insert_resource(self.levers);
        world.insert_resource(self.groups);
        world.insert_resource(self.dread);
        world.insert_resource(self.nerves);
        world.insert_resource(self.presences);
        for (id, mind) in self.minds {
            let entity = Colony::of(world).entities.unit(id);
            let unit = world.get::<Unit>(entity).ok_or("a mind has no unit")?;
            let influence = Influence::of(&mind.emotions, &team_settings[unit.team.index()].emotions, unit.kind);
            world.entity_mut(entity).insert((mind, influence));
        }
        insert_settings(world, team_settings);
        Ok(())
    }
}
