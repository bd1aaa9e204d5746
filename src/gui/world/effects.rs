//! What shows for a moment after an event: blows, shells, deaths, rubble and reports.

use std::collections::VecDeque;
use std::f32::consts::PI;

use bevy_egui::egui::{Shape, Stroke, Vec2, vec2};

use super::canvas::{Canvas, FLAT, Pose, SIGNS};
use crate::base::Cell;
use crate::colony::{Blow, Fact, Facts, Weapon};
use crate::emotion::Signals;
use crate::gui::camera::{middle, middle_of};
use crate::gui::sight::Sight;
use crate::gui::theme;

/// Bounds the cost of a great battle at top speed.
const MOST_EFFECTS: usize = 1024;

#[derive(Default)]
pub struct Effects(VecDeque<Effect>);

struct Effect {
    kind: Kind,
    place: Vec2,
    began: f32,
}

#[derive(Clone, Copy)]
enum Kind {
    Slash,
    Sting,
    /// With the way back to the tower.
    Shell(Vec2),
    Death,
    Conversion,
    /// With the building's size.
    Rubble(f32),
}

impl Kind {
    fn ticks(self) -> f32 {
        match self {
            Self::Slash | Self::Sting => 7.0,
            Self::Shell(_) => 14.0,
            Self::Death | Self::Conversion => 45.0,
            Self::Rubble(_) => 500.0,
        }
    }
}

impl Effects {
    /// Call it after each tick.
    pub fn observe(&mut self, sight: Sight) {
        let began = sight.game.tick() as f32;
        self.0.retain(|effect| began < effect.began + effect.kind.ticks());
        let of_blow = |blow: Blow, cell: Cell| match blow.weapon {
            Weapon::Sword(_) => Kind::Slash,
            Weapon::Sting(_) => Kind::Sting,
            Weapon::Shell => Kind::Shell(sight.toward(cell, blow.from)),
        };
        for &fact in sight.game.world().resource::<Facts>().iter() {
            let (kind, rect) = match fact {
                Fact::UnitHit { cell, blow, .. } | Fact::BuildingHit { cell, blow, .. } => {
                    (of_blow(blow, cell), cell.into())
                }
                Fact::UnitDied { cell, .. } => (Kind::Death, cell.into()),
                Fact::UnitConverted { cell, .. } => (Kind::Conversion, cell.into()),
                Fact::BuildingFell { rect, .. } => (Kind::Rubble(rect.size.into()), rect),
                _ => continue,
            };
            if sight.sees(rect.corner) {
                self.0.push_back(Effect { kind, place: middle_of(rect), began });
            }
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_EFFECTS));
    }

    pub fn draw(&self, canvas: &mut Canvas, sight: Sight) {
        let zoom = canvas.camera.zoom;
        for effect in &self.0 {
            let age = ((sight.now - effect.began) / effect.kind.ticks()).clamp(0.0, 1.0);
            for point in canvas.camera.points_of(effect.place, 6.0) {
                let (pose, risen) = (Pose::at(point, SIGNS), Pose::at(point - vec2(0.0, 1.3 * age * zoom), SIGNS));
                match effect.kind {
                    Kind::Slash => canvas.put(
                        "effects/slash",
                        Pose { angle: effect.began + age, ..pose }.sized(0.9).faded(2.0 - 2.0 * age),
                    ),
                    Kind::Sting => canvas.put("effects/burst", pose.sized(0.3 + 0.3 * age)),
                    Kind::Shell(back) if age < 0.5 => {
                        let flown = 2.0 * age;
                        let centre = point + (back * (1.0 - flown) - vec2(0.0, (flown * PI).sin() * 1.2)) * zoom;
                        canvas.put("effects/shell", Pose { centre, ..pose });
                    }
                    Kind::Shell(_) => canvas.put("effects/burst", pose.sized(1.5 * age).faded(4.0 - 4.0 * age)),
                    Kind::Death => canvas.put("effects/ghost", risen.faded(2.0 - 2.0 * age)),
                    Kind::Conversion => canvas.put("signs/convert", risen.sized(1.5)),
                    Kind::Rubble(size) => {
                        canvas.put(
                            "buildings/rubble",
                            Pose::at(point, FLAT - 1.0).sized(size / 2.0).faded(4.0 - 4.0 * age),
                        );
                        if age < 0.08 {
                            canvas.put("effects/smoke", pose.sized(size * (0.8 + 8.0 * age)).faded(1.0 - age / 0.08));
                        }
                    }
                }
            }
        }
        let signals = sight.game.world().resource::<Signals>();
        for report in sight.privy_teams().flat_map(|team| signals.reports(team.id)) {
            let age = (sight.now - report.made as f32) / 25.0;
            for point in canvas.camera.points_of(middle(report.cell), 2.0).filter(|_| age < 1.0) {
                let colour = if report.is_injury { theme::BAD } else { theme::TEXT };
                canvas.over.push(Shape::circle_stroke(
                    point,
                    (0.4 + age) * zoom,
                    Stroke::new(2.0, colour.gamma_multiply(1.0 - age.max(0.0))),
                ));
            }
        }
    }
}
