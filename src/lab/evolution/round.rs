//! The games that individuals play, and the fitness that they earn there.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Evolution;
use super::genome::Attacks;
use super::population::Individual;
use crate::base::{TICKS_PER_MINUTE, notify};
use crate::commander::{Case, Game};
use crate::game::Player;
use crate::lab::diagnosis::{Blame, Diagnosis};
use crate::lab::pool::{Folder, MatchPool, PlayerSettings, Record, Terms, Venue};
use crate::lab::statistics::RunningMean;

/// Training's seeds start above any that an experiment can name.
const FIRST_SEED: u64 = 1 << 32;

/// Whom individuals play against, and where.
#[derive(Debug)]
pub(super) struct TrainingSet {
    pub opponents: Vec<Player>,
    pub maps: Vec<Venue>,
    /// The evolution's own.
    pub seed: u32,
    pub is_finals: bool,
}

/// One game on a course.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixture {
    opponent: usize,
    map: usize,
    side: usize,
    seed: u64,
}

/// Games that every individual plays alike.
pub(super) struct Round<'a> {
    pub title: String,
    pub course: &'a TrainingSet,
    pub fixtures: Vec<Fixture>,
    pub terms: Terms,
}

/// How an individual's games ended.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Games {
    pub played: u32,
    pub won: u32,
    /// Those that nobody won.
    pub unfinished: u32,
}

/// Where an evolution's matches are played and kept.
pub(super) struct RoundRunner<'a> {
    pub evolution: &'a Evolution,
    pub pool: &'a MatchPool,
    pub folder: Folder,
}

impl Games {
    pub fn share(self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.played.max(1))
    }
}

impl std::ops::Add for Games {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            played: self.played + more.played,
            won: self.won + more.won,
            unfinished: self.unfinished + more.unfinished,
        }
    }
}

impl TrainingSet {
    /// No two turns share a seed, nor does any turn of training share one with the finals.
    pub fn fixtures(&self, first_turn: usize, count: u32) -> Vec<Fixture> {
        let (opponents, maps) = (self.opponents.len(), self.maps.len());
        let fixture = |turn: usize| Fixture {
            opponent: turn % opponents,
            map: turn / opponents % maps,
            side: turn / opponents / maps % 2,
            seed: FIRST_SEED * (1 + u64::from(self.seed)) + 2 * turn as u64 + u64::from(self.is_finals),
        };
        (first_turn..first_turn + count as usize).map(fixture).collect()
    }
}

