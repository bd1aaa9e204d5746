//! Where the window finds and keeps files.

use bevy::prelude::*;

use crate::files::Library;
use crate::runtime::{Session, Storage};

#[derive(Resource)]
pub struct Environment {
    pub library: Library,
    pub storage: Storage,
    /// For a screenshot: time stands, and no file is written.
    pub is_still: bool,
}

impl Environment {
    /// Has a live match follow its files, and be recorded.
    pub fn equip(&self, session: &mut Session) {
        session.watch_files(&self.library);
        if !self.is_still {
            session.keep_in(&self.storage);
        }
    }
}
