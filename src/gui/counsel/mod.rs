//! Counsel mode: a story plays on the map, and the player gives no orders, only advice.

mod account;
mod framing;
mod prompts;

use std::time::{Duration, Instant};

use bevy::log::debug;
use bevy_egui::egui::{Align, Key, Label, Layout, Panel, ScrollArea, Ui};

use super::atlas::Atlas;
use super::desk::Desk;
use super::keys::{self, Keys};
use super::layout::bar;
use super::look::Look;
use super::panels::{champion, mind, top_bar};
use super::screens::Exit;
use super::settings::is_cramped;
use super::world::ground::Relief;
use super::{controls, theme, world};
use crate::base::Tick;
use crate::champion::{Champion, champions_of};
use crate::files::Library;
use crate::game::{Act, Counsel};

pub struct CounselScreen {
    pub counsel: Counsel,
    pub desk: Desk,
    pub relief: Relief,
    seed: u64,
    /// False while the introduction is being read.
    has_begun: bool,
    asks_to_leave: bool,
    /// False until the camera has first found this episode's cast.
    is_framed: bool,
    /// Kept, since finding it plays the whole story again.
    what_changed: Vec<String>,
    /// For a screenshot: time stands.
    is_still: bool,
}

fn hero_on_stage(counsel: &Counsel) -> Option<&Champion> {
    let mut cast = champions_of(counsel.game().world()).into_iter().map(|(_, champion)| champion);
    cast.find(|champion| champion.mind.name() == counsel.hero().name())
}

impl CounselScreen {
    /// `skip_to` goes no further than the end of the first episode.
    pub fn new(counsel: Counsel, seed: u64, skip_to: Option<Tick>, is_still: bool) -> Self {
        let colony = counsel.game().colony();
        let mut screen = Self {
            desk: Desk::new(counsel.game(), None),
            relief: Relief::new(colony.torus, |cell| colony.land.terrain(cell)),
            has_begun: skip_to.is_some(),
            asks_to_leave: false,
            is_framed: false,
            what_changed: Vec::new(),
            counsel,
            seed,
            is_still,
        };
        while screen.counsel.game().tick() < skip_to.unwrap_or(0) && screen.step() {}
        screen
    }

    fn is_playing(&self) -> bool {
        self.has_begun && !self.asks_to_leave && self.counsel.act() == Act::Episode
    }

    pub fn advance(&mut self, seconds: f32) {
        if self.is_playing() && !self.is_still && !self.desk.pace.paused {
            let deadline = Instant::now() + Duration::from_secs_f32((seconds * 0.4).clamp(0.008, 0.1));
            self.desk.pace.earn(seconds);
            while self.desk.pace.take_tick() && self.step() && Instant::now() < deadline {}
        }
    }

    /// False when the episode has ended.
    fn step(&mut self) -> bool {
        self.counsel.step();
        let sight = self.desk.sight(self.counsel.game());
        self.desk.effects.observe(sight);
        match self.counsel.act() {
            Act::Episode => return true,
            Act::Interlude => debug!("the hero asks: {}", self.counsel.episode().question),
            Act::Over => {
                self.what_changed = self.counsel.what_changed();
                debug!("the story ends: {}", self.counsel.ending().id);
            }
        }
        false
    }

    fn go_on(&mut self) {
        self.counsel.go_on();
        (self.desk.effects, self.is_framed, self.desk.pace.paused) = (Default::default(), false, false);
        self.desk.bubbles = Default::default();
        debug!("the next episode is {}", self.counsel.episode().title);
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library) -> Option<Exit> {
        self.take_keys(ui);
        let widths = if is_cramped(ui.ctx()) { (250.0, 220.0) } else { (290.0, 300.0) };
        bar(Panel::top("story top"), 40.0).show(ui, |ui| self.top_bar(ui));
        bar(Panel::right("hero"), widths.0).show(ui, |ui| self.hero(ui, atlas));
        bar(Panel::left("account"), widths.1).show(ui, |ui| account::show(ui, &self.counsel));
        let exit = self.prompt(ui, library);

        self.desk.camera.view = ui.available_rect_before_wrap();
        let sight = self.desk.sight(self.counsel.game());
        let was_framed = std::mem::replace(&mut self.is_framed, true);
        let seconds = (was_framed && !self.is_still).then(|| ui.input(|input| input.unstable_dt));
        let cuts = Look::of(ui.ctx()).reduced_motion;
        framing::follow(&mut self.desk.camera, sight, self.counsel.hero().name(), seconds, cuts);
        let (painter, camera) = (ui.painter_at(self.desk.camera.view), self.desk.camera);
        world::draw(&painter, atlas, sight, &sight.creatures(), &mut self.desk);
        if self.counsel.act() == Act::Episode {
            let stands = self.desk.pace.paused || self.is_still || !self.is_playing();
            self.desk.bubbles.draw(&painter, sight, camera, stands);
        }
        exit
    }

    fn take_keys(&mut self, ui: &Ui) {
        self.asks_to_leave ^= ui.input(|input| input.key_pressed(Key::Escape));
        if self.is_playing() {
            let pressed = keys::pressed(ui.ctx()).into_iter().filter_map(|key| Keys::of(ui.ctx()).control(key));
            pressed.for_each(|control| controls::set_pace(control, &mut self.desk.pace));
        }
    }

    fn top_bar(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.asks_to_leave ^= ui.button("Leave").on_hover_text("Esc").clicked();
            ui.add_space(10.0);
            ui.add_enabled_ui(self.is_playing(), |ui| top_bar::speed(ui, &mut self.desk));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let Counsel { story, told, .. } = &self.counsel;
                ui.spacing_mut().item_spacing.x = 18.0;
                ui.heading(&story.name);
                let title = &self.counsel.episode().title;
                ui.label(theme::faint(format!("Seed {}", self.seed)));
                ui.add(Label::new(format!("Episode {} of {}: {title}", told.len(), story.episodes.len())).truncate());
            });
        });
    }

    fn hero(&self, ui: &mut Ui, atlas: &Atlas) {
        let Some(hero) = hero_on_stage(&self.counsel) else { return };
        champion::header(ui, self.desk.sight(self.counsel.game()), hero, "Takes advice, not orders", atlas);
        // Off stage the mind lives on apart from the body, and it is that one which hears the advice.
        let is_on_stage = self.counsel.act() == Act::Episode;
        let own = if is_on_stage { &hero.mind } else { self.counsel.hero() };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            mind::mood(ui, own);
            if is_on_stage {
                mind::plans(ui, own, hero.doing.as_ref().map(|(step, _)| step));
            }
            mind::feelings(ui, own);
        });
    }
}
