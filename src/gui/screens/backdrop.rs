//! The match that plays behind the main menu.

use bevy::prelude::*;

use crate::base::{TICKS_PER_MINUTE, Tick};
use crate::files::Library;
use crate::game::{Alliances, Match, Player, Setup};
use crate::gui::app::environment::Environment;
use crate::gui::app::screen::{Dialog, Screen};
use crate::gui::app::session::{ActiveSession, OpenSession, SessionSet, Viewer};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::file::Settings;
use crate::runtime::{Session, fresh_seed};

/// It is shown from the first of these ticks, and another begins at the second.
const SPAN: (Tick, Tick) = (TICKS_PER_MINUTE, 12 * TICKS_PER_MINUTE);

pub fn plugin(app: &mut App) {
    let is_seen = in_state(Screen::MENU).and_then(in_state(Dialog::None)).and_then(not(resource_exists::<OpenSession>));
    app.add_systems(Update, keep_playing.after(SessionSet::Advance).run_if(is_seen));
}

fn keep_playing(
    (settings, environment): (Res<Settings>, Res<Environment>),
    session: Option<ResMut<ActiveSession>>,
    mut camera: ResMut<MapCamera>,
    mut commands: Commands,
) -> Result {
    if let Some(mut session) = session.filter(|it| !it.is_over() && it.game().tick() < SPAN.1) {
        (session.pace.paused, camera.zoom) = (settings.reduced_motion, 40.0);
    } else {
        let session = Session::live(set_up(if environment.is_still { 1 } else { fresh_seed() })?);
        let open = OpenSession { session, screen: Screen::MENU, viewer: Viewer::default() };
        // Another may have been asked for in this same frame.
        commands.queue(|world: &mut World| _ = world.get_resource_or_insert_with(|| open));
    }
    Ok(())
}

/// The colonies start large, so that there is something to see at once.
fn set_up(seed: u64) -> anyhow::Result<Match> {
    let library = Library::BUILT_IN;
    let players = [("rusher", "hothead"), ("strategist", "timid")].map(|(commander, personality)| Player {
        commander: Some(commander.to_owned()),
        ..Player::person(personality)
    });
    let map = crate::map::load(&library, "skirmish")?.map;
    let mut setup = Setup::new(&library, map, &players, &Alliances::default())?;
    (setup.seed, setup.rules.start.workers, setup.rules.start.warriors) = (seed, 26, 12);
    let mut game = Match::new(&setup);
    game.run_until(SPAN.0);
    Ok(game)
}
