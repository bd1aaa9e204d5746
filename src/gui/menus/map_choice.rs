//! The lobby's list of maps, its generator and its preview.

use std::path::PathBuf;
use std::{env, fs};

use bevy_egui::egui::{ComboBox, DragValue, Grid, ScrollArea, Sense, Stroke, TextureHandle, Ui, vec2};

use super::file_title;
use crate::base::{Rect, TeamId, Torus};
use crate::files::{Library, Shelf};
use crate::gui::camera::middle_of;
use crate::gui::panels::minimap::{fit, land_colour, picture};
use crate::gui::{random_seed, theme, words};
use crate::map::{self, Landscape, Loaded, Map, Recipe, START_SIZE};

pub struct MapChoice {
    /// Under each heading, the maps' titles with their names or paths.
    shelves: [(&'static str, Vec<(String, String)>); 2],
    /// `None` for a generated map.
    wanted: Option<String>,
    recipe: Recipe,
    /// What `loaded` was made from.
    shown: (Option<String>, Recipe),
    loaded: Result<Loaded, String>,
    preview: Option<TextureHandle>,
}

impl MapChoice {
    pub fn new(library: &Library) -> Self {
        let own = library.names(Shelf::Maps).into_iter().map(|name| (file_title(&name), name)).collect();
        let (wanted, recipe) = (
            Some("meadows".to_owned()),
            Recipe { kind: Landscape::Rivers, torus: Torus::new(128, 128), teams: 2, seed: random_seed() },
        );
        let loaded = load(library, wanted.as_deref(), &recipe);
        Self {
            shelves: [("Maps", own), ("Globulation 2", globulation_maps())],
            shown: (wanted.clone(), recipe),
            wanted,
            recipe,
            loaded,
            preview: None,
        }
    }

    pub fn map(&self) -> Option<&Map> {
        self.loaded.as_ref().ok().map(|loaded| &loaded.map)
    }

    pub fn show(&mut self, ui: &mut Ui, library: &Library, players: usize) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(170.0);
                ScrollArea::vertical()
                    .id_salt("maps")
                    .auto_shrink(false)
                    .min_scrolled_height(590.0)
                    .max_height(590.0)
                    .show(ui, |ui| self.list(ui));
            });
            ui.vertical(|ui| {
                self.preview(ui, players);
                if self.wanted.is_none() {
                    self.generator(ui);
                }
            });
        });
        // Generating a large map takes a moment, so it waits until a drag is over.
        if self.shown != (self.wanted.clone(), self.recipe) && !ui.input(|input| input.pointer.any_down()) {
            self.shown = (self.wanted.clone(), self.recipe);
            (self.loaded, self.preview) = (load(library, self.wanted.as_deref(), &self.recipe), None);
        }
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.selectable_value(&mut self.wanted, None, "Generate a map");
        for (heading, maps) in self.shelves.iter().filter(|(_, maps)| !maps.is_empty()) {
            theme::caption(ui, heading);
            for (title, name) in maps {
                ui.selectable_value(&mut self.wanted, Some(name.clone()), title);
            }
        }
    }

    fn preview(&mut self, ui: &mut Ui, players: usize) {
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 340.0), Sense::hover());
        let Loaded { map, notices } = match &self.loaded {
            Ok(loaded) => loaded,
            Err(fault) => {
                ui.colored_label(theme::BAD, fault);
                return;
            }
        };
        let torus = map.torus();
        let texture = self
            .preview
            .get_or_insert_with(|| picture(ui.ctx(), torus, |cell| land_colour(map.terrain[cell], map.deposits[cell])));
        let rect = fit(ui, texture, torus, room);
        for (seat, &start) in map.starts.iter().enumerate() {
            let colour = if seat < players { theme::team_colour(TeamId(seat as u8)) } else { theme::CARD };
            let centre = rect.min + middle_of(Rect::new(start, START_SIZE)) * rect.width() / f32::from(torus.width);
            ui.painter().circle(centre, 7.0, colour, Stroke::new(2.0, theme::TEXT));
        }
        ui.heading(&map.name);
        ui.label(theme::faint(format!(
            "{}×{}, {}",
            torus.width,
            torus.height,
            words::counted(map.starts.len() as u64, "start")
        )));
        ui.label(&map.about);
        notices.iter().take(3).for_each(|notice| _ = ui.label(theme::faint(notice).small()));
    }

    fn generator(&mut self, ui: &mut Ui) {
        let Recipe { kind, torus, teams, seed } = &mut self.recipe;
        Grid::new("recipe").show(ui, |ui| {
            ui.label("Kind");
            ComboBox::from_id_salt("kind").selected_text(words::capitalised(kind.name())).show_ui(ui, |ui| {
                Landscape::ALL
                    .into_iter()
                    .for_each(|it| _ = ui.selectable_value(kind, it, words::capitalised(it.name())));
            });
            ui.end_row();
            ui.label("Size");
            ui.horizontal(|ui| {
                for side in [&mut torus.width, &mut torus.height] {
                    ui.add(DragValue::new(side).range(Torus::MIN_SIDE..=Torus::MAX_SIDE).update_while_editing(false));
                }
            });
            ui.end_row();
            ui.label("Teams");
            ui.add(bevy_egui::egui::Slider::new(teams, Recipe::TEAMS));
            ui.end_row();
            ui.label("Map seed");
            ui.horizontal(|ui| {
                ui.add(DragValue::new(seed).update_while_editing(false));
                if ui.button("Another").clicked() {
                    *seed = random_seed();
                }
            });
        });
    }
}

fn load(library: &Library, wanted: Option<&str>, recipe: &Recipe) -> Result<Loaded, String> {
    match wanted {
        Some(wanted) => map::load(library, wanted).map_err(|error| error.to_string()),
        None => map::generate(recipe).map(|map| Loaded { map, notices: Vec::new() }),
    }
}

/// The titles and paths of those in the system's shared data.
fn globulation_maps() -> Vec<(String, String)> {
    let shared = env::var_os("XDG_DATA_DIRS")
        .filter(|folders| !folders.is_empty())
        .unwrap_or_else(|| "/usr/local/share:/usr/share".into());
    let entries = env::split_paths(&shared).flat_map(|folder| fs::read_dir(folder.join("games/glob2/maps"))).flatten();
    let paths = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "map"));
    let titled = |path: PathBuf| Some((file_title(path.file_stem()?.to_str()?), path.to_str()?.to_owned()));
    let mut maps: Vec<_> = paths.filter_map(titled).collect();
    maps.sort();
    maps.dedup_by(|a, b| a.0 == b.0);
    maps
}
