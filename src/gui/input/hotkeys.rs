//! The keys of this frame that no field, menu or dialog wanted.

use bevy::prelude::*;
use bevy_egui::egui::{Context, Key, Popup};

use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::Dialog;
use crate::gui::settings::file::Settings;
use crate::gui::settings::keys::{self, Control};

/// Read it from `DrawSet::Steer` on.
#[derive(Resource, Default)]
pub struct Hotkeys {
    pressed: Vec<(Key, Option<Control>)>,
    /// Whether keys go to the map in this frame. Clear it before `DrawSet::Map` to keep them.
    pub are_free: bool,
    /// egui ends the typing or closes the menu that Esc is for before a frame begins.
    were_wanted: bool,
}

impl Hotkeys {
    /// True if it was pressed, and then nothing else gets it.
    pub fn take(&mut self, key: Key) -> bool {
        self.pressed.extract_if(.., |&mut (pressed, _)| pressed == key).count() > 0
    }

    /// One for each press.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.pressed.iter().filter_map(|&(_, control)| control)
    }

    pub fn has(&self, control: Control) -> bool {
        self.controls().any(|it| it == control)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Hotkeys>()
        .add_systems(Draw, (begin.in_set(DrawSet::Begin), gather.in_set(DrawSet::Map), finish.in_set(DrawSet::Finish)));
}

fn are_wanted(context: &Context) -> bool {
    context.egui_wants_keyboard_input() || Popup::is_any_open(context)
}

fn begin(mut hotkeys: ResMut<Hotkeys>, dialog: Res<State<Dialog>>) {
    hotkeys.pressed.clear();
    hotkeys.are_free = **dialog == Dialog::None && !hotkeys.were_wanted;
}

fn gather(mut hotkeys: ResMut<Hotkeys>, root: Res<RootUi>, settings: Res<Settings>) {
    // A slow frame can hold both the click on a field and the first letters.
    hotkeys.are_free &= !are_wanted(root.ctx());
    if hotkeys.are_free {
        hotkeys.pressed = keys::pressed(root.ctx()).into_iter().map(|key| (key, settings.keys.meaning(key))).collect();
    }
}

fn finish(mut hotkeys: ResMut<Hotkeys>, root: Res<RootUi>) {
    hotkeys.were_wanted = are_wanted(root.ctx());
}
