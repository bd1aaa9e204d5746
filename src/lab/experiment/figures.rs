//! Dose-response charts: the outcome against each number that is swept.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::entrant::describe_value;
use super::{Experiment, Findings};
use crate::lab::chart::{self, Line, SERIES};
use crate::lab::pool::Value;

#[derive(Serialize)]
pub(super) struct Figure {
    pub file: String,
    pub svg: String,
}

/// A factor with more lines than there are colours gets several charts.
pub(super) fn draw(experiment: &Experiment, findings: &Findings) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for factor in experiment.factors() {
        let series = Vec::from_iter(series(experiment, findings, factor).into_iter().filter(|(_, it)| it.len() > 1));
        for (number, series) in (1..).zip(series.chunks(SERIES.len())) {
            let lines = series.iter().zip(SERIES).map(|((name, intervals), colour)| {
                let points = intervals.iter().map(|&[dose, _, value, _]| (dose, value)).collect();
                Line { name, colour, points, intervals: intervals.clone() }
            });
            let svg = chart::draw((900, 420), [factor, experiment.design.outcome.words()], &Vec::from_iter(lines))?;
            let stem = factor.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
            figures.push(Figure { file: format!("figures/{stem}_{number}.svg"), svg });
        }
    }
    Ok(figures)
}

/// One for each player, opponent and value of the other factors.
fn series(experiment: &Experiment, findings: &Findings, factor: &String) -> BTreeMap<String, Vec<[f64; 4]>> {
    let mut series = BTreeMap::<String, Vec<[f64; 4]>>::new();
    for (&[player, _], cell) in experiment.cells.iter().zip(&findings.cells) {
        let entrant = &experiment.entrants[player];
        if let (Some(&Value::Number(dose)), Some(it)) = (entrant.swept.get(factor), cell.pooled.outcome) {
            let others = entrant.swept.iter().filter(|&(path, _)| path != factor);
            let others: String = others.map(|(path, &value)| describe_value(path, value)).collect();
            let name = format!("{}{others} against {}", entrant.family, cell.opponent);
            series.entry(name).or_default().push([dose, it.low, it.value, it.high]);
        }
    }
    series.values_mut().for_each(|points| points.sort_by(|a, b| a[0].total_cmp(&b[0])));
    series
}
