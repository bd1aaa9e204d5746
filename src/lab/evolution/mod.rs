//! Evolving commanders and personalities, after Young and Hawes.
//!
//! Every choice follows from the file's seed and the matches' results. So the folder's journal is
//! the checkpoint: a run that starts again retraces its steps, and plays only what is missing.

mod config;
mod genome;
mod outputs;
mod population;
mod round;

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};

pub use config::EvolutionConfig;

use self::config::{MOST_GENERATIONS, Niche};
use self::genome::{Attacks, Genome, Species};
use self::outputs::{Finalist, Generation};
use self::population::{Individual, Population};
use self::round::{Round, RoundRunner, TrainingSet};
use super::pool::{Folder, MatchPool, Settings, StudyFiles};
use crate::base::{Clock, Dice, Purpose, notify};
use crate::files::{FileKind, Library, Source};

#[derive(Debug)]
pub struct Evolution {
    config: EvolutionConfig,
    study_files: StudyFiles,
    species: Species,
    seeds: Vec<Genome>,
    /// The first seed's personality, whose comments the evolved one keeps.
    template: Source,
    /// The all-rounder's, and then each niche's.
    training: Vec<TrainingSet>,
    finals: TrainingSet,
}

impl Evolution {
    /// `wanted` is a name or a path. Every file that it names is read and checked.
    pub fn load(library: &Library, wanted: &str) -> Result<Self> {
        let source = library.source(FileKind::Evolutions, wanted)?;
        Self::read(&source, StudyFiles::new(library, &source)?)
    }

    pub fn read(source: &Source, mut study_files: StudyFiles) -> Result<Self> {
        let config: EvolutionConfig = source.parse()?;
        let seeds = each(source, &[], "seeds", &config.seeds, |it| study_files.add_player(it, &Settings::new()))?;
        let mut course = |within: &[String], opponents, (field, maps)| -> Result<TrainingSet> {
            let opponents = each(source, within, "opponents", opponents, |it| {
                Ok(study_files.add_player(it, &Settings::new())?.player)
            })?;
            let maps = each(source, within, field, maps, |it| study_files.add_map(it))?;
            Ok(TrainingSet { opponents, maps, seed: config.seed, is_finals: field == "acceptance" })
        };
        let mut training = vec![course(&[], &config.opponents, ("training", &config.training))?];
        let finals = course(&[], &config.opponents, ("acceptance", &config.acceptance))?;
        for (index, niche) in config.niches.iter().enumerate() {
            let within = ["niches".to_owned(), index.to_string()];
            training.push(course(&within, &niche.opponents, ("training", &niche.training))?);
        }
        let species = Species::new(&seeds[0].traits, &config.genes).map_err(|index| {
            let message =
                "leads to no number that is in use; write a path such as commander.war or personality.units.fear";
            source.error_at(&["genes".to_owned(), index.to_string()], message)
        })?;
        let template =
            Library::packed(study_files.pack()).source(FileKind::Personalities, &seeds[0].player.personality)?;
        let seeds: Vec<Genome> = seeds.iter().map(|seed| species.genome_of(&seed.traits, &config.genes)).collect();
        if let Some(index) = seeds.iter().position(|seed| species.express(seed).is_err()) {
            let message = "its genes do not go with the rest of the first seed";
            return Err(source.error_at(&["seeds".to_owned(), index.to_string()], message).into());
        }
        for (index, niche) in config.niches.iter().enumerate() {
            species.changed(&seeds[0], &niche.set).map_err(|error| {
                source.error_at(&["niches".to_owned(), index.to_string(), "set".to_owned()], format!("{error:#}"))
            })?;
        }
        Ok(Self { config, study_files, species, seeds, template, training, finals })
    }

    /// Gives a summary of the finals.
    pub fn run(&self, pool: &MatchPool, out: &Path) -> Result<String> {
        let (config, species) = (&self.config, &self.species);
        let folder = Folder::open(
            out,
            self.study_files.fingerprint(&config.identity()),
            &outputs::OUTPUTS,
            &self.study_files.pack(),
        )?;
        let (mut runner, mut history) = (RoundRunner { evolution: self, pool, folder }, Vec::new());
        let mut finalists = self.train(&mut runner, 0, None, &mut history)?.finalists(species, config);
        let generalists = finalists.len();
        for (index, niche) in config.niches.iter().enumerate() {
            let parent = finalists[generalists..].iter().find(|it| it.name == niche.from).unwrap_or(&finalists[0]);
            let bred = self.train(&mut runner, index + 1, Some((niche, parent)), &mut history)?;
            let mut heir = Individual { relieves: relief(niche, parent), ..bred.heir(&niche.name, species) };
            species.restore_before(niche.after, &mut heir.genome, &parent.genome);
            finalists.push(heir);
        }
        // A profile that was bred to take over may also be the best to open with.
        let early: Vec<_> = finalists.iter().filter(|it| it.after() > 0).map(Individual::as_opening).collect();
        finalists.extend(early);
        let finalists = self.hold_finals(&mut runner, finalists)?;
        self.write_finals(&mut runner.folder, finalists)
    }

