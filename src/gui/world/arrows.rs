//! Arrows down the slopes of fear and frustration, from where they are strong to where they are weak.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, vec2};

use super::canvas::{Canvas, FLAT, PaintSet, Pose};
use super::ground_textures::GroundTextures;
use crate::gui::app::frame::Draw;
use crate::gui::app::sight::ReadSight;

/// They begin to show at this many points to a cell, and are whole 6 points closer.
const ZOOM: f32 = 24.0;
const COLOURS: [Color32; 2] = [Color32::from_rgb(236, 222, 255), Color32::from_rgb(255, 232, 160)];
/// In 255ths of a full feeling, over two cells.
const LEAST_SLOPE: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(PaintSet::Close));
}

fn draw(mut canvas: ResMut<Canvas>, sight: ReadSight, textures: Res<GroundTextures>) {
    if !canvas.overlays.arrows || canvas.overlays.recalls(sight.get()) {
        return;
    }
    let camera = canvas.camera;
    let (nearness, (columns, rows)) = (((camera.zoom - ZOOM) / 6.0).min(1.0), camera.span(1));
    for y in rows.filter(|_| nearness > 0.0) {
        for x in columns.clone() {
            // Each feeling has one cell in four, so the two kinds never overlap.
            let cell = camera.torus.wrap(x, y);
            let feeling = usize::from(cell.x % 2);
            if cell.x % 2 != cell.y % 2 {
                continue;
            }
            let at = |x, y| f32::from(textures.air_at(x, y)[feeling]);
            let down = vec2(at(x - 1, y) - at(x + 1, y), at(x, y - 1) - at(x, y + 1));
            let strength = ((down.length() - LEAST_SLOPE) / 30.0).min(1.0);
            if strength > 0.0 {
                let drift = down.normalized() * 0.08 * (4.0 * canvas.tempo.clock).sin();
                let point = camera.point_of(vec2(x as f32 + 0.5, y as f32 + 0.5) + drift);
                let pose = Pose::at(point, FLAT + 3.0).turned(down.angle()).tinted(COLOURS[feeling]);
                canvas.put("effects/arrow", pose.sized(0.45 + 0.25 * strength).faded(0.85 * strength * nearness));
            }
        }
    }
}
