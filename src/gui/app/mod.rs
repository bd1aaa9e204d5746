//! The window, its screens, and the session that is on show.

pub mod arrivals;
pub mod environment;
pub mod frame;
pub mod notices;
pub mod outbox;
#[cfg(not(target_family = "wasm"))]
mod overtime;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;
pub mod quitting;
pub mod screen;
pub mod screenshot;
pub mod session;
pub mod sight;
pub mod window;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        arrivals::plugin,
        screen::plugin,
        frame::plugin,
        notices::plugin,
        session::plugin,
        outbox::plugin,
        quitting::plugin,
    ));
}
