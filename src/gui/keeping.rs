//! Where saves and replays are kept, and what they are called.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Start;
use crate::base::{Tick, notify};
use crate::files::{FileError, reserved_on_windows, user_folder};
use crate::game::{Match, Playback};

/// The game overwrites these two, so a player cannot give either name to a save.
pub const QUICK_SAVE: &str = "quick";
pub const AUTOSAVE: &str = "autosave";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Save,
    Replay,
}

impl Kept {
    pub fn noun(self) -> &'static str {
        ["save", "replay"][self as usize]
    }

    pub fn folder(self) -> PathBuf {
        user_folder().join(["saves", "replays"][self as usize])
    }

    pub fn path(self, name: &str) -> PathBuf {
        self.folder().join(format!("{name}.{}", self.noun()))
    }

    /// A name after the match that no file has yet.
    pub fn fresh_name(self, game: &Match) -> String {
        let map: String =
            game.billing.map.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
        let stem = format!("{}-{}", map.to_lowercase(), game.colony().clock.seed);
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        std::iter::once(stem.clone()).chain(numbered).find(|name| !self.path(name).exists()).unwrap_or_default()
    }

    /// Newest first.
    pub fn list(self) -> Vec<(SystemTime, PathBuf)> {
        let paths = fs::read_dir(self.folder()).into_iter().flatten().flatten().map(|entry| entry.path());
        let own = paths.filter(|path| path.extension().is_some_and(|ending| ending == self.noun()));
        let mut files: Vec<_> = own.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    pub fn open(self, path: &Path) -> Result<Start, String> {
        let start = match self {
            Self::Save => Match::load(path).map(Box::new).map(Start::Match),
            Self::Replay => Playback::open(path).map(Box::new).map(Start::Replay),
        };
        start.inspect(|_| notify!("notice: loaded {}", path.display())).map_err(|error| error.to_string())
    }
}

/// The file that a match in the window is recorded in, from its first tick played.
#[derive(Default)]
pub struct ReplayFile {
    path: Option<PathBuf>,
    has_failed: bool,
    closed_at: Option<Tick>,
}

impl ReplayFile {
    /// Call it as the match goes on. It tells of a failure once.
    pub fn follow(&mut self, game: &mut Match) -> Option<String> {
        if self.has_failed {
            return None;
        }
        let fault = self.begin(game).err().or(game.recording_fault().cloned())?;
        self.has_failed = true;
        Some(format!("The replay is not being kept: {fault}"))
    }

    /// Until this succeeds, the match is recorded in memory.
    fn begin(&mut self, game: &mut Match) -> Result<(), FileError> {
        if self.path.is_none() {
            let path = Kept::Replay.path(&Kept::Replay.fresh_name(game));
            game.record_to(&Match::replay_output(&path)?)?;
            self.path = Some(path);
        }
        Ok(())
    }

    pub fn close(&mut self, game: &mut Match) -> Result<(), String> {
        let closed = self.begin(game).and_then(|()| game.close_recording());
        closed
            .inspect_err(|error| notify!("error: {error}"))
            .map_err(|error| format!("The replay is not whole: {error}"))?;
        if let Some(path) = self.path.as_ref().filter(|_| self.closed_at.replace(game.tick()) != Some(game.tick())) {
            notify!("notice: wrote {}", path.display());
        }
        Ok(())
    }
}

/// Why a save cannot have this name.
pub fn fault_in_name(name: &str) -> Option<&'static str> {
    if name.is_empty() {
        Some("Type a name")
    } else if [QUICK_SAVE, AUTOSAVE].iter().any(|taken| name.eq_ignore_ascii_case(taken)) {
        Some("The game overwrites the save of that name; choose another")
    } else if !name.chars().all(|it| it.is_alphanumeric() || " -_".contains(it)) {
        Some("Use only letters, digits, spaces, - and _")
    } else {
        reserved_on_windows(name).map(|_| "Windows keeps that name for a device; choose another")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_save_cannot_have_the_name_of_a_windows_device() {
        let refused = ["con", "NUL", "com1", "console", "com10"].map(|name| super::fault_in_name(name).is_some());
        assert_eq!(refused, [true, true, true, false, false]);
    }
}
