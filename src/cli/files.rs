//! `check`, `list` and `init`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::champion::{Character, Repertoire, Story, Templates};
use crate::colony::Rules;
use crate::commander::Doctrine;
use crate::commander::temper::Phrasebook;
use crate::files::{FileError, Library, Shelf, Source, Validate};
use crate::game::{Counsel, Match, Personality, Playback};
use crate::lab::arena::Kit;
use crate::lab::evolution::{Evolution, Regime};
use crate::lab::experiment::{Design, Experiment};
use crate::lab::{Ratings, Script};
use crate::map;

const ENDINGS: [&str; 4] = ["ron", "map", "save", "replay"];

/// Each kind of RON file: its noun, its folder, fields that only it has, and its reader.
type Reader = fn(&Source, &Library) -> Result<(), FileError>;
const KINDS: [(&str, &str, &[&str], Reader); 13] = [
    ("experiment", "experiments", &["pairings", "maps"], |source, library| {
        studies(source, library, |source, kit| Experiment::read(source, kit).map(drop))
    }),
    ("evolution", "evolutions", &["opponents", "genes", "training"], |source, library| {
        studies(source, library, |source, kit| Evolution::read(source, kit).map(drop))
    }),
    ("ratings file", "ratings", &["ratings"], parses::<Ratings>),
    ("probe script", "probes", &["ticks"], parses::<Script>),
    ("map", "maps", &["rows", "starts"], is_playable),
    ("commander", "commanders", &["priorities", "economy", "town", "war", "orders_per_minute"], parses::<Doctrine>),
    ("rules file", "rules", &["speeds", "buildings", "growth", "victory"], parses::<Rules>),
    ("chat file", "chat", &["understands", "lines"], parses::<Phrasebook>),
    ("story", "stories", &["cast", "episodes", "endings"], can_be_staged),
    (
        "champion",
        "champions",
        &["emotions", "importance", "voice", "own", "scars", "trust", "band"],
        |source, library| Character::read(source, &library.source(Shelf::Rules, "repertoire")?.parse()?).map(drop),
    ),
    ("repertoire", "repertoire", &["actions", "goals"], |source, _| {
        source.parse_and(Repertoire::check_alone).map(drop)
    }),
    ("advice file", "advice", &["acts", "negations"], parses::<Templates>),
    ("personality", "personalities", &["units", "commander", "champion"], |source, library| {
        Personality::read(source, &library.names(Shelf::Champions)).map(drop)
    }),
];

pub(super) fn check(paths: &[PathBuf], library: &Library) -> Result<()> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        gather(path, &mut files)?;
        ensure!(files.len() > before, "{}: holds no file that ends in .{}", path.display(), ENDINGS.join(", ."));
    }
    let mut broken = 0;
    let verdicts: Vec<_> = files.par_iter().map(|file| check_file(file, library)).collect();
    for (file, verdict) in files.iter().zip(verdicts) {
        match verdict {
            Ok(kind) => writeln!(io::stdout(), "{}: a valid {kind}", file.display())?,
            Err(error) => {
                eprintln!("error: {error}");
                broken += 1;
            }
        }
    }
    ensure!(broken == 0, "{broken} of {} files cannot be used", files.len());
    Ok(())
}

