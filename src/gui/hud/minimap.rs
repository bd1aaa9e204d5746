//! The whole map at a glance.

use bevy::prelude::*;
use bevy_egui::egui::{
    Color32, ColorImage, Context, Mesh, Panel, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
    Vec2, vec2,
};

use super::news::News;
use super::side_panel::SideUi;
use crate::base::Cell;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight, middle, middle_of};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::widgets::map_picture::{fit, land_colour, picture, samples, size_of_picture};
use crate::gui::widgets::{landmarks, theme};
use crate::gui::world::heat::Heat;
use crate::gui::world::overlays::Overlays;

/// The seconds in which the picture is painted anew, a few rows in each frame.
const SWEEP: f32 = 0.3;

#[derive(Resource, Default)]
pub struct Minimap {
    texture: Option<TextureHandle>,
    /// The next picture, as far as it has been painted.
    pixels: Vec<Color32>,
}

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<Minimap>().add_systems(Draw, show.in_set(DrawSet::SideBottom));
}

pub fn show(
    (sight, overlays, news): (ReadSight, Res<Overlays>, Res<News>),
    mut ui: ResMut<SideUi>,
    mut minimap: ResMut<Minimap>,
    mut camera: ResMut<MapCamera>,
) {
    let height = (ui.max_rect().height() * 0.26).clamp(100.0, 284.0).round();
    theme::docked(Panel::bottom("minimap"), height).frame(theme::bar().inner_margin(2)).show(&mut ui, |ui| {
        minimap.draw(ui, sight.get(), &overlays, &news, &mut camera);
    });
}

impl Minimap {
    fn sweep(&mut self, context: &Context, sight: Sight, overlays: &Overlays) -> &TextureHandle {
        let (torus, heat) = (sight.colony.torus, Heat::new(sight, overlays));
        let tint_of = heat.tints();
        let colour = |cell| colour_of(sight, &heat, tint_of(cell), cell);
        let texture = self.texture.get_or_insert_with(|| picture(context, torus, colour));
        let size @ [width, height] = size_of_picture(torus);
        let due = (height as f32 * context.input(|input| input.unstable_dt) / SWEEP).ceil() as usize;
        let done = self.pixels.len() / width;
        self.pixels.extend(samples(torus, done..(done + due).min(height)).map(colour));
        if self.pixels.len() == width * height {
            texture.set(ColorImage::new(size, std::mem::take(&mut self.pixels)), TextureOptions::LINEAR);
        }
        texture
    }

    fn draw(&mut self, ui: &mut Ui, sight: Sight, overlays: &Overlays, news: &News, camera: &mut MapCamera) {
        let texture = self.sweep(ui.ctx(), sight, overlays);
        let rect = fit(ui, texture, sight.colony.torus, ui.available_rect_before_wrap());
        let (scale, painter) = (rect.width() / camera.map_size().x, ui.painter_at(rect));
        let mut dots = Mesh::default();
        let mut dot = |place: Vec2, size: f32, team| {
            let square = Rect::from_center_size(rect.min + place * scale, Vec2::splat((size * scale).max(2.0)));
            if size > 1.0 {
                dots.add_colored_rect(square.expand(1.0), theme::WELL);
            }
            dots.add_colored_rect(square, theme::team_colour(team));
        };
        sight.buildings().for_each(|(employer, it)| dot(middle_of(it.rect), it.rect.size.into(), employer.team));
        sight
            .viewer
            .iter()
            .flat_map(|team| team.view.sightings.values())
            .for_each(|it| dot(middle_of(it.rect), it.rect.size.into(), it.team));
        sight.units().iter().for_each(|it| dot(middle(it.unit.cell), 1.0, it.unit.team));
        painter.add(dots);
        for (employer, flag) in sight.flags() {
            painter.circle_stroke(
                rect.min + middle(flag.cell) * scale,
                3.5,
                Stroke::new(1.5, theme::team_colour(employer.team)),
            );
        }
        for (cell, colour) in news.alarms(sight.game.tick()) {
            painter.circle_stroke(rect.min + middle(cell) * scale, 7.0, Stroke::new(1.0, colour));
        }
        landmarks::mark(ui.ctx(), "Minimap", rect);
        frame_the_view(ui, rect, camera);
    }
}

/// Marks the camera's view on a picture of the whole map, and moves it to a click there.
pub fn frame_the_view(ui: &mut Ui, rect: Rect, camera: &mut MapCamera) {
    let (scale, painter) = (rect.width() / camera.map_size().x, ui.painter_at(rect));
    let size = camera.viewport.size() / camera.zoom * scale;
    let mut view = Rect::from_center_size(rect.min + camera.centre * scale, size);
    // A view that goes all the way round has no edge on that axis.
    for axis in (0..2).filter(|&axis| size[axis] >= rect.size()[axis]) {
        (view.min[axis], view.max[axis]) = (rect.min[axis], rect.max[axis]);
    }
    for copy in (0..9).map(|at| vec2((at % 3 - 1) as f32, (at / 3 - 1) as f32)) {
        painter.rect_stroke(
            view.translate(copy * rect.size()),
            1,
            Stroke::new(1.2, Color32::WHITE),
            StrokeKind::Middle,
        );
    }
    if let Some(pointer) = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG).interact_pointer_pos() {
        camera.centre = (rect.clamp(pointer) - rect.min) / scale;
    }
}

fn colour_of(sight: Sight, heat: &Heat, (tint, level): ([u8; 3], u8), cell: Cell) -> Color32 {
    if !sight.knows(cell) {
        return theme::WELL;
    }
    let land = land_colour(sight.colony.land.terrain(cell), sight.colony.land.deposit(cell));
    let land = land.lerp_to_gamma(theme::WELL, if sight.sees(cell) { 0.2 } else { 0.5 });
    let share = |level: u8| (f32::from(level) / 110.0).min(1.0);
    let land = if level == 0 { land } else { land.lerp_to_gamma(theme::rgb(tint), share(level)) };
    match heat.at(cell) {
        [0, 0] => land,
        [fear, frustration] => {
            land.lerp_to_gamma(theme::FRUSTRATION, share(frustration)).lerp_to_gamma(theme::FEAR, share(fear))
        }
    }
}
