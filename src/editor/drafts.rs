//! Unsaved work on disk, so that it outlives any way of ending the program.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use super::{Content, Document};
use crate::files::{FileError, FileKind, Library, Source, read_limited, store, unwritable, write_atomically};
use crate::runtime::Storage;

/// Far more than the largest map.
const LARGEST: u64 = 256 << 20;

/// A folder with a file for each.
#[derive(Clone, Debug)]
pub struct Drafts(PathBuf);

/// The file of one document's unsaved work, which need not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft(PathBuf);

#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    is_scenario: bool,
    /// The file that it is a change to.
    path: Option<PathBuf>,
    text: String,
}

impl Drafts {
    pub fn of(storage: &Storage) -> Self {
        Self(storage.file("editor-drafts"))
    }

    /// One that no other document has, in this window or another.
    pub fn fresh(&self) -> Draft {
        Draft(self.0.join(format!("{:016x}.json", rand::random::<u64>())))
    }

    /// Newest first, each with a title, the file that it is a change to, and when it was written.
    pub fn list(&self) -> Vec<(Draft, String, Option<PathBuf>, SystemTime)> {
        let files = store::entries(&self.0).into_iter().filter(|it| it.extension().is_some_and(|it| it == "json"));
        let listed = files.filter_map(|file| {
            let (written, draft) = (store::modified(&file)?, Draft(file));
            let (title, path) = draft.read().map_or(("A damaged draft".to_owned(), None), |it| (it.name, it.path));
            Some((draft, title, path, written))
        });
        let mut all: Vec<_> = listed.collect();
        all.sort_by_key(|it| std::cmp::Reverse(it.3));
        all
    }
}

impl Draft {
    /// `source` is the content's own.
    pub fn write(&self, content: &Content, source: &Source) -> Result<(), FileError> {
        let stored = Stored {
            name: content.title(),
            is_scenario: content.scenario.is_some(),
            path: content.path.as_ref().and_then(|it| store::absolute(it).ok()),
            text: source.text.clone(),
        };
        write_atomically(
            &self.0,
            &serde_json::to_vec(&stored).map_err(|error| FileError::new(self.0.display(), error))?,
        )
    }

    pub fn remove(&self) -> Result<(), FileError> {
        if store::is_taken(&self.0) {
            store::remove(&self.0).map_err(|error| unwritable(&self.0, &error))
        } else {
            Ok(())
        }
    }

    fn read(&self) -> Result<Stored, FileError> {
        let bytes = read_limited(&self.0, LARGEST)?;
        serde_json::from_slice(&bytes).map_err(|error| FileError::new(self.0.display(), format!("is damaged: {error}")))
    }

    pub fn restore(&self, library: &Library) -> Result<Document, FileError> {
        let Stored { name, is_scenario, path, text } = self.read()?;
        let kind = if is_scenario { FileKind::Scenarios } else { FileKind::Maps };
        let source = Source { path, ..Source::new(format!("{name}.ron"), &text) };
        Ok(Document::new(Content::read(library, source, kind)?, false))
    }
}
