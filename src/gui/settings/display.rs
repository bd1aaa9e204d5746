//! Keeping the real window's mode and scale in step with the settings.

use bevy::prelude::*;
use bevy::window::{Window, WindowMode};
use bevy_egui::egui::vec2;

use super::file::{DisplayMode, Settings};

#[derive(Resource, Default)]
pub struct WindowFit {
    /// The command line asked for a size, which holds until a mode is chosen in the settings.
    pub keeps_size: bool,
    /// The scale that the window has room for, if that is less than the one chosen.
    pub held_to: Option<f32>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fit_window);
}

/// The scale is the window's own, not egui's zoom, since the ground is fitted in the window's units.
fn fit_window(
    settings: Res<Settings>,
    mut fit: ResMut<WindowFit>,
    mut window: Single<&mut Window>,
    mut last_mode: Local<WindowMode>,
) {
    let mode = match settings.window {
        DisplayMode::Fullscreen if !fit.keeps_size => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
    if std::mem::replace(&mut *last_mode, mode) != mode {
        window.mode = mode;
    }
    let (pixels, display) = (window.physical_size().as_vec2(), window.resolution.base_scale_factor());
    // A minimised window has no size.
    if pixels.min_element() > 1.0 {
        let factor = settings.scale_factor(vec2(pixels.x, pixels.y), display);
        fit.held_to = Some(factor / display).filter(|&scale| f64::from(scale) < settings.scale.to_f64() - 0.005);
        if window.scale_factor() != factor {
            window.resolution.set_scale_factor_override(Some(factor));
        }
    }
}
