//! Experiments: every seed from both sides, a table of the matches, and a report.

mod contrast;
mod design;
mod drill;
mod findings;
mod report;
mod responses;
mod strip;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

pub use design::{Design, Experiment};
pub use findings::Findings;

use super::pool::{Folder, MatchPool, Record};
use super::{Ratings, table};
use crate::files::to_ron;

const MATCHES: &str = "matches.csv";
const REPORT: &str = "report.html";
const RATINGS: &str = "ratings.ron";

/// What a match that did not crash has in its row, for the player and then for the opponent.
const MEASURES: [&str; 7] = ["score", "hp_per_agent", "units", "buildings", "reactions", "unit_minutes", "switches"];

#[derive(Serialize)]
struct Row {
    number: usize,
    map: String,
    seed: u64,
    player: String,
    opponent: String,
    side: usize,
    result: &'static str,
}

impl Experiment {
    /// Plays whatever the folder does not have yet, and writes the outputs. Also gives the report's path.
    pub fn run(mut self, pool: &MatchPool, out: &Path) -> Result<(Findings, PathBuf)> {
        let fingerprint = self.study_files.fingerprint(&self.design);
        let mut folder = Folder::open(out, fingerprint, &[MATCHES, REPORT, RATINGS], &self.study_files.pack())?;
        pool.play(&mut folder, &self.design.name, self.matches(), &|index| self.job(index))?;
        let findings = Findings::gather(&self, &folder)?;
        folder.write(MATCHES, &self.tabulate(&folder)?)?;
        let ratings = findings.standings.iter().map(|it| (it.player.clone(), it.rating.round() as i32));
        folder.write(RATINGS, to_ron(&Ratings { ratings: ratings.collect() }).as_bytes())?;
        let page = report::render(&mut self, &findings, &folder)?;
        Ok((findings, folder.write(REPORT, page.as_bytes())?))
    }

    fn tabulate(&self, folder: &Folder) -> Result<Vec<u8>> {
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        let heading =
            ["match", "map", "seed", "player", "opponent", "side", "result", "end", "ticks", "hash"].map(String::from);
        let measures = ["", "opponent_"].into_iter().flat_map(|whose| MEASURES.map(|name| format!("{whose}{name}")));
        csv.write_record(
            heading.into_iter().chain(measures).chain(["command", "deaths", "opponent_deaths"].map(String::from)),
        )?;
        for index in 0..self.matches() {
            let (scheduled, job) = (self.scheduled(index), self.job(index));
            let record = folder.record(job.id)?;
            let [player, opponent] = self.cells[scheduled.cell].map(|entrant| table::text(&self.entrants[entrant].0));
            let result = match record.as_ref().map(|record| record.winner) {
                Err(_) => "crashed",
                Ok(None) => "unfinished",
                Ok(Some(winner)) if winner == scheduled.side => "won",
                Ok(Some(_)) => "lost",
            };
            let map = table::text(self.design.venues().nth(scheduled.venue).map_or("", String::as_str));
            let row =
                Row { number: index + 1, map, seed: scheduled.seed, player, opponent, side: scheduled.side, result };
            let deaths =
                [scheduled.side, 1 - scheduled.side].map(|side| record.as_ref().ok().map(|it| it.sides[side].deaths));
            let details =
                record.map_or_else(|_| vec![String::new(); 3 + 2 * MEASURES.len()], |it| details(it, scheduled.side));
            csv.serialize((row, details, job.to_string(), deaths))?;
        }
        Ok(csv.into_inner()?)
    }
}

fn details(record: Record, side: usize) -> Vec<String> {
    let measures = [side, 1 - side].into_iter().flat_map(|side| {
        let it = &record.sides[side];
        let [hit_points, units, buildings] =
            [it.hit_points_per_agent, it.units, it.buildings].map(|tenths| f64::from(tenths) / 10.0);
        [it.score.into(), hit_points, units, buildings, it.reactions.into(), it.unit_minutes.into(), it.switches as f64]
    });
    let measures = measures.map(|value| value.to_string());
    [table::text(&record.end), record.ticks.to_string(), table::text(&record.hash)]
        .into_iter()
        .chain(measures)
        .collect()
}
