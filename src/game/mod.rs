//! A match: it assembles the colony and the minds, takes orders, steps, saves, records and replays.

mod campaign;
mod chronicle;
mod command;
mod emotion_history;
mod live;
pub mod odds;
mod personality;
mod play;
mod replay;
mod results;
mod save;
pub mod scenario;
mod setup;
mod traits;

pub use campaign::{Campaign, Mission, Speaker, Speech};
pub use chronicle::{Chronicle, Moment, MomentKind, SAMPLE_PERIOD, Sample};
pub use command::Command;
pub use emotion_history::{EmotionHistory, Gathered};
pub use live::{LiveFiles, Notice};
pub use personality::Personality;
pub use play::Match;
pub use replay::{Head, Keyframe, Playback, Replay};
pub use results::Results;
pub use save::migration::{FORMAT, Stored};
pub use save::{Save, Snapshot, Viewpoint};
pub use scenario::Scenario;
pub use setup::{Alliances, DEFAULT_PERSONALITY, MatchInfo, NOBODY, Player, Seat, Setup};
pub use traits::{Habit, Trait, habits};

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The version of how matches play. It rises whenever the same files, seed and commands would give another match;
/// the pinned matches in `tests/game/fixtures` hold it to that.
pub const SIMULATION: u32 = 4;

/// Where a match stops if nobody has won: one hour of game time.
pub const TICK_LIMIT: crate::base::Tick = 90_000;
