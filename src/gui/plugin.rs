//! The whole interface, apart from what needs a real window.

use bevy::prelude::*;

pub fn interface(app: &mut App) {
    app.add_plugins((
        super::app::plugin,
        super::settings::plugin,
        super::widgets::plugin,
        super::camera::plugin,
        super::input::plugin,
        super::world::plugin,
        super::sound::plugin,
        super::hud::plugin,
        super::screens::plugin,
    ));
}
