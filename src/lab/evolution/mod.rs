//! Evolving commanders and personalities, after Young and Hawes.
//!
//! Every choice follows from the file's seed and the matches' results. So the folder's journal is
//! the checkpoint: a run that starts again retraces its steps, and plays only what is missing.

mod genome;
mod harvest;
mod population;
mod regime;
mod round;

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};

pub use regime::Regime;

use self::genome::{Attacks, Genome, Species};
use self::harvest::{Finalist, Generation};
use self::population::{Individual, Population};
use self::regime::{MOST_GENERATIONS, Niche};
use self::round::{Course, Ground, Round};
use super::arena::{Arena, Folder, Kit, Settings};
use crate::base::{Clock, Dice, Purpose, notify};
use crate::files::{Library, Shelf, Source};

#[derive(Debug)]
pub struct Evolution {
    regime: Regime,
    kit: Kit,
    species: Species,
    seeds: Vec<Genome>,
    /// The first seed's personality, whose comments the evolved one keeps.
    template: Source,
    /// The all-rounder's, and then each niche's.
    training: Vec<Course>,
    finals: Course,
}

impl Evolution {
    /// `wanted` is a name or a path. Every file that it names is read and checked.
    pub fn load(library: &Library, wanted: &str) -> Result<Self> {
        let source = library.source(Shelf::Evolutions, wanted)?;
        Self::read(&source, Kit::new(library, &source)?)
    }

    pub fn read(source: &Source, mut kit: Kit) -> Result<Self> {
        let regime: Regime = source.parse()?;
        let seeds = each(source, &[], "seeds", &regime.seeds, |it| kit.add_player(it, &Settings::new()))?;
        let mut course = |within: &[String], opponents, (field, maps)| -> Result<Course> {
            let opponents =
                each(source, within, "opponents", opponents, |it| Ok(kit.add_player(it, &Settings::new())?.player))?;
            let maps = each(source, within, field, maps, |it| kit.add_map(it))?;
            Ok(Course { opponents, maps, seed: regime.seed, is_finals: field == "acceptance" })
        };
        let mut training = vec![course(&[], &regime.opponents, ("training", &regime.training))?];
        let finals = course(&[], &regime.opponents, ("acceptance", &regime.acceptance))?;
        for (index, niche) in regime.niches.iter().enumerate() {
            let within = ["niches".to_owned(), index.to_string()];
            training.push(course(&within, &niche.opponents, ("training", &niche.training))?);
        }
        let species = Species::new(&seeds[0].traits, &regime.genes).map_err(|index| {
            let message =
                "leads to no number that is in use; write a path such as commander.war or personality.units.fear";
            source.error_at(&["genes".to_owned(), index.to_string()], message)
        })?;
        let template = Library::packed(kit.pack()).source(Shelf::Personalities, &seeds[0].player.personality)?;
        let seeds: Vec<Genome> = seeds.iter().map(|seed| species.genome_of(&seed.traits, &regime.genes)).collect();
        if let Some(index) = seeds.iter().position(|seed| species.express(seed).is_err()) {
            let message = "its genes do not go with the rest of the first seed";
            return Err(source.error_at(&["seeds".to_owned(), index.to_string()], message).into());
        }
        for (index, niche) in regime.niches.iter().enumerate() {
            species.changed(&seeds[0], &niche.set).map_err(|error| {
                source.error_at(&["niches".to_owned(), index.to_string(), "set".to_owned()], format!("{error:#}"))
            })?;
        }
        Ok(Self { regime, kit, species, seeds, template, training, finals })
    }

    /// Gives a summary of the finals.
    pub fn run(&self, arena: &Arena, out: &Path) -> Result<String> {
        let (regime, species) = (&self.regime, &self.species);
        let folder = Folder::open(out, self.kit.fingerprint(&regime.identity()), &harvest::OUTPUTS, &self.kit.pack())?;
        let (mut ground, mut history) = (Ground { evolution: self, arena, folder }, Vec::new());
        let mut finalists = self.train(&mut ground, 0, None, &mut history)?.finalists(species, regime);
        let generalists = finalists.len();
        for (index, niche) in regime.niches.iter().enumerate() {
            let parent = finalists[generalists..].iter().find(|it| it.name == niche.from).unwrap_or(&finalists[0]);
            let bred = self.train(&mut ground, index + 1, Some((niche, parent)), &mut history)?;
            let mut heir = Individual { relieves: relief(niche, parent), ..bred.heir(&niche.name, species) };
            species.restore_before(niche.after, &mut heir.genome, &parent.genome);
            finalists.push(heir);
        }
        // A profile that was bred to take over may also be the best to open with.
        let early: Vec<_> = finalists.iter().filter(|it| it.after() > 0).map(Individual::as_opening).collect();
        finalists.extend(early);
        let finalists = self.hold_finals(&mut ground, finalists)?;
        self.write_finals(&mut ground.folder, finalists)
    }

