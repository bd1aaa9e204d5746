//! Blows, deaths, truces, and who has won.

pub(super) mod blows;
pub(super) mod deaths;
pub(super) mod truces;
pub(super) mod victory;
