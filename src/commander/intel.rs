//! What a commander believes about the enemy's army.

use serde::{Deserialize, Serialize};

use super::THINK_PERIOD;
use super::situation::Situation;
use crate::base::{MAX_TEAMS, TICKS_PER_MINUTE};
use crate::colony::{Occupant, UnitKind};
use crate::emotion::{Groups, Report};

/// The share of an old count, in hundredths, that it comes to doubt in a minute.
const DOUBT: u32 = 25;
/// A report is of a group's fight if its enemy is this near to the group.
const REPORT_REACH: u32 = 8;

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

    /// A warrior's report tells of all the enemies that its group faces, seen or not.
    pub(super) fn hear_reports(&mut self, situation: &Situation, reports: &[Report], groups: &Groups) {
        let is_reported =
            |cell| reports.iter().any(|it| situation.colony.torus.distance(it.cell, cell) <= REPORT_REACH);
        let reporting = groups.all.iter().filter(|group| group.team == situation.team.id && is_reported(group.cell));
        self.largest_army = reporting.map(|group| 100 * group.enemy_warriors).fold(self.largest_army, u32::max);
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
