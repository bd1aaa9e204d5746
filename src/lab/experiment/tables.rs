//! An experiment's tables: one of its matches, and one of its outcomes.

use anyhow::Result;
use serde::Serialize;

use super::{Experiment, Findings};
use crate::lab::pool::{Folder, Record, Side};
use crate::lab::table;

/// What a match that did not crash has in its row, for the player and then for the opponent.
const MEASURES: [&str; 7] = ["score", "hp_per_agent", "units", "buildings", "reactions", "unit_minutes", "switches"];

type Count = fn(&Side) -> usize;

/// Each has a column for the player, and then one for the opponent.
const COUNTS: [(&str, Count); 6] = [
    ("deaths", |it| it.deaths as usize),
    ("survivors", |it| it.survivors as usize),
    ("routs", |it| it.routs as usize),
    ("panics", |it| it.panics.count),
    ("panicked", |it| it.panics.units),
    ("second_hand", |it| it.panics.second_hand),
];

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
    /// A player's value of each factor, where it has one.
    fn doses(&self, player: usize) -> Vec<String> {
        let swept = &self.entrants[player].swept;
        self.factors().into_iter().map(|path| swept.get(path).map(|it| it.to_string()).unwrap_or_default()).collect()
    }

    pub(super) fn tabulate_outcomes(&self, findings: &Findings) -> Result<Vec<u8>> {
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        csv.serialize((["player", "opponent", "outcome", "value", "low", "high", "pairs"], self.factors()))?;
        for (&[player, _], it) in self.cells.iter().zip(&findings.cells) {
            let estimate = it.pooled.outcome.map_or([None; 3], |it| [it.value, it.low, it.high].map(Some));
            let names = [&it.player, &it.opponent].map(|name| table::text(name));
            csv.serialize((names, self.design.outcome, estimate, it.pooled.pairs, self.doses(player)))?;
        }
        Ok(csv.into_inner()?)
    }

    pub(super) fn tabulate(&self, folder: &Folder) -> Result<Vec<u8>> {
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        let heading =
            ["match", "map", "seed", "player", "opponent", "side", "result", "end", "ticks", "hash"].map(String::from);
        let measures = ["", "opponent_"].into_iter().flat_map(|whose| MEASURES.map(|name| format!("{whose}{name}")));
        let counts = COUNTS.into_iter().flat_map(|(name, _)| [name.to_owned(), format!("opponent_{name}")]);
        let later = ["command".to_owned()].into_iter().chain(counts).chain(self.factors().into_iter().cloned());
        csv.write_record(heading.into_iter().chain(measures).chain(later))?;
        let doses: Vec<_> = (0..self.entrants.len()).map(|player| self.doses(player)).collect();
        for index in 0..self.matches() {
            let (scheduled, job) = (self.scheduled(index), self.job(index));
            let record = folder.record(job.id)?;
            let [player, opponent] =
                self.cells[scheduled.cell].map(|entrant| table::text(&self.entrants[entrant].label));
            let result = match record.as_ref().map(|record| record.winner) {
                Err(_) => "crashed",
                Ok(None) => "unfinished",
                Ok(Some(winner)) if winner == scheduled.side => "won",
                Ok(Some(_)) => "lost",
            };
            let map = table::text(self.design.venues().nth(scheduled.venue).map_or("", String::as_str));
            let row =
                Row { number: index + 1, map, seed: scheduled.seed, player, opponent, side: scheduled.side, result };
            let counts = COUNTS.map(|(_, count)| {
                [scheduled.side, 1 - scheduled.side].map(|side| record.as_ref().ok().map(|it| count(&it.sides[side])))
            });
            let details =
                record.map_or_else(|_| vec![String::new(); 3 + 2 * MEASURES.len()], |it| details(it, scheduled.side));
            csv.serialize((row, details, job.to_string(), counts, &doses[self.cells[scheduled.cell][0]]))?;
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
