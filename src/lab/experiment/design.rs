//! An experiment's file.

use std::collections::BTreeMap;

use super::drill::Drill;
use super::outcome::Outcome;
use crate::base::Milli;
use crate::files::{Checker, choices, settings};
use crate::lab::pool::{Settings, Terms, Value};

const MOST_MATCHES: usize = 1_000_000;
const MOST_PLAYERS: usize = 500;
const MOST_MAPS: usize = 200;

settings! {
    pub struct Design {
        /// The report's title.
        name: String = "Experiment".to_owned();
        /// The question that it asks.
        about: String = String::new();
        /// Each is a name, a path, or `generated:KIND:WxH:SEED`.
        maps: Vec<String> = Vec::new();
        /// Each is a name or a path. A pairing's two players take its first two sides.
        scenarios: Vec<String> = Vec::new();
        /// Each is played on each map and in each scenario, from both sides.
        seeds: Seeds = Seeds::default();
        /// How each match is played.
        terms: Terms = Terms::default();
        /// Players with some settings changed, by the names that pairings call them.
        variants: BTreeMap<String, Variant> = BTreeMap::new();
        /// Who meets whom.
        pairings: Vec<Pairing> = Vec::new();
        /// What the comparisons and the charts measure.
        outcome: Outcome = Outcome::WinRate;
        /// The player that the others are set beside.
        baseline: Option<String> = None;
        /// A personality whose possible responses to each situation are counted. Each player's are then also counted in play.
        responses: Option<String> = None;
        /// Bands of warriors to put under fire.
        drill: Option<Drill> = None;
    } and check_size
}

settings! {
    pub struct Seeds {
        /// The first.
        from: u32 = 1, in 0..=2_000_000_000;
        /// How many.
        count: u32 = 10, in 1..=500_000;
    }
}

settings! {
    pub struct Variant {
        /// The player that it starts from.
        of: String = String::new();
        /// New values, by paths that start with `commander.`, `personality.` or `rules.`.
        set: Settings = Settings::new();
    } and check_start
}

settings! {
    pub struct Pairing {
        /// Those whose results are reported.
        players: Vec<String> = Vec::new();
        /// Each player meets each of these. With none, the players meet each other.
        against: Vec<String> = Vec::new();
        /// The values to try for each path. Each player is entered with every combination.
        sweep: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        /// More of the sweep, in even steps.
        ranges: BTreeMap<String, Range> = BTreeMap::new();
        /// Each player is also entered under each of these, and set beside it.
        controls: Vec<Control> = Vec::new();
    } and check_ranges
}

settings! {
    pub struct Range {
        from: Milli, in -1e9..=1e9;
        /// It is left out unless a step lands on it.
        to: Milli, in -1e9..=1e9;
        step: Milli, in 0.001..=1e9;
    }
}

choices! {
    pub enum Control {
        /// The commander reads no feelings, and uses no lever.
        Blind,
        /// It has every lever, and random readings.
        Guessing,
        /// Each unit's feelings go on the map where another stands.
        ShuffledMap,
        /// The commander always feels the mean of what it would have felt.
        Constant,
        /// It feels what it felt in a match of another seed.
        Timer,
        /// It feels what it would have felt, at the wrong times.
        Random,
    }
}

impl Pairing {
    /// The sweep and the ranges together.
    pub(super) fn factors(&self) -> BTreeMap<String, Vec<Value>> {
        let values = |&Range { from, to, step }: &Range| {
            let all = (from.0..=to.0).step_by(step.0 as usize).take(MOST_PLAYERS + 1);
            all.map(|it| Value::Number(Milli::from_units(it).to_f64())).collect()
        };
        self.sweep.clone().into_iter().chain(self.ranges.iter().map(|(path, it)| (path.clone(), values(it)))).collect()
    }

    pub(super) fn combinations(&self) -> Vec<Settings> {
        self.factors().iter().fold(vec![Settings::new()], |so_far, (path, values)| {
            let extended =
                |settings: &Settings, value| settings.clone().into_iter().chain([(path.clone(), value)]).collect();
            so_far.iter().flat_map(|settings| values.iter().map(move |&value| extended(settings, value))).collect()
        })
    }

    fn check_ranges(&self, checker: &mut Checker) {
        for (path, Range { from, to, .. }) in &self.ranges {
            if self.sweep.contains_key(path) {
                checker.refuse("ranges", format!("`{path}` is also in `sweep`"));
            } else if from > to {
                checker.refuse("ranges", format!("`{path}` runs from {from} down to {to}; put the lower first"));
            }
        }
    }
}

impl Variant {
    fn check_start(&self, checker: &mut Checker) {
        if self.of.is_empty() {
            checker.refuse("of", "is missing; name the player that it starts from, such as \"strategist:steady\"");
        }
    }
}

impl Design {
    /// As they are written.
    pub(super) fn venues(&self) -> impl Iterator<Item = &String> {
        self.maps.iter().chain(&self.scenarios)
    }

    /// Without what may change when a finished study goes on: the number of seeds, and how the results are read.
    pub(super) fn essentials(&self) -> Self {
        let seeds = Seeds { count: 1, ..self.seeds.clone() };
        Self { about: String::new(), seeds, outcome: Outcome::WinRate, baseline: None, ..self.clone() }
    }

    fn check_size(&self, checker: &mut Checker) {
        let venues = self.venues().count();
        if !(1..=MOST_MAPS).contains(&venues) {
            checker.refuse("maps", format!("has {venues} maps and scenarios; allowed: 1 to {MOST_MAPS}"));
        }
        if self.pairings.is_empty() {
            checker.refuse("pairings", "needs at least one, such as (players: [\"rusher\"], against: [\"turtle\"])");
        }
        let mut matches = 0.0;
        for (index, pairing) in self.pairings.iter().enumerate() {
            let entered = (pairing.players.len() * (1 + pairing.controls.len())) as f64;
            let players = pairing.factors().values().fold(entered, |all, values| all * values.len() as f64);
            let cells = if pairing.against.is_empty() {
                players * (players - 1.0) / 2.0
            } else {
                players * pairing.against.len() as f64
            };
            matches += 2.0 * cells * venues as f64 * f64::from(self.seeds.count);
            checker.within("pairings", |checker| match cells {
                ..1.0 => checker.refuse(index, "needs a player and one to play against, and a value for each sweep"),
                _ if players + pairing.against.len() as f64 > MOST_PLAYERS as f64 => {
                    checker.refuse(index, format!("enters more than the limit of {MOST_PLAYERS} players"))
                }
                _ => {}
            });
        }
        if matches > MOST_MATCHES as f64 {
            checker.refuse("seeds", format!("this makes {matches} matches, past the limit of {MOST_MATCHES}"));
        }
    }
}
