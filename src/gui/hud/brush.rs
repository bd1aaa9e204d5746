//! The size of the brush, and whether it erases, while an area is being painted.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Slider, Ui};

use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::input::tools::{ActiveTool, LARGEST_BRUSH, Tool};
use crate::gui::widgets::theme;

pub fn plugin(app: &mut App) {
    let paints = |active: Res<ActiveTool>| matches!(active.tool, Some(Tool::Paint(_)));
    app.add_systems(Draw, show.in_set(DrawSet::Floating).run_if(shows_hud.and_then(paints)));
}

fn show(root: Res<RootUi>, camera: Res<MapCamera>, mut active: ResMut<ActiveTool>) {
    camera
        .corner("brush", Align2::LEFT_BOTTOM)
        .show(root.ctx(), |ui| theme::plate().show(ui, |ui| brush(ui, &mut active)));
}

fn brush(ui: &mut Ui, active: &mut ActiveTool) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut active.erasing, false, "Paint");
        ui.selectable_value(&mut active.erasing, true, "Erase").on_hover_text("E, or hold Shift");
        ui.add(Slider::new(&mut active.brush, 0..=LARGEST_BRUSH).text("Brush")).on_hover_text("[ and ]");
    });
}
