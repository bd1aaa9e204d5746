//! The whole interface with no window, driven by label, pointer and keys.

mod authoring;
mod campaign;
mod editor;
mod input;
mod panels;
mod physics;
mod screens;
mod sound;
mod watching;

use bevy::ecs::component::Mutable;
use bevy::prelude::{Mut, Resource, State, World};
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::app::frame;
use super::app::screen::Dialog;
use super::app::session::{ActiveSession, Viewer};
use super::app::sight::Sight;
use super::camera::map_camera::MapCamera;
use super::{Headless, Opening};
use crate::base::{TeamId, Tick};
use crate::files::Library;
use crate::game::{Alliances, Match, Player, Setup};
use crate::runtime::{Session, Storage};

const USUAL: Vec2 = vec2(1280.0, 720.0);
const US: TeamId = TeamId(0);

struct Seat {
    harness: Harness<'static, Headless>,
    folder: tempfile::TempDir,
}

/// A person has the first team if `plays`.
fn set_up(map: &str, players: &[&str], plays: bool) -> Setup {
    let mut players: Vec<Player> = players.iter().map(|it| it.parse().unwrap()).collect();
    players[0].commander.take_if(|_| plays);
    let map = crate::map::load(&Library::BUILT_IN, map).unwrap().map;
    Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default()).unwrap()
}

/// Two large colonies, close together.
fn brawl(plays: bool) -> Setup {
    let mut setup = set_up("skirmish", &["rusher:hothead", "plodder:timid"], plays);
    (setup.rules.start.workers, setup.rules.start.warriors) = (20, 12);
    setup
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

impl Seat {
    /// It is paused.
    fn new(setup: Setup, size: Vec2) -> Self {
        Self::at(Session::start(setup), size)
    }

    fn at(mut session: Session, size: Vec2) -> Self {
        session.pace.paused = true;
        Self::open(Opening::Session(Box::new(session)), size)
    }

    fn open(opening: Opening, size: Vec2) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::open(Some(folder.path().into())).unwrap();
        let window = Headless::new(library, Storage::at(folder.path().into()), opening).unwrap();
        let show = |ui: &mut bevy_egui::egui::Ui, window: &mut Headless| {
            if ui.ctx().current_pass_index() == 0 {
                window.advance();
            }
            frame::draw(window.app.world_mut(), ui.ctx());
        };
        let harness = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).build_ui_state(show, window);
        let mut seat = Self { harness, folder };
        seat.wait(3);
        seat
    }

    fn world(&mut self) -> &mut World {
        self.harness.state_mut().app.world_mut()
    }

    fn get<T: Resource>(&self) -> &T {
        self.harness.state().app.world().resource()
    }

    fn edit<T: Resource<Mutability = Mutable>>(&mut self) -> Mut<'_, T> {
        self.world().resource_mut()
    }

    fn sight(&self) -> Sight<'_> {
        Sight::new(self.get::<ActiveSession>(), *self.get::<Viewer>())
    }

    fn game(&self) -> &Match {
        self.sight().game
    }

    fn camera(&self) -> MapCamera {
        *self.get()
    }

    fn dialog(&self) -> Dialog {
        **self.get::<State<Dialog>>()
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn press(&mut self, which: Key) {
        self.frame(vec![key(which, true), key(which, false)]);
        self.wait(2);
    }

    fn click(&mut self, pos: Pos2) {
        self.drag(pos, pos);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)] {
            self.frame(vec![event]);
        }
        self.wait(2);
    }

    /// The one that was drawn last, which is the one on top.
    fn click_on(&mut self, label: &str) {
        self.click(self.harness.get_all_by_label(label).last().unwrap().rect().center());
        self.wait(2);
    }

    /// Whether such words are wholly inside the window.
    fn shows(&self, words: &str) -> bool {
        let window = self.harness.ctx.viewport_rect();
        self.harness.query_all_by_label_contains(words).any(|node| window.contains_rect(node.rect()))
    }

    /// With a frame for each second of the match.
    fn step_to(&mut self, tick: Tick) {
        while self.game().tick() < tick && self.edit::<ActiveSession>().step() {
            if self.game().tick().is_multiple_of(25) {
                self.harness.state_mut().advance();
            }
        }
        self.wait(3);
    }
}
