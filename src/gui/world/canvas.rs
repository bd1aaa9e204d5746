//! Gathers a frame's sprites, sorts them from back to front, and draws them as one mesh.

use bevy::prelude::*;
use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2};

use super::overlays::Overlays;
use super::tempo::Tempo;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::input::selection::{Selected, Selection};
use crate::gui::widgets::atlas::{Atlas, Sprite};
use crate::gui::widgets::theme;

/// Depths for what lies flat, flies, and hangs over everything. A standing thing's is its foot's y.
pub const FLAT: f32 = -1e6;
pub const AIR: f32 = 1e5;
pub const SIGNS: f32 = 1e6;

/// The stages of `DrawSet::Paint`, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum PaintSet {
    /// What shows at any zoom.
    Marks,
    /// Sprites, which fade as the view zooms out.
    Close,
    /// The strategic map, which takes their place.
    Far,
    /// The canvas has been drawn, and these paint over it directly.
    Over,
}

/// It is made anew for each frame.
#[derive(Resource)]
pub struct Canvas {
    pub atlas: Atlas,
    pub painter: Painter,
    pub selection: Option<Selection>,
    pub overlays: Overlays,
    /// The room that labels have taken.
    pub labels: Vec<Rect>,
    pub camera: MapCamera,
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

pub fn plugin(app: &mut App) {
    let is_close = |tempo: Res<Tempo>| tempo.detail > 0.0;
    let is_far = |tempo: Res<Tempo>| tempo.detail < 1.0;
    let fade_in = |mut canvas: ResMut<Canvas>| canvas.opacity = canvas.tempo.detail;
    let fade_out = |mut canvas: ResMut<Canvas>| canvas.opacity = 1.0 - canvas.tempo.detail;
    let stages = (PaintSet::Marks, PaintSet::Close.run_if(is_close), PaintSet::Far.run_if(is_far), PaintSet::Over);
    let between = (
        begin_canvas.before(PaintSet::Marks),
        fade_in.after(PaintSet::Marks).before(PaintSet::Close),
        fade_out.after(PaintSet::Close).before(PaintSet::Far),
        (|mut canvas: ResMut<Canvas>| canvas.flush()).after(PaintSet::Far).before(PaintSet::Over),
    );
    app.configure_sets(Draw, stages.chain().in_set(DrawSet::Paint)).add_systems(Draw, between.in_set(DrawSet::Paint));
}

fn begin_canvas(
    (root, atlas, camera, tempo): (Res<RootUi>, Res<Atlas>, Res<MapCamera>, Res<Tempo>),
    (selected, overlays): (Res<Selected>, Res<Overlays>),
    last: Option<Res<Canvas>>,
    mut commands: Commands,
) {
    let quads = last.map_or(0, |last| last.order.capacity());
    commands.insert_resource(Canvas {
        selection: selected.0,
        overlays: overlays.clone(),
        vertices: Vec::with_capacity(4 * quads),
        order: Vec::with_capacity(quads),
        ..Canvas::new(&root, &atlas, *camera, *tempo)
    });
}

impl Canvas {
    pub fn new(root: &RootUi, atlas: &Atlas, camera: MapCamera, tempo: Tempo) -> Self {
        Self {
            atlas: atlas.clone(),
            painter: root.painter_at(camera.viewport),
            selection: None,
            overlays: Overlays::of([], false),
            labels: Vec::new(),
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

    /// Draws what has been put so far.
    pub fn flush(&mut self) {
        self.order.sort_unstable();
        let mut indices = Vec::with_capacity(6 * self.order.len());
        for key in self.order.drain(..) {
            let first = key as u32;
            indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
        }
        self.painter.extend(self.under.drain(..));
        self.painter.add(Mesh {
            indices,
            vertices: std::mem::take(&mut self.vertices),
            texture_id: self.atlas.texture,
        });
        self.painter.extend(self.over.drain(..));
        self.opacity = 1.0;
    }
}
