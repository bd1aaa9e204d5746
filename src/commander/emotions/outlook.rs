//! How a commander thinks the match is going: the aspects, their ranks, and the game state.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{Emotion, Feared, Feelings, Source};
use crate::base::{Cell, Milli, TICKS_PER_MINUTE, Tick};
use crate::files::{Checker, choices, settings};

choices! {
    #[derive(enum_map::Enum)]
    pub enum Aspect {
        /// Loads delivered a minute, against a standard for the time.
        Income,
        /// How full of wheat its inns and swarms are.
        Stock,
        /// Its swarms and barracks, against a standard for the time.
        Production,
        /// Its key buildings, against a standard for the time.
        KeyBuildings,
        /// Its army's value, against a standard for the time.
        Army,
        /// Its army's value, against the known enemy's.
        ArmyOdds,
        /// Its swarms, against the known enemy's.
        SwarmLead,
        /// Its buildings' levels, against a standard for the time.
        Upgrades,
        /// Its towers, for each swarm.
        Defences,
    }
}

choices! {
    pub enum Rank {
        /// It has next to none: 0 in a condition.
        None,
        /// Below 0.4 of the scale: 1 in a condition.
        Low,
        /// From 0.4 to 0.65: 2 in a condition.
        Normal,
        /// Above 0.65: 3 in a condition.
        High,
    }
}

choices! {
    pub enum Measure {
        /// Minutes since the match began.
        Minute,
        /// The game state, from 0 to 1.
        GameState,
        /// Its swarms less the known enemy's.
        Lead,
        /// Its living units.
        Units,
        /// Its workers.
        Workers,
        /// Its warriors.
        Warriors,
        /// Its swarms.
        Swarms,
        /// The warriors that it knows the strongest enemy to have.
        EnemyWarriors,
        /// 1 in a battle, else 0.
        InBattle,
        /// 1 with enemy warriors in its town, else 0.
        UnderAttack,
        /// Its happiness, from 0 to 1,000.
        Happiness,
        /// Its sadness, from 0 to 1,000.
        Sadness,
        /// Its anger, from 0 to 1,000.
        Anger,
        /// Its fear, from 0 to 1,000.
        Fear,
        /// The rank of its income, from 0 for none to 3 for high.
        Income,
        /// The rank of its stock.
        Stock,
        /// The rank of its production.
        Production,
        /// The rank of its key buildings.
        KeyBuildings,
        /// The rank of its army.
        Army,
        /// The rank of its army against the enemy's.
        ArmyOdds,
        /// The rank of its lead in swarms.
        SwarmLead,
        /// The rank of its upgrades.
        Upgrades,
        /// The rank of its defences.
        Defences,
    }
}

settings! {
    pub struct Condition {
        /// What is measured.
        measure: Measure = Measure::GameState;
        /// The least that it may be.
        at_least: Milli = Milli::new(-100.0), in -100..=20_000;
        /// The most that it may be.
        at_most: Milli = Milli::new(20_000.0), in -100..=20_000;
    } and check_order
}

