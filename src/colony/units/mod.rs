//! Units: their bodies, their births, their steps and their senses.

pub(super) mod births;
pub(super) mod movement;
pub(super) mod senses;
pub(super) mod unit;
