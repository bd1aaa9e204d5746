//! A match: it assembles the colony and the minds, takes orders, steps, saves, records and replays.

mod archive;
mod chronicle;
mod command;
mod counsel;
mod live;
mod personality;
mod play;
mod replay;
mod results;
mod scars;
mod setup;
mod snapshot;

pub use chronicle::{Chronicle, Moment, MomentKind, SAMPLE_PERIOD, Sample};
pub use command::Command;
pub use counsel::{Act, Counsel, Told};
pub use live::{LiveFiles, Notice};
pub use personality::Personality;
pub use play::Match;
pub use replay::{Playback, Replay};
pub use results::Results;
pub use scars::Scars;
pub use setup::{Alliances, Billing, DEFAULT_PERSONALITY, Player, Seat, Setup};

/// Where a match stops if nobody has won: one hour of game time.
pub const TICK_LIMIT: crate::base::Tick = 90_000;
