//! Finding a map by name or path, in either format.

use std::path::Path;

use flate2::read::GzDecoder;

use super::drawing::stem;
use super::{Map, Recipe, generate, globulation};
use crate::base::Torus;
use crate::files::{FileError, FileKind, Library, MAX_FILE_BYTES, Source, read_limited, read_within};

const GENERATED: &str = "generated:";
const GZIP: [u8; 2] = [0x1f, 0x8b];

#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    pub map: Map,
    /// What an import dropped or moved, for the user to see.
    pub notices: Vec<String>,
}

/// `wanted` is a map's name, a recipe such as `generated:rivers:64x64:7`, or the path of a `.ron` map or a
/// Globulation 2 `.map` or `.map.gz`.
pub fn load(library: &Library, wanted: &str) -> Result<Loaded, FileError> {
    load_with(library, wanted, Map::from_source)
}

/// For a scenario, whose map may have no start.
pub fn load_ground(library: &Library, wanted: &str) -> Result<Loaded, FileError> {
    load_with(library, wanted, Map::ground_from)
}

fn load_with(
    library: &Library,
    wanted: &str,
    read: fn(&Source) -> Result<Map, FileError>,
) -> Result<Loaded, FileError> {
    if let Some(recipe) = wanted.strip_prefix(GENERATED) {
        let form = "write a generated map as generated:KIND:WxH:SEED, where KIND is open, rivers, passes or islands";
        let map = parse_recipe(recipe).ok_or(form.to_owned()).and_then(|recipe| generate(&recipe));
        return Ok(Loaded { map: map.map_err(|why| FileError::new(wanted, why))?, notices: Vec::new() });
    }
    let source = match library.path(FileKind::Maps, wanted)? {
        Some(path) => {
            let mut bytes = read_limited(&path, MAX_FILE_BYTES)?;
            if bytes.starts_with(&GZIP) {
                bytes = read_within(GzDecoder::new(&bytes[..]), &path, MAX_FILE_BYTES)?;
            }
            let plain = if ends_in(&path, "gz") { path.with_extension("") } else { path.clone() };
            if is_globulation(&plain, &bytes) {
                return globulation::import(stem(&plain), &bytes).map_err(|why| FileError::new(path.display(), why));
            }
            Source::from_bytes(path.display(), &bytes)?
        }
        None => library.source(FileKind::Maps, wanted)?,
    };
    Ok(Loaded { map: read(&source)?, notices: Vec::new() })
}

pub fn is_recipe(wanted: &str) -> bool {
    wanted.starts_with(GENERATED)
}

/// A fourth part gives the teams.
fn parse_recipe(text: &str) -> Option<Recipe> {
    let parts: Vec<_> = text.split(':').map(str::trim).collect();
    let (kind, size, seed, teams) = match parts[..] {
        [kind, size, seed] => (kind, size, seed, "2"),
        [kind, size, seed, teams] => (kind, size, seed, teams),
        _ => return None,
    };
    let (width, height) = size.split_once(['x', 'X', '×'])?;
    let torus = Torus::new(width.parse().ok()?, height.parse().ok()?);
    Some(Recipe { kind: kind.parse().ok()?, torus, teams: teams.parse().ok()?, seed: seed.parse().ok()? })
}

/// As [`load`] takes it.
impl std::fmt::Display for Recipe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { kind, torus, teams, seed } = self;
        write!(f, "{GENERATED}{}:{}x{}:{seed}:{teams}", kind.name(), torus.width, torus.height)
    }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Under any other ending, as from a pipe, a `.map` gives itself away by the high bytes of its name's length.
fn is_globulation(path: &Path, bytes: &[u8]) -> bool {
    ends_in(path, "map") || !ends_in(path, "ron") && bytes.starts_with(&[0, 0])
}