impl RoundRunner<'_> {
    /// Adds the round's games to each member's, and the winners' attacks to `attacks`. Gives how they ended,
    /// and what went with the bad ones.
    pub fn play(
        &mut self,
        round: &Round,
        members: &mut [Individual],
        attacks: &mut Attacks,
    ) -> Result<(Vec<Games>, Option<Blame>)> {
        let (mut all_games, all_records) = (Vec::new(), self.records(round, members)?);
        let blame = self.diagnose(&all_records).blame();
        for (records, member) in all_records.into_iter().zip(members) {
            let (mut games, mut reactions, mut hours) = (Games::default(), 0.0, 0.0);
            for &(Fixture { side, .. }, ref record) in &records {
                let own = &record.sides[side];
                let [won, unfinished] = [record.winner == Some(side), record.winner.is_none()].map(u32::from);
                games = games + Games { played: 1, won, unfinished };
                (reactions, hours) = (reactions + f64::from(own.reactions), hours + f64::from(own.unit_minutes) / 60.0);
                let winning = own.attacks.iter().filter(|_| record.winner == Some(side));
                winning.for_each(|&(tick, size)| attacks.add(tick, size));
            }
            let needed = self.evolution.config.least_reactions.to_f64() * hours;
            let share = if reactions < needed { reactions / needed } else { 1.0 };
            let fitness = |played| share * self.fitness(played);
            member.latest = records.iter().map(fitness).collect::<RunningMean>().mean().unwrap_or(0.0);
            member.games.extend(records.iter().map(|played @ (fixture, record)| {
                let (seen, minutes) = (record.sides[fixture.side].observations, record.ticks / TICKS_PER_MINUTE);
                (fixture.opponent, Game(seen, (1000.0 * fitness(played)).round() as u16, minutes as u16))
            }));
            all_games.push(games);
        }
        Ok((all_games, blame))
    }

    /// Where several played the same games, each is set against the others there, so that a hard map gets no blame.
    fn diagnose(&self, records: &[Vec<(Fixture, Record)>]) -> Diagnosis {
        let mut usual = BTreeMap::<u64, RunningMean>::new();
        for played in records.iter().flatten().filter(|_| records.len() > 1) {
            usual.entry(played.0.seed).or_default().add(self.fitness(played));
        }
        let mut diagnosis = Diagnosis::default();
        for played @ (fixture, record) in records.iter().flatten() {
            let usual = usual.get(&fixture.seed).and_then(RunningMean::mean).unwrap_or(0.0);
            diagnosis.add(&record.sides[fixture.side].wants, self.fitness(played) - usual);
        }
        diagnosis
    }

    /// The worst `most` of a player's games that lasted until a minute, in the round's order.
    pub fn hardest(&mut self, round: &Round, player: &Individual, minute: u32, most: usize) -> Result<Vec<Fixture>> {
        let mut played = self.records(round, std::slice::from_ref(player))?.concat();
        played.retain(|(_, record)| record.ticks >= minute * TICKS_PER_MINUTE);
        played.sort_by(|a, b| self.fitness(a).total_cmp(&self.fitness(b)));
        let mut fixtures: Vec<Fixture> = played.into_iter().take(most).map(|(fixture, _)| fixture).collect();
        fixtures.sort_by_key(|fixture| fixture.seed);
        Ok(fixtures)
    }

    fn fitness(&self, (fixture, record): &(Fixture, Record)) -> f64 {
        record.fitness(fixture.side, self.evolution.config.kill_bonus, self.evolution.config.win_bonus)
    }

    /// Each member's, without the matches that crashed.
    fn records(&mut self, round: &Round, members: &[Individual]) -> Result<Vec<Vec<(Fixture, Record)>>> {
        let (Round { title, course, fixtures, terms }, mut study_files) = (round, self.evolution.study_files.clone());
        let enter = |member| Ok(study_files.add_traits("evolving", &self.traits_of(member)?));
        let players: Vec<Player> = members.iter().map(enter).collect::<Result<_>>()?;
        let job = |player: &Player, Fixture { opponent, map, side, seed }| {
            let pair = [player, &course.opponents[opponent]];
            study_files.job(&course.maps[map], [pair[side], pair[1 - side]], seed, terms)
        };
        let games = fixtures.len();
        let numbered = |index: usize| job(&players[index / games], fixtures[index % games]);
        self.pool.play(&mut self.folder, title, players.len() * games, &numbered)?;

        let mut all = vec![Vec::new(); members.len()];
        for ((Individual { name, .. }, player), records) in members.iter().zip(&players).zip(&mut all) {
            for &fixture in fixtures {
                match self.folder.record(job(player, fixture).id)? {
                    Ok(record) => records.push((fixture, record)),
                    Err(why) => {
                        let (Venue::Map(map) | Venue::Scenario(map), seed) = (&course.maps[fixture.map], fixture.seed);
                        notify!("notice: {name}'s match on {map} with seed {seed} crashed, and is not counted: {why}");
                    }
                }
            }
        }
        Ok(all)
    }

    /// A take-over is a case with no games, which its forerunner switches to on time.
    fn traits_of(&self, member: &Individual) -> Result<PlayerSettings> {
        let own = self.evolution.species.express(&member.genome)?;
        let Some((after, forerunner)) = &member.relieves else { return Ok(own) };
        let mut traits = self.traits_of(forerunner)?;
        let case = Case { after: *after, ..Case::of(String::new(), own.commander, Vec::new()) };
        traits.commander.adaptation.cases.push(case);
        Ok(traits)
    }
}
