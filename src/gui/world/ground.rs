//! Feeds the ground's shader with the terrain, feelings and fog of the cells in view.

use bevy::asset::{AssetEventSystems, RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};
use bevy_egui::EguiPostUpdateSet;

use super::scatter;
use crate::base::{Cell, Grid, Torus};
use crate::emotion::{EmotionField, FULL};
use crate::gui::Overlays;
use crate::gui::camera::WIDEST_VIEW;
use crate::gui::screens::Screens;
use crate::gui::sight::Sight;
use crate::map::Terrain;

const SHADER: Handle<Shader> = uuid_handle!("5f0c3b7e-2a41-4d8c-9b63-7e1d0a94c2f5");
/// The side of both textures, as the shader has it too.
const SIDE: usize = 256;
/// Cells beyond the view that the filters reach.
const MARGIN: i32 = 3;
const _: () = assert!(WIDEST_VIEW as usize + 2 * MARGIN as usize + 2 <= SIDE);

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Ground {
    #[uniform(0)]
    view: Vec4,
    #[texture(1)]
    #[sampler(2)]
    land: Handle<Image>,
    #[texture(3)]
    air: Handle<Image>,
}

/// For each cell: water, not grass, depth and lushness. Terrain never changes, so this is made once.
pub struct Relief(Grid<[u8; 4]>);

/// The feelings that the viewer has switched on and may see.
pub struct Heat<'a>([Vec<&'a EmotionField>; 2]);

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<Ground>::default())
        .add_systems(Startup, lay_ground)
        .add_systems(Update, fit_ground)
        // In the frame in which the camera moved, or the ground would trail behind the sprites.
        .add_systems(PostUpdate, paint_ground.after(EguiPostUpdateSet::EndPass).before(AssetEventSystems));
}

impl Material2d for Ground {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

impl Relief {
    pub fn new(torus: Torus, terrain: impl Fn(Cell) -> Terrain) -> Self {
        let mut depth = Grid::from_fn(torus, |cell| 255 * u32::from(terrain(cell) == Terrain::Water));
        for (x, y) in [(1, 0), (0, 1), (1, 0), (0, 1)] {
            depth = Grid::from_fn(torus, |cell| {
                (-2..=2).map(|step| depth[torus.shift(cell, (x * step, y * step))]).sum::<u32>() / 5
            });
        }
        Self(Grid::from_fn(torus, |cell| {
            let lushness = 0.6 * swell(torus, cell, 9) + 0.32 * swell(torus, cell, 3) + 0.08 * swell(torus, cell, 1);
            let (water, bare) = (terrain(cell) == Terrain::Water, terrain(cell) != Terrain::Grass);
            [255 * u8::from(water), 255 * u8::from(bare), depth[cell] as u8, (255.0 * lushness) as u8]
        }))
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

impl<'a> Heat<'a> {
    pub fn new(sight: Sight<'a>, overlays: Overlays) -> Self {
        let fear = sight.emotion_maps().map(|maps| &maps.fear).filter(|field| overlays.fear && !field.is_calm());
        let frustration =
            sight.emotion_maps().map(|maps| &maps.frustration).filter(|field| overlays.frustration && !field.is_calm());
        Self([fear.collect(), frustration.collect()])
    }

    /// Fear and frustration, from 0 to 255.
    pub fn at(&self, cell: Cell) -> [u8; 2] {
        self.0
            .each_ref()
            .map(|fields| (fields.iter().map(|field| field.at(cell)).max().unwrap_or(0) * 255 / FULL) as u8)
    }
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
    let ground = Ground { view: Vec4::ONE, land: images.add(blank.clone()), air: images.add(blank) };
    commands.spawn((Mesh2d(meshes.add(Rectangle::from_length(1.0))), MeshMaterial2d(materials.add(ground))));
    Ok(())
}

/// Covers the map's part of the window and no more. The shader works from pixels, not from the quad.
fn fit_ground(
    screens: Res<Screens>,
    window: Single<&Window>,
    mut quad: Single<&mut Transform, With<MeshMaterial2d<Ground>>>,
) {
    let view = screens.stage().map_or(bevy_egui::egui::Rect::ZERO, |(_, desk, _)| desk.camera.view);
    quad.translation = Vec3::new(view.center().x - window.width() / 2.0, window.height() / 2.0 - view.center().y, 0.0);
    quad.scale = Vec3::new(view.width().max(0.01), view.height().max(0.01), 1.0);
}

fn paint_ground(
    screens: Res<Screens>,
    window: Single<&Window>,
    quad: Single<&MeshMaterial2d<Ground>>,
    mut materials: ResMut<Assets<Ground>>,
    mut images: ResMut<Assets<Image>>,
    mut contexts: bevy_egui::EguiContexts,
) {
    let Some((game, desk, relief)) = screens.stage() else { return };
    let Some(mut ground) = materials.get_mut(&quad.0) else { return };
    let (camera, sight) = (desk.camera, desk.sight(game));
    let (heat, (columns, rows)) = (Heat::new(sight, desk.overlays), camera.span(MARGIN));
    let (mut land, mut air) = (vec![[0; 4]; SIDE * SIDE], vec![[0; 4]; SIDE * SIDE]);
    for (row, y) in (0..SIDE).zip(rows.clone()) {
        for (column, x) in (0..SIDE).zip(columns.clone()) {
            let cell = camera.torus.wrap(x, y);
            let [fear, frustration] = heat.at(cell);
            land[row * SIDE + column] = relief.0[cell];
            air[row * SIDE + column] =
                [fear, frustration, 255 * u8::from(sight.knows(cell)), 255 * u8::from(sight.sees(cell))];
        }
    }
    soften(&mut air, columns.len().min(SIDE), rows.len().min(SIDE));
    for (handle, texels) in [(&ground.land, land), (&ground.air, air)] {
        if let Some(mut image) = images.get_mut(handle) {
            image.data = Some(texels.into_flattened());
        }
    }
    let scale = contexts.ctx_mut().map_or(window.scale_factor(), |context| context.pixels_per_point());
    let (origin, step) = camera.in_pixels(scale);
    ground.view = Vec4::new(origin.x - columns.start as f32, origin.y - rows.start as f32, step, 11.0 * scale);
}

/// Rounds off the diamonds of the emotion maps and the squares of sight.
fn soften(texels: &mut [[u8; 4]], width: usize, height: usize) {
    for (lines, line_step, length, step) in [(height, SIDE, width, 1), (width, 1, height, SIDE)] {
        for start in (0..lines).map(|line| line * line_step) {
            let mut before = texels[start];
            for at in (0..length.saturating_sub(1)).map(|along| start + along * step) {
                let (here, after) = (texels[at], texels[at + step]);
                texels[at] = [0, 1, 2, 3]
                    .map(|it| ((u16::from(before[it]) + u16::from(here[it]) + u16::from(after[it])) / 3) as u8);
                before = here;
            }
        }
    }
}
