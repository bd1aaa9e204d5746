//! The genetic algorithm: selection, breeding, case injection, and a size that follows progress.

use std::rc::Rc;

use rand::RngExt;

use super::config::EvolutionConfig;
use super::genome::{Attacks, Genome, Species, centroid, cross};
use crate::base::Dice;
use crate::commander::Game;
use crate::lab::diagnosis::Blame;
use crate::lab::statistics::RunningMean;

/// One child in this many has its attacks fitted to past winners'.
const FITTED: u32 = 5;
/// Where a want is blamed, one child in this many is a parent with only that goal's priority raised.
const MENDED: u32 = 5;
/// A child whose genes do not go together is bred again, this many times.
const TRIES: usize = 50;
/// How many individuals it loses or gains in a generation.
const STEP: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Individual {
    pub name: String,
    pub genome: Genome,
    /// Its fitness in the last generation that it played in.
    pub latest: f64,
    /// Every game that it has played, and against which opponent.
    pub games: Vec<(usize, Game)>,
    /// The minute at which it takes over, and the profile that plays until then.
    pub relieves: Option<(u32, Rc<Individual>)>,
}

#[derive(Debug)]
pub(super) struct Population {
    pub members: Vec<Individual>,
    /// The winners of past generations.
    pub cases: Vec<Individual>,
    pub attacks: Attacks,
    /// What went with the last generation's bad games.
    pub blame: Option<Blame>,
    seeds: Vec<Genome>,
    best_mean: f64,
}

impl Individual {
    fn new(name: String, genome: Genome) -> Self {
        Self { name, genome, latest: 0.0, games: Vec::new(), relieves: None }
    }

    /// 0 for an opening.
    pub fn after(&self) -> u32 {
        self.relieves.as_ref().map_or(0, |&(minute, _)| minute)
    }

    /// Itself, or the forerunner that is playing just before a minute.
    pub fn before(&self, minute: u32) -> &Self {
        match &self.relieves {
            Some((after, forerunner)) if *after >= minute => forerunner.before(minute),
            _ => self,
        }
    }

    /// The same profile, played from the start.
    pub fn as_opening(&self) -> Self {
        Self::new(format!("early {}", self.name), self.genome.clone())
    }

    /// Its mean fitness over some of its games, less what a few lucky ones could explain.
    fn promise(&self, against: Option<usize>) -> f64 {
        let games = self.games.iter().filter(|(opponent, _)| against.is_none_or(|it| it == *opponent));
        let fitness: RunningMean = games.map(|(_, game)| f64::from(game.1) / 1000.0).collect();
        fitness.mean().map_or(0.0, |mean| mean - 0.15 / (fitness.count() as f64).sqrt())
    }
}

impl Population {
    /// The seeds themselves, and then mutants of each in turn.
    pub fn set_up(seeds: Vec<Genome>, species: &Species, config: &EvolutionConfig, dice: &mut Dice) -> Self {
        let size = config.population.iter().sum::<u32>() as usize / 2;
        let members = seeds.iter().cycle().take(size).enumerate().map(|(index, seed)| {
            let rate = if index < seeds.len() { 0.0 } else { 1.0 };
            let genome = viable(species, seed, |genome| species.mutate(genome, rate, config.mutation.to_f64(), dice));
            Individual::new(format!("plan 1.{}", index + 1), genome)
        });
        Self {
            members: members.collect(),
            cases: Vec::new(),
            attacks: Attacks::default(),
            blame: None,
            seeds,
            best_mean: 0.0,
        }
    }

    pub fn mean(&self) -> f64 {
        self.members.iter().map(|member| member.latest).sum::<f64>() / self.members.len() as f64
    }

    /// After a generation's games: puts the fittest first, and keeps it as a case.
    pub fn rank(&mut self) {
        self.members.sort_by(|a, b| b.latest.total_cmp(&a.latest));
        for (place, member) in self.members.iter().enumerate() {
            match self.cases.iter_mut().find(|case| case.name == member.name) {
                Some(case) => case.clone_from(member),
                None if place == 0 => self.cases.push(member.clone()),
                None => {}
            }
        }
    }

    /// The fitter third are parents, and the best of them live on.
    pub fn breed(&mut self, generation: u32, species: &Species, config: &EvolutionConfig, dice: &mut Dice) {
        let ([least, most], mean, size) = (config.population.map(|it| it as usize), self.mean(), self.members.len());
        let size = if mean > self.best_mean { size - STEP } else { size + STEP }.clamp(least, most);
        self.best_mean = self.best_mean.max(mean);
        let parents: Vec<Individual> = self.members.drain(..).take((size / 3).max(2)).collect();
        self.members.extend(parents.iter().take(size.div_ceil(8)).cloned());

        // Case injection: the most promising past winner that has died out returns, or else a seed.
        let absent = self.cases.iter().filter(|case| self.members.iter().all(|member| member.name != case.name));
        let seed = || self.seeds[generation as usize % self.seeds.len()].clone();
        let case = absent.max_by(|a, b| a.promise(None).total_cmp(&b.promise(None))).cloned();
        self.members.push(
            case.unwrap_or_else(|| Individual::new(format!("plan {generation}.0"), viable(species, &seed(), |_| {}))),
        );

        while self.members.len() < size {
            let [mother, father] = [(); 2].map(|()| &parents[dice.random_range(0..parents.len())].genome);
            let genome = viable(species, mother, |genome| {
                let blamed = self.blame.filter(|_| dice.random_ratio(1, MENDED));
                if blamed.is_some_and(|it| species.favour(genome, it.goal, config.mutation.to_f64(), dice)) {
                    return;
                }
                *genome = cross(mother, father, dice);
                if dice.random_ratio(1, FITTED) {
                    species.fit_attacks(genome, &self.attacks);
                }
                species.mutate(genome, config.mutation_rate.to_f64(), config.mutation.to_f64(), dice);
            });
            self.members.push(Individual::new(format!("plan {generation}.{}", self.members.len() + 1), genome));
        }
    }

    /// The mean of the last generation's fitter half.
    pub fn heir(&self, name: &str, species: &Species) -> Individual {
        let fitter: Vec<&Genome> = self.members[..self.members.len() / 2].iter().map(|member| &member.genome).collect();
        Individual::new(name.to_owned(), viable(species, fitter[0], |it| *it = centroid(&fitter)))
    }

    /// The heir, the most promising against all, the most promising against each opponent, and so on down.
    pub fn finalists(&self, species: &Species, config: &EvolutionConfig) -> Vec<Individual> {
        let mut finalists = vec![self.heir("all-round", species)];
        let specialities = (0..config.opponents.len()).map(Some).chain(std::iter::repeat(None));
        for against in [None].into_iter().chain(specialities).take(config.finalists as usize - 1) {
            let left =
                self.cases.iter().chain(&self.members).filter(|it| finalists.iter().all(|other| other.name != it.name));
            let best = left.max_by(|a, b| a.promise(against).total_cmp(&b.promise(against))).cloned();
            finalists.extend(best);
        }
        finalists
    }
}

/// A changed copy of `parent` that a file could hold, or failing that the parent.
fn viable(species: &Species, parent: &Genome, mut change: impl FnMut(&mut Genome)) -> Genome {
    let mut tries = (0..TRIES).map(|_| {
        let mut genome = parent.clone();
        change(&mut genome);
        genome
    });
    tries.find(|genome| species.express(genome).is_ok()).unwrap_or_else(|| parent.clone())
}
