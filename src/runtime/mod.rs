//! Running a match for its players, with no renderer. It is the one way in for a person at the window, a replay,
//! a story and a test.

mod clock;
mod events;
mod greetings;
mod interrupt;
mod observation;
mod order_script;
mod pace;
mod queue;
mod record;
mod recording;
mod session;
mod storage;
mod view;

pub use clock::Timer;
pub use events::{EventKind, MatchEvent};
pub use greetings::Greetings;
pub use interrupt::Interrupt;
pub use order_script::{Deed, OrderFile, OrderScript, Step, refusals};
pub use pace::Pace;
pub use queue::{Controller, Queued, Refused, Sender, Ticket};
pub use record::{MatchRecord, MatchResult, MissionRecord, Record};
pub use session::{Session, SessionNotice};
pub use storage::{QUICK_SAVE, SavedFileKind, Storage};
pub use view::{SeenUnit, TeamView};

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000)
}
