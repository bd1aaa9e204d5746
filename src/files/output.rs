//! The one place that decides whether a file may be written, and writes it without ever leaving half of one.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::FileError;

/// What an output may take the place of. An empty file is never in the way.
#[derive(Clone, Copy, Debug)]
pub enum Replaces {
    /// With what to do instead.
    Nothing {
        advice: &'static str,
    },
    /// A file of its own kind, known by how it starts.
    OwnKind {
        noun: &'static str,
        start: &'static [u8],
    },
    Anything,
}

/// A place that was found fit to write to. Finding that changes nothing on disk.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    target: Target,
}

#[derive(Debug, PartialEq)]
enum Target {
    /// By its path with every link followed.
    File(PathBuf),
    /// A device, a pipe or a file that the shell opened, which is only ever added to.
    Stream,
    /// The file that standard output or standard error was sent to.
    Stdout,
    Stderr,
}

/// What is written bit by bit, such as a replay.
pub type Sink = Box<dyn Write + Send + Sync>;

/// For the game's own files, such as its settings.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Output::check(path, Replaces::Anything)?.write(bytes)
}

/// Renames a damaged file to a name that no file has. Either way, it gives the words to report.
pub fn set_aside(path: &Path, error: &FileError) -> Result<String, String> {
    let aside = |number: u32| path.with_extension(format!("damaged-{number}"));
    let free = (1..).map(aside).find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    match fs::rename(path, &free) {
        Ok(()) => Ok(format!("{error}. The file is set aside as {}", free.display())),
        Err(fault) => Err(format!("{error}. It cannot be set aside ({fault}), so nothing is written over it")),
    }
}

/// Why a file cannot have this name on Windows, where these are devices whatever their ending.
pub fn reserved_on_windows(name: &str) -> Option<String> {
    let stem = name.split('.').next()?.trim_end().to_lowercase();
    let is_port = stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(|it: char| it.is_ascii_digit()));
    (is_port || ["con", "prn", "aux", "nul"].contains(&&*stem))
        .then(|| format!("Windows keeps the name {stem} for a device"))
}

impl Output {
    pub fn check(path: &Path, replaces: Replaces) -> Result<Self, FileError> {
        let target = choose_target(path, replaces).map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.into(), target })
    }

    /// Refuses two outputs of which one would replace the other. Each comes with the option that names it.
    pub fn keep_apart(outputs: &[(&str, &Self)]) -> Result<(), FileError> {
        for (index, (option, output)) in outputs.iter().enumerate() {
            if let Some((other, _)) = outputs[..index].iter().find(|(_, other)| other.collides_with(output)) {
                let message = format!("is given to both {other} and {option}; each needs a file of its own");
                return Err(FileError::new(output.path.display(), message));
            }
        }
        Ok(())
    }

    fn collides_with(&self, other: &Self) -> bool {
        match (&self.target, &other.target) {
            (Target::File(own), Target::File(others)) => {
                let [own, others] = [own, others].map(|path| match cfg!(any(windows, target_os = "macos")) {
                    true => path.to_string_lossy().to_lowercase().into(),
                    false => path.clone(),
                });
                own.starts_with(&others) || others.starts_with(&own) || self.is(&others)
            }
            (Target::Stream, Target::Stream) => self.path == other.path && self.path != Path::new("/dev/null"),
            (own, others) => own == others,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is this file, under any name.
    pub fn is(&self, file: &Path) -> bool {
        self.path.is_file() && file.is_file() && same_file::is_same_file(&self.path, file).unwrap_or(false)
    }

    /// Replaces the file only once all of the new one is on disk, so a failure leaves the old one whole.
    pub fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.begin(|sink| sink.write_all(bytes)).map(drop)
    }

    /// As [`Output::write`], and gives the file open at its end for more.
    pub fn begin(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Sink, FileError> {
        let begun = || {
            let mut sink: Sink = match &self.target {
                Target::File(path) => return Ok(Box::new(replace(path, write)?) as Sink),
                Target::Stream => Box::new(File::options().append(true).open(&self.path)?),
                Target::Stdout => Box::new(io::stdout()),
                Target::Stderr => Box::new(io::stderr()),
            };
            write(&mut sink).and_then(|()| sink.flush()).map(|()| sink)
        };
        begun().map_err(|error| unwritable(&self.path, &error))
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> FileError {
    FileError::new(path.display(), format!("cannot be written: {error}"))
}

fn choose_target(path: &Path, replaces: Replaces) -> io::Result<Target> {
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
    match replaces {
        _ if old.len() == 0 => {}
        Replaces::Nothing { advice } => return refuse(&format!("it exists already; {advice}")),
        Replaces::OwnKind { noun, start } => {
            let mut first = Vec::new();
            file.take(start.len() as u64).read_to_end(&mut first)?;
            if first != start {
                return refuse(&format!("it exists and is not a {noun}; choose another name, or delete it first"));
            }
        }
        Replaces::Anything => {}
    }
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

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<File> {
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
