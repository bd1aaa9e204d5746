//! `--log`, which `match`, `replay` and `experiment` take.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use crate::base::Tick;
use crate::files::{FileError, Sink};
use crate::game::Match;
use crate::lab::log::{Columns, Log, LogFolder};

#[derive(Debug, Args)]
pub(super) struct LogOptions {
    /// Write units.csv, events.csv and panics.csv into this folder
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
    /// The game seconds between two rows of a unit; 0 for none
    #[arg(long, value_name = "N", default_value_t = 1, requires = "log", value_parser = value_parser!(u32).range(..=36_000))]
    log_every: u32,
}

impl LogOptions {
    pub fn check(&self) -> Result<Option<LogFolder>, FileError> {
        self.log.as_deref().map(|path| LogFolder::check(path, self.log_every)).transpose()
    }
}

/// The log of one match, if it has one. If it fails, the match plays on.
pub(super) struct MatchLog<'a>(Option<(&'a LogFolder, io::Result<Log<Sink>>)>);

impl<'a> MatchLog<'a> {
    pub fn begin(folder: Option<&'a LogFolder>, game: &Match, end: Tick) -> Result<Self> {
        let Some(folder) = folder else { return Ok(Self(None)) };
        let columns = Columns::of(game);
        let sinks = folder.begin(&columns, LogFolder::unit_seconds(game, end))?;
        Ok(Self(Some((folder, Ok(Log::new(sinks, columns, folder.period, game))))))
    }

    pub fn follow(&mut self, game: &Match) {
        if let Some((_, state)) = &mut self.0
            && let Ok(log) = state
            && let Err(error) = log.follow(game)
        {
            *state = Err(error);
        }
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.0.map_or(Ok(()), |(folder, state)| state.and_then(Log::finish).map_err(|error| folder.fault(&error)))
    }
}
