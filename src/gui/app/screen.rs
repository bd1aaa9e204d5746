//! Which screen is showing, and which dialog is over it.

use bevy::prelude::*;

/// Only the screens that others lead to are named here. The rest name themselves in their own files.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Screen(pub &'static str);

impl Screen {
    pub const MENU: Self = Self("menu");
    /// A match is played, watched or replayed.
    pub const MATCH: Self = Self("match");
    pub const STORY: Self = Self("story");
    pub const EDITOR: Self = Self("editor");
}

/// The session stands still while one is open.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialog {
    #[default]
    None,
    /// It takes the whole window, over any screen.
    Settings,
    Pause,
    Save,
    Load,
    DataFolder,
    TakeOver,
    /// The player is out, but others play on.
    Beaten,
    End,
    TurningPoints,
    /// The end of a campaign's mission.
    Debrief,
}

/// Where leaving the match leads. Whoever began the match sets it in `OnOpen`.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct WayBack {
    pub screen: Screen,
    /// As in "main menu".
    pub name: &'static str,
}

impl Default for WayBack {
    fn default() -> Self {
        Self { screen: Screen::MENU, name: "main menu" }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_state(Screen::MENU).init_state::<Dialog>();
}

/// The end screen would leave only scraps of a match's panels showing.
pub fn shows_hud(screen: Res<State<Screen>>, dialog: Res<State<Dialog>>) -> bool {
    **screen == Screen::MATCH && **dialog != Dialog::End
}
