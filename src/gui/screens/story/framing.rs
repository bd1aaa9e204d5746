//! Keeps the camera on a story's cast.

use bevy_egui::egui::{Rect, Vec2};

use crate::gui::app::sight::Sight;
use crate::gui::camera::map_camera::MapCamera;

/// The cells left around the cast, for their bubbles and their bands.
const MARGIN: f32 = 3.5;
/// In points to a cell: from where faces can still be read, to where the art is still sharp.
const ZOOMS: (f32, f32) = (22.0, 60.0);
/// The seconds in which the camera goes most of the way.
const LAG: f32 = 0.5;

/// Glides for `seconds`, or with none, cuts. A cast too far apart to fit is dropped for the hero.
/// If it only `cuts`, it waits until the cast nears the edge.
pub fn follow(camera: &mut MapCamera, sight: Sight, hero: &str, seconds: Option<f32>, cuts: bool) {
    let cast = sight.champions();
    let Some((_, lead)) = cast.iter().find(|(it, _)| it.mind.name() == hero).or(cast.first()) else { return };
    let anchor = sight.place_of(lead);
    let offsets: Vec<_> = cast.iter().map(|(_, it)| camera.offset(anchor, sight.place_of(it)).to_pos2()).collect();
    let bounds = Rect::from_points(&offsets).expand(MARGIN);
    let zoom = (camera.viewport.size() / bounds.size()).min_elem().clamp(ZOOMS.0, ZOOMS.1);
    let slack = (camera.viewport.size() / (2.0 * zoom) - Vec2::splat(MARGIN)).max(Vec2::ZERO);
    let target = anchor + bounds.center().to_vec2().clamp(-slack, slack);
    let in_view =
        Rect::from_center_size(camera.offset(anchor, camera.centre).to_pos2(), camera.viewport.size() / camera.zoom);
    let share = match seconds {
        None => 1.0,
        Some(_) if cuts => f32::from(
            !in_view.contains_rect(bounds.shrink(MARGIN - 1.0)) && camera.offset(camera.centre, target).length() > 2.0,
        ),
        Some(seconds) => 1.0 - (-seconds / LAG).exp(),
    };
    camera.zoom += (zoom - camera.zoom) * share;
    camera.pan(camera.offset(camera.centre, target) * share * camera.zoom);
}
