//! A team's marks on the land: flags, painted areas and rallies.

use std::collections::HashMap;
use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::canvas::{AIR, Canvas, Pose, SIGNS};
use crate::base::{Cell, TeamId};
use crate::colony::{AreaKind, Flag, Order, Team};
use crate::emotion::Rallies;
use crate::gui::camera::middle;
use crate::gui::desk::{Desk, Selection, Tool};
use crate::gui::sight::Sight;
use crate::gui::theme;

/// In points across, so that a flag still shows on the strategic map.
const LEAST_FLAG: f32 = 20.0;

pub fn area_colour(kind: AreaKind) -> Color32 {
    [Color32::from_rgb(255, 120, 110), Color32::from_rgb(130, 200, 255), Color32::from_rgb(240, 240, 200)]
        [kind as usize]
}

pub fn draw(canvas: &mut Canvas, sight: Sight, desk: &Desk) {
    // Every commander's paint at once would bury the land, so only the viewer's own shows.
    if let Some(team) = sight.viewer {
        AreaKind::ALL.into_iter().for_each(|kind| draw_area(canvas, team, kind, desk));
    }
    for (post, flag) in sight.flags() {
        let is_selected = desk.selection == Some(Selection::Flag(post.id));
        draw_flag(
            canvas,
            &desk.flag_as_ordered(post.id, flag),
            post.team,
            is_selected,
            post.staff == 0 && post.shortage.is_some(),
        );
    }
    for order in &desk.pending {
        if let (Order::PlantFlag { flag, .. }, Some(team)) = (order, desk.player) {
            draw_flag(canvas, flag, team, false, false);
        }
    }
    for team in sight.privy_teams() {
        if let Some((cell, _)) = sight.game.world().resource::<Rallies>()[team.id].active {
            draw_rally(canvas, sight, cell);
        }
    }
}

pub fn draw_flag(canvas: &mut Canvas, flag: &Flag, team: TeamId, is_selected: bool, is_unanswered: bool) {
    let (zoom, radius, colour) = (canvas.camera.zoom, f32::from(flag.radius) + 0.5, theme::team_colour(team));
    for foot in canvas.camera.points_of(middle(flag.cell), radius + 2.0) {
        dashed_circle(canvas, foot, radius, Stroke::new(2.0, if is_selected { Color32::WHITE } else { colour }));
        let (size, sway) = (1.2_f32.max(LEAST_FLAG / zoom), 0.05 * (2.0 * canvas.tempo.clock).sin());
        let middle = foot + vec2(sway, -1.0) * 0.5 * size * zoom;
        let pose = Pose { team: colour, ..Pose::at(middle, 2.0 * AIR) }.sized(size).turned(sway);
        canvas.put(Tool::Flag(flag.kind).art().as_str(), pose);
        if is_unanswered {
            canvas.put("signs/stalled", Pose::at(foot + vec2(-0.45, -1.2) * zoom, SIGNS));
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

/// `radius` is in cells.
fn dashed_circle(canvas: &mut Canvas, centre: Pos2, radius: f32, stroke: Stroke) {
    let dashes = (radius * canvas.camera.zoom / 4.0).clamp(8.0, 96.0) as u32;
    let on_rim = |along: f32| centre + Vec2::angled(TAU * along / dashes as f32) * radius * canvas.camera.zoom;
    let lines = (0..dashes).map(|dash| Shape::line_segment([on_rim(dash as f32), on_rim(dash as f32 + 0.55)], stroke));
    canvas.over.extend(lines);
}

fn draw_area(canvas: &mut Canvas, team: &Team, kind: AreaKind, desk: &Desk) {
    let mut wet_paint = HashMap::new();
    for order in &desk.pending {
        if let Order::Paint { area, cells, on } = order
            && *area == kind
        {
            wet_paint.extend(cells.iter().map(|&cell| (cell, *on)));
        }
    }
    if wet_paint.is_empty() && team.area(kind).is_empty() {
        return;
    }
    let (camera, art) = (canvas.camera, Tool::Paint(kind).art());
    let (painted, is_dry) = (team.area(kind), wet_paint.is_empty());
    let has =
        |cell| if is_dry { painted.get(cell) } else { wet_paint.get(&cell).copied().unwrap_or(painted.get(cell)) };
    for (cell, centre) in camera.cells(0).filter(|&(cell, _)| has(cell)) {
        if canvas.tempo.detail > 0.0 {
            canvas.put(&art, Pose::at(centre, centre.y + 0.18 * camera.zoom).sized(0.9).faded(canvas.tempo.detail));
        }
        outline(canvas, cell, centre, area_colour(kind), has);
    }
}

/// Draws the sides of a cell that its patch does not go on past.
pub fn outline(canvas: &mut Canvas, cell: Cell, centre: Pos2, colour: Color32, has: impl Fn(Cell) -> bool) {
    let square = Rect::from_center_size(centre, Vec2::splat(canvas.camera.zoom));
    let corners = [square.left_top(), square.right_top(), square.right_bottom(), square.left_bottom()];
    for (side, step) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().enumerate() {
        if !has(canvas.camera.torus.shift(cell, step)) {
            canvas.over.push(Shape::line_segment([corners[side], corners[(side + 1) % 4]], Stroke::new(2.0, colour)));
        }
    }
}
