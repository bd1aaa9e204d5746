//! The page on which settings are changed. Each change applies and is written at once.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Color32, Key, Label, Layout, Panel, ScrollArea, Slider, Ui};

use super::menu::{self, EntrySize, MenuEntry};
use super::page;
use crate::base::{Milli, notify};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::{Dialog, Screen};
use crate::gui::settings::display::WindowFit;
use crate::gui::settings::file::{DisplayMode, FILE, LEAST_ROOM, Settings, Volumes};
use crate::gui::settings::keys::{self, Control, FIXED, Keys};
use crate::gui::sound::device::Speakers;
use crate::gui::widgets::gauges::row;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;

const SCALES: [f64; 5] = [1.0, 1.25, 1.5, 1.75, 2.0];

#[derive(SystemParam)]
struct SettingsPage<'w, 's> {
    settings: ResMut<'w, Settings>,
    fit: ResMut<'w, WindowFit>,
    speakers: Option<Res<'w, Speakers>>,
    /// A slider is being dragged, so its changes have yet to be written.
    is_unwritten: Local<'s, bool>,
    /// The control that takes the next key.
    listening: Local<'s, Option<Control>>,
    message: Local<'s, Option<(String, Color32)>>,
}

pub fn plugin(app: &mut App) {
    MenuEntry {
        label: "Settings",
        place: 250,
        size: EntrySize::Half,
        open: |world| menu::enter(world, Dialog::Settings),
    }
    .add_to(app);
    app.add_systems(Draw, show.in_set(DrawSet::Dialogs).run_if(in_state(Dialog::Settings)));
}

fn show(
    (environment, screen): (Res<Environment>, Res<State<Screen>>),
    mut root: ResMut<RootUi>,
    mut page: SettingsPage,
    mut next: ResMut<NextState<Dialog>>,
) {
    if !page.show(&mut root, &environment.storage.file(FILE)) {
        next.set(if **screen == Screen::MATCH { Dialog::Pause } else { Dialog::None });
    }
}

