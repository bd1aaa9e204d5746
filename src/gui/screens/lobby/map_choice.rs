//! The lobby's maps, each with a picture, and its generator.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Align2, FontId, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2};

use crate::base::{Rect, TeamId, Torus};
use crate::files::{FileKind, Library};
use crate::game::{Campaign, Scenario};
use crate::gui::app::sight::middle_of;
use crate::gui::screens::map_sources::{globulation_maps, picture_of, recipe_fields};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::map_picture::fit;
use crate::gui::widgets::theme;
use crate::gui::widgets::words::{self, file_title};
use crate::intake::Link;
use crate::map::{self, Landscape, Loaded, Map, Recipe, START_SIZE};
use crate::runtime::fresh_seed;

const TILE_WIDTH: f32 = 88.0;

/// By name or path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Wanted {
    Map(String),
    Scenario(String),
    Generated,
}

pub struct MapChoice {
    /// Under each heading, the tiles' titles and what they stand for.
    groups: [(&'static str, Vec<(String, Wanted)>); 3],
    wanted: Wanted,
    recipe: Recipe,
    /// What `loaded` was made from.
    shown: (Wanted, Recipe),
    loaded: Result<Loaded, String>,
    pub scenario: Option<Scenario>,
    preview: Option<TextureHandle>,
    /// Each is made when it first comes into view; `None` for a map that does not load.
    thumbnails: BTreeMap<Wanted, Option<(TextureHandle, Torus)>>,
}

impl MapChoice {
    pub fn new(library: &Library) -> Self {
        let tiles = |file_kind, wanted: fn(String) -> Wanted| {
            library.names(file_kind).into_iter().map(move |name| (file_title(&name), wanted(name)))
        };
        let own = tiles(FileKind::Maps, Wanted::Map).chain([("Generate…".to_owned(), Wanted::Generated)]).collect();
        let campaign = Campaign::load(library).unwrap_or_default();
        let is_no_mission =
            |(_, it): &(String, Wanted)| !matches!(it, Wanted::Scenario(name) if campaign.find(name).is_some());
        let imported = globulation_maps().into_iter().map(|(title, path)| (title, Wanted::Map(path))).collect();
        let (wanted, recipe) = (
            Wanted::Map("meadows".to_owned()),
            Recipe { kind: Landscape::Rivers, torus: Torus::new(128, 128), teams: 2, seed: fresh_seed() },
        );
        let (loaded, scenario) = load(library, &wanted, &recipe);
        Self {
            groups: [
                ("Maps", own),
                ("Scenarios", tiles(FileKind::Scenarios, Wanted::Scenario).filter(is_no_mission).collect()),
                ("Globulation 2", imported),
            ],
            shown: (wanted.clone(), recipe),
            wanted,
            recipe,
            loaded,
            scenario,
            preview: None,
            thumbnails: BTreeMap::new(),
        }
    }

    pub fn map(&self) -> Option<&Map> {
        self.loaded.as_ref().ok().map(|loaded| &loaded.map)
    }

    /// A link that names this map or scenario.
    pub fn link(&self) -> Link {
        match &self.shown {
            (Wanted::Map(map), _) => Link { map: map.clone(), ..Link::default() },
            (Wanted::Scenario(name), _) => Link { scenario: Some(name.clone()), ..Link::default() },
            (Wanted::Generated, recipe) => Link { map: recipe.to_string(), ..Link::default() },
        }
    }

    /// True if another has been chosen.
    pub fn show(&mut self, ui: &mut Ui, library: &Library, players: usize) -> bool {
        let side = (ui.available_width() * 0.48).min(ui.available_height() * 0.4);
        theme::card(ui, |ui| {
            ui.horizontal_top(|ui| {
                self.preview(ui, side, players);
                let words = ScrollArea::vertical().id_salt("about the map").max_height(side).min_scrolled_height(side);
                words.show(ui, |ui| ui.vertical(|ui| self.describe(ui)));
            });
        });
        if self.wanted == Wanted::Generated {
            theme::card(ui, |ui| recipe_fields(ui, &mut self.recipe));
        }
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::vertical()
            .id_salt("maps")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| self.list(ui, library));
        // Generating a large map takes a moment, so it waits until a drag is over.
        let is_new = self.shown != (self.wanted.clone(), self.recipe) && !ui.input(|input| input.pointer.any_down());
        if is_new {
            self.shown = (self.wanted.clone(), self.recipe);
            ((self.loaded, self.scenario), self.preview) = (load(library, &self.wanted, &self.recipe), None);
        }
        is_new
    }

    fn list(&mut self, ui: &mut Ui, library: &Library) {
        let across = ((ui.available_width() / TILE_WIDTH) as usize).max(1);
        let width = (ui.available_width() + 5.0) / across as f32 - 5.0;
        ui.spacing_mut().item_spacing = Vec2::splat(5.0);
        for (heading, tiles) in self.groups.clone().into_iter().filter(|(_, tiles)| !tiles.is_empty()) {
            theme::caption(ui, heading);
            for row in tiles.chunks(across) {
                ui.horizontal(|ui| row.iter().for_each(|(title, name)| self.tile(ui, library, width, title, name)));
            }
        }
    }

    fn tile(&mut self, ui: &mut Ui, library: &Library, width: f32, title: &str, name: &Wanted) {
        let (rect, response) = ui.allocate_exact_size(vec2(width, width + 8.0), Sense::click());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let (painter, room) = (ui.painter_at(rect), rect.shrink(7.0).with_max_y(rect.bottom() - 23.0));
        painter.rect_filled(rect, 7, if response.hovered() { theme::CONTROL } else { theme::CARD });
        if self.wanted == *name {
            painter.rect_stroke(rect, 7, (2.0, theme::TEXT), StrokeKind::Inside);
        }
        let draw = || {
            let loaded = (*name != Wanted::Generated).then(|| load(library, name, &self.recipe).0.ok()).flatten();
            loaded.map(|it| (picture_of(ui.ctx(), &it.map), it.map.torus()))
        };
        let thumbnail = self.thumbnails.entry(name.clone()).or_insert_with(draw).as_ref();
        match thumbnail {
            Some((texture, torus)) => _ = fit(ui, texture, *torus, room),
            None => {
                _ = painter.text(room.center(), Align2::CENTER_CENTER, "?", FontId::proportional(44.0), theme::FAINT)
            }
        }
        let mut label =
            egui::text::LayoutJob::simple_singleline(title.to_owned(), FontId::proportional(13.0), theme::TEXT);
        label.wrap = egui::text::TextWrapping::truncate_at_width(room.width());
        let label = painter.layout_job(label);
        painter.galley(rect.center_bottom() - vec2(label.size().x / 2.0, 20.0), label, theme::TEXT);
        if response.marked(title).clicked() {
            self.wanted.clone_from(name);
        }
    }

    fn preview(&mut self, ui: &mut Ui, side: f32, players: usize) {
        let (room, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        let Ok(Loaded { map, .. }) = &self.loaded else { return };
        let torus = map.torus();
        let rect = fit(ui, self.preview.get_or_insert_with(|| picture_of(ui.ctx(), map)), torus, room);
        for (seat, &start) in map.starts.iter().enumerate() {
            let colour = if seat < players { theme::team_colour(TeamId(seat as u8)) } else { theme::CARD };
            let centre = rect.min + middle_of(Rect::new(start, START_SIZE)) * rect.width() / f32::from(torus.width);
            ui.painter().circle(centre, 7.0, colour, Stroke::new(2.0, theme::TEXT));
        }
    }

    fn describe(&self, ui: &mut Ui) {
        let Loaded { map, notices } = match &self.loaded {
            Ok(loaded) => loaded,
            Err(fault) => {
                ui.colored_label(theme::BAD, fault);
                return;
            }
        };
        let torus = map.torus();
        ui.heading(&map.name);
        ui.label(theme::faint(format!(
            "{}×{}, {}",
            torus.width,
            torus.height,
            words::counted(map.starts.len() as u64, if self.scenario.is_some() { "side" } else { "start" })
        )));
        ui.label(&map.about);
        notices.iter().take(3).for_each(|notice| _ = ui.label(theme::faint(notice).small()));
    }
}

fn load(library: &Library, wanted: &Wanted, recipe: &Recipe) -> (Result<Loaded, String>, Option<Scenario>) {
    match wanted {
        Wanted::Map(wanted) => (map::load(library, wanted).map_err(|error| error.to_string()), None),
        Wanted::Generated => (map::generate(recipe).map(|map| Loaded { map, notices: Vec::new() }), None),
        Wanted::Scenario(wanted) => match Scenario::load(library, wanted) {
            Ok((scenario, warnings)) => {
                let notices = warnings.iter().map(ToString::to_string).collect();
                (Ok(Loaded { map: scenario.map.clone(), notices }), Some(scenario))
            }
            Err(error) => (Err(error.to_string()), None),
        },
    }
}
