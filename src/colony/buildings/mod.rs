//! Buildings and flags, where they may go, and how they are found.

pub(super) mod building_index;
pub(super) mod employer;
pub(super) mod market;
pub(super) mod placement;
