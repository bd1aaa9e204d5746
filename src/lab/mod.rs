//! Studying the models outside a match.

mod briefing;
mod probe;

pub use briefing::CommanderReading;
pub use probe::{Reading, Row, Script};
