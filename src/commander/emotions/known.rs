//! The enemy units that a commander knows of, and how well it can counter them.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{TICKS_PER_MINUTE, TeamId, Tick, UnitId};
use crate::colony::{Rules, Skill, Unit, UnitKind};

/// A unit not seen for this long is taken to be dead.
const MEMORY: Tick = 2 * TICKS_PER_MINUTE;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct KnownUnits(BTreeMap<UnitId, KnownUnit>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct KnownUnit {
    team: TeamId,
    is_raider: bool,
    value: u32,
    seen_at: Tick,
}

/// A side's warriors and air raiders.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forces {
    pub warriors: u32,
    /// In hundredths of a load.
    pub army_value: u32,
    pub raiders: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feared {
    Warriors,
    Towers,
    Raiders,
}

/// How badly it lacks counters to one kind of enemy: the thesis's Annex C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CounterRank {
    Low = 1,
    Normal,
    High,
}

impl CounterRank {
    /// From the value of the enemy's units and of its own that counter them. The ratio ranks at 2 and 4.
    pub fn of(enemy_value: u32, counter_value: u32) -> Self {
        match u64::from(enemy_value) {
            value if value < 2 * u64::from(counter_value.max(1)) => Self::Low,
            value if value <= 4 * u64::from(counter_value) => Self::Normal,
            _ => Self::High,
        }
    }

    /// The steps of fear that this rank stands for. Annex C's score is the fall in this.
    pub fn steps(self) -> u8 {
        self as u8 - Self::Low as u8
    }
}

/// A warrior's cost, in hundredths of a load, scaled by its skill and health.
pub(super) fn warrior_value(unit: &Unit, rules: &Rules) -> u32 {
    let health = (100 * unit.hit_points / rules.units.warrior.hit_points).clamp(0, 100) as u32;
    u32::from(rules.births.wheat) * health * (2 + u32::from(unit.skill(Skill::Fighting))) / 2
}

impl KnownUnits {
    pub fn see(&mut self, unit: &Unit, rules: &Rules, now: Tick) {
        if unit.kind == UnitKind::Warrior || unit.is_raider() {
            let known = KnownUnit {
                team: unit.team,
                is_raider: unit.is_raider(),
                value: warrior_value(unit, rules),
                seen_at: now,
            };
            self.0.insert(unit.id, known);
        }
    }

    pub fn forget(&mut self, unit: UnitId) {
        self.0.remove(&unit);
    }

    pub fn fade(&mut self, now: Tick) {
        self.0.retain(|_, unit| unit.seen_at + MEMORY > now);
    }

    pub fn of(&self, team: TeamId) -> Forces {
        self.0.values().filter(|unit| unit.team == team).fold(Forces::default(), |sum, unit| match unit.is_raider {
            true => Forces { raiders: sum.raiders + 1, ..sum },
            false => Forces { warriors: sum.warriors + 1, army_value: sum.army_value + unit.value, ..sum },
        })
    }
}
