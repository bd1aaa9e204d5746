//! What an experiment measures of the player in each match.

use crate::base::TICKS_PER_MINUTE;
use crate::files::choices;
use crate::lab::pool::Record;
use crate::lab::statistics::{Estimate, RunningMean};

choices! {
    pub enum Outcome {
        WinRate,
        /// The mean units in one of its panics. A match with none is left out.
        PanicSize,
        Panics,
        /// The percentage of those units that caught their fear from another.
        SecondHand,
        Routs,
        Deaths,
        OpponentDeaths,
        Score,
        Minutes,
    }
}

impl Outcome {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::WinRate => "points of win rate",
            Self::PanicSize => "units in a panic",
            Self::Panics => "panics a match",
            Self::SecondHand => "second-hand flights in 100",
            Self::Routs => "routs a match",
            Self::Deaths => "deaths a match",
            Self::OpponentDeaths => "enemy deaths a match",
            Self::Score => "points of score",
            Self::Minutes => "minutes a match",
        }
    }

    pub(super) fn of(self, record: &Record, side: usize) -> Option<f64> {
        let (own, ratio) = (&record.sides[side], |part, whole| (whole > 0).then(|| part as f64 / whole as f64));
        Some(match self {
            Self::WinRate => 100.0 * record.points(side),
            Self::PanicSize => ratio(own.panics.units, own.panics.count)?,
            Self::Panics => own.panics.count as f64,
            Self::SecondHand => 100.0 * ratio(own.panics.second_hand, own.panics.units)?,
            Self::Routs => own.routs.into(),
            Self::Deaths => own.deaths.into(),
            Self::OpponentDeaths => record.sides[1 - side].deaths.into(),
            Self::Score => own.score.into(),
            Self::Minutes => f64::from(record.ticks) / f64::from(TICKS_PER_MINUTE),
        })
    }

    /// Each tally has a value for each pair of games.
    pub(super) fn estimate(self, values: RunningMean, points: RunningMean) -> Option<Estimate> {
        match self {
            Self::WinRate => points.win_rate().map(|Estimate { value, low, high }| Estimate {
                value: 100.0 * value,
                low: 100.0 * low,
                high: 100.0 * high,
            }),
            _ => values.estimate(),
        }
    }
}
