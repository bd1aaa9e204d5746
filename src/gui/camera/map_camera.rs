//! Between the screen and a map that wraps.

use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Pos2, Rect, Vec2, pos2, vec2};

use crate::base::{Cell, TeamId, Torus};
use crate::game::Viewpoint;
use crate::gui::app::session::{ActiveSession, Jump, OnOpen, SessionSet};
use crate::gui::app::sight::{ReadSight, middle};

/// The most cells across the view, which bounds the cost of a frame.
pub const WIDEST_VIEW: f32 = 232.0;
/// From further out than this, in points to a cell, the view is a strategic map.
const STRATEGIC_ZOOM: f32 = 13.0;
/// So is a view of more cells across than this, which bounds the sprites in a large window.
const WIDEST_CLOSE_VIEW: f32 = 128.0;

#[derive(Resource, Clone, Copy, Debug)]
pub struct MapCamera {
    pub torus: Torus,
    /// The place in the middle of the view.
    pub centre: Vec2,
    /// Points to a cell.
    pub zoom: f32,
    /// The map's part of the window, in points.
    pub viewport: Rect,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(MapCamera::new(Torus::new(Torus::MIN_SIDE, Torus::MIN_SIDE), Vec2::ZERO))
        .add_systems(OnOpen, place_camera)
        .add_systems(Update, follow_jumps.in_set(SessionSet::Observe));
}

/// Where it was when the match was saved, or else at home.
pub fn place_camera(sight: ReadSight, mut camera: ResMut<MapCamera>) {
    let sight = sight.get();
    let home = MapCamera::new(sight.colony.torus, sight.home_of(sight.player.unwrap_or(TeamId(0))));
    *camera = MapCamera { viewport: camera.viewport, ..home };
    if let Some(Viewpoint { centre, zoom }) = sight.session.viewpoint {
        (camera.centre, camera.zoom) = (centre.into(), zoom);
    }
}

/// It also tells the session where it is, for the next save.
fn follow_jumps(mut jumps: MessageReader<Jump>, mut camera: ResMut<MapCamera>, mut session: ResMut<ActiveSession>) {
    if let Some(cell) = jumps.read().filter_map(|jump| jump.cell).last() {
        camera.centre = middle(cell);
    }
    session.viewpoint = Some(Viewpoint { centre: camera.centre.into(), zoom: camera.zoom });
}

impl MapCamera {
    /// For what floats in a corner of the map, or at the middle of an edge.
    pub fn corner(&self, name: &'static str, pivot: Align2) -> Area {
        Area::new(name.into()).pivot(pivot).fixed_pos(pivot.pos_in_rect(&self.viewport.shrink(10.0)))
    }

