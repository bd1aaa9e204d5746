//! The main menu, the lobby, and the dialogs that pause a match.

mod dialogs;
mod ending;
mod files;
mod lobby;
mod map_choice;
mod stories;
mod take_over;

pub use dialogs::{Dialog, dialog};
pub use files::save;

use bevy_egui::egui::{Align, Button, ComboBox, Key, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use super::atlas::Atlas;
use super::keeping::Kept;
use super::screens::Exit;
use super::world::units::{body_art, face_art};
use super::{theme, words};
use crate::base::TeamId;
use crate::colony::UnitKind;
use crate::emotion::Expression;
use crate::files::Library;
use files::FileList;
use lobby::Lobby;
use stories::StoryList;

#[derive(Default)]
pub struct MainMenu {
    page: Page,
    /// From the match that was just left.
    pub fault: Option<String>,
}

#[derive(Default)]
enum Page {
    #[default]
    Home,
    Lobby(Box<Lobby>),
    Stories(StoryList),
    Files(FileList),
    DataFolder(String),
}

impl MainMenu {
    pub fn go_home(&mut self) {
        self.page = Page::Home;
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library) -> Option<Exit> {
        let window = ui.max_rect();

        let width = if matches!(self.page, Page::Lobby(_)) { 1180.0 } else { 620.0 };
        let page = Rect::from_center_size(window.center(), vec2(width, 670.0).min(window.size() - Vec2::splat(24.0)));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(page));
        let title = match &self.page {
            Page::Home => return ui.vertical_centered(|ui| self.home(ui, atlas, library)).inner,
            Page::Lobby(_) => "New match",
            Page::Stories(_) => "Counsel mode",
            Page::Files(list) => ["Saves", "Replays"][list.kept as usize],
            Page::DataFolder(_) => "Edit personalities",
        };
        let goes_back = ui.horizontal(|ui| {
            ui.label(RichText::new(title).size(26.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Back").on_hover_text("Esc").clicked())
                .inner
        });
        ui.add_space(6.0);
        let exit = match &mut self.page {
            Page::Lobby(lobby) => lobby.show(ui, library).map(Exit::Begin),
            Page::Stories(list) => list.show(ui, library),
            Page::Files(list) => list.show(ui, 520.0).map(Exit::Begin),
            Page::DataFolder(outcome) => {
                files::data_folder(ui, library, outcome);
                None
            }
            Page::Home => None,
        };
        if goes_back.inner || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.go_home();
        }
        exit
    }

    fn home(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library) -> Option<Exit> {
        ui.add_space(((ui.available_height() - 660.0) / 2.0).max(0.0));
        let (logo, _) = ui.allocate_exact_size(Vec2::splat(190.0), Sense::hover());
        atlas.icon(ui.painter(), "logo", logo, theme::TEXT);
        let crowd = [
            (-2.4, Expression::Joyful),
            (-1.6, Expression::Afraid),
            (1.6, Expression::Furious),
            (2.4, Expression::Frustrated),
        ];
        for (index, (along, expression)) in (0..).zip(crowd) {
            let hop = (ui.input(|input| input.time) as f32 * 2.5 + along * 2.0).sin().abs();
            let rect = Rect::from_center_size(logo.center() + vec2(along * 92.0, 52.0 - 9.0 * hop), Vec2::splat(70.0));
            for art in [body_art(if index == 2 { UnitKind::Warrior } else { UnitKind::Worker }), face_art(expression)] {
                atlas.icon(ui.painter(), art, rect, theme::team_colour(TeamId(index / 2)));
            }
        }
        ui.label(RichText::new("Moodswarm").size(44.0));
        ui.label(theme::faint("Lead a colony that has feelings of its own.").size(16.0));
        ui.add_space(20.0);
        if wide_button(ui, "Play") {
            self.page = Page::Lobby(Box::new(Lobby::new(library, true)));
        }
        if wide_button(ui, "Watch") {
            self.page = Page::Lobby(Box::new(Lobby::new(library, false)));
        }
        if wide_button(ui, "Counsel mode") {
            self.page = Page::Stories(StoryList::new(library));
        }
        for (label, kept) in [("Load a save", Kept::Save), ("Replays", Kept::Replay)] {
            if wide_button(ui, label) {
                self.page = Page::Files(FileList::new(kept));
            }
        }
        let opens_studio = wide_button(ui, "Personality studio");
        if wide_button(ui, "Edit personalities") {
            self.page = Page::DataFolder(String::new());
        }
        let quits = wide_button(ui, "Quit");
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::BAD, fault);
        }
        quits.then_some(Exit::Quit).or(opens_studio.then_some(Exit::Studio))
    }
}

fn wide_button(ui: &mut Ui, label: &str) -> bool {
    ui.add_sized([280.0, 38.0], Button::new(RichText::new(label).size(17.0))).clicked()
}

fn file_title(name: &str) -> String {
    words::capitalised(&name.replace('_', " "))
}

/// Picks one of some files, each given as its name and a sentence about it.
fn pick_file(ui: &mut Ui, salt: (&str, usize), chosen: &mut String, files: &[(String, String)]) {
    ComboBox::from_id_salt(salt)
        .width(160.0)
        .truncate()
        .selected_text(file_title(chosen))
        .show_ui(ui, |ui| {
            for (name, about) in files {
                ui.selectable_value(chosen, name.clone(), file_title(name)).on_hover_text(about);
            }
        })
        .response
        .on_hover_text(files.iter().find(|(name, _)| name == chosen).map_or("", |(_, about)| about));
}
