//! Drawing the map and what is on it. Only what is in view costs anything.

pub mod areas;
pub mod arrows;
pub mod banners;
pub mod bubbles;
pub mod buildings;
pub mod canvas;
pub mod effects;
pub mod ghost;
pub mod ground;
pub mod ground_textures;
pub mod heat;
pub mod marks;
pub mod noise;
pub mod overlays;
pub mod physics;
pub mod picking;
pub mod plants;
pub mod posture;
pub mod props;
pub mod strategic;
pub mod tempo;
pub mod unit_views;
pub mod units;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        overlays::plugin,
        tempo::plugin,
        canvas::plugin,
        ground_textures::plugin,
        marks::plugin,
        plants::plugin,
        arrows::plugin,
        buildings::plugin,
        unit_views::plugin,
        units::plugin,
    ))
    .add_plugins((
        physics::plugin,
        effects::plugin,
        strategic::plugin,
        banners::plugin,
        bubbles::plugin,
        ghost::plugin,
        picking::plugin,
        props::plugin,
        ground::terrain_plugin,
    ));
}
