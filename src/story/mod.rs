//! Stories: their file format, and the stage manager that plays one.

mod casting;
mod format;
mod interlude;
mod runner;
mod set;

pub use format::{Cue, Ending, Episode, Part, Query, Story};
pub use interlude::Interlude;
pub use runner::{EpisodeLog, StoryPhase, StoryRunner};
pub use set::{Prop, PropKind, Set};
