//! What the studio asks before it closes, quits, or makes or deletes a file.

use bevy_egui::egui::{Context, Id, Key, Modal, Modifiers, TextEdit, Ui};

use super::Studio;
use super::draft::Draft;
use crate::base::notify;
use crate::game::DEFAULT_PERSONALITY;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;

#[derive(PartialEq, Eq)]
pub enum Question {
    Close,
    Quit,
    Name(NewPersonality),
    Delete,
}

/// What has been typed for one, and why it was refused.
#[derive(Default, PartialEq, Eq)]
pub struct NewPersonality {
    title: String,
    about: String,
    fault: Option<String>,
}

impl Studio {
    /// Call it before anything else in the frame, since it keeps the keys from what is under it.
    pub(super) fn ask(&mut self, context: &Context, is_in_match: bool) {
        let Some(mut question) = self.question.take() else { return };
        let modal = Modal::new(Id::new("studio question")).frame(theme::plate().inner_margin(18));
        let is_answered = modal.show(context, |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            match &mut question {
                Question::Name(typed) => self.ask_name(ui, typed),
                Question::Delete => self.ask_to_delete(ui),
                other => self.ask_about_unsaved(ui, *other == Question::Quit, is_in_match),
            }
        });
        let cancels = context.input_mut(|input| {
            let cancels = input.consume_key(Modifiers::NONE, Key::Escape);
            input.events.clear();
            input.keys_down.clear();
            cancels
        });
        self.question = (!is_answered.inner && !cancels).then_some(question);
        if self.question.is_none() {
            // Or its field would swallow the keys of one more frame.
            context.memory_mut(|memory| memory.stop_text_input());
        }
    }

    fn ask_name(&mut self, ui: &mut Ui, NewPersonality { title, about, fault }: &mut NewPersonality) -> bool {
        ui.heading("Save as a new personality");
        ui.label(format!(
            "The new file extends {}, which stays as it is. Any team that plays that takes the new one.",
            self.chosen
        ));
        let name =
            ui.add(TextEdit::singleline(title).hint_text("Its name").desired_width(f32::INFINITY)).marked("Its name");
        ui.add(
            TextEdit::singleline(about)
                .hint_text("What it is like, for its card")
                .char_limit(200)
                .desired_width(f32::INFINITY),
        );
        if ui.memory(|memory| memory.focused().is_none()) {
            name.request_focus();
        }
        if let Some(fault) = fault {
            ui.colored_label(theme::BAD, format!("Not saved: {fault}."));
        }
        let (saves, cancels) = ui.horizontal(|ui| (ui.button("Save").clicked(), ui.button("Cancel").clicked())).inner;
        if saves || ui.input(|input| input.key_pressed(Key::Enter)) {
            *fault = self.save_as(title, about).err();
            return fault.is_none();
        }
        cancels
    }

    fn save_as(&mut self, title: &str, about: &str) -> Result<(), String> {
        let Some(draft) = self.drafts.get_mut(&self.chosen) else { return Ok(()) };
        let name = draft.save_as(title, about)?;
        let new = Draft::open(&self.library, &name).map_err(|error| error.to_string())?;
        notify!("notice: the studio wrote {name}.ron");
        draft.revert();
        self.drafts.insert(name.clone(), new);
        if let Some(applied) = self.applied.remove(&self.chosen) {
            self.applied.insert(name.clone(), applied);
        }
        self.message = Some((format!("Saved {name}.ron in your data folder."), theme::GOOD));
        self.renamed = Some((std::mem::replace(&mut self.chosen, name.clone()), name));
        Ok(())
    }

    fn ask_to_delete(&mut self, ui: &mut Ui) -> bool {
        let bin = self.storage.file("deleted");
        ui.heading(format!("Delete {}?", self.chosen));
        ui.label(format!(
            "Its file is moved to {}. A built-in personality of the same name comes back.",
            bin.display()
        ));
        let (deletes, cancels) =
            ui.horizontal(|ui| (ui.button("Delete").clicked(), ui.button("Cancel").clicked())).inner;
        if let Some(draft) = self.drafts.get_mut(&self.chosen).filter(|_| deletes) {
            self.message = Some(match draft.move_file_to(&bin) {
                Ok(path) => {
                    draft.revert();
                    self.back_up(true);
                    self.drafts.remove(&std::mem::replace(&mut self.chosen, DEFAULT_PERSONALITY.to_owned()));
                    (format!("Moved to {}", path.display()), theme::GOOD)
                }
                Err(fault) => (format!("Not deleted: {fault}."), theme::BAD),
            });
        }
        deletes || cancels
    }

    fn ask_about_unsaved(&mut self, ui: &mut Ui, quits: bool, is_in_match: bool) -> bool {
        let unsaved = self.unsaved();
        ui.heading(format!("Save the changes to {}?", unsaved.join(", ")));
        ui.label(match (quits, is_in_match) {
            (true, _) => "Kept changes wait in the studio until next time. Matches use the saved file.",
            (_, true) => "Kept changes go on in this match, and wait in the studio. Other matches use the saved file.",
            _ => "Kept changes wait in the studio. Matches use the saved file.",
        });
        let row = ui.horizontal(|ui| {
            let saves = ui.button("Save").clicked();
            let keeps = ui.button("Keep unsaved").clicked();
            (saves, keeps, ui.button("Discard").clicked(), ui.button("Cancel").clicked())
        });
        let (saves, keeps, discards, cancels) = row.inner;
        if discards {
            self.drafts.values_mut().for_each(Draft::revert);
        }
        if saves && let Some(refused) = unsaved.into_iter().find(|name| !self.save(name, false)) {
            (self.chosen, self.is_open) = (refused, true);
        } else if saves || keeps || discards {
            (self.is_open, self.quits) = (false, quits);
        }
        saves || keeps || discards || cancels
    }
}
