//! Which screen is showing, and the way from one to the next.

use bevy::prelude::Resource;
use bevy_egui::egui::Ui;

use super::atlas::Atlas;
use super::match_screen::MatchScreen;
use super::menus::MainMenu;
use super::studio::Studio;
use super::{Launch, Start, theme};
use crate::base::clock_time;
use crate::files::Library;

#[derive(Resource)]
pub struct Screens {
    library: Library,
    menu: MainMenu,
    pub studio: Studio,
    /// Shown in place of the menu.
    pub current: Option<MatchScreen>,
    pub wants_to_quit: bool,
}

/// Where a screen asks to go.
pub enum Exit {
    Begin(Start),
    MainMenu,
    Studio,
    Quit,
}

impl Screens {
    pub fn new(library: Library, launch: Launch) -> Self {
        let current = launch.start.map(|start| {
            let mut screen = MatchScreen::new(start, &library, launch.skip_to, launch.screenshot.is_some());
            screen.desk.overlays = launch.overlays.unwrap_or_default();
            screen
        });
        Self { studio: Studio::new(library.clone()), library, menu: MainMenu::default(), current, wants_to_quit: false }
    }

    pub fn advance(&mut self, seconds: f32) {
        if let Some(screen) = &mut self.current {
            screen.advance(seconds);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas) {
        self.studio.ask(ui.ctx(), self.current.is_some());
        let exit = match &mut self.current {
            Some(screen) => screen.show(ui, atlas, &self.library, &mut self.studio),
            None if self.studio.is_open => return self.studio.fill(ui),
            None => self.menu.show(ui, atlas, &self.library),
        };
        match exit {
            Some(Exit::Begin(start)) => {
                let overlays = self.current.as_ref().map(|screen| screen.desk.overlays);
                self.leave_match();
                let screen = self.current.insert(MatchScreen::new(start, &self.library, None, false));
                screen.desk.overlays = overlays.unwrap_or_default();
                if let tick @ 1.. = screen.feed.game().tick() {
                    screen.desk.notices.post(format!("Going on from {}", clock_time(tick)), theme::GOOD);
                }
                if let Some(fault) = self.menu.fault.take() {
                    screen.desk.notices.fail(fault);
                }
            }
            Some(Exit::MainMenu) => self.leave_match(),
            Some(Exit::Studio) => self.studio.is_open = true,
            Some(Exit::Quit) => self.wants_to_quit = true,
            None => {}
        }
    }

    pub fn leave_match(&mut self) {
        self.menu.go_home();
        self.studio.leave_match();
        self.menu.fault = self.current.take().and_then(|mut screen| screen.keep_replay().err());
    }
}
