//! Adding a file to the user's own. It is checked first, and nothing that is stored is lost to it.

use std::io;
use std::path::{Path, PathBuf};

use super::{ENDINGS, check_file, ending};
use crate::files::{
    FileError, FileKind, Library, MAX_FILE_BYTES, Output, Replaces, read_limited, reserved_on_windows, store,
    unreadable, unwritable, write_atomically,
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
}

pub fn import(file: &Path, library: &Library, storage: &Storage) -> Result<Imported, FileError> {
    let refuse = |why: &str| FileError::new(file.display(), why);
    let ending = ending(file).ok_or_else(|| refuse(&format!("does not end in one of {}", ENDINGS.join(", "))))?;
    let (noun, _) = check_file(file, library)?;
    let data = library.folder().ok_or_else(|| refuse("there is no data folder to keep it in"));
    let saved = [SavedFileKind::Save, SavedFileKind::Replay].into_iter().find(|kind| kind.noun() == noun);
    let named = FileKind::ALL.into_iter().find(|&kind| kind != FileKind::Rules && noun.ends_with(kind.noun()));
    let folder = match (saved, named, noun.split(' ').next().unwrap_or_default()) {
        (Some(kind), ..) => storage.folder(kind),
        (_, Some(kind), _) => data?.join(kind.folder()),
        (.., "record") => return supersede(file, noun, &storage.file("record.ron"), storage),
        (.., name) if Library::BUILT_IN.names(FileKind::Rules).iter().any(|it| it == name) => {
            return supersede(file, noun, &data?.join(FileKind::Rules.place(name)), storage);
        }
        _ => return Err(refuse(&format!("only the command line uses this {noun}"))),
    };
    let whole = file.file_name().unwrap_or_default().to_string_lossy();
    let mut name = plain_name(whole.get(..whole.len() - ending.len()).unwrap_or_default());
    if saved.is_some() && Storage::fault_in_name(&name).is_some() {
        name += "-copy";
    }
    let first = folder.join(format!("{name}{ending}"));
    if is_alike(file, &first) {
        return Ok(Imported { noun, path: first, former: None });
    }
    let path = store::free_path(&folder, &name, &ending[1..]);
    let mut bytes = store::open(file).map_err(|error| unreadable(file, &error))?;
    let output = Output::check(&path, Replaces::Nothing { advice: "try again" })?;
    output.begin(|sink| io::copy(&mut bytes, sink).map(drop))?;
    // It may name another file by a path that leads nowhere from here.
    if let Some(error) = named.and_then(|_| check_file(&path, library).err()) {
        store::remove(&path).map_err(|error| unwritable(&path, &error))?;
        return Err(FileError { file: file.display().to_string(), ..error });
    }
    Ok(Imported { noun, path, former: None })
}

/// For a checked file of which there is one. The one that is there goes into `replaced`.
pub fn supersede(file: &Path, noun: &'static str, path: &Path, storage: &Storage) -> Result<Imported, FileError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let former = (store::is_taken(path) && !is_alike(file, path))
        .then(|| store::free_path(&storage.file("replaced"), &name, "ron"));
    let new = read_limited(file, MAX_FILE_BYTES)?;
    former.iter().try_for_each(|former| write_atomically(former, &read_limited(path, MAX_FILE_BYTES)?))?;
    write_atomically(path, &new)?;
    Ok(Imported { noun, path: path.into(), former })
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
