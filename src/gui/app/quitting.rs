//! Quitting, which keeps the replay however it was asked for.

use bevy::prelude::*;

use super::session::close_session;

/// Set it to quit. A system that has something to ask first may clear it, before [`quit_if_wanted`].
#[derive(Resource, Default)]
pub struct WantsToQuit(pub bool);

pub fn plugin(app: &mut App) {
    app.init_resource::<WantsToQuit>()
        .add_systems(Update, quit_if_wanted)
        .add_systems(Last, close_session.run_if(on_message::<AppExit>));
}

pub fn quit_if_wanted(wants: Res<WantsToQuit>, mut exit: MessageWriter<AppExit>) {
    if wants.0 {
        exit.write(AppExit::Success);
    }
}
