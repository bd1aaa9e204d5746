//! The dialogs over a match. It stands still while one is open.

pub mod ending;
pub mod pause;
pub mod saving;
pub mod take_over;
pub mod turning_points;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((pause::plugin, saving::plugin, ending::plugin, take_over::plugin));
}
