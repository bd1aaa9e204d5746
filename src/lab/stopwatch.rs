//! Timing each phase of a match's ticks.

use std::time::{Duration, Instant};

use bevy_ecs::prelude::*;
use enum_map::EnumMap;

use crate::base::Phase;
use crate::game::Match;

/// It reads the wall clock, but the match never reads it.
#[derive(Resource, Debug)]
pub struct Stopwatch {
    lap_began: Instant,
    spent: EnumMap<Phase, Duration>,
}

impl Stopwatch {
    pub fn attach(game: &mut Match) {
        game.world_mut().insert_resource(Self { lap_began: Instant::now(), spent: Default::default() });
        let restart = |mut watch: ResMut<Self>| watch.lap_began = Instant::now();
        game.schedule().add_systems(restart.before(Phase::ALL[0]));
        for (index, phase) in Phase::ALL.into_iter().enumerate() {
            let lap = move |mut watch: ResMut<Self>| {
                let began = std::mem::replace(&mut watch.lap_began, Instant::now());
                let took = watch.lap_began - began;
                watch.spent[phase] += took;
            };
            match Phase::ALL.get(index + 1) {
                Some(&next) => game.schedule().add_systems(lap.after(phase).before(next)),
                None => game.schedule().add_systems(lap.after(phase)),
            };
        }
    }

    /// Since it was attached.
    pub fn spent(game: &Match, phase: Phase) -> Duration {
        game.world().resource::<Self>().spent[phase]
    }
}
