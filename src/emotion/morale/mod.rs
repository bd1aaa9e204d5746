//! Morale: warriors stand or break as groups, and a team remembers where it suffered.
//!
//! This is the game's own addition to the papers. `docs/morale.md` has the rules.

mod district;
mod dread;
mod events;
mod fronts;
mod groups;
mod pressure;
mod settings;
mod tactics;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use dread::{DREAD_COLOUR, Dread};
pub use groups::{Group, Groups, Rout};
pub use pressure::Pressure;
pub use settings::MoraleSettings;

pub(super) use self::dread::{PERIOD as DREAD_PERIOD, fade_dread};
pub(super) use self::events::{follow_events, give_up};
pub(super) use self::fronts::strength_of;
pub(super) use self::groups::{PERIOD, review_groups};
use super::Action;
use crate::base::{Cell, Tick};

/// The defined emotion that morale and the levers read as spirit.
pub const SPIRIT: &str = "spirit";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr)]
pub enum Banner {
    #[default]
    Steady,
    Shaken,
    Wavering,
    Broken,
}

/// A warrior's part in its group's nerve.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Morale {
    /// The fear that has built up in it, from 0 to [`FULL`](super::FULL).
    pub strain: i32,
    pub banner: Banner,
    /// It has been routed, and has not eaten since.
    pub is_shaken: bool,
    /// What its place in the fight calls for, and where.
    pub impulse: Option<(Action, Cell)>,
    /// Where it has turned to look, and until when.
    pub(super) watch: Option<(Cell, Tick)>,
    /// The way that the enemy lay when it came into the fight, 100 long.
    bearing: Option<[i8; 2]>,
    routed_until: Tick,
    /// When no enemy could last see it.
    hidden_at: Tick,
    /// The ticks for which it has waited for others, or stood guard with nothing in sight.
    waited: Tick,
}

impl Banner {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Morale {
    /// It turns and stands, with no more than this much strain.
    pub(crate) fn rally(&mut self, most: i32) {
        (self.strain, self.banner, self.routed_until) = (self.strain.min(most), self.banner.min(Banner::Shaken), 0);
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Cell> {
        self.impulse.map(|(_, cell)| cell).into_iter().chain(self.watch.map(|(cell, _)| cell))
    }
}
