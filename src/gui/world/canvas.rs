//! Gathers a frame's sprites, sorts them from back to front, and draws them as one mesh.

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Vec2, vec2};

use crate::gui::atlas::{Atlas, Sprite};
use crate::gui::camera::Camera;
use crate::gui::theme;

/// Depths for what lies flat, flies, and hangs over everything. A standing thing's is its foot's y.
pub const FLAT: f32 = -1e6;
pub const AIR: f32 = 1e5;
pub const SIGNS: f32 = 1e6;

pub struct Canvas<'a> {
    pub atlas: &'a Atlas,
    pub camera: Camera,
    /// Drawn beneath the sprites, and above them.
    pub under: Vec<Shape>,
    pub over: Vec<Shape>,
    quads: Vec<(f32, [Vertex; 4])>,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub centre: Pos2,
    pub depth: f32,
    /// A negative width mirrors it.
    pub scale: Vec2,
    pub angle: f32,
    pub team: Color32,
    pub tint: Color32,
}

impl Pose {
    pub fn at(centre: Pos2, depth: f32) -> Self {
        Self { centre, depth, scale: Vec2::splat(1.0), angle: 0.0, team: Color32::WHITE, tint: Color32::WHITE }
    }

    pub fn sized(self, scale: f32) -> Self {
        Self { scale: self.scale * scale, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { tint: self.tint.gamma_multiply(opacity.clamp(0.0, 1.0)), ..self }
    }
}

impl<'a> Canvas<'a> {
    pub fn new(atlas: &'a Atlas, camera: Camera) -> Self {
        Self { atlas, camera, under: Vec::new(), over: Vec::new(), quads: Vec::new() }
    }

    pub fn put(&mut self, name: &str, pose: Pose) {
        if let Some(sprite) = self.atlas.get(name) {
            self.put_lower(sprite, pose, 1.0);
        }
    }

    /// Only this share of the sprite, from the bottom up.
    pub fn put_lower(&mut self, sprite: Sprite, pose: Pose, share: f32) {
        let (size, turn) = (sprite.size * pose.scale * self.camera.zoom, Rot2::from_angle(pose.angle));
        let corners = [vec2(0.0, 1.0 - share), vec2(1.0, 1.0 - share), vec2(1.0, 1.0), vec2(0.0, 1.0)];
        for (uv, color) in
            sprite.team_uv.map(|uv| (uv, pose.team * pose.tint)).into_iter().chain([(sprite.uv, pose.tint)])
        {
            let vertex = |corner: Vec2| Vertex {
                pos: pose.centre + turn * ((corner - Vec2::splat(0.5)) * size),
                uv: uv.min + corner * uv.size(),
                color,
            };
            self.quads.push((pose.depth, corners.map(vertex)));
        }
    }

    /// `width` is in cells.
    pub fn gauge(&mut self, centre: Pos2, width: f32, share: f32, colour: Color32) {
        let zoom = self.camera.zoom;
        let whole = Rect::from_center_size(centre, vec2(width * zoom, (zoom * 0.1).clamp(2.0, 5.0)));
        self.over.push(Shape::rect_filled(whole.expand(1.0), 2, theme::WELL));
        self.over.push(Shape::rect_filled(
            whole.with_max_x(whole.left() + whole.width() * share.clamp(0.0, 1.0)),
            1,
            colour,
        ));
    }

    pub fn finish(mut self, painter: &Painter) {
        // The sort is stable, which keeps each thing's layers together and in order.
        self.quads.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut mesh = Mesh::with_texture(self.atlas.texture);
        for (_, corners) in self.quads {
            let first = mesh.vertices.len() as u32;
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            mesh.vertices.extend(corners);
        }
        painter.extend(self.under);
        painter.add(mesh);
        painter.extend(self.over);
    }
}