    /// All the generations of one course of training, counted from 0 for the all-rounder's.
    fn train(
        &self,
        ground: &mut Ground,
        number: usize,
        niche: Option<(&Niche, &Individual)>,
        history: &mut Vec<Generation>,
    ) -> Result<Population> {
        let (regime, species, course) = (&self.regime, &self.species, &self.training[number]);
        let (name, generations, after) =
            niche.map_or(("", regime.generations, 0), |(niche, _)| (&niche.name, niche.generations, niche.after));
        // No two generations share a count, and so none share their dice or their seeds.
        let count = |generation| number as u32 * MOST_GENERATIONS + generation;
        let dice =
            |generation| Dice::new(Clock { seed: regime.seed.into(), tick: count(generation) }, 0, Purpose::Evolution);
        let fixtures = |generation, games| course.fixtures(count(generation) as usize * regime.games as usize, games);
        let round = |title, fixtures| Round { title, course, fixtures, terms: regime.terms_after(after) };

        let (mut seeds, mut rematches) = (self.seeds.clone(), Vec::new());
        if let Some((niche, parent)) = niche {
            seeds = vec![parent.genome.clone(), species.changed(&parent.genome, &niche.set)?];
            seeds.dedup();
            if niche.trials > 0 {
                let trials = round("Trials".to_owned(), fixtures(0, niche.trials));
                rematches = ground.hardest(&trials, parent, after, niche.rematches as usize)?;
                ensure!(!rematches.is_empty(), "none of {name}'s trials lasted {after} minutes; lower its `after`");
            }
        }
        let (mut population, mut rematches) =
            (Population::found(seeds, species, regime, &mut dice(1)), rematches.into_iter().cycle());
        let relieves = niche.and_then(|(niche, parent)| relief(niche, parent));
        for generation in 1..=generations {
            if generation > 1 {
                population.breed(generation, species, regime, &mut dice(generation));
            }
            population.members.iter_mut().for_each(|member| member.relieves.clone_from(&relieves));
            let games = fixtures(generation, regime.games).into_iter().map(|fresh| rematches.next().unwrap_or(fresh));
            let round = round(format!("Generation {generation}"), games.collect());
            let games = ground.play(&round, &mut population.members, &mut population.attacks)?;
            population.rank();
            history.push(Generation::of(name, generation, &population, &games));
            notify!("{}", history[history.len() - 1]);
            self.write_progress(&mut ground.folder, history)?;
            // The best so far does not take the place of one that has won the finals.
            if niche.is_none() && !ground.folder.has_written(harvest::FINALS) {
                self.write_player(&mut ground.folder, &population.members[0])?;
            }
        }
        Ok(population)
    }

    /// All play the same games, and a take-over only those that last until its minute.
    fn hold_finals(&self, ground: &mut Ground, entrants: Vec<Individual>) -> Result<Vec<Finalist>> {
        let terms = self.regime.terms_after(entrants.iter().map(Individual::after).max().unwrap_or(0));
        let (course, fixtures) = (&self.finals, self.finals.fixtures(0, self.regime.final_games));
        let play = |mut individual: Individual| {
            let title = format!("Finals: {}", individual.name);
            let mut round = Round { title, course, fixtures: fixtures.clone(), terms: terms.clone() };
            if let Some((after, forerunner)) = &individual.relieves {
                round.fixtures = ground.hardest(&round, forerunner, *after, usize::MAX)?;
            }
            // Only the finals' games are free of the luck that got a finalist chosen.
            individual.games.clear();
            let games = ground.play(&round, std::slice::from_mut(&mut individual), &mut Attacks::default())?.remove(0);
            Ok(Finalist { individual, games })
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
