//! The whole map at a glance.

use std::ops::Range;

use bevy_egui::egui::{
    Color32, ColorImage, Context, Mesh, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2,
    vec2,
};

use crate::base::{Cell, Torus};
use crate::gui::camera::{middle, middle_of};
use crate::gui::desk::Desk;
use crate::gui::sight::{Creature, Sight};
use crate::gui::world::heat::Heat;
use crate::gui::{Overlays, theme};
use crate::map::{Deposit, Resource, Terrain};

/// The seconds in which the picture is painted anew, a few rows in each frame.
const SWEEP: f32 = 0.3;
/// A larger map is sampled, so that it costs no more.
const MOST_TEXELS: u16 = 192;

#[derive(Default)]
pub struct Minimap {
    texture: Option<TextureHandle>,
    /// The next picture, as far as it has been painted.
    pixels: Vec<Color32>,
}

pub fn land_colour(terrain: Terrain, deposit: Option<Deposit>) -> Color32 {
    let [red, green, blue] = match (deposit.map(|deposit| deposit.resource), terrain) {
        (Some(Resource::Wood), _) => [44, 92, 58],
        (Some(Resource::Wheat), _) => [176, 166, 88],
        (Some(Resource::Stone), _) => [140, 144, 152],
        (Some(Resource::Algae), _) => [52, 132, 150],
        (Some(_), _) => [190, 96, 96],
        (None, Terrain::Grass) => [92, 136, 82],
        (None, Terrain::Sand) => [204, 186, 140],
        (None, Terrain::Water) => [52, 120, 170],
    };
    Color32::from_rgb(red, green, blue)
}

fn size_of_picture(torus: Torus) -> [usize; 2] {
    [torus.width, torus.height].map(|side| usize::from(side.min(MOST_TEXELS)))
}

/// The cells that some rows of the picture show.
fn samples(torus: Torus, rows: Range<usize>) -> impl Iterator<Item = Cell> {
    let [width, height] = size_of_picture(torus);
    rows.flat_map(move |y| {
        let y = (y * usize::from(torus.height) / height) as u16;
        (0..width).map(move |x| Cell::new((x * usize::from(torus.width) / width) as u16, y))
    })
}

pub fn picture(context: &Context, torus: Torus, colour: impl Fn(Cell) -> Color32) -> TextureHandle {
    let size = size_of_picture(torus);
    let pixels = samples(torus, 0..size[1]).map(colour).collect();
    context.load_texture("map", ColorImage::new(size, pixels), TextureOptions::LINEAR)
}

/// Draws a map's picture as large as fits, and gives where.
pub fn fit(ui: &Ui, picture: &TextureHandle, torus: Torus, room: Rect) -> Rect {
    let size = vec2(torus.width.into(), torus.height.into());
    let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
    ui.painter().image(picture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    ui.painter().rect_stroke(rect, 0, Stroke::new(1.0, theme::CONTROL), StrokeKind::Outside);
    rect
}

impl Minimap {
    fn sweep(&mut self, context: &Context, sight: Sight, overlays: Overlays) -> &TextureHandle {
        let (torus, heat) = (sight.colony.torus, Heat::new(sight, overlays));
        let colour = |cell| colour_of(sight, &heat, cell);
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

    pub fn show(&mut self, ui: &mut Ui, sight: Sight, creatures: &[Creature], desk: &mut Desk) {
        let texture = self.sweep(ui.ctx(), sight, desk.overlays);
        let rect = fit(ui, texture, sight.colony.torus, ui.available_rect_before_wrap());
        let (scale, painter) = (rect.width() / desk.camera.map_size().x, ui.painter_at(rect));
        let mut dots = Mesh::default();
        let mut dot = |place: Vec2, size: f32, team| {
            let square = Rect::from_center_size(rect.min + place * scale, Vec2::splat((size * scale).max(2.0)));
            if size > 1.0 {
                dots.add_colored_rect(square.expand(1.0), theme::WELL);
            }
            dots.add_colored_rect(square, theme::team_colour(team));
        };
        sight.buildings().for_each(|(post, it)| dot(middle_of(it.rect), it.rect.size.into(), post.team));
        sight
            .viewer
            .iter()
            .flat_map(|team| team.view.sightings.values())
            .for_each(|it| dot(middle_of(it.rect), it.rect.size.into(), it.team));
        creatures.iter().for_each(|it| dot(middle(it.unit.cell), 1.0, it.unit.team));
        painter.add(dots);
        for (post, flag) in sight.flags() {
            painter.circle_stroke(
                rect.min + middle(flag.cell) * scale,
                3.5,
                Stroke::new(1.5, theme::team_colour(post.team)),
            );
        }
        for alert in &desk.alerts.recent {
            painter.circle_stroke(rect.min + middle(alert.cell) * scale, 7.0, Stroke::new(1.0, alert.colour));
        }
        let size = desk.camera.view.size() / desk.camera.zoom * scale;
        let mut view = Rect::from_center_size(rect.min + desk.camera.centre * scale, size);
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
            desk.camera.centre = (rect.clamp(pointer) - rect.min) / scale;
        }
    }
}

fn colour_of(sight: Sight, heat: &Heat, cell: Cell) -> Color32 {
    if !sight.knows(cell) {
        return theme::WELL;
    }
    let land = land_colour(sight.colony.land.terrain(cell), sight.colony.land.deposit(cell));
    let land = land.lerp_to_gamma(theme::WELL, if sight.sees(cell) { 0.2 } else { 0.5 });
    let share = |level: u8| (f32::from(level) / 110.0).min(1.0);
    match heat.at(cell) {
        [0, 0] => land,
        [fear, frustration] => {
            land.lerp_to_gamma(theme::FRUSTRATION, share(frustration)).lerp_to_gamma(theme::FEAR, share(fear))
        }
    }
}
