//! The ground, what grows on it, and who stands there.

pub(super) mod ground;
pub(super) mod growth;
pub(super) mod occupancy;
