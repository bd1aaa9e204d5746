//! The map from far out: plain shapes in the teams' colours, named towns, and armies with their numbers.

use std::collections::BTreeMap;

use bevy_egui::egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::buildings::draw_selection;
use super::canvas::{AIR, Canvas, Pose};
use super::cast::Figure;
use crate::base::TeamId;
use crate::colony::{Building, BuildingKind, Project, Sighting, UnitKind};
use crate::gui::camera::{Camera, middle_of};
use crate::gui::desk::{Desk, Selection};
use crate::gui::panels::gauges::arousal_colour;
use crate::gui::sight::Sight;
use crate::gui::theme;

/// By `UnitKind`, each with its least size in points.
const MARKERS: [(&str, f32); 3] = [("map/worker", 7.5), ("map/explorer", 10.0), ("map/warrior", 11.5)];
/// By `BuildingKind`. A wall has none.
const EMBLEMS: [&str; 10] = [
    "map/swarm",
    "map/inn",
    "map/hospital",
    "map/barracks",
    "map/tower",
    "map/school",
    "map/racetrack",
    "map/pool",
    "",
    "map/market",
];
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

/// Its tags keep clear of what is `taken`.
pub fn draw(
    canvas: &mut Canvas,
    painter: &Painter,
    sight: Sight,
    figures: &[Figure],
    desk: &Desk,
    mut taken: Vec<Rect>,
) {
    let (camera, mut towns) = (canvas.camera, BTreeMap::new());
    let remembered = sight.viewer.iter().flat_map(|team| team.view.sightings.values().copied());
    let in_sight = sight.buildings().map(|(post, it)| {
        let finished = it.works.is_none_or(|works| works.project != Project::New);
        Sighting { team: post.team, kind: it.kind, level: it.level, rect: it.rect, finished }
    });
    for it in remembered.chain(in_sight) {
        draw_building(canvas, &it);
        if it.kind == BuildingKind::Swarm {
            towns.entry(it.team).or_insert(it.rect);
        }
    }
    if let Some(Selection::Building(id)) = desk.selection
        && let Some((_, it)) = sight.post::<Building>(id)
    {
        camera.points_of(middle_of(it.rect), 8.0).for_each(|centre| draw_selection(canvas, sight, it, centre));
    }
    draw_units(canvas, sight, figures, desk);
    for Army { team, place, warriors } in armies(camera, figures) {
        for point in camera.points_of(place, 0.0) {
            let text = format!("{warriors} warriors");
            draw_tag(canvas, painter, text, team, point - vec2(0.0, 2.5 * camera.zoom + 10.0), &mut taken);
        }
    }
    for (team, swarm) in towns {
        for point in camera.points_of(middle_of(swarm), 0.0) {
            let below = point + vec2(0.0, f32::from(swarm.size) / 2.0 * camera.zoom + 11.0);
            draw_tag(canvas, painter, theme::team_name(team).to_uppercase(), team, below, &mut taken);
        }
    }
}

fn draw_building(canvas: &mut Canvas, it: &Sighting) {
    let size = f32::from(it.rect.size);
    for centre in canvas.camera.points_of(middle_of(it.rect), size) {
        let pose = Pose::at(centre, AIR).sized(size);
        let block = pose.tinted(theme::team_colour(it.team));
        canvas.put(if it.finished { "map/building" } else { "map/site" }, block);
        if it.finished && size * canvas.camera.zoom >= LEAST_EMBLEM {
            canvas.put(EMBLEMS[it.kind as usize], pose);
        }
    }
}

fn draw_units(canvas: &mut Canvas, sight: Sight, figures: &[Figure], desk: &Desk) {
    let (camera, markers) = (canvas.camera, MARKERS.map(|(name, points)| (canvas.atlas.get(name), points)));
    for Figure { it, place, champion } in figures.iter().filter(|figure| figure.it.unit.indoors.is_none()) {
        let (sprite, points) =
            if champion.is_some() { (canvas.atlas.get("map/champion"), 18.0) } else { markers[it.unit.kind as usize] };
        let Some(sprite) = sprite else { continue };
        let size = points / camera.zoom.min(7.0);
        for point in camera.points_of(*place, 1.0) {
            if desk.overlays.arousal && sight.is_privy_to(it.unit.team) {
                let colour = arousal_colour(it.arousal.level.to_f64() as f32);
                canvas.put("effects/glow", Pose::at(point, AIR + 1.0).tinted(colour).sized(3.0 * size));
            }
            let pose = Pose::at(point, AIR + points).tinted(theme::team_colour(it.unit.team));
            canvas.put_sprite(&sprite, &pose.sized(size));
            if desk.selection == Some(Selection::Unit(it.unit.id)) {
                canvas.over.push(Shape::circle_stroke(point, 10.0, Stroke::new(2.0, Color32::WHITE)));
            }
        }
    }
}

/// The largest first.
fn armies(camera: Camera, figures: &[Figure]) -> Vec<Army> {
    let mut squares: BTreeMap<_, (Vec2, u32)> = BTreeMap::new();
    for Figure { it, place, .. } in figures {
        if it.unit.kind == UnitKind::Warrior && it.unit.indoors.is_none() {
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
fn draw_tag(canvas: &mut Canvas, painter: &Painter, text: String, team: TeamId, centre: Pos2, taken: &mut Vec<Rect>) {
    let fade = |colour: Color32| colour.gamma_multiply(canvas.opacity);
    let (ink, paper) =
        (fade(theme::team_colour(team).lerp_to_gamma(Color32::WHITE, 0.4)), fade(theme::PANEL.gamma_multiply(0.88)));
    let galley = painter.layout_no_wrap(text, FontId::proportional(12.0), ink);
    let size = galley.size() + vec2(10.0, 2.0);
    let room = canvas.camera.view.shrink2(size / 2.0 + Vec2::splat(2.0));
    let wanted = Rect::from_center_size(centre.min(room.max).max(room.min), size);
    let places = [0.0, -1.0, 1.0, -2.0].map(|rows| wanted.translate(vec2(0.0, rows * (wanted.height() + 6.0))));
    let Some(tag) = places.into_iter().find(|&tag| taken.iter().all(|other| !other.intersects(tag))) else { return };
    taken.push(tag);
    canvas
        .over
        .extend([Shape::rect_filled(tag, 6, paper), Shape::galley(tag.center() - galley.size() / 2.0, galley, ink)]);
}
