//! The one place that decides whether a file may be written, and writes it without ever leaving half of one.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{FileError, store};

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
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser has only files"))]
pub(super) enum Target {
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
    let free = (1..).map(aside).find(|path| !store::is_taken(path)).unwrap_or_default();
    match store::rename(path, &free) {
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

impl Replaces {
    /// Fails unless an output may take the place of this file.
    pub(super) fn check(self, old: impl Read, length: u64) -> io::Result<()> {
        let why = match self {
            _ if length == 0 => return Ok(()),
            Self::Anything => return Ok(()),
            Self::Nothing { advice } => format!("it exists already; {advice}"),
            Self::OwnKind { noun, start } => {
                let mut first = Vec::new();
                old.take(start.len() as u64).read_to_end(&mut first)?;
                if first == start {
                    return Ok(());
                }
                format!("it exists and is not a {noun}; choose another name, or delete it first")
            }
        };
        Err(io::Error::other(why))
    }
}

impl Output {
    pub fn check(path: &Path, replaces: Replaces) -> Result<Self, FileError> {
        let target = store::choose_target(path, replaces).map_err(|error| unwritable(path, &error))?;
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
        store::is_file(&self.path) && store::is_file(file) && store::is_same_file(&self.path, file)
    }

    /// Replaces the file only once all of the new one is on disk, so a failure leaves the old one whole.
    pub fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.begin(|sink| sink.write_all(bytes)).map(drop)
    }

    /// As [`Output::write`], and gives the file open at its end for more.
    pub fn begin(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Sink, FileError> {
        let begun = || {
            let mut sink: Sink = match &self.target {
                Target::File(path) => return Ok(Box::new(store::replace(path, write)?) as Sink),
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
