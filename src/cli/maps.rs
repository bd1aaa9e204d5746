//! `map info`, `map import` and `map generate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Subcommand;

use super::{WrongCall, parse_size, print};
use crate::base::Torus;
use crate::files::{Library, write_atomically};
use crate::map::{self, Landscape, Map, Recipe, Summary};

#[derive(Debug, Subcommand)]
pub(super) enum MapCommand {
    /// Print a map's size, starts, terrain and resources
    Info {
        /// A map's name, or the path of a .ron map or a Globulation 2 .map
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
    },
    /// Make a fair map
    Generate {
        /// In cells, each side from 16 to 1024
        #[arg(long, value_name = "WxH", value_parser = parse_torus, default_value = "80x64")]
        size: Torus,
        /// From 2 to 8
        #[arg(long, value_name = "N", default_value_t = 2)]
        teams: u8,
        /// The same seed gives the same map
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// The kind of land
        #[arg(long, ignore_case = true, default_value = "open")]
        kind: Landscape,
        /// The RON file to write
        #[arg(long, value_name = "F")]
        out: PathBuf,
    },
}

impl MapCommand {
    pub fn run(self, library: &Library) -> Result<()> {
        match self {
            Self::Info { map, json } => print(&Summary::of(&load(library, &map)?), json),
            Self::Import { file, out } => {
                if out.canonicalize().is_ok_and(|out| file.canonicalize().is_ok_and(|file| file == out)) {
                    bail!(WrongCall("--out is the file being imported; choose another".to_owned()));
                }
                write(&load(library, &Path::new(".").join(file).to_string_lossy())?, &out)
            }
            Self::Generate { size, teams, seed, kind, out } => {
                write(&map::generate(&Recipe { kind, torus: size, teams, seed }).map_err(WrongCall)?, &out)
            }
        }
    }
}

/// Loads a map, and prints what was left out of it.
pub(super) fn load(library: &Library, wanted: &str) -> Result<Map> {
    let loaded = map::load(library, wanted)?;
    loaded.notices.iter().for_each(|notice| eprintln!("notice: {notice}"));
    Ok(loaded.map)
}

fn write(map: &Map, path: &Path) -> Result<()> {
    write_atomically(path, map.to_ron().as_bytes())?;
    eprintln!("wrote {}", path.display());
    Ok(())
}

fn parse_torus(text: &str) -> Result<Torus, String> {
    let (width, height) = parse_size(text)?;
    let side = |side: u32| u16::try_from(side).ok().filter(|side| (Torus::MIN_SIDE..=Torus::MAX_SIDE).contains(side));
    let torus = side(width).zip(side(height)).map(|(width, height)| Torus::new(width, height));
    torus.ok_or_else(|| format!("a map's sides are {} to {} cells", Torus::MIN_SIDE, Torus::MAX_SIDE))
}
