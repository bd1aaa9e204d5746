//! The embedded SVG art, rasterised into one texture with mipmaps.

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::asset::RenderAssetUsages;
use bevy::image::{Image, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::platform::collections::HashMap;
use bevy::prelude::{Assets, Resource, World};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui::{Color32, Mesh, Painter, Rect, TextureId, Vec2, pos2, vec2};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

const UNITS_PER_CELL: f32 = 64.0;
const WIDTH: u32 = 4096;
const MIP_LEVELS: u32 = 5;
/// One texel of the smallest level, so that no sprite bleeds into the next.
const GUTTER: u32 = 1 << (MIP_LEVELS - 1);
/// In texels, from one stripe of a hatching to the next.
const STRIPE: usize = 44;

#[derive(Resource, Clone, Default)]
pub struct Atlas {
    pub texture: TextureId,
    sprites: Arc<HashMap<String, Sprite>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub uv: Rect,
    /// The layer beneath, which takes the team's colour.
    pub team_uv: Option<Rect>,
    /// Its shape in plain white, to wash it with a colour. Plants and units have one.
    pub silhouette: Option<Rect>,
    /// The same in stripes. Plants have one.
    pub hatching: Option<Rect>,
    /// In cells.
    pub size: Vec2,
}

/// The ways in which a drawing goes on the sheet.
#[derive(Clone, Copy, PartialEq)]
enum Print {
    Plain,
    Silhouette,
    Hatching,
}

impl Print {
    fn all_of(name: &str) -> &'static [Self] {
        match name.split_once('/') {
            Some(("resources", _)) => &[Self::Plain, Self::Silhouette, Self::Hatching],
            Some(("units", rest)) if rest.ends_with(".team") => &[Self::Plain, Self::Silhouette],
            _ => &[Self::Plain],
        }
    }

    /// Turns part of the sheet white, keeping its shape.
    fn bleach(self, sheet: &mut Pixmap, part: Rect) {
        for y in part.top() as usize..part.bottom() as usize {
            for x in part.left() as usize..part.right() as usize {
                let texel = &mut sheet.data_mut()[4 * (y * WIDTH as usize + x)..][..4];
                let is_gap = self == Self::Hatching && (x + y) % STRIPE > STRIPE / 3;
                let opacity = if is_gap { texel[3] / 5 } else { texel[3] };
                texel.fill(opacity);
            }
        }
    }
}

/// Gives the art to the GPU and to egui.
pub fn upload(world: &mut World) -> Result<()> {
    let sheet = world.resource_mut::<Atlas>().rasterise()?;
    let image = EguiTextureHandle::Strong(world.resource_mut::<Assets<Image>>().add(sheet));
    world.resource_mut::<Atlas>().texture = world.resource_mut::<EguiUserTextures>().add_image(image);
    Ok(())
}

