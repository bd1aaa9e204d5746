//! Units: a body, a face, a posture, and a sign of what they feel.

use std::f32::consts::PI;

use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::canvas::{AIR, Canvas, FLAT, Pose, SIGNS};
use super::cast::{Actor, Figure};
use super::posture::{FLIGHT_HEIGHT, Posture};
use super::tempo::spring_in;
use crate::colony::{Doing, UnitKind};
use crate::emotion::{Action, Expression};
use crate::gui::desk::{Desk, Selection};
use crate::gui::panels::gauges::arousal_colour;
use crate::gui::sight::Sight;
use crate::gui::theme;
use crate::map::Terrain;

/// A little larger than its cell, so that the face can be read.
pub(super) const SIZE: f32 = 1.22;
/// From further out, in points to a cell, shadows and swords are too small to see.
const FINE_ZOOM: f32 = 17.0;
pub const CHAMPION_ART: &str = "units/champion";
/// A champion stands out from its band by this much.
const CHAMPION_SIZE: f32 = 1.3;
const LOADS: [&str; 7] =
    ["loads/wood", "loads/wheat", "loads/stone", "loads/algae", "loads/cherry", "loads/orange", "loads/prune"];

pub fn body_art(kind: UnitKind) -> &'static str {
    ["units/worker", "units/explorer", "units/warrior"][kind as usize]
}

pub fn face_art(expression: Expression) -> &'static str {
    match expression {
        Expression::Calm => "faces/calm",
        Expression::Joyful => "faces/joyful",
        Expression::Anxious => "faces/anxious",
        Expression::Afraid => "faces/afraid",
        Expression::Frustrated => "faces/frustrated",
        Expression::Furious => "faces/furious",
        Expression::Frozen => "faces/frozen",
        Expression::Sad => "faces/sad",
        Expression::Hungry => "faces/hungry",
        Expression::Hurt => "faces/hurt",
    }
}

pub(super) fn sign_art(action: Action, expression: Expression) -> Option<&'static str> {
    Some(match (action, expression) {
        (Action::Shout, _) => "signs/shout",
        (Action::Look, _) => "signs/look",
        (Action::ReportContact | Action::ReportInjury, _) => "signs/report",
        (Action::TakeCover, _) => "signs/cover",
        (_, Expression::Frozen) => "signs/freeze",
        (_, Expression::Afraid) => "signs/fear",
        (_, Expression::Furious) => "signs/fury",
        (_, Expression::Frustrated) => "signs/frustration",
        (_, Expression::Hungry) => "signs/hungry",
        (_, Expression::Hurt) => "signs/hurt",
        _ => return None,
    })
}

/// `ground` is where its body stands.
pub(super) fn draw(canvas: &mut Canvas, sight: Sight, figure: &Figure, actor: &Actor, posture: &Posture, ground: Pos2) {
    let (unit, zoom, clock) = (figure.it.unit, canvas.camera.zoom, canvas.tempo.clock);
    let &Posture { shift, scale, lean, heading } = posture;
    let art = if figure.champion.is_some() { CHAMPION_ART } else { body_art(unit.kind) };
    let Some(sprite) = canvas.atlas.get(art) else { return };
    let size = stature(figure) * spring_in(actor.presence);
    let swims = !unit.kind.flies() && sight.colony.land.terrain(unit.cell) == Terrain::Water;
    // Its feet stay on the ground however it is squashed.
    let centre = ground + (shift + vec2(0.0, if swims { 0.53 } else { 0.33 } - 0.375 * scale.y * size)) * zoom;
    let depth = ground.y + 0.2 * zoom + if unit.kind.flies() { AIR } else { 0.0 };
    // In a crowd, the row in front would hide a champion.
    let depth = depth + if figure.champion.is_some() { 1.1 * zoom } else { 0.0 };
    let body =
        Pose { scale: scale * size, angle: lean, team: theme::team_colour(unit.team), ..Pose::at(centre, depth) };
    let (is_fine, doing) = (zoom >= FINE_ZOOM, figure.it.activity.doing);
    if is_fine && !swims {
        canvas.put("units/shadow", Pose::at(ground - vec2(0.0, 0.1 * zoom), FLAT + 2.0).sized(size));
    }
    if is_fine && actor.expression == Expression::Afraid && matches!(doing, Doing::MovingFrom(_)) {
        let wake = Pose::at(centre - heading * (0.72 + 0.06 * (clock * 22.0).sin()) * zoom, depth);
        canvas.put("effects/dash", wake.turned(heading.angle()).sized(0.7));
    }
    canvas.put_sprite(&sprite, &body);
    if actor.flash > 0.0 {
        canvas.coat(sprite.silhouette, sprite.size, &body, Color32::WHITE.gamma_multiply(0.85 * actor.flash));
    }
    canvas.put(face_art(actor.expression), Pose { centre: centre + actor.gaze * vec2(0.06, 0.025) * zoom, ..body });
    if swims {
        canvas.put("units/ripple", Pose::at(ground, depth).sized(size + 0.08 * (clock * 7.0).sin()));
    } else if unit.kind == UnitKind::Warrior && is_fine {
        let is_striking = matches!(doing, Doing::Striking(_));
        let swing = if is_striking { 1.9 * (sight.progress(&figure.it).sqrt() * PI).sin() } else { 0.0 };
        let hilt = centre + vec2(actor.side * 23.0 * scale.x, 12.0) / 64.0 * size * zoom;
        canvas.put("units/sword", Pose::at(hilt, depth).turned(actor.side * (0.25 + swing)).sized(size));
    }
    if actor.expression == Expression::Frozen {
        canvas.put("signs/ice", body.faded(1.0 - actor.startle));
    }
    draw_load(canvas, sight, figure, actor, Pose { centre: centre + vec2(lean * 0.4, -0.45 * scale.y) * zoom, ..body });
    if let Some(sign) = actor.sign.filter(|_| is_fine) {
        let pose = Pose::at(centre + vec2(0.36, -0.6) * zoom, SIGNS);
        canvas.put(sign, pose.sized(1.2 * spring_in(actor.sign_size * actor.presence)));
    }
}

