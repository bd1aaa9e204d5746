//! What `check` would say of a document, with the place that each finding is about.

use serde_json::{Value, json};

use super::{Content, Symmetry};
use crate::base::Cell;
use crate::files::{FileError, Library, Source};
use crate::game::Scenario;
use crate::map;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub all: Vec<Finding>,
    /// Whether every start has the same land around it.
    pub is_fair: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The path to the value at fault, as in `sides.0.units.1.at`. Empty if there is none.
    pub field: String,
    pub message: String,
    pub cell: Option<Cell>,
    /// `check` refuses the file for it, and does not only warn.
    pub is_fault: bool,
}

impl Findings {
    /// `source` is the content's own.
    pub fn of(content: &Content, source: &Source, library: &Library) -> Self {
        let fault = |cell, message: String| Finding { field: String::new(), message, cell, is_fault: true };
        let all = match &content.scenario {
            None if content.map.starts.is_empty() => vec![fault(None, "the map has no start".to_owned())],
            None => map::placed_faults(&content.map).into_iter().map(|(cell, why)| fault(Some(cell), why)).collect(),
            Some(file) => {
                let values = json!(file);
                let placed = |FileError { field, message, .. }, is_fault| {
                    let cell = cell_of(&values, &field).filter(|&cell| content.map.torus().holds(cell));
                    Finding { field, message, cell, is_fault }
                };
                match Scenario::read(library, source) {
                    Ok((_, warnings)) => warnings.into_iter().map(|it| placed(it, false)).collect(),
                    Err(error) => vec![placed(error, true)],
                }
            }
        };
        Self { all, is_fair: content.scenario.is_none() && Symmetry::is_fair(&content.map) }
    }
}

/// That of the innermost thing along the path that has a place.
fn cell_of(values: &Value, field: &str) -> Option<Cell> {
    let along = field.split('.').scan(values, |value, step| {
        *value = step.parse().map_or_else(|_| value.get(step), |index: usize| value.get(index))?;
        Some(*value)
    });
    along
        .flat_map(|value| ["at", "start"].map(|name| serde_json::from_value(value.get(name)?.clone()).ok()))
        .flatten()
        .last()
}