    pub fn new(torus: Torus, centre: Vec2) -> Self {
        Self { torus, centre, zoom: 32.0, viewport: Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)) }
    }

    #[inline]
    pub fn map_size(&self) -> Vec2 {
        vec2(self.torus.width.into(), self.torus.height.into())
    }

    /// Below 1, the view is a strategic map.
    pub fn closeness(&self) -> f32 {
        self.zoom / STRATEGIC_ZOOM.max(self.viewport.size().max_elem() / WIDEST_CLOSE_VIEW)
    }

    /// Not wrapped, so that it is continuous across the view.
    #[inline]
    pub fn place_at(&self, point: Pos2) -> Vec2 {
        self.centre + (point - self.viewport.center()) / self.zoom
    }

    #[inline]
    pub fn point_of(&self, place: Vec2) -> Pos2 {
        self.viewport.center() + (place - self.centre) * self.zoom
    }

    pub fn cell_at(&self, point: Pos2) -> Cell {
        self.corner_at(point, 1)
    }

    /// The top-left cell of the square that is most nearly centred on a point.
    pub fn corner_at(&self, point: Pos2, size: u16) -> Cell {
        let corner = (self.place_at(point) - Vec2::splat(f32::from(size - 1) / 2.0)).floor();
        self.torus.wrap(corner.x as i32, corner.y as i32)
    }

    /// The shortest way from one place to another.
    #[inline]
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        let along = |way: f32, side: f32| if 2.0 * way.abs() < side { way } else { way - (way / side).round() * side };
        vec2(along(to.x - from.x, self.torus.width.into()), along(to.y - from.y, self.torus.height.into()))
    }

    /// Whether a place is within `margin` cells of the view.
    #[inline]
    pub fn shows(&self, place: Vec2, margin: f32) -> bool {
        let (way, reach) = (self.offset(self.centre, place), self.viewport.size() / (2.0 * self.zoom));
        way.x.abs() <= reach.x + margin && way.y.abs() <= reach.y + margin
    }

    /// Everywhere that a place shows within `margin` cells of the view. A small map shows more than once.
    #[inline]
    pub fn points_of(self, place: Vec2, margin: f32) -> impl Iterator<Item = Pos2> {
        let (size, zoom) = (self.map_size() * self.zoom, self.zoom);
        let (view, mut next) =
            (self.viewport.expand(margin * zoom), self.viewport.center() + self.offset(self.centre, place) * zoom);
        // From the copy nearest the middle, back to the first in view.
        while next.x - size.x >= view.min.x {
            next.x -= size.x;
        }
        while next.y - size.y >= view.min.y {
            next.y -= size.y;
        }
        let left = next.x;
        std::iter::from_fn(move || {
            let point = Some(next).filter(|&point| view.contains(point))?;
            next = if point.x + size.x <= view.max.x {
                pos2(point.x + size.x, point.y)
            } else {
                pos2(left, point.y + size.y)
            };
            Some(point)
        })
    }

    /// The columns and rows in view, not wrapped.
    pub fn span(&self, margin: i32) -> (Range<i32>, Range<i32>) {
        let (first, last) = (self.place_at(self.viewport.min).floor(), self.place_at(self.viewport.max).ceil());
        (first.x as i32 - margin..last.x as i32 + margin, first.y as i32 - margin..last.y as i32 + margin)
    }

    /// Each cell in view, with the point at its middle.
    pub fn cells(self, margin: i32) -> impl Iterator<Item = (Cell, Pos2)> {
        let (columns, rows) = self.span(margin);
        rows.flat_map(move |y| {
            columns.clone().map(move |x| (self.torus.wrap(x, y), self.point_of(vec2(x as f32 + 0.5, y as f32 + 0.5))))
        })
    }

    pub fn pan(&mut self, points: Vec2) {
        let (centre, size) = (self.centre + points / self.zoom, self.map_size());
        self.centre = vec2(centre.x.rem_euclid(size.x), centre.y.rem_euclid(size.y));
    }

    /// Keeps the place under `point` where it is.
    pub fn zoom_about(&mut self, point: Pos2, factor: f32) {
        let held = self.place_at(point);
        // Far enough to see the whole of a small map, and always far enough for the strategic map.
        let whole = (self.viewport.size() / self.map_size()).min_elem().min(0.7 * STRATEGIC_ZOOM);
        self.zoom = (self.zoom * factor).min(96.0).max(whole.max(self.viewport.size().max_elem() / WIDEST_VIEW));
        self.pan(self.point_of(held) - point);
    }

    /// For the shader: the place at the window's first pixel, and the cells to a pixel.
    pub fn in_pixels(&self, scale: f32) -> (Vec2, f32) {
        (self.place_at(Pos2::ZERO), 1.0 / (self.zoom * scale))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> MapCamera {
        let view = Rect::from_min_max(pos2(0.0, 40.0), pos2(980.0, 640.0));
        MapCamera { viewport: view, ..MapCamera::new(Torus::new(64, 48), vec2(2.25, 46.5)) }
    }

    #[test]
    fn a_click_picks_the_cell_drawn_under_it_at_any_scale() {
        let camera = camera();
        for scale in [1.0, 1.25, 2.0] {
            let (origin, cells_per_pixel) = camera.in_pixels(scale);
            for pixel in (0..80).map(|step| vec2(3.5 + 11.0 * step as f32, 90.5 + 7.0 * step as f32)) {
                let drawn = (origin + pixel * cells_per_pixel).floor();
                assert_eq!(
                    camera.cell_at((pixel / scale).to_pos2()),
                    camera.torus.wrap(drawn.x as i32, drawn.y as i32)
                );
            }
        }
    }

    #[test]
    fn a_cell_across_the_seam_shows_where_it_is_picked() {
        let (camera, cell) = (camera(), Cell::new(62, 1));
        let picked: Vec<Cell> = camera.points_of(middle(cell), 0.0).map(|point| camera.cell_at(point)).collect();
        assert_eq!(picked, [cell]);
    }

    #[test]
    fn a_small_map_repeats_to_fill_the_view() {
        let camera = MapCamera { zoom: 5.0, ..camera() };
        for cell in camera.torus.cells().step_by(97) {
            let copies = camera.cells(1).filter(|&(other, point)| other == cell && camera.viewport.contains(point));
            assert_eq!(camera.points_of(middle(cell), 0.0).count(), copies.count());
        }
    }

    #[test]
    fn the_wheel_reaches_the_strategic_map_in_any_window_and_on_any_map() {
        for (width, side) in [(400.0, 32), (980.0, 64), (3540.0, 64), (3540.0, 1024)] {
            let view = Rect::from_min_size(Pos2::ZERO, vec2(width, 0.6 * width));
            let mut camera = MapCamera { viewport: view, ..MapCamera::new(Torus::new(side, side), Vec2::ZERO) };
            assert!(camera.closeness() > 1.0);
            camera.zoom_about(view.center(), 0.01);
            assert!(camera.closeness() < 1.0 && width / camera.zoom < WIDEST_VIEW + 0.1, "{camera:?}");
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let (mut camera, pointer) = (camera(), pos2(100.0, 500.0));
        let before = camera.cell_at(pointer);
        camera.zoom_about(pointer, 0.4);
        assert_eq!(camera.cell_at(pointer), before);
    }
}
