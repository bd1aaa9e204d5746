//! The guided first match. Each step points at a control, and waits until the player has used it.

mod pointer;
mod steps;

use anyhow::{Context, Result};
use bevy::log::debug;
use bevy_egui::egui::{Align, Button, Label, Layout, Panel, RichText, Ui, Vec2};
use pointer::Target;
use steps::Step;

use super::desk::Desk;
use super::keys::Control;
use super::landmarks::Marked;
use super::sight::Sight;
use super::{Overlays, theme};
use crate::base::{Cell, Offset, Rect, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{BuildingKind, Post, UnitKind, add_building, add_unit};
use crate::commander::Difficulty;
use crate::files::Library;
use crate::game::{Alliances, DEFAULT_PERSONALITY, Match, Player, Setup};

const PLAYER: TeamId = TeamId(0);
const WARRIORS: usize = 5;
/// From the player's start: an unstaffed tower of the enemy's, which is there to be feared.
const OUTPOST: Offset = (17, 1);
/// The match runs on for this long while a step is being read, and then waits.
const GRACE: Tick = 20 * TICKS_PER_SECOND;

pub struct Guide {
    step: Step,
    /// What the step asked for in the last frame.
    cue: Option<Cue>,
    runs_until: Tick,
    /// The camera's centre and zoom when the guide began.
    first_view: (Vec2, f32),
    has_strayed: bool,
    /// Where an inn is suggested.
    site: Option<Cell>,
}

struct Cue {
    text: String,
    target: Target,
    /// Whether it waits for the colony, and not for the player.
    needs_time: bool,
}

/// From the built-in files, so that no edit can spoil a lesson.
pub fn set_up() -> Result<Match> {
    let library = Library::BUILT_IN;
    let enemy = Player { commander: Some("plodder".to_owned()), ..Player::person(DEFAULT_PERSONALITY) };
    let players = [Player::person(DEFAULT_PERSONALITY), enemy];
    let map = crate::map::load(&library, "skirmish")?.map;
    let mut setup = Setup::with_champions(&library, map, &players, &Alliances::default(), false)?;
    (setup.difficulty, setup.rage_quits) = (Difficulty::Easy, false);
    let mut game = Match::new(&setup);
    let (torus, start) = (game.colony().torus, game.colony().teams[PLAYER].start);
    let tower = add_building(game.stage(), TeamId(1), BuildingKind::Tower, 1, torus.shift(start, OUTPOST));
    let tower = game.colony().roster.post(tower);
    game.stage().get_mut::<Post>(tower).context("the outpost is missing")?.wanted = 0;
    for step in 0..WARRIORS as i32 {
        add_unit(game.stage(), PLAYER, UnitKind::Warrior, torus.shift(start, (step, 6)));
    }
    Ok(game)
}

fn outpost(sight: Sight) -> Rect {
    let corner = sight.colony.torus.shift(sight.colony.teams[PLAYER].start, OUTPOST);
    Rect::new(corner, sight.colony.rules.level(BuildingKind::Tower, 1).size)
}

impl Guide {
    pub fn new(desk: &mut Desk) -> Self {
        desk.overlays = Overlays::of(false, false, false);
        let first_view = (desk.camera.centre, desk.camera.zoom);
        Self { step: Step::ALL[0], cue: None, runs_until: GRACE, first_view, has_strayed: false, site: None }
    }

    /// Whether the match must stand until the player acts, so that a slow reader loses nothing.
    pub fn holds(&self, now: Tick) -> bool {
        now >= self.runs_until && self.cue.as_ref().is_none_or(|cue| !cue.needs_time)
    }

    /// An order needs a tick or two to show.
    pub fn let_an_order_through(&mut self, now: Tick) {
        self.runs_until = self.runs_until.max(now + 2);
    }

    /// Call it after each tick, since at speed a fright can come and go within one frame.
    pub fn observe(&mut self, sight: Sight) {
        if self.step == Step::March && steps::is_frightened(sight) {
            (self.cue, self.runs_until) = (None, 0);
        }
    }

    /// Docks above the map. False once the guide is over.
    pub fn show(&mut self, ui: &mut Ui, sight: Sight, desk: &mut Desk) -> bool {
        let mut cue = loop {
            match self.cue_now(ui.ctx(), sight, desk) {
                Some(cue) => break cue,
                None => self.go_on(sight, desk),
            }
        };
        if desk.pace.paused && (cue.needs_time || !desk.pending.is_empty()) {
            cue.text =
                format!("The match is paused. {}, and it goes on.", Control::Pause.label(ui.ctx(), "Click Resume"));
            cue.target = Target::Control("Pause");
        }
        let frame = theme::bar().fill(theme::CARD.lerp_to_gamma(theme::ACCENT, 0.25)).inner_margin(10);
        let height = if ui.available_width() < 900.0 { 100.0 } else { 84.0 };
        let strip = Panel::top("guide").exact_size(height).resizable(false).show_separator_line(false).frame(frame);
        let leaves = strip.show(ui, |ui| {
            let leaves = ui.horizontal(|ui| self.title(ui, sight)).inner;
            ui.add(Label::new(RichText::new(&cue.text).size(15.0)).wrap());
            leaves
        });
        self.cue = Some(cue);
        if leaves.inner {
            debug!("the guide is over");
            desk.overlays.fear = true;
            desk.overlays.frustration = true;
        }
        !leaves.inner
    }

    fn title(&self, ui: &mut Ui, sight: Sight) -> bool {
        ui.label(RichText::new(self.step.title()).size(18.0).color(pointer::COLOUR));
        ui.label(theme::faint(format!("Step {} of {}", self.step as usize + 1, Step::ALL.len())));
        if self.holds(sight.game.tick()) {
            ui.label(theme::faint("· the match waits for you"));
        }
        let button = match self.step {
            Step::Onward => Button::new("Play on").fill(theme::ACCENT),
            _ => Button::new("Skip the guide"),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(button).marked("Leave the guide").clicked())
            .inner
    }

    /// Call it once everything else is drawn.
    pub fn point(&self, ui: &Ui, desk: &Desk) {
        if let Some(cue) = self.cue.as_ref().filter(|_| desk.dialog.is_none()) {
            pointer::draw(ui.ctx(), cue.target, desk.camera);
        }
    }

    fn go_on(&mut self, sight: Sight, desk: &mut Desk) {
        self.step = Step::ALL[self.step as usize + 1];
        debug!("the guide goes on to {:?}", self.step);
        let is_a_still = matches!(self.step, Step::Frightened | Step::Rally);
        (self.runs_until, self.site) = (sight.game.tick() + if is_a_still { 0 } else { GRACE }, None);
        self.step.set_the_scene(sight, desk, self.first_view);
    }
}
