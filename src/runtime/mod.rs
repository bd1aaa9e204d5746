//! Running a match for its players, with no renderer. It is the one way in for a person at the window, a replay,
//! a story and a test.

mod clock;
mod events;
mod interrupt;
mod observation;
mod pace;
mod queue;
mod recording;
mod session;
mod storage;
mod view;

pub use clock::Timer;
pub use events::{EventKind, MatchEvent};
pub use interrupt::Interrupt;
pub use pace::Pace;
pub use queue::{Controller, Queued, Refused, Sender, Ticket};
pub use session::{Session, SessionNotice};
pub use storage::{QUICK_SAVE, SavedFileKind, Storage};
pub use view::{SeenUnit, TeamView};

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000)
}
