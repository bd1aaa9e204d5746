//! Forests, fields, rocks and tufts of grass, each a little out of line so that none looks tiled.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, vec2};

use super::canvas::{Canvas, FLAT, PaintSet, Pose};
use super::ground_textures::GroundTextures;
use super::noise::scatter;
use crate::base::{Cell, Grid};
use crate::gui::app::frame::Draw;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::ReadSight;
use crate::gui::widgets::atlas::Sprite;
use crate::gui::widgets::theme;
use crate::map::{Deposit, Resource, Terrain};

/// Under `resources/`. The constants below say where each kind's pictures begin.
const ART: [&str; 20] = [
    "wood_0", "wood_1", "wood_2", "stone_0", "stone_1", "stone_2", "algae_0", "algae_1", "wheat_1", "wheat_2",
    "wheat_3", "wheat_4", "wheat_5", "bare", "cherry", "orange", "prune", "tuft_0", "tuft_1", "tuft_2",
];
const TREES: usize = 0;
const STONES: usize = 3;
const ALGAE: usize = 6;
const WHEAT: usize = 8;
const BARE: usize = 13;
const TUFTS: usize = 17;
/// From further out, in points to a cell, neither grass nor the wind in the trees can be seen.
const FINE_ZOOM: f32 = 20.0;
/// Fear's wash, and the same for colour-blind viewers. It is deeper than on the ground, or wheat would turn grey.
const VIOLET: Color32 = Color32::from_rgb(140, 60, 255);
const INDIGO: Color32 = Color32::from_rgb(85, 70, 255);

/// How each cell's plant was last drawn, so that it grows and shrinks instead of popping.
#[derive(Resource, Default)]
pub struct Growth(Option<Grid<Shown>>);

#[derive(Clone, Copy, Default)]
struct Shown {
    /// Kept while it shrinks away.
    deposit: Option<Deposit>,
    size: f32,
    frame: u32,
}

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<Growth>().add_systems(Draw, draw.in_set(PaintSet::Close));
}

fn draw(mut growth: ResMut<Growth>, mut canvas: ResMut<Canvas>, sight: ReadSight, textures: Res<GroundTextures>) {
    let (sight, land) = (sight.get(), sight.get().colony.land);
    growth.draw(&mut canvas, &textures, |cell| (land.terrain(cell), land.deposit(cell), sight.knows(cell)));
}

impl Growth {
    /// `land` also says whether a cell is known.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        textures: &GroundTextures,
        land: impl Fn(Cell) -> (Terrain, Option<Deposit>, bool),
    ) {
        let (camera, tempo) = (canvas.camera, canvas.tempo);
        let sprites = ART.map(|name| canvas.atlas.get(&format!("resources/{name}")));
        let shown = self.0.get_or_insert_with(|| Grid::filled(camera.torus, Shown::default()));
        let (columns, rows) = camera.span(2);
        for y in rows {
            for x in columns.clone() {
                let cell = camera.torus.wrap(x, y);
                let ((terrain, deposit, is_known), shown) = (land(cell), &mut shown[cell]);
                let size = deposit.map_or(0.0, full_size);
                // A cell that has only now come into view shows as it is.
                if shown.frame == 0 || shown.frame + 1 < tempo.frame {
                    shown.size = size;
                } else if shown.size != size && shown.frame != tempo.frame {
                    shown.size = tempo.approach(shown.size, size, 0.5);
                }
                shown.frame = tempo.frame;
                let art = if shown.size > 0.0 {
                    shown.deposit = deposit.or(shown.deposit);
                    shown.deposit.map(|deposit| art_of(deposit, cell))
                } else if camera.zoom >= FINE_ZOOM && chance(cell, 7) < 0.2 && terrain == Terrain::Grass {
                    Some(TUFTS + (chance(cell, 3).powi(3) * 3.0) as usize)
                } else {
                    None
                };
                if let Some(art) = art
                    && let Some(sprite) = &sprites[art]
                    && is_known
                {
                    let (point, size) = (camera.point_of(vec2(x as f32 + 0.5, y as f32 + 0.5)), shown.size);
                    draw_plant(canvas, (art, sprite), cell, point, size, textures.air_at(x, y));
                }
            }
        }
    }
}

