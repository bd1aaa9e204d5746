//! Telling a battle from a skirmish, and who won it.

use std::cmp::Ordering;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::known::warrior_value;
use super::{Clash, Source};
use crate::base::{Cell, Milli, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{BuildingKind, Colony, Occupant, Unit, UnitKind};
use crate::files::settings;

settings! {
    pub struct BattleSettings {
        /// A clash is a battle once each side has this share of its army's value there.
        commitment: Milli = Milli::new(0.6), in 0..=1;
        /// And at least this many warriors.
        warriors: u32 = 1, in 1..=1000;
        /// How far from the blows a warrior counts as there, in cells.
        radius: u16 = 12, in 2..=24;
        /// A battle ends when nothing has died in it for this many seconds.
        lull: u32 = 20, in 1..=600;
    }
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Battle {
    /// The last blow of this second that its team gave or took, and its enemy in that.
    pub blow: Option<(Cell, TeamId)>,
    raging: Option<OngoingBattle>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct OngoingBattle {
    cell: Cell,
    last_death: Tick,
    /// The value that it destroyed there, less the value that it lost.
    balance: i64,
}

/// The warriors of one side at a place.
#[derive(Clone, Copy, Default)]
struct SideStrength {
    warriors: u32,
    value: u32,
    tower_cells: u32,
}

impl Battle {
    /// Something worth `gain` to it, or a loss if below 0, was destroyed.
    pub fn tally(&mut self, colony: Colony, settings: &BattleSettings, cell: Cell, gain: i64) {
        if let Some(raging) =
            self.raging.as_mut().filter(|it| colony.torus.distance(it.cell, cell) <= 2 * u32::from(settings.radius))
        {
            raging.balance += gain;
            raging.last_death = colony.clock.tick;
        }
    }

    /// Once a second. `armies` gives the value of its own army, and of an enemy's as it knows it.
    /// The results are the battle under way, and how one that just ended turned out.
    pub fn review(
        &mut self,
        (colony, team, settings): (Colony, TeamId, &BattleSettings),
        units: &Query<&Unit>,
        armies: impl FnOnce(TeamId) -> [u32; 2],
    ) -> (Option<Clash>, Option<Source>) {
        let (now, blow) = (colony.clock.tick, self.blow.take());
        if let Some(ended) = self.raging.take_if(|raging| raging.last_death + settings.lull * TICKS_PER_SECOND <= now) {
            let result = match ended.balance.cmp(&0) {
                Ordering::Greater => Some(Source::BattleWon),
                Ordering::Less => Some(Source::BattleLost),
                Ordering::Equal => None,
            };
            return (None, result);
        }
        match (&mut self.raging, blow) {
            (Some(raging), Some((cell, _))) if colony.torus.distance(raging.cell, cell) <= settings.radius.into() => {
                raging.cell = cell
            }
            (None, Some((cell, enemy))) => {
                let is_committed = |(side, army): (SideStrength, u32)| {
                    side.warriors >= settings.warriors && i64::from(side.value) >= settings.commitment.of(army.into())
                };
                let is_battle =
                    muster(colony, team, cell, settings.radius, units).into_iter().zip(armies(enemy)).all(is_committed);
                self.raging = is_battle.then_some(OngoingBattle { cell, last_death: now, balance: 0 });
            }
            _ => {}
        }
        let clash = self.raging.map(|OngoingBattle { cell, .. }| {
            let [ours, theirs] =
                muster(colony, team, cell, settings.radius, units).map(|side| side.strength(colony).pow(2));
            // In a melee, a side's power goes with the square of its numbers.
            Clash { cell, odds: Milli::from_units((1000 * ours + 500) / (ours + theirs + 1)) }
        });
        (clash, None)
    }
}

impl SideStrength {
    fn strength(self, Colony { rules, .. }: Colony) -> i64 {
        let towers = self.tower_cells / u32::from(rules.level(BuildingKind::Tower, 1).size).pow(2);
        i64::from(
            self.value / 100 + towers * u32::from(rules.combat.tower_counts_as) * u32::from(rules.births.wheat) * 2,
        )
    }
}

/// Its own side, then the enemies in its team's sight.
fn muster(colony: Colony, team: TeamId, centre: Cell, radius: u16, units: &Query<&Unit>) -> [SideStrength; 2] {
    let (team, mut sides) = (&colony.teams[team], [SideStrength::default(); 2]);
    for cell in colony
        .occupancy
        .taken()
        .cells_in(colony.torus.grow(centre.into(), radius))
        .filter(|&cell| team.view.visible.get(cell))
    {
        match colony.occupancy.at(cell) {
            Occupant::Unit { id, team: owner, kind: UnitKind::Warrior } => {
                let side = &mut sides[usize::from(team.is_enemy(owner))];
                side.warriors += 1;
                side.value += units.get(colony.entities.unit(id)).map_or(0, |unit| warrior_value(unit, colony.rules));
            }
            Occupant::Building { team: owner, kind: BuildingKind::Tower, .. } => {
                sides[usize::from(team.is_enemy(owner))].tower_cells += 1
            }
            _ => {}
        }
    }
    sides
}
