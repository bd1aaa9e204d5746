//! Which feelings are drawn over the map.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Key};

use crate::emotion::UnitEmotion;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{ActiveSession, OnOpen};
use crate::gui::app::sight::Sight;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::widgets::theme;

/// The name of the switch for dread, which belongs to places and not to units.
pub const DREAD: &str = "dread";

/// The emotions that have a key and a button of their own.
pub const KEYED: [(&str, Key, &str, Color32, &str); 2] = [
    ("fear", Key::F1, "Fear F1", theme::FEAR, "A violet glow where units are afraid"),
    ("frustration", Key::F2, "Frustration F2", theme::FRUSTRATION, "Amber hatching where units are stuck"),
];

#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct Overlays {
    /// By the emotion's name.
    switches: BTreeMap<String, bool>,
    /// Whether an emotion that has no switch yet shows. One that rests above 0 does not, since it is everywhere.
    shows_others: bool,
    pub arousal: bool,
    /// The emotions as they gathered over the match, in place of as they are.
    pub whole_match: bool,
    pub arrows: bool,
    /// The chart of a team's units by two emotions.
    pub plane: bool,
}

impl Overlays {
    /// These emotions, and no others.
    pub fn of<'a>(emotions: impl IntoIterator<Item = &'a str>, arousal: bool) -> Self {
        let switches = emotions.into_iter().map(|name| (name.to_owned(), true)).collect();
        Self { switches, shows_others: false, arousal, whole_match: false, arrows: true, plane: false }
    }

    /// Whether the whole match is shown. Its record mixes every team's feelings, so one side's view cannot have it.
    pub fn recalls(&self, sight: Sight) -> bool {
        self.whole_match && sight.viewer.is_none()
    }

    pub fn is_on(&self, emotion: &str) -> bool {
        self.switches.get(emotion).copied().unwrap_or(self.shows_others)
    }

    pub fn shows(&self, emotion: UnitEmotion) -> bool {
        self.switches.get(emotion.name).copied().unwrap_or(self.shows_others && emotion.rest() == 0)
    }

    /// Those that are on, of the emotions that the viewer may see.
    pub fn shown<'a>(&self, sight: Sight<'a>) -> Vec<UnitEmotion<'a>> {
        sight.emotions().into_iter().filter(|&emotion| self.shows(emotion)).collect()
    }

    pub fn set(&mut self, emotion: &str, is_on: bool) {
        self.switches.insert(emotion.to_owned(), is_on);
    }
}

impl Default for Overlays {
    fn default() -> Self {
        Self { shows_others: true, ..Self::of([], false) }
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
    for (name, ..) in KEYED.into_iter().filter(|&(_, key, ..)| hotkeys.take(key)) {
        let is_on = overlays.is_on(name);
        overlays.set(name, !is_on);
    }
    overlays.arousal ^= hotkeys.take(Key::F3);
}
