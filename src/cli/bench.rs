//! `bench`.

use anyhow::Result;
use clap::{Args, value_parser};

use super::print;
use crate::base::{Tick, parallel};
use crate::colony::MAX_UNITS;
use crate::game::TICK_LIMIT;
use crate::lab::bench;

#[derive(Debug, Args)]
pub(super) struct Bench {
    /// The units at the start. The map grows with them: 10,000 have 512x512 cells
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=i64::from(MAX_UNITS)))]
    units: u32,
    /// The ticks to time; there are 25 to a game second
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..=i64::from(10 * TICK_LIMIT)))]
    ticks: Tick,
    /// The threads that share a large match. The result is the same with any number [default: one to a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        self.threads.into_iter().for_each(|threads| parallel::use_threads(threads.into()));
        print(&bench::time(self.units, self.ticks), self.json)
    }
}
