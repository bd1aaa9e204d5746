//! Files that the page keeps in a browser's storage. A folder is only the start of their paths.

use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use web_time::SystemTime;

use crate::base::page;
use crate::files::Replaces;
use crate::files::output::Target;

/// A copy of a file, in memory.
pub type File = Cursor<Vec<u8>>;

/// Adds to a file.
pub(in crate::files) struct Tail(String);

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        page::append(&self.0, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What the page knows a file by.
fn key(path: &Path) -> String {
    let mut steps = Vec::new();
    for step in path.components() {
        match step {
            Component::Normal(name) => steps.push(name.to_string_lossy()),
            Component::ParentDir => _ = steps.pop(),
            _ => {}
        }
    }
    steps.join("/")
}

pub fn user_folder() -> PathBuf {
    PathBuf::new()
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(key(path.as_ref()).into())
}

pub fn open(path: &Path) -> io::Result<File> {
    page::read(&key(path)).map(Cursor::new).ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such file"))
}

pub fn scratch() -> io::Result<File> {
    Ok(File::default())
}

pub fn is_taken(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    modified(path).is_some()
}

pub fn is_folder(path: &Path) -> bool {
    !page::below(&key(path)).is_empty()
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    key(a) == key(b)
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let own = key(folder);
    let entry = |path: String| Some(folder.join(Path::new(&path).strip_prefix(&own).ok()?.components().next()?));
    let mut paths: Vec<PathBuf> = page::below(&own).into_iter().filter_map(entry).collect();
    paths.sort();
    paths.dedup();
    paths
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    page::modified(&key(path)).map(|since| SystemTime::UNIX_EPOCH + Duration::from_millis(since as u64))
}

pub fn free_space(_: &Path) -> io::Result<u64> {
    Err(ErrorKind::Unsupported.into())
}

pub fn remove(path: &Path) -> io::Result<()> {
    page::remove(&key(path));
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    page::write(&key(to), open(from)?.get_ref());
    remove(from)
}

pub(in crate::files) fn choose_target(path: &Path, replaces: Replaces) -> io::Result<Target> {
    if key(path).is_empty() || is_folder(path) {
        return Err(io::Error::other("it names a folder"));
    } else if let Ok(old) = open(path) {
        let length = old.get_ref().len() as u64;
        replaces.check(old, length)?;
    }
    absolute(path).map(Target::File)
}

pub(in crate::files) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Tail> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    page::write(&key(path), &bytes);
    Ok(Tail(key(path)))
}
