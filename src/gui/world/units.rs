//! Units: a body, a face, a posture, and a sign of what they feel.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::canvas::{AIR, Canvas, FLAT, PaintSet, Pose, SIGNS};
use super::posture::{FLIGHT_HEIGHT, Posture};
use super::tempo::spring_in;
use super::unit_views::{self, Animation, Deformation, UnitView};
use crate::champion::Costume;
use crate::colony::{Doing, UnitKind};
use crate::emotion::Expression;
use crate::gui::app::frame::Draw;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::input::selection::Selection;
use crate::gui::widgets::gauges::arousal_colour;
use crate::gui::widgets::{art, theme};
use crate::map::Terrain;

/// A little larger than its cell, so that the face can be read.
pub const SIZE: f32 = 1.22;
/// From further out, in points to a cell, shadows and swords are too small to see.
const FINE_ZOOM: f32 = 17.0;
/// A champion stands out from its band by this much.
const CHAMPION_SIZE: f32 = 1.3;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, draw_units.in_set(PaintSet::Close));
}

fn draw_units(canvas: ResMut<Canvas>, sight: ReadSight, views: Query<(&UnitView, &Animation, &Deformation)>) {
    let (canvas, sight) = (canvas.into_inner(), sight.get());
    for (view, animation, &deformation) in views.iter().filter(|(_, animation, _)| animation.presence > 0.0) {
        let posture = Posture::of(view, animation, deformation, canvas.tempo);
        for ground in canvas.camera.points_of(view.place + deformation.offset, unit_views::MARGIN) {
            draw(canvas, sight, view, animation, &posture, ground);
            if view.unit.indoors.is_none() {
                draw_gauges(canvas, sight, view, ground, posture.shift);
            }
        }
    }
}

/// `ground` is where its body stands.
fn draw(canvas: &mut Canvas, sight: Sight, view: &UnitView, animation: &Animation, posture: &Posture, ground: Pos2) {
    let (unit, zoom, clock) = (&view.unit, canvas.camera.zoom, canvas.tempo.clock);
    let &Posture { shift, scale, lean, heading } = posture;
    let finery = view.is_champion.then(|| art::champion(view.costume));
    let Some(sprite) = canvas.atlas.get(finery.as_deref().unwrap_or(art::body(unit.kind))) else { return };
    let size = stature(view) * spring_in(animation.presence);
    let swims = !unit.kind.flies() && sight.colony.land.terrain(unit.cell) == Terrain::Water;
    // Its feet stay on the ground however it is squashed.
    let centre = ground + (shift + vec2(0.0, if swims { 0.53 } else { 0.33 } - 0.375 * scale.y * size)) * zoom;
    let depth = ground.y + 0.2 * zoom + if unit.kind.flies() { AIR } else { 0.0 };
    // In a crowd, the row in front would hide a champion.
    let depth = depth + if view.is_champion { 1.1 * zoom } else { 0.0 };
    let body =
        Pose { scale: scale * size, angle: lean, team: theme::team_colour(unit.team), ..Pose::at(centre, depth) };
    let (is_fine, doing) = (zoom >= FINE_ZOOM, view.doing);
    if is_fine && !swims {
        canvas.put("units/shadow", Pose::at(ground - vec2(0.0, 0.1 * zoom), FLAT + 2.0).sized(size));
    }
    if is_fine && animation.expression == Expression::Afraid && matches!(doing, Doing::MovingFrom(_)) {
        let wake = Pose::at(centre - heading * (0.72 + 0.06 * (clock * 22.0).sin()) * zoom, depth);
        canvas.put("effects/dash", wake.turned(heading.angle()).sized(0.7));
    }
    canvas.put_sprite(&sprite, &body);
    if animation.flash > 0.0 {
        canvas.coat(sprite.silhouette, sprite.size, &body, Color32::WHITE.gamma_multiply(0.85 * animation.flash));
    }
    canvas.put(
        art::face(animation.expression),
        Pose { centre: centre + animation.gaze * vec2(0.06, 0.025) * zoom, ..body },
    );
    if swims {
        canvas.put("units/ripple", Pose::at(ground, depth).sized(size + 0.08 * (clock * 7.0).sin()));
    } else if unit.kind == UnitKind::Warrior && is_fine && view.costume.is_none() {
        let is_striking = matches!(doing, Doing::Striking(_));
        let swing = if is_striking { 1.9 * (view.progress.sqrt() * PI).sin() } else { 0.0 };
        let hilt = centre + vec2(animation.side * 23.0 * scale.x, 12.0) / 64.0 * size * zoom;
        canvas.put("units/sword", Pose::at(hilt, depth).turned(animation.side * (0.25 + swing)).sized(size));
    }
    if animation.expression == Expression::Frozen {
        canvas.put("signs/ice", body.faded(1.0 - animation.startle));
    }
    draw_load(
        canvas,
        sight,
        view,
        animation,
        Pose { centre: centre + vec2(lean * 0.4, -0.45 * scale.y) * zoom, ..body },
    );
    if let Some(sign) = animation.sign.filter(|_| is_fine) {
        let pose = Pose::at(centre + vec2(0.36, -0.6) * zoom, SIGNS);
        canvas.put(sign, pose.sized(1.2 * spring_in(animation.sign_size * animation.presence)));
    }
}

