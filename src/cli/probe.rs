//! `probe`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::base::Milli;
use crate::commander::emotions::Emotion;
use crate::emotion::Action;
use crate::files::{FileKind, Library, Source};
use crate::game::{DEFAULT_PERSONALITY, Personality};
use crate::lab::{Felt, Row, Script, table};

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
        let personality: Personality = library.source(FileKind::Personalities, &self.personality)?.parse()?;
        let rules = library.source(FileKind::Rules, "rules")?.parse()?;
        let mut csv = csv::Writer::from_writer(io::stdout().lock());
        let commanders: &[&str] = if script.commander.is_some() { &COMMANDER_COLUMNS } else { &[] };
        let mut headings: Vec<String> = COLUMNS.iter().chain(commanders).map(|&name| name.to_owned()).collect();
        let (fixed, defined) = (headings.len(), || personality.units.emotions.iter());
        let names: Vec<String> =
            defined().map(|(_, name, _)| table::add_heading(&mut headings, &COMMANDER_COLUMNS, name)).collect();
        for (name, _) in names.iter().zip(defined()).filter(|(_, (.., spec))| spec.spreads.0 > 0) {
            table::add_heading(&mut headings, &[], &format!("map_{name}"));
        }
        csv.write_record(&headings)?;
        let written = script.run(&personality, rules, |row| {
            let mut cells = cells(&row);
            cells.resize(fixed, String::new());
            if let Row::Unit(it) = &row {
                cells.extend(levels(&it.emotions[2..]));
            }
            cells.resize(headings.len(), String::new());
            csv.write_record(cells)
        });
        written.map_err(table::io_error)?;
        Ok(csv.flush()?)
    }
}

fn level(level: Milli) -> String {
    format!("{:.3}", level.to_f64())
}

/// The unit's own, and then those on the maps.
fn levels(emotions: &[Felt]) -> impl Iterator<Item = String> {
    emotions.iter().map(|it| it.level).chain(emotions.iter().filter_map(|it| it.on_map)).map(level)
}

fn cells(row: &Row) -> Vec<String> {
    match row {
        Row::Unit(it) => {
            let mut cells = vec![it.tick.to_string(), table::text(it.unit)];
            cells.extend(levels(&it.emotions[..2]));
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