#[inline]
fn chance(cell: Cell, salt: u32) -> f32 {
    scatter(cell.x.into(), cell.y.into(), salt)
}

#[inline]
fn full_size(Deposit { resource, amount }: Deposit) -> f32 {
    let grown = f32::from(amount) / f32::from(Deposit::FULL);
    match resource {
        Resource::Wood => 0.62 + 0.42 * grown,
        Resource::Algae => 0.7 + 0.3 * grown,
        Resource::Wheat => 0.85 + 0.15 * grown,
        _ => 1.0,
    }
}

#[inline]
fn art_of(Deposit { resource, amount }: Deposit, cell: Cell) -> usize {
    let variant = |count: f32| (chance(cell, 3) * count) as usize;
    match resource {
        Resource::Wood => TREES + variant(3.0),
        Resource::Stone => STONES + variant(3.0),
        Resource::Algae => ALGAE + variant(2.0),
        Resource::Wheat => WHEAT + usize::from(amount.clamp(1, 5)) - 1,
        _ if amount == 0 => BARE,
        Resource::Cherry => BARE + 1,
        Resource::Orange => BARE + 2,
        Resource::Prune => BARE + 3,
    }
}

/// It takes the same fog and feelings as the ground beneath it, which it would otherwise hide.
fn draw_plant(canvas: &mut Canvas, (art, sprite): (usize, &Sprite), cell: Cell, point: Pos2, size: f32, air: [u8; 4]) {
    let (zoom, tempo) = (canvas.camera.zoom, canvas.tempo);
    let (size, lift, suppleness, is_flat) = match art {
        TUFTS.. => (1.0, 0.0, 0.12, true),
        BARE.. | ..STONES => (size, 0.3, 0.025, false),
        WHEAT.. => (1.12 * size, 0.1, 0.07, false),
        ALGAE.. => (size, 0.0, 0.1, true),
        _ => (size, 0.05, 0.0, false),
    };
    let [fear, frustration, known, seen] = air;
    let (fear, frustration) = (f32::from(fear) / 255.0, f32::from(frustration) / 255.0);
    let light = f32::from(known) / 255.0 * (0.66 + 0.34 * f32::from(seen) / 255.0);
    let gust = tempo.clock * 1.7 - 0.35 * f32::from(cell.x) + 1.5 * chance(cell, 5);
    let sway = if zoom >= FINE_ZOOM { suppleness * tempo.liveliness * gust.sin() } else { 0.0 };
    let size = size * (0.9 + 0.2 * chance(cell, 4));
    // Every other column stands half a step back, which breaks up the rows.
    let stagger = 0.36 * f32::from(cell.x % 2) - 0.18;
    let foot = point + vec2(0.4 * (chance(cell, 1) - 0.5), 0.3 * (chance(cell, 2) - 0.5) + stagger) * zoom;
    let centre = foot + vec2(0.45 * sway, -lift) * (size * zoom);
    let shade = light * (225.0 + 30.0 * chance(cell, 6)) * (1.0 - 0.4 * (2.0 * frustration).min(1.0));
    // Wheat yields to the row behind it, or it would hide the faces of those who reap it.
    let depth = if (WHEAT..BARE).contains(&art) { foot.y - 1.15 * zoom } else { foot.y };
    let pose = Pose::at(centre, if is_flat { FLAT - 2.0 } else { depth })
        .sized(size)
        .turned(sway)
        .tinted(Color32::from_gray(shade as u8));
    canvas.put_sprite(sprite, &pose);
    if fear > 0.04 && art < TUFTS {
        let violet = if theme::is_colour_blind() { INDIGO } else { VIOLET };
        canvas.coat(sprite.silhouette, sprite.size, &pose, violet.gamma_multiply(light * (1.2 * fear).min(0.55)));
    }
    if frustration > 0.04 && art < TUFTS {
        canvas.coat(
            sprite.hatching,
            sprite.size,
            &pose,
            theme::FRUSTRATION.gamma_multiply(light * (2.0 * frustration).min(0.9)),
        );
    }
}
