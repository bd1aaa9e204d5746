//! Beginning a mission.

use bevy::prelude::*;

use crate::game::Mission;
use crate::gui::app::environment::Environment;
use crate::gui::app::notices::Notices;
use crate::gui::app::session::OpenSession;
use crate::runtime::{Session, fresh_seed};

/// For `Commands::queue`.
pub fn begin(mission: &Mission) -> impl FnOnce(&mut World) + Send + use<> {
    let mission = mission.clone();
    move |world| match mission.set_up(&world.resource::<Environment>().library) {
        Ok(mut setup) => {
            setup.seed = fresh_seed();
            world.insert_resource(OpenSession::new(Session::start(setup)));
        }
        Err(fault) => world.resource_mut::<Notices>().fail(format!("{fault:#}")),
    }
}
