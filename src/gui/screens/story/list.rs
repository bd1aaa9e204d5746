//! Choosing a story for counsel mode.

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use crate::files::{FileError, FileKind, Library};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::session::OpenSession;
use crate::gui::screens::menu::{self, EntrySize, MenuColumn, MenuEntry, MenuPage, on_page};
use crate::gui::widgets::theme;
use crate::gui::widgets::words::{self, file_title};
use crate::runtime::{Session, fresh_seed};
use crate::story::{Story, StoryRunner};

const PAGE: MenuPage = MenuPage("stories");

#[derive(Resource)]
struct StoryList {
    /// By the names of their files.
    stories: Vec<(String, Result<Story, FileError>)>,
    fault: Option<String>,
}

pub fn plugin(app: &mut App) {
    MenuEntry { label: "Counsel mode", place: 30, size: EntrySize::Half, open: |world| menu::enter(world, PAGE) }
        .add_to(app);
    let read = |environment: Res<Environment>, mut commands: Commands| {
        commands.insert_resource(StoryList::new(&environment.library))
    };
    app.add_systems(OnEnter(PAGE), read).add_systems(Draw, show.in_set(DrawSet::Columns).run_if(on_page(PAGE)));
}

fn show(mut column: MenuColumn, environment: Res<Environment>, mut list: ResMut<StoryList>, mut commands: Commands) {
    column.show("Counsel mode", |ui| {
        if let Some(runner) = list.show(ui, &environment.library) {
            commands.insert_resource(OpenSession::new(Session::story(runner)));
        }
    });
}

impl StoryList {
    fn new(library: &Library) -> Self {
        let read = |name: String| {
            let story = Story::load(library, &name);
            (name, story)
        };
        Self { stories: library.names(FileKind::Stories).into_iter().map(read).collect(), fault: None }
    }

    fn show(&mut self, ui: &mut Ui, library: &Library) -> Option<StoryRunner> {
        ui.label(theme::faint("Stories in which you give no orders, only advice."));
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::BAD, fault);
        }
        let mut chosen = None;
        ScrollArea::vertical().show(ui, |ui| {
            for (file, story) in &self.stories {
                theme::card(ui, |ui| match story {
                    Ok(story) => {
                        ui.heading(if story.name.is_empty() { file_title(file) } else { story.name.clone() });
                        ui.label(&story.about);
                        ui.label(theme::faint(words::counted(story.episodes.len() as u64, "episode")));
                        let button = Button::new(RichText::new("Play").size(16.0)).fill(theme::ACCENT);
                        if ui.add_sized([140.0, 32.0], button).clicked() {
                            chosen = Some(story.clone());
                        }
                    }
                    Err(error) => {
                        ui.heading(file_title(file));
                        ui.colored_label(theme::BAD, error.to_string());
                    }
                });
            }
        });
        StoryRunner::new(library, chosen?, fresh_seed()).map_err(|fault| self.fault = Some(format!("{fault:#}"))).ok()
    }
}
