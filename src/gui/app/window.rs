//! The real window: opening it, saying why it cannot open, and closing it.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{bail, ensure};
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemState;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{CursorLeft, Window, WindowCloseRequested};
use bevy_egui::{EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};

use super::frame;
use super::quitting::WantsToQuit;
use crate::runtime::Interrupt;

#[derive(Resource)]
struct Signals(Interrupt);

/// Bevy reports a missing display, library or GPU only by panicking.
pub fn open(size: (u32, u32)) -> anyhow::Result<App> {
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
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        bail!(
            "cannot open a window: {}. `moodswarm match` plays with no window",
            what_is_missing(message.unwrap_or_default())
        );
    }
    // Texture arrays are slow in software Vulkan, and a few textures gain nothing from them.
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None })
        // Otherwise a new glyph or minimap reaches the GPU a frame after it is first drawn, and flickers.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(PreUpdate, hear_requests_to_quit)
        .add_systems(Update, report_a_lost_pointer)
        .add_systems(EguiPrimaryContextPass, draw);
    Ok(app)
}

fn what_is_missing(panic: &str) -> String {
    let mut words = panic.split(|mark: char| !mark.is_alphanumeric() && !"-_.".contains(mark));
    match words.find(|word| word.starts_with("lib") && word.contains(".so")) {
        Some(library) => format!("the library {library} is missing; the README lists those that the window needs"),
        None if panic.contains("NoWaylandLib") => "the library libwayland-client.so is missing".to_owned(),
        None if panic.contains("event loop") => {
            "there is no display; run it on a desktop with X11 or Wayland".to_owned()
        }
        None if panic.contains("GPU") => {
            "no graphics adapter works; install your GPU's Vulkan driver, or mesa-vulkan-drivers for a software one"
                .to_owned()
        }
        None => panic.lines().next().unwrap_or_default().to_owned(),
    }
}

/// Returns when the window closes.
pub fn run(mut app: App) -> anyhow::Result<()> {
    let interrupt = Interrupt::catch()?;
    let exit = app.insert_resource(Signals(interrupt.clone())).run();
    if let Some(code) = interrupt.exit_code() {
        std::process::exit(code.into());
    }
    ensure!(exit.is_success(), "the window closed after a graphics error");
    Ok(())
}

fn hear_requests_to_quit(
    signals: Res<Signals>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut wants: ResMut<WantsToQuit>,
    mut exit: MessageWriter<AppExit>,
) {
    wants.0 |= closings.read().count() > 0;
    if signals.0.has_come() {
        exit.write(AppExit::Success);
    }
}

/// bevy_egui never does, so the camera would go on panning from the edge by which the pointer left.
fn report_a_lost_pointer(
    mut departures: MessageReader<CursorLeft>,
    window: Single<&Window>,
    mut input: Single<&mut EguiInput>,
) {
    if departures.read().count() > 0 && window.cursor_position().is_none() {
        input.events.push(egui::Event::PointerGone);
    }
}

fn draw(world: &mut World, contexts: &mut SystemState<EguiContexts>) -> Result {
    let context = contexts.get_mut(world)?.ctx_mut()?.clone();
    frame::draw(world, &context);
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_missing_library_is_named_and_not_taken_for_a_missing_display_or_gpu() {
        for (panic, library) in [
            ("Library libxkbcommon-x11.so could not be loaded.", "libxkbcommon-x11.so "),
            (
                "Failed to build event loop: detail: \"libXcursor.so.1: cannot open shared object file\"",
                "libXcursor.so.1 ",
            ),
        ] {
            assert!(super::what_is_missing(panic).contains(library));
        }
    }
}
