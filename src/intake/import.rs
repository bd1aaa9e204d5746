//! Adding a file to the user's own. It is checked first, and nothing that is stored is lost to it.

use std::io;
use std::path::{Path, PathBuf};

use super::review::noun_of;
use super::{ENDINGS, check_file, ending};
use crate::files::{
    EXTENDS, FileError, FileKind, Library, MAX_FILE_BYTES, Output, Replaces, Source, read_limited, reserved_on_windows,
    store, unreadable, unwritable, write_atomically,
};
use crate::runtime::{SavedFileKind, Storage};

const LONGEST_NAME: usize = 60;
/// A larger file is taken to be new.
const MOST_COMPARED: u64 = 64 << 20;

#[derive(Debug)]
pub struct Imported {
    pub noun: &'static str,
    pub path: PathBuf,
    /// Where the file that had its place is now.
    pub former: Option<PathBuf>,
    /// Whether a built-in file of its name now gives way to it.
    pub overrides: bool,
}

pub fn import(file: &Path, library: &Library, storage: &Storage) -> Result<Imported, FileError> {
    let refuse = |why: &str| FileError::new(file.display(), why);
    let not_for_the_window = |noun| refuse(&format!("only the command line uses this {noun}"));
    let ending = ending(file).ok_or_else(|| refuse(&format!("does not end in one of {}", ENDINGS.join(", "))))?;
    // To check a study is to make each of its maps, which can take minutes.
    if ending == ".ron"
        && let noun @ ("experiment" | "evolution") = noun_of(file, &Source::read(file)?, library)
    {
        return Err(not_for_the_window(noun));
    }
    let (noun, _) = check_file(file, library).map_err(|error| with_advice(error, file))?;
    let data = library.folder().ok_or_else(|| refuse("there is no data folder to keep it in"));
    let saved = [SavedFileKind::Save, SavedFileKind::Replay].into_iter().find(|kind| kind.noun() == noun);
    let named = FileKind::ALL.into_iter().find(|&kind| kind != FileKind::Rules && noun.ends_with(kind.noun()));
    let folder = match (saved, named, noun.split(' ').next().unwrap_or_default()) {
        (Some(kind), ..) => storage.folder(kind),
        (_, Some(kind), _) => data?.join(kind.folder()),
        (.., "record") => return supersede(file, noun, &storage.file("record.ron"), storage),
        (.., name) if is_built_in(FileKind::Rules, name) => {
            let path = data?.join(FileKind::Rules.place(name));
            let is_new = !store::is_taken(&path);
            return confirm(supersede(file, noun, &path, storage)?, is_new, file, library);
        }
        _ => return Err(not_for_the_window(noun)),
    };
    let whole = file.file_name().unwrap_or_default().to_string_lossy();
    let mut name = plain_name(whole.get(..whole.len() - ending.len()).unwrap_or_default());
    if saved.is_some() && Storage::fault_in_name(&name).is_some() {
        name += "-copy";
    }
    let place = |name: &str| folder.join(format!("{name}{ending}"));
    // A file with another ending, or in other letter case, can have the same name.
    let is_free =
        |name: &str| !store::is_taken(&place(name)) && named.is_none_or(|it| library.path(it, name) == Ok(None));
    let name = store::numbered(&name).find(|name| is_free(name) || is_alike(file, &place(name))).unwrap_or_default();
    let overrides = named.is_some_and(|kind| is_built_in(kind, &name));
    let imported = Imported { noun, path: place(&name), former: None, overrides };
    if !is_free(&name) {
        return Ok(imported);
    }
    let mut bytes = store::open(file).map_err(|error| unreadable(file, &error))?;
    let output = Output::check(&imported.path, Replaces::Nothing { advice: "try again" })?;
    output.begin(|sink| io::copy(&mut bytes, sink).map(drop))?;
    match named {
        Some(_) => confirm(imported, true, file, library).map_err(|error| with_advice(error, file)),
        None => Ok(imported),
    }
}

fn is_built_in(kind: FileKind, name: &str) -> bool {
    Library::BUILT_IN.names(kind).iter().any(|it| it == name)
}

/// Takes the copy back if it fails in its new place, as when it names another file by a path.
fn confirm(imported: Imported, is_new: bool, file: &Path, library: &Library) -> Result<Imported, FileError> {
    let Imported { path, former, .. } = &imported;
    let Err(error) = check_file(path, library) else { return Ok(imported) };
    former.iter().try_for_each(|former| write_atomically(path, &read_limited(former, MAX_FILE_BYTES)?))?;
    if let Some(spare) = former.as_ref().or(is_new.then_some(path)) {
        store::remove(spare).map_err(|error| unwritable(spare, &error))?;
    }
    Err(FileError { file: file.display().to_string(), ..error })
}

fn with_advice(mut error: FileError, file: &Path) -> FileError {
    if Path::new(&error.file) == file && [EXTENDS, "map"].contains(&error.field.as_str()) {
        error.message += ". Add that file first, and give its name, with no folder or ending";
    }
    error
}

/// For a checked file of which there is one. The one that is there goes into `replaced`.
pub fn supersede(file: &Path, noun: &'static str, path: &Path, storage: &Storage) -> Result<Imported, FileError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let former = (store::is_taken(path) && !is_alike(file, path))
        .then(|| store::free_path(&storage.file("replaced"), &name, "ron"));
    let new = read_limited(file, MAX_FILE_BYTES)?;
    former.iter().try_for_each(|former| write_atomically(former, &read_limited(path, MAX_FILE_BYTES)?))?;
    write_atomically(path, &new)?;
    Ok(Imported { noun, path: path.into(), former, overrides: false })
}

fn is_alike(a: &Path, b: &Path) -> bool {
    read_limited(b, MOST_COMPARED).is_ok_and(|bytes| Ok(bytes) == read_limited(a, MOST_COMPARED))
}

/// One that is safe on every system, in a link and on a command line.
pub(super) fn plain_name(name: &str) -> String {
    let tidy = |mark: char| if mark.is_alphanumeric() || mark == '-' { mark } else { '_' };
    let name: String = name.to_lowercase().chars().take(LONGEST_NAME).map(tidy).collect();
    if name.is_empty() || reserved_on_windows(&name).is_some() { name + "_" } else { name }
}
