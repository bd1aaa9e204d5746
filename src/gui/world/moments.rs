//! What shows for a moment after an event: blows, shells, births, deaths, ruins and reports.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::buildings::{Sites, draw_body};
use super::canvas::{AIR, Canvas, FLAT, Pose, SIGNS};
use super::units::{SIZE, body_art};
use crate::base::{Cell, TeamId};
use crate::colony::{Blow, Fact, Facts, Sighting, UnitKind, Weapon};
use crate::emotion::Signals;
use crate::gui::camera::{middle, middle_of};
use crate::gui::sight::Sight;
use crate::gui::theme;

/// Bounds the cost of a great battle at top speed.
const MOST_MOMENTS: usize = 1024;
/// In ticks.
pub const SHELL_FLIGHT: f32 = 8.0;
const BURST: f32 = 12.0;
const COLLAPSE: f32 = 14.0;
const DUST: Color32 = Color32::from_rgb(235, 215, 185);

#[derive(Default)]
pub struct Moments(VecDeque<Moment>);

struct Moment {
    kind: Kind,
    place: Vec2,
    began: f32,
}

#[derive(Clone, Copy)]
enum Kind {
    /// With the angle at which it lands.
    Slash(f32),
    Sting,
    /// With the way back to the tower.
    Shell(Vec2),
    Birth,
    Death(TeamId, UnitKind),
    Conversion,
    /// With the building's size.
    Opening(f32),
    Ruin(Sighting),
}

impl Kind {
    fn ticks(self) -> f32 {
        match self {
            Self::Slash(_) | Self::Sting => 7.0,
            Self::Shell(_) => SHELL_FLIGHT + BURST,
            Self::Birth | Self::Opening(_) => 22.0,
            Self::Death(..) | Self::Conversion => 45.0,
            Self::Ruin(_) => 500.0,
        }
    }
}

impl Moments {
    pub fn observe(&mut self, sight: Sight, sites: &Sites) {
        let began = sight.game.tick() as f32;
        self.0.retain(|moment| began < moment.began + moment.kind.ticks());
        let of_blow = |blow: Blow, cell: Cell| match blow.weapon {
            Weapon::Sword(_) => Kind::Slash(sight.toward(blow.from, cell).angle()),
            Weapon::Sting(_) => Kind::Sting,
            Weapon::Shell => Kind::Shell(sight.toward(cell, blow.from)),
        };
        for &fact in sight.game.world().resource::<Facts>().iter() {
            let (kind, rect) = match fact {
                Fact::UnitHit { cell, blow, .. } | Fact::BuildingHit { cell, blow, .. } => {
                    (of_blow(blow, cell), cell.into())
                }
                Fact::UnitBorn { cell, .. } => (Kind::Birth, cell.into()),
                Fact::UnitDied { cell, team, kind, .. } => (Kind::Death(team, kind), cell.into()),
                Fact::UnitConverted { cell, .. } => (Kind::Conversion, cell.into()),
                Fact::BuildingFinished { rect, .. } => (Kind::Opening(rect.size.into()), rect),
                Fact::BuildingFell { post, team, kind, rect, finished, .. } => {
                    (Kind::Ruin(Sighting { team, kind, level: sites.level_of(post), rect, finished }), rect)
                }
                _ => continue,
            };
            if sight.sees(rect.corner) {
                self.0.push_back(Moment { kind, place: middle_of(rect), began });
            }
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_MOMENTS));
    }

    pub fn draw(&self, canvas: &mut Canvas, sight: Sight) {
        let zoom = canvas.camera.zoom;
        for moment in &self.0 {
            let ticks = (sight.now - moment.began).clamp(0.0, moment.kind.ticks());
            let age = ticks / moment.kind.ticks();
            for point in canvas.camera.points_of(moment.place, 8.0) {
                let (pose, risen) = (Pose::at(point, SIGNS), Pose::at(point - vec2(0.0, 1.3 * age * zoom), SIGNS));
                match moment.kind {
                    Kind::Slash(angle) => {
                        canvas.put("effects/slash", pose.turned(angle + age).sized(0.9).faded(2.0 - 2.0 * age))
                    }
                    Kind::Sting => canvas.put("effects/burst", pose.sized(0.3 + 0.3 * age).faded(3.0 - 3.0 * age)),
                    Kind::Shell(back) => draw_shell(canvas, point, back, ticks),
                    Kind::Birth => draw_sparkles(canvas, point, 0.9, age),
                    Kind::Opening(size) => draw_sparkles(canvas, point, 0.85 * size, age),
                    Kind::Death(team, kind) => {
                        let sunk = (3.0 * age).min(1.0);
                        let husk = Pose {
                            scale: vec2(1.0 + 0.35 * sunk, 1.0 - 0.75 * sunk) * SIZE,
                            team: theme::team_colour(team),
                            ..Pose::at(point + vec2(0.0, 0.33 * sunk - 0.1) * zoom, FLAT + 4.0)
                        };
                        canvas.put(body_art(kind), husk.faded(2.0 - 2.0 * age));
                        let drift = 0.2 * (9.0 * age).sin() * canvas.tempo.liveliness;
                        canvas.put(
                            "effects/ghost",
                            risen.turned(drift).sized(0.4 + 0.6 * sunk).faded(sunk.min(2.0 - 2.0 * age)),
                        );
                    }
                    Kind::Conversion => canvas.put("signs/convert", risen.sized(1.5).faded(3.0 - 3.0 * age)),
                    Kind::Ruin(it) => draw_ruin(canvas, &it, point, ticks, age),
                }
            }
        }
        let signals = sight.game.world().resource::<Signals>();
        for report in sight.privy_teams().flat_map(|team| signals.reports(team.id)) {
            let age = (sight.now - report.made as f32) / 25.0;
            for point in canvas.camera.points_of(middle(report.cell), 2.0).filter(|_| age < 1.0) {
                let colour = if report.is_injury { theme::BAD } else { theme::TEXT };
                let stroke = Stroke::new(2.0, colour.gamma_multiply(1.0 - age.max(0.0)));
                canvas.under.push(Shape::circle_stroke(point, (0.5 + 1.3 * age) * zoom, stroke));
            }
        }
    }

    /// For the strategic map: a spark for each blow, and a ring for each loss.
    pub fn draw_clashes(&self, canvas: &mut Canvas, sight: Sight) {
        for moment in &self.0 {
            let (art, points, ticks) = match moment.kind {
                Kind::Slash(_) | Kind::Sting | Kind::Shell(_) => ("effects/sparkle", 14.0, 7.0),
                Kind::Death(..) => ("effects/ring", 26.0, 25.0),
                Kind::Ruin(_) => ("effects/ring", 70.0, 50.0),
                _ => continue,
            };
            let age = ((sight.now - moment.began) / ticks).max(0.0);
            for point in canvas.camera.points_of(moment.place, 6.0).filter(|_| age < 1.0) {
                canvas.put(
                    art,
                    Pose::at(point, SIGNS)
                        .sized((0.4 + 0.6 * age) * points / canvas.camera.zoom)
                        .faded(2.0 - 2.0 * age),
                );
            }
        }
    }
}

