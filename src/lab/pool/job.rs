//! One match between two players, with every file that it needs, and what came of it.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::changes::{Settings, change_rules};
use crate::base::{Milli, TICKS_PER_MINUTE, TeamId, Tick};
use crate::commander::{Difficulty, Experience, Observations};
use crate::emotion::Reactions;
use crate::files::{Library, Pack, settings};
use crate::game::odds::Odds;
use crate::game::{Alliances, Match, Player, Results, SAMPLE_PERIOD, Sample, Scenario, Setup, TICK_LIMIT};
use crate::lab::borrowed::{BorrowedFeelings, Borrowing};
use crate::lab::diagnosis::Wants;
use crate::lab::log::{Panics, Wave};
use crate::map;

/// The `end` of a match that was stopped on its odds.
const CALLED: &str = "called";
/// Half a minute's.
const CALLING_SAMPLES: usize = 6;

settings! {
    pub struct Terms {
        /// The tick at which a match that nobody has won stops.
        ticks: Tick = TICK_LIMIT, in 1..=900_000;
        /// How well the commanders play.
        difficulty: Difficulty = Difficulty::Hard;
        /// Whether a commander may leave in a rage.
        rage_quits: bool = true;
        /// Whether personalities that ask for a champion get one.
        champions: bool = true;
        /// Whether a feeling may raise a unit's strength, speed or armour, where the rules allow it.
        modifiers: bool = true;
        /// A match on a map is called for a side once its chance to win has stood at this for half a minute.
        call_at: Option<Milli> = None, in 0.6..=0.999;
    }
}

/// Where a match is played, by its name among a study's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Venue {
    Map(String),
    /// The two players take its first two sides.
    Scenario(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// A hash of all the rest. It has 53 bits, so that any reader of JSON keeps it whole.
    pub id: u64,
    pub release: String,
    pub simulation: u32,
    pub venue: Venue,
    pub players: [Player; 2],
    pub seed: u64,
    pub terms: Terms,
    /// Changes to the rules.
    pub rules: Settings,
    pub borrowings: Vec<Borrowing>,
    pub files: Pack,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub id: u64,
    /// The error says why the match crashed.
    pub record: Result<Record, String>,
}

/// Whole numbers only, so that it is the same after any trip as text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub end: String,
    pub winner: Option<usize>,
    pub ticks: Tick,
    pub hash: String,
    pub sides: [Side; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    pub score: u32,
    /// The part of the score that is for what it destroyed.
    pub destroyed: u32,
    /// These three are means over the match, in tenths.
    pub hit_points_per_agent: u32,
    pub units: u32,
    pub buildings: u32,
    /// Its units' flights, charges, retreats, givings-up and freezes.
    pub reactions: u32,
    pub unit_minutes: u32,
    pub observations: Observations,
    pub attacks: Vec<(Tick, u32)>,
    pub switches: usize,
    pub deaths: u32,
    /// Its units at the end.
    pub survivors: u32,
    pub routs: u32,
    pub panics: PanicCounts,
    /// The thousandths of the match for which each of its commander's effect triggers was in force.
    pub effect_shares: BTreeMap<String, u32>,
    pub wants: Wants,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PanicCounts {
    pub count: usize,
    /// These two are summed over them.
    pub units: usize,
    pub second_hand: usize,
}

impl Job {
    /// The same match with other rules, or with borrowed feelings.
    pub fn altered(self, rules: Settings, borrowings: Vec<Borrowing>) -> Self {
        Self {
            id: xxh3_64(format!("{} {rules:?} {borrowings:?}", self.id).as_bytes()) >> 11,
            rules,
            borrowings,
            ..self
        }
    }

    pub fn set_up(&self) -> Result<Setup> {
        let library = Library::packed(self.files.clone());
        let Terms { difficulty, rage_quits, champions, modifiers, .. } = self.terms;
        let mut setup = match &self.venue {
            Venue::Map(name) => Setup::with_champions(
                &library,
                map::load(&library, name)?.map,
                &self.players,
                &Alliances::default(),
                champions,
            )?,
            Venue::Scenario(name) => {
                Setup::of_scenario(&library, Scenario::load(&library, name)?.0, &self.players, champions)?
            }
        };
        change_rules(&mut setup.rules, &self.rules)?;
        setup.rules.modifiers &= modifiers;
        (setup.seed, setup.difficulty, setup.rage_quits) = (self.seed, difficulty, rage_quits);
        Ok(setup)
    }

    /// `watch` sees the match before the first tick, and after each.
    pub fn run(&self, mut watch: impl FnMut(&Match) -> Result<()>) -> Result<Record> {
        let mut setup = self.set_up()?;
        let borrowed = BorrowedFeelings::prepare(&mut setup, &self.borrowings, self.terms.ticks)?;
        let (mut game, mut panics, mut waves, mut called) = (Match::new(&setup), Panics::default(), Vec::new(), None);
        let mut wants: [Wants; 2] = Default::default();
        watch(&game)?;
        while game.tick() < self.terms.ticks && game.outcome().is_none() && called.is_none() {
            borrowed.lend(&mut game);
            game.step();
            waves.extend(panics.follow(&game));
            wants.iter_mut().zip(0..).for_each(|(wants, team)| wants.follow(&game, TeamId(team)));
            watch(&game)?;
            called = self.terms.call_at.and_then(|level| call(&game, level));
        }
        waves.extend(panics.close(Tick::MAX));
        let record = Record::of(&game, &waves, &wants);
        Ok(if called.is_some() { Record { end: CALLED.to_owned(), winner: called, ..record } } else { record })
    }

    pub fn play(&self) -> Report {
        Report { id: self.id, record: survive(|| self.run(|_| Ok(()))) }
    }
}

/// The odds know nothing of a scenario's objectives.
fn call(game: &Match, level: Milli) -> Option<usize> {
    if !game.tick().is_multiple_of(SAMPLE_PERIOD) || game.script().is_some() || game.outcome().is_some() {
        return None;
    }
    let last = game.chronicle().samples(TeamId(0)).len();
    let has_led = |side: u8, samples| Odds::at(game.chronicle(), 2, samples).chance(TeamId(side)) >= level.to_f64();
    (0..2).position(|side| (last.saturating_sub(CALLING_SAMPLES)..=last).all(|samples| has_led(side, samples)))
}

fn survive<T>(work: impl FnOnce() -> Result<T>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(outcome) => outcome.map_err(|error| format!("{error:#}")),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(text.unwrap_or("it panicked").to_owned())
        }
    }
}

