//! One match between two players, with every file that it needs, and what came of it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::{Milli, TICKS_PER_MINUTE, TeamId, Tick};
use crate::commander::{Difficulty, Experience, Observations};
use crate::emotion::Reactions;
use crate::files::{Library, Pack, settings};
use crate::game::{Alliances, Match, Player, Results, SAMPLE_PERIOD, Sample, Scenario, Setup, TICK_LIMIT};
use crate::map;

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
}

impl Job {
    pub fn begin(&self) -> Result<Match> {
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
        setup.rules.modifiers &= modifiers;
        (setup.seed, setup.difficulty, setup.rage_quits) = (self.seed, difficulty, rage_quits);
        Ok(Match::new(&setup))
    }

    pub fn play(&self) -> Report {
        let record = survive(|| {
            let mut game = self.begin()?;
            game.run_until(self.terms.ticks);
            Ok(Record::of(&game))
        });
        Report { id: self.id, record }
    }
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
        options.iter().filter(|(applies, _)| *applies).try_for_each(|(_, option)| write!(f, " {option}"))
    }
}

impl Record {
    fn of(game: &Match) -> Self {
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
            Side {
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