fn stature(view: &UnitView) -> f32 {
    SIZE * match view.costume {
        Some(Costume::Teacher) => 1.75,
        Some(Costume::Cap) => 1.5,
        _ if view.is_champion => CHAMPION_SIZE,
        _ => 1.0,
    }
}

/// A load hops from the plant to the head, rides there, and is tossed into the building.
fn draw_load(canvas: &mut Canvas, sight: Sight, view: &UnitView, animation: &Animation, on_head: Pose) {
    let (load, cell, away) = match (view.doing, view.unit.load, animation.load) {
        (Doing::Harvesting(cell), Some(load), _) => (load, cell, 1.0 - view.progress),
        (Doing::Delivering(cell), None, Some(load)) => (load, cell, view.progress),
        (_, Some(load), _) => (load, view.unit.cell, 0.0),
        _ => return,
    };
    let way = (sight.toward(view.unit.cell, cell) + vec2(0.0, 0.4)) * away - vec2(0.0, 2.0 * away * (1.0 - away));
    let pose = Pose { centre: on_head.centre + way * canvas.camera.zoom, ..on_head };
    canvas.put(art::load(load), pose.sized(1.1 * (1.0 - away.powi(4))));
}

/// Its arousal or its wounds, and a ring if it is selected.
fn draw_gauges(canvas: &mut Canvas, sight: Sight, view: &UnitView, ground: Pos2, shift: Vec2) {
    let (unit, zoom) = (&view.unit, canvas.camera.zoom);
    let health = unit.hit_points as f32 / sight.colony.rules.unit(unit.kind).hit_points as f32;
    let below = ground + vec2(0.0, 0.44 - if unit.kind.flies() { FLIGHT_HEIGHT } else { 0.0 }) * zoom;
    if canvas.overlays.arousal && sight.is_privy_to(unit.team) {
        let arousal = view.arousal;
        let halo = Pose::at(ground + shift * zoom, FLAT + 1.0).tinted(arousal_colour(arousal));
        canvas.put("effects/glow", halo.sized(1.5 + 2.2 * arousal * arousal));
        canvas.gauge(below, 0.7, arousal, arousal_colour(arousal));
    } else if health < 0.5 && zoom >= 20.0 {
        canvas.gauge(below, 0.6, health, if health < 0.35 { theme::BAD } else { theme::GOOD });
    }
    if canvas.selection == Some(Selection::Unit(unit.id)) {
        let centre = ground + (shift - vec2(0.0, 0.1)) * zoom;
        canvas.over.push(Shape::circle_stroke(centre, 0.63 * stature(view) * zoom, Stroke::new(2.0, Color32::WHITE)));
    }
}
