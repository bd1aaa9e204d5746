//! Studying the models outside a match.

mod probe;

pub use probe::{Reading, Script};
