//! Unsaved drafts on disk, so that they outlive any way of ending the program.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::draft::{Changes, Draft};
use crate::files::{FileError, FileKind, Library, MAX_FILE_BYTES, read_limited, store, unwritable, write_atomically};

/// A file for each draft, in a folder for each data folder.
pub struct Backup {
    folder: PathBuf,
    /// What is on disk, of the drafts that this run has open.
    written: BTreeMap<String, Changes>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// A name, or an absolute path.
    personality: String,
    changes: Changes,
}

fn absolute(name: &str) -> String {
    let path = store::absolute(name).ok().filter(|_| FileKind::Personalities.is_path(name));
    path.map_or(name.to_owned(), |path| path.to_string_lossy().into())
}

impl Backup {
    pub fn new(root: PathBuf, library: &Library) -> Self {
        let data = library.folder().and_then(|folder| store::absolute(folder).ok()).unwrap_or_default();
        Self {
            folder: root.join(format!("{:016x}", xxh3_64(data.as_os_str().as_encoded_bytes()))),
            written: BTreeMap::new(),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{:016x}.json", xxh3_64(absolute(name).as_bytes())))
    }

    /// The drafts that earlier runs left unsaved. One whose personality cannot be read now stays on disk.
    pub fn restore(&mut self, library: &Library) -> BTreeMap<String, Draft> {
        let files = store::entries(&self.folder).into_iter();
        let drafts = files.filter_map(|file| {
            let Stored { personality, changes } =
                serde_json::from_slice(&read_limited(&file, MAX_FILE_BYTES).ok()?).ok()?;
            let mut draft = Draft::open(library, &personality).ok()?;
            draft.resume(changes.clone());
            self.written.insert(personality.clone(), changes);
            Some((personality, draft))
        });
        drafts.collect()
    }

    /// Writes what has changed, and removes what has been saved or discarded.
    pub fn keep(&mut self, drafts: &BTreeMap<String, Draft>) -> Result<(), FileError> {
        for (name, draft) in drafts {
            let (unsaved, path) = (draft.unsaved(), self.path(name));
            if unsaved.as_ref() == self.written.get(name) {
                continue;
            } else if let Some(changes) = unsaved {
                self.written.insert(name.clone(), changes.clone());
                let stored = serde_json::json!(Stored { personality: absolute(name), changes });
                write_atomically(&path, stored.to_string().as_bytes())?;
            } else {
                self.written.remove(name);
                store::remove(&path).map_err(|error| unwritable(&path, &error))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_unsaved_draft_comes_back_until_it_is_discarded() {
        let folder = tempfile::tempdir().unwrap();
        let (library, backup) = (Library::BUILT_IN, || Backup::new(folder.path().into(), &Library::BUILT_IN));
        let mut draft = Draft::open(&library, "timid").unwrap();
        draft.set(&["units", "fear", "worker_flees"].map(String::from), json!(7));
        backup().keep(&BTreeMap::from([("timid".to_owned(), draft)])).unwrap();

        let mut next_run = backup();
        let mut drafts = next_run.restore(&library);
        assert_eq!(drafts["timid"].changes(), ["units.fear.worker_flees 40 → 7"]);
        drafts.values_mut().for_each(Draft::revert);
        next_run.keep(&drafts).unwrap();
        assert!(backup().restore(&library).is_empty());
    }
}
