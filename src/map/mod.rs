//! Maps: what one holds, how it is written, and where one comes from.

mod model;

pub use model::{Deposit, MAX_STARTS, Map, Resource, START_SIZE, Terrain};
