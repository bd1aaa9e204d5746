//! Noticing that a file was saved.

use std::path::PathBuf;

use super::{FileError, FileKind, Library, Source, store};

/// Watches what a name stands for, parents and all, by reading it again, so it makes no difference how an editor
/// saves, or whether a built-in file gains a copy in the data folder.
#[derive(Debug)]
pub struct Watch {
    file_kind: FileKind,
    name: String,
    reported: Result<Source, FileError>,
    last_read: Result<Source, FileError>,
    /// The file on disk that the name last stood for.
    path: Option<PathBuf>,
}

impl Watch {
    pub fn new(library: &Library, file_kind: FileKind, name: &str) -> Self {
        let reported = library.source(file_kind, name);
        let path = library.path(file_kind, name).ok().flatten();
        Self { file_kind, name: name.to_owned(), last_read: reported.clone(), reported, path }
    }

    /// Some editors delete a file before they write it, so one that is gone is an error, and does not give
    /// way to the built-in file of its name.
    pub fn read(&mut self, library: &Library) -> Result<Source, FileError> {
        self.path = library.path(self.file_kind, &self.name)?.or(self.path.take());
        match &self.path {
            Some(path) if !store::is_file(path) => Source::read(path),
            _ => library.source(self.file_kind, &self.name),
        }
    }

    /// The new text, once two polls in a row have read the same: a save in progress is not reported.
    pub fn poll(&mut self, library: &Library) -> Option<Result<Source, FileError>> {
        let read = self.read(library);
        let settled = read == self.last_read;
        self.last_read = read;
        (settled && self.last_read != self.reported).then(|| {
            self.reported = self.last_read.clone();
            self.reported.clone()
        })
    }
}
