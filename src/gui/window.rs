//! Opening and closing the window, and the systems that run each frame.

use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, anyhow, bail};
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::{WindowCloseRequested, WindowMode};
use bevy_egui::{
    EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, EguiTextureHandle, EguiUserTextures, egui,
};

use super::atlas::Atlas;
use super::overtime::{self, Overtime};
use super::screens::Screens;
use super::{Launch, settings, theme, world};
use crate::files::{Library, Output, Replaces};
use crate::runtime::Interrupt;

/// Panels take a few frames to find their sizes, and shaders to load.
const SETTLING_FRAMES: u32 = 12;
/// Between two pictures of a film.
const FILM_TICKS: u32 = 3;

#[derive(Resource)]
struct Photograph {
    /// The files still to write, last first.
    outputs: Vec<Output>,
    /// The frames until the next one; 0 while it is being taken.
    wait: u32,
    outcome: Arc<OnceLock<Result<(), String>>>,
}

#[derive(Resource)]
struct Signals(Interrupt);

/// Returns when the window closes.
pub fn run(library: Library, launch: Launch) -> anyhow::Result<()> {
    let outputs = launch.screenshot.as_deref().map(|path| screenshot_outputs(path, launch.frames)).transpose()?;
    let mut app = open(launch.size.unwrap_or((1280, 720)))?;
    let outcome = Arc::new(OnceLock::new());
    if let Some(outputs) = outputs {
        app.insert_resource(Photograph { outputs, wait: SETTLING_FRAMES, outcome: outcome.clone() })
            .add_systems(Update, take_photograph);
    }
    let mut atlas = Atlas::default();
    let image = app.world_mut().resource_mut::<Assets<Image>>().add(atlas.rasterise()?);
    atlas.texture = app.world_mut().resource_mut::<EguiUserTextures>().add_image(EguiTextureHandle::Strong(image));
    let screens = Screens::new(library, launch);
    let interrupt = Interrupt::catch()?;
    let exit = app
        .insert_resource(atlas)
        .insert_resource(screens)
        .insert_resource(Signals(interrupt.clone()))
        .insert_resource(ClearColor(Color::srgb_u8(theme::PANEL.r(), theme::PANEL.g(), theme::PANEL.b())))
        // Otherwise a new glyph or minimap reaches the GPU a frame after it is first drawn, and flickers.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_plugins(world::plugin)
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .init_resource::<Overtime>()
        .add_systems(First, overtime::end)
        .add_systems(Update, (advance, fit_window))
        .add_systems(Last, (keep_the_replay, overtime::begin).chain())
        .add_systems(EguiPrimaryContextPass, draw)
        .run();
    match outcome.get() {
        Some(Err(fault)) => bail!("{fault}"),
        _ if let Some(code) = interrupt.exit_code() => std::process::exit(code.into()),
        _ if exit.is_error() => bail!("the window closed after a graphics error"),
        _ => Ok(()),
    }
}

/// Last first.
fn screenshot_outputs(path: &Path, frames: Option<u32>) -> anyhow::Result<Vec<Output>> {
    let numbered = |number| path.with_extension(format!("{number:04}.png"));
    let paths = frames.map_or(vec![path.into()], |count| (0..count).rev().map(numbered).collect());
    let replaces = Replaces::OwnKind { noun: "PNG picture", start: b"\x89PNG" };
    Ok(paths.iter().map(|path| Output::check(path, replaces)).collect::<Result<_, _>>()?)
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
        .build()
        .disable::<TerminalCtrlCHandlerPlugin>()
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
    signals: Res<Signals>,
    mut screens: ResMut<Screens>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    screens.advance(time.delta_secs());
    let is_asked = closings.read().count() > 0 || std::mem::take(&mut screens.wants_to_quit);
    if signals.0.has_come() || screens.studio.quits || is_asked && screens.studio.lets_quit() {
        exit.write(AppExit::Success);
    }
}

/// However the program ends, Ctrl-C included.
fn keep_the_replay(mut exits: MessageReader<AppExit>, mut screens: ResMut<Screens>) {
    if exits.read().count() > 0 {
        screens.leave_match();
        screens.studio.back_up(true);
    }
}

/// The scale is the window's own, not egui's zoom, since the ground is fitted in the window's units.
fn fit_window(mut screens: ResMut<Screens>, mut window: Single<&mut Window>, mut last_mode: Local<WindowMode>) {
    let page = &mut screens.settings;
    let mode = match page.settings.window {
        settings::WindowMode::Fullscreen if !page.keeps_size => {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        }
        _ => WindowMode::Windowed,
    };
    if std::mem::replace(&mut *last_mode, mode) != mode {
        window.mode = mode;
    }
    let (pixels, display) = (window.physical_size().as_vec2(), window.resolution.base_scale_factor());
    let factor = page.settings.scale_factor(egui::vec2(pixels.x, pixels.y), display);
    page.held_to = Some(factor / display).filter(|&scale| f64::from(scale) < page.settings.scale.to_f64() - 0.005);
    if window.scale_factor() != factor {
        window.resolution.set_scale_factor_override(Some(factor));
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
        // Otherwise a slow hand, or one long frame, would turn a click into nothing.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        debug!("the window is ready");
    }
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    screens.show(&mut egui::Ui::new(context.clone(), "window".into(), whole), &atlas);
    Ok(())
}

fn take_photograph(mut commands: Commands, mut photograph: ResMut<Photograph>) {
    if photograph.wait == 1 {
        commands.spawn(Screenshot::primary_window()).observe(develop);
    }
    photograph.wait = photograph.wait.saturating_sub(1);
}

fn develop(
    shot: On<ScreenshotCaptured>,
    mut photograph: ResMut<Photograph>,
    mut screens: ResMut<Screens>,
    mut exit: MessageWriter<AppExit>,
) {
    let written = photograph.outputs.pop().map_or(Ok(()), |output| write_png(&shot.image, &output));
    if written.is_err() || photograph.outputs.is_empty() {
        photograph.outcome.get_or_init(|| written.map_err(|fault| fault.to_string()));
        exit.write(AppExit::Success);
    } else {
        screens.current.iter_mut().for_each(|screen| (0..FILM_TICKS).for_each(|_| screen.step()));
        photograph.wait = 2;
    }
}

fn write_png(image: &Image, output: &Output) -> anyhow::Result<()> {
    let format = ImageFormat::Png.as_image_crate_format().context("this build cannot write PNG")?;
    let mut bytes = Cursor::new(Vec::new());
    image.clone().try_into_dynamic().map_err(|fault| anyhow!("{fault}"))?.to_rgb8().write_to(&mut bytes, format)?;
    Ok(output.write(bytes.get_ref())?)
}
