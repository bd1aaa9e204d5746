//! Studying the models outside a match.

pub mod bench;
mod briefing;
mod crowd;
mod probe;

pub use briefing::CommanderReading;
pub use probe::{Reading, Row, Script};
