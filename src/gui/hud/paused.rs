//! The word over a paused match.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label};

use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::session::ActiveSession;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::widgets::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, show.in_set(DrawSet::Floating).run_if(shows_hud));
}

fn show(root: Res<RootUi>, session: Res<ActiveSession>, camera: Res<MapCamera>) {
    if session.pace.paused {
        let area = camera.corner("paused", Align2::CENTER_TOP).interactable(false);
        area.show(root.ctx(), |ui| theme::plate().show(ui, |ui| ui.add(Label::new("Paused").extend())));
    }
}