/// Leaves out hidden files, such as editors' swap files, and does not follow links to folders.
fn gather(path: &Path, files: &mut Vec<PathBuf>) -> Result<(), FileError> {
    if !path.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    let unreadable = |error| FileError::new(path.display(), format!("cannot be read: {error}"));
    let mut entries = path.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(unreadable)?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        if entry.file_type().is_ok_and(|kind| kind.is_dir())
            || ENDINGS.contains(&&*ending(&entry.path())) && entry.path().is_file()
        {
            gather(&entry.path(), files)?;
        }
    }
    Ok(())
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn check_file(path: &Path, library: &Library) -> Result<&'static str, FileError> {
    match &*ending(path) {
        "save" => return Match::load(path).map(|_| "save"),
        "replay" => return Playback::open(path).map(|_| "replay"),
        "map" => {
            let loaded = map::load(&Library::BUILT_IN, &path.to_string_lossy())?;
            return refuse_faults(&loaded.map, path.display()).map(|()| "Globulation 2 map");
        }
        _ => {}
    }
    let source = Source::read(path)?;
    let fields = source.top_fields();
    let is_named =
        |name: &str| [path.file_stem(), path.parent().and_then(Path::file_name)].contains(&Some(name.as_ref()));
    let by_folder = KINDS.iter().find(|(_, folder, ..)| is_named(folder));
    let by_fields = KINDS.iter().find(|(_, _, own, _)| fields.iter().any(|field| own.contains(&field.as_str())));
    let [.., personality] = &KINDS;
    let (noun, _, _, read) = by_folder.or(by_fields).unwrap_or(personality);
    // A file in a data folder is checked beside the other files there.
    let data = path.ancestors().find(|folder| folder.ends_with("ron_configs")).and_then(Path::parent);
    let own_library = data.and_then(|folder| Library::open(Some(Path::new(".").join(folder))).ok());
    read(&source, own_library.as_ref().unwrap_or(library)).map(|()| *noun)
}

fn parses<T: serde::de::DeserializeOwned + Validate>(source: &Source, _: &Library) -> Result<(), FileError> {
    source.parse::<T>().map(drop)
}

fn studies(source: &Source, library: &Library, read: fn(&Source, Kit) -> Result<()>) -> Result<(), FileError> {
    let outcome = Kit::new(library, Some(Path::new(&source.name))).and_then(|kit| read(source, kit));
    outcome.map_err(|error| error.downcast().unwrap_or_else(|error| FileError::new(&source.name, format!("{error:#}"))))
}

fn can_be_staged(source: &Source, library: &Library) -> Result<(), FileError> {
    Counsel::new(library, source.parse()?, 1)
        .map(drop)
        .map_err(|error| FileError::new(&source.name, format!("{error:#}")))
}

fn is_playable(source: &Source, _: &Library) -> Result<(), FileError> {
    refuse_faults(&map::Map::from_source(source)?, &source.name)
}

fn refuse_faults(map: &map::Map, file: impl std::fmt::Display) -> Result<(), FileError> {
    let faults = map::faults(map);
    if faults.is_empty() { Ok(()) } else { Err(FileError::new(file, faults.join("; "))) }
}

pub(super) fn list(library: &Library) -> Result<()> {
    let about = |shelf, name: &str| match shelf {
        Shelf::Maps => map::load(library, name).map(|map::Loaded { map, .. }| {
            format!("{}×{}, {} teams. {}", map.torus().width, map.torus().height, map.starts.len(), map.about)
        }),
        Shelf::Commanders => Ok(library.source(shelf, name)?.parse::<Doctrine>()?.about),
        Shelf::Champions => Ok(library.source(shelf, name)?.parse::<Character>()?.about),
        Shelf::Stories => Ok(library.source(shelf, name)?.parse::<Story>()?.about),
        Shelf::Experiments => Ok(library.source(shelf, name)?.parse::<Design>()?.about),
        Shelf::Evolutions => Ok(library.source(shelf, name)?.parse::<Regime>()?.about),
        _ => Ok(library.source(shelf, name)?.parse::<Personality>()?.about),
    };
    let mut out = io::stdout();
    for (title, shelf) in [
        ("Maps", Shelf::Maps),
        ("Commanders", Shelf::Commanders),
        ("Personalities", Shelf::Personalities),
        ("Champions", Shelf::Champions),
        ("Stories", Shelf::Stories),
        ("Experiments", Shelf::Experiments),
        ("Evolutions", Shelf::Evolutions),
    ] {
        writeln!(out, "{title}")?;
        for name in library.names(shelf) {
            writeln!(out, "  {name:<17} {}", about(shelf, &name).unwrap_or_else(|error| format!("(broken: {error})")))?;
        }
    }
    Ok(())
}

pub(super) fn init(folder: &Path) -> Result<()> {
    for (path, is_new) in Library::unpack(folder)? {
        writeln!(io::stdout(), "{} {}", if is_new { "wrote" } else { "kept " }, path.display())?;
    }
    Ok(())
}
