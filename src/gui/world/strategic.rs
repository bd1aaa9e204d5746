//! The map from far out: plain shapes in the teams' colours, named towns, and armies with their numbers.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, FontId, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use enum_map::EnumMap;

use super::buildings::draw_selection;
use super::canvas::{AIR, Canvas, PaintSet, Pose};
use crate::base::TeamId;
use crate::colony::{Building, BuildingKind, Project, Sighting, UnitKind};
use crate::gui::app::frame::Draw;
use crate::gui::app::sight::{ReadSight, Sight, middle_of};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::input::selection::Selection;
use crate::gui::widgets::gauges::arousal_colour;
use crate::gui::widgets::theme;
use crate::runtime::SeenUnit;

/// In points. A smaller building has no room for its emblem.
const LEAST_EMBLEM: f32 = 11.0;
const LEAST_ARMY: u32 = 5;
/// In cells. Warriors are counted in squares of this side, and groups within twice this join up.
const MUSTER: u16 = 6;

struct Army {
    team: TeamId,
    place: Vec2,
    warriors: u32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(PaintSet::Far));
}

/// With its least size in points.
fn marker(kind: UnitKind) -> (&'static str, f32) {
    match kind {
        UnitKind::Worker => ("map/worker", 7.5),
        UnitKind::Explorer => ("map/explorer", 10.0),
        UnitKind::Warrior => ("map/warrior", 11.5),
    }
}

fn draw(canvas: ResMut<Canvas>, sight: ReadSight) {
    let (canvas, sight) = (canvas.into_inner(), sight.get());
    let outdoors = sight.units().into_iter().filter(|it| it.unit.indoors.is_none()).map(|it| (it, sight.place_of(&it)));
    let figures: &Vec<_> = &outdoors.filter(|&(_, place)| canvas.camera.shows(place, 2.0)).collect();
    let (camera, mut towns) = (canvas.camera, BTreeMap::new());
    let remembered = sight.viewer.iter().flat_map(|team| team.view.sightings.values().copied());
    let in_sight = sight.buildings().map(|(employer, it)| {
        let finished = it.works.is_none_or(|works| works.project != Project::New);
        Sighting { team: employer.team, kind: it.kind, level: it.level, rect: it.rect, finished }
    });
    for it in remembered.chain(in_sight) {
        draw_building(canvas, &it);
        if it.kind == BuildingKind::Swarm {
            towns.entry(it.team).or_insert(it.rect);
        }
    }
    if let Some(Selection::Building(id)) = canvas.selection
        && let Some((_, it)) = sight.employer::<Building>(id)
    {
        camera.points_of(middle_of(it.rect), 8.0).for_each(|centre| draw_selection(canvas, sight, it, centre));
    }
    draw_units(canvas, sight, figures);
    for Army { team, place, warriors } in armies(camera, figures) {
        for point in camera.points_of(place, 0.0) {
            let text = format!("{warriors} warriors");
            draw_tag(canvas, text, team, point - vec2(0.0, 2.5 * camera.zoom + 10.0));
        }
    }
    for (team, swarm) in towns {
        for point in camera.points_of(middle_of(swarm), 0.0) {
            let below = point + vec2(0.0, f32::from(swarm.size) / 2.0 * camera.zoom + 11.0);
            draw_tag(canvas, theme::team_name(team).to_uppercase(), team, below);
        }
    }
}

fn draw_building(canvas: &mut Canvas, it: &Sighting) {
    let size = f32::from(it.rect.size);
    for centre in canvas.camera.points_of(middle_of(it.rect), size) {
        let pose = Pose::at(centre, AIR).sized(size);
        let block = pose.tinted(theme::team_colour(it.team));
        canvas.put(if it.finished { "map/building" } else { "map/site" }, block);
        if it.finished && it.kind != BuildingKind::Wall && size * canvas.camera.zoom >= LEAST_EMBLEM {
            canvas.put(&format!("map/{}", it.kind.name()), pose);
        }
    }
}

