//! Opening and closing the window, and the systems that run each frame.

use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, anyhow, bail};
use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::WindowCloseRequested;
use bevy_egui::{
    EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, EguiTextureHandle, EguiUserTextures, egui,
};

use super::atlas::Atlas;
use super::screens::Screens;
use super::{Launch, theme, world};
use crate::files::{Library, write_atomically};

/// Panels take a few frames to find their sizes, and shaders to load.
const SETTLING_FRAMES: u32 = 12;

#[derive(Resource)]
struct Photograph {
    path: PathBuf,
    outcome: Arc<OnceLock<Result<(), String>>>,
}

/// Returns when the window closes.
pub fn run(library: Library, launch: Launch) -> anyhow::Result<()> {
    let mut app = open(launch.size.unwrap_or((1280, 720)))?;
    let outcome = Arc::new(OnceLock::new());
    if let Some(path) = launch.screenshot.clone() {
        app.insert_resource(Photograph { path, outcome: outcome.clone() }).add_systems(Update, take_photograph);
    }
    let mut atlas = Atlas::default();
    let image = app.world_mut().resource_mut::<Assets<Image>>().add(atlas.rasterise()?);
    atlas.texture = app.world_mut().resource_mut::<EguiUserTextures>().add_image(EguiTextureHandle::Strong(image));
    let exit = app
        .insert_resource(atlas)
        .insert_resource(Screens::new(library, launch))
        .insert_resource(ClearColor(Color::srgb_u8(theme::PANEL.r(), theme::PANEL.g(), theme::PANEL.b())))
        // Otherwise a new glyph or minimap reaches the GPU a frame after it is first drawn, and flickers.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_plugins(world::plugin)
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(Update, advance)
        .add_systems(EguiPrimaryContextPass, draw)
        .run();
    match outcome.get() {
        Some(Err(fault)) => bail!("{fault}"),
        _ if exit.is_error() => bail!("the window closed after a graphics error"),
        _ => Ok(()),
    }
}

/// Bevy reports a missing display or GPU only by panicking.
fn open(size: (u32, u32)) -> anyhow::Result<App> {
    let window = Window {
        title: "Moodswarm".to_owned(),
        resolution: size.into(),
        resize_constraints: WindowResizeConstraints { min_width: 480.0, min_height: 480.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".to_owned(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    if let Err(panic) = built {
        let lacks = match panic.downcast_ref::<String>() {
            Some(message) if message.contains("event loop") => {
                "there is no display; run it on a desktop with X11 or Wayland"
            }
            _ => {
                "no graphics adapter works; install your GPU's Vulkan driver, or mesa-vulkan-drivers for a software one"
            }
        };
        bail!("cannot open a window: {lacks}. `moodswarm match` plays with no window");
    }
    // Texture arrays are slow in software Vulkan, and a few textures gain nothing from them.
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    Ok(app)
}

fn advance(
    time: Res<Time<Real>>,
    mut screens: ResMut<Screens>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    screens.advance(time.delta_secs());
    let is_asked = closings.read().count() > 0 || std::mem::take(&mut screens.wants_to_quit);
    if screens.studio.quits || is_asked && screens.studio.lets_quit() {
        screens.leave_match();
        exit.write(AppExit::Success);
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut screens: ResMut<Screens>,
    atlas: Res<Atlas>,
    mut is_themed: Local<bool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !std::mem::replace(&mut *is_themed, true) {
        theme::apply(context);
        debug!("the window is ready");
    }
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    screens.show(&mut egui::Ui::new(context.clone(), "window".into(), whole), &atlas);
    Ok(())
}

fn take_photograph(mut commands: Commands, mut frames: Local<u32>) {
    *frames += 1;
    if *frames == SETTLING_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(
            |shot: On<ScreenshotCaptured>, photograph: Res<Photograph>, mut exit: MessageWriter<AppExit>| {
                photograph
                    .outcome
                    .get_or_init(|| write_png(&shot.image, &photograph.path).map_err(|fault| fault.to_string()));
                exit.write(AppExit::Success);
            },
        );
    }
}

fn write_png(image: &Image, path: &Path) -> anyhow::Result<()> {
    let format = ImageFormat::Png.as_image_crate_format().context("this build cannot write PNG")?;
    let mut bytes = Cursor::new(Vec::new());
    image.clone().try_into_dynamic().map_err(|fault| anyhow!("{fault}"))?.to_rgb8().write_to(&mut bytes, format)?;
    Ok(write_atomically(path, bytes.get_ref())?)
}
