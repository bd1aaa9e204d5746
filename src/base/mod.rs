//! The vocabulary that everything else shares: space, time, identity, numbers and chance.

mod background;
mod bits;
mod console;
mod decimal;
mod dice;
mod grid;
mod ids;
#[cfg(target_family = "wasm")]
pub mod page;
pub mod parallel;
mod spatial_index;
mod time;
mod torus;

pub use background::Background;
pub use bits::{Bits, Difference};
pub use decimal::{Billionths, Decimal, Milli};
pub use dice::{Dice, Purpose};
pub use grid::Grid;
pub use ids::{EmployerId, MAX_TEAMS, TeamId, TeamSet, UnitId};
pub use spatial_index::SpatialIndex;
pub use time::{
    Clock, Phase, TICKS_PER_MINUTE, TICKS_PER_SECOND, Tick, TickSchedule, clock_time, every, every_at, halve,
};
pub use torus::{Cell, NEIGHBOURS, Offset, Rect, Torus};

pub(crate) use console::{notify, write_line};

/// A browser has one thread, and the page in place of a window.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");