/// The command that plays it again, whatever data folder would apply otherwise. A study's names need no quoting.
impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { venue, players: [first, second], seed, terms, .. } = self;
        let (option, name, is_scenario) = match venue {
            Venue::Map(name) => ("map", name, false),
            Venue::Scenario(name) => ("scenario", name, true),
        };
        write!(f, "moodswarm match --{option} {name} --players {first},{second} --seed {seed}")?;
        let is_built_in = Library::is_built_in(&self.files);
        let options = [
            (terms.ticks != TICK_LIMIT, format!("--ticks {}", terms.ticks)),
            (terms.difficulty != Difficulty::Hard || is_scenario, format!("--difficulty {}", terms.difficulty.name())),
            (!terms.rage_quits, "--no-rage-quit".to_owned()),
            (!terms.champions, "--no-champions".to_owned()),
            (!terms.modifiers, "--no-modifiers".to_owned()),
            (is_built_in, "--built-in".to_owned()),
            (!is_built_in, format!("--data {}", super::folder::DATA)),
        ];
        options.iter().filter(|(applies, _)| *applies).try_for_each(|(_, option)| write!(f, " {option}"))?;
        self.rules.iter().try_for_each(|(path, value)| write!(f, " --rule {path}={value}"))?;
        self.borrowings.iter().try_for_each(|it| write!(f, " --control {}:{}", it.team.0, it.source))
    }
}

impl Record {
    fn of(game: &Match, panics: &[Wave], wants: &[Wants; 2]) -> Self {
        let Results { end, winner, winners, ticks, hash, teams, .. } = Results::of(game);
        // In a scenario, an ally may be the one that is left.
        let winner = winners.into_iter().find(|&team| team < 2).or(winner);
        let side = |team: TeamId| {
            let (results, samples) = (&teams[team.index()], game.chronicle().samples(team));
            let total = |part: fn(&Sample) -> u32| samples.iter().map(|it| u64::from(part(it))).sum::<u64>();
            let tenths = |part| (10 * total(part) / samples.len().max(1) as u64) as u32;
            let Reactions { flee, charge, retreat, give_up, freeze, .. } = results.reactions;
            let Experience { observations, attacks, switches, .. } =
                game.of_commander(team).cloned().unwrap_or_default();
            let panics = || panics.iter().filter(|it| it.team == team);
            let shares = results.effect_shares.iter().map(|(name, it)| (name.clone(), (1000.0 * it).round() as u32));
            Side {
                wants: wants[team.index()].clone(),
                routs: results.routs,
                panics: PanicCounts {
                    count: panics().count(),
                    units: panics().map(Wave::size).sum(),
                    second_hand: panics().map(Wave::second_hand).sum(),
                },
                effect_shares: shares.collect(),
                score: results.score,
                destroyed: game.colony().teams[team].tally.destroyed,
                hit_points_per_agent: (10.0 * results.hp_per_agent).round() as u32,
                units: tenths(Sample::units),
                buildings: tenths(|sample| sample.buildings),
                reactions: flee + charge + retreat + give_up + freeze,
                unit_minutes: (total(Sample::units) * u64::from(SAMPLE_PERIOD) / u64::from(TICKS_PER_MINUTE)) as u32,
                deaths: results.deaths,
                survivors: results.units,
                observations,
                attacks,
                switches: switches.iter().filter(|switch| !switch.is_opening).count(),
            }
        };
        Self { end: end.to_owned(), winner, ticks, hash, sides: [TeamId(0), TeamId(1)].map(side) }
    }

    pub fn was_called(&self) -> bool {
        self.end == CALLED
    }

    /// 1 for a win, 0 for a loss, and a half if nobody won.
    pub fn points(&self, side: usize) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == side))
    }

    /// A side's share of both sides' scores, with bonuses on what each destroyed and on the winner's whole.
    pub fn fitness(&self, side: usize, kill_bonus: Milli, win_bonus: Milli) -> f64 {
        let weighted = |side: usize| {
            let Side { score, destroyed, .. } = self.sides[side];
            let bonus = if self.winner == Some(side) { win_bonus.to_f64() } else { 0.0 };
            (1.0 + f64::from(score) + kill_bonus.to_f64() * f64::from(destroyed)) * (1.0 + bonus)
        };
        weighted(side) / (weighted(0) + weighted(1))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_report() {
        assert_eq!(super::survive::<()>(|| panic!("index {} is out", 7)), Err("index 7 is out".to_owned()));
    }
}
