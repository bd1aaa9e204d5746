//! A whole map as a small picture.

use std::ops::Range;

use bevy_egui::egui::{
    Color32, ColorImage, Context, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, pos2, vec2,
};

use super::theme;
use crate::base::{Cell, Torus};
use crate::map::{Deposit, Resource, Terrain};

/// A larger map is sampled, so that it costs no more.
const MOST_TEXELS: u16 = 192;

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

pub fn size_of_picture(torus: Torus) -> [usize; 2] {
    [torus.width, torus.height].map(|side| usize::from(side.min(MOST_TEXELS)))
}

/// The cells that some rows of the picture show.
pub fn samples(torus: Torus, rows: Range<usize>) -> impl Iterator<Item = Cell> {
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
