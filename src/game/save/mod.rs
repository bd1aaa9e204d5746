//! Saves, and the snapshots that saves and replays are made of.

pub(super) mod archive;
mod format_1;
pub(super) mod migration;
mod snapshot;

use std::path::{Path, PathBuf};

use bevy_ecs::world::World;
use serde::{Deserialize, Serialize};

pub use snapshot::Snapshot;
pub(super) use snapshot::{Settings, join_parts};

use self::archive::{Kind, MAX_UNPACKED};
use super::{Match, MatchInfo};
use crate::base::Background;
use crate::colony::Colony;
use crate::files::{FileError, Output, read_limited};

/// What a save file holds.
#[derive(Serialize, Deserialize)]
pub struct Save {
    info: MatchInfo,
    snapshot: Snapshot,
    viewpoint: Option<Viewpoint>,
}

/// Where a camera is. It is no part of the state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// In cells.
    pub centre: [f32; 2],
    /// In points to a cell.
    pub zoom: f32,
}

/// Whether packing a snapshot would hold up a frame.
pub(super) fn is_slow_to_pack(world: &World) -> bool {
    let Colony { teams, torus, .. } = Colony::of(world);
    teams.all().iter().map(|team| team.tally.units()).sum::<u32>() >= 1500 || torus.area() > 256 * 256
}

impl Save {
    fn write(&self, output: &Output) -> Result<(), FileError> {
        output.write(&[Kind::Save.header(), archive::pack(self)].concat())
    }
}

impl Match {
    /// Refuses a place that a save may not go, before there is anything to lose.
    pub fn save_output(path: &Path) -> Result<Output, FileError> {
        Kind::Save.output(path)
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        self.save_with(&Self::save_output(path)?, self.viewpoint)
    }

    pub fn save_with(&self, output: &Output, viewpoint: Option<Viewpoint>) -> Result<(), FileError> {
        self.capture(viewpoint).write(output)
    }

    /// A large match plays on while it is written.
    pub fn save_meanwhile(&self, path: PathBuf, viewpoint: Option<Viewpoint>) -> Background<Result<(), FileError>> {
        let save = self.capture(viewpoint);
        Background::start(is_slow_to_pack(self.world()), move || save.write(&Self::save_output(&path)?))
    }

    fn capture(&self, viewpoint: Option<Viewpoint>) -> Save {
        Save { info: self.info.clone(), snapshot: Snapshot::capture(self.world()), viewpoint }
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = read_limited(path, MAX_UNPACKED)?;
        let mut packed = &bytes[..];
        let format = Kind::Save.read_header(&mut packed).map_err(|why| FileError::new(path.display(), why))?;
        let save = archive::unpack(packed).and_then(|plain| migration::decode(&plain, format));
        save.and_then(|Save { info, snapshot, viewpoint }| {
            let mut game = Self::restore(info, snapshot)?;
            game.viewpoint =
                viewpoint.filter(|it| it.centre.iter().all(|at| at.abs() < 1e4) && (0.1..100.0).contains(&it.zoom));
            Ok(game)
        })
        .map_err(|fault| archive::damaged(path.display(), fault))
    }
}