fn draw_shell(canvas: &mut Canvas, target: Pos2, back: Vec2, ticks: f32) {
    let zoom = canvas.camera.zoom;
    if ticks < SHELL_FLIGHT {
        let shadow = |flown: f32| target + back * (1.0 - flown) * zoom;
        // It leaves from the top of the tower.
        let arc = |flown: f32| shadow(flown) - vec2(0.0, 1.3 * (flown * PI).sin() + 1.1 * (1.0 - flown)) * zoom;
        let flown = ticks / SHELL_FLIGHT;
        for lag in (1..6).map(|puff| puff as f32 * 0.07).filter(|&lag| lag < flown) {
            canvas
                .put("effects/smoke", Pose::at(arc(flown - lag), SIGNS).sized(0.22 + 0.4 * lag).faded(1.0 - 2.4 * lag));
        }
        canvas.put("units/shadow", Pose::at(shadow(flown), FLAT + 2.0).sized(0.5));
        canvas.put("effects/shell", Pose::at(arc(flown), SIGNS));
    } else {
        let (age, pose) = ((ticks - SHELL_FLIGHT) / BURST, Pose::at(target, SIGNS));
        canvas.put("effects/ring", pose.sized(3.0 * age.sqrt()).faded(1.0 - age));
        canvas.put(
            "effects/smoke",
            Pose::at(target - vec2(0.0, 0.5 * age * zoom), SIGNS).sized(0.6 + age).faded(1.0 - age),
        );
        canvas.put("effects/burst", pose.sized(0.7 + 2.0 * age).faded(2.0 - 4.0 * age));
    }
}

/// `reach` is in cells.
fn draw_sparkles(canvas: &mut Canvas, centre: Pos2, reach: f32, age: f32) {
    let (count, spread) = (5 + (2.0 * reach) as u32, reach * (0.3 + 0.7 * age.sqrt()));
    canvas.put("effects/ring", Pose::at(centre, FLAT + 4.0).sized(2.0 * spread).faded(1.0 - age));
    for angle in (0..count).map(|spark| TAU * spark as f32 / count as f32 + 0.4) {
        let point = centre + (Vec2::angled(angle) * spread - vec2(0.0, 0.3 * age)) * canvas.camera.zoom;
        canvas.put("effects/sparkle", Pose::at(point, SIGNS).turned(2.0 * age).sized(0.5 * (age * PI).sin()));
    }
}

/// It sinks in a cloud of dust, and leaves rubble.
fn draw_ruin(canvas: &mut Canvas, it: &Sighting, centre: Pos2, ticks: f32, age: f32) {
    let (size, sunk, dust) = (f32::from(it.rect.size), ticks / COLLAPSE, ticks / (3.0 * COLLAPSE));
    if it.finished {
        canvas.put("buildings/rubble", Pose::at(centre, FLAT - 1.0).sized(size / 2.0).faded(4.0 - 4.0 * age));
        if sunk < 1.0 {
            let tint = Color32::from_gray(170).gamma_multiply((3.0 - 3.0 * sunk).min(1.0));
            draw_body(canvas, it, centre, tint, 1.0, -0.85 * sunk * sunk);
        }
    }
    for angle in (0..7).map(|puff| TAU * puff as f32 / 7.0).filter(|_| dust < 1.0) {
        let way = Vec2::angled(angle) * vec2(1.0, 0.7) * size * (0.25 + 0.5 * dust.sqrt()) - vec2(0.0, 0.6 * dust);
        let pose = Pose::at(centre + way * canvas.camera.zoom, AIR).tinted(DUST).turned(angle + dust);
        canvas.put("effects/smoke", pose.sized(size * (0.55 + 0.5 * dust)).faded((8.0 * dust).min(1.0 - dust)));
    }
}