    /// All the generations of one course of training, counted from 0 for the all-rounder's.
    fn train(
        &self,
        runner: &mut RoundRunner,
        number: usize,
        niche: Option<(&Niche, &Individual)>,
        history: &mut Vec<Generation>,
    ) -> Result<Population> {
        let (config, species, course) = (&self.config, &self.species, &self.training[number]);
        let (name, generations, after) =
            niche.map_or(("", config.generations, 0), |(niche, _)| (&niche.name, niche.generations, niche.after));
        // No two generations share a count, and so none share their dice or their seeds.
        let count = |generation| number as u32 * MOST_GENERATIONS + generation;
        let dice =
            |generation| Dice::new(Clock { seed: config.seed.into(), tick: count(generation) }, 0, Purpose::Evolution);
        let fixtures = |generation, games| course.fixtures(count(generation) as usize * config.games as usize, games);
        let round = |title, fixtures| Round { title, course, fixtures, terms: config.terms_after(after) };

        let (mut seeds, mut rematches) = (self.seeds.clone(), Vec::new());
        if let Some((niche, parent)) = niche {
            seeds = vec![parent.genome.clone(), species.changed(&parent.genome, &niche.set)?];
            seeds.dedup();
            if niche.trials > 0 {
                let trials = round("Trials".to_owned(), fixtures(0, niche.trials));
                rematches = runner.hardest(&trials, parent, after, niche.rematches as usize)?;
                ensure!(!rematches.is_empty(), "none of {name}'s trials lasted {after} minutes; lower its `after`");
            }
        }
        let (mut population, mut rematches) =
            (Population::set_up(seeds, species, config, &mut dice(1)), rematches.into_iter().cycle());
        let relieves = niche.and_then(|(niche, parent)| relief(niche, parent));
        for generation in 1..=generations {
            if generation > 1 {
                population.breed(generation, species, config, &mut dice(generation));
            }
            population.members.iter_mut().for_each(|member| member.relieves.clone_from(&relieves));
            let games = fixtures(generation, config.games).into_iter().map(|fresh| rematches.next().unwrap_or(fresh));
            let round = round(format!("Generation {generation}"), games.collect());
            let (games, blame) = runner.play(&round, &mut population.members, &mut population.attacks)?;
            population.blame = blame;
            population.rank();
            history.push(Generation::of(name, generation, &population, &games));
            notify!("{}", history[history.len() - 1]);
            self.write_progress(&mut runner.folder, history)?;
            // The best so far does not take the place of one that has won the finals.
            if niche.is_none() && !runner.folder.has_written(outputs::FINALS) {
                self.write_player(&mut runner.folder, &population.members[0])?;
            }
        }
        Ok(population)
    }

    /// All play the same games, and a take-over only those that last until its minute.
    fn hold_finals(&self, runner: &mut RoundRunner, entrants: Vec<Individual>) -> Result<Vec<Finalist>> {
        let terms = self.config.terms_after(entrants.iter().map(Individual::after).max().unwrap_or(0));
        let (course, fixtures) = (&self.finals, self.finals.fixtures(0, self.config.final_games));
        let play = |mut individual: Individual| {
            let title = format!("Finals: {}", individual.name);
            let mut round = Round { title, course, fixtures: fixtures.clone(), terms: terms.clone() };
            if let Some((after, forerunner)) = &individual.relieves {
                round.fixtures = runner.hardest(&round, forerunner, *after, usize::MAX)?;
            }
            // Only the finals' games are free of the luck that got a finalist chosen.
            individual.games.clear();
            let (games, blame) = runner.play(&round, std::slice::from_mut(&mut individual), &mut Attacks::default())?;
            Ok(Finalist { individual, games: games[0], blame })
        };
        entrants.into_iter().map(play).collect()
    }
}

/// When a niche's individuals take over, and from whom.
fn relief(niche: &Niche, parent: &Individual) -> Option<(u32, Rc<Individual>)> {
    (niche.after > 0).then(|| (niche.after, Rc::new(parent.before(niche.after).clone())))
}

/// Reads every item of a list in the file, and points at the first that fails.
fn each<T>(
    source: &Source,
    within: &[String],
    field: &str,
    list: &[String],
    mut read: impl FnMut(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let place = |index: usize| [within, &[field.to_owned(), index.to_string()]].concat();
    let item = |(index, item): (usize, &String)| {
        Ok(read(item).map_err(|error| source.error_at(&place(index), format!("{error:#}")))?)
    };
    list.iter().enumerate().map(item).collect()
}
