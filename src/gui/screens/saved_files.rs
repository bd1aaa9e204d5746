//! Choosing a save or a replay to open.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{Button, ScrollArea, Ui};
use web_time::SystemTime;

use super::menu::{self, EntrySize, MenuColumn, MenuEntry, MenuPage, on_page};
use super::page;
use crate::base::{IN_BROWSER, notify};
use crate::game::{Match, Playback};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::Dialog;
use crate::gui::app::session::OpenSession;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};
use crate::runtime::{SavedFileKind, Session};

const SAVES: MenuPage = MenuPage("saves");
const REPLAYS: MenuPage = MenuPage("replays");

#[derive(Resource)]
struct FileList {
    kind: SavedFileKind,
    folder: PathBuf,
    files: Vec<(SystemTime, PathBuf)>,
    fault: Option<String>,
}

pub fn plugin(app: &mut App) {
    MenuEntry { label: "Load a save", place: 50, size: EntrySize::Half, open: |world| menu::enter(world, SAVES) }
        .add_to(app);
    MenuEntry { label: "Replays", place: 60, size: EntrySize::Half, open: |world| menu::enter(world, REPLAYS) }
        .add_to(app);
    let list = |kind| {
        move |environment: Res<Environment>, mut commands: Commands| {
            let (folder, files) = (environment.storage.folder(kind), environment.storage.list(kind));
            commands.insert_resource(FileList { kind, folder, files, fault: None });
        }
    };
    app.add_systems(OnEnter(SAVES), list(SavedFileKind::Save))
        .add_systems(OnEnter(REPLAYS), list(SavedFileKind::Replay))
        .add_systems(OnEnter(Dialog::Load), list(SavedFileKind::Save))
        .add_systems(Draw, show_page.in_set(DrawSet::Columns).run_if(on_page(SAVES).or_else(on_page(REPLAYS))))
        .add_systems(Draw, show_dialog.in_set(DrawSet::Dialogs).run_if(in_state(Dialog::Load)));
}

fn show_page(mut column: MenuColumn, mut list: ResMut<FileList>, mut commands: Commands) {
    let title = format!("{}s", words::capitalised(list.kind.noun()));
    column.show(&title, |ui| list.show(ui, ui.available_height() - 90.0, &mut commands));
}

fn show_dialog(
    root: Res<RootUi>,
    mut list: ResMut<FileList>,
    mut next: ResMut<NextState<Dialog>>,
    mut commands: Commands,
) {
    page::modal(root.ctx(), "Load a save", 520.0, &mut next, |ui, _| {
        list.show(ui, 320.0, &mut commands);
        page::close_button(ui);
    });
}

/// A save opens paused.
pub fn open(kind: SavedFileKind, path: &Path, commands: &mut Commands) -> Result<(), String> {
    let session = match kind {
        SavedFileKind::Save => Match::load(path).map(Session::resume),
        SavedFileKind::Replay => Playback::open(path).map(Session::replay),
    };
    commands.insert_resource(OpenSession::new(session.map_err(|error| error.to_string())?));
    notify!("notice: loaded {}", path.display());
    Ok(())
}

impl FileList {
    fn show(&mut self, ui: &mut Ui, height: f32, commands: &mut Commands) {
        let place = if IN_BROWSER { "this browser".to_owned() } else { self.folder.display().to_string() };
        ui.label(theme::faint(format!("In {place}. Drop a file on the window to open it.")).small());
        if self.files.is_empty() {
            ui.label(format!("There is no {} yet.", self.kind.noun()));
        }
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            for (written, path) in &self.files {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let button = Button::new(&*name).right_text(theme::faint(words::age(*written)));
                if ui.add(button.truncate().min_size([ui.available_width(), 30.0].into())).marked(&name).clicked() {
                    self.fault = open(self.kind, path, commands).err();
                }
            }
        });
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::BAD, fault);
        }
    }
}
