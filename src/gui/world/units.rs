//! Units: a body, a face, a posture, and a sign of what they feel.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Shape, Stroke, Vec2, vec2};

use super::canvas::{AIR, Canvas, FLAT, Pose, SIGNS};
use crate::champion::Champion;
use crate::colony::{Doing, UnitKind};
use crate::emotion::{Action, Expression};
use crate::gui::desk::{Desk, Selection};
use crate::gui::panels::gauges::arousal_colour;
use crate::gui::sight::{Creature, Sight};
use crate::gui::theme;
use crate::map::Terrain;

/// In cells above its shadow.
pub const FLIGHT_HEIGHT: f32 = 0.7;
/// A little larger than its cell, so that the face can be read.
const SIZE: f32 = 1.15;
/// From far out a unit keeps this size on screen, or armies would vanish into the grass.
const LEAST_POINTS: f32 = 15.0;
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

fn sign_art(action: Action, expression: Expression) -> Option<&'static str> {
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

/// How a body is held at this moment, in cells and radians.
struct Posture {
    shift: Vec2,
    stretch: f32,
    lean: f32,
    /// Where it is going, or what it is working on.
    heading: Vec2,
}

fn posture(sight: Sight, it: &Creature, expression: Expression) -> Posture {
    let (progress, beat) = (sight.progress(it), sight.now + (it.unit.id.0 % 64) as f32 * 7.3);
    let mut posture =
        Posture { shift: Vec2::ZERO, stretch: 0.025 * (beat * 0.14).sin(), lean: 0.0, heading: Vec2::ZERO };
    match it.activity.doing {
        Doing::MovingFrom(from) => {
            let hop = (progress * TAU).sin().abs();
            posture.heading = sight.toward(from, it.unit.cell).normalized();
            posture.lean = posture.heading.x * if expression == Expression::Afraid { 0.28 } else { 0.08 };
            if !it.unit.kind.flies() {
                (posture.shift.y, posture.stretch) = (-0.11 * hop, 0.14 * (hop - 0.55));
            }
        }
        Doing::Harvesting(cell) | Doing::Delivering(cell) | Doing::Clearing(cell) | Doing::Striking(cell) => {
            let lunge = (progress * PI).sin().powi(2);
            posture.heading = sight.toward(it.unit.cell, cell).normalized();
            (posture.shift, posture.stretch, posture.lean) =
                (posture.heading * 0.22 * lunge, -0.1 * lunge, 0.2 * posture.heading.x * lunge);
        }
        Doing::Standing | Doing::Visiting => {}
    }
    match expression {
        Expression::Frozen => posture.stretch = 0.06,
        Expression::Afraid => posture.shift.x += 0.03 * (beat * 2.3).sin(),
        Expression::Frustrated => posture.stretch -= 0.1 * (beat * 0.5).sin().abs(),
        Expression::Sad | Expression::Hurt => posture.stretch -= 0.07,
        _ => {}
    }
    if it.unit.kind.flies() {
        posture.shift.y += 0.06 * (beat * 0.2).sin() - FLIGHT_HEIGHT;
    }
    posture
}

pub fn draw(canvas: &mut Canvas, sight: Sight, it: &Creature, champion: Option<&Champion>, desk: &Desk) {
    let (unit, zoom) = (it.unit, canvas.camera.zoom);
    let (art, stature) = if champion.is_some() { (CHAMPION_ART, CHAMPION_SIZE) } else { (body_art(unit.kind), 1.0) };
    for ground in canvas.camera.points_of(sight.place_of(it), 2.0).filter(|_| unit.indoors.is_none()) {
        let expression = champion.map_or_else(|| sight.expression(it), |own| sight.champion_expression(own, it));
        let Posture { shift, stretch, lean, heading } = posture(sight, it, expression);
        let swims = !unit.kind.flies() && sight.colony.land.terrain(canvas.camera.cell_at(ground)) == Terrain::Water;
        let centre = ground + (shift + vec2(0.0, if swims { 0.1 } else { -0.1 - stretch * 0.4 })) * zoom;
        let depth = ground.y + 0.2 * zoom + if unit.kind.flies() { AIR } else { 0.0 };
        // In a crowd, the row in front would hide a champion.
        let depth = depth + if champion.is_some() { 1.1 * zoom } else { 0.0 };
        let body = Pose {
            scale: vec2(1.0 - stretch, 1.0 + stretch) * SIZE.max(LEAST_POINTS / zoom) * stature,
            angle: lean,
            team: theme::team_colour(unit.team),
            ..Pose::at(centre, depth)
        };
        if !swims {
            canvas.put("units/shadow", Pose::at(ground - vec2(0.0, 0.1 * zoom), FLAT + 2.0).sized(SIZE));
        }
        canvas.put(art, body);
        canvas.put(face_art(expression), Pose { centre: centre + heading * vec2(0.05, 0.02) * zoom, ..body });
        if swims {
            canvas.put("units/ripple", Pose::at(ground, depth).sized(SIZE + 0.08 * (sight.now * 0.3).sin()));
        } else if unit.kind == UnitKind::Warrior {
            let side = if heading.x < 0.0 { -1.0 } else { 1.0 };
            let swing = if matches!(it.activity.doing, Doing::Striking(_)) {
                1.9 * (sight.progress(it).sqrt() * PI).sin()
            } else {
                0.0
            };
            let hilt = centre + vec2(side * 23.0, 12.0) / 64.0 * SIZE * stature * zoom;
            canvas.put("units/sword", Pose { angle: side * (0.25 + swing), ..Pose::at(hilt, depth).sized(SIZE) });
        }
        if expression == Expression::Frozen {
            canvas.put("signs/ice", body);
        }
        if let Some(load) = unit.load {
            canvas
                .put(LOADS[load as usize], Pose { centre: centre + vec2(lean * 0.4, -0.42) * zoom, ..body }.sized(1.1));
        }
        let is_privy = sight.is_privy_to(unit.team);
        if let Some(sign) = sign_art(it.decision.chosen, expression).filter(|_| is_privy && zoom >= 14.0) {
            canvas.put(sign, Pose::at(centre + vec2(0.3, -0.58) * zoom, SIGNS).sized(1.1));
        }

        let health = unit.hit_points as f32 / sight.colony.rules.unit(unit.kind).hit_points as f32;
        let below = ground + vec2(0.0, 0.5 * zoom);
        if desk.overlays.arousal && is_privy {
            let arousal = it.arousal.level.to_f64() as f32;
            canvas.gauge(below, 0.8, arousal, arousal_colour(arousal));
        } else if health < 0.5 && zoom >= 20.0 {
            canvas.gauge(below, 0.6, health, if health < 0.35 { theme::BAD } else { theme::GOOD });
        }
        if desk.selection == Some(Selection::Unit(unit.id)) {
            canvas.over.push(Shape::circle_stroke(centre, 0.72 * stature * zoom, Stroke::new(2.0, Color32::WHITE)));
        }
    }
}
