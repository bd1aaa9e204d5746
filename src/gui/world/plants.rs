//! Forests, fields, rocks and tufts of grass, each a little out of line so that none looks tiled.

use bevy_egui::egui::{Color32, Mesh, Pos2, vec2};

use super::canvas::{Canvas, FLAT, Pose};
use super::scatter;
use crate::base::NEIGHBOURS;
use crate::gui::sight::Sight;
use crate::map::{Deposit, Resource, Terrain};

const TREES: [&str; 3] = ["resources/wood_0", "resources/wood_1", "resources/wood_2"];
const STONES: [&str; 3] = ["resources/stone_0", "resources/stone_1", "resources/stone_2"];
const ALGAE: [&str; 2] = ["resources/algae_0", "resources/algae_1"];
const WHEAT: [&str; 5] =
    ["resources/wheat_1", "resources/wheat_2", "resources/wheat_3", "resources/wheat_4", "resources/wheat_5"];

pub fn draw(canvas: &mut Canvas, sight: Sight) {
    let (zoom, land, mut tufts) = (canvas.camera.zoom, sight.colony.land, Mesh::default());
    for (cell, point) in canvas.camera.cells(2).filter(|&(cell, _)| sight.knows(cell)) {
        let chance = |salt| scatter(cell.x.into(), cell.y.into(), salt);
        let foot = point + vec2(chance(1) - 0.5, chance(2) - 0.5) * 0.34 * zoom;
        let around = || NEIGHBOURS.into_iter().map(|step| sight.colony.torus.shift(cell, step));
        let Some(Deposit { resource, amount }) = land.deposit(cell) else {
            if zoom >= 20.0 && chance(3) < 0.2 && land.terrain(cell) == Terrain::Grass {
                add_tuft(&mut tufts, foot, zoom);
            }
            continue;
        };
        let variant = |names: &[&'static str]| names[(chance(3) * names.len() as f32) as usize];
        let grown = f32::from(amount) / f32::from(Deposit::FULL);
        let (name, size, lift) = match resource {
            Resource::Wood => (variant(&TREES), 0.62 + 0.42 * grown, 0.3),
            Resource::Wheat => (WHEAT[usize::from(amount.clamp(1, 5)) - 1], 1.0, 0.1),
            Resource::Stone => (variant(&STONES), 1.0, 0.05),
            Resource::Algae => (variant(&ALGAE), 0.7 + 0.3 * grown, 0.0),
            _ if amount == 0 => ("resources/bare", 1.0, 0.3),
            Resource::Cherry => ("resources/cherry", 1.0, 0.3),
            Resource::Orange => ("resources/orange", 1.0, 0.3),
            Resource::Prune => ("resources/prune", 1.0, 0.3),
        };
        // The same fog as the ground's, which is drawn beneath.
        let light = sight.viewer.map_or(1.0, |_| {
            let known = around().filter(|&near| sight.knows(near)).count() as f32 / 8.0;
            let seen = around().filter(|&near| sight.sees(near)).count() as f32 / 8.0;
            known * (0.66 + 0.34 * seen)
        });
        let size = size * (0.9 + 0.2 * chance(4));
        let pose = Pose {
            scale: vec2(if chance(5) < 0.5 { -size } else { size }, size),
            tint: Color32::from_gray((light * (225.0 + 30.0 * chance(6))) as u8),
            ..Pose::at(foot - vec2(0.0, lift * size * zoom), if resource == Resource::Algae { FLAT } else { foot.y })
        };
        canvas.put(name, pose);
    }
    canvas.under.push(tufts.into());
}

fn add_tuft(mesh: &mut Mesh, foot: Pos2, zoom: f32) {
    for (root, tip) in [(-0.05, vec2(-0.13, -0.14)), (0.0, vec2(0.0, -0.2)), (0.05, vec2(0.13, -0.14))] {
        let first = mesh.vertices.len() as u32;
        for corner in [vec2(root - 0.025, 0.0), vec2(root + 0.025, 0.0), tip] {
            mesh.colored_vertex(foot + corner * zoom, Color32::from_black_alpha(70));
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
}
