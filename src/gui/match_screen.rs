//! The screen on which a match is played, watched or replayed.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy_egui::egui::{Key, Panel, Sense, Ui};

use super::atlas::Atlas;
use super::camera::middle;
use super::desk::Desk;
use super::feed::Feed;
use super::keeping::{AUTOSAVE, Kept, QUICK_SAVE};
use super::menus::{self, Dialog};
use super::panels::minimap::Minimap;
use super::screens::Exit;
use super::studio::Studio;
use super::world::ground::Relief;
use super::{Start, controls, panels, theme, world};
use crate::base::Tick;
use crate::colony::{Fact, Facts};
use crate::files::Library;
use crate::game::LiveFiles;

const POLL_PERIOD: Duration = Duration::from_millis(200);
/// In real time, so that top speed does not keep the disk busy.
const AUTOSAVE_PERIOD: Duration = Duration::from_secs(120);

pub struct MatchScreen {
    pub feed: Feed,
    pub desk: Desk,
    pub relief: Relief,
    minimap: Minimap,
    polled: Instant,
    autosaved: (Instant, Tick),
    /// The tick up to which nothing is left to write as a replay, and the file, if there is one.
    replay_kept: (Tick, Option<PathBuf>),
    /// For a screenshot: time stands, and no file is written.
    is_still: bool,
}

