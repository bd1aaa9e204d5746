//! The computer player, after Young and Hawes: drives ask for goals, a priority profile decides
//! which get the scarce things, and plans carry them out. Each commander is a [`Doctrine`] file.
//!
//! A commander gives the same orders as a person, and sees only what its team has seen.

mod adaptation;
mod arbitration;
mod campaign;
mod doctrine;
mod drives;
pub mod emotions;
mod farming;
mod goal;
mod intel;
mod observation;
mod plans;
mod routes;
mod siting;
mod situation;

use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use adaptation::{Adaptation, Case, Experience, Game, MOST_CASES, Switch, hamming};
pub use arbitration::{Deliberation, GoalDecision, Scarce};
pub use campaign::{Campaign, Stage};
pub use doctrine::{Curve, Difficulty, Doctrine};
pub use goal::{Drive, Goal};
pub use intel::Intel;
pub use observation::Observations;
pub use plans::Plans;

use self::emotions::{CommanderEmotionSettings, CommanderEmotionState, EmotionEffects, Journal, Note};
use self::situation::{Muster, Situation};
use crate::base::{Phase, TeamId, Tick, TickSchedule, every};
use crate::colony::{Building, Colony, Employer, Flag, Order, Orders, ReadColony};
use crate::emotion::Rallies;

/// Commanders think this often.
const THINK_PERIOD: Tick = 50;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[require(Plans, Deliberation, Experience)]
pub struct Commander {
    pub team: TeamId,
    /// Saved with the settings.
    #[serde(skip)]
    pub doctrine: Doctrine,
    pub difficulty: Difficulty,
    /// Whether it may leave the match in a rage.
    pub may_quit: bool,
}

/// All of a commander that is saved, but for its settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CommanderState {
    commander: Commander,
    plans: Plans,
    deliberation: Deliberation,
    experience: Experience,
    emotions: Option<CommanderEmotionState>,
}

/// The commanders' own part of `Phase::Command`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Commanding;

pub fn plugin(app: &mut App) {
    app.add_plugins(emotions::plugin)
        .add_systems(TickSchedule, command.run_if(every(THINK_PERIOD)).in_set(Phase::Command).in_set(Commanding));
}

/// The entity of a team's commander; `None` where a person is in charge.
pub fn commander_of(world: &World, team: TeamId) -> Option<Entity> {
    let mut commanders = world.try_query::<(Entity, &Commander)>()?;
    commanders.iter(world).find(|(_, commander)| commander.team == team).map(|(entity, _)| entity)
}

impl CommanderState {
    pub fn capture(world: &World, team: TeamId) -> Option<Self> {
        let entity = commander_of(world, team)?;
        Some(Self {
            commander: Commander { doctrine: Doctrine::default(), ..*world.get(entity)? },
            plans: world.get::<Plans>(entity)?.clone(),
            deliberation: world.get::<Deliberation>(entity)?.clone(),
            experience: world.get::<Experience>(entity)?.clone(),
            emotions: CommanderEmotionState::capture(world, entity),
        })
    }

    pub fn team(&self) -> TeamId {
        self.commander.team
    }

    pub fn restore(
        self,
        world: &mut World,
        doctrine: Doctrine,
        settings: &CommanderEmotionSettings,
    ) -> Result<(), String> {
        let (team, commander) = (self.team(), Commander { doctrine, ..self.commander });
        let is_on_the_map = self.plans.campaign.lies_within(Colony::of(world).torus);
        let entity = world.spawn((commander, self.plans, self.deliberation, self.experience)).id();
        let has_its_temper =
            self.emotions.is_none_or(|emotions| emotions.restore(world, entity, team, settings).is_some());
        (is_on_the_map && has_its_temper).then_some(()).ok_or("a commander has values out of range".to_owned())
    }
}

type Thinker<'a> = (
    &'a Commander,
    &'a mut Plans,
    &'a mut Deliberation,
    &'a mut Experience,
    Option<&'a EmotionEffects>,
    Option<&'a mut Journal>,
);

fn command(
    colony: ReadColony,
    (mut orders, mut rallies): (ResMut<Orders>, ResMut<Rallies>),
    mut commanders: Query<Thinker>,
    buildings: Query<(&Employer, &Building)>,
    flags: Query<(&Employer, &Flag)>,
    units: Query<Muster>,
) {
    let (colony, unswayed) = (colony.get(), EmotionEffects::default());
    for (commander, mut plans, mut deliberation, mut experience, emotion_effects, journal) in
        commanders.iter_mut().sort_by_key::<&Commander, _>(|it| it.team)
    {
        let (team, emotion_effects) = (commander.team, emotion_effects.unwrap_or(&unswayed));
        if !colony.teams[team].is_playing() {
            continue;
        } else if emotion_effects.quits {
            orders.give(team, Order::Quit);
            continue;
        }
        let mut situation =
            Situation::survey(colony, (commander, emotion_effects), rallies[team], &buildings, &flags, &units);
        plans.review(&situation);
        experience.observations.update(&situation, &plans.intel);
        experience.adapt(&commander.doctrine.adaptation, situation.now);
        let profile = experience.profile(&commander.doctrine);
        situation.doctrine = &profile;
        let requests = drives::stir(&situation, &mut plans, &mut deliberation);
        if matches!(plans.campaign.stage, Stage::Gathering(_)) && plans.campaign.since == situation.now {
            experience.attacks.push((situation.now, plans.campaign.size));
        }
        let granted = arbitration::arbitrate(&situation, &plans, requests, &mut deliberation);
        let given = plans.carry_out(&situation, granted);
        given.orders.into_iter().for_each(|order| orders.give(team, order));
        given.rally.into_iter().for_each(|cell| rallies.order(team, cell));
        if let Some(mut journal) = journal.filter(|_| given.worst_miss > 0) {
            journal.count_effect("mistarget");
            journal.write(situation.now, Note::Missed(given.worst_miss));
        }
    }
}
