//! Chat: the log that fades over the map, and the box in which a player types.

use bevy::log::debug;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align2, Area, Button, Context, Event, FontId, Id, Key, Label, Pos2, Response, RichText, ScrollArea, TextEdit,
    TextFormat, TextWrapMode, Ui,
};

use super::desk::Desk;
use super::{theme, words};
use crate::base::{TICKS_PER_SECOND, TeamId, clock_time};
use crate::commander::temper::{MAX_CHAT_CHARS, Message};
use crate::game::{Command, Match};

/// In real seconds, so that a line can be read at any speed.
const LIFE: f32 = 16.0;
const FADE: f32 = 3.0;
const MOST_SHOWN: usize = 4;
const LOG_HEIGHT: f32 = 140.0;
const FIELD: &str = "chat field";

#[derive(Default)]
pub struct ChatBox {
    /// A spectator's box has only the log.
    pub is_open: bool,
    draft: String,
    /// The match's messages, each with its age in seconds.
    log: Vec<(Message, f32)>,
}

pub fn is_enter(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
}

impl ChatBox {
    /// Call it before anything reads the keys: a slow frame can hold both Enter and the first letters.
    pub fn open_on_enter(&mut self, context: &Context) {
        context.input_mut(|input| {
            if let Some(index) = input.events.iter().position(is_enter) {
                input.events.drain(..=index);
                self.is_open = true;
            }
        });
    }

    fn keep_up(&mut self, game: &Match, seconds: f32) {
        let messages = &game.chat().messages;
        if !messages.iter().eq(self.log.iter().map(|(message, _)| message)) {
            let age = |message: &Message| match self.log.iter().find(|(old, _)| old == message) {
                Some(&(_, age)) => age,
                None => (game.tick().saturating_sub(message.tick) / TICKS_PER_SECOND) as f32,
            };
            self.log = messages.iter().map(|message| (message.clone(), age(message))).collect();
        }
        self.log.iter_mut().for_each(|(_, age)| *age += seconds);
    }
}

/// Stacks upward from `corner`, and gives the corner that is left above it.
pub fn show(context: &Context, game: &Match, desk: &mut Desk, mut corner: Pos2, width: f32) -> Pos2 {
    let stands = desk.pace.paused || desk.dialog.is_some();
    desk.chat.keep_up(game, if stands { 0.0 } else { context.input(|input| input.unstable_dt.min(0.25)) });
    desk.chat.is_open &= desk.dialog.is_none();
    let area = |name: &'static str, corner| Area::new(name.into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(corner);
    let entry = area("chat box", corner).show(context, |ui| {
        if desk.chat.is_open {
            ui.set_width(width);
            theme::plate().show(ui, |ui| compose(ui, game, desk));
        } else {
            let button = Button::new(theme::faint("Chat (Enter)").small()).fill(theme::PANEL);
            desk.chat.is_open = ui.add(button.wrap_mode(TextWrapMode::Extend)).clicked();
        }
    });
    corner = above(&entry.response, corner);

    let ChatBox { is_open, log, .. } = &desk.chat;
    let fresh = log.iter().rev().take(MOST_SHOWN).take_while(|(_, age)| *age < LIFE).count();
    let shown = if *is_open { &log[..] } else { &log[log.len() - fresh..] };
    let opacity = |age: f32| if *is_open { 1.0 } else { ((LIFE - age) / FADE).clamp(0.0, 1.0) };
    let Some(&(_, newest)) = shown.last() else { return corner };
    let plate = area("chat log", corner).interactable(*is_open).show(context, |ui| {
        ui.set_width(width);
        theme::plate().multiply_with_opacity(opacity(newest)).show(ui, |ui| {
            let scroll =
                ScrollArea::vertical().id_salt(*is_open).max_height(LOG_HEIGHT).min_scrolled_height(LOG_HEIGHT);
            scroll.stick_to_bottom(true).show(ui, |ui| {
                for (message, age) in shown {
                    ui.set_opacity(opacity(*age));
                    line(ui, game, message, desk.player);
                }
            });
        });
    });
    above(&plate.response, corner)
}

/// The corner over an area that stands on `corner`.
fn above(area: &Response, corner: Pos2) -> Pos2 {
    let height = area.rect.height();
    // An area is placed by its last size, so one that has changed would be out of place for a frame.
    if (area.rect.bottom() - corner.y).abs() > 2.0 && corner.y > height {
        area.ctx.request_discard("the chat changed size");
    }
    Pos2::new(corner.x, corner.y - height - 4.0)
}

pub fn line(ui: &mut Ui, game: &Match, message: &Message, player: Option<TeamId>) {
    let mut job = LayoutJob::default();
    for (text, colour) in [
        (&format!("{}  ", clock_time(message.tick)), theme::FAINT),
        (&format!("{}: ", words::speaker(game, message.team, player)), theme::team_colour(message.team)),
        (&message.text, theme::TEXT),
    ] {
        job.append(text, 0.0, TextFormat::simple(FontId::proportional(14.0), colour));
    }
    ui.add(Label::new(job).wrap());
}

fn compose(ui: &mut Ui, game: &Match, desk: &mut Desk) {
    let (chat, field) = (&mut desk.chat, Id::new(FIELD));
    // Enter belongs to any other field that has been clicked meanwhile.
    let has_keys = ui.memory(|memory| memory.focused().is_none_or(|focused| focused == field));
    let entered = has_keys && ui.input(|input| input.events.iter().any(is_enter));
    let mut closes = entered || ui.input(|input| input.key_pressed(Key::Escape));
    if let Some(team) = desk.player {
        if ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        let edit = TextEdit::singleline(&mut chat.draft).id(field).char_limit(MAX_CHAT_CHARS).return_key(None);
        ui.add(edit.hint_text("Say something to everyone").desired_width(f32::INFINITY));
        let count = chat.draft.chars().count();
        let status = format!("Enter sends, Esc closes · {count} of at most {MAX_CHAT_CHARS} characters");
        ui.label(RichText::new(status).small().color(if count < MAX_CHAT_CHARS { theme::FAINT } else { theme::BAD }));
        let picked = phrases(ui, game);
        let said = picked.or_else(|| entered.then(|| std::mem::take(&mut chat.draft)));
        if let Some(text) = said.filter(|text| !text.trim().is_empty()) {
            debug!("saying {text:?}");
            desk.commands.push(Command::Say(team, text));
            closes = true;
        }
    } else {
        closes |= ui.button("Close").on_hover_text("Esc").clicked();
        ui.label(theme::faint("Only a player can speak.").small());
    }
    if closes {
        chat.is_open = false;
        ui.memory_mut(|memory| memory.surrender_focus(field));
    }
}

fn phrases(ui: &mut Ui, game: &Match) -> Option<String> {
    let mut picked = None;
    ScrollArea::vertical().max_height(112.0).min_scrolled_height(112.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = [4.0, 4.0].into();
        ui.horizontal_wrapped(|ui| {
            for (act, phrase) in game.chat().phrasebook.offers() {
                let button = Button::new(RichText::new(phrase).small()).wrap_mode(TextWrapMode::Extend);
                if ui.add(button).on_hover_text(format!("{act:?}")).clicked() {
                    picked = Some(phrase.to_owned());
                }
            }
        });
    });
    picked
}
