//! The person's own settings: the keys, the look, and the window's mode and scale.

pub mod display;
pub mod file;
pub mod keys;
pub mod look;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins(file::plugin).init_resource::<display::WindowFit>();
}
