//! Files on a disk.

use std::fs::{self, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::files::output::Target;
use crate::files::{Replaces, reserved_on_windows};

pub use std::fs::{File, remove_file as remove, rename};
pub use std::path::absolute;

pub use tempfile::tempfile as scratch;

/// Where saves, replays and settings go.
pub fn user_folder() -> PathBuf {
    directories::ProjectDirs::from("", "", "moodswarm")
        .map_or_else(|| "moodswarm".into(), |dirs| dirs.data_dir().into())
}

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// A link to nothing also has its name.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or(false)
}

/// In order; none if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// In bytes, on the disk that holds an existing path.
pub fn free_space(path: &Path) -> io::Result<u64> {
    fs4::available_space(path)
}

pub(in crate::files) fn choose_target(path: &Path, replaces: Replaces) -> io::Result<Target> {
    let refuse = |why: &str| Err(io::Error::other(why));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if let Some(why) = reserved_on_windows(&name).filter(|_| cfg!(windows)) {
        return refuse(&why);
    } else if path.is_dir() || name.is_empty() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return refuse("it names a folder");
    }
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return place_for_new(path).map(Target::File),
        other => other?,
    };
    if !old.is_file() {
        return Ok(Target::Stream);
    }
    let handle = Handle::from_path(path).ok();
    if handle.is_some() && handle == Handle::stdout().ok() {
        return Ok(Target::Stdout);
    } else if handle.is_some() && handle == Handle::stderr().ok() {
        return Ok(Target::Stderr);
    } else if path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd") {
        return Ok(Target::Stream);
    } else if old.permissions().readonly() {
        return refuse("it is read-only");
    }
    let file = File::options().read(true).write(true).open(path)?;
    replaces.check(file, old.len())?;
    let path = fs::canonicalize(path)?;
    path.parent().map_or(Ok(()), try_folder).map(|()| Target::File(path))
}

/// The folders that it needs are made when it is written.
fn place_for_new(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().find(|above| above.symlink_metadata().is_ok()).unwrap_or(&path);
    let rest = path.strip_prefix(existing).map_err(io::Error::other)?;
    if !existing.exists() {
        return Err(io::Error::other(format!("{} is a link to nothing", existing.display())));
    } else if rest.components().any(|step| step == Component::ParentDir) {
        return Err(io::Error::other("it leads back out of a folder that does not exist"));
    }
    let folder = fs::canonicalize(existing)?;
    try_folder(&folder).map(|()| folder.join(rest))
}

fn try_folder(folder: &Path) -> io::Result<()> {
    // On Windows, that mark on a folder forbids nothing.
    if cfg!(unix) && fs::metadata(folder)?.permissions().readonly() {
        return Err(io::Error::other(format!("the folder {} is read-only", folder.display())));
    }
    tempfile::tempfile_in(folder).map(drop)
}

/// Gives the file open at its end.
pub(in crate::files) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<File> {
    let (old, folder) = (fs::metadata(path).ok(), path.parent().unwrap_or(Path::new(".")));
    fs::create_dir_all(folder)?;
    // A file made this way has the usual permissions, and not a temporary file's.
    let mut draft: NamedTempFile = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = &old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    if !old.as_ref().is_some_and(has_other_names) {
        return Ok(draft.persist(path)?);
    }
    // Renaming would part it from its hard links.
    let mut file = File::options().write(true).open(path)?;
    draft.rewind()?;
    let length = io::copy(&mut draft, &mut file)?;
    file.set_len(length).map(|()| file)
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}
