//! Evolving commanders and personalities, after Young and Hawes.
//!
//! Every choice follows from the file's seed and the matches' results. So the folder's journal is
//! the checkpoint: a run that starts again retraces its steps, and plays only what is missing.

mod genome;
mod harvest;
mod population;
mod regime;

use std::path::Path;

use anyhow::Result;

pub use regime::Regime;

use self::genome::{Genome, Species};
use self::harvest::Generation;
use self::population::{Individual, Population};
use self::regime::MOST_GENERATIONS;
use super::arena::{Arena, Folder, Kit, Settings};
use super::statistics::Tally;
use crate::base::{Clock, Dice, Purpose};
use crate::commander::Game;
use crate::files::{Library, Shelf, Source};
use crate::game::Player;

/// Training's seeds start above any that an experiment can name.
const FIRST_SEED: u64 = 1 << 32;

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

/// Whom individuals play against, and where.
#[derive(Debug)]
struct Course {
    opponents: Vec<Player>,
    maps: Vec<String>,
}

impl Evolution {
    /// `wanted` is a name or a path. Every file that it names is read and checked.
    pub fn load(library: &Library, wanted: &str) -> Result<Self> {
        let path = library.path(Shelf::Evolutions, wanted);
        Self::read(&library.source(Shelf::Evolutions, wanted)?, Kit::new(library, path.as_deref())?)
    }

    pub fn read(source: &Source, mut kit: Kit) -> Result<Self> {
        let regime: Regime = source.parse()?;
        let seeds = each(source, &[], "seeds", &regime.seeds, |it| kit.add_player(it, &Settings::new()))?;
        let mut course = |within: &[String], opponents, (field, maps)| -> Result<Course> {
            let opponents =
                each(source, within, "opponents", opponents, |it| Ok(kit.add_player(it, &Settings::new())?.player))?;
            Ok(Course { opponents, maps: each(source, within, field, maps, |it| kit.add_map(it))? })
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
        Ok(Self { regime, kit, species, seeds, template, training, finals })
    }

    /// Gives a summary of the finals.
    pub fn run(&self, arena: &Arena, out: &Path) -> Result<String> {
        let (regime, species) = (&self.regime, &self.species);
        let mut folder =
            Folder::open(out, self.kit.fingerprint(&regime.identity()), &harvest::OUTPUTS, &self.kit.pack())?;
        let mut history = Vec::new();
        let mut population = self.train(arena, &mut folder, 0, self.seeds.clone(), &mut history)?;
        let mut finalists = population.finalists(species, regime);
        let generalists = finalists.len();
        for (index, niche) in regime.niches.iter().enumerate() {
            let parent = finalists[generalists..].iter().find(|it| it.name == niche.from).unwrap_or(&finalists[0]);
            let bred = self.train(arena, &mut folder, index + 1, vec![parent.genome.clone()], &mut history)?;
            finalists.push(bred.heir(&niche.name, species));
        }
        population.members = finalists;
        let points = self.play(arena, &mut folder, ("Finals", &self.finals), None, &mut population)?;
        self.write_finals(&folder, &population.members, &points)
    }

    /// All the generations of one course of training, counted from 0 for the all-rounder's.
    fn train(
        &self,
        arena: &Arena,
        folder: &mut Folder,
        course: usize,
        seeds: Vec<Genome>,
        history: &mut Vec<Generation>,
    ) -> Result<Population> {
        let (regime, species) = (&self.regime, &self.species);
        let niche = course.checked_sub(1).map(|index| &regime.niches[index]);
        let (name, generations) = niche.map_or(("", regime.generations), |niche| (&niche.name, niche.generations));
        // No two generations share a round, and so none share their dice or their seeds.
        let round = |generation| course as u32 * MOST_GENERATIONS + generation;
        let dice =
            |generation| Dice::new(Clock { seed: regime.seed.into(), tick: round(generation) }, 0, Purpose::Evolution);
        let mut population = Population::found(seeds, species, regime, &mut dice(1));
        for generation in 1..=generations {
            if generation > 1 {
                population.breed(generation, species, regime, &mut dice(generation));
            }
            let stage = (&*format!("Generation {generation}"), &self.training[course]);
            let points = self.play(arena, folder, stage, Some(round(generation)), &mut population)?;
            population.rank();
            history.push(Generation::of(name, generation, &population, &points));
            eprintln!("{}", history[history.len() - 1]);
            self.write_progress(folder, history)?;
            if niche.is_none() {
                self.write_player(folder, &population.members[0])?;
            }
        }
        Ok(population)
    }

    /// A round of training or, with `None`, the finals. All play the same maps, opponents, sides and
    /// seeds. Gives each one's points.
    fn play(
        &self,
        arena: &Arena,
        folder: &mut Folder,
        (title, Course { opponents, maps }): (&str, &Course),
        round: Option<u32>,
        population: &mut Population,
    ) -> Result<Vec<Tally>> {
        let (regime, mut kit) = (&self.regime, self.kit.clone());
        let games = if round.is_some() { regime.games } else { regime.final_games } as usize;
        let enter = |member: &Individual| Ok(kit.add_traits("evolving", &self.species.express(&member.genome)?));
        let players: Vec<Player> = population.members.iter().map(enter).collect::<Result<_>>()?;
        let first = round.map_or(0, |round| round as usize * games);
        let setting = |game: usize| {
            let (turn, opponents) = (first + game, opponents.len());
            let seed = FIRST_SEED * (1 + u64::from(regime.seed)) + 2 * turn as u64 + u64::from(round.is_none());
            (turn % opponents, &maps[turn / opponents % maps.len()], turn / opponents / maps.len() % 2, seed)
        };
        let job = |index: usize| {
            let (opponent, map, side, seed) = setting(index % games);
            let pair = [&players[index / games], &opponents[opponent]];
            kit.job(map, [pair[side], pair[1 - side]], seed, &regime.terms)
        };
        arena.play(folder, title, players.len() * games, &job)?;

        let mut all_points = Vec::new();
        for (number, member) in population.members.iter_mut().enumerate() {
            let (mut results, mut points, mut reactions, mut hours) = (Vec::new(), Tally::default(), 0.0, 0.0);
            for game in 0..games {
                let ((opponent, map, side, seed), id) = (setting(game), job(number * games + game).id);
                let crash = |why| {
                    let name = &member.name;
                    eprintln!("notice: {name}'s match on {map} with seed {seed} crashed, and is not counted: {why}")
                };
                let Ok(record) = folder.record(id)?.map_err(crash) else { continue };
                let own = &record.sides[side];
                results.push((opponent, own.observations, record.fitness(side, regime.kill_bonus, regime.win_bonus)));
                points.add(record.points(side));
                (reactions, hours) = (reactions + f64::from(own.reactions), hours + f64::from(own.unit_minutes) / 60.0);
                let attacks = own.attacks.iter().filter(|_| record.winner == Some(side));
                attacks.for_each(|&(tick, size)| population.attacks.add(tick, size));
            }
            let needed = regime.least_reactions.to_f64() * hours;
            let share = if reactions < needed { reactions / needed } else { 1.0 };
            member.latest =
                results.iter().map(|&(.., fitness)| share * fitness).collect::<Tally>().mean().unwrap_or(0.0);
            let kept = |(opponent, seen, fitness): (_, _, f64)| {
                (opponent, Game(seen, (1000.0 * share * fitness).round() as u16))
            };
            member.games.extend(results.into_iter().map(kept));
            all_points.push(points);
        }
        Ok(all_points)
    }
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
