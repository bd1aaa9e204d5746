//! Using the editor's tools on the map.

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton, Vec2};

use super::files;
use super::palette::{self, LARGEST_RADIUS};
use super::state::{Editor, Next, Picker, Shape, Tool};
use crate::base::{Cell, Rect, Torus};
use crate::editor::{Paint, Thing, Tile};
use crate::gui::app::notices::{Notices, Tone};
use crate::gui::camera::map_area::MapArea;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::input::hotkeys::Hotkeys;
use crate::map::START_SIZE;

pub fn take_keys(mut hotkeys: ResMut<Hotkeys>, editor: ResMut<Editor>, mut commands: Commands) {
    let editor = editor.into_inner();
    for entry in palette::entries(editor.document.content().scenario.is_some()) {
        if hotkeys.take(entry.key) {
            editor.pick_up(entry.tool);
        }
    }
    let step = 1 + editor.radius / 6;
    if hotkeys.take(Key::OpenBracket) {
        editor.radius = editor.radius.saturating_sub(step);
    }
    if hotkeys.take(Key::CloseBracket) {
        editor.radius = (editor.radius + step).min(LARGEST_RADIUS);
    }
    if let Some(thing) = editor.selected.take_if(|_| hotkeys.take(Key::Delete) || hotkeys.take(Key::Backspace)) {
        editor.document.edit(|head| _ = head.replace(thing, None));
    }
    if hotkeys.take(Key::Escape) && !editor.put_down() {
        commands.queue(|world: &mut World| files::go_on_to(world, Next::Leave));
    }
}

pub fn cell_of(torus: Torus, place: Vec2) -> Cell {
    torus.wrap(place.x.floor() as i32, place.y.floor() as i32)
}

pub fn use_tool(area: Res<MapArea>, camera: Res<MapCamera>, editor: ResMut<Editor>, mut notices: ResMut<Notices>) {
    let (Some(map), editor) = (&area.0, editor.into_inner()) else { return };
    let (is_held, origin) = map.ctx.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
    // In a slow frame, the button may go down and up again.
    let point =
        map.interact_pointer_pos().filter(|_| is_held || map.clicked() || map.drag_stopped_by(PointerButton::Primary));
    if map.secondary_clicked() {
        editor.put_down();
    }
    if let Some(point) = point.filter(|_| editor.question.is_none()) {
        let place = camera.place_at(point);
        if editor.drag.is_none() {
            let first = origin.unwrap_or(point);
            editor.drag = Some((camera.place_at(first), camera.place_at(first)));
            editor.press(|size| camera.corner_at(first, size), &mut notices);
        }
        // The camera wraps as it pans, so the way is taken from the last place.
        editor.drag_to(*camera, place, !is_held);
    }
    if !is_held {
        editor.drag = None;
        if !map.ctx.egui_wants_keyboard_input() {
            editor.document.close_step();
        }
    }
}

impl Editor {
    /// False if there was nothing in hand.
    fn put_down(&mut self) -> bool {
        let had_something =
            self.selected.is_some() || self.tool != Tool::Select || matches!(self.picker, Picker::Waiting(_));
        (self.tool, self.selected, self.picker) = (Tool::Select, None, Picker::Idle);
        had_something
    }

    /// `corner` gives the top-left cell of a square of some size under the pointer.
    fn press(&mut self, corner: impl Fn(u16) -> Cell, notices: &mut Notices) {
        let (map, cell) = (&self.document.content().map, corner(1));
        match (self.picker, &self.tool) {
            (Picker::Waiting(id), _) => {
                (self.picker, self.tool, self.selected) = (Picker::Picked(id, cell), Tool::Select, None)
            }
            (_, &Tool::Paint(paint)) if self.shape == Shape::Fill => {
                self.document.paint(Tile::stretch(map, cell), paint, self.symmetry)
            }
            (_, Tool::Paint(_)) => {}
            (_, Tool::Select) => {
                let (torus, things) = (map.torus(), self.document.content().head().things(&self.rules));
                let near = things
                    .into_iter()
                    .rev()
                    .map(|(thing, rect)| (torus.gap(cell, rect), thing))
                    .filter(|&(gap, _)| gap <= 1);
                self.selected = near.min_by_key(|&(gap, _)| gap).map(|(_, thing)| thing);
            }
            (_, Tool::Start) => {
                for corner in self.symmetry.images(map.torus(), Rect::new(corner(START_SIZE), START_SIZE)) {
                    if !self.document.place_start(None, corner) {
                        notices.post("There is no room for another start there".to_owned(), Tone::Refusal);
                    }
                }
            }
            (_, Tool::Place(placed)) => {
                let size = placed.size(&self.rules);
                self.document.place(self.owner, placed.clone(), Rect::new(corner(size), size), self.symmetry);
            }
        }
    }

    fn drag_to(&mut self, camera: MapCamera, place: Vec2, is_released: bool) {
        let (Some((first, last)), torus) = (self.drag, camera.torus) else { return };
        let whole_maps = ((place - last) / camera.map_size()).round() * camera.map_size();
        let place = if (place - last).length() * camera.zoom > camera.viewport.size().length() {
            place - whole_maps
        } else {
            place
        };
        self.drag = Some((first, place));
        match (&self.tool, self.shape, self.selected) {
            (&Tool::Paint(paint), Shape::Round, _) => self.stroke(torus, (last, place), paint),
            (&Tool::Paint(paint), Shape::Rectangle, _) if is_released => {
                let (from, to) = (first.min(place).floor(), first.max(place).floor());
                let cells = (from.y as i32..=to.y as i32)
                    .flat_map(|y| (from.x as i32..=to.x as i32).map(move |x| torus.wrap(x, y)));
                self.document.paint(cells, paint, self.symmetry);
            }
            // A start clears the ground beneath it, so it moves only when it is let go.
            (Tool::Select, _, Some(Thing::Start(_))) if !is_released => {}
            (Tool::Select, _, Some(thing)) => {
                let from = if matches!(thing, Thing::Start(_)) { first } else { last };
                let (way, things) = (place.floor() - from.floor(), self.document.content().head().things(&self.rules));
                if let Some((_, rect)) = things.into_iter().find(|&(it, _)| it == thing && way != Vec2::ZERO) {
                    self.document.move_to(
                        thing,
                        torus.wrap(i32::from(rect.corner.x) + way.x as i32, i32::from(rect.corner.y) + way.y as i32),
                    );
                }
            }
            _ => {}
        }
    }

    fn stroke(&mut self, torus: Torus, (from, to): (Vec2, Vec2), paint: Paint) {
        let dabs = ((to - from).length() / (0.5 + 0.3 * f32::from(self.radius))).ceil().max(1.0);
        for dab in 0..=dabs as u32 {
            let centre = cell_of(torus, from + (to - from) * (dab as f32 / dabs));
            self.document.paint(torus.disc(centre, self.radius), paint, self.symmetry);
        }
    }
}
