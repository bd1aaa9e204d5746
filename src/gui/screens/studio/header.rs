//! The top of the studio: which personality, the buttons, and how the draft stands.

use bevy_egui::egui::{Align, Button, ComboBox, Label, Layout, RichText, Ui};

use super::draft::tree;
use super::questions::{NewPersonality, Question};
use super::{Studio, Tab, teams_of};
use crate::files::{FileKind, Schema, edit};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::gui::widgets::words::{capitalised, counted};
use crate::runtime::Session;

impl Studio {
    pub(super) fn header(&mut self, ui: &mut Ui, session: Option<&Session>) {
        ui.horizontal(|ui| {
            ui.heading("Studio");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Close").on_hover_text("Esc").clicked() {
                    self.close();
                }
                self.picker(ui, session);
            });
        });
        self.buttons(ui);
        self.status(ui, session);
        self.disagreements(ui);
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
            for (tab, name) in [
                (Tab::Traits, "Traits"),
                (Tab::Emotions, "Emotions"),
                (Tab::Units, "Units"),
                (Tab::Commander, "Commander"),
                (Tab::General, "General"),
                (Tab::Text, "Text"),
            ] {
                ui.selectable_value(&mut self.tab, tab, name).marked(name);
            }
        });
        ui.separator();
    }

    /// The personalities that are in the match come first.
    fn picker(&mut self, ui: &mut Ui, session: Option<&Session>) {
        let label = |name: &str| {
            let teams: Vec<_> = session.iter().flat_map(|it| teams_of(it.game(), name)).map(theme::team_name).collect();
            let mark = if self.drafts.get(name).is_some_and(|draft| draft.is_changed()) { " *" } else { "" };
            let teams = if teams.is_empty() { String::new() } else { format!(" ({})", teams.join(", ")) };
            format!("{}{mark}{teams}", capitalised(&name.replace('_', " ")))
        };
        let mut picked = None;
        let list = ComboBox::from_id_salt("personality").width(ui.available_width()).truncate();
        list.selected_text(label(&self.chosen))
            .show_ui(ui, |ui| {
                let playing = session.iter().flat_map(|it| &it.game().info.players).map(|it| it.personality.clone());
                let names: Vec<String> =
                    playing.chain(self.library.names(FileKind::Personalities)).chain(self.unsaved()).collect();
                for (_, name) in names.iter().enumerate().filter(|&(index, name)| !names[..index].contains(name)) {
                    if ui.selectable_label(*name == self.chosen, label(name)).marked(name).clicked() {
                        picked = Some(name.clone());
                    }
                }
            })
            .response
            .marked("Personality");
        if let Some(name) = picked {
            (self.chosen, self.message) = (name, None);
        }
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let Some(draft) = self.drafts.get_mut(&self.chosen) else { return };
        let (is_changed, is_valid) =
            (draft.is_changed(), draft.personality().is_ok() && draft.fault_in_text().is_none());
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut button = |is_on, label, about| {
                ui.add_enabled(is_on, Button::new(label)).marked(label).on_hover_text(about).clicked()
            };
            let about = "Write the changed values to the file (Ctrl+S). A built-in one is copied to your data folder";
            let saves = button(is_changed && is_valid, "Save", about);
            if button(is_valid, "Save as…", "Make a new personality that extends this one") {
                self.question = Some(Question::Name(NewPersonality::default()));
            }
            if button(draft.can_undo(), "Undo", "Ctrl+Z") {
                draft.undo();
                self.message = None;
            }
            if button(is_changed, "Revert", "Go back to the saved file") {
                draft.revert();
                self.message = None;
            }
            if button(!draft.is_built_in(), "Delete…", "Remove this personality's file") {
                self.question = Some(Question::Delete);
            }
            if is_changed {
                let changes = draft.changes();
                ui.colored_label(theme::FRUSTRATION, counted(changes.len() as u64, "change"))
                    .on_hover_text(changes.join("\n"));
                self.message.take_if(|(text, _)| text.starts_with("Saved"));
            }
            saves
        });
        if row.inner {
            self.save(&self.chosen.clone(), false);
        }
    }

    /// It keeps room for two lines, so that most messages do not move the sliders.
    fn status(&self, ui: &mut Ui, session: Option<&Session>) {
        let draft = self.drafts.get(&self.chosen);
        let reach = match session {
            Some(it) if it.is_live() && teams_of(it.game(), &self.chosen).next().is_some() => {
                "Changes reach the match at once, and the file when you save."
            }
            Some(it) if it.is_live() => "No team in this match has this personality.",
            Some(_) => "A replay plays as it was recorded, whatever you change.",
            None if draft.is_some_and(|draft| draft.is_built_in()) => {
                "Built in. Saving makes a copy in your data folder."
            }
            None => "Saving changes only the edited values in the file.",
        };
        let in_text = draft.and_then(|draft| draft.fault_in_text()).map(|error| format!("{:.160}", error.to_string()));
        let fault = in_text.or(draft.and_then(|draft| draft.personality().err().cloned()));
        let fault = fault.map(|fault| (format!("Not applied. {fault}"), theme::BAD));
        let warning = draft.and_then(|draft| draft.warnings().into_iter().next()).filter(|_| self.tab != Tab::Traits);
        let (text, colour) = fault
            .or(self.message.clone())
            .or(warning.map(|it| (format!("Warning: {it}"), theme::FRUSTRATION)))
            .unwrap_or((reach.to_owned(), theme::FAINT));
        ui.vertical(|ui| {
            ui.set_min_height(30.0);
            ui.add(Label::new(RichText::new(text).color(colour).small()).wrap());
        });
    }

    /// Where the draft and the file on disk cannot both stand.
    fn disagreements(&mut self, ui: &mut Ui) {
        let Some(draft) = self.drafts.get_mut(&self.chosen) else { return };
        if let Some(path) = draft.clash().cloned() {
            let schema = self.schema.at(&path).unwrap_or(&Schema::Other);
            let [mine, theirs] = [draft.values(), draft.saved()]
                .map(|values| tree::get(values, &path).map_or("removed".to_owned(), |it| edit::spell(it, schema)));
            theme::card(ui, |ui| {
                ui.label(format!("{} is {mine:.80} here, but the file now has {theirs:.80}.", path.join(".")));
                ui.horizontal(|ui| {
                    for (label, keeps_mine) in [("Keep the studio's", true), ("Take the file's", false)] {
                        if ui.button(label).clicked() {
                            draft.resolve(keeps_mine);
                            self.message = None;
                        }
                    }
                });
            });
        } else if draft.is_overtaken() {
            theme::card(ui, |ui| {
                ui.label("The file was saved elsewhere while you typed here. Whose comments and layout stay?");
                ui.horizontal(|ui| {
                    let choices = [("The studio's", true), ("The file's", false)].into_iter();
                    choices
                        .filter(|(label, _)| ui.button(*label).clicked())
                        .for_each(|(_, mine)| draft.choose_text(mine));
                });
            });
        } else if let Some(error) = draft.broken() {
            let replaces = theme::card(ui, |ui| {
                ui.label(RichText::new(format!("{:.240}", error.to_string())).color(theme::BAD).small());
                ui.label("Mend the file in your editor, or lose the edits that broke it:");
                ui.button("Replace the file with this draft").clicked()
            });
            if replaces {
                self.save(&self.chosen.clone(), true);
            }
        }
    }
}
