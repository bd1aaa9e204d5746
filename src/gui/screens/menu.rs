//! The main menu. Each screen adds its own entry, and may have a page beside the backdrop.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::state::state::FreelyMutableState;
use bevy_egui::egui::{Button, Key, Panel, RichText, ScrollArea, Sense, Ui, Vec2};

use super::page;
use crate::base::IN_BROWSER;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::quitting::WantsToQuit;
use crate::gui::app::screen::Screen;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;

/// What fills the menu's column. Each page names itself in its own file.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MenuPage(pub &'static str);

const HOME: MenuPage = MenuPage("home");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntrySize {
    Chief,
    Wide,
    Half,
}

#[derive(Clone, Copy)]
pub struct MenuEntry {
    pub label: &'static str,
    /// Lower ones come first.
    pub place: u8,
    pub size: EntrySize,
    pub open: fn(&mut World),
}

#[derive(Resource, Default)]
struct MenuEntries(Vec<MenuEntry>);

/// How a page takes the menu's column.
#[derive(SystemParam)]
pub struct MenuColumn<'w> {
    root: ResMut<'w, RootUi>,
    next: ResMut<'w, NextState<MenuPage>>,
}

impl MenuEntry {
    pub fn add_to(self, app: &mut App) {
        let mut entries = app.world_mut().get_resource_or_init::<MenuEntries>();
        entries.0.push(self);
        entries.0.sort_by_key(|entry| entry.place);
    }
}

impl MenuColumn<'_> {
    pub fn show(&mut self, title: &str, contents: impl FnOnce(&mut Ui)) {
        panel(580.0).show(&mut self.root, |ui| {
            if page::title_row(ui, title) || ui.input(|input| input.key_pressed(Key::Escape)) {
                self.next.set(HOME);
            }
            contents(ui);
        });
    }
}

/// For an entry's `open`.
pub fn enter<S: FreelyMutableState>(world: &mut World, state: S) {
    world.resource_mut::<NextState<S>>().set(state);
}

pub fn on_page(page: MenuPage) -> impl SystemCondition<()> {
    in_state(Screen::MENU).and_then(in_state(page))
}

pub fn plugin(app: &mut App) {
    if !IN_BROWSER {
        let open = |world: &mut World| world.insert_resource(WantsToQuit(true));
        MenuEntry { label: "Quit", place: u8::MAX, size: EntrySize::Half, open }.add_to(app);
    }
    app.insert_state(HOME)
        .add_systems(OnExit(Screen::MENU), |world: &mut World| enter(world, HOME))
        .add_systems(Draw, home.in_set(DrawSet::Columns).run_if(on_page(HOME)));
}

fn panel(width: f32) -> Panel {
    theme::docked(Panel::left("menu"), width).frame(theme::bar().inner_margin(20))
}

fn home(mut root: ResMut<RootUi>, atlas: Res<Atlas>, entries: Res<MenuEntries>, mut commands: Commands) {
    panel(380.0).show(&mut root, |ui| {
        let spare = ui.available_height() - 430.0;
        let logo = spare.clamp(0.0, 190.0);
        ScrollArea::vertical().show(ui, |ui| {
            ui.add_space((spare - logo).max(0.0) / 2.0);
            ui.vertical_centered(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(logo), Sense::hover());
                atlas.icon(ui.painter(), "logo", rect, theme::TEXT);
                ui.label(RichText::new("Moodswarm").size(44.0));
                ui.label(theme::faint("Lead a colony that has feelings of its own.").size(16.0));
                ui.add_space(14.0);
                for run in entries.0.chunk_by(|a, b| a.size == b.size) {
                    let across = if run[0].size == EntrySize::Half { 2 } else { 1 };
                    for row in run.chunks(across) {
                        ui.columns(across, |columns| {
                            columns.iter_mut().zip(row).for_each(|(ui, entry)| button(ui, entry, &mut commands))
                        });
                    }
                }
            })
        });
    });
}

fn button(ui: &mut Ui, entry: &MenuEntry, commands: &mut Commands) {
    let (height, fill) = if entry.size == EntrySize::Chief { (42.0, Some(theme::ACCENT)) } else { (36.0, None) };
    let button = fill.into_iter().fold(Button::new(RichText::new(entry.label).size(17.0)), Button::fill);
    if ui.add_sized([ui.available_width(), height], button).marked(entry.label).clicked() {
        commands.queue(entry.open);
    }
}
