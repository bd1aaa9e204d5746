//! The editor's tools, at the left, and under them the form of the tool or of what is selected.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, FontId, Key, Panel, Rect, ScrollArea, Sense, Slider, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::fields;
use super::state::{Editor, Shape, Tool};
use crate::base::TeamId;
use crate::editor::{Owner, Paint, Placed, Symmetry};
use crate::game::scenario::{PlacedBuilding, PlacedDread, PlacedFlag, PlacedUnits};
use crate::gui::app::frame::RootUi;
use crate::gui::settings::keys;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::map_picture::land_colour;
use crate::gui::widgets::theme;
use crate::map::{Resource, Terrain};

pub const LARGEST_RADIUS: u16 = 40;
const ACROSS: usize = 4;

pub struct Entry {
    pub tool: Tool,
    pub name: &'static str,
    pub key: Key,
    /// Empty for one that is shown by its colour.
    art: &'static str,
}

pub fn entries(is_scenario: bool) -> Vec<Entry> {
    let entry = |tool, name, key, art| Entry { tool, name, key, art };
    let (bare, resource) = (|it| Tool::Paint(Paint::Bare(it)), |it| Tool::Paint(Paint::Resource(it)));
    let mut entries = vec![
        entry(bare(Terrain::Grass), "Grass", Key::Num1, ""),
        entry(bare(Terrain::Sand), "Sand", Key::Num2, ""),
        entry(bare(Terrain::Water), "Water", Key::Num3, ""),
        entry(resource(Resource::Wheat), "Wheat", Key::Num4, "resources/wheat_5"),
        entry(resource(Resource::Wood), "Wood", Key::Num5, "resources/wood_0"),
        entry(resource(Resource::Stone), "Stone", Key::Num6, "resources/stone_0"),
        entry(resource(Resource::Algae), "Algae", Key::Num7, "resources/algae_0"),
        entry(resource(Resource::Cherry), "Cherry", Key::Num8, "resources/cherry"),
        entry(resource(Resource::Orange), "Orange", Key::Num9, "resources/orange"),
        entry(resource(Resource::Prune), "Prune", Key::Num0, "resources/prune"),
        entry(Tool::Paint(Paint::Barren(true)), "Barren", Key::N, "areas/forbid"),
        entry(Tool::Paint(Paint::Barren(false)), "Fertile", Key::E, "resources/tuft_2"),
        entry(Tool::Select, "Select", Key::V, "effects/arrow"),
        entry(Tool::Start, "Start", Key::T, "buildings/swarm_1"),
    ];
    if is_scenario {
        entries.extend([
            entry(Tool::Place(Placed::Units(PlacedUnits { count: 10, ..default() })), "Units", Key::U, "units/warrior"),
            entry(Tool::Place(Placed::Building(PlacedBuilding::default())), "Building", Key::B, "buildings/tower_1"),
            entry(Tool::Place(Placed::Flag(PlacedFlag::default())), "Flag", Key::F, "flags/war"),
            entry(Tool::Place(Placed::Dread(PlacedDread::default())), "Dread", Key::G, "effects/ghost"),
        ]);
    }
    entries
}

impl Editor {
    fn holds(&self, tool: &Tool) -> bool {
        match (&self.tool, tool) {
            (Tool::Place(own), Tool::Place(other)) => std::mem::discriminant(own) == std::mem::discriminant(other),
            (own, other) => own == other,
        }
    }

    pub fn pick_up(&mut self, tool: Tool) {
        if !self.holds(&tool) {
            (self.tool, self.selected, self.drag) = (tool, None, None);
        }
    }
}

pub fn show(mut root: ResMut<RootUi>, atlas: Res<Atlas>, editor: ResMut<Editor>) {
    let editor = editor.into_inner();
    theme::docked(Panel::left("editor's tools"), 232.0).show(&mut root, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let width = (ui.available_width() + 3.0) / ACROSS as f32 - 3.0;
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(3.0);
                for row in entries(editor.document.content().scenario.is_some()).chunks(ACROSS) {
                    ui.horizontal(|ui| row.iter().for_each(|entry| button(ui, &atlas, editor, entry, width)));
                }
            });
            ui.add_space(6.0);
            fields::choice(ui, "Symmetry", &mut editor.symmetry, Symmetry::ALL, symmetry_name);
            ui.separator();
            form(ui, editor);
        });
    });
}

