//! The computer player, after Young and Hawes: drives ask for goals, a priority profile decides
//! which get the scarce things, and plans carry them out. Each commander is a [`Doctrine`] file.
//!
//! A commander gives the same orders as a person, and sees only what its team has seen.

mod adaptation;
mod arbitration;
mod campaign;
mod diplomacy;
mod doctrine;
mod drives;
pub mod emotions;
mod farming;
mod goal;
mod intel;
mod levers;
mod observation;
mod plans;
mod reading;
mod routes;
mod siting;
mod situation;
mod towns;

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

use self::emotions::{
    Chat, CommanderEmotionSettings, CommanderEmotionState, Emotion, EmotionEffects, Feelings, Journal, Note,
};
use self::reading::{Reading, Signs};
use self::situation::{Muster, Situation};
use crate::base::{Phase, TeamId, Tick, TickSchedule, every};
use crate::colony::{Building, Colony, Employer, Flag, Order, Orders, ReadColony};
use crate::emotion::{Dread, Groups, Levers, Signals, TeamEmotionSettings};

/// Commanders think this often.
pub const THINK_PERIOD: Tick = 50;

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
        let torus = Colony::of(world).torus;
        let is_on_the_map =
            self.plans.campaign.lies_within(torus) && self.plans.outposts.iter().all(|&it| torus.holds(it));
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

type Employers<'w, 's, 'a, T> = Query<'w, 's, (&'a Employer, &'a T)>;

fn command(
    colony: ReadColony,
    (mut orders, mut levers, mut chat): (ResMut<Orders>, ResMut<Levers>, ResMut<Chat>),
    (team_settings, groups, dread, signals): (Res<TeamEmotionSettings>, Res<Groups>, Res<Dread>, Res<Signals>),
    (mut commanders, moods): (Query<Thinker>, Query<(&Commander, &Feelings)>),
    (buildings, flags, units): (Employers<Building>, Employers<Flag>, Query<Muster>),
) {
    let (colony, unswayed) = (colony.get(), EmotionEffects::default());
    let angry: Vec<_> =
        moods.iter().filter(|(_, it)| it.mood() == Some(Emotion::Anger)).map(|(it, _)| it.team).collect();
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
            Situation::survey(colony, (commander, emotion_effects), &team_settings[team], &buildings, &flags, &units);
        let signs = Signs { groups: &groups, levers: &levers[team], dread: &dread, angry: &angry };
        situation.reading = Reading::take(&situation, &commander.doctrine, signs);
        situation.towns = plans.towns(&situation);
        plans.review(&situation);
        plans.intel.hear_reports(&situation, signals.reports(team), &groups);
        experience.observations.update(&situation, &plans.intel);
        experience.adapt(&commander.doctrine.adaptation, situation.now);
        let profile = experience.profile(&commander.doctrine);
        situation.doctrine = &profile;
        let requests = drives::stir(&situation, &mut plans, &mut deliberation);
        if matches!(plans.campaign.stage, Stage::Gathering(_)) && plans.campaign.since == situation.now {
            experience.attacks.push((situation.now, plans.campaign.size));
        }
        let pulls = levers::choose(&situation, &plans);
        let granted = arbitration::arbitrate(&situation, &plans, (requests, pulls), &mut deliberation);
        let given = plans.carry_out(&situation, granted);
        given
            .orders
            .into_iter()
            .chain(diplomacy::parley(&situation, &plans))
            .for_each(|order| orders.give(team, order));
        given.levers.into_iter().for_each(|lever| levers.order(team, lever));
        if given.taunts {
            chat.taunt(team, colony.clock);
        }
        if let Some(mut journal) = journal.filter(|_| given.worst_miss > 0) {
            journal.count_effect("mistarget");
            journal.write(colony.clock.tick, Note::Missed(given.worst_miss));
        }
    }
}
