//! The personality studio: docked beside a match, or filling the window.

mod backup;
mod docking;
mod draft;
mod form;
mod header;
mod preview;
mod questions;
mod sparring;
mod text;
mod traits;

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Key, Modifiers, Panel, ScrollArea, TextEdit, Ui, UiBuilder, vec2};

use self::backup::Backup;
use self::draft::Draft;
use self::preview::{DEFEAT, Preview, SCARE};
use self::questions::Question;
use self::sparring::Sparring;
use super::menu::{self, EntrySize, MenuEntry};
use crate::base::{TeamId, notify};
use crate::files::{Library, Schema, Validate};
use crate::game::{DEFAULT_PERSONALITY, Match, Personality};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::quitting::{WantsToQuit, quit_if_wanted};
use crate::gui::app::screen::Screen;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::runtime::{Storage, Timer};

const DOCK_WIDTH: f32 = 410.0;
const POLL_PERIOD: Duration = Duration::from_millis(200);
/// A replay records each whole personality that a drag sends.
const APPLY_PERIOD: Duration = Duration::from_millis(250);

pub const SCREEN: Screen = Screen("studio");

#[derive(Resource)]
struct Studio {
    library: Library,
    storage: Storage,
    is_open: bool,
    /// Every unsaved draft stays here, whatever is on show.
    drafts: BTreeMap<String, Draft>,
    backup: Option<Backup>,
    backed_up_at: Timer,
    chosen: String,
    tab: Tab,
    /// What is typed in the search field.
    search: String,
    schema: Schema,
    sparring: Sparring,
    scare: Preview,
    defeat: Preview,
    question: Option<Question>,
    /// What came of the last thing done.
    message: Option<(String, Color32)>,
    /// The values last given to the match, for each draft that has met it.
    applied: BTreeMap<String, Personality>,
    /// A personality that was saved under a new name, which its teams have yet to take.
    renamed: Option<(String, String)>,
    polled_at: Timer,
    applied_at: Timer,
    /// The person has said what is to become of unsaved drafts.
    quits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Traits,
    Emotions,
    Units,
    Commander,
    General,
    Text,
}

pub fn plugin(app: &mut App) {
    MenuEntry {
        label: "Personality studio",
        place: 70,
        size: EntrySize::Half,
        open: |world| menu::enter(world, SCREEN),
    }
    .add_to(app);
    let studio = Studio::new(app.world().resource());
    app.insert_resource(studio)
        .add_plugins(docking::plugin)
        .add_systems(OnEnter(SCREEN), |mut studio: ResMut<Studio>| studio.is_open = true)
        .add_systems(Update, guard_drafts.before(quit_if_wanted))
        .add_systems(Last, (|mut studio: ResMut<Studio>| studio.back_up(true)).run_if(on_message::<AppExit>))
        .add_systems(Draw, ask.after(DrawSet::Begin).before(DrawSet::Capture))
        .add_systems(Draw, fill.in_set(DrawSet::Columns).run_if(in_state(SCREEN)))
        .add_systems(Draw, close_on_escape.after(DrawSet::Floating).before(DrawSet::Dialogs));
}

fn guard_drafts(mut studio: ResMut<Studio>, mut wants: ResMut<WantsToQuit>) {
    studio.back_up(false);
    wants.0 = studio.quits || wants.0 && studio.lets_quit();
}

fn ask(root: Res<RootUi>, screen: Res<State<Screen>>, mut studio: ResMut<Studio>) {
    studio.ask(root.ctx(), **screen == Screen::MATCH);
}

fn fill(
    mut root: ResMut<RootUi>,
    atlas: Res<Atlas>,
    mut studio: ResMut<Studio>,
    mut screen: ResMut<NextState<Screen>>,
) {
    studio.fill(&mut root, &atlas);
    if !studio.is_open {
        screen.set(Screen::MENU);
    }
}

fn close_on_escape(mut hotkeys: ResMut<Hotkeys>, mut studio: ResMut<Studio>) {
    if studio.is_open && hotkeys.take(Key::Escape) {
        studio.close();
    }
}

fn teams_of<'a>(game: &'a Match, name: &'a str) -> impl Iterator<Item = TeamId> + 'a {
    (0..).map(TeamId).zip(&game.info.players).filter(move |(_, it)| it.personality == name).map(|(team, _)| team)
}

impl Studio {
    fn new(environment: &Environment) -> Self {
        let (library, storage) = (environment.library.clone(), environment.storage.clone());
        let mut backup = (!environment.is_still).then(|| Backup::new(storage.file("drafts"), &library));
        let drafts = backup.as_mut().map(|backup| backup.restore(&library)).unwrap_or_default();
        drafts.keys().for_each(|name| notify!("notice: the studio has your unsaved changes to {name}"));
        Self {
            library,
            storage,
            is_open: false,
            chosen: drafts.keys().next().map_or(DEFAULT_PERSONALITY, String::as_str).to_owned(),
            drafts,
            backup,
            backed_up_at: Timer::default(),
            tab: Tab::Traits,
            search: String::new(),
            sparring: Sparring::default(),
            schema: Personality::schema(),
            scare: Preview::new(&SCARE),
            defeat: Preview::new(&DEFEAT),
            question: None,
            message: None,
            applied: BTreeMap::new(),
            renamed: None,
            polled_at: Timer::default(),
            applied_at: Timer::default(),
            quits: false,
        }
    }

