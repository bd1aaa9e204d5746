//! The editor's top bar, and the keys that do what its buttons do.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Key, Label, Layout, Modifiers, Panel, RichText, vec2};

use super::files;
use super::state::{Editor, Next};
use crate::commander::Difficulty;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::RootUi;
use crate::gui::app::notices::{Notices, Tone};
use crate::gui::app::session::OpenSession;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::runtime::{Session, fresh_seed};

type Action = fn(&mut World);

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
/// Each with its keys. One with Shift comes before the same without.
const COMMANDS: [(&str, Modifiers, Key, Action); 5] = [
    ("New or open…", Modifiers::COMMAND, Key::O, |world| files::go_on_to(world, Next::Choose)),
    ("Save as…", SHIFTED, Key::S, |world| files::save_as(world, Next::Stay)),
    ("Save", Modifiers::COMMAND, Key::S, |world| files::save(world, Next::Stay)),
    ("Redo", Modifiers::COMMAND, Key::Y, |world| travel(world, false)),
    ("Undo", Modifiers::COMMAND, Key::Z, |world| travel(world, true)),
];

fn travel(world: &mut World, is_back: bool) {
    let mut editor = world.resource_mut::<Editor>();
    (editor.selected, editor.drag) = (None, None);
    if is_back { editor.document.undo() } else { editor.document.redo() }
}

fn try_out(world: &mut World) {
    let library = world.resource::<Environment>().library.clone();
    let editor = world.resource_mut::<Editor>().into_inner();
    editor.review.finish(&editor.document, &library);
    match editor.document.content().set_up(&library) {
        Ok(mut setup) => {
            setup.seed = fresh_seed();
            setup.difficulty = setup.scenario().and_then(|it| it.file.difficulty).unwrap_or(Difficulty::Normal);
            editor.is_tried = true;
            world.insert_resource(OpenSession::new(Session::start(setup)));
        }
        Err(fault) => {
            world.resource_mut::<Notices>().post(format!("It cannot be played yet: {fault:#}"), Tone::Refusal)
        }
    }
}

pub fn show(mut root: ResMut<RootUi>, editor: Res<Editor>, mut commands: Commands) {
    let (document, bar) = (&editor.document, theme::docked(Panel::top("editor's bar"), theme::TOP_BAR));
    bar.frame(theme::bar().inner_margin(vec2(8.0, 4.0))).show(&mut root, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Leave").marked("Leave").on_hover_text("To the main menu (Esc)").clicked() {
                commands.queue(|world: &mut World| files::go_on_to(world, Next::Leave));
            }
            let play = Button::new(Control::TryOut.label(ui.ctx(), "Play it")).fill(theme::ACCENT);
            if ui.add(play).marked("Play it").on_hover_text("The same key leads back").clicked() {
                commands.queue(try_out);
            }
            for (label, modifiers, key, action) in [3, 4, 1, 2, 0].map(|index| COMMANDS[index]) {
                let is_enabled = (label != "Undo" || document.can_undo()) && (label != "Redo" || document.can_redo());
                let keys = ui.ctx().format_shortcut(&bevy_egui::egui::KeyboardShortcut::new(modifiers, key));
                if ui.add_enabled(is_enabled, Button::new(label)).marked(label).on_hover_text(keys).clicked() {
                    commands.queue(action);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (content, mark) = (document.content(), if document.is_saved() { "" } else { " *" });
                let title = RichText::new(format!("{}{mark}", content.title())).size(18.0);
                ui.add(Label::new(title).truncate());
                let place = content
                    .path
                    .as_ref()
                    .map_or(format!("a {} with no file yet", content.kind().noun()), |it| it.display().to_string());
                ui.add(Label::new(theme::faint(place).small()).truncate());
            });
        });
    });
}

pub fn take_keys(root: Res<RootUi>, editor: Res<Editor>, hotkeys: Res<Hotkeys>, mut commands: Commands) {
    let is_pressed =
        |modifiers, key| editor.question.is_none() && root.input_mut(|input| input.consume_key(modifiers, key));
    if hotkeys.are_free && is_pressed(SHIFTED, Key::Z) {
        commands.queue(|world: &mut World| travel(world, false));
    }
    // A text field has an undo of its own.
    for (_, modifiers, key, action) in COMMANDS.into_iter().filter(|&(_, _, key, _)| hotkeys.are_free || key == Key::S)
    {
        if is_pressed(modifiers, key) {
            commands.queue(action);
        }
    }
    if hotkeys.has(Control::TryOut) {
        commands.queue(try_out);
    }
}
