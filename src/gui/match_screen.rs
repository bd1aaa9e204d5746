//! The screen on which a match is played, watched or replayed.

use std::time::{Duration, Instant};

use bevy::log::debug;
use bevy_egui::egui::{Sense, Ui};

use super::atlas::Atlas;
use super::desk::Desk;
use super::director::{self, Shot};
use super::feed::Feed;
use super::guide::Guide;
use super::keeping::{AUTOSAVE, Kept, QUICK_SAVE, ReplayFile};
use super::keys::Control;
use super::landmarks::Marked;
use super::layout::Layout;
use super::look::Look;
use super::menus::{self, Dialog};
use super::panels::minimap::Minimap;
use super::screens::Exit;
use super::studio::Studio;
use super::world::ground::Relief;
use super::{Highlight, Start, controls, panels, theme, world};
use crate::base::{TICKS_PER_MINUTE, Tick};
use crate::colony::{Fact, Facts};
use crate::files::Library;
use crate::game::{LiveFiles, MomentKind, Playback, TICK_LIMIT};

const POLL_PERIOD: Duration = Duration::from_millis(200);
/// In real time, so that top speed does not keep the disk busy.
const AUTOSAVE_PERIOD: Duration = Duration::from_secs(120);
/// What ticks may take of a frame. The rest run between frames.
const BUDGET: Duration = Duration::from_millis(4);
/// The commentary sees this much of what is skipped, so that it has something to say on arrival.
const RECAP: Tick = TICKS_PER_MINUTE;

pub struct MatchScreen {
    pub feed: Feed,
    pub desk: Desk,
    pub relief: Relief,
    guide: Option<Guide>,
    minimap: Minimap,
    polled: Instant,
    autosaved: (Instant, Tick),
    replay_file: ReplayFile,
    /// For a screenshot: time stands, and no file is written.
    is_still: bool,
}

impl MatchScreen {
    pub fn new(start: Start, library: &Library, skip_to: Option<Tick>, is_still: bool) -> Self {
        let (mut player, is_guided) = (None, matches!(start, Start::Guided(_)));
        let feed = match start {
            Start::Match(mut game) | Start::Guided(mut game) => {
                player =
                    game.colony().teams.all().iter().map(|team| team.id).find(|&team| game.commander(team).is_none());
                game.start_recording();
                let files = LiveFiles::new(library.clone(), &game);
                Feed::Live(game, files)
            }
            Start::Replay(playback) => Feed::Replay(playback),
        };
        let (game, mut desk) = (feed.game(), Desk::new(feed.game(), player));
        let colony = game.colony();
        let mut screen = Self {
            relief: Relief::new(colony.torus, |cell| colony.land.terrain(cell)),
            guide: is_guided.then(|| Guide::new(&mut desk)),
            minimap: Minimap::default(),
            polled: Instant::now(),
            autosaved: (Instant::now(), game.tick()),
            replay_file: ReplayFile::default(),
            is_still,
            desk,
            feed,
        };
        screen.skip_to(skip_to.unwrap_or(0).max(screen.feed.game().tick()));
        if player.is_none() {
            let Self { desk, feed, .. } = &mut screen;
            let liveliest = director::liveliest(&desk.sight(feed.game()).creatures(), desk.camera);
            desk.camera.centre = liveliest.unwrap_or(desk.camera.centre);
            desk.director.take(Shot::Action);
        }
        screen
    }

    /// Only a replay can go back.
    fn skip_to(&mut self, tick: Tick) {
        let recap = tick.saturating_sub(RECAP);
        match &mut self.feed {
            Feed::Live(game, _) => game.run_until(recap),
            Feed::Replay(playback) => {
                // Seeking starts from a snapshot, and a longer recap would slow every jump.
                if let Err(fault) = playback.seek(if self.is_still { recap } else { tick }) {
                    return self.desk.notices.fail(fault.to_string());
                }
            }
        }
        (self.desk.effects, self.desk.alerts, self.desk.commentary) = Default::default();
        self.skim(|screen| screen.feed.game().tick() >= tick);
    }

