//! Noticing that a file was saved.

use super::{FileError, Library, Shelf, Source};

/// Watches what a name stands for by reading it again, so it makes no difference how an editor
/// saves, or whether a built-in file gains a copy in the data folder.
#[derive(Debug)]
pub struct Watch {
    shelf: Shelf,
    name: String,
    reported: Result<Source, FileError>,
    last_read: Result<Source, FileError>,
}

impl Watch {
    pub fn new(library: &Library, shelf: Shelf, name: &str) -> Self {
        let reported = library.source(shelf, name);
        Self { shelf, name: name.to_owned(), last_read: reported.clone(), reported }
    }

    /// The new text, once two polls in a row have read the same: a save in progress is not reported.
    pub fn poll(&mut self, library: &Library) -> Option<Result<Source, FileError>> {
        let read = library.source(self.shelf, &self.name);
        let settled = read == self.last_read;
        self.last_read = read;
        (settled && self.last_read != self.reported).then(|| {
            self.reported = self.last_read.clone();
            self.reported.clone()
        })
    }
}
