//! Which feelings are drawn over the map.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Key};

use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{ActiveSession, OnOpen};
use crate::gui::app::sight::Sight;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::widgets::theme;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlays {
    pub fear: bool,
    pub frustration: bool,
    pub arousal: bool,
    /// Fear and frustration as they gathered over the match, in place of as they are.
    pub whole_match: bool,
    pub arrows: bool,
    /// The chart of a team's units by fear and frustration.
    pub plane: bool,
}

impl Overlays {
    pub fn of(fear: bool, frustration: bool, arousal: bool) -> Self {
        Self { fear, frustration, arousal, whole_match: false, arrows: true, plane: false }
    }

    /// Whether the whole match is shown. Its record mixes every team's feelings, so one side's view cannot have it.
    pub fn recalls(self, sight: Sight) -> bool {
        self.whole_match && sight.viewer.is_none()
    }

    /// Each with its label, its colour and what it shows.
    pub fn feelings(&mut self) -> [(&mut bool, &'static str, Color32, &'static str); 3] {
        [
            (&mut self.fear, "Fear F1", theme::FEAR, "A violet glow where units are afraid"),
            (&mut self.frustration, "Frustration F2", theme::FRUSTRATION, "Amber hatching where units are stuck"),
            (&mut self.arousal, "Arousal F3", theme::GOOD, "A halo and a gauge under each unit"),
        ]
    }
}

impl Default for Overlays {
    fn default() -> Self {
        Self::of(true, true, false)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlays>()
        .add_systems(OnOpen, reset_overlays)
        .add_systems(Draw, take_keys.in_set(DrawSet::Steer).run_if(in_state(Screen::MATCH)));
}

/// They stay as they are from one match to the next.
pub fn reset_overlays(mut overlays: ResMut<Overlays>, last: Res<State<Screen>>, session: Res<ActiveSession>) {
    if [**last, session.screen] != [Screen::MATCH; 2] {
        *overlays = Overlays::default();
    }
}

fn take_keys(mut hotkeys: ResMut<Hotkeys>, mut overlays: ResMut<Overlays>) {
    overlays.fear ^= hotkeys.take(Key::F1);
    overlays.frustration ^= hotkeys.take(Key::F2);
    overlays.arousal ^= hotkeys.take(Key::F3);
}
