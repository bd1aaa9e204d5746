//! The map's part of the window.

use bevy::prelude::*;
use bevy_egui::egui::{Response, Sense};

use super::map_camera::MapCamera;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::session::ActiveSession;
use crate::gui::widgets::landmarks::Marked;

/// `None` in a frame that shows no map.
#[derive(Resource, Default)]
pub struct MapArea(pub Option<Response>);

pub fn plugin(app: &mut App) {
    app.init_resource::<MapArea>().add_systems(
        Draw,
        (
            (|mut area: ResMut<MapArea>| area.0 = None).in_set(DrawSet::Begin),
            take_room.in_set(DrawSet::Map).run_if(resource_exists::<ActiveSession>),
        ),
    );
}

/// That of a session.
pub fn map_is_shown(area: Res<MapArea>, session: Option<Res<ActiveSession>>) -> bool {
    area.0.is_some() && session.is_some()
}

/// A session's, or the editor's.
pub fn ground_is_shown(area: Res<MapArea>) -> bool {
    area.0.is_some()
}

pub fn take_room(root: Res<RootUi>, mut camera: ResMut<MapCamera>, mut area: ResMut<MapArea>) {
    let room = root.available_rect_before_wrap();
    if room.is_positive() {
        camera.viewport = room;
        area.0 = Some(root.interact(room, "map".into(), Sense::CLICK | Sense::DRAG).marked("Map"));
    }
}
