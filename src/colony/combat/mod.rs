//! Blows, deaths, and who has won.

pub(super) mod blows;
pub(super) mod deaths;
pub(super) mod victory;
