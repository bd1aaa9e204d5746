//! How a body is held at a moment: its walk, its work, its mood, and what presses on it.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Vec2, vec2};

use super::tempo::Tempo;
use super::unit_views::{Animation, Deformation, UnitView};
use crate::colony::Doing;
use crate::emotion::Expression;

/// In cells above its shadow.
pub const FLIGHT_HEIGHT: f32 = 0.7;

/// In cells and radians.
pub struct Posture {
    pub shift: Vec2,
    pub scale: Vec2,
    pub lean: f32,
    /// Where it is going, or what it is working on.
    pub heading: Vec2,
}

impl Posture {
    pub fn of(it: &UnitView, animation: &Animation, deformation: Deformation, tempo: Tempo) -> Self {
        let (progress, heading) = (it.progress, it.heading);
        let beat = tempo.clock + (it.unit.id.0 % 64) as f32 * 0.29;
        let (mut shift, mut stretch, mut lean) = (Vec2::ZERO, 0.025 * (beat * 3.5).sin(), 0.0);
        match it.doing {
            Doing::MovingFrom(_) => {
                lean = animation.gaze.x * if animation.expression == Expression::Afraid { 0.28 } else { 0.08 };
                if !it.unit.kind.flies() {
                    let hop = (progress * TAU).sin().abs();
                    (shift.y, stretch) = (-0.11 * hop, 0.14 * (hop - 0.55));
                }
            }
            Doing::Standing | Doing::Visiting => {}
            _ => {
                let lunge = (progress * PI).sin().powi(2);
                (shift, stretch, lean) = (heading * 0.22 * lunge, -0.1 * lunge, 0.2 * heading.x * lunge);
            }
        }
        match animation.expression {
            Expression::Frozen => stretch = 0.06,
            Expression::Afraid => shift.x += 0.03 * (beat * 57.0).sin(),
            Expression::Anxious => lean += 0.06 * (beat * 9.0).sin(),
            Expression::Frustrated => stretch -= 0.1 * (beat * 12.0).sin().abs(),
            Expression::Furious => stretch += 0.05 * (beat * 20.0).sin(),
            Expression::Joyful if heading == Vec2::ZERO => shift.y -= 0.12 * (beat * 6.0).sin().max(0.0),
            Expression::Sad | Expression::Hurt => stretch -= 0.07,
            _ => {}
        }
        // A change of heart makes it start.
        stretch += 0.14 * (animation.startle * PI).sin();
        if it.unit.kind.flies() {
            shift.y += 0.06 * (beat * 5.0).sin();
        }
        let height = if it.unit.kind.flies() { FLIGHT_HEIGHT } else { 0.0 };
        let (stretch, squeeze) = (stretch * tempo.liveliness, deformation.squeeze);
        Self {
            shift: shift * tempo.liveliness - vec2(0.0, height),
            // What is pressed in on one axis bulges on the other.
            scale: vec2(1.0 - stretch - squeeze.x + 0.6 * squeeze.y, 1.0 + stretch - squeeze.y + 0.6 * squeeze.x),
            lean: lean * tempo.liveliness + 0.7 * deformation.offset.x,
            heading,
        }
    }
}
