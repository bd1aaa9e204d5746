//! Finding a map by name or path, in either format.

use std::path::Path;

use flate2::read::GzDecoder;

use super::drawing::stem;
use super::{Map, globulation};
use crate::files::{FileError, FileKind, Library, MAX_FILE_BYTES, Source, read_limited, read_within};

const GZIP: [u8; 2] = [0x1f, 0x8b];

#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    pub map: Map,
    /// What an import dropped or moved, for the user to see.
    pub notices: Vec<String>,
}

/// `wanted` is a map's name, or the path of a `.ron` map or a Globulation 2 `.map` or `.map.gz`.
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

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Under any other ending, as from a pipe, a `.map` gives itself away by the high bytes of its name's length.
fn is_globulation(path: &Path, bytes: &[u8]) -> bool {
    ends_in(path, "map") || !ends_in(path, "ron") && bytes.starts_with(&[0, 0])
}