fn draw_units(canvas: &mut Canvas, sight: Sight, figures: &[(SeenUnit, Vec2)]) {
    let (camera, champions) = (canvas.camera, sight.champions());
    let markers = EnumMap::from_fn(marker).map(|_, (name, points)| (canvas.atlas.get(name), points));
    for (it, place) in figures {
        let is_champion = champions.iter().any(|(champion, _)| champion.unit == it.unit.id);
        let (sprite, points) =
            if is_champion { (canvas.atlas.get("map/champion"), 18.0) } else { markers[it.unit.kind] };
        let Some(sprite) = sprite else { continue };
        let size = points / camera.zoom.min(7.0);
        for point in camera.points_of(*place, 1.0) {
            if canvas.overlays.arousal && sight.is_privy_to(it.unit.team) {
                let colour = arousal_colour(it.arousal.level.to_f64() as f32);
                canvas.put("effects/glow", Pose::at(point, AIR + 1.0).tinted(colour).sized(3.0 * size));
            }
            let pose = Pose::at(point, AIR + points).tinted(theme::team_colour(it.unit.team));
            canvas.put_sprite(&sprite, &pose.sized(size));
            if canvas.selection == Some(Selection::Unit(it.unit.id)) {
                canvas.over.push(Shape::circle_stroke(point, 10.0, Stroke::new(2.0, Color32::WHITE)));
            }
        }
    }
}

/// The largest first.
fn armies(camera: MapCamera, figures: &[(SeenUnit, Vec2)]) -> Vec<Army> {
    let mut squares: BTreeMap<_, (Vec2, u32)> = BTreeMap::new();
    for (it, place) in figures {
        if it.unit.kind == UnitKind::Warrior {
            let (sum, count) =
                squares.entry((it.unit.team, it.unit.cell.x / MUSTER, it.unit.cell.y / MUSTER)).or_default();
            (*sum, *count) = (*sum + *place, *count + 1);
        }
    }
    let mut groups: Vec<Army> = squares
        .into_iter()
        .map(|((team, ..), (sum, warriors))| Army { team, place: sum / warriors as f32, warriors })
        .collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.warriors));
    let mut armies: Vec<Army> = Vec::new();
    for group in groups {
        let is_near = |army: &&mut Army| {
            army.team == group.team && camera.offset(army.place, group.place).length() < 2.0 * f32::from(MUSTER)
        };
        match armies.iter_mut().find(is_near) {
            Some(army) => {
                army.warriors += group.warriors;
                army.place += camera.offset(army.place, group.place) * group.warriors as f32 / army.warriors as f32;
            }
            None => armies.push(group),
        }
    }
    armies.retain(|army| army.warriors >= LEAST_ARMY);
    armies.sort_by_key(|army| std::cmp::Reverse(army.warriors));
    armies
}

/// It goes up or down a place if it would cover another, and failing that is left out.
fn draw_tag(canvas: &mut Canvas, text: String, team: TeamId, centre: Pos2) {
    let fade = |colour: Color32| colour.gamma_multiply(canvas.opacity);
    let (ink, paper) =
        (fade(theme::team_colour(team).lerp_to_gamma(Color32::WHITE, 0.4)), fade(theme::PANEL.gamma_multiply(0.88)));
    let galley = canvas.painter.layout_no_wrap(text, FontId::proportional(12.0), ink);
    let size = galley.size() + vec2(10.0, 2.0);
    let room = canvas.camera.viewport.shrink2(size / 2.0 + Vec2::splat(2.0));
    let wanted = Rect::from_center_size(centre.min(room.max).max(room.min), size);
    let places = [0.0, -1.0, 1.0, -2.0].map(|rows| wanted.translate(vec2(0.0, rows * (wanted.height() + 6.0))));
    let Some(tag) = places.into_iter().find(|&tag| canvas.labels.iter().all(|other| !other.intersects(tag))) else {
        return;
    };
    canvas.labels.push(tag);
    canvas
        .over
        .extend([Shape::rect_filled(tag, 6, paper), Shape::galley(tag.center() - galley.size() / 2.0, galley, ink)]);
}
