//! Chat: putting messages in the news, and the box in which a player types.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, Area, Button, Id, Key, Layout, Panel, RichText, ScrollArea, TextEdit, TextWrapMode, Ui, vec2,
};

use super::news::{News, NewsItem};
use super::toolbar;
use crate::base::Tick;
use crate::commander::emotions::ChatAct;
use crate::game::{Command, Match};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::screen::{Dialog, shows_hud};
use crate::gui::app::session::{SessionResources, SessionSet, Viewer};
use crate::gui::app::sight::ReadSight;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::input::tools::ActiveTool;
use crate::gui::settings::file::is_cramped;
use crate::gui::widgets::advice::{self, is_enter};
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::theme;
use crate::language::MAX_CHAT_CHARS;
use crate::runtime::Sender;

const FIELD: &str = "chat field";

#[derive(Resource, Default)]
struct ChatBox {
    is_open: bool,
    draft: String,
    /// What the draft is read as, or what the player has said since that it is.
    act: Option<ChatAct>,
}

/// The tick of the last message that is in the news, and how many of that tick are.
#[derive(Resource, Clone, Copy, Default)]
struct Posted(Tick, usize);

pub fn plugin(app: &mut App) {
    let plays = shows_hud.and_then(|viewer: Res<Viewer>| viewer.player.is_some());
    let systems = (
        open_on_enter.in_set(DrawSet::Capture),
        dock.in_set(DrawSet::BottomBars).after(toolbar::dock),
        show_box.in_set(DrawSet::Floating),
    );
    app.init_session_resource::<ChatBox>()
        .init_scene_resource::<Posted>()
        .add_systems(Update, post_messages.in_set(SessionSet::Observe))
        .add_systems(Draw, systems.run_if(plays));
}

fn post_messages(sight: ReadSight, mut posted: ResMut<Posted>, mut news: ResMut<News>) {
    let (sight, Posted(from, count)) = (sight.get(), *posted);
    for message in sight.game.chat().messages.iter().skip_while(|it| it.tick < from).skip(count) {
        *posted = Posted(message.tick, if message.tick == posted.0 { posted.1 + 1 } else { 1 });
        news.post(NewsItem::said(sight.game, message, sight.player));
    }
}

/// A slow frame can hold both Enter and the first letters.
fn open_on_enter(
    root: Res<RootUi>,
    dialog: Res<State<Dialog>>,
    mut chat: ResMut<ChatBox>,
    mut hotkeys: ResMut<Hotkeys>,
) {
    chat.is_open &= **dialog == Dialog::None;
    if hotkeys.are_free && !chat.is_open {
        root.input_mut(|input| {
            if let Some(index) = input.events.iter().position(is_enter) {
                input.events.drain(..=index);
                chat.is_open = true;
            }
        });
    }
    hotkeys.are_free &= !chat.is_open;
}

/// A player's strip of news, between the levers and the way into the chat.
fn dock(
    (sight, atlas, news): (ReadSight, Res<Atlas>, Res<News>),
    (mut root, mut active): (ResMut<RootUi>, ResMut<ActiveTool>),
    mut chat: ResMut<ChatBox>,
    mut camera: ResMut<MapCamera>,
) {
    let strip = theme::docked(Panel::bottom("news"), if is_cramped(root.ctx()) { 42.0 } else { 59.0 });
    strip.frame(theme::bar().inner_margin(vec2(8.0, 4.0))).show(&mut root, |ui| {
        toolbar::levers(ui, sight.get(), &mut active, &atlas);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            chat.is_open ^= ui.add(Button::new("Chat (Enter)").selected(chat.is_open)).clicked();
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                news.show(ui, "Alerts and chat appear here.", &mut camera)
            });
        });
    });
}

fn show_box(
    (root, sight, camera): (Res<RootUi>, ReadSight, Res<MapCamera>),
    mut chat: ResMut<ChatBox>,
    mut outbox: ResMut<Outbox>,
) {
    let (sight, view) = (sight.get(), camera.viewport.shrink(6.0));
    let Some(team) = sight.player.filter(|_| chat.is_open) else { return };
    Area::new("chat box".into()).pivot(Align2::RIGHT_BOTTOM).fixed_pos(view.right_bottom()).show(root.ctx(), |ui| {
        ui.set_width(view.width().clamp(200.0, 420.0));
        if let Some((text, act)) = theme::plate().show(ui, |ui| compose(ui, sight.game, &mut chat)).inner {
            debug!("saying {text:?}");
            outbox.send(Sender::Team(team), Command::Say(team, text, act));
        }
    });
}

/// Gives what is said.
fn compose(ui: &mut Ui, game: &Match, chat: &mut ChatBox) -> Option<(String, Option<ChatAct>)> {
    let field = Id::new(FIELD);
    // Enter belongs to any other field that has been clicked meanwhile.
    let has_keys = ui.memory(|memory| memory.focused().is_none_or(|focused| focused == field));
    let entered = has_keys && ui.input(|input| input.events.iter().any(is_enter));
    let closes = entered || ui.input(|input| input.key_pressed(Key::Escape));
    if ui.memory(|memory| memory.focused().is_none()) {
        ui.memory_mut(|memory| memory.request_focus(field));
    }
    let edit = TextEdit::singleline(&mut chat.draft).id(field).char_limit(MAX_CHAT_CHARS).return_key(None);
    if ui.add(edit.hint_text("Say something to everyone").desired_width(f32::INFINITY)).changed() {
        chat.act = game.chat().phrasebook.read(&chat.draft);
    }
    let name = |act: Option<ChatAct>| act.map_or("small talk", <&str>::from).to_lowercase();
    let choices = ChatAct::ALL.map(Some).into_iter().chain([None]).map(|act| (act, name(act)));
    chat.act = advice::reading(ui, &chat.draft, &name(chat.act), choices).unwrap_or(chat.act);
    let picked = phrases(ui, game);
    let said = picked.or_else(|| entered.then(|| (std::mem::take(&mut chat.draft), chat.act)));
    let said = said.filter(|(text, _)| !text.trim().is_empty());
    if closes || said.is_some() {
        chat.is_open = false;
        ui.memory_mut(|memory| memory.surrender_focus(field));
    }
    said
}

fn phrases(ui: &mut Ui, game: &Match) -> Option<(String, Option<ChatAct>)> {
    let mut picked = None;
    ScrollArea::vertical().max_height(112.0).min_scrolled_height(112.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = [4.0, 4.0].into();
        ui.horizontal_wrapped(|ui| {
            for (act, phrase) in game.chat().phrasebook.offers() {
                let button = Button::new(RichText::new(phrase).small()).wrap_mode(TextWrapMode::Extend);
                if ui.add(button).on_hover_text(<&str>::from(act)).clicked() {
                    picked = Some((phrase.to_owned(), Some(act)));
                }
            }
        });
    });
    picked
}
