//! The personality studio: docked beside a match, or filling the window.

mod backup;
mod draft;
mod form;
mod header;
mod preview;
mod questions;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bevy_egui::egui::{Color32, Key, Modifiers, Panel, ScrollArea, Ui, UiBuilder, vec2};

use super::desk::Desk;
use super::feed::Feed;
use super::keys::Control;
use super::theme;
use crate::base::{TeamId, notify};
use crate::files::{Library, Schema, Validate, user_folder};
use crate::game::{Command, DEFAULT_PERSONALITY, LiveFiles, Match, Personality};
use backup::Backup;
use draft::Draft;
use preview::{DEFEAT, Preview, SCARE};
use questions::Question;

const DOCK_WIDTH: f32 = 410.0;
const POLL_PERIOD: Duration = Duration::from_millis(200);
/// A replay records each whole personality that a drag sends.
const APPLY_PERIOD: Duration = Duration::from_millis(250);

pub struct Studio {
    library: Library,
    pub is_open: bool,
    /// Every unsaved draft stays here, whatever is on show.
    drafts: BTreeMap<String, Draft>,
    backup: Option<Backup>,
    backed_up_at: Instant,
    chosen: String,
    tab: Tab,
    schema: Schema,
    scare: Preview,
    defeat: Preview,
    question: Option<Question>,
    /// What came of the last thing done.
    message: Option<(String, Color32)>,
    /// The values last given to the match, for each draft that has met it.
    applied: BTreeMap<String, Personality>,
    /// A personality that was saved under a new name, which its teams have yet to take.
    renamed: Option<(String, String)>,
    polled_at: Instant,
    applied_at: Instant,
    was_typing: bool,
    /// The person has said what is to become of unsaved drafts.
    pub quits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Units,
    Commander,
    General,
}

fn teams_of<'a>(game: &'a Match, name: &'a str) -> impl Iterator<Item = TeamId> + 'a {
    (0..).map(TeamId).zip(&game.billing.players).filter(move |(_, it)| it.personality == name).map(|(team, _)| team)
}

impl Studio {
    pub fn new(library: Library, keeps_drafts: bool) -> Self {
        let mut backup = keeps_drafts.then(|| Backup::new(user_folder().join("drafts"), &library));
        let drafts = backup.as_mut().map(|backup| backup.restore(&library)).unwrap_or_default();
        drafts.keys().for_each(|name| notify!("notice: the studio has your unsaved changes to {name}"));
        Self {
            library,
            is_open: false,
            chosen: drafts.keys().next().map_or(DEFAULT_PERSONALITY, String::as_str).to_owned(),
            drafts,
            backup,
            backed_up_at: Instant::now(),
            tab: Tab::Units,
            schema: Personality::schema(),
            scare: Preview::new(&SCARE),
            defeat: Preview::new(&DEFEAT),
            question: None,
            message: None,
            applied: BTreeMap::new(),
            renamed: None,
            polled_at: Instant::now(),
            applied_at: Instant::now(),
            was_typing: false,
            quits: false,
        }
    }

    /// Call it in each frame. It writes a few times a second, or `at_once`.
    pub fn back_up(&mut self, at_once: bool) {
        if let Some(backup) = self.backup.as_mut().filter(|_| at_once || self.backed_up_at.elapsed() >= APPLY_PERIOD) {
            self.backed_up_at = Instant::now();
            if let Err(fault) = backup.keep(&self.drafts) {
                self.message = Some((format!("Unsaved changes are not backed up: {fault}"), theme::BAD));
            }
        }
    }

    /// If there are unsaved drafts it asks about them instead; asked twice, it gives way.
    pub fn lets_quit(&mut self) -> bool {
        let may = self.quits || self.unsaved().is_empty() || self.question == Some(Question::Quit);
        self.question = Some(Question::Quit);
        may
    }

    /// Drafts wait for the next match's studio to open before they touch it.
    pub fn leave_match(&mut self) {
        (self.is_open, self.renamed) = (false, None);
        self.applied.clear();
    }

