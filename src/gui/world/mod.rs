//! Drawing the map and what is on it. Only what is in view costs anything.

mod areas;
mod arrows;
pub mod bubbles;
mod buildings;
mod canvas;
mod cast;
pub mod effects;
pub mod ghost;
pub mod ground;
pub mod heat;
mod marks;
mod moments;
mod physics;
pub mod pick;
mod plants;
mod posture;
pub mod rehearsal;
mod sheet;
mod strategic;
mod tempo;
#[cfg(test)]
mod tests;
pub mod units;

pub use buildings::art_of;

use bevy_egui::egui::Painter;

use super::atlas::Atlas;
use super::desk::Desk;
use super::look::Look;
use super::sight::{Creature, Sight};
use canvas::Canvas;
use cast::Figure;

pub fn plugin(app: &mut bevy::app::App) {
    app.add_plugins(ground::plugin);
}

pub fn draw(painter: &Painter, atlas: &Atlas, sight: Sight, creatures: &[Creature], desk: &mut Desk) {
    let (camera, look) = (desk.camera, Look::of(painter.ctx()));
    let mut effects = std::mem::take(&mut desk.effects);
    effects.tempo.advance(painter.ctx().input(|input| input.time), sight.now, camera.closeness(), look);
    let (tempo, figures) = (effects.tempo, Figure::in_view(sight, creatures, camera));
    effects.sheet.paint(sight, camera, desk.overlays, tempo, look);
    effects.step_physics(sight, camera, &figures);

    let mut canvas = Canvas::new(atlas, camera, tempo);
    marks::draw(&mut canvas, sight, desk);
    if tempo.detail > 0.0 {
        canvas.opacity = tempo.detail;
        effects.growth.draw(&mut canvas, sight, &effects.sheet);
        if desk.overlays.arrows && !desk.overlays.recalls(sight) {
            arrows::draw(&mut canvas, &effects.sheet);
        }
        effects.sites.draw(&mut canvas, sight, desk);
        effects.cast.draw(&mut canvas, sight, &figures, effects.physics.as_deref(), desk);
        effects.moments.draw(&mut canvas, sight);
        effects.physics.iter().for_each(|physics| physics.draw_debris(&mut canvas));
    }
    let (names, taken) = bubbles::name_tags(painter, sight, camera);
    if tempo.detail < 1.0 {
        canvas.opacity = 1.0 - tempo.detail;
        strategic::draw(&mut canvas, painter, sight, &figures, desk, taken);
        effects.moments.draw_clashes(&mut canvas, sight);
    }
    canvas.finish(painter);
    painter.extend(names);
    desk.effects = effects;
}

/// Steady chance for looks, from 0 to 1.
#[inline]
pub fn scatter(x: u32, y: u32, salt: u32) -> f32 {
    let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b) ^ salt.wrapping_mul(0xc2b2_ae35);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}
