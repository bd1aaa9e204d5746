//! The folder that a log goes in, and whether it has room.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::HumanBytes;

use super::Columns;
use crate::base::{TICKS_PER_SECOND, Tick};
use crate::files::store;
use crate::files::{FileError, Output, Replaces, Sink, unwritable};
use crate::game::Match;
use crate::lab::table;

/// Each table's file, and how it starts.
const FILES: [(&str, &str); 3] =
    [("units.csv", "tick,team,unit,kind,"), ("events.csv", "tick,team,unit,event,"), ("panics.csv", "tick,team,size,")];
/// For a row of `units.csv`, and for the events of a unit's second. Both are on the high side.
const ROW_BYTES: u64 = 80;
const EVENT_BYTES: u64 = 5;
/// What a town is taken to grow to.
const TOWN_UNITS: u64 = 150;

pub struct LogFolder {
    path: PathBuf,
    pub outputs: Vec<Output>,
    /// The seconds between two rows of a unit. With 0 it has none.
    pub period: u32,
}

impl LogFolder {
    /// Refuses a place that a log may not go, before there is anything to lose.
    pub fn check(path: &Path, period: u32) -> Result<Self, FileError> {
        let check = |(name, start): (&str, &'static str)| {
            Output::check(&path.join(name), Replaces::OwnKind { noun: "log", start: start.as_bytes() })
        };
        Ok(Self { path: path.into(), outputs: FILES.into_iter().map(check).collect::<Result<_, _>>()?, period })
    }

    /// The most that a match is likely to come to by a tick: its units, summed over its seconds.
    pub fn unit_seconds(game: &Match, end: Tick) -> u64 {
        let teams = game.colony().teams.all().iter();
        let units = teams.map(|it| u64::from(it.tally.units()).max(if it.is_townless { 0 } else { TOWN_UNITS }));
        let limit = game.script().and_then(|it| it.script.seconds).map_or(end, |it| end.min(it * TICKS_PER_SECOND));
        units.sum::<u64>() * u64::from(limit.saturating_sub(game.tick()) / TICKS_PER_SECOND)
    }

    /// Refuses a log that would not fit, and otherwise writes the headings.
    pub fn begin(&self, columns: &Columns, unit_seconds: u64) -> Result<[Sink; 3]> {
        let rows = unit_seconds.checked_div(self.period.into()).unwrap_or(0);
        let (bytes, whole) = (rows * ROW_BYTES + unit_seconds * EVENT_BYTES, std::path::absolute(&self.path)?);
        let free = store::free_space(whole.ancestors().find(|it| it.exists()).unwrap_or(&whole))?;
        ensure!(
            bytes <= free,
            "{}: the log could take {}, and only {} is free; raise --log-every, or play fewer ticks",
            self.path.display(),
            HumanBytes(bytes),
            HumanBytes(free)
        );
        let begin = |index: usize| {
            self.outputs[index].begin(|sink| {
                let mut csv = csv::Writer::from_writer(sink);
                csv.write_record(&columns.headings()[index]).map_err(table::io_error).and_then(|()| csv.flush())
            })
        };
        Ok([begin(0)?, begin(1)?, begin(2)?])
    }

    pub fn fault(&self, error: &io::Error) -> FileError {
        unwritable(&self.path, error)
    }
}
