//! Switching between learned profiles, by how each fared in past games that looked like this one.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::doctrine::{Economy, Town, War};
use super::observation::{Clue, Observations};
use super::{Doctrine, Drive, Goal};
use crate::base::{Milli, TICKS_PER_MINUTE, TICKS_PER_SECOND, Tick, clock_time};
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
        /// With false it heeds nothing that it sees, and so takes the same profiles at the same times in every match.
        observes: bool = true;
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
        /// The minute from which it can take over. With 0, it is an opening.
        after: u32 = 0, in 0..=600;
        /// This and the next four replace the commander's own.
        priorities: BTreeMap<Goal, u8> = BTreeMap::new(), in 0..=100;
        limits: BTreeMap<Drive, u8> = BTreeMap::new(), in 0..=100;
        economy: Economy = Economy::default();
        town: Town = Town::default();
        war: War = War::default();
        /// What was observed in each game that it played, its fitness there, and how long that lasted.
        games: Vec<Game> = Vec::new();
    }
}

/// The fitness is a share of both sides' score, in thousandths. The length is in whole minutes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game(pub Observations, pub u16, pub u16);

/// What a commander has noticed in this match, and what it made of that.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    pub observations: Observations,
    /// When each attack set out, and with how many.
    pub attacks: Vec<(Tick, u32)>,
    /// Its choice of an opening is among them.
    pub switches: Vec<Switch>,
    case: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switch {
    pub tick: Tick,
    pub to: String,
    /// The observation that does most for the new profile over the old.
    pub reason: String,
    pub is_opening: bool,
    /// The fitness that it expects of the old profile and of the new, where past games give a guide.
    pub expected: (Option<u16>, Option<u16>),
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
        Self { name, after: 0, priorities, limits, economy, town, war, games }
    }
}

/// What a commander goes by when it weighs the cases.
#[derive(Clone, Copy)]
struct Evidence<'a> {
    seen: Option<&'a Observations>,
    now: Tick,
    /// The latest minute at which a case came due. Games that were over by then say nothing of this one.
    stage: u32,
}

/// In thousandths.
#[derive(Clone, Copy, Default)]
struct Forecast {
    fitness: i64,
    /// How unlike this game the case's games were.
    disparity: i64,
}

impl Evidence<'_> {
    /// `None` if the case has no game to go by.
    fn forecast(self, case: &Case, ignoring: Option<Clue>) -> Option<Forecast> {
        let (mut count, mut total, mut weights, mut fitness, mut disparities) = (0, 0, 0, 0, 0);
        for Game(then, result, _) in case.games.iter().filter(|game| u32::from(game.2) >= self.stage) {
            let clues = Clue::ALL.into_iter().filter(|&clue| Some(clue) != ignoring);
            let disparity: i64 = clues.filter_map(|clue| Some(self.seen?.disparity(then, clue, self.now))).sum();
            let weight = 1 + TWIN * 1000 / (1000 + disparity.pow(2) / 1000 * disparity / 1000);
            (count, total) = (count + 1, total + i64::from(*result));
            (weights, fitness) = (weights + weight, fitness + weight * i64::from(*result));
            disparities += weight * disparity;
        }
        let fitness = (fitness + PRIOR * TWIN * total.checked_div(count)?) / (weights + PRIOR * TWIN);
        Some(Forecast { fitness, disparity: disparities / weights })
    }

    /// The observation that does most for the new case. If a take-over leads without it, the reason is the clock.
    fn reason(self, old: Option<&Case>, new: &Case) -> String {
        let expected = |case, clue| Some(self.forecast(case, Some(clue))?.fitness);
        let lead_without = |clue| Some((clue, expected(new, clue)? - expected(old?, clue)?));
        // The map's size was known at the opening, so it is never news.
        let news = Clue::ALL.into_iter().filter(|&clue| clue != Clue::Size);
        let weightiest = news.filter_map(lead_without).min_by_key(|&(_, lead)| lead);
        match (self.seen, weightiest.filter(|&(_, lead)| self.stage == 0 || lead <= 0)) {
            (Some(seen), Some((clue, _))) => seen.words(clue),
            (Some(seen), None) if self.stage == 0 => seen.words(Clue::Size),
            (None, _) if self.stage == 0 => "As always".to_owned(),
            _ => format!("Nobody has won by {}", clock_time(self.now)),
        }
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
                reads_feelings: doctrine.reads_feelings,
                levers: doctrine.levers.clone(),
                guesses_feelings: doctrine.guesses_feelings,
                ..Doctrine::default()
            }),
        }
    }

    pub(super) fn adapt(&mut self, settings: &Adaptation, now: Tick) -> Option<()> {
        let cases = &settings.cases;
        let current = self.case.and_then(|case| cases.get(case));
        let is_held = self.switches.last().is_some_and(|last| now < last.tick + settings.hold * TICKS_PER_SECOND);
        if current.is_some() && (!settings.switches || is_held || !now.is_multiple_of(PERIOD)) {
            return None;
        }
        let minute = if settings.switches { now / TICKS_PER_MINUTE } else { 0 };
        let stage = cases.iter().map(|case| case.after).filter(|&after| after <= minute).max()?;
        let evidence = Evidence { seen: settings.observes.then_some(&self.observations), now, stage };
        let expected = |case| Some(evidence.forecast(case, None)?.fitness as u16);
        let merit = |case: &Case| {
            let Forecast { fitness, disparity } = evidence.forecast(case, None).unwrap_or_default();
            let changes = current.map_or(0, |current| hamming(&current.priorities, &case.priorities)) as i64;
            settings.gain.of(100 * fitness) - settings.change.0 * changes - settings.disparity.of(disparity)
        };
        let is_in_the_running = |&(index, case): &(usize, _)| {
            cases[index].after == stage || Some(index) == self.case && expected(case).is_some()
        };
        let running = cases.iter().enumerate().filter(is_in_the_running);
        let (best, case) = running.max_by_key(|&(index, case)| (merit(case), Some(index) == self.case))?;
        if Some(best) == self.case {
            return None;
        }
        self.switches.push(Switch {
            tick: now,
            to: case.name.clone(),
            reason: evidence.reason(current, case),
            is_opening: current.is_none() && stage == 0,
            expected: (current.and_then(expected), expected(case)),
        });
        self.case = Some(best);
        Some(())
    }
}

impl Switch {
    pub fn verb(&self) -> &'static str {
        if self.is_opening { "opens with" } else { "switches to" }
    }
}

impl std::fmt::Display for Switch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { to, reason, expected: (old, new), .. } = self;
        write!(f, "{reason}: {} {to}", self.verb())?;
        let Some(new) = new else { return Ok(()) };
        write!(f, ", and expects {:.1}% of the score", f64::from(*new) / 10.0)?;
        old.map_or(Ok(()), |old| write!(f, ", not {:.1}%", f64::from(old) / 10.0))
    }
}
