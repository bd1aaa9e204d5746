//! What an experiment's matches add up to.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::Experiment;
use super::contrast::{Contrast, contrasts};
use super::outcome::Outcome;
use super::standings::{Standing, standings};
use crate::base::TICKS_PER_MINUTE;
use crate::lab::diagnosis::Diagnosis;
use crate::lab::pool::{Folder, Record, Side};
use crate::lab::statistics::{Estimate, Rivalry, RunningMean};

/// The rest are only counted.
const MOST_CRASHES_LISTED: usize = 50;

#[derive(Debug, Serialize)]
pub struct Findings {
    pub matches: usize,
    /// The maps and then the scenarios, as they are written.
    pub venues: Vec<String>,
    #[serde(skip)]
    first_scenario: usize,
    /// A player against one opponent.
    pub cells: Vec<Cell>,
    /// A player against all of its opponents, where it has several.
    pub totals: Vec<Cell>,
    pub contrasts: Vec<Contrast>,
    /// Each group of players that games link, the largest first, and its best first.
    pub standings: Vec<Vec<Standing>>,
    #[serde(skip)]
    outcome: Outcome,
    pub crashed: usize,
    pub crashes: Vec<Crash>,
}

#[derive(Debug, Serialize)]
pub struct Cell {
    pub player: String,
    pub opponent: String,
    pub pooled: Summary,
    pub by_map: Vec<Summary>,
}

#[derive(Debug, Serialize)]
pub struct Summary {
    pub games: usize,
    pub won: usize,
    pub lost: usize,
    pub unfinished: usize,
    /// Of the won and the lost, those that were stopped on their odds.
    pub called: usize,
    pub win_rate: Option<Estimate>,
    /// The experiment's own, and the pairs of games that have it.
    pub outcome: Option<Estimate>,
    pub pairs: usize,
    /// The mean percentage of a match for which each effect trigger was in force.
    pub effect_shares: BTreeMap<String, f64>,
    /// These four are the player's less the opponent's.
    pub hit_points: Option<Estimate>,
    pub hit_points_when_won: Option<Estimate>,
    pub units: Option<Estimate>,
    pub buildings: Option<Estimate>,
    pub score: Option<Estimate>,
    /// With the player on the first side, and on the second.
    pub casualties: [Casualties; 2],
    pub minutes: Option<f64>,
    pub switches: Option<f64>,
    /// For each hour that a unit lived.
    pub reactions: f64,
    /// The early want that goes with its defeats.
    pub blame: Option<String>,
}

/// Means over matches.
#[derive(Debug, Serialize)]
pub struct Casualties {
    pub deaths: Option<Estimate>,
    pub opponent_deaths: Option<Estimate>,
    pub survivors: Option<Estimate>,
}

#[derive(Debug, Serialize)]
pub struct Crash {
    pub seed: u64,
    pub why: String,
    pub command: String,
}

/// Each tally but `when_won` has one value for each pair of games.
#[derive(Clone, Default)]
struct Sums {
    won: usize,
    lost: usize,
    called: usize,
    outcome: RunningMean,
    effect_shares: BTreeMap<String, u64>,
    points: RunningMean,
    hit_points: RunningMean,
    when_won: RunningMean,
    units: RunningMean,
    buildings: RunningMean,
    score: RunningMean,
    /// By side: its deaths, the opponent's, and its survivors.
    casualties: [[RunningMean; 3]; 2],
    minutes: RunningMean,
    switches: RunningMean,
    reactions: f64,
    unit_minutes: f64,
    diagnosis: Diagnosis,
}

