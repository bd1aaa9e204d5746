//! Drawing the map and what is on it. Only what is in view costs anything.

pub mod bubbles;
mod buildings;
mod canvas;
pub mod effects;
pub mod ghost;
pub mod ground;
mod marks;
pub mod pick;
mod plants;
pub mod units;

pub use buildings::art_of;

use bevy_egui::egui::Painter;

use super::atlas::Atlas;
use super::desk::Desk;
use super::sight::{Creature, Sight};
use canvas::Canvas;

pub fn plugin(app: &mut bevy::app::App) {
    app.add_plugins(ground::plugin);
}

pub fn draw(painter: &Painter, atlas: &Atlas, sight: Sight, creatures: &[Creature], desk: &mut Desk) {
    let mut canvas = Canvas::new(atlas, desk.camera);
    plants::draw(&mut canvas, sight);
    marks::draw(&mut canvas, sight, desk);
    buildings::draw(&mut canvas, sight, desk);
    let champions = sight.champions();
    for creature in creatures {
        let champion =
            champions.iter().map(|&(champion, _)| champion).find(|champion| champion.unit == creature.unit.id);
        units::draw(&mut canvas, sight, creature, champion, desk);
    }
    desk.effects.draw(&mut canvas, sight);
    canvas.finish(painter);
    bubbles::draw_names(painter, sight, desk.camera);
}

/// Steady chance for looks, from 0 to 1.
fn scatter(x: u32, y: u32, salt: u32) -> f32 {
    let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b) ^ salt.wrapping_mul(0xc2b2_ae35);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}
