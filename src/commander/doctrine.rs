//! A commander file: what it wants, how much, and what comes first.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Adaptation, Drive, Goal};
use crate::base::{Milli, TICKS_PER_MINUTE, Tick};
use crate::colony::BuildingKind;
use crate::emotion::LeverKind;
use crate::files::{Checker, Schema, Validate, settings};

settings! {
    pub struct Doctrine {
        /// What the lobby calls it.
        name: String = String::new();
        /// Its style, in a sentence.
        about: String = String::new();
        /// The most orders that it gives in a minute.
        orders_per_minute: u32 = 180, in 10..=3000;
        /// Whether it minds banners, spirit and dread, and uses the levers.
        reads_feelings: bool = true;
        /// The levers that it uses, if it reads feelings.
        levers: Vec<LeverKind> = LeverKind::ALL.to_vec();
        /// A control for experiments: it uses the levers by the same rules, but on random readings.
        guesses_feelings: bool = false;
        /// The priority profile. A goal that is left out, or has 0, is never pursued.
        priorities: BTreeMap<Goal, u8> = BTreeMap::new(), in 0..=100;
        /// The agitation that each drive must reach before it asks for anything. One left out has 0.
        limits: BTreeMap<Drive, u8> = BTreeMap::new(), in 0..=100;
        /// Its workers, and how it uses them.
        economy: Economy = Economy::default();
        /// How many of each building it wants.
        town: Town = Town::default();
        /// Its army, and when that marches.
        war: War = War::default();
        /// Learned profiles that it chooses among, in place of its own.
        adaptation: Adaptation = Adaptation::default();
    } and check_priorities
}

settings! {
    pub struct Economy {
        /// The workers that it wants, by the minute.
        workers: Curve = Curve(vec![(0, 30), (10, 70)]);
        /// The explorers that it wants, by the minute.
        explorers: Curve = Curve(vec![(0, 1), (5, 3)]);
        /// The share of its workers that it gives jobs to. The rest eat, rest and train.
        employment: Milli = Milli::new(0.8), in 0.1..=2;
        /// The units for which it wants one place in a level 1 inn.
        units_per_inn_place: Milli = Milli::new(3.5), in 0.5..=20;
        /// The most workers that supply a swarm.
        swarm_staff: u8 = 7, in 1..=20;
        /// The workers on a building site.
        site_staff: u8 = 4, in 1..=20;
        /// It has one more site at a time for each this many workers.
        workers_per_site: u32 = 12, in 1..=200;
        /// The population at which it starts to upgrade to level 2, and to level 3.
        upgrades_at: [u32; 2] = [35, 60], in 0..=20_000;
        /// On a large map it founds a new town for each this many units. At 0 it never does.
        units_per_town: u32 = 34, in 0..=20_000;
        /// The minute from which it builds schools for a prestige victory.
        prestige_from: u32 = 40, in 0..=1000;
    }
}

settings! {
    pub struct Town {
        /// Swarms, the first one included.
        swarm: Quota = Quota::new(0, 20, 4);
        /// Hospitals.
        hospital: Quota = Quota::new(20, 25, 5);
        /// Barracks.
        barracks: Quota = Quota::new(25, 30, 3);
        /// Towers.
        tower: Quota = Quota::NONE;
        /// Schools.
        school: Quota = Quota::new(18, 60, 2);
        /// Racetracks.
        racetrack: Quota = Quota::new(35, 60, 2);
        /// Pools. It also builds them whenever water is in its way.
        pool: Quota = Quota::NONE;
        /// Blocks of wall, in front of its towers.
        wall: Quota = Quota::NONE;
        /// Markets.
        market: Quota = Quota::NONE;
    }
}

settings! {
    pub struct Quota {
        /// The population at which it wants the first.
        from: u32, in 0..=20_000;
        /// It wants another for each this many units more.
        every: u32, in 1..=20_000;
        /// The most that it wants.
        most: u32, in 0..=200;
    }
}

