//! What can be heard from where the camera is.

use bevy_egui::egui::Pos2;

use crate::base::Cell;
use crate::gui::app::sight::{Sight, middle};
use crate::gui::camera::map_camera::MapCamera;

/// The cells beyond the view from which a sound still comes.
const MARGIN: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Earshot<'a> {
    pub sight: Sight<'a>,
    pub camera: MapCamera,
}

impl Earshot<'_> {
    /// `None` under the fog, and out of view.
    pub fn pan_of(self, cell: Cell) -> Option<f32> {
        let point = self.camera.points_of(middle(cell), MARGIN).next().filter(|_| self.sight.sees(cell))?;
        Some(self.pan_at(point))
    }

    pub fn pan_at(self, point: Pos2) -> f32 {
        (point.x - self.camera.viewport.center().x) / (self.camera.viewport.width() / 2.0)
    }

    /// The world is quieter from far out.
    pub fn nearness(self) -> f32 {
        (self.camera.zoom / 32.0).sqrt().clamp(0.4, 1.0)
    }
}
