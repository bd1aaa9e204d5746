//! The dialogs over a match. It stands still while one is open.

use bevy_egui::egui::{Button, Context, Key, Modal, TextEdit, Ui};

use super::files::{self, FileList};
use super::take_over::TakeOver;
use super::{ending, wide_button};
use crate::files::Library;
use crate::game::Match;
use crate::gui::desk::Desk;
use crate::gui::feed::Feed;
use crate::gui::keeping::{Kept, fault_in_name};
use crate::gui::keys::Control;
use crate::gui::landmarks::Marked;
use crate::gui::screens::Exit;
use crate::gui::theme;

pub enum Dialog {
    Pause,
    /// With the name typed so far.
    Save(String),
    Load(FileList),
    DataFolder(String),
    TakeOver(TakeOver),
    /// The player is out, but others play on.
    Beaten,
    End,
    /// The turning points of a replay.
    Story,
}

impl Dialog {
    pub fn take_over(game: &Match) -> Self {
        Self::TakeOver(TakeOver::new(game))
    }

    fn title_and_width(&self) -> (&'static str, f32) {
        match self {
            Self::Pause => ("Paused", 280.0),
            Self::Save(_) => ("Save the match", 420.0),
            Self::Load(_) => ("Load a save", 520.0),
            Self::DataFolder(_) => ("Edit personalities", 520.0),
            Self::TakeOver(_) => ("Take over from here", 460.0),
            Self::Beaten => ("Your colony is beaten", 280.0),
            Self::End => ("The match is over", 1100.0),
            Self::Story => ("The story of this match", 620.0),
        }
    }
}

pub fn dialog(context: &Context, feed: &Feed, desk: &mut Desk, library: &Library) -> Option<Exit> {
    let mut dialog = desk.dialog.take()?;
    let ((title, width), game) = (dialog.title_and_width(), feed.game());
    let frame = theme::plate().inner_margin(18).stroke((1.0, theme::CONTROL));
    let modal = Modal::new(title.into()).frame(frame).show(context, |ui| {
        ui.set_width(width.min(context.viewport_rect().width() - 70.0));
        if !matches!(dialog, Dialog::End) {
            ui.heading(title);
            ui.add_space(4.0);
        }
        let exit = match &mut dialog {
            Dialog::Pause | Dialog::Beaten => return pause(ui, feed, desk),
            Dialog::End => return ending::show(ui, feed, desk),
            Dialog::Story => ending::story(ui, feed, desk),
            Dialog::Save(name) => {
                save_as(ui, game, name, desk);
                None
            }
            Dialog::DataFolder(outcome) => {
                files::data_folder(ui, library, outcome);
                None
            }
            Dialog::Load(list) => list.show(ui, 320.0).map(Exit::Begin),
            Dialog::TakeOver(choices) => choices.show(ui, feed, library).map(Exit::Begin),
        };
        if ui.button("Close").on_hover_text("Esc").clicked() {
            ui.close();
        }
        exit
    });
    if !modal.should_close() {
        desk.dialog.get_or_insert(dialog);
    }
    modal.inner
}

fn pause(ui: &mut Ui, feed: &Feed, desk: &mut Desk) -> Option<Exit> {
    let game = feed.game();
    ui.label(theme::faint(format!("{}, seed {}", game.billing.map, game.colony().clock.seed)));
    if wide_button(ui, if desk.player.is_some() { "Play on" } else { "Watch on" }) {
        ui.close();
    }
    if game.outcome().is_some() && wide_button(ui, "Result") {
        desk.dialog = Some(Dialog::End);
    }
    if wide_button(ui, "Save…") {
        desk.dialog = Some(Dialog::Save(Kept::Save.fresh_name(game)));
    }
    if wide_button(ui, "Load…") {
        desk.dialog = Some(Dialog::Load(FileList::new(Kept::Save)));
    }
    if wide_button(ui, "Edit personalities…") {
        desk.dialog = Some(Dialog::DataFolder(String::new()));
    }
    let adjusts = wide_button(ui, "Settings");
    let (leaves, quits) = (wide_button(ui, "Leave to the main menu"), wide_button(ui, "Quit"));
    let keys = [Control::QuickSave, Control::QuickLoad].map(|it| it.label(ui.ctx(), it.words())).join(" · ");
    ui.label(theme::faint(format!("{keys}\nSettings lists every key.")).small());
    leaves.then_some(Exit::MainMenu).or(quits.then_some(Exit::Quit)).or(adjusts.then_some(Exit::Settings))
}

fn save_as(ui: &mut Ui, game: &Match, name: &mut String, desk: &mut Desk) {
    let field =
        ui.add(TextEdit::singleline(name).char_limit(60).desired_width(f32::INFINITY)).marked("The save's name");
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let name = name.trim();
    let (fault, is_taken) = (fault_in_name(name), Kept::Save.path(name).exists());
    if let Some(warning) = fault.or(is_taken.then_some("A save has this name already")) {
        ui.colored_label(theme::FRUSTRATION, warning);
    }
    // Enter never replaces a save; that takes a click on a button that says so.
    let entered = !is_taken && fault.is_none() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.add_enabled(fault.is_none(), Button::new(if is_taken { "Replace it" } else { "Save" })).clicked() || entered {
        match files::save(game, name, desk) {
            Ok(()) => {
                // Or it would swallow the keys of one more frame.
                field.surrender_focus();
                ui.close();
            }
            Err(fault) => desk.notices.fail(fault),
        }
    }
}
