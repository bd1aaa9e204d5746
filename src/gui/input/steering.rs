//! Moving the camera, and changing the pace and whose view is shown.

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton, vec2};

use super::hotkeys::Hotkeys;
use super::selection::Selected;
use crate::base::TeamId;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, frame_seconds};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{ActiveSession, Viewer};
use crate::gui::app::sight::{Sight, middle};
use crate::gui::camera::director::{Director, Shot};
use crate::gui::camera::map_area::{MapArea, map_is_shown};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::keys::{Control, Keys};

/// In points a second.
const PAN_SPEED: f32 = 900.0;
/// The pointer pans within this many points of the window's edge.
const EDGE: f32 = 3.0;

pub fn plugin(app: &mut App) {
    let has_a_pace = in_state(Screen::MATCH).or_else(in_state(Screen::STORY));
    let in_match = in_state(Screen::MATCH).and_then(map_is_shown);
    let is_steered = in_state(Screen::MATCH).or_else(in_state(Screen::EDITOR));
    app.add_systems(
        Draw,
        (steer.run_if(is_steered), jump.run_if(in_match).after(steer), set_pace.run_if(has_a_pace))
            .in_set(DrawSet::Steer),
    );
}

pub fn steer(area: Res<MapArea>, hotkeys: Res<Hotkeys>, environment: Res<Environment>, camera: ResMut<MapCamera>) {
    let camera = camera.into_inner();
    let Some(map) = &area.0 else { return };
    let seconds = frame_seconds(&map.ctx).min(0.1);
    let (window, dragged, hover) = (map.ctx.viewport_rect(), map.dragged_by(PointerButton::Middle), map.hover_pos());
    let keys = Keys::of(&map.ctx);
    map.ctx.input(|input| {
        let at =
            input.pointer.hover_pos().filter(|_| input.focused && !input.pointer.any_down()).unwrap_or(window.center());
        let held = |control, arrow, is_at_edge: bool| {
            f32::from(is_at_edge || input.key_down(keys.key(control)) || input.key_down(arrow))
        };
        let heading = vec2(
            held(Control::PanRight, Key::ArrowRight, at.x >= window.right() - EDGE)
                - held(Control::PanLeft, Key::ArrowLeft, at.x < EDGE),
            held(Control::PanDown, Key::ArrowDown, at.y >= window.bottom() - EDGE)
                - held(Control::PanUp, Key::ArrowUp, at.y < EDGE),
        );
        if hotkeys.are_free && !environment.is_still && !input.modifiers.command {
            camera.pan(heading * PAN_SPEED * seconds);
        }
        if dragged {
            camera.pan(-input.pointer.delta());
        }
        let wheel = hover.map_or(1.0, |_| (input.smooth_scroll_delta().y / 250.0).exp() * input.zoom_delta());
        // Even with no wheel, a window that grew may need a closer zoom.
        camera.zoom_about(hover.unwrap_or(camera.viewport.center()), wheel);
    });
}

fn set_pace(hotkeys: Res<Hotkeys>, mut session: ResMut<ActiveSession>) {
    for control in hotkeys.controls() {
        match control {
            Control::Pause => session.pace.paused ^= true,
            Control::Slower => session.pace.shift(-1),
            Control::Faster => session.pace.shift(1),
            _ => {}
        }
    }
}

fn jump(
    (hotkeys, session, selected): (Res<Hotkeys>, Res<ActiveSession>, Res<Selected>),
    mut viewer: ResMut<Viewer>,
    mut camera: ResMut<MapCamera>,
    mut director: ResMut<Director>,
) {
    let sight = Sight::new(&session, *viewer);
    for control in hotkeys.controls() {
        match control {
            Control::Home => camera.centre = sight.home_of(viewer.team.unwrap_or(TeamId(0))),
            Control::Feeling => camera.centre = sight.most_emotional_spot().map_or(camera.centre, middle),
            Control::Follow => director.toggle_following(selected.unit()),
            Control::Director if viewer.player.is_none() => director.toggle(Shot::Action),
            // Each team in turn, and then everything.
            Control::NextView if viewer.player.is_none() => {
                viewer.team = sight.colony.teams.all().iter().map(|team| team.id).find(|&team| Some(team) > viewer.team)
            }
            _ => {}
        }
    }
}