    /// Steps with nothing to show for it but the commentary.
    fn skim(&mut self, has_arrived: impl Fn(&Self) -> bool) {
        while !has_arrived(self) && !self.feed.is_over() && self.step_the_feed() {
            let sight = self.desk.sight(self.feed.game());
            self.desk.commentary.observe(sight, 1);
        }
        if matches!(&self.feed, Feed::Live(game, _) if game.outcome().is_some()) {
            (self.desk.dialog, self.desk.viewer) = (Some(Dialog::End), None);
        }
    }

    pub fn go_on_to(&mut self, highlight: Highlight) {
        let (from, kind) = match highlight {
            Highlight::Battle => (self.feed.game().tick(), MomentKind::Battle),
            Highlight::Panic => (self.feed.game().tick(), MomentKind::Panic),
            Highlight::End => {
                self.skip_to(TICK_LIMIT);
                self.desk.dialog = self.feed.game().outcome().map(|_| Dialog::End);
                return;
            }
        };
        let find = |screen: &Self| {
            let chronicle = match &screen.feed {
                Feed::Live(game, _) => game.chronicle(),
                Feed::Replay(playback) => playback.whole_story(),
            };
            chronicle.moments.iter().copied().find(|moment| moment.tick > from && moment.kind == kind)
        };
        self.skim(|screen| find(screen).is_some() || screen.feed.game().tick() >= TICK_LIMIT);
        match find(self) {
            Some(moment) => self.desk.revisit(moment.tick, moment.cell),
            None => {
                self.desk.notices.fail(format!("No {} comes after tick {from}", format!("{kind:?}").to_lowercase()))
            }
        }
        self.carry_out();
    }

    pub fn advance(&mut self, seconds: f32) {
        self.desk.notices.expire();
        if let Feed::Live(game, files) = &mut self.feed
            && self.polled.elapsed() >= POLL_PERIOD
        {
            self.polled = Instant::now();
            files.poll(game).into_iter().for_each(|notice| self.desk.notices.take(notice));
        }
        if let Feed::Live(game, _) = &mut self.feed
            && !self.is_still
            && game.tick() > self.desk.recorded_from
        {
            self.replay_file.follow(game).into_iter().for_each(|fault| self.desk.notices.fail(fault));
        }
        if self.is_running() {
            let began = Instant::now();
            self.desk.pace.earn(seconds);
            self.run(|| began.elapsed() < BUDGET);
        }
    }

    fn is_running(&self) -> bool {
        let is_held = self.guide.as_ref().is_some_and(|guide| guide.holds(self.feed.game().tick()));
        !(self.is_still || self.desk.pace.paused || self.desk.dialog.is_some() || self.feed.is_over() || is_held)
    }

    pub fn is_behind(&self) -> bool {
        self.is_running() && self.desk.pace.is_behind()
    }

