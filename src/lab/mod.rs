//! Studying the models: probes, traces, benchmarks, experiments and evolution.

pub mod arena;
pub mod bench;
mod briefing;
mod chart;
mod crowd;
pub mod evolution;
pub mod experiment;
mod probe;
mod ratings;
pub mod statistics;
mod stopwatch;
pub mod table;
mod trace;

pub use briefing::CommanderReading;
pub use probe::{Reading, Row, Script};
pub use ratings::Ratings;
pub use stopwatch::Stopwatch;
pub use trace::Trace;
