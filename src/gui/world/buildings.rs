//! Buildings and sites, as they are or as they were last seen.

use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::canvas::{Canvas, FLAT, Pose, SIGNS};
use crate::colony::{Building, BuildingKind, Order, Post, Project, Sighting};
use crate::gui::camera::middle_of;
use crate::gui::desk::{Desk, Selection};
use crate::gui::sight::Sight;
use crate::gui::{theme, words};

/// The rules can give a building more levels than it has pictures.
pub fn art_of(kind: BuildingKind, level: u8) -> String {
    let has_levels = !matches!(kind, BuildingKind::Swarm | BuildingKind::Wall | BuildingKind::Market);
    format!("buildings/{}_{}", kind.name(), if has_levels { level.clamp(1, 3) } else { 1 })
}

pub fn draw(canvas: &mut Canvas, sight: Sight, desk: &Desk) {
    for (post, building) in sight.buildings() {
        for centre in canvas.camera.points_of(middle_of(building.rect), f32::from(building.rect.size)) {
            draw_in_sight(
                canvas,
                sight,
                (post, building),
                centre,
                desk.selection == Some(Selection::Building(post.id)),
            );
        }
    }
    for (&id, seen) in sight.viewer.iter().flat_map(|team| &team.view.sightings) {
        if sight.post(id).is_none_or(|(post, building)| !sight.shows_building(post, building)) {
            draw_likeness(canvas, seen, Color32::from_gray(160));
        }
    }
    for order in &desk.pending {
        if let (&Order::Build { kind, corner }, Some(team)) = (order, desk.player) {
            let rect = crate::base::Rect::new(corner, sight.colony.rules.level(kind, 1).size);
            draw_likeness(canvas, &Sighting { team, kind, level: 1, rect, finished: false }, Color32::WHITE);
        }
    }
}

pub fn draw_likeness(canvas: &mut Canvas, seen: &Sighting, tint: Color32) {
    for centre in canvas.camera.points_of(middle_of(seen.rect), f32::from(seen.rect.size)) {
        draw_body(canvas, seen, centre, tint, f32::from(seen.finished));
    }
}

/// A site shows the plan faintly, and fills it from the ground up.
fn draw_body(canvas: &mut Canvas, it: &Sighting, centre: Pos2, tint: Color32, built: f32) {
    let Some(sprite) = canvas.atlas.get(&art_of(it.kind, it.level)) else { return };
    let (size, zoom) = (f32::from(it.rect.size), canvas.camera.zoom);
    let scale = size / sprite.size.x;
    let roof = vec2(0.0, (sprite.size.y * scale - size) / 2.0 * zoom);
    let pose = Pose {
        team: theme::team_colour(it.team),
        tint,
        ..Pose::at(centre - roof, centre.y + (size / 2.0 - 0.6) * zoom)
    }
    .sized(scale);
    if !it.finished {
        canvas.put("buildings/site", Pose { tint, ..Pose::at(centre, FLAT) }.sized(size / 2.0));
        canvas.put_lower(sprite, pose.faded(0.35), 1.0);
    }
    canvas.put_lower(sprite, pose, built);
}

fn draw_in_sight(
    canvas: &mut Canvas,
    sight: Sight,
    (post, building): (&Post, &Building),
    centre: Pos2,
    is_selected: bool,
) {
    let &Building { kind, level, rect, works, .. } = building;
    let (size, zoom, rules) = (f32::from(rect.size), canvas.camera.zoom, sight.colony.rules);
    let footprint = Rect::from_center_size(centre, Vec2::splat(size * zoom));
    let progress = works.map(|works| works.delivered() as f32 / works.total.max(1) as f32);
    let finished = works.is_none_or(|works| works.project == Project::Repair);
    let is_struck = building.last_hit.is_some_and(|(_, tick)| sight.now < (tick + 4) as f32);
    let tint = if is_struck { Color32::from_rgb(255, 190, 180) } else { Color32::WHITE };
    let built = progress.filter(|_| !finished).map_or(1.0, |share| share * 0.9);
    draw_body(canvas, &Sighting { team: post.team, kind, level, rect, finished }, centre, tint, built);

    let health = building.hit_points as f32 / building.plan(rules).hit_points as f32;
    if finished && health < 1.0 {
        let depth = centre.y + (size / 2.0 - 0.6) * zoom;
        canvas.put("buildings/cracks", Pose::at(centre, depth).sized(size / 2.0).faded(1.6 * (1.0 - health)));
        canvas.gauge(
            footprint.center_bottom(),
            size * 0.7,
            health,
            if health < 0.4 { theme::BAD } else { theme::GOOD },
        );
        if health < 0.5 {
            let rise = (sight.now / 40.0 + post.id.0 as f32 * 0.37).fract();
            canvas.put(
                "effects/smoke",
                Pose::at(centre - vec2(-0.3, 1.8) * rise * zoom, SIGNS).sized(0.7 + rise).faded(1.0 - rise),
            );
        }
    } else if let Some(progress) = progress {
        canvas.gauge(footprint.center_bottom(), size * 0.7, progress, theme::team_colour(post.team));
    }
    let sign = Pose::at(footprint.right_top() + vec2(-0.3, 0.1) * zoom, SIGNS).sized(1.3);
    if sight.is_privy_to(post.team) && post.staff == 0 && words::stall(post, building, rules).is_some() {
        canvas.put("signs/stalled", sign);
    } else if works.is_some_and(|works| works.project == Project::Upgrade) {
        canvas.put("signs/upgrade", sign);
    }
    if is_selected {
        canvas.under.push(Shape::rect_stroke(footprint, 6, Stroke::new(2.0, Color32::WHITE), StrokeKind::Outside));
        if let Some(gun) = &building.plan(rules).gun {
            let range = footprint.expand(f32::from(gun.range) * zoom);
            canvas.over.push(Shape::rect_stroke(range, 12, Stroke::new(1.0, Color32::WHITE), StrokeKind::Middle));
        }
    }
}
