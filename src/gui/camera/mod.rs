//! The part of the map that is on screen, and who steers it.

pub mod director;
pub mod map_area;
pub mod map_camera;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((map_camera::plugin, map_area::plugin, director::plugin));
}
