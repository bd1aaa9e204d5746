//! Champions' names, and the bubbles that hold what they say.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::canvas::{Canvas, PaintSet};
use crate::base::{TICKS_PER_SECOND, Tick, UnitId};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, frame_seconds};
use crate::gui::app::screen::Dialog;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::widgets::theme;

const WIDTH: f32 = 230.0;
const PAPER: Color32 = Color32::from_rgb(250, 247, 238);
const FADE: f32 = 0.4;

/// Each champion's last words, with their age in real seconds, so that they can be read at any speed.
#[derive(Resource, Default)]
struct Bubbles(BTreeMap<UnitId, ((String, Tick), f32)>);

/// Champions' name tags. They take their room before other labels do, and are drawn over them.
#[derive(Resource, Default)]
struct NameTags(Vec<Shape>);

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<Bubbles>()
        .init_resource::<NameTags>()
        .add_systems(Draw, (place_name_tags.in_set(PaintSet::Marks), draw.in_set(PaintSet::Over)));
}

fn place_name_tags(mut canvas: ResMut<Canvas>, sight: ReadSight, mut tags: ResMut<NameTags>) {
    (tags.0, canvas.labels) = name_tags(&canvas.painter, sight.get(), canvas.camera);
}

fn draw(
    (canvas, sight): (Res<Canvas>, ReadSight),
    (dialog, environment): (Res<State<Dialog>>, Res<Environment>),
    mut tags: ResMut<NameTags>,
    mut bubbles: ResMut<Bubbles>,
) {
    let sight = sight.get();
    canvas.painter.extend(tags.0.drain(..));
    if !sight.session.is_over() {
        let stands = !sight.session.is_running() || **dialog != Dialog::None || environment.is_still;
        bubbles.draw(&canvas.painter, sight, canvas.camera, stands);
    }
}

/// In seconds.
fn time_to_read(text: &str) -> f32 {
    (3.0 + text.chars().count() as f32 / 20.0).min(10.0)
}

/// Over the head of the champion that stands at `ground`.
fn crown(ground: Pos2, camera: MapCamera) -> Pos2 {
    ground - vec2(0.0, (0.95 * camera.zoom).max(14.0))
}

/// With the room that they take.
fn name_tags(painter: &Painter, sight: Sight, camera: MapCamera) -> (Vec<Shape>, Vec<Rect>) {
    let (mut shapes, mut taken) = (Vec::new(), Vec::<Rect>::new());
    for (champion, body) in sight.champions().into_iter().filter(|(_, body)| body.unit.indoors.is_none()) {
        for ground in camera.points_of(sight.place_of(&body), 1.0) {
            let name = champion.mind.name().to_owned();
            let galley = painter.layout_no_wrap(name, FontId::proportional(13.0), theme::TEXT);
            let size = galley.size() + vec2(10.0, 2.0);
            let mut tag = Rect::from_center_size(ground + vec2(0.0, 0.6 * camera.zoom + 11.0), size);
            while taken.iter().any(|other| other.intersects(tag)) {
                tag = tag.translate(vec2(0.0, 4.0));
            }
            taken.push(tag);
            shapes.extend([
                Shape::rect_filled(tag.expand(1.5), 7, theme::team_colour(champion.team)),
                Shape::rect_filled(tag, 6, theme::PANEL),
                Shape::galley(tag.center() - galley.size() / 2.0, galley, theme::TEXT),
            ]);
        }
    }
    (shapes, taken)
}

impl Bubbles {
    /// While time `stands`, no bubble ages.
    fn draw(&mut self, painter: &Painter, sight: Sight, camera: MapCamera, stands: bool) {
        let seconds = if stands { 0.0 } else { frame_seconds(painter.ctx()) };
        let (mut before, mut taken) = (std::mem::take(&mut self.0), Vec::new());
        let (mut tails, mut bubbles) = (Vec::new(), Vec::new());
        for (champion, body) in sight.champions() {
            let Some(said @ (text, when)) = &champion.said else { continue };
            let age = match before.remove(&champion.unit) {
                Some((old, age)) if old == *said => age + seconds,
                Some(_) => 0.0,
                // It has just come into sight, and may have spoken long ago.
                None => (sight.game.tick().saturating_sub(*when) / TICKS_PER_SECOND) as f32,
            };
            self.0.insert(champion.unit, (said.clone(), age));
            let opacity = ((time_to_read(text) - age) / FADE).min(1.0);
            if opacity <= 0.0 || body.unit.indoors.is_some() {
                continue;
            }
            for ground in camera.points_of(sight.place_of(&body), 0.0) {
                let (paper, ink) = (PAPER.gamma_multiply(opacity), theme::WELL.gamma_multiply(opacity));
                let rim = theme::team_colour(champion.team).gamma_multiply(opacity);
                let galley = painter.layout(text.clone(), FontId::proportional(14.0), ink, WIDTH);
                let (tip, size) = (crown(ground, camera), galley.size() + vec2(18.0, 12.0));
                let wanted = Rect::from_center_size(tip - vec2(0.0, 10.0 + size.y / 2.0), size);
                let rect = find_room(wanted, camera.viewport.shrink(4.0), &taken);
                taken.push(rect);
                let root = pos2(tip.x.max(rect.left() + 14.0).min(rect.right() - 14.0), rect.bottom());
                if root.y < tip.y {
                    let corners = vec![root - vec2(6.0, 0.0), root + vec2(6.0, 0.0), tip];
                    tails.push(Shape::convex_polygon(corners, rim, Stroke::NONE));
                }
                bubbles.extend([
                    Shape::rect_filled(rect.expand(2.0), 11, rim),
                    Shape::rect_filled(rect, 9, paper),
                    Shape::galley(rect.center() - galley.size() / 2.0, galley, ink),
                ]);
            }
        }
        // A raised bubble's tail passes behind the others.
        painter.extend(tails.into_iter().chain(bubbles));
    }
}

/// Inside the view, and then above any bubble that is in the way.
fn find_room(wanted: Rect, view: Rect, taken: &[Rect]) -> Rect {
    let mut rect = Rect::from_min_size(wanted.min.min(view.max - wanted.size()).max(view.min), wanted.size());
    while let Some(other) = taken.iter().find(|other| other.expand(4.0).intersects(rect)) {
        rect = rect.translate(vec2(0.0, other.top() - rect.bottom() - 8.0));
    }
    rect
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bubbles_keep_inside_the_view_and_clear_of_each_other() {
        let view = Rect::from_min_max(Pos2::ZERO, pos2(600.0, 400.0));
        let wanted = Rect::from_min_size(pos2(550.0, 300.0), vec2(200.0, 40.0));
        let first = find_room(wanted, view, &[]);
        let second = find_room(wanted, view, &[first]);
        assert!(view.contains_rect(first) && view.contains_rect(second) && !first.intersects(second));
    }
}
