//! The box in which a player types or picks advice, and the answer as it is shown.

use bevy::log::debug;
use bevy_egui::egui::{Button, Context, Event, Id, Key, RichText, TextEdit, TextWrapMode, Ui};

use super::landmarks::Marked;
use super::theme;
use crate::champion::{Reply, Templates};
use crate::commander::emotions::MAX_CHAT_CHARS;

const FIELD: &str = "advice field";

#[derive(bevy::prelude::Resource, Default)]
pub struct AdviceBox {
    draft: String,
}

impl AdviceBox {
    pub fn has_keys(context: &Context) -> bool {
        context.memory(|memory| memory.has_focus(Id::new(FIELD)))
    }

    /// Unless something else has them.
    pub fn take_keys(context: &Context) {
        if context.memory(|memory| memory.focused().is_none()) {
            context.memory_mut(|memory| memory.request_focus(Id::new(FIELD)));
        }
    }

    /// Gives the advice once it is sent.
    pub fn show(&mut self, ui: &mut Ui, templates: &Templates) -> Option<String> {
        let edit = TextEdit::singleline(&mut self.draft).id(Id::new(FIELD)).char_limit(MAX_CHAT_CHARS).return_key(None);
        let edit = edit.hint_text("Type advice, or pick some below").desired_width(f32::INFINITY);
        if ui.add(edit).marked("The advice field").clicked() {
            debug!("typing advice");
        }
        let is_entered = Self::has_keys(ui.ctx()) && ui.input(|input| input.key_pressed(Key::Enter));
        let count = self.draft.chars().count();
        let status = format!("Enter sends · {count} of at most {MAX_CHAT_CHARS} characters");
        ui.label(RichText::new(status).small().color(if count < MAX_CHAT_CHARS { theme::FAINT } else { theme::BAD }));
        let mut said = is_entered.then(|| std::mem::take(&mut self.draft));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [4.0, 4.0].into();
            for suggestion in templates.suggestions() {
                if ui.add(Button::new(RichText::new(suggestion).size(13.0)).wrap_mode(TextWrapMode::Extend)).clicked() {
                    said = Some(suggestion.to_owned());
                }
            }
        });
        let text = said.filter(|text| !text.trim().is_empty())?;
        debug!("advising {text:?}");
        ui.memory_mut(|memory| memory.surrender_focus(Id::new(FIELD)));
        Some(text)
    }
}

pub fn exchange(ui: &mut Ui, name: &str, reply: &Reply) {
    ui.label(theme::faint(format!("You: {}", reply.heard)));
    answer(ui, name, reply);
}

pub fn answer(ui: &mut Ui, name: &str, reply: &Reply) {
    let (verdict, colour) = match (reply.understood_as, reply.accepted) {
        (None, _) => ("is puzzled", theme::FRUSTRATION),
        (_, true) => ("takes it to heart", theme::GOOD),
        (_, false) => ("refuses", theme::BAD),
    };
    ui.colored_label(colour, format!("{name} {verdict}: \"{}\"", reply.answer));
}

pub fn is_enter(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
}
