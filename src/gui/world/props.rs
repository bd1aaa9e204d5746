//! The scenery of a story's set.

use bevy::prelude::*;
use bevy_egui::egui::vec2;

use super::canvas::{Canvas, FLAT, PaintSet, Pose};
use crate::gui::app::frame::Draw;
use crate::gui::app::sight::{ReadSight, middle};
use crate::story::{Prop, PropKind};

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(PaintSet::Close));
}

fn draw(mut canvas: ResMut<Canvas>, sight: ReadSight) {
    let (sight, camera) = (sight.get(), canvas.camera);
    let set = sight.session.runner().and_then(|runner| runner.story.set.as_ref());
    for &Prop { kind, at } in set.into_iter().flat_map(|set| &set.props) {
        let Some(sprite) = canvas.atlas.get(&format!("props/{}", <&str>::from(kind))) else { continue };
        for foot in camera.points_of(middle(at) + vec2(0.0, 0.5), sprite.size.max_elem()) {
            let depth = if kind == PropKind::Hopscotch { FLAT + 1.0 } else { foot.y - 0.5 * camera.zoom };
            canvas.put_sprite(&sprite, &Pose::at(foot - vec2(0.0, sprite.size.y * camera.zoom / 2.0), depth));
        }
    }
}
