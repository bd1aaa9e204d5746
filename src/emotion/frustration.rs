//! Frustration: it grows while a unit gets nowhere.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::fear::{carry_over, check_rates};
use super::{Cues, EmotionMaps, FULL, TeamEmotionSettings};
use crate::base::{Clock, Milli, Tick, parallel};
use crate::colony::{Activity, Progress, Unit};
use crate::files::{Checker, settings};

settings! {
    pub struct FrustrationSettings {
        /// Whether units feel frustration.
        enabled: bool = true;
        /// The share of its frustration that a unit keeps from one tick to the next.
        retention: Milli = Milli::new(0.8), in 0..=0.999;
        /// The share of the map's frustration that a unit takes on each tick. It also magnifies its own.
        contagion: Milli = Milli::new(0.1), in 0..=0.999;
        /// The share of the amount by which the map's frustration exceeds its own that a unit takes on each tick.
        sympathy: Milli = Milli::ZERO, in 0..=0.999;
        /// The ticks for which a unit can be held up before it minds.
        patience: Tick = 50, in 0..=10_000;
        /// After that, frustration each tick for each tick that it has been held up.
        per_tick: Milli = Milli::new(0.1), in 0..=10;
        /// A unit gives up above this.
        gives_up: Milli = Milli::new(85.0), in 0..=100;
        /// It is ready to try again when frustration is this far below that.
        release: Milli = Milli::new(15.0), in 0..=100;
        /// The least ticks for which it walks off.
        commit: Tick = 32, in 0..=1000;
        /// The ticks for which a worker avoids a source that it gave up on.
        avoids_for: Tick = 500, in 0..=10_000;
        /// How many times more slowly a warrior with no post and no enemy gets frustrated.
        idle_slowdown: u32 = 20, in 1..=1000;
    } and check_stability
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Frustration {
    /// From 0 to [`FULL`].
    pub level: i32,
    /// Present while it is fed up: the tick before which it will not try again.
    pub fed_up_until: Option<Tick>,
}

impl FrustrationSettings {
    fn rates(&self) -> [Milli; 3] {
        [self.retention, self.contagion, self.sympathy]
    }

    fn check_stability(&self, checker: &mut Checker) {
        check_rates(self.rates(), checker);
        if self.enabled && self.per_tick.0 == 0 && self.gives_up.0 < FULL.into() {
            checker.warn("gives_up", "this threshold can never be reached, since `per_tick` is 0");
        }
    }

    /// The paper's timer: ticks held up, or a warrior's idle ticks slowed down.
    #[inline]
    pub fn timer(&self, progress: &Progress, cues: &Cues, now: Tick) -> Tick {
        let idle = cues.restless_since.map_or(0, |since| now.saturating_sub(since) / self.idle_slowdown);
        progress.blocked_for(now).max(idle)
    }

    /// What being held up adds in a tick.
    #[inline]
    pub fn gain(&self, timer: Tick) -> i32 {
        if timer > self.patience { (self.per_tick.0 * i64::from(timer)).min(FULL.into()) as i32 } else { 0 }
    }
}

impl Frustration {
    #[inline]
    pub(super) fn update_urge(&mut self, settings: &FrustrationSettings, now: Tick) {
        let releases_at = (settings.gives_up.0 - settings.release.0).max(0) as i32;
        self.fed_up_until = match self.fed_up_until {
            Some(until) => (now < until || self.level > releases_at).then_some(until),
            None => (self.level > settings.gives_up.0 as i32).then_some(now + settings.commit),
        };
    }
}

pub(super) fn feel_frustration(
    clock: Res<Clock>,
    (team_settings, maps): (Res<TeamEmotionSettings>, Res<EmotionMaps>),
    mut units: Query<(&mut Frustration, &Progress, &Cues, &Unit, Option<&Activity>)>,
) {
    let (now, due) = (clock.tick, team_settings.due(*clock));
    parallel::for_each(&mut units, |(mut frustration, progress, cues, unit, activity)| {
        let on_map = if unit.indoors.is_none() { maps[unit.team].frustration.at(unit.cell) } else { 0 };
        let is_content = progress.blocked_since.is_none() && cues.restless_since.is_none();
        if frustration.level | on_map == 0 && is_content && frustration.fed_up_until.is_none()
            || !due.contains(unit.team)
        {
            return;
        }
        let settings = &team_settings[unit.team].frustration;
        if !settings.enabled {
            *frustration = Frustration::default();
            return;
        }
        let gain = settings.gain(settings.timer(progress, cues, now));
        let next = |level, _| (carry_over(level, on_map, settings.rates()).0 + gain).min(FULL);
        frustration.level = (0..team_settings[unit.team].steps(activity, now)).fold(frustration.level, next);
        frustration.update_urge(settings, now);
    });
}
