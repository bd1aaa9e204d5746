//! `probe`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::base::Milli;
use crate::commander::emotions::Emotion;
use crate::emotion::Action;
use crate::files::{FileKind, Library, Source};
use crate::game::DEFAULT_PERSONALITY;
use crate::lab::{Row, Script, table};

const COLUMNS: [&str; 8] =
    ["tick", "unit", "fear", "frustration", "map_fear", "map_frustration", "arousal", "reaction"];

/// These follow when the script has a commander.
const COMMANDER_COLUMNS: [&str; 6] = ["happiness", "sadness", "anger", "commander_fear", "effects", "events"];

#[derive(Debug, Args)]
pub(super) struct Probe {
    /// A RON file of units and what they sense
    script: PathBuf,
    /// A name or a path
    #[arg(long, value_name = "NAME", default_value = DEFAULT_PERSONALITY)]
    personality: String,
}

impl Probe {
    pub fn run(self, library: &Library) -> Result<()> {
        let script: Script = Source::read(&self.script)?.parse()?;
        let personality = library.source(FileKind::Personalities, &self.personality)?.parse()?;
        let rules = library.source(FileKind::Rules, "rules")?.parse()?;
        let mut csv = csv::Writer::from_writer(io::stdout().lock());
        let commanders: &[&str] = if script.commander.is_some() { &COMMANDER_COLUMNS } else { &[] };
        csv.write_record(COLUMNS.iter().chain(commanders))?;
        let written = script.run(&personality, rules, |row| {
            let mut cells = cells(&row);
            cells.resize(COLUMNS.len() + commanders.len(), String::new());
            csv.write_record(cells)
        });
        written.map_err(table::io_error)?;
        Ok(csv.flush()?)
    }
}

fn cells(row: &Row) -> Vec<String> {
    let level = |level: Milli| format!("{:.3}", level.to_f64());
    match row {
        Row::Unit(it) => {
            let mut cells = vec![it.tick.to_string(), table::text(it.unit)];
            cells.extend([it.fear, it.frustration, it.map_fear, it.map_frustration].map(level));
            cells.extend([format!("{:.8}", it.arousal.to_f64()), it.reaction.map_or("none", Action::name).to_owned()]);
            cells
        }
        Row::Commander(it) => {
            let mut cells = vec![it.tick.to_string(), "commander".to_owned()];
            cells.resize(COLUMNS.len(), String::new());
            cells.extend(Emotion::ALL.map(|emotion| level(it.feelings.exactly(emotion))));
            let notes: Vec<String> = it.notes.iter().map(ToString::to_string).collect();
            cells.extend([table::text(&it.effects.join(" ")), table::text(&notes.join("; "))]);
            cells
        }
    }
}
