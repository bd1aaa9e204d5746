//! Selecting the flag, unit or building that is clicked.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2, vec2};

use super::posture::FLIGHT_HEIGHT;
use super::unit_views::{Deformation, UnitViews};
use crate::base::UnitId;
use crate::colony::{Building, Occupant};
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::screen::Screen;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::director::{Director, Shot};
use crate::gui::camera::map_area::MapArea;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::input::flags::{FlagGrip, ShownFlag};
use crate::gui::input::selection::{Selected, Selection};
use crate::gui::input::tools::{ActiveTool, press_on, use_tool};
use crate::gui::widgets::words;
use crate::runtime::SeenUnit;

/// In cells, from where a unit stands up to the middle of its picture.
const WAIST: f32 = 0.1;

pub fn plugin(app: &mut App) {
    let is_empty_handed = in_state(Screen::MATCH).and_then(|active: Res<ActiveTool>| active.tool.is_none());
    app.add_systems(Draw, select.in_set(DrawSet::Steer).before(use_tool).run_if(is_empty_handed));
}

fn select(
    (sight, area, camera): (ReadSight, Res<MapArea>, Res<MapCamera>),
    (views, deformations): (Res<UnitViews>, Query<&Deformation>),
    mut selected: ResMut<Selected>,
    mut grip: ResMut<FlagGrip>,
    mut director: ResMut<Director>,
) {
    let (sight, Some(map)) = (sight.get(), &area.0) else { return };
    selected.0.take_if(|_| map.secondary_clicked());
    let Some(at) = press_on(map) else { return };
    // Or the director would carry the viewer away from what they have just clicked.
    if director.shot() == Shot::Action {
        director.take(Shot::Free);
    }
    let pushed =
        |id| views.entities.get(&id).and_then(|&it| deformations.get(it).ok()).map_or(Vec2::ZERO, |it| it.offset);
    // A flag comes first, since it can be dragged off whatever it hides.
    (selected.0, grip.0) = match ShownFlag::under(at, sight, *camera) {
        Some((it, to_foot)) => (Some(Selection::Flag(it.id)), Some(to_foot)),
        None => (under(at, sight, *camera, pushed), None),
    };
}

/// A unit is wherever its body has been `pushed`.
fn under(at: Pos2, sight: Sight, camera: MapCamera, pushed: impl Fn(UnitId) -> Vec2) -> Option<Selection> {
    let building = match sight.colony.occupancy.at(camera.cell_at(at)) {
        Occupant::Building { id, .. } => {
            sight.employer::<Building>(id).filter(|(employer, it)| sight.shows_building(employer, it))
        }
        _ => None,
    };
    let reach = if building.is_some() { 0.45 } else { 0.9 };
    let distance = |it: &SeenUnit| {
        let height = if it.unit.kind.flies() { FLIGHT_HEIGHT } else { WAIST };
        camera.offset(camera.place_at(at), sight.place_of(it) + pushed(it.unit.id) - vec2(0.0, height)).length()
    };
    let units = sight.units();
    let outdoors = units.iter().filter(|it| it.unit.indoors.is_none());
    let near = outdoors.map(|it| (it, distance(it))).filter(|&(_, distance)| distance < reach);
    let unit = near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(it, _)| it);
    if let Some(it) = unit {
        debug!("inspecting {}: {}", words::name_of(it.unit.id), words::doing(sight, it));
    }
    unit.map(|it| Selection::Unit(it.unit.id)).or(building.map(|(employer, _)| Selection::Building(employer.id)))
}
