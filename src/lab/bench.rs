//! Timing a crowded match.

use std::fmt;
use std::time::{Duration, Instant};

use serde::Serialize;

pub use super::crowd::crowded_match;
use crate::base::Tick;
use crate::colony::TeamStats;

#[derive(Clone, Debug, Serialize)]
pub struct Timing {
    /// The mean number alive.
    pub units: u64,
    pub ticks: Tick,
    pub ticks_per_second: f64,
    pub p99_tick_ms: f64,
    pub slowest_tick_ms: f64,
    pub width: u16,
    pub height: u16,
    pub deliveries: u32,
    pub meals: u32,
    pub deaths: u32,
    pub hash: String,
}

/// Every tick counts, from the first. `ticks` is at least 1.
pub fn time(units: u32, ticks: Tick) -> Timing {
    let mut game = crowded_match(units);
    let time_a_tick = |_| {
        let began = Instant::now();
        game.step();
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..ticks).map(time_a_tick).collect();
    times.sort_unstable();
    let in_ms = |percentile: usize| times[(times.len() * percentile).div_ceil(100) - 1].as_micros() as f64 / 1000.0;
    let colony = game.colony();
    let total = |count: fn(&TeamStats) -> u32| colony.teams.all().iter().map(|team| count(&team.tally)).sum();
    Timing {
        units: (game.chronicle().unit_ticks() as f64 / f64::from(ticks)).round() as u64,
        ticks,
        ticks_per_second: (10.0 * f64::from(ticks) / times.iter().sum::<Duration>().as_secs_f64()).round() / 10.0,
        p99_tick_ms: in_ms(99),
        slowest_tick_ms: in_ms(100),
        width: colony.torus.width,
        height: colony.torus.height,
        deliveries: total(|tally| tally.deliveries),
        meals: total(|tally| tally.meals),
        deaths: total(|tally| tally.deaths),
        hash: format!("{:016x}", game.hash()),
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { units, ticks, ticks_per_second, p99_tick_ms, slowest_tick_ms, width, height, .. } = self;
        let Self { deliveries, meals, deaths, hash, .. } = self;
        writeln!(f, "{units} units on {width}x{height} cells, for {ticks} ticks")?;
        writeln!(
            f,
            "{ticks_per_second} ticks a second; 99% within {p99_tick_ms} ms, and all within {slowest_tick_ms} ms"
        )?;
        write!(f, "{deliveries} deliveries, {meals} meals, {deaths} deaths\nhash {hash}")
    }
}
