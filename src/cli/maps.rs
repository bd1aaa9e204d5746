//! `map info`, `map import` and `map generate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Subcommand;

use super::{WrongCall, one_of, parse_size, print};
use crate::base::{Torus, notify};
use crate::files::{FileError, Library, Output, Replaces};
use crate::map::{self, Landscape, Map, Recipe, Summary};

#[derive(Debug, Subcommand)]
pub(super) enum MapCommand {
    /// Print a map's size, starts, terrain and resources
    Info {
        /// A map's name, or the path of a .ron map or a Globulation 2 .map or .map.gz
        #[arg(value_name = "M")]
        map: String,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
    /// Turn a Globulation 2 .map into a RON map
    Import {
        file: PathBuf,
        /// The RON file to write
        #[arg(long, value_name = "F")]
        out: PathBuf,
        /// Replace that file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Make a fair map
    Generate {
        /// In cells, each side from 16 to 2048
        #[arg(long, value_name = "WxH", value_parser = parse_torus, default_value = "80x64")]
        size: Torus,
        /// From 2 to 8
        #[arg(long, value_name = "N", default_value_t = 2)]
        teams: u8,
        /// The same seed gives the same map
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// The kind of land
        #[arg(long, ignore_case = true, default_value = "open", value_parser = one_of::<Landscape>(Landscape::ALL.map(Landscape::name)))]
        kind: Landscape,
        /// The RON file to write
        #[arg(long, value_name = "F")]
        out: PathBuf,
        /// Replace that file if it exists
        #[arg(long)]
        force: bool,
    },
}

impl MapCommand {
    pub fn run(self, library: &Library) -> Result<()> {
        match self {
            Self::Info { map, json } => print(&Summary::of(&load(library, &map)?), json),
            Self::Import { file, out, force } => {
                if output(&out, true)?.is(&file) {
                    bail!(WrongCall("--out is the file being imported; choose another".to_owned()));
                }
                write(&output(&out, force)?, &load(library, &Path::new(".").join(file).to_string_lossy())?)
            }
            Self::Generate { size, teams, seed, kind, out, force } => {
                let recipe = Recipe { kind, torus: size, teams, seed };
                write(&output(&out, force)?, &map::generate(&recipe).map_err(WrongCall)?)
            }
        }
    }
}

/// Loads a map, and prints what was left out of it.
pub(super) fn load(library: &Library, wanted: &str) -> Result<Map> {
    let loaded = map::load(library, wanted)?;
    loaded.notices.iter().for_each(|notice| notify!("notice: {notice}"));
    Ok(loaded.map)
}

fn output(path: &Path, force: bool) -> Result<Output, FileError> {
    Output::check(
        path,
        if force { Replaces::Anything } else { Replaces::Nothing { advice: "give --force to replace it" } },
    )
}

fn write(output: &Output, map: &Map) -> Result<()> {
    output.write(map.to_ron().as_bytes())?;
    notify!("wrote {}", output.path().display());
    Ok(())
}

fn parse_torus(text: &str) -> Result<Torus, String> {
    let (width, height) = parse_size(text)?;
    let side = |side: u32| u16::try_from(side).ok().filter(|side| (Torus::MIN_SIDE..=Torus::MAX_SIDE).contains(side));
    let torus = side(width).zip(side(height)).map(|(width, height)| Torus::new(width, height));
    torus.ok_or_else(|| format!("a map's sides are {} to {} cells", Torus::MIN_SIDE, Torus::MAX_SIDE))
}
