//! Finding a map by name or path, in either format.

use std::path::Path;

use super::drawing::stem;
use super::{Map, globulation};
use crate::files::{FileError, Library, MAX_FILE_BYTES, Shelf, Source, read_limited};

#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    pub map: Map,
    /// What an import dropped or moved, for the user to see.
    pub notices: Vec<String>,
}

/// `wanted` is a map's name, or the path of a `.ron` map or a Globulation 2 `.map`.
pub fn load(library: &Library, wanted: &str) -> Result<Loaded, FileError> {
    let source = match library.path(Shelf::Maps, wanted) {
        Some(path) => {
            let bytes = read_limited(&path, MAX_FILE_BYTES)?;
            if is_globulation(&path, &bytes) {
                return globulation::import(stem(&path), &bytes).map_err(|why| FileError::new(path.display(), why));
            }
            Source::from_bytes(path.display(), &bytes)?
        }
        None => library.source(Shelf::Maps, wanted)?,
    };
    Ok(Loaded { map: Map::from_source(&source)?, notices: Vec::new() })
}

/// Under any other ending, as from a pipe, a `.map` gives itself away by the high bytes of its name's length.
fn is_globulation(path: &Path, bytes: &[u8]) -> bool {
    let ends_in = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    ends_in("map") || !ends_in("ron") && bytes.starts_with(&[0, 0])
}
