//! Feeds the ground's shader with the terrain, feelings and fog of the cells in view.

use std::ops::Range;

use bevy::asset::{AssetEventSystems, RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::mesh::Mesh;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};
use bevy_egui::{EguiContexts, EguiPostUpdateSet};

use super::ground_textures::{GroundTextures, Layer, SIDE};
use super::noise::scatter;
use super::overlays::Overlays;
use super::tempo::Tempo;
use crate::base::{Cell, Grid, Torus};
use crate::gui::app::session::{ActiveSession, OnOpen};
use crate::gui::camera::map_area::{MapArea, ground_is_shown};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::look::Look;
use crate::map::Terrain;

const SHADER: Handle<Shader> = uuid_handle!("5f0c3b7e-2a41-4d8c-9b63-7e1d0a94c2f5");
/// About this many points lie between two lines of frustration's hatching.
const HATCH: f32 = 13.0;

/// The shader says what each field holds.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Ground {
    #[uniform(0)]
    view: Vec4,
    #[uniform(0)]
    map: Vec4,
    #[uniform(0)]
    manner: Vec4,
    #[uniform(0)]
    dimness: f32,
    #[uniform(0)]
    has_tints: f32,
    #[texture(1)]
    #[sampler(2)]
    land: Handle<Image>,
    #[texture(3)]
    air: Handle<Image>,
    #[texture(4)]
    cover: Handle<Image>,
    #[texture(5)]
    towns: Handle<Image>,
    #[texture(6)]
    tints: Handle<Image>,
}

/// For each cell: water, not grass, depth and lushness. A match's terrain never changes, so this is made once for it.
#[derive(Resource)]
pub struct TerrainTexels(Grid<[u8; 4]>);

pub fn terrain_plugin(app: &mut App) {
    let survey = |session: Res<ActiveSession>, mut commands: Commands| {
        let colony = session.game().colony();
        commands.insert_resource(TerrainTexels::new(colony.torus, |cell| colony.land.terrain(cell)));
    };
    let none = TerrainTexels::blank(Torus::new(Torus::MIN_SIDE, Torus::MIN_SIDE));
    app.insert_resource(none).add_systems(OnOpen, survey);
}

/// It needs a renderer.
pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<Ground>::default())
        .add_systems(Startup, lay_ground)
        .add_systems(Update, fit_ground)
        // In the frame in which the camera moved, or the ground would trail behind the sprites.
        .add_systems(
            PostUpdate,
            paint_ground.run_if(ground_is_shown).after(EguiPostUpdateSet::EndPass).before(AssetEventSystems),
        );
}

impl Material2d for Ground {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

impl TerrainTexels {
    pub fn new(torus: Torus, terrain: impl Fn(Cell) -> Terrain) -> Self {
        let mut texels = Self::blank(torus);
        texels.survey(0..torus.width.into(), 0..torus.height.into(), terrain);
        texels
    }

    pub fn blank(torus: Torus) -> Self {
        Self(Grid::filled(torus, [0; 4]))
    }

    /// Brings these cells up to date. They are not wrapped.
    pub fn survey(&mut self, columns: Range<i32>, rows: Range<i32>, terrain: impl Fn(Cell) -> Terrain) {
        /// As far as two blurs reach.
        const MARGIN: i32 = 4;
        let (torus, wider) = (self.0.torus(), |cells: &Range<i32>| cells.start - MARGIN..cells.end + MARGIN);
        let cells = wider(&rows).flat_map(|y| wider(&columns).map(move |x| torus.wrap(x, y)));
        let mut depth: Vec<u16> = cells.map(|cell| 255 * u16::from(terrain(cell) == Terrain::Water)).collect();
        let width = wider(&columns).len();
        // Each blur moves the picture up or left by two cells, which uses up the margin.
        for step in [1, width, 1, width] {
            for at in 0..depth.len() - 4 * step {
                depth[at] =
                    (depth[at] + depth[at + step] + depth[at + 2 * step] + depth[at + 3 * step] + depth[at + 4 * step])
                        / 5;
            }
        }
        for (row, y) in depth.chunks(width).zip(rows) {
            for (&depth, cell) in row.iter().zip(columns.clone().map(|x| torus.wrap(x, y))) {
                let lushness =
                    0.6 * swell(torus, cell, 9) + 0.32 * swell(torus, cell, 3) + 0.08 * swell(torus, cell, 1);
                let (water, bare) = (terrain(cell) == Terrain::Water, terrain(cell) != Terrain::Grass);
                self.0[cell] = [255 * u8::from(water), 255 * u8::from(bare), depth as u8, (255.0 * lushness) as u8];
            }
        }
    }

