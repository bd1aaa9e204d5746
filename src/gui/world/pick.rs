//! Which unit or building is under the pointer.

use bevy::log::debug;
use bevy_egui::egui::{Pos2, vec2};

use super::units::FLIGHT_HEIGHT;
use crate::colony::{Building, Occupant};
use crate::gui::desk::{Desk, Selection};
use crate::gui::sight::{Creature, Sight};
use crate::gui::words;

pub fn under(at: Pos2, sight: Sight, creatures: &[Creature], desk: &Desk) -> Option<Selection> {
    let (camera, place) = (desk.camera, desk.camera.place_at(at));
    let distance = |it: &Creature| {
        let height = if it.unit.kind.flies() { FLIGHT_HEIGHT } else { 0.1 };
        camera.offset(place, sight.place_of(it) - vec2(0.0, height)).length()
    };
    let building = match sight.colony.crowd.at(camera.cell_at(at)) {
        Occupant::Building { id, .. } => sight.post::<Building>(id).filter(|(post, it)| sight.shows_building(post, it)),
        _ => None,
    };
    let reach = if building.is_some() { 0.45 } else { 0.9 };
    let near = creatures.iter().filter(|it| it.unit.indoors.is_none() && distance(it) < reach);
    let unit = near.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    if let Some(it) = unit {
        debug!("inspecting {}: {}", words::name_of(it.unit.id), words::doing(sight, it));
    }
    unit.map(|it| Selection::Unit(it.unit.id)).or(building.map(|(post, _)| Selection::Building(post.id)))
}
