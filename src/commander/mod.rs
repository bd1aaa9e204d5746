//! The computer player, after Young and Hawes: drives ask for goals, a priority profile decides
//! which get the scarce things, and plans carry them out. Each commander is a [`Doctrine`] file.
//!
//! A commander gives the same orders as a person, and sees only what its team has seen.

mod arbitration;
mod campaign;
mod doctrine;
mod drives;
mod farming;
mod goal;
mod intel;
mod plans;
mod routes;
mod siting;
mod situation;

use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use arbitration::{Deliberation, Scarce, Verdict};
pub use campaign::{Campaign, Stage};
pub use doctrine::{Curve, Difficulty, Doctrine};
pub use goal::{Drive, Goal};
pub use intel::Intel;
pub use plans::Plans;

use self::situation::{Muster, Situation};
use crate::base::{Phase, TeamId, Tick, TickSchedule};
use crate::colony::{Building, Flag, Orders, Post, ReadColony};
use crate::emotion::Rallies;

/// Commanders think this often.
const THINK_PERIOD: Tick = 50;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[require(Plans, Deliberation)]
pub struct Commander {
    pub team: TeamId,
    pub doctrine: Doctrine,
    pub difficulty: Difficulty,
}

/// All of a commander that is saved.
#[derive(Bundle, Clone, Debug, Serialize, Deserialize)]
pub struct CommanderState {
    pub commander: Commander,
    plans: Plans,
    deliberation: Deliberation,
}

pub fn plugin(app: &mut App) {
    app.add_systems(TickSchedule, command.in_set(Phase::Command));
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
            commander: world.get::<Commander>(entity)?.clone(),
            plans: world.get::<Plans>(entity)?.clone(),
            deliberation: world.get::<Deliberation>(entity)?.clone(),
        })
    }
}

fn command(
    colony: ReadColony,
    (mut orders, mut rallies): (ResMut<Orders>, ResMut<Rallies>),
    mut commanders: Query<(&Commander, &mut Plans, &mut Deliberation)>,
    (buildings, flags): (Query<(&Post, &Building)>, Query<(&Post, &Flag)>),
    units: Query<Muster>,
) {
    let colony = colony.get();
    if !colony.clock.every(THINK_PERIOD) {
        return;
    }
    for (commander, mut plans, mut deliberation) in commanders.iter_mut().sort_by_key::<&Commander, _>(|it| it.team) {
        if !colony.teams[commander.team].is_playing() {
            continue;
        }
        let situation = Situation::survey(colony, commander, rallies[commander.team], &buildings, &flags, &units);
        plans.review(&situation);
        let requests = drives::stir(&situation, &mut plans, &mut deliberation);
        let granted = arbitration::arbitrate(&situation, &plans, requests, &mut deliberation);
        let (given, rally) = plans.carry_out(&situation, granted);
        given.into_iter().for_each(|order| orders.give(commander.team, order));
        rally.into_iter().for_each(|cell| rallies.order(commander.team, cell));
    }
}
