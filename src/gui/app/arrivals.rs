//! What a person brings to the window from outside.

use std::path::PathBuf;

use bevy::prelude::*;

#[derive(Message, Clone, Debug)]
pub enum Arrival {
    /// It was dropped or picked.
    File(PathBuf),
    /// What came after an address's `#`.
    #[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code, reason = "only a page has an address"))]
    Link(String),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Arrival>();
}
