//! Soft bodies and flying rubble near the camera. They follow the match, and it never reads them.
//!
//! Lengths are in cells, and time is the match's, so a pause stops everything.

pub mod bodies;
pub mod debris;
pub mod impacts;
pub mod space;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((space::plugin, bodies::plugin, debris::plugin, impacts::plugin));
}
