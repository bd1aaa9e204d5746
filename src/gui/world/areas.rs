//! Painted areas: a wash with rounded corners, a rim, and a scattering of signs.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::{Color32, CornerRadius, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::canvas::{Canvas, Pose};
use crate::base::Cell;
use crate::colony::{AreaKind, Order, Team};
use crate::gui::app::sight::Sight;
use crate::gui::widgets::art;

/// The radius of a corner, in cells.
const ROUNDING: f32 = 0.4;

pub fn colour_of(kind: AreaKind) -> Color32 {
    match kind {
        AreaKind::Forbid => Color32::from_rgb(255, 120, 110),
        AreaKind::Guard => Color32::from_rgb(130, 200, 255),
        AreaKind::Clear => Color32::from_rgb(240, 240, 200),
    }
}

pub fn draw(canvas: &mut Canvas, team: &Team, kind: AreaKind, sight: Sight) {
    let mut wet_paint = HashMap::new();
    for (_, order) in sight.pending() {
        if let Order::Paint { area, cells, on } = order
            && *area == kind
        {
            wet_paint.extend(cells.iter().map(|&cell| (cell, *on)));
        }
    }
    let (painted, is_dry) = (team.area(kind), wet_paint.is_empty());
    if is_dry && painted.is_empty() {
        return;
    }
    let has =
        |cell| if is_dry { painted.get(cell) } else { wet_paint.get(&cell).copied().unwrap_or(painted.get(cell)) };
    let (camera, sign, colour) = (canvas.camera, art::area(kind), colour_of(kind));
    // The wash goes on a run of cells at a time. This is the first of the run, with its open sides.
    let mut run: Option<(Pos2, [bool; 4])> = None;
    for (cell, centre) in camera.cells(1).filter(|&(cell, _)| has(cell)) {
        let mut open = open_sides(canvas, cell, has);
        // Commanders guard their seed corn with a dot of paint on every other cell. Rims would bury the field.
        let is_dot = open == [true; 4];
        if !is_dot {
            draw_rim(canvas, centre, open, colour.gamma_multiply(0.85));
        }
        if canvas.tempo.detail > 0.0 && (open[1] && open[3] || (cell.x + cell.y) % 2 == 0) {
            let pose = Pose::at(centre, centre.y + 0.18 * camera.zoom).sized(if is_dot { 0.6 } else { 0.8 });
            canvas.put(sign, pose.faded(0.8 * canvas.tempo.detail));
        }
        open[1] |= centre.x > camera.viewport.right();
        let (start, first) = run.take().filter(|(start, _)| start.y == centre.y).unwrap_or((centre, open));
        if open[1] {
            let radius = |is_corner: bool| u8::from(is_corner) * (ROUNDING * camera.zoom) as u8;
            let (nw, sw) = (radius(first[3] && first[0]), radius(first[3] && first[2]));
            let corners = CornerRadius { nw, sw, ne: radius(open[0]), se: radius(open[2]) };
            let strip = Rect::from_two_pos(start, centre).expand(camera.zoom / 2.0);
            canvas.under.push(Shape::rect_filled(strip, corners, colour.gamma_multiply(0.22)));
        } else {
            run = Some((start, first));
        }
    }
}

/// Draws the sides of a cell that its patch does not go on past.
pub fn outline(canvas: &mut Canvas, cell: Cell, centre: Pos2, colour: Color32, has: impl Fn(Cell) -> bool) {
    draw_rim(canvas, centre, open_sides(canvas, cell, has), colour);
}

/// Clockwise from the top.
fn open_sides(canvas: &Canvas, cell: Cell, has: impl Fn(Cell) -> bool) -> [bool; 4] {
    [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|step| !has(canvas.camera.torus.shift(cell, step)))
}

fn draw_rim(canvas: &mut Canvas, centre: Pos2, open: [bool; 4], colour: Color32) {
    let zoom = canvas.camera.zoom;
    for side in (0..4).filter(|&side| open[side]) {
        // It is worked out for the top side, and turned.
        let along = Vec2::angled(FRAC_PI_2 * side as f32);
        let point = |at: Vec2| centre + (along * at.x - along.rot90() * at.y) * zoom;
        let mut line = vec![point(vec2(if open[(side + 3) % 4] { ROUNDING - 0.5 } else { -0.5 }, -0.5))];
        if open[(side + 1) % 4] {
            let hub = vec2(0.5 - ROUNDING, ROUNDING - 0.5);
            line.extend((-4..=0).map(|step| point(hub + Vec2::angled(FRAC_PI_2 * step as f32 / 4.0) * ROUNDING)));
        } else {
            line.push(point(vec2(0.5, -0.5)));
        }
        canvas.over.push(Shape::line(line, Stroke::new(1.6, colour)));
    }
}
