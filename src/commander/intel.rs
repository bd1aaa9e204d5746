//! What a commander believes about the enemy's army.

use serde::{Deserialize, Serialize};

use super::THINK_PERIOD;
use super::situation::Situation;
use crate::base::{MAX_TEAMS, TICKS_PER_MINUTE};
use crate::colony::{Occupant, UnitKind};

/// The share of an old count, in hundredths, that it comes to doubt in a minute.
const DOUBT: u32 = 25;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Intel {
    /// In hundredths of a warrior.
    largest_army: u32,
}

impl Intel {
    /// The most warriors that it has lately seen any one enemy have.
    pub fn enemy_warriors(&self) -> u32 {
        (self.largest_army + 50) / 100
    }

    pub(super) fn update(&mut self, situation: &Situation) {
        let (occupancy, mut seen) = (situation.colony.occupancy, [0; MAX_TEAMS]);
        for cell in occupancy.enemies_of(situation.team.id).shared_with(&situation.team.view.visible) {
            if let Occupant::Unit { kind: UnitKind::Warrior, team, .. } = occupancy.at(cell) {
                seen[team.index()] += 100;
            }
        }
        let doubted = (self.largest_army * DOUBT).div_ceil(100 * TICKS_PER_MINUTE / THINK_PERIOD);
        self.largest_army = seen.into_iter().fold(self.largest_army - doubted, u32::max);
    }
}
