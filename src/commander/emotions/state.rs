//! Giving a commander emotions, changing them in mid-match, and saving them.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::battle::Battle;
use super::chat::ChatState;
use super::known::KnownUnits;
use super::stocktaking::IncomeLog;
use super::*;
use crate::base::TeamId;
use crate::emotion::NerveBonuses;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CommanderEmotionState {
    mind: EmotionComponents,
    appraisals: Vec<AppraisalTrigger>,
    effects: Vec<EffectTrigger>,
}

#[derive(Bundle, Clone, Debug, Serialize, Deserialize)]
struct EmotionComponents {
    emotions: CommanderEmotions,
    feelings: Feelings,
    outlook: Outlook,
    emotion_effects: EmotionEffects,
    journal: Journal,
    battle: Battle,
    known: KnownUnits,
    ledger: IncomeLog,
    chat_state: ChatState,
}

/// What the two kinds of trigger have in common.
trait Trigger: Component + Clone {
    type Spec: Clone;

    fn create(team: TeamId, name: String, spec: Self::Spec) -> Self;
    fn identity(&self) -> (TeamId, &str);
    /// Takes new settings; false if they make it a different trigger, whose state is of no use.
    fn retune(&mut self, spec: &Self::Spec) -> bool;
}

impl Trigger for AppraisalTrigger {
    type Spec = Appraisal;

    fn create(team: TeamId, name: String, spec: Appraisal) -> Self {
        Self::new(team, name, spec)
    }

    fn identity(&self) -> (TeamId, &str) {
        (self.team, &self.name)
    }

    fn retune(&mut self, spec: &Appraisal) -> bool {
        std::mem::replace(&mut self.spec, spec.clone()).source == spec.source
    }
}

impl Trigger for EffectTrigger {
    type Spec = Effect;

    fn create(team: TeamId, name: String, spec: Effect) -> Self {
        Self::new(team, name, spec)
    }

    fn identity(&self) -> (TeamId, &str) {
        (self.team, &self.name)
    }

    fn retune(&mut self, spec: &Effect) -> bool {
        let old = std::mem::replace(&mut self.spec, spec.clone());
        (old.effect, old.emotion) == (spec.effect, spec.emotion)
    }
}

/// A team's triggers of one kind, in the order of their names.
fn triggers_of<T: Trigger>(world: &World, team: TeamId) -> Vec<(Entity, T)> {
    let Some(mut query) = world.try_query::<(Entity, &T)>() else { return Vec::new() };
    let mut own: Vec<_> =
        query.iter(world).filter(|(_, it)| it.identity().0 == team).map(|(entity, it)| (entity, it.clone())).collect();
    own.sort_by(|(_, a), (_, b)| a.identity().cmp(&b.identity()));
    own
}

/// Makes a team's triggers the wanted ones. Those that stay keep their cooldowns and state.
fn replace_triggers<'a, T: Trigger>(
    world: &mut World,
    team: TeamId,
    wanted: impl Iterator<Item = (&'a String, &'a T::Spec)>,
) {
    let old = triggers_of::<T>(world, team);
    old.iter().for_each(|&(entity, _)| _ = world.despawn(entity));
    for (name, spec) in wanted {
        let same = old.iter().find(|(_, trigger)| trigger.identity().1 == name).map(|(_, trigger)| trigger.clone());
        let kept = same.and_then(|mut trigger| trigger.retune(spec).then_some(trigger));
        world.spawn(kept.unwrap_or_else(|| T::create(team, name.clone(), spec.clone())));
    }
}

/// Gives a commander's entity emotions, or new settings for them. What it feels now carries over.
pub fn attach_emotions(world: &mut World, commander: Entity, emotions: CommanderEmotions) {
    if !emotions.settings.enabled {
        world.entity_mut(commander).remove_with_requires::<CommanderEmotions>();
        return remove_emotions(world, emotions.team);
    }
    let CommanderEmotionSettings { appraisals, effects, .. } = &emotions.settings;
    replace_triggers::<AppraisalTrigger>(world, emotions.team, appraisals.0.iter().filter(|(_, spec)| spec.enabled));
    replace_triggers::<EffectTrigger>(world, emotions.team, effects.0.iter().filter(|(_, spec)| spec.enabled));
    world.entity_mut(commander).insert(emotions);
}

/// Removes what a team's commander emotions left outside its commander's entity.
pub fn remove_emotions(world: &mut World, team: TeamId) {
    replace_triggers::<AppraisalTrigger>(world, team, std::iter::empty());
    replace_triggers::<EffectTrigger>(world, team, std::iter::empty());
    world.resource_mut::<NerveBonuses>().0[team.index()] = 0;
}

impl CommanderEmotionState {
    pub fn capture(world: &World, commander: Entity) -> Option<Self> {
        let mind = EmotionComponents {
            emotions: world.get::<CommanderEmotions>(commander)?.clone(),
            feelings: *world.get(commander)?,
            outlook: world.get::<Outlook>(commander)?.clone(),
            emotion_effects: world.get::<EmotionEffects>(commander)?.clone(),
            journal: world.get::<Journal>(commander)?.clone(),
            battle: world.get::<Battle>(commander)?.clone(),
            known: world.get::<KnownUnits>(commander)?.clone(),
            ledger: world.get::<IncomeLog>(commander)?.clone(),
            chat_state: world.get::<ChatState>(commander)?.clone(),
        };
        let team = mind.emotions.team;
        Some(Self {
            mind,
            appraisals: triggers_of(world, team).into_iter().map(|(_, trigger)| trigger).collect(),
            effects: triggers_of(world, team).into_iter().map(|(_, trigger)| trigger).collect(),
        })
    }

    /// `None` if it is not `team`'s, or has a trigger that the settings lack.
    pub fn restore(
        mut self,
        world: &mut World,
        commander: Entity,
        team: TeamId,
        settings: &CommanderEmotionSettings,
    ) -> Option<()> {
        for trigger in &mut self.appraisals {
            trigger.spec = settings.appraisals.0.get(&trigger.name)?.clone();
        }
        for trigger in &mut self.effects {
            trigger.spec = settings.effects.0.get(&trigger.name)?.clone();
        }
        self.mind.emotions.settings = settings.clone();
        let is_own = self.mind.emotions.team == team;
        world.entity_mut(commander).insert(self.mind);
        world.spawn_batch(self.appraisals);
        world.spawn_batch(self.effects);
        is_own.then_some(())
    }
}
