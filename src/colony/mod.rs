//! The game's rules: land, units, buildings, jobs, flags, paths, combat, fog and victory.
//!
//! The colony knows nothing of emotion. It publishes [`Facts`], and obeys each unit's [`Intent`]
//! and [`Modifiers`].

mod births;
mod combat;
mod crowd;
mod deaths;
mod directory;
mod duty;
mod facts;
mod fog;
mod founding;
mod growth;
mod hiring;
mod kinds;
mod labour;
mod land;
mod market;
mod movement;
mod orders;
mod paths;
mod placement;
mod post;
mod roster;
mod rules;
mod senses;
mod state;
mod team;
mod unit;
mod victory;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

pub use crowd::{Crowd, Occupant};
pub use directory::{Directory, Lot, NEIGHBOURHOOD};
pub use duty::{Due, Duty, Errand, best_blow};
pub use facts::{Blow, Fact, Facts, Weapon};
pub use founding::{add_building, add_unit, found};
pub use kinds::{AreaKind, BuildingKind, FlagKind, Priority, Skill, Stock, UnitKind};
pub use land::Land;
pub use orders::{Order, Orders};
pub use paths::{Flood, Goal, Reservoir, SHUN_RADIUS};
pub use placement::Refusal;
pub use post::{Building, Flag, Post, Project, Shortage, Works};
pub use roster::Roster;
pub use rules::{Gun, Level, MAX_UNITS, Rules};
pub use senses::{Foe, SENSE_PERIOD, Senses};
pub use state::ColonyState;
pub use team::{Sighting, Tally, Team, Teams, View};
pub use unit::{Activity, Doing, Intent, Modifiers, Progress, Unit};
pub use victory::{Ending, Outcome, Verdict};

use crate::base::{Clock, Phase, TickSchedule, Torus, every};

pub fn plugin(app: &mut App) {
    app.init_resource::<Facts>()
        .init_resource::<Orders>()
        .init_resource::<Roster>()
        .init_resource::<Due>()
        .init_resource::<Verdict>()
        .init_resource::<combat::Hits>()
        .init_resource::<paths::Fields>()
        .add_systems(
            TickSchedule,
            (
                orders::carry_out_orders.in_set(Phase::Orders),
                growth::grow.in_set(Phase::Grow),
                (hiring::hire.run_if(every(hiring::PERIOD)), market::supply_inns.run_if(every(market::PERIOD)))
                    .chain()
                    .in_set(Phase::Hire),
                paths::redraw_chart.in_set(Phase::Navigate),
                duty::decide.in_set(Phase::Decide),
                movement::take_steps.in_set(Phase::Move),
                (labour::act, combat::shoot.run_if(every(combat::AIM_PERIOD)), combat::land_hits)
                    .chain()
                    .in_set(Phase::Act),
                (
                    deaths::remove_the_fallen,
                    births::breed.run_if(every(births::PERIOD)),
                    victory::judge.run_if(every(victory::PERIOD)),
                )
                    .chain()
                    .in_set(Phase::Lifecycle),
                (senses::look_around.run_if(every(SENSE_PERIOD)), fog::lift_fog.run_if(every(fog::PERIOD)))
                    .chain()
                    .in_set(Phase::Sense),
            ),
        );
}

/// The colony's shared state, for reading.
#[derive(Clone, Copy)]
pub struct Colony<'w> {
    pub clock: Clock,
    pub torus: Torus,
    pub rules: &'w Rules,
    pub land: &'w Land,
    pub crowd: &'w Crowd,
    pub teams: &'w Teams,
    pub roster: &'w Roster,
}

impl<'w> Colony<'w> {
    pub fn of(world: &'w World) -> Self {
        let land = world.resource::<Land>();
        Self {
            clock: *world.resource(),
            torus: land.torus(),
            rules: world.resource(),
            land,
            crowd: world.resource(),
            teams: world.resource(),
            roster: world.resource(),
        }
    }
}

/// How a system asks for the [`Colony`].
#[derive(SystemParam)]
pub struct ReadColony<'w> {
    clock: Res<'w, Clock>,
    rules: Res<'w, Rules>,
    land: Res<'w, Land>,
    crowd: Res<'w, Crowd>,
    teams: Res<'w, Teams>,
    roster: Res<'w, Roster>,
}

impl ReadColony<'_> {
    #[inline]
    pub fn get(&self) -> Colony<'_> {
        let Self { clock, rules, land, crowd, teams, roster } = self;
        Colony { clock: **clock, torus: land.torus(), rules, land, crowd, teams, roster }
    }
}
