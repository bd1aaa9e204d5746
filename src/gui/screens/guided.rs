//! The menu's way into the guided first match.

use bevy::prelude::*;

use super::menu::{EntrySize, MenuEntry};
use crate::gui::app::notices::Notices;
use crate::gui::app::session::OpenSession;
use crate::gui::hud::guide::{self, StartGuide};

pub fn plugin(app: &mut App) {
    MenuEntry { label: "Guided first match", place: 0, size: EntrySize::Chief, open: begin }.add_to(app);
}

fn begin(world: &mut World) {
    match guide::set_up() {
        Ok(session) => {
            world.insert_resource(StartGuide);
            world.insert_resource(OpenSession::new(session));
        }
        Err(fault) => world.resource_mut::<Notices>().fail(format!("{fault:#}")),
    }
}
