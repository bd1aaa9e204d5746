//! The controls that the editor's forms share.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Button, ComboBox, DragValue, Label, TextEdit, Ui, vec2};

use super::state::Picker;
use crate::base::{Cell, Milli, TeamId};
use crate::colony::{BuildingKind, FlagKind, FlagStance, UnitKind};
use crate::editor::Placed;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;

const LABEL_WIDTH: f32 = 74.0;
/// Those that every shipped character has. Another can be typed in the file.
pub const UNIT_EMOTIONS: [&str; 4] = ["fear", "frustration", "anger", "spirit"];

pub fn row<T>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        ui.allocate_ui(vec2(LABEL_WIDTH, 22.0), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(theme::faint(label)).truncate());
        });
        ui.push_id(label, contents).inner
    });
    row.inner
}

pub fn text(ui: &mut Ui, hint: &str, text: &mut String) {
    let field = TextEdit::multiline(text).hint_text(hint).desired_rows(1).return_key(None).char_limit(1000);
    ui.add(field.desired_width(ui.available_width())).marked(hint);
}

/// A value that the file gave out of range stays until it is edited.
pub fn number<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>) {
    row(ui, label, |ui| {
        ui.add(DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.2)).marked(label)
    });
}

pub fn decimal(ui: &mut Ui, name: &str, value: &mut Milli, range: RangeInclusive<f64>) {
    let (mut real, speed) = (value.to_f64(), (range.end() / 200.0).min(0.25));
    let field = DragValue::new(&mut real)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .custom_formatter(|it, _| ((it * 100.0).round() / 100.0).to_string());
    if ui.add(field).marked(name).changed() {
        *value = Milli::new(real);
    }
}

/// A tick box, and beside it the value's control.
pub fn optional<T>(ui: &mut Ui, label: &str, value: &mut Option<T>, usual: T, control: impl FnOnce(&mut Ui, &mut T)) {
    row(ui, label, |ui| {
        let mut is_given = value.is_some();
        if ui.checkbox(&mut is_given, "").marked(&format!("Give {label}")).changed() {
            *value = is_given.then_some(usual);
        }
        if let Some(value) = value {
            control(ui, value);
        }
    });
}

pub fn optional_number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    usual: T,
    range: RangeInclusive<T>,
) {
    optional(ui, label, value, usual, |ui, value| {
        _ = ui.add(DragValue::new(value).range(range).clamp_existing_to_range(false))
    });
}

pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    all: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) {
    row(ui, label, |ui| {
        let list = ComboBox::from_id_salt("choice").width(ui.available_width()).truncate().selected_text(name(value));
        let shown = list.show_ui(ui, |ui| {
            for it in all {
                let words = name(&it);
                ui.selectable_value(value, it, &words).marked(&words);
            }
        });
        shown.response.marked(label);
    });
}

/// A choice is shown as it is typed in a file, so that the form teaches the format.
pub fn as_typed(value: &impl Debug) -> String {
    format!("{value:?}")
}

/// `none` is what having none is called.
pub fn optional_choice<T: PartialEq + Debug>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    all: impl IntoIterator<Item = T>,
    none: &str,
) {
    let name = |it: &Option<T>| it.as_ref().map_or(none.to_owned(), |it| as_typed(it).replace('"', ""));
    choice(ui, label, value, [None].into_iter().chain(all.into_iter().map(Some)), name);
}

pub fn side_name(side: usize) -> String {
    if side < crate::base::MAX_TEAMS { theme::team_name(TeamId(side as u8)).to_owned() } else { format!("Side {side}") }
}

pub fn side(ui: &mut Ui, label: &str, value: &mut Option<u8>, sides: usize) {
    choice(ui, label, value, (0..sides as u8).map(Some), |it| {
        it.map_or("Nobody".to_owned(), |it| side_name(it.into()))
    });
}

pub fn cell(ui: &mut Ui, label: &str, value: &mut Option<Cell>, picker: &mut Picker) {
    row(ui, label, |ui| {
        if let Picker::Picked(id, cell) = *picker
            && id == ui.id()
        {
            (*value, *picker) = (Some(cell), Picker::Idle);
        }
        let waits = matches!(*picker, Picker::Waiting(id) if id == ui.id());
        let words = match value {
            _ if waits => "Click the map".to_owned(),
            Some(Cell { x, y }) => format!("({x}, {y})"),
            None => "Pick a place".to_owned(),
        };
        if ui.add(Button::new(words).selected(waits)).marked(label).clicked() {
            *picker = if waits { Picker::Idle } else { Picker::Waiting(ui.id()) };
        }
        value.take_if(|_| ui.button("×").on_hover_text("No place").clicked());
    });
}

pub fn feelings(ui: &mut Ui, levels: &mut BTreeMap<String, Milli>) {
    let others: Vec<String> = levels.keys().filter(|name| !UNIT_EMOTIONS.contains(&name.as_str())).cloned().collect();
    ui.collapsing("Feelings", |ui| {
        for name in UNIT_EMOTIONS.map(String::from).into_iter().chain(others) {
            let mut level = levels.remove(&name);
            optional(ui, &name, &mut level, Milli::new(50.0), |ui, level| decimal(ui, &name, level, 0.0..=100.0));
            levels.extend(level.map(|level| (name, level)));
        }
    });
}

/// All but its place.
pub fn placed(ui: &mut Ui, placed: &mut Placed) {
    match placed {
        Placed::Units(it) => {
            choice(ui, "Kind", &mut it.kind, UnitKind::ALL, as_typed);
            number(ui, "Count", &mut it.count, 1..=100_000);
            number(ui, "Skill", &mut it.skill, 0..=3);
            number(ui, "Rank", &mut it.rank, 0..=20);
            row(ui, "Health", |ui| decimal(ui, "Health", &mut it.health, 0.01..=1.0));
            feelings(ui, &mut it.feelings);
        }
        Placed::Building(it) => {
            choice(ui, "Kind", &mut it.kind, BuildingKind::ALL, as_typed);
            number(ui, "Level", &mut it.level, 1..=3);
            optional_number(ui, "Head count", &mut it.staff, 2, 0..=200);
            ui.checkbox(&mut it.stocked, "Its stores are full");
        }
        Placed::Flag(it) => {
            choice(ui, "Kind", &mut it.kind, FlagKind::ALL, as_typed);
            if it.kind == FlagKind::War {
                choice(ui, "Stance", &mut it.stance, FlagStance::ALL, as_typed);
            }
            optional_number(ui, "Head count", &mut it.staff, 20, 0..=255);
            optional_number(ui, "Radius", &mut it.radius, 4, 0..=24);
        }
        Placed::Dread(it) => {
            number(ui, "Radius", &mut it.radius, 0..=40);
            row(ui, "Level", |ui| decimal(ui, "Level", &mut it.level, 0.0..=100.0));
        }
    }
}