    /// Call it in each frame. It writes a few times a second, or `at_once`.
    fn back_up(&mut self, at_once: bool) {
        if let Some(backup) = self.backup.as_mut().filter(|_| at_once || self.backed_up_at.elapsed() >= APPLY_PERIOD) {
            self.backed_up_at = Timer::default();
            if let Err(fault) = backup.keep(&self.drafts) {
                self.message = Some((format!("Unsaved changes are not backed up: {fault}"), theme::BAD));
            }
        }
    }

    /// If there are unsaved drafts it asks about them instead; asked twice, it gives way.
    fn lets_quit(&mut self) -> bool {
        let may = self.quits || self.unsaved().is_empty() || self.question == Some(Question::Quit);
        self.question = Some(Question::Quit);
        may
    }

    fn unsaved(&self) -> Vec<String> {
        self.drafts.iter().filter(|(_, draft)| draft.is_changed()).map(|(name, _)| name.clone()).collect()
    }

    fn close(&mut self) {
        self.is_open = !self.unsaved().is_empty();
        self.question = self.is_open.then_some(Question::Close);
    }

    /// In place of the main menu.
    fn fill(&mut self, ui: &mut Ui, atlas: &Atlas) {
        self.renamed = None;
        self.keep_up(ui);
        let window = ui.max_rect();
        let side = Panel::left("studio").exact_size((window.width() * 0.45).clamp(DOCK_WIDTH, 640.0));
        side.resizable(false).frame(theme::bar().inner_margin(14)).show(ui, |ui| {
            self.header(ui, None);
            self.form(ui, false);
        });
        let Some(draft) = self.drafts.get(&self.chosen) else { return };
        if matches!(self.tab, Tab::Traits | Tab::Emotions) {
            let (top, bottom) =
                ui.available_rect_before_wrap().shrink2(vec2(20.0, 14.0)).split_top_bottom_at_fraction(0.6);
            let fight = &mut ui.new_child(UiBuilder::new().max_rect(top));
            fight.heading("Eight of its warriors, in blue, meet ten steady ones");
            self.sparring.show(fight, draft, atlas);
            let words = &mut ui.new_child(UiBuilder::new().max_rect(bottom));
            ScrollArea::vertical().id_salt("account").auto_shrink(false).show(words, |ui| traits::account(ui, draft));
            return;
        }
        let (top, bottom) = ui.available_rect_before_wrap().split_top_bottom_at_fraction(0.5);
        for (rect, title, preview) in
            [(top, "Its units, in a scare", &mut self.scare), (bottom, "Its commander, in a defeat", &mut self.defeat)]
        {
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(20.0, 14.0))));
            ui.heading(title);
            preview.show(ui, draft);
        }
    }

    /// Follows the files, and takes the studio's keys.
    fn keep_up(&mut self, ui: &Ui) {
        if self.polled_at.elapsed() >= POLL_PERIOD {
            self.polled_at = Timer::default();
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
        if self.question.is_some() {
            return;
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
    }

    /// `is_docked` where nothing beside it says what a change did.
    fn form(&mut self, ui: &mut Ui, is_docked: bool) {
        let Some(draft) = self.drafts.get_mut(&self.chosen) else { return };
        if !matches!(self.tab, Tab::Traits | Tab::Text) {
            ui.add(
                TextEdit::singleline(&mut self.search).hint_text("Search every setting").desired_width(f32::INFINITY),
            )
            .marked("Search");
        }
        let (search, schema) = (self.search.trim().to_lowercase(), &self.schema);
        ui.spacing_mut().scroll = bevy_egui::egui::style::ScrollStyle::solid();
        ScrollArea::vertical().id_salt((self.tab as u8, search.is_empty())).auto_shrink(false).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().indent) = (1.0, 14.0);
            match self.tab {
                Tab::Traits => traits::sliders(ui, draft),
                Tab::Text => text::show(ui, draft),
                _ if !search.is_empty() => form::found(ui, draft, schema, &search),
                Tab::Emotions => form::part(ui, draft, schema, &["units", "emotions"], &[]),
                Tab::Units => form::part(ui, draft, schema, &["units"], &["emotions"]),
                Tab::Commander => form::part(ui, draft, schema, &["commander"], &[]),
                Tab::General => form::part(ui, draft, schema, &[], &["units", "commander"]),
            }
            if is_docked && matches!(self.tab, Tab::Traits | Tab::Emotions) {
                traits::account(ui, draft);
            }
        });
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
