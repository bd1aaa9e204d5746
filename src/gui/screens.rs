//! Which screen is showing, and the way from one to the next.

use bevy::prelude::Resource;
use bevy_egui::egui::Ui;

use super::atlas::Atlas;
use super::blind::{BlindTest, Screening};
use super::counsel::CounselScreen;
use super::desk::Desk;
use super::match_screen::MatchScreen;
use super::menus::{Backdrop, MainMenu};
use super::settings::SettingsPage;
use super::studio::Studio;
use super::world::ground::Relief;
use super::{Launch, Opening, Page, Start, random_seed, theme};
use crate::base::{Cell, Tick, clock_time, notify};
use crate::files::Library;
use crate::game::{Counsel, Match};

#[derive(Resource)]
pub struct Screens {
    library: Library,
    menu: MainMenu,
    /// Made when the menu first shows.
    backdrop: Option<Backdrop>,
    pub studio: Studio,
    pub settings: SettingsPage,
    /// Shown in place of the menu.
    pub current: Option<MatchScreen>,
    story: Option<CounselScreen>,
    blind_test: Option<BlindTest>,
    pub wants_to_quit: bool,
    is_still: bool,
}

/// Where a screen asks to go.
pub enum Exit {
    Begin(Start),
    /// A story, with its seed.
    Tell(Box<Counsel>, u64),
    /// This match's replay, from its start or at one of its moments.
    Revisit(Option<(Tick, Cell)>),
    BlindTest,
    BlindSummary,
    MainMenu,
    Settings,
    Studio,
    Quit,
}

impl Screens {
    pub fn new(library: Library, launch: Launch) -> Self {
        let is_still = launch.screenshot.is_some();
        let (mut settings, fault) = SettingsPage::load(!is_still, is_still || launch.size.is_some());
        let (mut menu, mut studio) = (MainMenu::default(), Studio::new(library.clone(), !is_still));
        let (mut current, mut story) = (None, None);
        let desk = match launch.opening {
            Opening::Menu => None,
            Opening::Match(start) => {
                let screen = current.insert(MatchScreen::new(start, &library, launch.skip_to, is_still));
                launch.highlight.into_iter().for_each(|highlight| screen.go_on_to(highlight));
                Some(&mut screen.desk)
            }
            Opening::Story(counsel, seed) => {
                Some(&mut story.insert(CounselScreen::new(*counsel, seed, launch.skip_to, is_still)).desk)
            }
        };
        match launch.page {
            Some(Page::Lobby { plays }) => menu.open_lobby(&library, plays),
            Some(Page::Settings) => settings.is_open = true,
            Some(Page::Studio) => studio.is_open = desk.is_none(),
            None => {}
        }
        if let Some(desk) = desk {
            desk.overlays = launch.overlays.unwrap_or(desk.overlays);
            desk.toggles_studio = launch.page == Some(Page::Studio);
            fault.into_iter().for_each(|fault| desk.notices.fail(fault));
        } else {
            menu.fault = fault.inspect(|fault| notify!("error: {fault}"));
        }
        Self {
            library,
            menu,
            backdrop: None,
            studio,
            settings,
            current,
            story,
            blind_test: None,
            wants_to_quit: false,
            is_still,
        }
    }

    fn shows_backdrop(&self) -> bool {
        let is_covered = self.current.is_some() || self.story.is_some() || self.blind_test.is_some();
        !(is_covered || self.studio.is_open || self.settings.is_open) && self.menu.leaves_room()
    }

    /// Whatever has a map on screen.
    pub fn stage(&self) -> Option<(&Match, &Desk, &Relief)> {
        let of_match = self.current.as_ref().map(|it| (it.feed.game(), &it.desk, &it.relief));
        let of_story = self.story.as_ref().map(|it| (it.counsel.game(), &it.desk, &it.relief));
        let of_menu =
            self.backdrop.as_ref().filter(|_| self.shows_backdrop()).map(|it| (&it.game, &it.desk, &it.relief));
        let of_test = self.blind_test.as_ref().and_then(|it| it.screening.as_ref()).map(Screening::stage);
        of_match.or(of_story).or(of_test).or(of_menu).filter(|_| !self.settings.is_open)
    }

    pub fn advance(&mut self, seconds: f32) {
        self.studio.back_up(false);
        if self.settings.is_open {
            return;
        }
        if let Some(story) = &mut self.story {
            story.advance(seconds);
        }
        if let Some(screen) = &mut self.current {
            screen.advance(seconds);
        }
        if let Some(test) = &mut self.blind_test {
            test.advance(seconds);
        }
        if self.shows_backdrop() {
            match &mut self.backdrop {
                None => self.backdrop = Backdrop::new(if self.is_still { 1 } else { random_seed() }).ok(),
                Some(_) if self.is_still || self.settings.settings.reduced_motion => {}
                Some(backdrop) => backdrop.advance(seconds),
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas) {
        self.settings.settings.apply(ui.ctx());
        self.studio.ask(ui.ctx(), self.current.is_some());
        let exit = match &mut self.current {
            _ if self.settings.is_open => return self.settings.show(ui),
            Some(screen) => screen.show(ui, atlas, &self.library, &mut self.studio),
            None if let Some(story) = &mut self.story => story.show(ui, atlas, &self.library),
            None if let Some(test) = &mut self.blind_test => test.show(ui, atlas),
            None if self.studio.is_open => return self.studio.fill(ui),
            None => {
                let backdrop = self.backdrop.as_mut().filter(|_| self.menu.leaves_room());
                let exit = self.menu.show(ui, atlas, &self.library);
                backdrop.into_iter().for_each(|backdrop| backdrop.show(ui, atlas, self.is_still));
                exit
            }
        };
        match exit {
            Some(Exit::Begin(start)) => _ = self.begin(start),
            Some(Exit::Revisit(moment)) => {
                if let Some(playback) = self.current.as_mut().and_then(MatchScreen::rewind) {
                    let desk = self.begin(Start::Replay(Box::new(playback)));
                    moment.into_iter().for_each(|(tick, cell)| desk.revisit(tick, cell));
                }
            }
            Some(Exit::Tell(counsel, seed)) => self.story = Some(CounselScreen::new(*counsel, seed, None, false)),
            Some(Exit::BlindTest) => self.blind_test = Some(BlindTest::begin()),
            Some(Exit::BlindSummary) => {
                self.blind_test = None;
                self.menu.open_blind_test();
            }
            Some(Exit::MainMenu) => self.leave_match(),
            Some(Exit::Settings) => self.settings.is_open = true,
            Some(Exit::Studio) => self.studio.is_open = true,
            Some(Exit::Quit) => self.wants_to_quit = true,
            None => {}
        }
    }

    fn begin(&mut self, start: Start) -> &mut Desk {
        let overlays = self.current.as_ref().map(|screen| screen.desk.overlays);
        self.leave_match();
        let screen = self.current.insert(MatchScreen::new(start, &self.library, None, false));
        screen.desk.overlays = overlays.unwrap_or(screen.desk.overlays);
        if let tick @ 1.. = screen.feed.game().tick() {
            screen.desk.notices.post(format!("Going on from {}", clock_time(tick)), theme::GOOD);
        }
        if let Some(fault) = self.menu.fault.take() {
            screen.desk.notices.fail(fault);
        }
        &mut screen.desk
    }

    pub fn leave_match(&mut self) {
        self.story = None;
        self.menu.go_home();
        self.studio.leave_match();
        self.menu.fault = self.current.take().and_then(|mut screen| screen.keep_replay().err());
    }
}
