//! Which screen is showing, and the way from one to the next.

use bevy::prelude::Resource;
use bevy_egui::egui::Ui;

use super::atlas::Atlas;
use super::counsel::CounselScreen;
use super::desk::Desk;
use super::match_screen::MatchScreen;
use super::menus::MainMenu;
use super::studio::Studio;
use super::world::ground::Relief;
use super::{Launch, Opening, Start, theme};
use crate::base::clock_time;
use crate::files::Library;
use crate::game::{Counsel, Match};

#[derive(Resource)]
pub struct Screens {
    library: Library,
    menu: MainMenu,
    pub studio: Studio,
    /// Shown in place of the menu.
    pub current: Option<MatchScreen>,
    story: Option<CounselScreen>,
    pub wants_to_quit: bool,
}

/// Where a screen asks to go.
pub enum Exit {
    Begin(Start),
    /// A story, with its seed.
    Tell(Box<Counsel>, u64),
    MainMenu,
    Studio,
    Quit,
}

impl Screens {
    pub fn new(library: Library, launch: Launch) -> Self {
        let (mut current, mut story, is_still) = (None, None, launch.screenshot.is_some());
        let desk = match launch.opening {
            Opening::Menu => None,
            Opening::Match(start) => {
                Some(&mut current.insert(MatchScreen::new(start, &library, launch.skip_to, is_still)).desk)
            }
            Opening::Story(counsel, seed) => {
                Some(&mut story.insert(CounselScreen::new(*counsel, seed, launch.skip_to, is_still)).desk)
            }
        };
        if let Some(desk) = desk {
            desk.overlays = launch.overlays.unwrap_or_default();
        }
        Self {
            studio: Studio::new(library.clone()),
            library,
            menu: MainMenu::default(),
            current,
            story,
            wants_to_quit: false,
        }
    }

    /// Whatever has a map on screen.
    pub fn stage(&self) -> Option<(&Match, &Desk, &Relief)> {
        let of_match = self.current.as_ref().map(|it| (it.feed.game(), &it.desk, &it.relief));
        of_match.or(self.story.as_ref().map(|it| (it.counsel.game(), &it.desk, &it.relief)))
    }

    pub fn advance(&mut self, seconds: f32) {
        if let Some(story) = &mut self.story {
            story.advance(seconds);
        }
        if let Some(screen) = &mut self.current {
            screen.advance(seconds);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas) {
        self.studio.ask(ui.ctx(), self.current.is_some());
        let exit = match &mut self.current {
            Some(screen) => screen.show(ui, atlas, &self.library, &mut self.studio),
            None if let Some(story) = &mut self.story => story.show(ui, atlas, &self.library),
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
            Some(Exit::Tell(counsel, seed)) => self.story = Some(CounselScreen::new(*counsel, seed, None, false)),
            Some(Exit::MainMenu) => self.leave_match(),
            Some(Exit::Studio) => self.studio.is_open = true,
            Some(Exit::Quit) => self.wants_to_quit = true,
            None => {}
        }
    }

    pub fn leave_match(&mut self) {
        self.story = None;
        self.menu.go_home();
        self.studio.leave_match();
        self.menu.fault = self.current.take().and_then(|mut screen| screen.keep_replay().err());
    }
}
