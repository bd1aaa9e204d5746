//! The ring and the arrow with which the guide points.

use bevy_egui::egui::{Color32, Context, LayerId, Order, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::look::Look;
use crate::gui::widgets::{landmarks, theme};

pub const COLOUR: Color32 = Color32::from_rgb(255, 244, 170);

#[derive(Clone, Copy)]
pub enum Target {
    Nothing,
    /// By its name as a landmark.
    Control(&'static str),
    /// With its width in cells.
    Place(Vec2, f32),
    /// From one place to another.
    Drag(Vec2, Vec2),
}

/// What is out of view is pointed at from the view's edge.
fn on_screen(camera: MapCamera, place: Vec2, width: f32) -> Rect {
    let point = camera.point_of(camera.centre + camera.offset(camera.centre, place));
    let room = camera.viewport.shrink(20.0);
    Rect::from_center_size(room.clamp(point), Vec2::splat(if room.contains(point) { width * camera.zoom } else { 8.0 }))
}

pub fn draw(context: &Context, target: Target, camera: MapCamera) {
    let painter = context.layer_painter(LayerId::new(Order::Foreground, "guide's pointer".into()));
    let rect = match target {
        Target::Nothing => return,
        Target::Control(name) => match landmarks::find(context, name) {
            Some(rect) => rect,
            None => return,
        },
        Target::Place(place, width) => on_screen(camera, place, width),
        Target::Drag(from, to) => {
            let (from, to) = (on_screen(camera, from, 1.4), on_screen(camera, to, 2.4));
            let line = [from.center(), to.center()];
            painter.extend(Shape::dashed_line(&line, Stroke::new(3.0, COLOUR), 10.0, 8.0));
            ring(&painter, to);
            landmarks::mark(context, "The guide's goal", to);
            from
        }
    };
    landmarks::mark(context, "The guide's pointer", rect);
    ring(&painter, rect);
    let sway = if Look::of(context).reduced_motion { 0.0 } else { context.input(|it| (it.time * 5.0).sin() as f32) };
    let is_in_a_panel = rect.left() > camera.viewport.right() || rect.bottom() < camera.viewport.top();
    let (edge, outward) = match rect {
        _ if is_in_a_panel && rect.top() > theme::TOP_BAR => (rect.left_center(), -Vec2::X),
        _ if rect.top() < camera.viewport.top() + 50.0 => (rect.center_bottom(), Vec2::Y),
        _ => (rect.center_top(), -Vec2::Y),
    };
    arrow(&painter, edge + outward * (11.0 + 4.0 * sway), outward);
}

fn ring(painter: &Painter, rect: Rect) {
    for (width, colour) in [(6.0, theme::WELL), (3.0, COLOUR)] {
        painter.rect_stroke(rect.expand(3.0), 9, Stroke::new(width, colour), StrokeKind::Middle);
    }
}

fn arrow(painter: &Painter, tip: Pos2, outward: Vec2) {
    let at = |step: Vec2| tip + outward * step.y + outward.rot90() * step.x;
    let corners = [vec2(0.0, 0.0), vec2(-14.0, 24.0), vec2(14.0, 24.0)].map(at);
    painter.add(Shape::convex_polygon(corners.to_vec(), COLOUR, Stroke::new(2.0, theme::WELL)));
}