impl SettingsPage<'_, '_> {
    /// False once it is closed.
    fn show(&mut self, ui: &mut Ui, path: &Path) -> bool {
        let before = self.settings.clone();
        let was_listening = self.listening.is_some();
        self.listen(ui);
        let ui = &mut page::page_of(ui, 1120.0);
        let closes =
            page::title_row(ui, "Settings") || !was_listening && ui.input(|input| input.key_pressed(Key::Escape));
        if closes {
            (*self.listening, *self.message) = (None, None);
        }
        Panel::bottom("outcome").resizable(false).show_separator_line(false).frame(theme::bar()).show(ui, |ui| {
            let kept = (format!("Kept in {}", path.display()), theme::FAINT);
            let (text, colour) = self.message.clone().unwrap_or(kept);
            ui.colored_label(colour, text);
        });
        page::column("display", 334.0).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                theme::card(ui, |ui| self.display(ui));
                theme::card(ui, |ui| self.sound(ui));
                theme::card(ui, fixed_keys);
            });
        });
        theme::card(ui, |ui| self.keys(ui));
        *self.is_unwritten |= *self.settings != before;
        if (closes || !ui.input(|input| input.pointer.any_down())) && std::mem::take(&mut *self.is_unwritten) {
            match self.settings.write(path) {
                Ok(None) => debug!("the settings are written"),
                Ok(Some(fault)) | Err(fault) => {
                    notify!("error: {fault}");
                    *self.message = Some((fault, theme::BAD));
                }
            }
        }
        !closes
    }

    fn listen(&mut self, ui: &Ui) {
        let Some((control, &key)) = self.listening.zip(keys::pressed(ui.ctx()).first()) else { return };
        *self.listening = None;
        if key == Key::Escape {
            return;
        }
        let bound = format!("{} is now {}.", control.words(), keys::name(key));
        *self.message = Some(match self.settings.keys.bind(control, key) {
            Ok(None) => (bound, theme::GOOD),
            Ok(Some(other)) => {
                let old = keys::name(self.settings.keys.key(other));
                (format!("{bound} {} had that key, and takes {old} in its place.", other.words()), theme::FRUSTRATION)
            }
            Err(why) => (why, theme::BAD),
        });
    }

    fn display(&mut self, ui: &mut Ui) {
        ui.heading("Display");
        theme::caption(ui, "Window");
        ui.horizontal(|ui| {
            for mode in DisplayMode::ALL {
                let name: &str = mode.into();
                self.fit.keeps_size &= !ui.selectable_value(&mut self.settings.window, mode, name).clicked();
            }
        });
        theme::caption(ui, "Interface scale");
        ui.horizontal(|ui| {
            for scale in SCALES {
                let label = format!("{scale}×");
                ui.selectable_value(&mut self.settings.scale, Milli::new(scale), &label).marked(&label);
            }
        });
        if let Some(scale) = self.fit.held_to {
            let (width, height) = (LEAST_ROOM.x, LEAST_ROOM.y);
            let why = format!("Held to {scale:.2}× in this window, since each 1× needs {width}×{height} of room.");
            ui.colored_label(theme::FRUSTRATION, why);
        }
        theme::caption(ui, "Comfort");
        ui.checkbox(&mut self.settings.colour_blind, "Colour-blind palette");
        ui.checkbox(&mut self.settings.reduced_motion, "Reduced motion")
            .on_hover_text("Less bobbing and shaking, a camera that cuts, and a still menu");
    }

    fn sound(&mut self, ui: &mut Ui) {
        ui.heading("Sound");
        if let Some(fault) = self.speakers.as_ref().and_then(|it| it.fault()) {
            let words = "No sound device was found, so the game is silent.";
            ui.colored_label(theme::FRUSTRATION, words).on_hover_text(fault).marked("No sound device");
        }
        let Volumes { muted, music, effects, voices } = &mut self.settings.sound;
        for (name, volume) in [("Music", music), ("Effects", effects), ("Voices", voices)] {
            let mut percent = volume.0 / 10;
            if ui.add_enabled(!*muted, Slider::new(&mut percent, 0..=100).suffix("%").text(name)).marked(name).changed()
            {
                *volume = Milli::from_units(10 * percent);
            }
        }
        ui.checkbox(muted, Control::Mute.label(ui.ctx(), "Mute"));
    }

    fn keys(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.heading("Keys");
            ui.label(theme::faint("Click one, then press its new key."));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(self.settings.keys != Keys::default(), Button::new("Reset the keys")).clicked() {
                    (self.settings.keys, *self.message) = (Keys::default(), None);
                }
            });
        });
        ui.spacing_mut().scroll = bevy_egui::egui::style::ScrollStyle::solid();
        ScrollArea::vertical().show(ui, |ui| {
            let count = if ui.available_width() > 700.0 { 3 } else { 2 };
            ui.columns(count, |columns| {
                for (ui, controls) in columns.iter_mut().zip(Control::ALL.chunks(Control::ALL.len().div_ceil(count))) {
                    controls.iter().for_each(|&control| _ = ui.horizontal(|ui| self.key(ui, control)));
                }
            });
        });
    }

    fn key(&mut self, ui: &mut Ui, control: Control) {
        let listens = *self.listening == Some(control);
        let name = if listens { "Press a key" } else { keys::name(self.settings.keys.key(control)) };
        let button = ui.add_sized([92.0, 26.0], Button::new(name).selected(listens).truncate());
        if button.marked(&format!("Key for {control:?}")).clicked() {
            *self.listening = (!listens).then_some(control);
            debug!("waiting for a key");
        }
        ui.add(Label::new(control.words()).truncate());
    }
}

fn fixed_keys(ui: &mut Ui) {
    ui.heading("Keys that stay");
    for (keys, words) in FIXED {
        row(ui, words, &keys.iter().map(|&key| keys::name(key)).collect::<Vec<_>>().join(" "), theme::FAINT);
    }
}