impl MatchScreen {
    pub fn new(start: Start, library: &Library, skip_to: Option<Tick>, is_still: bool) -> Self {
        let (mut player, mut fault) = (None, None);
        let feed = match start {
            Start::Match(mut game) => {
                player =
                    game.colony().teams.all().iter().map(|team| team.id).find(|&team| game.commander(team).is_none());
                if !is_still {
                    game.start_recording();
                }
                game.run_until(skip_to.unwrap_or(0));
                let files = LiveFiles::new(library.clone(), &game);
                Feed::Live(game, files)
            }
            Start::Replay(mut playback) => {
                fault = playback.seek(skip_to.unwrap_or(0)).err();
                Feed::Replay(playback)
            }
        };
        let game = feed.game();
        let mut desk = Desk::new(game, player);
        if player.is_none()
            && let Some(cell) = desk.sight(game).most_emotional_spot()
        {
            desk.camera.centre = middle(cell);
        }
        if let Some(fault) = fault {
            desk.notices.fail(format!("The replay is damaged: {fault}"));
        }
        if game.outcome().is_some() && matches!(feed, Feed::Live(..)) {
            (desk.dialog, desk.viewer) = (Some(Dialog::End), None);
        }
        let colony = game.colony();
        Self {
            relief: Relief::new(colony.torus, |cell| colony.land.terrain(cell)),
            minimap: Minimap::default(),
            polled: Instant::now(),
            autosaved: (Instant::now(), game.tick()),
            replay_kept: (if skip_to.is_some() { 0 } else { game.tick() }, None),
            is_still,
            desk,
            feed,
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.desk.notices.expire();
        if let Feed::Live(game, files) = &mut self.feed
            && self.polled.elapsed() >= POLL_PERIOD
        {
            self.polled = Instant::now();
            files.poll(game).into_iter().for_each(|notice| self.desk.notices.take(notice));
        }
        if self.is_still || self.desk.pace.paused || self.desk.dialog.is_some() || self.feed.is_over() {
            return;
        }
        let mut pace = std::mem::take(&mut self.desk.pace);
        pace.run(seconds, || self.step());
        pace.paused |= self.desk.pace.paused;
        self.desk.pace = pace;
        let Feed::Live(game, _) = &self.feed else { return };
        if game.outcome().is_some() {
            (self.desk.dialog, self.desk.viewer, self.desk.tool) = (Some(Dialog::End), None, None);
            if let Err(fault) = self.keep_replay() {
                self.desk.notices.post(fault, theme::BAD);
            }
        } else if self.autosaved.0.elapsed() >= AUTOSAVE_PERIOD && self.autosaved.1 != game.tick() {
            self.autosaved = (Instant::now(), game.tick());
            if let Err(error) = game.save(&Kept::Save.path(AUTOSAVE)) {
                self.desk.notices.fail(format!("Autosave failed: {error}"));
            }
        }
    }

    /// False when there is nothing more to play.
    fn step(&mut self) -> bool {
        if let Err(fault) = self.feed.step() {
            self.desk.notices.fail(format!("The replay is damaged: {fault}"));
            self.desk.pace.paused = true;
            return false;
        }
        let (desk, game) = (&mut self.desk, self.feed.game());
        let sight = desk.sight(game);
        desk.pending.clear();
        desk.alerts.observe(sight);
        desk.effects.observe(sight);
        for &fact in game.world().resource::<Facts>().iter() {
            match fact {
                Fact::OrderRefused { team, why } if desk.player == Some(team) => {
                    desk.notices.post(why.to_string(), theme::BAD)
                }
                Fact::TeamBeaten { team } if desk.player == Some(team) => {
                    (desk.player, desk.tool, desk.dialog) = (None, None, Some(Dialog::Beaten));
                    desk.viewer = None;
                }
                _ => {}
            }
        }
        !self.feed.is_over() && self.desk.dialog.is_none()
    }

    /// Writes what has been recorded, unless there is nothing new.
    pub fn keep_replay(&mut self) -> Result<(), String> {
        let game = self.feed.game();
        let Some(replay) = game.replay().filter(|_| game.tick() > self.replay_kept.0) else { return Ok(()) };
        let path = Kept::Replay.path(&Kept::Replay.fresh_name(game));
        replay
            .save(&path)
            .inspect_err(|error| eprintln!("error: {error}"))
            .map_err(|error| format!("The replay is lost: {error}"))?;
        eprintln!("notice: wrote {}", path.display());
        self.replay_kept = (game.tick(), Some(path));
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library, studio: &mut Studio) -> Option<Exit> {
        let are_keys_free = self.desk.dialog.is_none() && !ui.ctx().egui_wants_keyboard_input();
        if are_keys_free && !self.desk.chat.is_open {
            self.desk.chat.open_on_enter(ui.ctx());
        }
        let takes_keys = are_keys_free && !self.desk.chat.is_open;
        let Self { feed, desk, minimap, .. } = self;
        let (sight, commander) = (desk.sight(feed.game()), desk.commander);
        let creatures = sight.creatures();
        let bar =
            |panel: Panel, size| panel.exact_size(size).resizable(false).show_separator_line(false).frame(theme::bar());
        bar(Panel::top("top"), 40.0).show(ui, |ui| panels::top_bar::show(ui, sight, &creatures, desk));
        bar(Panel::right("side"), 300.0).show(ui, |ui| {
            bar(Panel::bottom("minimap"), 180.0)
                .frame(theme::bar().inner_margin(2))
                .show(ui, |ui| minimap.show(ui, sight, &creatures, desk));
            panels::side(ui, sight, &creatures, desk, atlas);
        });
        let mut seek = None;
        match (&*feed, desk.player) {
            (Feed::Replay(playback), _) => {
                seek = bar(Panel::bottom("timeline"), 80.0)
                    .show(ui, |ui| panels::timeline::show(ui, playback, desk))
                    .inner;
            }
            (_, Some(team)) => {
                _ = bar(Panel::bottom("tools"), 80.0).show(ui, |ui| panels::toolbar::show(ui, sight, team, desk, atlas))
            }
            _ => {}
        }
        // The two share one place, or little of the map would be left.
        if let Some((champion, _)) = panels::champion::selected(sight, desk) {
            bar(Panel::right("champion"), 290.0).show(ui, |ui| panels::champion::show(ui, sight, champion, atlas));
        } else if let Some(team) = desk.commander {
            bar(Panel::right("commander"), 290.0).show(ui, |ui| panels::commander::show(ui, sight, team, desk, atlas));
        }

        studio.dock(ui, feed, desk);
        // A slow frame can hold both the click on a field and the first letters.
        let takes_keys = takes_keys && !ui.ctx().egui_wants_keyboard_input();
        desk.camera.view = ui.available_rect_before_wrap();
        let map = ui.interact(desk.camera.view, "map".into(), Sense::click_and_drag());
        controls::steer(&map, desk, takes_keys && !self.is_still);
        controls::point(&map, sight, &creatures, desk);
        let painter = ui.painter_at(desk.camera.view);
        world::draw(&painter, atlas, sight, &creatures, desk);
        desk.bubbles.draw(&painter, sight, desk.camera, self.is_still || desk.pace.paused || desk.dialog.is_some());
        if let Some(pointer) = map.hover_pos() {
            world::ghost::draw(&painter, atlas, sight, desk, pointer);
        }
        panels::floating::show(ui.ctx(), sight.game, desk);
        panels::statistics::window(ui.ctx(), sight, desk);

        let mut exit = menus::dialog(ui.ctx(), feed, desk, library, self.replay_kept.1.as_deref());
        if takes_keys {
            controls::take_keys(ui.ctx(), sight, desk);
        }
        if desk.commander != commander && panels::champion::selected(sight, desk).is_some() {
            desk.selection = None;
        }
        if takes_keys {
            exit = exit.or_else(|| self.quick_keys(ui));
        }
        studio.rename_teams(&mut self.feed);
        self.carry_out(seek);
        exit
    }

    fn quick_keys(&mut self, ui: &Ui) -> Option<Exit> {
        if ui.input(|input| input.key_pressed(Key::F5)) {
            menus::save(self.feed.game(), QUICK_SAVE, &mut self.desk)
                .unwrap_or_else(|fault| self.desk.notices.fail(fault));
        }
        let loaded =
            ui.input(|input| input.key_pressed(Key::F9)).then(|| Kept::Save.open(&Kept::Save.path(QUICK_SAVE)))?;
        loaded.map(Exit::Begin).map_err(|fault| self.desk.notices.fail(fault)).ok()
    }

    fn carry_out(&mut self, seek: Option<Tick>) {
        match (&mut self.feed, seek) {
            (Feed::Live(game, _), _) => self.desk.commands.drain(..).for_each(|command| game.give(command)),
            (Feed::Replay(playback), Some(tick)) => {
                if let Err(fault) = playback.seek(tick) {
                    self.desk.notices.fail(format!("The replay is damaged: {fault}"));
                }
                (self.desk.effects, self.desk.alerts) = Default::default();
            }
            (Feed::Replay(_), None) => {}
        }
    }
}
