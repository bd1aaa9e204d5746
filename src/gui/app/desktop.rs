//! What only a desktop has: a display that may be missing, signals, and a thread for the ticks between frames.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{bail, ensure};
use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::prelude::*;

use crate::runtime::Interrupt;

#[derive(Resource)]
struct Signals(Interrupt);

pub fn window(size: (u32, u32)) -> Window {
    Window {
        resolution: size.into(),
        resize_constraints: WindowResizeConstraints { min_width: 480.0, min_height: 480.0, ..default() },
        ..default()
    }
}

pub fn address() -> Option<String> {
    None
}

/// `RUST_LOG` takes its place.
pub fn log_filter() -> String {
    "wgpu_hal=off".to_owned()
}

/// Bevy reports a missing display, library or GPU only by panicking.
pub fn build(plugins: PluginGroupBuilder) -> anyhow::Result<App> {
    let plugins = plugins.disable::<TerminalCtrlCHandlerPlugin>();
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
    app.add_plugins(super::overtime::plugin).add_systems(PreUpdate, obey_signals);
    let exit = app.insert_resource(Signals(interrupt.clone())).run();
    if let Some(code) = interrupt.exit_code() {
        std::process::exit(code.into());
    }
    ensure!(exit.is_success(), "the window closed after a graphics error");
    Ok(())
}

fn obey_signals(signals: Res<Signals>, mut exit: MessageWriter<AppExit>) {
    if signals.0.has_come() {
        exit.write(AppExit::Success);
    }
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
