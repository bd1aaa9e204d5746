//! The dialog in which a document is made, opened or restored.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Key, Label, ScrollArea, TextEdit, Ui};
use web_time::SystemTime;

use super::files;
use super::state::{Editor, Question};
use crate::base::Torus;
use crate::editor::{Document, Draft, Drafts};
use crate::files::{FileKind, Library};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::RootUi;
use crate::gui::screens::map_sources::{globulation_maps, recipe_fields, size_fields};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::gui::widgets::words::{self, file_title};
use crate::map::{self, Landscape, Map, Recipe};
use crate::runtime::fresh_seed;

/// `None` while the dialog is closed.
#[derive(Resource, Default)]
pub struct Choices(Option<Chooser>);

struct Chooser {
    drafts: Vec<(Draft, String, Option<PathBuf>, SystemTime)>,
    groups: [Group; 3],
    generates: bool,
    recipe: Recipe,
    path: String,
    fault: Option<String>,
}

/// A heading, the kind of file under it, and their titles with their names or paths.
type Group = (&'static str, FileKind, Vec<(String, String)>);
type Chosen = Result<(Document, Option<Draft>), String>;

pub fn show(
    (root, environment): (Res<RootUi>, Res<Environment>),
    (mut editor, mut choices): (ResMut<Editor>, ResMut<Choices>),
    mut commands: Commands,
) {
    if !matches!(editor.question, Some(Question::Choose)) {
        choices.0 = None;
        return;
    }
    let chooser = choices.0.get_or_insert_with(|| Chooser::new(&environment, &editor.review.draft));
    match files::modal(root.ctx(), 760.0, |ui| chooser.show(ui, &environment.library)) {
        None => editor.question = None,
        Some(Some(Ok((document, draft)))) => {
            commands.queue(|world: &mut World| _ = files::take_up(world, document, draft))
        }
        Some(Some(Err(fault))) => chooser.fault = Some(fault),
        Some(None) => {}
    }
}

impl Chooser {
    fn new(environment: &Environment, own: &Draft) -> Self {
        let named = |kind| environment.library.names(kind).into_iter().map(|name| (file_title(&name), name)).collect();
        Self {
            drafts: Drafts::of(&environment.storage).list().into_iter().filter(|it| it.0 != *own).collect(),
            groups: [
                ("Maps", FileKind::Maps, named(FileKind::Maps)),
                ("Scenarios", FileKind::Scenarios, named(FileKind::Scenarios)),
                ("Import from Globulation 2", FileKind::Maps, globulation_maps()),
            ],
            generates: false,
            recipe: Recipe { kind: Landscape::Open, torus: Torus::new(80, 64), teams: 2, seed: fresh_seed() },
            path: String::new(),
            fault: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, library: &Library) -> Option<Chosen> {
        let height = (ui.ctx().viewport_rect().height() - 190.0).min(420.0);
        let chosen = ui.columns_const(|[new, old]| {
            let made = new.vertical(|ui| self.make(ui)).inner;
            made.or(old.vertical(|ui| self.open(ui, library, height)).inner)
        });
        self.fault.iter().for_each(|fault| _ = ui.colored_label(theme::BAD, fault));
        if ui.button("Close").on_hover_text("Esc").clicked() {
            ui.close();
        }
        chosen
    }

    fn make(&mut self, ui: &mut Ui) -> Option<Chosen> {
        ui.heading("Make");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.generates, false, "A bare meadow");
            ui.selectable_value(&mut self.generates, true, "Generated land").marked("Generated land");
        });
        if self.generates {
            recipe_fields(ui, &mut self.recipe);
        } else {
            ui.horizontal(|ui| {
                ui.label("Size");
                size_fields(ui, &mut self.recipe.torus);
            });
        }
        ui.add_space(8.0);
        let kinds = [
            ("New map", "Land and starts, for skirmishes", Document::of_map as fn(Map) -> Document),
            ("New scenario", "Land, units, goals and triggers", Document::of_scenario),
        ];
        let mut chosen = None;
        for (label, about, make) in kinds {
            let button = Button::new(label).fill(theme::ACCENT).min_size([140.0, 32.0].into());
            ui.horizontal(|ui| {
                if ui.add(button).marked(label).clicked() {
                    let map =
                        if self.generates { map::generate(&self.recipe) } else { Ok(Map::meadow(self.recipe.torus)) };
                    chosen = Some(map.map(|map| (make(Map { name: String::new(), ..map }), None)));
                }
                ui.label(theme::faint(about).small());
            });
        }
        chosen
    }

    fn open(&mut self, ui: &mut Ui, library: &Library, height: f32) -> Option<Chosen> {
        let open = |wanted: &str, kind| {
            Some(Document::open(library, wanted, kind).map(|it| (it, None)).map_err(|it| it.to_string()))
        };
        ui.heading("Open");
        let field =
            TextEdit::singleline(&mut self.path).hint_text("A file's path, and Enter").desired_width(f32::INFINITY);
        let is_entered = ui.add(field).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut chosen = if is_entered { open(self.path.trim().trim_matches(['"', '\'']), None) } else { None };
        ui.spacing_mut().scroll = bevy_egui::egui::style::ScrollStyle::solid();
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            if !self.drafts.is_empty() {
                ui.add(Label::new(theme::faint("UNSAVED WORK").small().color(theme::FRUSTRATION)));
            }
            for (draft, title, path, written) in &self.drafts {
                let button = Button::new(title).right_text(theme::faint(words::age(*written))).truncate();
                let button =
                    ui.add(button.min_size([ui.available_width(), 28.0].into())).marked(&format!("Draft of {title}"));
                let place = path.as_ref().map_or("Never saved".to_owned(), |it| it.display().to_string());
                if button.on_hover_text(place).clicked() {
                    chosen =
                        Some(draft.restore(library).map(|it| (it, Some(draft.clone()))).map_err(|it| it.to_string()));
                }
            }
            for (heading, kind, files) in self.groups.iter().filter(|(.., files)| !files.is_empty()) {
                theme::caption(ui, heading);
                ui.horizontal_wrapped(|ui| {
                    for (_, wanted) in files.iter().filter(|(title, _)| ui.button(title).marked(title).clicked()) {
                        chosen = open(wanted, Some(*kind));
                    }
                });
            }
        });
        chosen
    }
}
