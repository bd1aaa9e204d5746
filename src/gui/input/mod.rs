//! The keys and the pointer: steering, the tools, and what is selected.

pub mod flags;
pub mod hotkeys;
pub mod selection;
pub mod steering;
pub mod tools;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((hotkeys::plugin, steering::plugin, tools::plugin, selection::plugin, flags::plugin));
}
