//! Whether one player does better than another that met the same opponents on the same maps and seeds.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::Experiment;
use crate::lab::pool::Folder;
use crate::lab::statistics::{Estimate, RunningMean};

/// With fewer pairs of a map and a seed, Student's interval cannot be trusted.
const FEWEST_ROUNDS: usize = 10;

#[derive(Debug, Serialize)]
pub struct Contrast {
    pub player: String,
    pub other: String,
    /// The player's outcome less the other's, and what that is counted in.
    pub lead: Estimate,
    pub unit: &'static str,
}

/// A control is set beside its player. Any other is set beside the baseline, or with none, the last one before it
/// that has the same opponents.
pub(super) fn contrasts(experiment: &Experiment, folder: &Folder) -> Result<Vec<Contrast>> {
    let Experiment { cells, entrants, design, baseline, .. } = experiment;
    let mut cells_of = vec![Vec::new(); entrants.len()];
    cells.iter().enumerate().for_each(|(cell, &[player, _])| cells_of[player].push(cell));
    let (opponents, games) = (experiment.opponents(), experiment.matches() / cells.len());
    // The mean of a player's outcome on one map and seed, or `None` if it has none or one of those matches crashed.
    let points = |player: usize, round: usize| -> Result<Option<f64>> {
        let mut points = RunningMean::default();
        for index in cells_of[player].iter().flat_map(|cell| [0, 1].map(|side| cell * games + 2 * round + side)) {
            let Ok(record) = folder.record(experiment.job(index).id)? else { return Ok(None) };
            design.outcome.of(&record, experiment.scheduled(index).side).into_iter().for_each(|it| points.add(it));
        }
        Ok(points.mean())
    };
    let mut contrasts = Vec::new();
    for player in 0..entrants.len() {
        let is_alike = |&other: &usize| other != player && opponents[other] == opponents[player];
        let previous = || (0..player).filter(|&it| entrants[it].control_of.is_none()).rfind(is_alike);
        let Some(other) = entrants[player].control_of.or(*baseline).or_else(previous).filter(is_alike) else {
            continue;
        };
        let mut leads = RunningMean::default();
        for round in 0..games / 2 {
            if let (Some(own), Some(others)) = (points(player, round)?, points(other, round)?) {
                leads.add(own - others);
            }
        }
        let [player, other] = [player, other].map(|entrant| entrants[entrant].label.clone());
        let lead = leads.estimate().filter(|_| leads.count() >= FEWEST_ROUNDS);
        contrasts.extend(lead.map(|lead| Contrast { player, other, lead, unit: design.outcome.words() }));
    }
    Ok(contrasts)
}

impl fmt::Display for Contrast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player, other, lead: Estimate { value, low, high }, unit } = self;
        write!(f, "{player} beside {other}: {value:+.1} {unit} ({low:+.1} to {high:+.1})")
    }
}
