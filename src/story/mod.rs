//! Stories: their file format, and the stage manager that plays one.

mod format;
mod runner;

pub use format::{Cue, Ending, Episode, Part, Story};
pub use runner::{EpisodeLog, StoryPhase, StoryRunner};
