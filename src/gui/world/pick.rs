//! Which unit or building is under the pointer.

use bevy::log::debug;
use bevy_egui::egui::{Pos2, vec2};

use super::posture::FLIGHT_HEIGHT;
use crate::colony::{Building, Occupant};
use crate::gui::desk::{Desk, Selection};
use crate::gui::sight::{Creature, Sight};
use crate::gui::words;

/// In cells, from where a unit stands up to the middle of its picture.
const WAIST: f32 = 0.1;

pub fn under(at: Pos2, sight: Sight, creatures: &[Creature], desk: &Desk) -> Option<Selection> {
    let (camera, place) = (desk.camera, desk.camera.place_at(at));
    let building = match sight.colony.crowd.at(camera.cell_at(at)) {
        Occupant::Building { id, .. } => sight.post::<Building>(id).filter(|(post, it)| sight.shows_building(post, it)),
        _ => None,
    };
    let reach = if building.is_some() { 0.45 } else { 0.9 };
    let physics = desk.effects.physics.as_deref();
    let touched = physics.map_or_else(Vec::new, |physics| physics.units_near(place + vec2(0.0, WAIST), reach));
    // A unit with a body is wherever that has been pushed. The others are on their cells.
    let distance = |it: &Creature| match physics.and_then(|physics| physics.body_of(it.unit.id)) {
        Some(_) => touched.iter().find(|(id, _)| *id == it.unit.id).map(|&(_, distance)| distance),
        None => {
            let height = if it.unit.kind.flies() { FLIGHT_HEIGHT } else { WAIST };
            Some(camera.offset(place, sight.place_of(it) - vec2(0.0, height)).length())
        }
    };
    let outdoors = creatures.iter().filter(|it| it.unit.indoors.is_none());
    let near = outdoors.filter_map(|it| Some((it, distance(it).filter(|&distance| distance < reach)?)));
    let unit = near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(it, _)| it);
    if let Some(it) = unit {
        debug!("inspecting {}: {}", words::name_of(it.unit.id), words::doing(sight, it));
    }
    unit.map(|it| Selection::Unit(it.unit.id)).or(building.map(|(post, _)| Selection::Building(post.id)))
}
