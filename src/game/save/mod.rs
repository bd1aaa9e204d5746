//! Saves, and the snapshots that saves and replays are made of.

pub(super) mod archive;
mod format_1;
pub(super) mod migration;
mod snapshot;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use snapshot::Snapshot;
pub(super) use snapshot::{Settings, join_parts};

use self::archive::{Kind, MAX_UNPACKED};
use super::{Billing, Match};
use crate::files::{FileError, Output, read_limited};

/// What a save file holds.
#[derive(Serialize, Deserialize)]
pub struct Save {
    billing: Billing,
    snapshot: Snapshot,
}

impl Match {
    /// Refuses a place that a save may not go, before there is anything to lose.
    pub fn save_output(path: &Path) -> Result<Output, FileError> {
        Kind::Save.output(path)
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        self.save_to(&Self::save_output(path)?)
    }

    pub fn save_to(&self, output: &Output) -> Result<(), FileError> {
        let save = Save { billing: self.billing.clone(), snapshot: Snapshot::capture(self.world()) };
        output.write(&[Kind::Save.header(), archive::pack(&save)].concat())
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = read_limited(path, MAX_UNPACKED)?;
        let mut packed = &bytes[..];
        let format = Kind::Save.read_header(&mut packed).map_err(|why| FileError::new(path.display(), why))?;
        let save = archive::unpack(packed).and_then(|plain| migration::decode(&plain, format));
        save.and_then(|Save { billing, snapshot }| Self::restore(billing, snapshot))
            .map_err(|fault| archive::damaged(path.display(), fault))
    }
}