fn stature(figure: &Figure) -> f32 {
    if figure.champion.is_some() { SIZE * CHAMPION_SIZE } else { SIZE }
}

/// A load hops from the plant to the head, rides there, and is tossed into the building.
fn draw_load(canvas: &mut Canvas, sight: Sight, figure: &Figure, actor: &Actor, on_head: Pose) {
    let it = &figure.it;
    let (load, cell, away) = match (it.activity.doing, it.unit.load, actor.load) {
        (Doing::Harvesting(cell), Some(load), _) => (load, cell, 1.0 - sight.progress(it)),
        (Doing::Delivering(cell), None, Some(load)) => (load, cell, sight.progress(it)),
        (_, Some(load), _) => (load, it.unit.cell, 0.0),
        _ => return,
    };
    let way = (sight.toward(it.unit.cell, cell) + vec2(0.0, 0.4)) * away - vec2(0.0, 2.0 * away * (1.0 - away));
    let pose = Pose { centre: on_head.centre + way * canvas.camera.zoom, ..on_head };
    canvas.put(LOADS[load as usize], pose.sized(1.1 * (1.0 - away.powi(4))));
}

/// Its arousal or its wounds, and a ring if it is selected.
pub(super) fn draw_gauges(canvas: &mut Canvas, sight: Sight, figure: &Figure, desk: &Desk, ground: Pos2, shift: Vec2) {
    let (unit, zoom) = (figure.it.unit, canvas.camera.zoom);
    let health = unit.hit_points as f32 / sight.colony.rules.unit(unit.kind).hit_points as f32;
    let below = ground + vec2(0.0, 0.44 - if unit.kind.flies() { FLIGHT_HEIGHT } else { 0.0 }) * zoom;
    if desk.overlays.arousal && sight.is_privy_to(unit.team) {
        let arousal = figure.it.arousal.level.to_f64() as f32;
        let halo = Pose::at(ground + shift * zoom, FLAT + 1.0).tinted(arousal_colour(arousal));
        canvas.put("effects/glow", halo.sized(1.5 + 2.2 * arousal * arousal));
        canvas.gauge(below, 0.7, arousal, arousal_colour(arousal));
    } else if health < 0.5 && zoom >= 20.0 {
        canvas.gauge(below, 0.6, health, if health < 0.35 { theme::BAD } else { theme::GOOD });
    }
    if desk.selection == Some(Selection::Unit(unit.id)) {
        let centre = ground + (shift - vec2(0.0, 0.1)) * zoom;
        canvas.over.push(Shape::circle_stroke(centre, 0.63 * stature(figure) * zoom, Stroke::new(2.0, Color32::WHITE)));
    }
}
