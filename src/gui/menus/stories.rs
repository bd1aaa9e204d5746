//! Choosing a story for counsel mode.

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::file_title;
use crate::champion::Story;
use crate::files::{FileError, Library, Shelf};
use crate::game::Counsel;
use crate::gui::screens::Exit;
use crate::gui::{random_seed, theme, words};

pub struct StoryList {
    /// By the names of their files.
    stories: Vec<(String, Result<Story, FileError>)>,
    fault: Option<String>,
}

impl StoryList {
    pub fn new(library: &Library) -> Self {
        let read = |name: String| {
            let story = library.source(Shelf::Stories, &name).and_then(|source| Story::read(&source));
            (name, story)
        };
        Self { stories: library.names(Shelf::Stories).into_iter().map(read).collect(), fault: None }
    }

    pub fn show(&mut self, ui: &mut Ui, library: &Library) -> Option<Exit> {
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
        let seed = random_seed();
        let counsel = Counsel::new(library, chosen?, seed).map_err(|fault| self.fault = Some(format!("{fault:#}")));
        Some(Exit::Tell(Box::new(counsel.ok()?), seed))
    }
}
