//! Where a user's saves, replays and settings are kept, and what they are called.

use std::path::PathBuf;

use web_time::SystemTime;

use crate::files::{reserved_on_windows, store};
use crate::game::Match;

/// The game overwrites these two, so a player cannot give either name to a save.
pub const QUICK_SAVE: &str = "quick";
pub(super) const AUTOSAVE: &str = "autosave";

/// The runtime and the window find every file of the user's through this.
#[derive(Clone, Debug)]
pub struct Storage {
    root: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedFileKind {
    Save,
    Replay,
}

impl SavedFileKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Replay => "replay",
        }
    }
}

impl Storage {
    pub fn of_user() -> Self {
        Self::at(store::user_folder())
    }

    pub fn at(root: PathBuf) -> Self {
        Self { root }
    }

    /// A file or folder of its own, such as `settings.ron`.
    pub fn file(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn folder(&self, kind: SavedFileKind) -> PathBuf {
        self.file(&format!("{}s", kind.noun()))
    }

    pub fn path(&self, kind: SavedFileKind, name: &str) -> PathBuf {
        self.folder(kind).join(format!("{name}.{}", kind.noun()))
    }

    /// What the names of a match's files start with.
    pub(super) fn stem(game: &Match) -> String {
        let map: String =
            game.info.map.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
        format!("{}-{}", map.to_lowercase(), game.colony().clock.seed)
    }

    /// A name after the match that no file has yet.
    pub fn fresh_name(&self, kind: SavedFileKind, game: &Match) -> String {
        let path = store::free_path(&self.folder(kind), &Self::stem(game), kind.noun());
        path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Newest first.
    pub fn list(&self, kind: SavedFileKind) -> Vec<(SystemTime, PathBuf)> {
        let paths = store::entries(&self.folder(kind)).into_iter();
        let own = paths.filter(|path| path.extension().is_some_and(|ending| ending == kind.noun()));
        let mut files: Vec<_> = own.filter_map(|path| Some((store::modified(&path)?, path))).collect();
        files.sort_by(|a, b| b.cmp(a));
        files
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
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_save_cannot_have_the_name_of_a_windows_device() {
        let refused =
            ["con", "NUL", "com1", "console", "com10"].map(|name| super::Storage::fault_in_name(name).is_some());
        assert_eq!(refused, [true, true, true, false, false]);
    }
}