    fn under(&self, textures: &GroundTextures) -> Layer {
        let (torus, mut layer) = (self.0.torus(), vec![[0; 4]; SIDE * SIDE]);
        let columns: Vec<usize> = textures.columns.clone().map(|x| torus.wrap(x, 0).x.into()).collect();
        for (texels, y) in layer.chunks_exact_mut(SIDE).zip(textures.rows.clone()) {
            let row = &self.0.values()[torus.index(torus.wrap(0, y))..];
            texels.iter_mut().zip(&columns).for_each(|(texel, &x)| *texel = row[x]);
        }
        layer
    }
}

/// Smooth noise, about `wavelength` cells from crest to crest, that wraps with the map.
fn swell(torus: Torus, cell: Cell, wavelength: u16) -> f32 {
    let along = |at: u16, side: u16| {
        let knots = u32::from(side / wavelength);
        let place = f32::from(at) * knots as f32 / f32::from(side);
        (place as u32, (place as u32 + 1) % knots, place.fract())
    };
    let ((left, right, across), (top, bottom, down)) = (along(cell.x, torus.width), along(cell.y, torus.height));
    let row = |y| scatter(left, y, wavelength.into()).lerp(scatter(right, y, wavelength.into()), across);
    row(top).lerp(row(bottom), down)
}

fn lay_ground(
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Ground>>,
) -> Result {
    shaders.insert(&SHADER, Shader::from_wgsl(include_str!("../../../assets/shaders/ground.wgsl"), "ground.wgsl"))?;
    let size = Extent3d { width: SIDE as u32, height: SIDE as u32, depth_or_array_layers: 1 };
    let mut blank =
        Image::new_fill(size, TextureDimension::D2, &[0; 4], TextureFormat::Rgba8Unorm, RenderAssetUsages::all());
    blank.sampler = ImageSampler::linear();
    let [land, air, cover, towns, tints] = std::array::from_fn(|_| images.add(blank.clone()));
    let ground = Ground {
        view: Vec4::ONE,
        map: Vec4::ONE,
        manner: Vec4::ZERO,
        dimness: 0.0,
        has_tints: 0.0,
        land,
        air,
        cover,
        towns,
        tints,
    };
    commands.spawn((Mesh2d(meshes.add(Rectangle::from_length(1.0))), MeshMaterial2d(materials.add(ground))));
    Ok(())
}

/// Covers the map's part of the window and no more. The shader works from pixels, not from the quad.
fn fit_ground(
    (area, camera): (Res<MapArea>, Res<MapCamera>),
    window: Single<&Window>,
    mut quad: Single<&mut Transform, With<MeshMaterial2d<Ground>>>,
    mut contexts: EguiContexts,
) {
    let scale = contexts.ctx_mut().map_or(1.0, |context| context.pixels_per_point() / window.scale_factor());
    let view = area.0.as_ref().map_or(bevy_egui::egui::Rect::ZERO, |_| camera.viewport) * scale;
    quad.translation = Vec3::new(view.center().x - window.width() / 2.0, window.height() / 2.0 - view.center().y, 0.0);
    quad.scale = Vec3::new(view.width().max(0.01), view.height().max(0.01), 1.0);
}

/// The textures that have changed since the last call, in the shader's order. One that is not in use is empty.
pub fn uploads(textures: &GroundTextures, tempo: &Tempo, terrain: &TerrainTexels) -> Vec<Vec<u8>> {
    let has_towns = tempo.detail < 1.0;
    if !textures.take_fresh() {
        return Vec::new();
    }
    let towns = if has_towns { textures.towns.clone() } else { Vec::new() };
    let layers = [terrain.under(textures), textures.air.clone(), textures.cover.clone(), towns, textures.tints.clone()];
    layers.into_iter().map(Vec::into_flattened).collect()
}

fn paint_ground(
    (textures, tempo, terrain): (Res<GroundTextures>, Res<Tempo>, Res<TerrainTexels>),
    overlays: Res<Overlays>,
    quad: Single<&MeshMaterial2d<Ground>>,
    mut materials: ResMut<Assets<Ground>>,
    mut images: ResMut<Assets<Image>>,
    mut contexts: EguiContexts,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let (Some(camera), Some(mut ground)) = (textures.camera, materials.get_mut(&quad.0)) else { return };
    for (handle, bytes) in [&ground.land, &ground.air, &ground.cover, &ground.towns, &ground.tints]
        .into_iter()
        .zip(uploads(&textures, &tempo, &terrain))
    {
        if !bytes.is_empty()
            && let Some(mut image) = images.get_mut(handle)
        {
            image.data = Some(bytes);
        }
    }
    let (scale, size) = (context.pixels_per_point(), camera.map_size());
    let (origin, step) = camera.in_pixels(scale);
    let first = camera.torus.wrap(textures.columns.start, textures.rows.start);
    // A power of two, so that the lines keep their places on the ground as the sheet moves.
    let hatch = (camera.zoom / HATCH).log2().round().exp2();
    ground.view =
        Vec4::new(origin.x - textures.columns.start as f32, origin.y - textures.rows.start as f32, step, hatch);
    ground.map = Vec4::new(first.x.into(), first.y.into(), size.x, size.y);
    ground.manner = Vec4::new(tempo.clock, 1.0 - tempo.detail, Look::of(context).colour_blind.into(), tempo.liveliness);
    (ground.dimness, ground.has_tints) = (overlays.arousal.into(), (!textures.tints.is_empty()).into());
}