impl Sums {
    /// The player has the first start in the first game, and the second in the second.
    fn add(&mut self, pair: [&Record; 2], outcome: Outcome) {
        let outcomes: RunningMean = (0..2).filter_map(|side| outcome.of(pair[side], side)).collect();
        outcomes.mean().into_iter().for_each(|mean| self.outcome.add(mean));
        let mean = |value: &dyn Fn(&Record, usize) -> f64| (value(pair[0], 0) + value(pair[1], 1)) / 2.0;
        let lead = |tenths: fn(&Side) -> u32| {
            move |game: &Record, side: usize| {
                (f64::from(tenths(&game.sides[side])) - f64::from(tenths(&game.sides[1 - side]))) / 10.0
            }
        };
        let hit_points = lead(|side| side.hit_points_per_agent);
        self.points.add(mean(&Record::points));
        self.hit_points.add(mean(&hit_points));
        self.units.add(mean(&lead(|side| side.units)));
        self.buildings.add(mean(&lead(|side| side.buildings)));
        self.score.add(mean(&|game, side| game.sides[side].score.into()));
        self.minutes.add(mean(&|game, _| f64::from(game.ticks) / f64::from(TICKS_PER_MINUTE)));
        self.switches.add(mean(&|game, side| game.sides[side].switches as f64));
        for (side, game) in pair.into_iter().enumerate() {
            let counts = [game.sides[side].deaths, game.sides[1 - side].deaths, game.sides[side].survivors];
            self.casualties[side].iter_mut().zip(counts).for_each(|(mean, count)| mean.add(count.into()));
            self.reactions += f64::from(game.sides[side].reactions);
            self.unit_minutes += f64::from(game.sides[side].unit_minutes);
            for (name, &share) in &game.sides[side].effect_shares {
                *self.effect_shares.entry(name.clone()).or_default() += u64::from(share);
            }
            self.diagnosis.add(&game.sides[side].wants, game.points(side));
            self.called += usize::from(game.was_called());
            self.lost += usize::from(game.winner == Some(1 - side));
            if game.winner == Some(side) {
                self.won += 1;
                self.when_won.add(hit_points(game, side));
            }
        }
    }

    fn summary(&self, outcome: Outcome) -> Summary {
        let games = 2 * self.points.count();
        let share = |(name, &sum): (&String, &u64)| (name.clone(), sum as f64 / 10.0 / games as f64);
        Summary {
            games,
            won: self.won,
            lost: self.lost,
            unfinished: games - self.won - self.lost,
            called: self.called,
            win_rate: self.points.win_rate(),
            outcome: outcome.estimate(self.outcome, self.points),
            pairs: self.outcome.count(),
            effect_shares: self.effect_shares.iter().map(share).collect(),
            hit_points: self.hit_points.estimate(),
            hit_points_when_won: self.when_won.estimate(),
            units: self.units.estimate(),
            buildings: self.buildings.estimate(),
            score: self.score.estimate(),
            casualties: self.casualties.map(|means| {
                let [deaths, opponent_deaths, survivors] = means.map(|mean| mean.estimate());
                Casualties { deaths, opponent_deaths, survivors }
            }),
            minutes: self.minutes.mean(),
            switches: self.switches.mean(),
            reactions: 60.0 * self.reactions / self.unit_minutes.max(1.0),
            blame: self.diagnosis.blame().map(|it| it.to_string()),
        }
    }
}

