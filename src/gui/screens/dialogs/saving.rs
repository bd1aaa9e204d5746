//! Saving under a name, and the quick save.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Key, TextEdit, Ui};

use crate::base::clock_time;
use crate::files::store;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::notices::Notices;
use crate::gui::app::screen::{Dialog, Screen};
use crate::gui::app::session::ActiveSession;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::screens::{page, saved_files};
use crate::gui::settings::keys::Control;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::runtime::{QUICK_SAVE, SavedFileKind, Storage};

/// What has been typed.
#[derive(Resource, Default)]
struct SaveName(String);

#[derive(SystemParam)]
struct Saver<'w> {
    session: ResMut<'w, ActiveSession>,
    environment: Res<'w, Environment>,
    notices: ResMut<'w, Notices>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<SaveName>()
        .add_systems(OnEnter(Dialog::Save), suggest_a_name)
        .add_systems(Draw, show.in_set(DrawSet::Dialogs).run_if(in_state(Dialog::Save)))
        // After the orders of this frame, so that the save has them.
        .add_systems(Draw, take_keys.after(DrawSet::Finish).run_if(in_state(Screen::MATCH)));
}

impl Saver<'_> {
    /// False if it failed.
    fn save(&mut self, name: &str) -> bool {
        let saved = self.session.save(&self.environment.storage.path(SavedFileKind::Save, name));
        self.notices.recent.retain(|(text, ..)| !text.starts_with("Saved "));
        match &saved {
            Ok(()) => self.notices.tell(format!("Saved {name}.save at {}", clock_time(self.session.game().tick()))),
            Err(error) => self.notices.fail(format!("Not saved: {error}")),
        }
        saved.is_ok()
    }
}

fn take_keys(hotkeys: Res<Hotkeys>, mut saver: Saver, mut commands: Commands) {
    if hotkeys.has(Control::QuickSave) {
        saver.save(QUICK_SAVE);
    }
    if hotkeys.has(Control::QuickLoad) {
        let path = saver.environment.storage.path(SavedFileKind::Save, QUICK_SAVE);
        saved_files::open(SavedFileKind::Save, &path, &mut commands).unwrap_or_else(|fault| saver.notices.fail(fault));
    }
}

fn suggest_a_name(saver: Saver, mut name: ResMut<SaveName>) {
    name.0 = saver.environment.storage.fresh_name(SavedFileKind::Save, saver.session.game());
}

fn show(root: Res<RootUi>, mut name: ResMut<SaveName>, mut saver: Saver, mut next: ResMut<NextState<Dialog>>) {
    page::modal(root.ctx(), "Save the match", 420.0, &mut next, |ui, _| {
        save_as(ui, &mut name.0, &mut saver);
        page::close_button(ui);
    });
}

fn save_as(ui: &mut Ui, name: &mut String, saver: &mut Saver) {
    let field =
        ui.add(TextEdit::singleline(name).char_limit(60).desired_width(f32::INFINITY)).marked("The save's name");
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let name = name.trim();
    let (fault, is_taken) =
        (Storage::fault_in_name(name), store::is_taken(&saver.environment.storage.path(SavedFileKind::Save, name)));
    if let Some(warning) = fault.or(is_taken.then_some("A save has this name already")) {
        ui.colored_label(theme::FRUSTRATION, warning);
    }
    // Enter never replaces a save; that takes a click on a button that says so.
    let entered = !is_taken && fault.is_none() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_clicked =
        ui.add_enabled(fault.is_none(), Button::new(if is_taken { "Replace it" } else { "Save" })).clicked();
    if (is_clicked || entered) && saver.save(name) {
        // Or it would swallow the keys of one more frame.
        field.surrender_focus();
        ui.close();
    }
}
