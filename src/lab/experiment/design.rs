//! An experiment's file, and the matches that it calls for.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::drill::Drill;
use crate::files::{Checker, FileKind, Library, Source, settings};
use crate::lab::pool::{Job, Settings, StudyFiles, StudyPlayer, Terms, Value, Venue};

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
        /// A personality whose possible responses to each situation are counted.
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
        /// New values, by paths that start with `commander.` or `personality.`.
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
    }
}

/// A design with its files read.
#[derive(Debug)]
pub struct Experiment {
    pub(super) design: Design,
    pub(super) study_files: StudyFiles,
    /// The maps, and then the scenarios.
    pub(super) venues: Vec<Venue>,
    pub(super) entrants: Vec<(String, StudyPlayer)>,
    /// A player and its opponent.
    pub(super) cells: Vec<[usize; 2]>,
}

/// One match. The two of a seed are next to each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScheduledMatch {
    pub cell: usize,
    pub venue: usize,
    pub seed: u64,
    /// The start that the player has.
    pub side: usize,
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
            let players =
                pairing.sweep.values().fold(pairing.players.len() as f64, |all, values| all * values.len() as f64);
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

impl Experiment {
    /// `wanted` is a name or a path. Every file that it names is read and checked.
    pub fn load(library: &Library, wanted: &str) -> Result<Self> {
        let source = library.source(FileKind::Experiments, wanted)?;
        Self::read(&source, StudyFiles::new(library, &source)?)
    }

    pub fn read(source: &Source, study_files: StudyFiles) -> Result<Self> {
        let design: Design = source.parse()?;
        let mut it =
            Self { design: design.clone(), study_files, venues: Vec::new(), entrants: Vec::new(), cells: Vec::new() };
        let at = |path: String| {
            move |error| source.error_at(&path.split('/').map(String::from).collect::<Vec<_>>(), format!("{error:#}"))
        };
        type Add = fn(&mut StudyFiles, &str) -> Result<Venue>;
        let lists: [(_, _, Add); 2] =
            [("map", &design.maps, StudyFiles::add_map), ("scenario", &design.scenarios, StudyFiles::add_scenario)];
        for (noun, list, add) in lists {
            for (index, wanted) in list.iter().enumerate() {
                let venue = add(&mut it.study_files, wanted).and_then(|venue| {
                    ensure!(!it.venues.contains(&venue), "this {noun} is given twice, so its games would count twice");
                    Ok(venue)
                });
                it.venues.push(venue.map_err(at(format!("{noun}s/{index}")))?);
            }
        }
        for (name, Variant { of, set }) in &design.variants {
            it.study_files.add_player(of, set).map_err(at(format!("variants/{name}")))?;
        }
        for (number, pairing) in design.pairings.iter().enumerate() {
            let (mut players, mut opponents) = (Vec::new(), Vec::new());
            for (index, wanted) in pairing.players.iter().enumerate() {
                it.resolve(wanted, &Settings::new()).map_err(at(format!("pairings/{number}/players/{index}")))?;
                for settings in combinations(&pairing.sweep) {
                    players.push(it.enter(wanted, &settings).map_err(at(format!("pairings/{number}/sweep")))?);
                }
            }
            for (index, wanted) in pairing.against.iter().enumerate() {
                opponents.push(
                    it.enter(wanted, &Settings::new()).map_err(at(format!("pairings/{number}/against/{index}")))?,
                );
            }
            for (place, &player) in players.iter().enumerate() {
                for &opponent in if opponents.is_empty() { &players[place + 1..] } else { &opponents } {
                    if !it.cells.contains(&[player, opponent]) {
                        it.cells.push([player, opponent]);
                    }
                }
            }
        }
        for (field, name) in [
            ("responses", design.responses.as_ref()),
            ("drill/personality", design.drill.as_ref().map(|it| &it.personality)),
        ] {
            name.map(|name| it.personality(name)).transpose().map_err(at(field.to_owned()))?;
        }
        Ok(it)
    }

    /// Gives the player's label and files.
    fn resolve(&mut self, wanted: &str, swept: &Settings) -> Result<(String, StudyPlayer)> {
        let variant = self.design.variants.get(wanted);
        let settings = variant.into_iter().flat_map(|it| it.set.clone()).chain(swept.clone()).collect();
        let contender = self.study_files.add_player(variant.map_or(wanted, |it| &it.of), &settings)?;
        let name = match wanted.parse::<crate::game::Player>() {
            Ok(player) if variant.is_none() => player.to_string(),
            _ => wanted.to_owned(),
        };
        let values =
            swept.iter().map(|(path, value)| format!(" {}={value}", path.split_once('.').map_or("", |(_, rest)| rest)));
        Ok((values.fold(name, |label, value| label + &value), contender))
    }

    fn enter(&mut self, wanted: &str, swept: &Settings) -> Result<usize> {
        let entrant = self.resolve(wanted, swept)?;
        Ok(self.entrants.iter().position(|(label, _)| *label == entrant.0).unwrap_or_else(|| {
            self.entrants.push(entrant);
            self.entrants.len() - 1
        }))
    }

    pub(super) fn personality(&mut self, wanted: &str) -> Result<StudyPlayer> {
        self.study_files.add_player(&format!("strategist:{wanted}"), &Settings::new())
    }

    pub fn matches(&self) -> usize {
        2 * self.cells.len() * self.venues.len() * self.design.seeds.count as usize
    }

    pub(super) fn scheduled(&self, index: usize) -> ScheduledMatch {
        let (pair, seeds) = (index / 2, self.design.seeds.count as usize);
        let seed = u64::from(self.design.seeds.from) + (pair % seeds) as u64;
        ScheduledMatch {
            cell: pair / seeds / self.venues.len(),
            venue: pair / seeds % self.venues.len(),
            seed,
            side: index % 2,
        }
    }

    pub(super) fn job(&self, index: usize) -> Job {
        let ScheduledMatch { cell, venue, seed, side } = self.scheduled(index);
        let players = [side, 1 - side].map(|who| &self.entrants[self.cells[cell][who]].1.player);
        self.study_files.job(&self.venues[venue], players, seed, &self.design.terms)
    }
}

fn combinations(sweep: &BTreeMap<String, Vec<Value>>) -> Vec<Settings> {
    sweep.iter().fold(vec![Settings::new()], |so_far, (path, values)| {
        let extended =
            |settings: &Settings, value| settings.clone().into_iter().chain([(path.clone(), value)]).collect();
        so_far.iter().flat_map(|settings| values.iter().map(move |&value| extended(settings, value))).collect()
    })
}