impl Findings {
    /// A crash takes its twin out as well, so that no side is counted more often than the other.
    pub(super) fn gather(experiment: &Experiment, folder: &Folder) -> Result<Self> {
        let Experiment { cells, mutual, entrants, venues: maps, design, .. } = experiment;
        // The sums for each map, and last for all maps.
        let blank = vec![Sums::default(); maps.len() + 1];
        let (mut of_cells, mut of_players) = (vec![blank.clone(); cells.len()], vec![blank; entrants.len()]);
        let (mut crashed, mut crashes) = (0, Vec::new());
        for first in (0..experiment.matches()).step_by(2) {
            let (scheduled, jobs) =
                (experiment.scheduled(first), [first, first + 1].map(|index| experiment.job(index)));
            match [folder.record(jobs[0].id)?, folder.record(jobs[1].id)?] {
                [Ok(first), Ok(second)] => {
                    let add = |sums: &mut [Sums], pair| {
                        [scheduled.venue, maps.len()].into_iter().for_each(|map| sums[map].add(pair, design.outcome));
                    };
                    let [player, opponent] = cells[scheduled.cell];
                    add(&mut of_cells[scheduled.cell], [&first, &second]);
                    add(&mut of_players[player], [&first, &second]);
                    if mutual.contains(&scheduled.cell) {
                        add(&mut of_players[opponent], [&second, &first]);
                    }
                }
                records => {
                    for (why, job) in
                        records.into_iter().zip(jobs).filter_map(|(record, job)| Some((record.err()?, job)))
                    {
                        crashed += 1;
                        crashes.extend((crashed <= MOST_CRASHES_LISTED).then(|| Crash {
                            seed: job.seed,
                            why,
                            command: job.to_string(),
                        }));
                    }
                }
            }
        }
        let label = |entrant: usize| entrants[entrant].label.clone();
        let cell = |player, opponent, sums: &[Sums]| Cell {
            player: label(player),
            opponent,
            pooled: sums[maps.len()].summary(design.outcome),
            by_map: sums[..maps.len()].iter().map(|it| it.summary(design.outcome)).collect(),
        };
        let total = |(player, sums): (usize, &Vec<Sums>)| {
            let met = cells.iter().enumerate().filter_map(|(cell, &[first, second])| match first == player {
                true => Some(second),
                false => (second == player && mutual.contains(&cell)).then_some(first),
            });
            let opponents = met.collect::<BTreeSet<_>>().len();
            (opponents > 1).then(|| cell(player, format!("its {opponents} opponents"), sums))
        };
        let rivalry = |(&players, sums): (&[usize; 2], &Vec<Sums>)| {
            let points = sums[maps.len()].points;
            let games = 2.0 * points.count() as f64;
            Rivalry { players, games, points: games * points.mean().unwrap_or(0.0) }
        };
        Ok(Self {
            matches: experiment.matches(),
            venues: experiment.design.venues().cloned().collect(),
            first_scenario: experiment.design.maps.len(),
            cells: cells
                .iter()
                .zip(&of_cells)
                .map(|(&[player, opponent], sums)| cell(player, label(opponent), sums))
                .collect(),
            totals: of_players.iter().enumerate().filter_map(total).collect(),
            contrasts: contrasts(experiment, folder)?,
            standings: standings(experiment, cells.iter().zip(&of_cells).map(rivalry).collect()),
            outcome: design.outcome,
            crashed,
            crashes,
        })
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Cell { player, opponent, pooled, by_map } in self.cells.iter().chain(&self.totals) {
            let Summary { won, lost, unfinished, called, .. } = pooled;
            let rate = pooled.win_rate.map_or("no games".to_owned(), |Estimate { value, low, high }| {
                format!("{:.1}% ({:.1} to {:.1})", 100.0 * value, 100.0 * low, 100.0 * high)
            });
            writeln!(f, "{player} against {opponent}: {rate}; won {won}, lost {lost}, unfinished {unfinished}")?;
            if *called > 0 {
                writeln!(f, "  {called} of the won and lost were called on their odds")?;
            }
            if let Some(Estimate { value, low, high }) = pooled.outcome.filter(|_| self.outcome != Outcome::WinRate) {
                writeln!(f, "  {value:.1} {} ({low:.1} to {high:.1})", self.outcome.words())?;
            }
            for (scenario, summary) in self.venues.iter().zip(by_map).skip(self.first_scenario) {
                for (side, it) in summary.casualties.iter().enumerate() {
                    if let (Some(own), Some(theirs)) = (it.deaths, it.opponent_deaths) {
                        let Estimate { value, low, high } = own;
                        writeln!(
                            f,
                            "  {scenario}, side {side}: {value:.1} deaths ({low:.1} to {high:.1}), to the opponent's {:.1}",
                            theirs.value
                        )?;
                    }
                }
            }
        }
        self.contrasts.iter().try_for_each(|contrast| writeln!(f, "{contrast}"))
    }
}