fn symmetry_name(symmetry: &Symmetry) -> String {
    match symmetry {
        Symmetry::None => "None",
        Symmetry::Shift(copies) => return format!("{copies} copies"),
        Symmetry::LeftRight => "Left and right",
        Symmetry::TopBottom => "Top and bottom",
        Symmetry::HalfTurn => "Half a turn",
        Symmetry::Quarters => "Four mirrors",
    }
    .to_owned()
}

fn button(ui: &mut Ui, atlas: &Atlas, editor: &mut Editor, entry: &Entry, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 46.0), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, entry.name));
    let fill = match response.hovered() {
        _ if editor.holds(&entry.tool) => theme::ACCENT,
        true => theme::CONTROL,
        false => theme::CARD,
    };
    let (painter, icon) = (ui.painter(), Rect::from_center_size(rect.center() - vec2(0.0, 7.0), Vec2::splat(28.0)));
    painter.rect_filled(rect, 6, fill);
    match entry.tool {
        Tool::Paint(Paint::Bare(terrain)) => _ = painter.circle_filled(icon.center(), 11.0, land_colour(terrain, None)),
        _ => atlas.icon(painter, entry.art, icon, theme::team_colour(TeamId(0))),
    }
    let write =
        |at, align, text: &str, colour: Color32| _ = painter.text(at, align, text, FontId::proportional(11.0), colour);
    write(rect.center_bottom() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, entry.name, theme::TEXT);
    write(rect.right_top() + vec2(-4.0, 2.0), Align2::RIGHT_TOP, keys::name(entry.key), theme::FAINT);
    if response.marked(entry.name).clicked() {
        editor.pick_up(entry.tool.clone());
    }
}

fn form(ui: &mut Ui, editor: &mut Editor) {
    let head = editor.document.content().head();
    match (&mut editor.tool, editor.selected) {
        (Tool::Paint(paint), _) => {
            ui.horizontal(|ui| {
                for shape in [Shape::Round, Shape::Rectangle, Shape::Fill] {
                    ui.selectable_value(&mut editor.shape, shape, fields::as_typed(&shape))
                        .marked(&fields::as_typed(&shape));
                }
            });
            if editor.shape == Shape::Round {
                ui.add(Slider::new(&mut editor.radius, 0..=LARGEST_RADIUS).logarithmic(true).text("Size"))
                    .on_hover_text("[ and ]");
            }
            ui.label(theme::faint(match paint {
                Paint::Bare(Terrain::Grass) => "To walk and build on. It also rubs things out.",
                Paint::Bare(Terrain::Sand) => "To walk on. Plants cannot spread over it.",
                Paint::Bare(Terrain::Water) => "Only swimmers cross it. Plants grow back near it.",
                Paint::Resource(Resource::Wheat) => "Each start needs a field, best beside water.",
                Paint::Resource(Resource::Wood) => "Each start needs some. It overgrows fields, so put sand between.",
                Paint::Resource(Resource::Stone) => "It never runs out, and blocks the way for good.",
                Paint::Resource(Resource::Algae) => "It grows in water, and schools are built of it.",
                Paint::Resource(_) => "Fruit, for feasts. It blocks the way for good.",
                Paint::Barren(true) => "Nothing grows or spreads here.",
                Paint::Barren(false) => "Plants may grow here again.",
            }));
        }
        (Tool::Start, _) => {
            _ = ui.label(theme::faint("Click to place a team's first swarm. Teams take the starts in order."))
        }
        (Tool::Place(placed), _) => {
            let Some(file) = &head.scenario else { return };
            let owners = (0..file.sides.len()).map(Owner::Side).chain((0..file.triggers.len()).map(Owner::Trigger));
            fields::choice(ui, "For", &mut editor.owner, owners, |it| owner_name(*it));
            fields::placed(ui, placed);
        }
        (Tool::Select, Some(thing)) => {
            thing.owner().into_iter().for_each(|owner| _ = ui.strong(owner_name(owner)));
            if let Some(mut placed) = head.placed(thing) {
                fields::placed(ui, &mut placed);
                editor.document.edit(|head| _ = head.replace(thing, Some(placed)));
            }
            if ui.button("Remove (Delete)").clicked() {
                editor.document.edit(|head| _ = head.replace(thing, None));
                editor.selected = None;
            }
        }
        (Tool::Select, None) => _ = ui.label(theme::faint("Click a thing to change it, and drag it to move it.")),
    }
}

fn owner_name(owner: Owner) -> String {
    match owner {
        Owner::Side(side) => fields::side_name(side),
        Owner::Trigger(index) => format!("Trigger {}", index + 1),
    }
}
