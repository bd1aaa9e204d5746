//! Which of the optional panels are open.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::base::TeamId;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::input::selection::Selected;
use crate::gui::settings::keys::Control;

#[derive(Resource, Default)]
pub struct OpenPanels {
    pub statistics: bool,
    /// Whose commander panel is open.
    pub commander: Option<TeamId>,
    /// Whether that panel shows what an enemy would keep secret.
    pub reads_minds: bool,
    pub has_studio: bool,
    /// Asks for the studio to open or close.
    pub toggles_studio: bool,
}

impl OpenPanels {
    /// Whether a commander's or a champion's mind is on show.
    pub fn shows_a_mind(&self, sight: Sight, selected: Selected) -> bool {
        self.commander.is_some() || selected.champion(sight).is_some()
    }
}

pub fn plugin(app: &mut App) {
    app.init_session_resource::<OpenPanels>().add_systems(Draw, take_keys.in_set(DrawSet::Floating).run_if(shows_hud));
}

fn take_keys(sight: ReadSight, mut hotkeys: ResMut<Hotkeys>, mut panels: ResMut<OpenPanels>) {
    panels.statistics ^= hotkeys.has(Control::Statistics) || panels.statistics && hotkeys.take(Key::Escape);
    panels.toggles_studio |= hotkeys.has(Control::Studio);
    if hotkeys.has(Control::Commander) {
        // Each in turn, and then none.
        panels.commander = sight.get().commanded_teams().find(|&team| Some(team) > panels.commander);
    }
}