impl Atlas {
    /// Notes where each sprite lies, and gives the picture.
    pub fn rasterise(&mut self) -> Result<Image> {
        let mut drawings = Vec::new();
        for file in ART.files().chain(ART.dirs().flat_map(Dir::files)) {
            let path = file.path().to_string_lossy().replace('\\', "/");
            if let Some(name) = path.strip_suffix(".svg") {
                let tree = Tree::from_data(file.contents(), &Options::default()).with_context(|| path.clone())?;
                let size = vec2(tree.size().width(), tree.size().height());
                let scale = scale_of(name, size);
                for &print in Print::all_of(name) {
                    drawings.push(((name.to_owned(), print), tree.clone(), size, scale, pos2(0.0, 0.0)));
                }
            }
        }
        drawings.sort_by_key(|(_, _, size, scale, _)| (size.y * scale) as u32);
        let padded = |side: f32| (side as u32).next_multiple_of(GUTTER) + GUTTER;
        let (mut left, mut top, mut height) = (GUTTER, GUTTER, 0);
        for (_, _, size, scale, corner) in &mut drawings {
            if left + padded(size.x * *scale) > WIDTH {
                (left, top) = (GUTTER, height);
            }
            *corner = pos2(left as f32, top as f32);
            left += padded(size.x * *scale);
            height = top + padded(size.y * *scale);
        }
        let mut sheet = Pixmap::new(WIDTH, height).context("there is no art")?;
        for ((name, print), tree, size, scale, corner) in drawings {
            resvg::render(&tree, Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y), &mut sheet.as_mut());
            let whole = vec2(WIDTH as f32, height as f32);
            let uv = Rect::from_min_size((corner.to_vec2() / whole).to_pos2(), size * scale / whole);
            if print != Print::Plain {
                print.bleach(&mut sheet, Rect::from_min_size(corner, size * scale));
            }
            let blank = Sprite { uv, team_uv: None, silhouette: None, hatching: None, size: size / UNITS_PER_CELL };
            let sprite =
                Arc::make_mut(&mut self.sprites).entry(name.trim_end_matches(".team").to_owned()).or_insert(blank);
            match print {
                Print::Plain if name.ends_with(".team") => sprite.team_uv = Some(uv),
                Print::Plain => sprite.uv = uv,
                Print::Silhouette => sprite.silhouette = Some(uv),
                Print::Hatching => sprite.hatching = Some(uv),
            }
        }
        Ok(with_mipmaps(sheet))
    }

    /// `name` is the path under `assets/art`, without its ending.
    pub fn get(&self, name: &str) -> Option<Sprite> {
        self.sprites.get(name).copied()
    }

    /// Fits a sprite into part of a panel.
    pub fn icon(&self, painter: &Painter, name: &str, within: Rect, team: Color32) {
        let Some(sprite) = self.get(name) else { return };
        let rect = Rect::from_center_size(within.center(), sprite.size * (within.size() / sprite.size).min_elem());
        let mut mesh = Mesh::with_texture(self.texture);
        sprite.team_uv.into_iter().for_each(|uv| mesh.add_rect_with_uv(rect, uv, team));
        mesh.add_rect_with_uv(rect, sprite.uv, Color32::WHITE);
        painter.add(mesh);
    }
}

/// Texels to a unit of the drawing. At the usual zoom, each then has a mipmap with a texel or more to the pixel.
fn scale_of(name: &str, size: Vec2) -> f32 {
    match name.split_once('/') {
        // These are drawn larger than life.
        Some(("units" | "costumes" | "faces" | "signs" | "loads" | "flags", _)) => 3.0,
        // Large buildings would only fill the texture.
        Some(("buildings", _)) if size.x > 128.0 => 1.25,
        Some(("buildings", _)) => 2.5,
        Some(("props", _)) if size.x > 128.0 => 1.25,
        _ if size.x > 128.0 => 1.0,
        _ => 2.0,
    }
}

fn with_mipmaps(sheet: Pixmap) -> Image {
    let size = Extent3d { width: sheet.width(), height: sheet.height(), depth_or_array_layers: 1 };
    let (mut data, mut start) = (sheet.take(), 0);
    for level in 0..MIP_LEVELS - 1 {
        let row = 4 * (size.width >> level) as usize;
        let mut halved = Vec::with_capacity((data.len() - start) / 4);
        for rows in data[start..].chunks_exact(2 * row) {
            for (upper, lower) in rows[..row].chunks_exact(8).zip(rows[row..].chunks_exact(8)) {
                let sum = |at: usize| {
                    u16::from(upper[at]) + u16::from(upper[at + 4]) + u16::from(lower[at]) + u16::from(lower[at + 4])
                };
                halved.extend([0, 1, 2, 3].map(|channel| (sum(channel) / 4) as u8));
            }
        }
        start = data.len();
        data.append(&mut halved);
    }
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(data);
    image.texture_descriptor.mip_level_count = MIP_LEVELS;
    // Blending two levels would blur the faces, and double the cost in software.
    let sampler =
        ImageSamplerDescriptor { mipmap_filter: ImageFilterMode::Nearest, ..ImageSamplerDescriptor::linear() };
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
