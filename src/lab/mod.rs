//! Studying the models: probes, traces, benchmarks, experiments and evolution.

pub mod bench;
pub mod borrowed;
mod chart;
mod commander_script;
mod crowd;
mod diagnosis;
pub mod evolution;
pub mod experiment;
pub mod log;
pub mod pool;
mod probe;
mod ratings;
pub mod statistics;
mod stopwatch;
pub mod table;
mod trace;

pub use commander_script::CommanderReading;
pub use probe::{Felt, Reading, Row, Script};
pub use ratings::Ratings;
pub use stopwatch::Stopwatch;
pub use trace::Trace;
