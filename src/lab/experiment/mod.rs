//! Experiments: every seed from both sides, tables of the results, and a report.

mod contrast;
mod design;
mod drill;
mod entrant;
mod figures;
mod findings;
mod logging;
mod outcome;
mod report;
mod responses;
mod schedule;
mod standings;
mod strip;
mod tables;
mod variety;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use design::Design;
pub use findings::Findings;
pub use schedule::Experiment;

use super::Ratings;
use super::log::LogFolder;
use super::pool::{Folder, MatchPool};
use crate::files::to_ron;

const MATCHES: &str = "matches.csv";
const OUTCOMES: &str = "outcomes.csv";
const REPORT: &str = "report.html";
const RATINGS: &str = "ratings.ron";

impl Experiment {
    /// Plays whatever the folder does not have yet, and writes the outputs. Also gives the report's path.
    pub fn run(mut self, pool: &MatchPool, out: &Path, log: Option<&LogFolder>) -> Result<(Findings, PathBuf)> {
        let fingerprint = self.study_files.fingerprint(&self.design.essentials());
        let outputs = [MATCHES, OUTCOMES, REPORT, RATINGS];
        let mut folder = Folder::open(out, fingerprint, &outputs, &self.study_files.pack())?;
        pool.play(&mut folder, &self.design.name, self.matches(), &|index| self.job(index))?;
        let findings = Findings::gather(&self, &folder)?;
        folder.write(MATCHES, &self.tabulate(&folder)?)?;
        folder.write(OUTCOMES, &self.tabulate_outcomes(&findings)?)?;
        let linked = findings.standings.first().into_iter().flatten();
        let ratings = linked.map(|it| (it.player.clone(), it.rating.value.round() as i32));
        folder.write(RATINGS, to_ron(&Ratings { ratings: ratings.collect() }).as_bytes())?;
        let figures = figures::draw(&self, &findings)?;
        figures.iter().try_for_each(|it| folder.write(&it.file, it.svg.as_bytes()).map(drop))?;
        let page = report::render(&mut self, &findings, &figures, &folder)?;
        let report = folder.write(REPORT, page.as_bytes())?;
        log.iter().try_for_each(|log| logging::write(&self, &folder, log, pool.jobs))?;
        Ok((findings, report))
    }
}
