//! Where the files to edit are, and writing the built-in ones there.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::menu::{self, EntrySize, MenuColumn, MenuEntry, MenuPage, on_page};
use super::page;
use crate::files::{FileKind, Library};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::Dialog;
use crate::gui::widgets::{theme, words};

const PAGE: MenuPage = MenuPage("data folder");
const TITLE: &str = "Edit personalities";

pub fn plugin(app: &mut App) {
    MenuEntry { label: TITLE, place: 80, size: EntrySize::Half, open: |world| menu::enter(world, PAGE) }.add_to(app);
    app.add_systems(Draw, show_page.in_set(DrawSet::Columns).run_if(on_page(PAGE)))
        .add_systems(Draw, show_dialog.in_set(DrawSet::Dialogs).run_if(in_state(Dialog::DataFolder)));
}

fn show_page(mut column: MenuColumn, environment: Res<Environment>, mut outcome: Local<String>) {
    column.show(TITLE, |ui| data_folder(ui, &environment.library, &mut outcome));
}

fn show_dialog(
    root: Res<RootUi>,
    environment: Res<Environment>,
    mut next: ResMut<NextState<Dialog>>,
    mut outcome: Local<String>,
) {
    page::modal(root.ctx(), TITLE, 520.0, &mut next, |ui, _| {
        data_folder(ui, &environment.library, &mut outcome);
        page::close_button(ui);
    });
}

/// `outcome` keeps what came of writing the files out.
fn data_folder(ui: &mut Ui, library: &Library, outcome: &mut String) {
    let Some(folder) = library.folder() else { return };
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    ui.label("Personalities, commanders and the rules are text files. Save one in any editor, and a running match changes at once. Your data folder is:");
    theme::card(ui, |ui| ui.monospace(folder.display().to_string()));
    ui.label(theme::faint(format!(
        "Start with {}/timid.ron. A file there replaces the built-in one of that name.",
        FileKind::Personalities.folder()
    )));
    ui.horizontal(|ui| {
        if ui.button("Write the built-in files there").on_hover_text("Files that exist are kept").clicked() {
            *outcome = match Library::unpack(&folder) {
                Ok(paths) => {
                    let written = paths.iter().filter(|(_, is_new)| *is_new).count();
                    format!(
                        "Wrote {}, and kept {} that were there.",
                        words::counted(written as u64, "file"),
                        paths.len() - written
                    )
                }
                Err(error) => error.to_string(),
            };
        }
        if ui.button("Copy the path").clicked() {
            ui.ctx().copy_text(folder.display().to_string());
        }
    });
    ui.label(outcome.as_str());
}
