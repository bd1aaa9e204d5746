//! A match as three tidy tables: its units, its events and its panics.

mod causes;
mod events;
mod folder;
mod panics;
mod writer;

pub use causes::Cause;
pub use folder::LogFolder;
pub use panics::{Panics, Wave};
pub use writer::{Columns, Log};
