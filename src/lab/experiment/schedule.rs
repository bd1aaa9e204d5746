//! The matches that an experiment calls for.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::design::{Control, Design};
use super::entrant::Entrant;
use crate::base::TeamId;
use crate::files::{FileKind, Library, Source, did_you_mean};
use crate::lab::borrowed::Borrowing;
use crate::lab::pool::{Job, Settings, StudyFiles, StudyPlayer, Venue};

/// A design with its files read.
#[derive(Debug)]
pub struct Experiment {
    pub(super) design: Design,
    pub(super) study_files: StudyFiles,
    /// The maps, and then the scenarios.
    pub(super) venues: Vec<Venue>,
    pub(super) entrants: Vec<Entrant>,
    pub(super) baseline: Option<usize>,
    /// A player and its opponent.
    pub(super) cells: Vec<[usize; 2]>,
    /// The cells of a round robin, whose games count for both.
    pub(super) mutual: BTreeSet<usize>,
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

impl Experiment {
    /// `wanted` is a name or a path. Every file that it names is read and checked.
    pub fn load(library: &Library, wanted: &str) -> Result<Self> {
        let source = library.source(FileKind::Experiments, wanted)?;
        Self::read(&source, StudyFiles::new(library, &source)?)
    }

    pub fn read(source: &Source, study_files: StudyFiles) -> Result<Self> {
        let design: Design = source.parse()?;
        let mut it = Self {
            design: design.clone(),
            study_files,
            venues: Vec::new(),
            entrants: Vec::new(),
            baseline: None,
            cells: Vec::new(),
            mutual: BTreeSet::new(),
        };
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
        for name in design.variants.keys() {
            it.resolve(name, Settings::new(), None).map_err(at(format!("variants/{name}")))?;
        }
        for (number, pairing) in design.pairings.iter().enumerate() {
            let (mut players, mut opponents) = (Vec::new(), Vec::new());
            for (index, wanted) in pairing.players.iter().enumerate() {
                it.resolve(wanted, Settings::new(), None).map_err(at(format!("pairings/{number}/players/{index}")))?;
                let field = if pairing.sweep.is_empty() { "ranges" } else { "sweep" };
                for swept in pairing.combinations() {
                    let player =
                        it.enter(wanted, swept.clone(), None).map_err(at(format!("pairings/{number}/{field}")))?;
                    players.push(player);
                    for &control in &pairing.controls {
                        let entered = it.enter(wanted, swept.clone(), Some(control));
                        let twin = entered.map_err(at(format!("pairings/{number}/controls")))?;
                        it.entrants[twin].control_of = Some(player);
                        players.push(twin);
                    }
                }
            }
            for (index, wanted) in pairing.against.iter().enumerate() {
                opponents.push(
                    it.enter(wanted, Settings::new(), None)
                        .map_err(at(format!("pairings/{number}/against/{index}")))?,
                );
            }
            for (place, &player) in players.iter().enumerate() {
                for &opponent in if opponents.is_empty() { &players[place + 1..] } else { &opponents } {
                    let [own, others] = [player, opponent].map(|entrant| &it.entrants[entrant].rules);
                    let agree = own == others || others.is_empty() && !opponents.is_empty();
                    if agree && !it.cells.contains(&[player, opponent]) {
                        it.mutual.extend(opponents.is_empty().then_some(it.cells.len()));
                        it.cells.push([player, opponent]);
                    }
                }
            }
        }
        if it.cells.is_empty() {
            let why =
                anyhow::anyhow!("no two players share their rules, so none can meet; name an opponent in `against`");
            return Err(at("pairings".to_owned())(why).into());
        }
        let baseline = design.baseline.as_ref().map(|wanted| it.find_baseline(wanted));
        it.baseline = baseline.transpose().map_err(at("baseline".to_owned()))?;
        for (field, name) in [
            ("responses", design.responses.as_ref()),
            ("drill/personality", design.drill.as_ref().map(|it| &it.personality)),
        ] {
            name.map(|name| it.personality(name)).transpose().map_err(at(field.to_owned()))?;
        }
        Ok(it)
    }

    fn resolve(&mut self, wanted: &str, swept: Settings, control: Option<Control>) -> Result<Entrant> {
        Entrant::new(&mut self.study_files, (wanted, self.design.variants.get(wanted)), swept, control)
    }

    fn enter(&mut self, wanted: &str, swept: Settings, control: Option<Control>) -> Result<usize> {
        let entrant = self.resolve(wanted, swept, control)?;
        Ok(self.entrants.iter().position(|it| it.label == entrant.label).unwrap_or_else(|| {
            self.entrants.push(entrant);
            self.entrants.len() - 1
        }))
    }

    fn find_baseline(&self, wanted: &str) -> Result<usize> {
        let players = || self.cells.iter().map(|&[player, _]| (player, self.entrants[player].label.as_str()));
        let spelt_out = wanted.parse::<crate::game::Player>().map(|it| it.to_string()).unwrap_or_default();
        let hint = || did_you_mean(wanted, players().map(|(_, label)| label));
        let found = players().find(|&(_, label)| label == wanted || label == spelt_out);
        let (baseline, _) = found.with_context(|| format!("no pairing has a player called `{wanted}`{}", hint()))?;
        let opponents = self.opponents();
        ensure!(
            opponents.iter().filter(|&it| *it == opponents[baseline]).count() > 1,
            "no other player has the same opponents, so none can be set beside it; name them in `against`"
        );
        Ok(baseline)
    }

    /// For each entrant, those that it meets as a cell's player.
    pub(super) fn opponents(&self) -> Vec<Vec<usize>> {
        let mut opponents = vec![Vec::new(); self.entrants.len()];
        self.cells.iter().for_each(|&[player, opponent]| opponents[player].push(opponent));
        opponents
    }

    /// The paths that are swept, in any pairing.
    pub(super) fn factors(&self) -> BTreeSet<&String> {
        self.entrants.iter().flat_map(|it| it.swept.keys()).collect()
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
        let sides = [side, 1 - side].map(|who| &self.entrants[self.cells[cell][who]]);
        let borrowings =
            (0..).map(TeamId).zip(sides).filter_map(|(team, it)| Some(Borrowing { team, source: it.borrows? }));
        let job = self.study_files.job(&self.venues[venue], sides.map(|it| &it.files.player), seed, &self.design.terms);
        job.altered(sides[side].rules.clone(), borrowings.collect())
    }
}
