//! The main menu, the lobby, and the dialogs that pause a match.

mod backdrop;
mod cast;
mod dialogs;
mod ending;
mod files;
mod lobby;
mod map_choice;
mod stories;
mod take_over;

pub use backdrop::Backdrop;
pub use dialogs::{Dialog, dialog};
pub use files::save;

use bevy_egui::egui::{
    Align, Button, Key, Layout, Margin, Panel, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2,
};

use super::atlas::Atlas;
use super::blind::BlindPage;
use super::keeping::Kept;
use super::landmarks::Marked;
use super::layout::bar;
use super::screens::Exit;
use super::{guided_match, theme, words};
use crate::files::Library;
use files::FileList;
use lobby::Lobby;
use stories::StoryList;

#[derive(Default)]
pub struct MainMenu {
    page: Page,
    /// From the settings, or the match that was just left.
    pub fault: Option<String>,
}

#[derive(Default)]
enum Page {
    #[default]
    Home,
    Lobby(Box<Lobby>),
    Stories(StoryList),
    BlindTest(BlindPage),
    Files(FileList),
    DataFolder(String),
}

impl MainMenu {
    pub fn go_home(&mut self) {
        self.page = Page::Home;
    }

    pub fn open_lobby(&mut self, library: &Library, plays: bool) {
        self.page = Page::Lobby(Box::new(Lobby::new(library, plays)));
    }

    pub fn open_blind_test(&mut self) {
        self.page = Page::BlindTest(BlindPage::read());
    }

    /// Whether part of the window is left for a match to play in.
    pub fn leaves_room(&self) -> bool {
        !matches!(self.page, Page::Lobby(_))
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library) -> Option<Exit> {
        let side = |width| bar(Panel::left("menu"), width).frame(theme::bar().inner_margin(20));
        match self.page {
            Page::Home => side(380.0).show(ui, |ui| self.home(ui, atlas, library)).inner,
            Page::Lobby(_) => self.page(&mut page_of(ui, 1240.0), atlas, library),
            _ => side(580.0).show(ui, |ui| self.page(ui, atlas, library)).inner,
        }
    }

    fn page(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library) -> Option<Exit> {
        let title = match &self.page {
            Page::Home | Page::Lobby(_) => "New match",
            Page::Stories(_) => "Counsel mode",
            Page::BlindTest(_) => "Blind test",
            Page::Files(list) => ["Saves", "Replays"][list.kept as usize],
            Page::DataFolder(_) => "Edit personalities",
        };
        let goes_back = title_row(ui, title);
        let exit = match &mut self.page {
            Page::Lobby(lobby) => lobby.show(ui, atlas, library).map(Exit::Begin),
            Page::Stories(list) => list.show(ui, library),
            Page::BlindTest(page) => page.show(ui),
            Page::Files(list) => list.show(ui, ui.available_height() - 90.0).map(Exit::Begin),
            Page::DataFolder(outcome) => {
                files::data_folder(ui, library, outcome);
                None
            }
            Page::Home => None,
        };
        if goes_back || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.go_home();
        }
        exit
    }

    fn home(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library) -> Option<Exit> {
        let spare = ui.available_height() - 430.0 - if self.fault.is_some() { 110.0 } else { 0.0 };
        let logo = spare.clamp(0.0, 190.0);
        let column = ScrollArea::vertical().show(ui, |ui| {
            ui.add_space((spare - logo).max(0.0) / 2.0);
            ui.vertical_centered(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(logo), Sense::hover());
                atlas.icon(ui.painter(), "logo", rect, theme::TEXT);
                ui.label(RichText::new("Moodswarm").size(44.0));
                ui.label(theme::faint("Lead a colony that has feelings of its own.").size(16.0));
                ui.add_space(14.0);
                self.choices(ui, library)
            })
        });
        column.inner.inner
    }

    fn choices(&mut self, ui: &mut Ui, library: &Library) -> Option<Exit> {
        let mut exit = None;
        let guided = Button::new(RichText::new("Guided first match").size(17.0)).fill(theme::ACCENT);
        if ui.add_sized([ui.available_width(), 42.0], guided).marked("Guided first match").clicked() {
            exit = guided_match().map(Exit::Begin).map_err(|fault| self.fault = Some(format!("{fault:#}"))).ok();
        }
        for (label, plays) in [("Play", true), ("Watch", false)] {
            if wide_button(ui, label) {
                self.open_lobby(library, plays);
            }
        }
        ui.columns(2, |columns| {
            if wide_button(&mut columns[0], "Counsel mode") {
                self.page = Page::Stories(StoryList::new(library));
            }
            if wide_button(&mut columns[1], "Blind test") {
                self.open_blind_test();
            }
        });
        ui.add_space(8.0);
        ui.columns(2, |columns| {
            for (ui, (label, kept)) in columns.iter_mut().zip([("Load a save", Kept::Save), ("Replays", Kept::Replay)])
            {
                if wide_button(ui, label) {
                    self.page = Page::Files(FileList::new(kept));
                }
            }
            if wide_button(&mut columns[1], "Edit personalities") {
                self.page = Page::DataFolder(String::new());
            }
            for (column, label, way) in
                [(0, "Personality studio", Exit::Studio), (0, "Settings", Exit::Settings), (1, "Quit", Exit::Quit)]
            {
                if wide_button(&mut columns[column], label) {
                    exit = Some(way);
                }
            }
        });
        if let Some(fault) = &self.fault {
            ui.label(RichText::new(fault).color(theme::BAD).size(13.0));
        }
        exit
    }
}

/// The middle of the window, for a page that has it to itself.
pub fn page_of(ui: &mut Ui, width: f32) -> Ui {
    let window = ui.max_rect();
    let size = vec2(width, 760.0).min(window.size() - Vec2::splat(32.0));
    ui.new_child(UiBuilder::new().max_rect(Rect::from_center_size(window.center(), size)))
}

/// At the left of a page, with a gap after it.
pub fn column(name: &'static str, width: f32) -> Panel {
    bar(Panel::left(name), width).frame(theme::bar().inner_margin(Margin { right: 14, ..Margin::ZERO }))
}

/// True if it is asked to go back.
pub fn title_row(ui: &mut Ui, title: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(26.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Back").on_hover_text("Esc").clicked())
            .inner
    });
    ui.add_space(6.0);
    row.inner
}

fn wide_button(ui: &mut Ui, label: &str) -> bool {
    ui.add_sized([ui.available_width(), 36.0], Button::new(RichText::new(label).size(17.0))).marked(label).clicked()
}

fn file_title(name: &str) -> String {
    words::capitalised(&name.replace('_', " "))
}
