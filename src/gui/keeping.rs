//! Where saves and replays are kept, and what they are called.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Start;
use crate::files::user_folder;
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
        start.inspect(|_| eprintln!("notice: loaded {}", path.display())).map_err(|error| error.to_string())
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
        None
    }
}
