//! Gathers a frame's sprites, sorts them from back to front, and draws them as one mesh.

use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2};

use super::tempo::Tempo;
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
    pub tempo: Tempo,
    /// It fades every sprite that is put from now on.
    pub opacity: f32,
    /// Drawn beneath the sprites, and above them.
    pub under: Vec<Shape>,
    pub over: Vec<Shape>,
    bar: Option<Sprite>,
    /// Four to a quad.
    vertices: Vec<Vertex>,
    /// Each quad's depth and then its number, so that sorting keeps a thing's layers in order.
    order: Vec<u64>,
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
    #[inline]
    pub fn at(centre: Pos2, depth: f32) -> Self {
        Self { centre, depth, scale: Vec2::splat(1.0), angle: 0.0, team: Color32::WHITE, tint: Color32::WHITE }
    }

    #[inline]
    pub fn sized(self, scale: f32) -> Self {
        Self { scale: self.scale * scale, ..self }
    }

    #[inline]
    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    #[inline]
    pub fn tinted(self, tint: Color32) -> Self {
        Self { tint, ..self }
    }

    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        Self { tint: self.tint.gamma_multiply(opacity.clamp(0.0, 1.0)), ..self }
    }
}

impl<'a> Canvas<'a> {
    pub fn new(atlas: &'a Atlas, camera: Camera, tempo: Tempo) -> Self {
        Self {
            atlas,
            camera,
            tempo,
            opacity: 1.0,
            under: Vec::new(),
            over: Vec::new(),
            bar: atlas.get("effects/bar"),
            vertices: Vec::new(),
            order: Vec::new(),
        }
    }

    pub fn put(&mut self, name: &str, pose: Pose) {
        if let Some(sprite) = self.atlas.get(name) {
            self.put_sprite(&sprite, &pose);
        }
    }

    pub fn put_sprite(&mut self, sprite: &Sprite, pose: &Pose) {
        self.put_lower(sprite, pose, 1.0);
    }

    /// Only this share of the sprite, from the bottom up.
    pub fn put_lower(&mut self, sprite: &Sprite, pose: &Pose, share: f32) {
        if let Some(uv) = sprite.team_uv {
            let colour = if pose.tint == Color32::WHITE { pose.team } else { pose.team * pose.tint };
            self.quad(uv, sprite.size, pose, share, colour);
        }
        self.quad(sprite.uv, sprite.size, pose, share, pose.tint);
    }

    /// Lays one of a sprite's silhouettes over it.
    pub fn coat(&mut self, silhouette: Option<Rect>, size: Vec2, pose: &Pose, colour: Color32) {
        if let Some(uv) = silhouette {
            self.quad(uv, size, pose, 1.0, colour);
        }
    }

    fn quad(&mut self, uv: Rect, size: Vec2, pose: &Pose, share: f32, colour: Color32) {
        let color = if self.opacity < 1.0 { colour.gamma_multiply(self.opacity) } else { colour };
        let (sin, cos) = if pose.angle == 0.0 { (0.0, 1.0) } else { pose.angle.sin_cos() };
        let (wide, high) = (size.x * pose.scale.x * self.camera.zoom, size.y * pose.scale.y * self.camera.zoom);
        let (across_x, across_y, up_x, up_y) = (cos * wide, sin * wide, sin * high, -cos * high);
        let (x, y) = (pose.centre.x - 0.5 * (across_x + up_x), pose.centre.y - 0.5 * (across_y + up_y));
        let (top_x, top_y, top_v) = (x + up_x * share, y + up_y * share, uv.max.y + (uv.min.y - uv.max.y) * share);
        // Flipping these bits makes floats sort as whole numbers do.
        let bits = pose.depth.to_bits();
        let depth = if pose.depth.is_sign_negative() { !bits } else { bits | 1 << 31 };
        self.order.push(u64::from(depth) << 32 | self.vertices.len() as u64);
        self.vertices.extend_from_slice(&[
            Vertex { pos: pos2(top_x, top_y), uv: pos2(uv.min.x, top_v), color },
            Vertex { pos: pos2(top_x + across_x, top_y + across_y), uv: pos2(uv.max.x, top_v), color },
            Vertex { pos: pos2(x + across_x, y + across_y), uv: uv.max, color },
            Vertex { pos: pos2(x, y), uv: pos2(uv.min.x, uv.max.y), color },
        ]);
    }

    /// `width` is in cells.
    pub fn gauge(&mut self, centre: Pos2, width: f32, share: f32, colour: Color32) {
        let Some(bar) = self.bar else { return };
        let (zoom, share) = (self.camera.zoom, share.clamp(0.0, 1.0));
        let (size, rim) = (vec2(width, (zoom * 0.09).clamp(2.0, 5.0) / zoom), Vec2::splat(2.0 / zoom));
        self.coat(Some(bar.uv), size + rim, &Pose::at(centre, SIGNS - 1.0), theme::WELL);
        let filled = Pose::at(centre - vec2(width * zoom * (1.0 - share) / 2.0, 0.0), SIGNS - 1.0);
        self.coat(Some(bar.uv), size * vec2(share, 1.0), &filled, colour);
    }

    pub fn finish(mut self, painter: &Painter) {
        self.order.sort_unstable();
        let mut indices = Vec::with_capacity(6 * self.order.len());
        for key in self.order {
            let first = key as u32;
            indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
        }
        painter.extend(self.under);
        painter.add(Mesh { indices, vertices: self.vertices, texture_id: self.atlas.texture });
        painter.extend(self.over);
    }
}
