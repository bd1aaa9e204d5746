//! Maps: what one holds, how it is written, and where one comes from.

mod drawing;
mod faults;
mod generator;
mod globulation;
mod legend;
mod load;
mod model;
mod summary;

pub use drawing::{Drawing, FIELDS};
pub use faults::{faults, placed_faults, refuse_faults};
pub use generator::{Landscape, Recipe, generate};
pub use legend::USUAL_AMOUNT;
pub use load::{Loaded, is_recipe, load, load_ground};
pub use model::{Deposit, MAX_STARTS, Map, Resource, START_SIZE, Terrain};
pub use summary::Summary;

#[cfg(test)]
mod tests;
