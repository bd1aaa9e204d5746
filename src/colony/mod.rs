//! The game's rules: land, units, buildings, jobs, flags, paths, combat, fog and victory.
//!
//! The colony knows nothing of emotion. It publishes [`Facts`], and obeys each unit's [`Intent`],
//! [`Modifiers`] and [`Factors`].

mod buildings;
mod combat;
mod entities;
mod facts;
mod fog;
mod founding;
mod jobs;
mod kinds;
mod land;
mod orders;
mod paths;
mod rules;
mod state;
mod team;
mod units;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

pub use building_index::{BuildingIndex, IndexedBuilding, NEIGHBOURHOOD};
pub use duty::{DueUnits, Duty, Errand, best_blow};
pub use employer::{Building, Employer, Flag, Project, Shortage, Works};
pub use entities::EntityIndex;
pub use facts::{Blow, Fact, Facts, TruceTurn, Weapon};
pub use founding::{add_building, add_flag, add_unit, look_around, set_up};
pub use ground::Land;
pub use kinds::{AreaKind, BuildingKind, FlagKind, FlagStance, Priority, Skill, Stock, UnitKind};
pub use occupancy::{Occupancy, Occupant};
pub use orders::{Order, Orders};
pub use paths::{Destination, FieldPool, FlowField, SHUN_RADIUS};
pub use placement::Refusal;
pub use rules::{Gun, Level, MAX_UNITS, Rules};
pub use senses::{Foe, SENSE_PERIOD, Senses};
pub use state::ColonyState;
pub use team::{Sighting, Team, TeamStats, TeamVision, Teams};
pub use unit::{Activity, Doing, Factors, Intent, Modifiers, Progress, Unit};
pub use victory::{Downfall, Ending, MatchOutcome, Outcome};

use self::buildings::{building_index, employer, market, placement};
use self::combat::{blows, deaths, truces, victory};
use self::jobs::{duty, hiring, labour};
use self::land::{ground, growth, occupancy};
use self::units::{births, movement, senses, unit};
use crate::base::{Clock, Phase, TICKS_PER_SECOND, TickSchedule, Torus, every, every_at};

pub fn plugin(app: &mut App) {
    app.init_resource::<Facts>()
        .init_resource::<Orders>()
        .init_resource::<EntityIndex>()
        .init_resource::<DueUnits>()
        .init_resource::<MatchOutcome>()
        .init_resource::<blows::Hits>()
        .init_resource::<paths::FlowFields>()
        .add_systems(
            TickSchedule,
            (
                orders::carry_out_orders.in_set(Phase::Orders),
                growth::grow.in_set(Phase::Grow),
                (hiring::hire.run_if(every(hiring::PERIOD)), market::supply_inns.run_if(every(market::PERIOD)))
                    .chain()
                    .in_set(Phase::Hire),
                paths::redraw_nav_grid.run_if(paths::is_redrawn).in_set(Phase::Navigate),
                duty::decide.in_set(Phase::Decide),
                movement::take_steps.in_set(Phase::Move),
                (labour::act, blows::shoot.run_if(every(blows::AIM_PERIOD)), blows::land_hits)
                    .chain()
                    .in_set(Phase::Act),
                (
                    unit::strain.run_if(every(TICKS_PER_SECOND)),
                    deaths::remove_the_fallen,
                    births::breed.run_if(every(births::PERIOD)),
                    (victory::judge, truces::lapse).chain().run_if(every(victory::PERIOD)),
                )
                    .chain()
                    .in_set(Phase::Lifecycle),
                (
                    senses::look_around.run_if(every_at(SENSE_PERIOD, SENSE_PERIOD - 1)),
                    fog::lift_fog.run_if(every_at(fog::PERIOD, fog::PERIOD - 2)),
                )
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
    pub occupancy: &'w Occupancy,
    pub teams: &'w Teams,
    pub entities: &'w EntityIndex,
}

impl<'w> Colony<'w> {
    pub fn of(world: &'w World) -> Self {
        let land = world.resource::<Land>();
        Self {
            clock: *world.resource(),
            torus: land.torus(),
            rules: world.resource(),
            land,
            occupancy: world.resource(),
            teams: world.resource(),
            entities: world.resource(),
        }
    }
}

/// How a system asks for the [`Colony`].
#[derive(SystemParam)]
pub struct ReadColony<'w> {
    clock: Res<'w, Clock>,
    rules: Res<'w, Rules>,
    land: Res<'w, Land>,
    occupancy: Res<'w, Occupancy>,
    teams: Res<'w, Teams>,
    entities: Res<'w, EntityIndex>,
}

impl ReadColony<'_> {
    #[inline]
    pub fn get(&self) -> Colony<'_> {
        let Self { clock, rules, land, occupancy, teams, entities } = self;
        Colony { clock: **clock, torus: land.torus(), rules, land, occupancy, teams, entities }
    }
}
