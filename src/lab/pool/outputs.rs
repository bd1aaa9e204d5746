//! A study's output files. It replaces those that it wrote, and keeps any that has been edited since.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::base::notify;
use crate::files::{FileError, Output, Replaces, write_atomically};

const LEDGER: &str = ".written.json";

#[derive(Debug)]
pub(super) struct Outputs {
    folder: PathBuf,
    /// For each file, the hashes of what it held before the last write and after, since that may have been cut off.
    ledger: BTreeMap<String, [u64; 2]>,
    /// The edited files that the user has been told of.
    noticed: BTreeSet<String>,
}

impl Outputs {
    /// With its ledger lost, every file counts as edited.
    pub fn open(folder: &Path) -> Self {
        let ledger = fs::read(folder.join(LEDGER)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { folder: folder.into(), ledger: ledger.unwrap_or_default(), noticed: BTreeSet::new() }
    }

    pub fn has_written(&self, name: &str) -> bool {
        self.ledger.contains_key(name) && self.folder.join(name).exists()
    }

    /// Refuses, before any match is played, an output that could not be written.
    pub fn check(&self, name: &str) -> Result<(), FileError> {
        Output::check(&self.folder.join(self.free_name(name, None)), Replaces::Anything).map(drop)
    }

    /// For a copy of a file that the matches use. The commands in the results read it, so an edit is refused.
    pub fn copy(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.folder.join(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let advice = "it is no longer the file that this study's matches used, so move it away";
        Output::check(&path, Replaces::Nothing { advice })?.write(bytes)
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        let hash = xxh3_64(bytes);
        let free = self.free_name(name, Some(hash));
        if free != name && self.noticed.insert(name.to_owned()) {
            notify!("notice: {} was edited, so it is kept; the new one is {free}", self.folder.join(name).display());
        }
        self.ledger.insert(free.clone(), [self.hash_of(&free).unwrap_or(hash), hash]);
        write_atomically(&self.folder.join(LEDGER), serde_json::json!(self.ledger).to_string().as_bytes())?;
        let path = self.folder.join(free);
        write_atomically(&path, bytes).map(|()| path)
    }

    /// The first of `a.ron`, `a.new.ron`, `a.new.new.ron` and so on that holds nothing of the user's.
    fn free_name(&self, name: &str, new: Option<u64>) -> String {
        let is_ours = |hash| new == Some(hash) || self.ledger.get(name).is_some_and(|ours| ours.contains(&hash));
        match self.hash_of(name).is_none_or(is_ours) {
            true => name.to_owned(),
            false => self.free_name(&name.replacen('.', ".new.", 1), new),
        }
    }

    fn hash_of(&self, name: &str) -> Option<u64> {
        fs::read(self.folder.join(name)).ok().filter(|bytes| !bytes.is_empty()).map(|bytes| xxh3_64(&bytes))
    }
}
