//! Keeps the camera on a story's cast.

use bevy_egui::egui::{Rect, Vec2};

use crate::gui::camera::Camera;
use crate::gui::sight::Sight;

/// The cells left around the cast, for their bubbles and their bands.
const MARGIN: f32 = 3.5;
/// In points to a cell: from where faces can still be read, to where the art is still sharp.
const ZOOMS: (f32, f32) = (22.0, 60.0);
/// The seconds in which the camera goes most of the way.
const LAG: f32 = 0.5;

/// Glides for `seconds`, or with none, cuts. A cast too far apart to fit is dropped for the hero.
pub fn follow(camera: &mut Camera, sight: Sight, hero: &str, seconds: Option<f32>) {
    let cast = sight.champions();
    let Some((_, lead)) = cast.iter().find(|(it, _)| it.mind.name() == hero).or(cast.first()) else { return };
    let anchor = sight.place_of(lead);
    let offsets: Vec<_> = cast.iter().map(|(_, it)| camera.offset(anchor, sight.place_of(it)).to_pos2()).collect();
    let bounds = Rect::from_points(&offsets).expand(MARGIN);
    let zoom = (camera.view.size() / bounds.size()).min_elem().clamp(ZOOMS.0, ZOOMS.1);
    let slack = (camera.view.size() / (2.0 * zoom) - Vec2::splat(MARGIN)).max(Vec2::ZERO);
    let target = anchor + bounds.center().to_vec2().clamp(-slack, slack);
    let share = seconds.map_or(1.0, |seconds| 1.0 - (-seconds / LAG).exp());
    camera.zoom += (zoom - camera.zoom) * share;
    camera.pan(camera.offset(camera.centre, target) * share * camera.zoom);
}
