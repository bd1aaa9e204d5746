//! Choosing a save or a replay, saving, and finding the files to edit.

use std::path::PathBuf;
use std::time::SystemTime;

use bevy_egui::egui::{Button, ScrollArea, Ui};

use crate::base::clock_time;
use crate::files::{Library, Shelf};
use crate::game::Match;
use crate::gui::desk::Desk;
use crate::gui::keeping::Kept;
use crate::gui::landmarks::Marked;
use crate::gui::{Start, theme, words};

pub struct FileList {
    pub kept: Kept,
    files: Vec<(SystemTime, PathBuf)>,
    fault: Option<String>,
}

impl FileList {
    pub fn new(kept: Kept) -> Self {
        Self { kept, files: kept.list(), fault: None }
    }

    pub fn show(&mut self, ui: &mut Ui, height: f32) -> Option<Start> {
        ui.label(theme::faint(format!("In {}", self.kept.folder().display())).small());
        if self.files.is_empty() {
            ui.label(format!("There is no {} yet.", self.kept.noun()));
        }
        let mut start = None;
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            for (written, path) in &self.files {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let button = Button::new(&*name).right_text(theme::faint(age(*written)));
                if ui.add(button.truncate().min_size([ui.available_width(), 30.0].into())).marked(&name).clicked() {
                    start = self.kept.open(path).map_err(|fault| self.fault = Some(fault)).ok();
                }
            }
        });
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::BAD, fault);
        }
        start
    }
}

fn age(written: SystemTime) -> String {
    let minutes = written.elapsed().unwrap_or_default().as_secs() / 60;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => words::counted(minutes, "minute") + " ago",
        60..1440 => words::counted(minutes / 60, "hour") + " ago",
        _ => words::counted(minutes / 1440, "day") + " ago",
    }
}

pub fn save(game: &Match, name: &str, desk: &mut Desk) -> Result<(), String> {
    game.save(&Kept::Save.path(name)).map_err(|error| format!("Not saved: {error}"))?;
    desk.notices.recent.retain(|(text, ..)| !text.starts_with("Saved "));
    desk.notices.tell(format!("Saved {name}.save at {}", clock_time(game.tick())));
    Ok(())
}

/// `outcome` keeps what came of writing the files out.
pub fn data_folder(ui: &mut Ui, library: &Library, outcome: &mut String) {
    let Some(folder) = library.folder() else { return };
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    ui.label("Personalities, commanders and the rules are text files. Save one in any editor, and a running match changes at once. Your data folder is:");
    theme::card(ui, |ui| ui.monospace(folder.display().to_string()));
    ui.label(theme::faint(format!(
        "Start with {}/timid.ron. A file there replaces the built-in one of that name.",
        Shelf::Personalities.folder()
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
