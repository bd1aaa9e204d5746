//! The box in which a player types or picks advice, and the answer as it is shown.

use bevy::log::debug;
use bevy_egui::egui::{Button, ComboBox, Context, Event, Id, Key, RichText, TextEdit, TextWrapMode, Ui};

use super::landmarks::Marked;
use super::theme;
use crate::champion::{Reply, Response, Utterance};
use crate::language::{MAX_CHAT_CHARS, Meaning, Reading, SpeechAct, Templates};

const FIELD: &str = "advice field";

#[derive(bevy::prelude::Resource, Default)]
pub struct AdviceBox {
    draft: String,
    /// Of the draft, or as the player has corrected it since.
    reading: Reading,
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
    pub fn show(&mut self, ui: &mut Ui, templates: &Templates, suggestions: &[&str]) -> Option<Utterance> {
        let edit = TextEdit::singleline(&mut self.draft).id(Id::new(FIELD)).char_limit(MAX_CHAT_CHARS).return_key(None);
        let field = ui.add(edit.hint_text("Type anything, or pick below").desired_width(f32::INFINITY));
        let field = field.marked("The advice field");
        if field.clicked() {
            debug!("typing advice");
        }
        if field.changed() {
            self.reading = templates.read(&self.draft);
        }
        let is_entered = Self::has_keys(ui.ctx()) && ui.input(|input| input.key_pressed(Key::Enter));
        let Reading { meaning, also, guess } = self.reading;
        let shown = match (meaning, also, guess) {
            (Some(first), Some(second), _) => format!("{}, and {}", first.name(), second.name()),
            (Some(only), ..) => only.name(),
            (_, _, Some(guess)) => format!("perhaps: {}", guess.name()),
            _ => "no advice".to_owned(),
        };
        if let Some(meant) = reading(ui, &self.draft, &shown, Meaning::all().map(|it| (it, it.name()))) {
            self.reading = meant.into();
            field.request_focus();
        }
        let typed = is_entered.then(|| Utterance::new(&std::mem::take(&mut self.draft), self.reading));
        let picked = buttons(ui, suggestions.iter().map(|&text| (text, text)));
        let said = typed.or(picked.map(|text| Utterance::new(text, templates.read(text))));
        let said = said.filter(|said| !said.text.trim().is_empty())?;
        debug!("advising {:?}", said.text);
        ui.memory_mut(|memory| memory.surrender_focus(Id::new(FIELD)));
        Some(said)
    }
}

/// How a draft is `shown` to be read, with a list from which to correct that. Gives the correction.
pub fn reading<T>(ui: &mut Ui, draft: &str, shown: &str, choices: impl Iterator<Item = (T, String)>) -> Option<T> {
    let (count, mut chosen) = (draft.chars().count(), None);
    ui.horizontal(|ui| {
        ui.set_min_height(ui.spacing().interact_size.y + 4.0);
        if draft.trim().is_empty() {
            ui.label(theme::faint(format!("Enter sends up to {MAX_CHAT_CHARS} characters")).small());
            return;
        }
        let (label, colour) =
            if count < MAX_CHAT_CHARS { ("Read as", theme::FAINT) } else { ("Full. Read as", theme::BAD) };
        ui.label(RichText::new(label).small().color(colour));
        let list =
            ComboBox::from_id_salt("reading").width(ui.available_width().min(340.0) - 8.0).truncate().height(320.0);
        let list = list.selected_text(RichText::new(shown).size(13.0)).show_ui(ui, |ui| {
            for (choice, name) in choices {
                if ui.selectable_label(name == shown, &name).clicked() {
                    chosen = Some(choice);
                }
            }
        });
        list.response.marked("The reading").on_hover_text("If that is not what you mean, choose what you do");
    });
    chosen
}

/// Gives the one that is clicked.
pub fn buttons<'a, T>(ui: &mut Ui, all: impl Iterator<Item = (&'a str, T)>) -> Option<T> {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [4.0, 4.0].into();
        let mut is_clicked = |label: &str| {
            ui.add(Button::new(RichText::new(label).size(13.0)).wrap_mode(TextWrapMode::Extend)).marked(label).clicked()
        };
        all.fold(None, |clicked, (label, it)| if is_clicked(label) { Some(it) } else { clicked })
    });
    row.inner
}

/// For a question that is open.
pub fn yes_or_no(ui: &mut Ui) -> Option<Utterance> {
    let answers = [("Yes.", SpeechAct::Yes), ("No.", SpeechAct::No)];
    let said = buttons(ui, answers.into_iter().map(|(text, act)| (text, Utterance::new(text, act))))?;
    debug!("advising {:?}", said.text);
    Some(said)
}

pub fn exchange(ui: &mut Ui, name: &str, reply: &Reply) {
    if !reply.heard.is_empty() {
        ui.label(theme::faint(format!("You: {}", reply.heard)));
    }
    let colour = match reply.response {
        Response::Remarks => theme::TEXT,
        Response::Puzzled | Response::Asks => theme::FRUSTRATION,
        Response::Accepts => theme::GOOD,
        Response::Refuses => theme::BAD,
    };
    ui.colored_label(colour, format!("{name}: \"{}\"", reply.answer));
}

pub fn is_enter(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
}
