//! Game time, and the order of work within a tick.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use serde::{Deserialize, Serialize};

/// A moment or a span of game time.
pub type Tick = u32;

pub const TICKS_PER_SECOND: Tick = 25;
pub const TICKS_PER_MINUTE: Tick = 60 * TICKS_PER_SECOND;

/// Minutes and seconds, as in "12:04".
pub fn clock_time(tick: Tick) -> String {
    format!("{}:{:02}", tick / TICKS_PER_MINUTE, tick % TICKS_PER_MINUTE / TICKS_PER_SECOND)
}

/// What is left of `amount` after a time, when it halves in `half_life` of the same units.
pub fn halve(amount: i64, elapsed: u32, half_life: u32) -> i64 {
    // A Padé approximation of the exponential, for the part of a half-life.
    let (x, unit) = (693 * i128::from(elapsed % half_life), 2000 * i128::from(half_life));
    (i128::from(amount / (1 << (elapsed / half_life).min(40))) * (unit - x) / (unit + x)) as i64
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub seed: u64,
    /// The tick being run, or the last one run. The first is 1.
    pub tick: Tick,
}

impl Clock {
    #[inline]
    pub fn every(self, period: Tick) -> bool {
        self.tick.is_multiple_of(period)
    }
}

/// The run condition of a system that works once in so many ticks.
pub fn every(period: Tick) -> impl FnMut(Res<Clock>) -> bool {
    move |clock| clock.every(period)
}

/// The same, but `offset` ticks later. Costly systems have different offsets, so that no tick bears them all.
pub fn every_at(period: Tick, offset: Tick) -> impl FnMut(Res<Clock>) -> bool {
    move |clock| clock.tick % period == offset
}

/// The schedule that advances a match by one tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TickSchedule;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, enum_map::Enum)]
pub enum Phase {
    /// Players' and commanders' orders are carried out.
    Orders,
    /// Plants grow and spread.
    Grow,
    /// Buildings and flags take on idle units.
    Hire,
    /// The navigation grid is brought up to date.
    Navigate,
    /// Each unit that is between actions works out what duty asks of it.
    Decide,
    /// Its feelings may put another intent in that one's place.
    React,
    /// Those that mean to go somewhere take a step.
    Move,
    /// The others work, strike or go indoors, and towers shoot.
    Act,
    /// Units are born and die, buildings fall, and teams are beaten.
    Lifecycle,
    /// Units look around, and the fog lifts.
    Sense,
    /// What happened becomes stimuli.
    Appraise,
    /// Stimuli change fear, frustration and arousal.
    Feel,
    /// Feelings spread over the emotion maps.
    Diffuse,
    /// Feelings change skill and attention.
    Effects,
    /// Commanders think, and queue orders for the next tick.
    Command,
    /// Statistics are taken.
    Record,
}

impl Phase {
    /// The order of a tick.
    pub const ALL: [Self; 16] = {
        use Phase::*;
        [
            Orders, Grow, Hire, Navigate, Decide, React, Move, Act, Lifecycle, Sense, Appraise, Feel, Diffuse, Effects,
            Command, Record,
        ]
    };
}

impl TickSchedule {
    /// Runs one system at a time, and refuses systems whose order is left open.
    pub fn plugin(app: &mut App) {
        let mut schedule = Schedule::new(Self);
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
        for pair in Phase::ALL.windows(2) {
            schedule.configure_sets(pair[0].before(pair[1]));
        }
        app.add_schedule(schedule);
    }
}