settings! {
    pub struct Weights {
        /// The weight of income.
        income: Milli = Milli::new(3.0), in 0..=10;
        /// The weight of stocked food.
        stock: Milli = Milli::ONE, in 0..=10;
        /// The weight of swarms and barracks.
        production: Milli = Milli::new(2.0), in 0..=10;
        /// The weight of key buildings.
        key_buildings: Milli = Milli::ONE, in 0..=10;
        /// The weight of its army.
        army: Milli = Milli::new(2.0), in 0..=10;
        /// The weight of its army against the enemy's.
        army_odds: Milli = Milli::new(3.0), in 0..=10;
        /// The weight of its lead in swarms.
        swarm_lead: Milli = Milli::new(2.0), in 0..=10;
        /// The weight of upgrades.
        upgrades: Milli = Milli::ONE, in 0..=10;
        /// The weight of towers.
        defences: Milli = Milli::new(0.5), in 0..=10;
    }
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Outlook {
    /// Each aspect, from 0 to 1.
    pub aspects: EnumMap<Aspect, Milli>,
    pub lead: i32,
    pub units: u32,
    pub workers: u32,
    pub warriors: u32,
    pub swarms: u32,
    pub enemy_warriors: u32,
    pub under_attack: bool,
    pub battle: Option<Clash>,
    /// The level of each lasting threat that there is.
    pub threats: BTreeMap<Source, u8>,
    pub feared: Feared,
    #[serde(default)]
    pub is_ruined: bool,
    /// How far the last taunt was true and fresh, from 0 to 1.
    #[serde(default = "full_sting")]
    pub sting: Milli,
    /// How much better or worse than an even match it has come to expect, from -0.5 to 0.5.
    #[serde(default)]
    pub expectation: Milli,
}

fn full_sting() -> Milli {
    Milli::ONE
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub cell: Cell,
    /// Its chance to win, from 0 to 1, before any emotion.
    pub odds: Milli,
}

impl Default for Outlook {
    fn default() -> Self {
        Self {
            aspects: EnumMap::from_fn(|_| Rank::Normal.typical()),
            lead: 0,
            units: 0,
            workers: 0,
            warriors: 0,
            swarms: 1,
            enemy_warriors: 0,
            under_attack: false,
            battle: None,
            threats: BTreeMap::new(),
            feared: Feared::Warriors,
            is_ruined: false,
            sting: full_sting(),
            expectation: Milli::ZERO,
        }
    }
}

impl Rank {
    pub fn of(value: Milli) -> Self {
        match value.0 {
            ..50 => Self::None,
            50..400 => Self::Low,
            400..=650 => Self::Normal,
            _ => Self::High,
        }
    }

    /// From 0 to 3, as conditions count it.
    fn level(self) -> i64 {
        match self {
            Self::None => 0,
            Self::Low => 1,
            Self::Normal => 2,
            Self::High => 3,
        }
    }

    /// A value of this rank.
    pub fn typical(self) -> Milli {
        Milli::from_units(match self {
            Self::None => 0,
            Self::Low => 250,
            Self::Normal => 500,
            Self::High => 850,
        })
    }
}

impl Outlook {
    pub fn rank(&self, aspect: Aspect) -> Rank {
        Rank::of(self.aspects[aspect])
    }

    pub fn set_lead(&mut self, lead: i32) {
        self.lead = lead;
        self.aspects[Aspect::SwarmLead] = Milli::from_units((500 + 100 * i64::from(lead)).clamp(0, 1000));
    }

    /// The mean rank of some aspects, as a share of the highest; 0 for no aspects.
    pub(super) fn strength_in(&self, aspects: &[Aspect]) -> Milli {
        let ranks: i64 = aspects.iter().map(|&aspect| self.rank(aspect).level()).sum();
        Milli::from_units(1000 * ranks / (3 * aspects.len().max(1) as i64))
    }

    /// The general game state: the weighted mean of the aspects.
    pub fn game_state(&self, weights: &Weights) -> Milli {
        let weights = EnumMap::from_fn(|aspect| match aspect {
            Aspect::Income => weights.income,
            Aspect::Stock => weights.stock,
            Aspect::Production => weights.production,
            Aspect::KeyBuildings => weights.key_buildings,
            Aspect::Army => weights.army,
            Aspect::ArmyOdds => weights.army_odds,
            Aspect::SwarmLead => weights.swarm_lead,
            Aspect::Upgrades => weights.upgrades,
            Aspect::Defences => weights.defences,
        });
        let sum: i64 = weights.iter().map(|(aspect, weight)| weight.0 * self.aspects[aspect].0).sum();
        Milli::from_units(sum / weights.values().map(|weight| weight.0).sum::<i64>().max(1))
    }

    pub(super) fn measure(&self, measure: Measure, weights: &Weights, feelings: &Feelings, now: Tick) -> Milli {
        let whole: i64 = match measure {
            Measure::Minute => return Milli::from_units(1000 * i64::from(now) / i64::from(TICKS_PER_MINUTE)),
            Measure::GameState => return self.game_state(weights),
            Measure::Lead => self.lead.into(),
            Measure::Units => self.units.into(),
            Measure::Workers => self.workers.into(),
            Measure::Warriors => self.warriors.into(),
            Measure::Swarms => self.swarms.into(),
            Measure::EnemyWarriors => self.enemy_warriors.into(),
            Measure::InBattle => self.battle.is_some().into(),
            Measure::UnderAttack => self.under_attack.into(),
            Measure::Happiness => feelings.of(Emotion::Happiness).into(),
            Measure::Sadness => feelings.of(Emotion::Sadness).into(),
            Measure::Anger => feelings.of(Emotion::Anger).into(),
            Measure::Fear => feelings.of(Emotion::Fear).into(),
            Measure::Income => self.rank(Aspect::Income).level(),
            Measure::Stock => self.rank(Aspect::Stock).level(),
            Measure::Production => self.rank(Aspect::Production).level(),
            Measure::KeyBuildings => self.rank(Aspect::KeyBuildings).level(),
            Measure::Army => self.rank(Aspect::Army).level(),
            Measure::ArmyOdds => self.rank(Aspect::ArmyOdds).level(),
            Measure::SwarmLead => self.rank(Aspect::SwarmLead).level(),
            Measure::Upgrades => self.rank(Aspect::Upgrades).level(),
            Measure::Defences => self.rank(Aspect::Defences).level(),
        };
        Milli::from_units(1000 * whole)
    }

    pub(super) fn meets(&self, conditions: &[Condition], weights: &Weights, feelings: &Feelings, now: Tick) -> bool {
        conditions
            .iter()
            .all(|it| (it.at_least..=it.at_most).contains(&self.measure(it.measure, weights, feelings, now)))
    }
}

impl Condition {
    fn check_order(&self, checker: &mut Checker) {
        if self.at_least > self.at_most {
            checker.refuse("at_least", format!("is above at_most ({}), so this could never hold", self.at_most));
        }
    }
}
