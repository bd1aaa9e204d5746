//! A team's marks on the land: flags, painted areas and rallies.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::areas;
use super::canvas::{AIR, Canvas, PaintSet, Pose, SIGNS};
use crate::base::{Cell, TeamId};
use crate::colony::{AreaKind, Flag, Occupant};
use crate::emotion::Rallies;
use crate::gui::app::frame::Draw;
use crate::gui::app::sight::{ReadSight, Sight, middle};
use crate::gui::input::flags::ShownFlag;
use crate::gui::input::selection::Selection;
use crate::gui::widgets::{art, theme};

/// In points across, so that a flag still shows on the strategic map.
const LEAST_FLAG: f32 = 20.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(PaintSet::Marks));
}

fn draw(canvas: ResMut<Canvas>, sight: ReadSight) {
    let (canvas, sight) = (canvas.into_inner(), sight.get());
    // Every commander's paint at once would bury the land, so only the viewer's own shows.
    if let Some(team) = sight.viewer {
        AreaKind::ALL.into_iter().for_each(|kind| areas::draw(canvas, team, kind, sight));
    }
    for ShownFlag { id, team, flag, employer, .. } in ShownFlag::all(sight) {
        let is_unanswered = employer.is_some_and(|it| it.staff == 0 && it.shortage.is_some());
        draw_flag(canvas, sight, &flag, team, canvas.selection == Some(Selection::Flag(id)), is_unanswered);
    }
    for team in sight.privy_teams() {
        if let Some((cell, _)) = sight.game.world().resource::<Rallies>()[team.id].active {
            draw_rally(canvas, sight, cell);
        }
    }
}

pub fn draw_flag(canvas: &mut Canvas, sight: Sight, flag: &Flag, team: TeamId, is_selected: bool, is_unanswered: bool) {
    let (zoom, radius, colour) = (canvas.camera.zoom, f32::from(flag.radius) + 0.5, theme::team_colour(team));
    // It stands among the units that it gathers, or it would hide a face in the thick of every fight.
    let is_on_a_roof =
        sight.sees(flag.cell) && matches!(sight.colony.occupancy.at(flag.cell), Occupant::Building { .. });
    let is_foremost = is_selected || is_on_a_roof || canvas.tempo.detail < 1.0;
    let stature: f32 = if is_on_a_roof { 0.9 } else { 1.4 };
    for foot in canvas.camera.points_of(middle(flag.cell), radius + 2.0) {
        let dashes = dashed_circle(foot, radius * zoom, if is_selected { Color32::WHITE } else { colour });
        let layer = if is_selected { &mut canvas.over } else { &mut canvas.under };
        layer.extend(dashes);
        let (size, sway) = (stature.max(LEAST_FLAG / zoom), 0.05 * (2.0 * canvas.tempo.clock).sin());
        let middle = foot + vec2(sway, -1.0) * 0.5 * size * zoom;
        let pose =
            Pose { team: colour, ..Pose::at(middle, if is_foremost { 2.0 * AIR } else { foot.y + 0.19 * zoom }) }
                .sized(size)
                .turned(sway);
        canvas.put(art::flag(flag.kind), pose);
        if is_unanswered {
            canvas.put("signs/stalled", Pose::at(foot + vec2(-0.36, -1.0) * size * zoom, SIGNS));
        }
    }
}

pub fn draw_rally(canvas: &mut Canvas, sight: Sight, cell: Cell) {
    let (zoom, radius) = (canvas.camera.zoom, f32::from(sight.colony.rules.rally.radius) + 0.5);
    for centre in canvas.camera.points_of(middle(cell), radius) {
        let wave = (canvas.tempo.clock / 1.2).fract();
        canvas.over.push(Shape::circle_stroke(centre, radius * zoom, Stroke::new(2.0, theme::GOOD)));
        canvas.over.push(Shape::circle_stroke(
            centre,
            radius * zoom * wave,
            Stroke::new(3.0, theme::GOOD.gamma_multiply(1.0 - wave)),
        ));
        canvas.put("signs/rally", Pose::at(centre, SIGNS).sized(2.2));
    }
}

fn dashed_circle(centre: Pos2, radius: f32, colour: Color32) -> impl Iterator<Item = Shape> {
    let (dashes, stroke) = ((radius / 3.0).clamp(12.0, 96.0) as u32, Stroke::new(2.0, colour));
    let on_rim = move |along: f32| centre + Vec2::angled(TAU * along / dashes as f32) * radius;
    (0..dashes).map(move |dash| Shape::line_segment([on_rim(dash as f32), on_rim(dash as f32 + 0.55)], stroke))
}
