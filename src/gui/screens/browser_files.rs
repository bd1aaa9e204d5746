//! The user's files in a browser, in place of the data folder: downloading, deleting and adding them.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, ScrollArea, Ui};

use super::menu::{self, EntrySize, MenuColumn, MenuEntry, MenuPage, on_page};
use super::page;
use crate::base::page as host;
use crate::files::store;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::Dialog;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};

const PAGE: MenuPage = MenuPage("files");
const TITLE: &str = "Your files";
const ROW_HEIGHT: f32 = 28.0;

/// The file whose deletion waits for a second click.
type Doomed = Option<String>;

pub fn plugin(app: &mut App) {
    MenuEntry { label: TITLE, place: 80, size: EntrySize::Half, open: |world| menu::enter(world, PAGE) }.add_to(app);
    app.add_systems(Draw, show_page.in_set(DrawSet::Columns).run_if(on_page(PAGE)))
        .add_systems(Draw, show_dialog.in_set(DrawSet::Dialogs).run_if(in_state(Dialog::DataFolder)));
}

fn show_page(mut column: MenuColumn, mut doomed: Local<Doomed>) {
    column.show(TITLE, |ui| list(ui, f32::INFINITY, &mut doomed));
}

fn show_dialog(root: Res<RootUi>, mut next: ResMut<NextState<Dialog>>, mut doomed: Local<Doomed>) {
    page::modal(root.ctx(), TITLE, 560.0, &mut next, |ui, _| {
        list(ui, 280.0, &mut doomed);
        page::close_button(ui);
    });
}

fn list(ui: &mut Ui, height: f32, doomed: &mut Doomed) {
    ui.label("They are kept in this browser, and go if you clear its data for this site. The desktop game reads and writes the same files.");
    ui.horizontal(|ui| {
        if ui.button("Add a file…").marked("Add a file").clicked() {
            host::pick();
        }
        ui.label(theme::faint("Or drop one on the page. A save or a replay then opens."));
    });
    let mut paths = host::below("");
    // Unsaved drafts are the studio's and the editor's own business.
    paths.retain(|path| !path.ends_with(".json"));
    paths.sort();
    ScrollArea::vertical().max_height(height).show_rows(ui, ROW_HEIGHT, paths.len(), |ui, rows| {
        for path in &paths[rows] {
            let size = [ui.available_width(), ROW_HEIGHT].into();
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| row(ui, path, doomed));
        }
    });
}

fn row(ui: &mut Ui, path: &str, doomed: &mut Doomed) {
    let is_doomed = doomed.as_deref() == Some(path);
    let delete = ui.button(if is_doomed { "Yes, delete" } else { "Delete…" }).marked(&format!("Delete {path}"));
    if delete.clicked() && is_doomed {
        host::remove(path);
    }
    if delete.clicked() {
        *doomed = (!is_doomed).then(|| path.to_owned());
    }
    if ui.button("Download").marked(&format!("Download {path}")).clicked() {
        host::download(path);
    }
    store::modified(Path::new(path)).into_iter().for_each(|time| _ = ui.label(theme::faint(words::age(time)).small()));
    let name = Label::new(path.trim_start_matches("ron_configs/")).truncate();
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
}
