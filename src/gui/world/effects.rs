//! What shows for a moment after an event: blows, shells, births, deaths, ruins and reports.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::buildings::{BuildingView, draw_body};
use super::canvas::{AIR, Canvas, FLAT, PaintSet, Pose, SIGNS};
use super::units::SIZE;
use crate::base::{Cell, TeamId};
use crate::colony::{Blow, Fact, Sighting, UnitKind, Weapon};
use crate::emotion::Signals;
use crate::gui::app::frame::Draw;
use crate::gui::app::session::{OnCut, SessionSet, despawn_all};
use crate::gui::app::sight::{ReadSight, middle, middle_of};
use crate::gui::widgets::{art, theme};
use crate::runtime::{EventKind, MatchEvent};

/// Bounds the cost of a great battle at top speed.
const MOST_EFFECTS: usize = 1024;
/// In ticks.
pub const SHELL_FLIGHT: f32 = 8.0;
const BURST: f32 = 12.0;
const COLLAPSE: f32 = 14.0;
const DUST: Color32 = Color32::from_rgb(235, 215, 185);

#[derive(Component)]
struct Effect {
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

pub fn plugin(app: &mut App) {
    app.add_systems(OnCut, despawn_all::<Effect>)
        .add_systems(Update, follow_events.in_set(SessionSet::Observe))
        .add_systems(Draw, (draw.in_set(PaintSet::Close), draw_clashes.in_set(PaintSet::Far)));
}

fn follow_events(
    mut events: MessageReader<MatchEvent>,
    sight: ReadSight,
    (effects, buildings): (Query<(Entity, &Effect)>, Query<&BuildingView>),
    mut commands: Commands,
) {
    let (sight, mut room) = (sight.get(), MOST_EFFECTS.saturating_sub(effects.iter().len()));
    let is_over = |effect: &Effect| sight.game.tick() as f32 >= effect.began + effect.kind.ticks();
    effects.iter().filter(|(_, effect)| is_over(effect)).for_each(|(entity, _)| commands.entity(entity).despawn());
    let of_blow = |blow: Blow, cell: Cell| match blow.weapon {
        Weapon::Sword(_) => Kind::Slash(sight.toward(blow.from, cell).angle()),
        Weapon::Sting(_) => Kind::Sting,
        Weapon::Shell => Kind::Shell(sight.toward(cell, blow.from)),
    };
    let level_of = |id| buildings.iter().find(|view| view.id == id).map_or(1, |view| view.level);
    for event in events.read() {
        let EventKind::Fact(fact) = event.kind else { continue };
        let (kind, rect) = match fact {
            Fact::UnitHit { cell, blow, .. } | Fact::BuildingHit { cell, blow, .. } => {
                (of_blow(blow, cell), cell.into())
            }
            Fact::UnitBorn { cell, .. } => (Kind::Birth, cell.into()),
            Fact::UnitDied { cell, team, kind, .. } => (Kind::Death(team, kind), cell.into()),
            Fact::UnitConverted { cell, .. } => (Kind::Conversion, cell.into()),
            Fact::BuildingFinished { rect, .. } => (Kind::Opening(rect.size.into()), rect),
            Fact::BuildingFell { employer, team, kind, rect, finished, .. } => {
                (Kind::Ruin(Sighting { team, kind, level: level_of(employer), rect, finished }), rect)
            }
            _ => continue,
        };
        let effect = Effect { kind, place: middle_of(rect), began: event.tick as f32 };
        if room > 0 && !is_over(&effect) && sight.sees(rect.corner) {
            room -= 1;
            commands.spawn(effect);
        }
    }
}

fn draw(canvas: ResMut<Canvas>, sight: ReadSight, effects: Query<&Effect>) {
    let (canvas, sight) = (canvas.into_inner(), sight.get());
    let zoom = canvas.camera.zoom;
    for effect in &effects {
        let ticks = (sight.now - effect.began).clamp(0.0, effect.kind.ticks());
        let age = ticks / effect.kind.ticks();
        for point in canvas.camera.points_of(effect.place, 8.0) {
            let (pose, risen) = (Pose::at(point, SIGNS), Pose::at(point - vec2(0.0, 1.3 * age * zoom), SIGNS));
            match effect.kind {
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
                    canvas.put(art::body(kind), husk.faded(2.0 - 2.0 * age));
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
    for report in sight.privy_teams().filter(|_| !sight.hides_feelings).flat_map(|team| signals.reports(team.id)) {
        let age = (sight.now - report.made as f32) / 25.0;
        for point in canvas.camera.points_of(middle(report.cell), 2.0).filter(|_| age < 1.0) {
            let colour = if report.is_injury { theme::BAD } else { theme::TEXT };
            let stroke = Stroke::new(2.0, colour.gamma_multiply(1.0 - age.max(0.0)));
            canvas.under.push(Shape::circle_stroke(point, (0.5 + 1.3 * age) * zoom, stroke));
        }
    }
}

/// For the strategic map: a spark for each blow, and a ring for each loss.
fn draw_clashes(canvas: ResMut<Canvas>, sight: ReadSight, effects: Query<&Effect>) {
    let (canvas, sight) = (canvas.into_inner(), sight.get());
    for effect in &effects {
        let (picture, points, ticks) = match effect.kind {
            Kind::Slash(_) | Kind::Sting | Kind::Shell(_) => ("effects/sparkle", 14.0, 7.0),
            Kind::Death(..) => ("effects/ring", 26.0, 25.0),
            Kind::Ruin(_) => ("effects/ring", 70.0, 50.0),
            _ => continue,
        };
        let age = ((sight.now - effect.began) / ticks).max(0.0);
        for point in canvas.camera.points_of(effect.place, 6.0).filter(|_| age < 1.0) {
            canvas.put(
                picture,
                Pose::at(point, SIGNS).sized((0.4 + 0.6 * age) * points / canvas.camera.zoom).faded(2.0 - 2.0 * age),
            );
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
