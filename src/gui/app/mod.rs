//! The window, its screens, and the session that is on show.

pub mod environment;
pub mod frame;
pub mod notices;
pub mod outbox;
pub mod overtime;
pub mod quitting;
pub mod screen;
pub mod screenshot;
pub mod session;
pub mod sight;
pub mod window;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        frame::plugin,
        notices::plugin,
        session::plugin,
        outbox::plugin,
        quitting::plugin,
    ));
}
