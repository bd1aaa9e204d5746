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
use self::population::{Individual, Population};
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
    opponents: Vec<Player>,
    training: Vec<String>,
    acceptance: Vec<String>,
}

/// How some individuals did in the same games.
#[derive(Default)]
struct Round {
    /// For each individual.
    points: Vec<Tally>,
    crashes: Vec<String>,
}

impl Evolution {
    /// `wanted` is a name or a path. Every file that it names is read and checked.
    pub fn load(library: &Library, wanted: &str) -> Result<Self> {
        let path = library.path(Shelf::Evolutions, wanted);
        Self::read(&library.source(Shelf::Evolutions, wanted)?, Kit::new(library, path.as_deref())?)
    }

    pub fn read(source: &Source, mut kit: Kit) -> Result<Self> {
        fn each<T>(
            source: &Source,
            field: &str,
            list: &[String],
            mut read: impl FnMut(&str) -> Result<T>,
        ) -> Result<Vec<T>> {
            let place =
                |index: usize, error| source.error_at(&[field.to_owned(), index.to_string()], format!("{error:#}"));
            list.iter().enumerate().map(|(index, item)| Ok(read(item).map_err(|error| place(index, error))?)).collect()
        }
        let regime: Regime = source.parse()?;
        let seeds = each(source, "seeds", &regime.seeds, |it| kit.add_player(it, &Settings::new()))?;
        let opponents =
            each(source, "opponents", &regime.opponents, |it| Ok(kit.add_player(it, &Settings::new())?.player))?;
        let training = each(source, "training", &regime.training, |it| kit.add_map(it))?;
        let acceptance = each(source, "acceptance", &regime.acceptance, |it| kit.add_map(it))?;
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
        Ok(Self { regime, kit, species, seeds, template, opponents, training, acceptance })
    }

    /// Gives a summary of the finals.
    pub fn run(&self, arena: &Arena, out: &Path) -> Result<String> {
        let (regime, species) = (&self.regime, &self.species);
        let mut folder =
            Folder::open(out, self.kit.fingerprint(&regime.identity()), &harvest::OUTPUTS, &self.kit.pack())?;
        let dice = |generation| Dice::new(Clock { seed: regime.seed.into(), tick: generation }, 0, Purpose::Evolution);
        let mut population = Population::found(self.seeds.clone(), species, regime, &mut dice(1));
        let mut history = Vec::new();
        for generation in 1..=regime.generations {
            if generation > 1 {
                population.breed(generation, species, regime, &mut dice(generation));
            }
            let round = self.play(arena, &mut folder, Some(generation), &mut population)?;
            population.rank();
            history.push(harvest::Generation::of(generation, &population, &round.points));
            round.crashes.iter().for_each(|crash| eprintln!("notice: {crash}"));
            eprintln!("{}", history[history.len() - 1]);
            self.write_progress(&folder, &history, &population.members[0])?;
        }
        population.members = population.finalists(species, regime);
        let round = self.play(arena, &mut folder, None, &mut population)?;
        round.crashes.iter().for_each(|crash| eprintln!("notice: {crash}"));
        self.write_finals(&folder, &population.members, &round.points)
    }

    /// A generation or, with `None`, the finals. All play the same maps, opponents, sides and seeds.
    fn play(
        &self,
        arena: &Arena,
        folder: &mut Folder,
        generation: Option<u32>,
        population: &mut Population,
    ) -> Result<Round> {
        let (regime, mut kit) = (&self.regime, self.kit.clone());
        let (title, maps, games) = match generation {
            Some(generation) => (format!("Generation {generation}"), &self.training, regime.games as usize),
            None => ("Finals".to_owned(), &self.acceptance, regime.final_games as usize),
        };
        let enter = |member: &Individual| Ok(kit.add_traits("evolving", &self.species.express(&member.genome)?));
        let players: Vec<Player> = population.members.iter().map(enter).collect::<Result<_>>()?;
        let first = generation.map_or(0, |generation| generation as usize * games);
        let setting = |game: usize| {
            let (turn, opponents) = (first + game, self.opponents.len());
            let seed = FIRST_SEED * (1 + u64::from(regime.seed)) + 2 * turn as u64 + u64::from(generation.is_none());
            (turn % opponents, &maps[turn / opponents % maps.len()], turn / opponents / maps.len() % 2, seed)
        };
        let job = |index: usize| {
            let (opponent, map, side, seed) = setting(index % games);
            let pair = [&players[index / games], &self.opponents[opponent]];
            kit.job(map, [pair[side], pair[1 - side]], seed, &regime.terms)
        };
        arena.play(folder, &title, players.len() * games, &job)?;

        let mut round = Round::default();
        for (number, member) in population.members.iter_mut().enumerate() {
            let (mut results, mut points, mut reactions, mut hours) = (Vec::new(), Tally::default(), 0.0, 0.0);
            for game in 0..games {
                let ((opponent, map, side, seed), id) = (setting(game), job(number * games + game).id);
                let crash = |why| {
                    format!("{}'s match on {map} with seed {seed} crashed, and is not counted: {why}", member.name)
                };
                let Ok(record) = folder.record(id)?.map_err(|why| round.crashes.push(crash(why))) else { continue };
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
            round.points.push(points);
        }
        Ok(round)
    }
}