    fn unsaved(&self) -> Vec<String> {
        self.drafts.iter().filter(|(_, draft)| draft.is_changed()).map(|(name, _)| name.clone()).collect()
    }

    fn close(&mut self) {
        self.is_open = !self.unsaved().is_empty();
        self.question = self.is_open.then_some(Question::Close);
    }

    /// In place of the main menu.
    pub fn fill(&mut self, ui: &mut Ui) {
        self.renamed = None;
        if self.keep_up(ui, true) {
            self.close();
        }
        let window = ui.max_rect();
        let side = Panel::left("studio").exact_size((window.width() * 0.45).clamp(DOCK_WIDTH, 640.0));
        side.resizable(false).frame(theme::bar().inner_margin(14)).show(ui, |ui| {
            self.header(ui, None);
            self.form(ui);
        });
        let Some(draft) = self.drafts.get(&self.chosen) else { return };
        let (top, bottom) = ui.available_rect_before_wrap().split_top_bottom_at_fraction(0.5);
        for (rect, title, preview) in
            [(top, "Its units, in a scare", &mut self.scare), (bottom, "Its commander, in a defeat", &mut self.defeat)]
        {
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(20.0, 14.0))));
            ui.heading(title);
            preview.show(ui, draft);
        }
    }

    /// At the left of what the match's panels have left. Call it whether or not the studio is open.
    pub fn dock(&mut self, ui: &mut Ui, feed: &Feed, desk: &mut Desk) {
        let is_free = desk.dialog.is_none();
        let mut toggles = std::mem::take(&mut desk.toggles_studio);
        toggles |= is_free
            && !desk.chat.is_open
            && !ui.ctx().egui_wants_keyboard_input()
            && Control::Studio.is_pressed(ui.ctx());
        if toggles && !self.is_open {
            (self.is_open, toggles, self.message) = (true, false, None);
            self.applied.clear();
            // On a small window the two together would leave little of the map.
            desk.commander.take_if(|_| ui.available_width() < 2.0 * DOCK_WIDTH);
            let players = &feed.game().billing.players;
            if teams_of(feed.game(), &self.chosen).next().is_none() {
                self.chosen.clone_from(&players[desk.viewer.map_or(0, TeamId::index)].personality);
            }
        }
        if self.is_open {
            if is_free && self.keep_up(ui, desk.tool.is_none() && !desk.shows_statistics && !desk.chat.is_open)
                || toggles
            {
                self.close();
            }
            let dock = Panel::left("studio").exact_size(DOCK_WIDTH).resizable(false).show_separator_line(false);
            dock.frame(theme::bar()).show(ui, |ui| {
                self.header(ui, Some(feed));
                // On a short window, a question needs the room more.
                if let Some(draft) = self.drafts.get(&self.chosen).filter(|_| ui.available_height() > 300.0) {
                    let preview = if self.tab == Tab::Commander { &mut self.defeat } else { &mut self.scare };
                    let panel = Panel::bottom("preview").exact_size(176.0).resizable(false);
                    panel.frame(theme::bar().inner_margin(vec2(0.0, 4.0))).show(ui, |ui| preview.show(ui, draft));
                }
                self.form(ui);
            });
        }
        if let Feed::Live(game, _) = feed
            && self.renamed.is_none()
        {
            self.apply(game, desk);
        }
    }

    /// After a save under a new name, the teams that had the old file follow the new one.
    pub fn rename_teams(&mut self, feed: &mut Feed) {
        if let (Some((old, new)), Feed::Live(game, files)) = (self.renamed.take(), feed) {
            let players = game.billing.players.iter_mut().filter(|player| player.personality == old);
            players.for_each(|player| player.personality.clone_from(&new));
            *files = LiveFiles::new(self.library.clone(), game);
        }
    }

    /// Follows the files and takes the studio's keys. True if Esc asks to close it.
    fn keep_up(&mut self, ui: &Ui, takes_escape: bool) -> bool {
        if self.polled_at.elapsed() >= POLL_PERIOD {
            self.polled_at = Instant::now();
            for (name, draft) in &mut self.drafts {
                if draft.poll() {
                    self.message = Some((format!("Took in the edits that were saved to {name}."), theme::GOOD));
                }
            }
        }
        if !self.drafts.contains_key(&self.chosen) {
            let opened = Draft::open(&self.library, &self.chosen);
            self.message = opened.as_ref().err().map(|error| (error.to_string(), theme::BAD)).or(self.message.take());
            if let Ok(draft) = opened {
                self.message.take_if(|(_, colour)| *colour == theme::BAD);
                self.drafts.insert(self.chosen.clone(), draft);
            }
        }
        let is_typing = ui.ctx().egui_wants_keyboard_input();
        // Esc has already ended the typing by now, and must do no more than that.
        let was_typing = std::mem::replace(&mut self.was_typing, is_typing);
        if self.question.is_some() {
            return false;
        }
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if pressed(Modifiers::COMMAND, Key::S) {
            // Or the map would pan.
            ui.input_mut(|input| input.keys_down.remove(&Key::S));
            self.save(&self.chosen.clone(), false);
        }
        if let Some(draft) = self.drafts.get_mut(&self.chosen).filter(|_| !is_typing) {
            if pressed(Modifiers::COMMAND, Key::Z) {
                draft.undo();
            }
            if !ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
                draft.end_gesture();
            }
        }
        let is_escaped = (was_typing || takes_escape) && pressed(Modifiers::NONE, Key::Escape);
        is_escaped && !was_typing
    }

    fn form(&mut self, ui: &mut Ui) {
        let (Some(draft), Schema::Block(all)) = (self.drafts.get_mut(&self.chosen), &self.schema) else { return };
        let part = ["units", "commander"].get(self.tab as usize).map(|&name| vec![name.to_owned()]);
        let fields = match part.as_ref().and_then(|path| self.schema.at(path)) {
            Some(Schema::Block(fields)) => fields.clone(),
            _ => all.iter().filter(|field| !["units", "commander"].contains(&field.name)).cloned().collect(),
        };
        ui.spacing_mut().scroll = bevy_egui::egui::style::ScrollStyle::solid();
        ScrollArea::vertical().id_salt(&part).auto_shrink(false).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().indent) = (1.0, 14.0);
            form::fields(ui, draft, &part.unwrap_or_default(), &fields);
        });
    }

    /// Keeps the match's teams in step with their drafts.
    fn apply(&mut self, game: &Match, desk: &mut Desk) {
        for (name, draft) in &mut self.drafts {
            let Some(first) = teams_of(game, name).next() else { continue };
            if !self.applied.contains_key(name) {
                if !self.is_open {
                    continue;
                }
                // A loaded match may hold other values than the file, and opening the studio must not change them.
                if !draft.is_changed() && !draft.poll() && !draft.poll() {
                    draft.adopt(game.personality(first));
                }
                self.applied.insert(name.clone(), game.personality(first).clone());
            }
            // The match takes a saved file whole, so unsaved changes may need giving again.
            let Some(wanted) = draft.personality().ok().filter(|&it| draft.is_changed() || *it != self.applied[name])
            else {
                continue;
            };
            if self.applied_at.elapsed() >= APPLY_PERIOD {
                let stale = teams_of(game, name).filter(|&team| game.personality(team) != wanted);
                desk.commands.extend(stale.map(|team| Command::SetPersonality(team, Box::new(wanted.clone()))));
                self.applied.insert(name.clone(), wanted.clone());
            }
        }
        if self.applied_at.elapsed() >= APPLY_PERIOD {
            self.applied_at = Instant::now();
            // A closed studio stops following the files, so it gives its last values and then lets go.
            self.applied.retain(|_, _| self.is_open);
        }
    }

    fn save(&mut self, name: &str, replaces_broken: bool) -> bool {
        let Some(draft) = self.drafts.get_mut(name) else { return false };
        let outcome = draft.save(replaces_broken);
        self.message = Some(match &outcome {
            Ok(path) => {
                notify!("notice: the studio wrote {}", path.display());
                (format!("Saved {}", path.display()), theme::GOOD)
            }
            Err(fault) => (format!("Not saved: {fault}."), theme::BAD),
        });
        outcome.is_ok()
    }
}