settings! {
    pub struct War {
        /// The warriors that it wants, by the minute.
        warriors: Curve = Curve(vec![(4, 0), (10, 35), (20, 80)]);
        /// Whatever the minute, it wants this many warriors for each one that it has seen an enemy have.
        matches_enemy: Milli = Milli::new(1.5), in 0..=10;
        /// The warriors that it needs before it attacks, by the minute.
        attacks_with: Curve = Curve(vec![(0, 12), (15, 35), (30, 25)]);
        /// It also waits for this many warriors for each that it has seen an enemy have, up to twice `attacks_with`.
        odds: Milli = Milli::ONE, in 0..=10;
        /// The fighting skill that a warrior needs to join an attack, once there is a barracks.
        least_skill: u8 = 1, in 0..=3;
        /// The share of an army that must have gathered outside the enemy's town before it goes in.
        gathers: Milli = Milli::new(0.6), in 0..=1;
        /// It calls an attack off when its warriors there are fewer than this share of the enemy's.
        withdraws_at: Milli = Milli::new(0.6), in 0..=2;
        /// After a failed attack, it wants this much more of an army for the next.
        caution: Milli = Milli::new(0.2), in 0..=2;
        /// The warriors that it sends to scare the enemy's workers off their wheat.
        raiders: u8 = 4, in 1..=50;
    }
}

/// Points of (minute, value), joined by straight lines, and level before the first and after the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve(pub Vec<(u32, u32)>);

/// An easier commander wants less and orders less. None knows or gets more than a person would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Validate for Difficulty {
    fn validate(&self, _: &mut Checker) {}

    fn schema() -> Schema {
        Schema::Choice(vec![("Easy", ""), ("Normal", ""), ("Hard", "")])
    }
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its share of the doctrine's workers, warriors and orders, and of the pace of its curves.
    pub(super) fn scale(self, amount: u32) -> u32 {
        let percent = match self {
            Self::Easy => 45,
            Self::Normal => 70,
            Self::Hard => 100,
        };
        (amount * percent).div_ceil(100)
    }
}

impl Doctrine {
    pub fn priority(&self, goal: Goal) -> u8 {
        self.priorities.get(&goal).copied().unwrap_or(0)
    }

    fn check_priorities(&self, checker: &mut Checker) {
        if self.priorities.values().all(|&priority| priority == 0) {
            checker.refuse("priorities", "a commander needs at least one goal with a priority above 0");
        }
        // A case base replaces these priorities.
        let is_left_out = |&goal: &Goal| self.priority(goal) == 0 && self.adaptation.cases.is_empty();
        let needed = [Goal::BuildInn, Goal::StockInns].into_iter().filter(is_left_out);
        let needed: Vec<String> = needed.map(|goal| format!("{goal:?}")).collect();
        if !needed.is_empty() {
            let message = format!("its units will starve, since they eat only at inns; add {}", needed.join(" and "));
            checker.warn("priorities", message);
        }
    }
}

impl Town {
    /// Inns follow the mouths to feed, not a quota.
    pub(super) fn wanted(&self, kind: BuildingKind, population: u32, towns: u32) -> u32 {
        let quota = match kind {
            BuildingKind::Inn | BuildingKind::Cairn => return 0,
            BuildingKind::Swarm => &self.swarm,
            BuildingKind::Hospital => &self.hospital,
            BuildingKind::Barracks => &self.barracks,
            BuildingKind::Tower => &self.tower,
            BuildingKind::School => &self.school,
            BuildingKind::Racetrack => &self.racetrack,
            BuildingKind::Pool => &self.pool,
            BuildingKind::Wall => &self.wall,
            BuildingKind::Market => &self.market,
        };
        population.checked_sub(quota.from).map_or(0, |more| (quota.most * (towns + 1) / 2).min(1 + more / quota.every))
    }
}

impl Quota {
    const NONE: Self = Self::new(0, 1, 0);

    const fn new(from: u32, every: u32, most: u32) -> Self {
        Self { from, every, most }
    }
}

impl Curve {
    pub const HIGHEST: u32 = 20_000;

    pub fn at(&self, tick: Tick) -> u32 {
        let point = |&(minute, value): &(u32, u32)| (i64::from(minute * TICKS_PER_MINUTE), i64::from(value));
        let (tick, passed) =
            (i64::from(tick), self.0.partition_point(|&(minute, _)| minute * TICKS_PER_MINUTE <= tick));
        match (self.0[..passed].last().map(point), self.0.get(passed).map(point)) {
            (Some((start, from)), Some((end, to))) => (from + (to - from) * (tick - start) / (end - start)) as u32,
            (before, after) => before.or(after).map_or(0, |(_, value)| value as u32),
        }
    }
}

impl Validate for Curve {
    fn validate(&self, checker: &mut Checker) {
        for (index, (minute, value)) in self.0.iter().enumerate() {
            if index > 0 && *minute <= self.0[index - 1].0 {
                checker.refuse(index, "each point's minute must be later than the one before");
            }
            checker.within(index, |checker| {
                checker.range(0, minute, 0.0, 1000.0);
                checker.range(1, value, 0.0, Self::HIGHEST.into());
            });
        }
    }
}
