//! Switching between learned profiles, by how each fared in past games that looked like this one.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::doctrine::{Economy, Town, War};
use super::observation::{Clue, Observations};
use super::{Doctrine, Drive, Goal};
use crate::base::{Milli, TICKS_PER_SECOND, Tick};
use crate::files::{Checker, Validate, settings};

/// It weighs the cases this often.
const PERIOD: Tick = 20 * TICKS_PER_SECOND;
/// Two priorities nearer than this count as the same.
const SAME_PRIORITY: u8 = 10;
/// The weight of a past game that looked exactly like this one.
const TWIN: i64 = 10_000;
/// A case's mean over all its games counts as this many twins, so that a few lucky games cannot mislead.
const PRIOR: i64 = 3;
pub const MOST_CASES: usize = 64;
const MOST_GAMES: usize = 5000;

settings! {
    pub struct Adaptation {
        /// Whether it may change its profile after the start.
        switches: bool = true;
        /// What each point of expected gain is worth. A point is a hundredth of both sides' score.
        gain: Milli = Milli::ONE, in 0..=100;
        /// What each goal whose priority would change costs.
        change: Milli = Milli::new(0.05), in 0..=100;
        /// What each unit of difference between this game and a case's games costs.
        disparity: Milli = Milli::new(0.5), in 0..=100;
        /// The least seconds between switches.
        hold: u32 = 60, in 0..=3600;
        /// The case base. With no cases, the commander keeps to its own profile.
        cases: Vec<Case> = Vec::new();
    } and check_size
}

settings! {
    pub struct Case {
        /// What a spectator sees it called.
        name: String = String::new();
        /// This and the next four replace the commander's own.
        priorities: BTreeMap<Goal, u8> = BTreeMap::new(), in 0..=100;
        limits: BTreeMap<Drive, u8> = BTreeMap::new(), in 0..=100;
        economy: Economy = Economy::default();
        town: Town = Town::default();
        war: War = War::default();
        /// What was observed in each game that it played, and its fitness there.
        games: Vec<Game> = Vec::new();
    }
}

/// The fitness is a share of both sides' score, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game(pub Observations, pub u16);

/// What a commander has noticed in this match, and what it made of that.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    pub observations: Observations,
    /// When each attack set out, and with how many.
    pub attacks: Vec<(Tick, u32)>,
    /// The first is its opening choice.
    pub switches: Vec<Switch>,
    case: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switch {
    pub tick: Tick,
    pub to: String,
    /// The observation that does most for the new profile over the old.
    pub reason: String,
    /// The fitness that it expects of the old profile, if there is one, and of the new.
    pub expected: (Option<u16>, u16),
}

impl Validate for Game {
    fn validate(&self, checker: &mut Checker) {
        checker.range(1, &self.1, 0.0, 1000.0);
    }
}

impl Adaptation {
    fn check_size(&self, checker: &mut Checker) {
        if self.cases.len() > MOST_CASES || self.cases.iter().any(|case| case.games.len() > MOST_GAMES) {
            checker.refuse("cases", format!("holds up to {MOST_CASES} cases, each of up to {MOST_GAMES} games"));
        }
    }
}

/// The goals whose priorities differ.
pub fn hamming(a: &BTreeMap<Goal, u8>, b: &BTreeMap<Goal, u8>) -> usize {
    let of = |profile: &BTreeMap<Goal, u8>, goal| profile.get(goal).copied().unwrap_or(0);
    Goal::ALL.iter().filter(|goal| of(a, goal).abs_diff(of(b, goal)) >= SAME_PRIORITY).count()
}

impl Case {
    pub fn of(name: String, doctrine: Doctrine, games: Vec<Game>) -> Self {
        let Doctrine { priorities, limits, economy, town, war, .. } = doctrine;
        Self { name, priorities, limits, economy, town, war, games }
    }

    /// Its expected fitness, and how unlike this game its games were, both in thousandths.
    fn forecast(&self, seen: &Observations, now: Tick, ignoring: Option<Clue>) -> (i64, i64) {
        let mean = self.games.iter().map(|game| i64::from(game.1)).sum::<i64>() / self.games.len().max(1) as i64;
        let (mut weights, mut fitness, mut disparities) = (0, 0, 0);
        for Game(then, result) in &self.games {
            let clues = Clue::ALL.into_iter().filter(|&clue| Some(clue) != ignoring);
            let disparity: i64 = clues.map(|clue| seen.disparity(then, clue, now)).sum();
            let weight = 1 + TWIN * 1000 / (1000 + disparity.pow(2) / 1000 * disparity / 1000);
            (weights, fitness) = (weights + weight, fitness + weight * i64::from(*result));
            disparities += weight * disparity;
        }
        ((fitness + PRIOR * TWIN * mean) / (weights + PRIOR * TWIN), disparities / weights.max(1))
    }
}

impl Experience {
    /// The doctrine with the chosen case's profile in place of its own.
    pub fn profile<'a>(&self, doctrine: &'a Doctrine) -> Cow<'a, Doctrine> {
        match self.case.and_then(|case| doctrine.adaptation.cases.get(case)) {
            None => Cow::Borrowed(doctrine),
            Some(case) => Cow::Owned(Doctrine {
                priorities: case.priorities.clone(),
                limits: case.limits.clone(),
                economy: case.economy.clone(),
                town: case.town.clone(),
                war: case.war.clone(),
                orders_per_minute: doctrine.orders_per_minute,
                ..Doctrine::default()
            }),
        }
    }

    pub(super) fn adapt(&mut self, settings: &Adaptation, now: Tick) -> Option<()> {
        let (cases, seen) = (&settings.cases, &self.observations);
        let current = self.case.and_then(|case| cases.get(case));
        let is_held = self.switches.last().is_some_and(|last| now < last.tick + settings.hold * TICKS_PER_SECOND);
        if current.is_some() && (!settings.switches || is_held || !now.is_multiple_of(PERIOD)) {
            return None;
        }
        let merit = |case: &Case| {
            let (fitness, disparity) = case.forecast(seen, now, None);
            let changes = current.map_or(0, |current| hamming(&current.priorities, &case.priorities)) as i64;
            settings.gain.of(100 * fitness) - settings.change.0 * changes - settings.disparity.of(disparity)
        };
        let (best, case) =
            cases.iter().enumerate().max_by_key(|&(index, case)| (merit(case), Some(index) == self.case))?;
        if Some(best) == self.case {
            return None;
        }
        let expected = |case: &Case, ignoring| case.forecast(seen, now, ignoring).0;
        let lead_without = |current, clue| expected(case, Some(clue)) - expected(current, Some(clue));
        let clue = current.and_then(|current| Clue::ALL.into_iter().min_by_key(|&clue| lead_without(current, clue)));
        self.switches.push(Switch {
            tick: now,
            to: case.name.clone(),
            reason: seen.words(clue.unwrap_or(Clue::Size)),
            expected: (current.map(|current| expected(current, None) as u16), expected(case, None) as u16),
        });
        self.case = Some(best);
        Some(())
    }
}

impl std::fmt::Display for Switch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { to, reason, expected: (old, new), .. } = self;
        match old {
            None => write!(f, "{reason}: opens with {to}, and expects {}% of the score", new / 10),
            Some(old) => {
                write!(f, "{reason}: switches to {to}, and expects {}% of the score, not {}%", new / 10, old / 10)
            }
        }
    }
}
