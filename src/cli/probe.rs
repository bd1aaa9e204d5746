//! `probe`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::emotion::Action;
use crate::files::{Library, Shelf, Source};
use crate::game::DEFAULT_PERSONALITY;
use crate::lab::Script;

const COLUMNS: [&str; 8] =
    ["tick", "unit", "fear", "frustration", "map_fear", "map_frustration", "arousal", "reaction"];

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
        let personality = library.source(Shelf::Personalities, &self.personality)?.parse()?;
        let rules = library.source(Shelf::Rules, "rules")?.parse()?;
        let mut table = csv::Writer::from_writer(io::stdout().lock());
        table.write_record(COLUMNS)?;
        let written = script.run(&personality, rules, |it| {
            let [fear, frustration, map_fear, map_frustration] =
                [it.fear, it.frustration, it.map_fear, it.map_frustration]
                    .map(|level| format!("{:.3}", level.to_f64()));
            let (arousal, reaction) = (format!("{:.8}", it.arousal.to_f64()), it.reaction.map_or("none", Action::name));
            table.serialize((
                it.tick,
                as_text(it.unit),
                fear,
                frustration,
                map_fear,
                map_frustration,
                arousal,
                reaction,
            ))
        });
        match written.map_err(csv::Error::into_kind) {
            Err(csv::ErrorKind::Io(error)) => Err(error.into()),
            Err(other) => anyhow::bail!("cannot write the trace: {other:?}"),
            Ok(()) => Ok(table.flush()?),
        }
    }
}

/// Keeps a spreadsheet from taking a name for a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{name}") } else { name.to_owned() }
}