    /// Steps through the ticks that are due, for as long as it `has_time`.
    pub fn run(&mut self, has_time: impl Fn() -> bool) {
        while has_time() && self.is_running() && self.desk.pace.take_tick() {
            self.step();
        }
        let Feed::Live(game, _) = &self.feed else { return };
        if game.outcome().is_some() {
            (self.desk.dialog, self.desk.viewer, self.desk.tool, self.guide) = (Some(Dialog::End), None, None, None);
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

    /// False if it could not.
    fn step_the_feed(&mut self) -> bool {
        let Err(fault) = self.feed.step() else { return true };
        self.desk.notices.fail(fault.to_string());
        self.desk.pace.paused = true;
        false
    }

    pub fn step(&mut self) {
        if self.feed.is_over() || !self.step_the_feed() {
            return;
        }
        let (desk, game) = (&mut self.desk, self.feed.game());
        let sight = desk.sight(game);
        desk.pending.clear();
        desk.effects.observe(sight);
        match (desk.player, &mut self.guide) {
            (None, _) => return desk.commentary.observe(sight, desk.pace.haste()),
            (Some(_), Some(guide)) => guide.observe(sight),
            (Some(team), None) => desk.hints.observe(sight, team),
        }
        desk.alerts.observe(sight);
        for &fact in game.world().resource::<Facts>().iter() {
            match fact {
                Fact::OrderRefused { team, why } if desk.player == Some(team) => {
                    desk.notices.post(why.to_string(), theme::BAD)
                }
                Fact::TeamBeaten { team } if desk.player == Some(team) => {
                    (desk.player, desk.tool, desk.dialog) = (None, None, Some(Dialog::Beaten));
                    (desk.viewer, desk.alerts, self.guide) = Default::default();
                }
                _ => {}
            }
        }
    }

    /// Brings the replay's file up to this moment, unless nothing has been played.
    pub fn keep_replay(&mut self) -> Result<(), String> {
        match &mut self.feed {
            Feed::Live(game, _) if !self.is_still && game.tick() > self.desk.recorded_from => {
                self.replay_file.close(game)
            }
            _ => Ok(()),
        }
    }

    /// The replay of the match that is being played.
    pub fn rewind(&mut self) -> Option<Playback> {
        let Feed::Live(game, _) = &mut self.feed else { return None };
        game.replay().map_err(|fault| self.desk.notices.fail(fault.to_string())).ok()
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library, studio: &mut Studio) -> Option<Exit> {
        let are_keys_free = self.desk.dialog.is_none() && !ui.ctx().egui_wants_keyboard_input();
        if are_keys_free && !self.desk.chat.is_open {
            self.desk.chat.open_on_enter(ui.ctx());
        }
        let takes_keys = are_keys_free && !self.desk.chat.is_open;
        let Self { feed, desk, minimap, guide, .. } = self;
        let (sight, commander) = (desk.sight(feed.game()), desk.commander);
        let creatures = sight.creatures();
        // The end screen would leave only scraps of the panels showing.
        if !matches!(desk.dialog, Some(Dialog::End)) {
            Layout { feed, sight, creatures: &creatures, atlas, has_studio: studio.is_open }.show(ui, desk, minimap);
            studio.dock(ui, feed, desk);
        }
        guide.take_if(|guide| !guide.show(ui, sight, desk));
        // A slow frame can hold both the click on a field and the first letters.
        let takes_keys = takes_keys && !ui.ctx().egui_wants_keyboard_input();
        desk.camera.view = ui.available_rect_before_wrap();
        let map = ui.interact(desk.camera.view, "map".into(), Sense::click_and_drag()).marked("Map");
        controls::steer(&map, desk, takes_keys && !self.is_still);
        controls::point(&map, sight, &creatures, desk);
        if !self.is_still {
            let (seconds, cuts) = (ui.input(|input| input.unstable_dt.min(0.25)), Look::of(ui.ctx()).reduced_motion);
            desk.director.steer(&mut desk.camera, sight, &creatures, seconds, cuts);
        }
        let painter = ui.painter_at(desk.camera.view);
        world::draw(&painter, atlas, sight, &creatures, desk);
        desk.bubbles.draw(&painter, sight, desk.camera, self.is_still || desk.pace.paused || desk.dialog.is_some());
        if let Some(pointer) = map.hover_pos() {
            world::ghost::draw(&painter, atlas, sight, desk, pointer);
        }
        panels::floating::show(ui.ctx(), sight.game, desk);
        panels::statistics::window(ui.ctx(), sight, desk);
        guide.iter().for_each(|guide| guide.point(ui, desk));

        let mut exit = menus::dialog(ui.ctx(), feed, desk, library);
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
        self.carry_out();
        exit
    }

    fn quick_keys(&mut self, ui: &Ui) -> Option<Exit> {
        if Control::QuickSave.is_pressed(ui.ctx()) {
            menus::save(self.feed.game(), QUICK_SAVE, &mut self.desk)
                .unwrap_or_else(|fault| self.desk.notices.fail(fault));
        }
        let loaded = Control::QuickLoad.is_pressed(ui.ctx()).then(|| Kept::Save.open(&Kept::Save.path(QUICK_SAVE)))?;
        loaded.map(Exit::Begin).map_err(|fault| self.desk.notices.fail(fault)).ok()
    }

    fn carry_out(&mut self) {
        match (&mut self.feed, self.desk.seek.take()) {
            (Feed::Live(game, _), _) => {
                for command in self.desk.commands.drain(..) {
                    game.give(command);
                    self.guide.iter_mut().for_each(|guide| guide.let_an_order_through(game.tick()));
                }
            }
            (Feed::Replay(_), Some(tick)) => {
                debug!("seeking tick {tick}");
                self.skip_to(tick);
            }
            (Feed::Replay(_), None) => {}
        }
    }
}
