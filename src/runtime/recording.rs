//! Keeping a live match on disk as it is played: its replay, and an autosave.

use std::path::PathBuf;
use std::time::Duration;

use super::storage::AUTOSAVE;
use super::{SavedFileKind, Storage, Timer};
use crate::base::{Tick, notify};
use crate::files::FileError;
use crate::game::{Match, Replay};

/// The replays of the same map and seed that are searched for a loaded match's past.
const MOST_SEARCHED: usize = 20;

pub(super) struct Recording {
    storage: Storage,
    /// Nothing is written until a later tick has been played.
    opened_at: Tick,
    /// Where the replay starts, which is earlier if the match's past was found.
    pub first_tick: Tick,
    /// Until there is one, the match is recorded in memory.
    path: Option<PathBuf>,
    has_failed: bool,
    closed_at: Option<Tick>,
    autosaved: (Timer, Tick),
}

impl Recording {
    /// A loaded match goes on with a copy of the replay that it was saved from, if that is still there.
    pub fn begin(game: &mut Match, storage: Storage) -> Self {
        let (stem, now) = (Storage::stem(game), game.tick());
        let replays = if now > 0 { storage.list(SavedFileKind::Replay) } else { Vec::new() };
        let alike = replays
            .iter()
            .filter(|(_, path)| path.file_name().unwrap_or_default().to_string_lossy().starts_with(&stem));
        let mut earlier = alike.take(MOST_SEARCHED).filter_map(|(_, path)| Replay::open(path).ok());
        let first_tick =
            earlier.find_map(|mut replay| game.continue_recording(&mut replay).then(|| replay.first_tick()));
        if first_tick.is_none() {
            game.start_recording();
        }
        Self {
            storage,
            opened_at: now,
            first_tick: first_tick.unwrap_or(now),
            path: None,
            has_failed: false,
            closed_at: None,
            autosaved: (Timer::default(), now),
        }
    }

    /// Call it as the match goes on. It tells of a failure once.
    pub fn keep_up(&mut self, game: &mut Match) -> Option<FileError> {
        if self.has_failed {
            return None;
        }
        let fault = self.open_file(game).err().or(game.recording_fault().cloned())?;
        self.has_failed = true;
        Some(fault)
    }

    fn open_file(&mut self, game: &mut Match) -> Result<(), FileError> {
        if self.path.is_none() && game.tick() > self.opened_at {
            let path = self.storage.path(SavedFileKind::Replay, &self.storage.fresh_name(SavedFileKind::Replay, game));
            game.record_to(&Match::replay_output(&path)?)?;
            self.path = Some(path);
        }
        Ok(())
    }

    /// Brings the file up to this moment.
    pub fn close(&mut self, game: &mut Match) -> Result<(), FileError> {
        self.open_file(game).and_then(|()| game.close_recording())?;
        if let Some(path) = self.path.as_ref().filter(|_| self.closed_at.replace(game.tick()) != Some(game.tick())) {
            notify!("notice: wrote {}", path.display());
        }
        Ok(())
    }

    /// Where to write one, if it is due.
    pub fn due_autosave(&mut self, game: &Match, period: Duration) -> Option<PathBuf> {
        let (timer, saved_at) = &mut self.autosaved;
        (*saved_at != game.tick() && game.outcome().is_none() && timer.every(period)).then(|| {
            *saved_at = game.tick();
            self.storage.path(SavedFileKind::Save, AUTOSAVE)
        })
    }
}
