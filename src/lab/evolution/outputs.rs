//! What an evolution writes: its progress, its winner's files, and a commander with the case base.

use std::fmt::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

use super::Evolution;
use super::population::{Individual, Population};
use super::round::Games;
use crate::commander::{Case, Doctrine};
use crate::files::{Validate, edit, to_ron};
use crate::game::Personality;
use crate::lab::chart::{self, AMBER, BLUE, Line, VIOLET};
use crate::lab::diagnosis::Blame;
use crate::lab::pool::{Folder, PlayerSettings};
use crate::lab::table;

const TABLE: &str = "fitness.csv";
const CHART: &str = "fitness.svg";
const COMMANDER: &str = "commander.ron";
const PERSONALITY: &str = "personality.ron";
const ADAPTIVE: &str = "adaptive.ron";
pub(super) const FINALS: &str = "finals.txt";
pub(super) const OUTPUTS: [&str; 6] = [TABLE, CHART, COMMANDER, PERSONALITY, ADAPTIVE, FINALS];
/// The games in all cases together, which keeps the file within the limits on RON.
const MOST_GAMES: usize = 15_000;

/// Its figures are percentages.
#[derive(Debug, Serialize)]
pub(super) struct Generation {
    /// Empty before the niches.
    niche: String,
    generation: u32,
    population: usize,
    best_fitness: f64,
    mean_fitness: f64,
    /// Of all the games, those that nobody won among them.
    win_rate: f64,
    unfinished: f64,
    /// Empty if no want stood out.
    blamed: String,
}

pub(super) struct Finalist {
    pub individual: Individual,
    pub games: Games,
    pub blame: Option<Blame>,
}

fn percent(share: f64) -> f64 {
    (1000.0 * share).round() / 10.0
}

impl Generation {
    pub fn of(niche: &str, generation: u32, ranked: &Population, games: &[Games]) -> Self {
        let all = games.iter().fold(Games::default(), |all, &more| all + more);
        Self {
            niche: niche.to_owned(),
            generation,
            population: ranked.members.len(),
            best_fitness: percent(ranked.members[0].latest),
            mean_fitness: percent(ranked.mean()),
            win_rate: percent(all.share(all.won)),
            unfinished: percent(all.share(all.unfinished)),
            blamed: ranked.blame.map(|it| it.to_string()).unwrap_or_default(),
        }
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { niche, generation, population, best_fitness, mean_fitness, win_rate, unfinished, blamed } = self;
        if !niche.is_empty() {
            write!(f, "{niche}, ")?;
        }
        write!(
            f,
            "generation {generation}: {population} individuals won {win_rate}%, and {unfinished}% were unfinished; \
             fitness {mean_fitness}, best {best_fitness}"
        )?;
        if blamed.is_empty() { Ok(()) } else { write!(f, "; in bad games, {blamed}") }
    }
}

impl Evolution {
    pub(super) fn write_progress(&self, folder: &mut Folder, history: &[Generation]) -> Result<()> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        history.iter().try_for_each(|row| {
            csv.serialize(Generation { niche: table::text(&row.niche), blamed: row.blamed.clone(), ..*row })
        })?;
        folder.write(TABLE, &csv.into_inner()?)?;
        let line = |name, colour, value: fn(&Generation) -> f64| {
            Line::new(
                name,
                colour,
                history.iter().zip(1..).map(|(it, number)| (f64::from(number), value(it))).collect(),
            )
        };
        let lines = [
            line("Best fitness", AMBER, |it| it.best_fitness),
            line("Mean fitness", BLUE, |it| it.mean_fitness),
            line("Games won", VIOLET, |it| it.win_rate),
        ];
        folder.write(CHART, chart::draw((900, 420), ["Generation", "Percent"], &lines)?.as_bytes()).map(drop)
    }

    fn named(&self, individual: &Individual) -> Result<PlayerSettings> {
        let mut traits = self.species.express(&individual.genome)?;
        let (name, about) = (self.config.name.clone(), self.config.about.clone());
        (traits.commander.name, traits.commander.about) = (name.clone(), about.clone());
        (traits.personality.name, traits.personality.about) = (name, about);
        Ok(traits)
    }

    pub(super) fn write_player(&self, folder: &mut Folder, individual: &Individual) -> Result<()> {
        let PlayerSettings { commander, personality } = self.named(individual)?;
        if self.species.evolves("commander") {
            folder.write(COMMANDER, to_ron(&commander).as_bytes())?;
        }
        if self.species.evolves("personality") {
            let [old, new] =
                [serde_json::to_value(self.template.parse::<Personality>()?)?, serde_json::to_value(personality)?];
            let text = edit::rewrite(&self.template.text, &Personality::schema(), &old, &new);
            folder.write(PERSONALITY, text.context("the first seed's personality cannot be rewritten")?.as_bytes())?;
        }
        Ok(())
    }

    pub(super) fn write_finals(&self, folder: &mut Folder, mut finalists: Vec<Finalist>) -> Result<String> {
        finalists.sort_by(|Finalist { individual: a, .. }, Finalist { individual: b, .. }| {
            a.after().cmp(&b.after()).then(b.latest.total_cmp(&a.latest))
        });
        let (mut summary, mut cases) = (String::new(), Vec::new());
        for Finalist { individual, games, blame } in &finalists {
            let (name, after, count) = (&individual.name, individual.after(), games.played);
            let (fitness, won) = (percent(individual.latest), percent(games.share(games.won)));
            write!(summary, "{name}: fitness {fitness}, and won {won}% of {count} games on the acceptance maps")?;
            if let Some((_, forerunner)) = &individual.relieves {
                write!(summary, ", taking over from {} at minute {after}", forerunner.name)?;
            }
            if games.unfinished > 0 {
                write!(summary, "; {} were unfinished", games.unfinished)?;
            }
            blame.iter().try_for_each(|blame| write!(summary, "; in its bad games, {blame}"))?;
            summary.push('\n');
            let games = individual.games.iter().take(MOST_GAMES / finalists.len()).map(|&(_, game)| game);
            cases.push(Case { after, ..Case::of(name.clone(), self.named(individual)?.commander, games.collect()) });
        }
        let winner = &finalists[0].individual;
        self.write_player(folder, winner)?;
        if self.species.evolves("commander") {
            let mut adaptive: Doctrine = self.named(winner)?.commander;
            adaptive.adaptation.cases = cases;
            folder.write(ADAPTIVE, to_ron(&adaptive).as_bytes())?;
        }
        folder.write(FINALS, summary.as_bytes())?;
        Ok(summary)
    }
}
