//! The match that plays behind the main menu.

use std::time::{Duration, Instant};

use anyhow::Result;
use bevy_egui::egui::Ui;

use crate::base::{TICKS_PER_MINUTE, Tick};
use crate::files::Library;
use crate::game::{Alliances, Match, Player, Setup};
use crate::gui::atlas::Atlas;
use crate::gui::desk::Desk;
use crate::gui::director::{self, Shot};
use crate::gui::look::Look;
use crate::gui::world::ground::Relief;
use crate::gui::{random_seed, world};

/// It is shown from the first of these ticks, and another begins at the second.
const SPAN: (Tick, Tick) = (TICKS_PER_MINUTE, 12 * TICKS_PER_MINUTE);
const BUDGET: Duration = Duration::from_millis(6);

pub struct Backdrop {
    pub game: Match,
    pub desk: Desk,
    pub relief: Relief,
    is_framed: bool,
}

impl Backdrop {
    /// The colonies start large, so that there is something to see at once.
    pub fn new(seed: u64) -> Result<Self> {
        let library = Library::BUILT_IN;
        let players = [("rusher", "hothead"), ("strategist", "timid")].map(|(commander, personality)| Player {
            commander: Some(commander.to_owned()),
            ..Player::person(personality)
        });
        let map = crate::map::load(&library, "skirmish")?.map;
        let mut setup = Setup::new(&library, map, &players, &Alliances::default())?;
        (setup.seed, setup.rules.start.workers, setup.rules.start.warriors) = (seed, 26, 12);
        let mut game = Match::new(&setup);
        game.run_until(SPAN.0);
        let (colony, mut desk) = (game.colony(), Desk::new(&game, None));
        desk.camera.zoom = 40.0;
        desk.director.take(Shot::Action);
        Ok(Self { relief: Relief::new(colony.torus, |cell| colony.land.terrain(cell)), game, desk, is_framed: false })
    }

    pub fn advance(&mut self, seconds: f32) {
        let began = Instant::now();
        self.desk.pace.earn(seconds);
        while began.elapsed() < BUDGET && self.desk.pace.take_tick() {
            self.game.step();
            let sight = self.desk.sight(&self.game);
            self.desk.effects.observe(sight);
        }
        if (self.game.outcome().is_some() || self.game.tick() >= SPAN.1)
            && let Ok(next) = Self::new(random_seed())
        {
            *self = next;
        }
    }

    /// In what the menu has left.
    pub fn show(&mut self, ui: &Ui, atlas: &Atlas, is_still: bool) {
        let (desk, stands) = (&mut self.desk, is_still || Look::of(ui.ctx()).reduced_motion);
        desk.camera.view = ui.available_rect_before_wrap();
        let sight = desk.sight(&self.game);
        let creatures = sight.creatures();
        if !std::mem::replace(&mut self.is_framed, true) {
            desk.camera.centre = director::liveliest(&creatures, desk.camera).unwrap_or(desk.camera.centre);
        } else if !stands {
            let seconds = ui.input(|input| input.unstable_dt.min(0.25));
            desk.director.steer(&mut desk.camera, sight, &creatures, seconds, false);
        }
        let painter = ui.painter_at(desk.camera.view);
        world::draw(&painter, atlas, sight, &creatures, desk);
        desk.bubbles.draw(&painter, sight, desk.camera, stands);
    }
}
