//! A control for every setting, made from the schema.

use bevy_egui::egui::{
    Align, Button, CollapsingHeader, ComboBox, DragValue, Label, Layout, RichText, Slider, SliderClamping, TextEdit,
    Ui, vec2,
};
use serde_json::{Value, json};

use super::draft::Draft;
use super::draft::tree::{self, within};
use crate::emotion::Cause;
use crate::files::{Field, Schema};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::gui::widgets::words::{capitalised, file_title};

const NAME_WIDTH: f32 = 124.0;
const NUMBER_WIDTH: f32 = 58.0;
/// A range that reaches past this gets a logarithmic slider, or its low end would be out of reach.
const WIDEST_LINEAR: f64 = 1000.0;
/// The most characters of a list item's first value that its heading shows.
const SUMMARY_CHARS: usize = 24;
const MOST_FOUND: usize = 40;

/// All that lies at `path`, but for some of its fields.
pub fn part(ui: &mut Ui, draft: &mut Draft, root: &Schema, path: &[&str], without: &[&str]) {
    let path: Vec<String> = path.iter().map(|&step| step.to_owned()).collect();
    match root.at(&path) {
        Some(Schema::Block(all)) => {
            fields(ui, draft, &path, &all.iter().filter(|it| !without.contains(&it.name)).cloned().collect::<Vec<_>>())
        }
        Some(schema) => group(ui, draft, &path, schema),
        None => {}
    }
}

/// Each setting whose place or meaning has all of the words of `search`, which is in lower case.
pub fn found(ui: &mut Ui, draft: &mut Draft, root: &Schema, search: &str) {
    let mut all = Vec::new();
    gather(root, draft.values(), &[], &mut all);
    let place = |path: &[String]| path.join(" › ").replace('_', " ").to_lowercase();
    let has_words = |text: String| search.split([' ', '_', '.']).all(|word| text.contains(word));
    all.retain(|(path, field)| has_words(format!("{} {}", place(path), field.meaning.to_lowercase())));
    all.sort_by_key(|(path, _)| !has_words(place(path)));
    for (path, field) in all.iter().take(MOST_FOUND) {
        ui.label(theme::faint(place(&path[..path.len() - 1]).replace('›', "→")).small());
        ui.push_id(path, |ui| setting(ui, draft, path, field));
    }
    match all.len() {
        0 => _ = ui.label("No setting has these words."),
        count if count > MOST_FOUND => _ = ui.label(format!("{} more; add a word.", count - MOST_FOUND)),
        _ => {}
    }
}

/// Every field that holds no blocks.
fn gather<'a>(schema: &'a Schema, value: &Value, path: &[String], all: &mut Vec<(Vec<String>, &'a Field)>) {
    match (schema, value) {
        (Schema::Block(fields), _) => {
            for field in fields {
                let (path, inner) = (within(path, field.name), field.schema.at(&[String::new()]));
                if matches!(field.schema, Schema::Block(_)) || matches!(inner, Some(Schema::Block(_))) {
                    gather(&field.schema, &value[field.name], &path, all);
                } else {
                    all.push((path, field));
                }
            }
        }
        (Schema::Table(item), Value::Object(entries)) => {
            entries.iter().for_each(|(key, it)| gather(item, it, &within(path, key), all))
        }
        (Schema::List(item), Value::Array(items)) => {
            items.iter().enumerate().for_each(|(index, it)| gather(item, it, &within(path, index), all))
        }
        _ => {}
    }
}

/// The settings of the block at `path`.
fn fields(ui: &mut Ui, draft: &mut Draft, path: &[String], fields: &[Field]) {
    for field in fields {
        let path = within(path, field.name);
        ui.push_id(field.name, |ui| setting(ui, draft, &path, field));
    }
}

fn title(draft: &Draft, path: &[String], text: &str) -> RichText {
    let text = capitalised(&text.replace('_', " "));
    if tree::get(draft.values(), path) == tree::get(draft.saved(), path) {
        RichText::new(text)
    } else {
        RichText::new(format!("{text} *")).color(theme::FRUSTRATION)
    }
}

fn explain(ui: &mut Ui, text: &str) {
    ui.add(Label::new(theme::faint(text.replace('`', "")).small()).wrap());
    ui.add_space(4.0);
}

fn setting(ui: &mut Ui, draft: &mut Draft, path: &[String], field: &Field) {
    let name = title(draft, path, field.name);
    let mut row = |ui: &mut Ui, name: RichText, path: &[String], schema| {
        ui.horizontal(|ui| {
            ui.allocate_ui_with_layout(vec2(NAME_WIDTH, 24.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(NAME_WIDTH);
                ui.add(Label::new(name).truncate());
            });
            control(ui, draft, path, schema);
        });
    };
    let note = match &field.schema {
        Schema::List(end) if let Schema::Number { min, max, .. } = **end => {
            row(ui, name, &within(path, 0), end);
            row(ui, theme::faint("up to"), &within(path, 1), end);
            format!("{min} to {max}.")
        }
        Schema::Block(_) | Schema::List(_) | Schema::Table(_) => {
            let is_first = path == ["units", "fear"] || path == ["commander", "sensitivity"];
            CollapsingHeader::new(name).id_salt("group").default_open(is_first).show(ui, |ui| {
                explain(ui, field.meaning);
                group(ui, draft, path, &field.schema);
            });
            return;
        }
        schema => {
            row(ui, name, path, schema);
            match schema {
                Schema::Number { min, max, .. } => format!("{min} to {max}."),
                Schema::Choice(choices) => {
                    let value = tree::get(draft.values(), path).and_then(Value::as_str);
                    let chosen = choices.iter().find(|(name, _)| Some(*name) == value);
                    chosen
                        .filter(|(_, meaning)| !meaning.is_empty())
                        .map_or_else(String::new, |(name, meaning)| format!("{name}: {meaning}"))
                }
                _ => String::new(),
            }
        }
    };
    explain(ui, &format!("{} {note}", field.meaning));
}

fn group(ui: &mut Ui, draft: &mut Draft, path: &[String], schema: &Schema) {
    match (schema, tree::get(draft.values(), path)) {
        (Schema::Block(inner), _) => fields(ui, draft, path, inner),
        (Schema::List(item), Some(Value::Array(items))) => {
            let count = items.len();
            for index in 0..count {
                ui.push_id(index, |ui| member(ui, draft, &within(path, index), item, false));
            }
            if ui.button("Add one").clicked() {
                draft.add(&within(path, count));
            }
        }
        (Schema::Table(item), Some(Value::Object(entries))) => {
            let names: Vec<String> = entries.keys().cloned().collect();
            if path.last().is_some_and(|field| field == "causes") {
                new_cause(ui, draft, path, &names);
            } else {
                new_entry(ui, draft, path, &names);
            }
            for name in &names {
                ui.push_id(name, |ui| member(ui, draft, &within(path, name), item, true));
            }
        }
        _ => {}
    }
}

fn new_cause(ui: &mut Ui, draft: &mut Draft, path: &[String], names: &[String]) {
    ComboBox::from_id_salt("cause").width(ui.available_width()).selected_text("Add a cause").show_ui(ui, |ui| {
        for cause in Cause::all().filter(|cause| names.iter().all(|name| name != cause.name())) {
            if ui
                .selectable_label(false, file_title(cause.name()))
                .on_hover_text(capitalised(cause.meaning()))
                .clicked()
            {
                draft.add(&within(path, cause.name()));
            }
        }
    });
}

fn new_entry(ui: &mut Ui, draft: &mut Draft, path: &[String], names: &[String]) {
    let id = ui.id().with("new");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        let width = ui.available_width() - 64.0;
        let hint = if path.last().is_some_and(|field| field == "emotions") {
            "A new emotion's name"
        } else {
            "A new trigger's name"
        };
        ui.add(TextEdit::singleline(&mut typed).hint_text(hint).char_limit(60).desired_width(width));
        let name = typed.trim().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
        let button = ui.add_enabled(!name.is_empty() && !names.contains(&name), Button::new("Add"));
        if button.on_disabled_hover_text("Type a name that is not in the list").clicked() {
            draft.add(&within(path, name));
            typed.clear();
        }
    });
    ui.data_mut(|data| data.insert_temp(id, typed));
}

/// An item of a list, or an entry of a table.
fn member(ui: &mut Ui, draft: &mut Draft, path: &[String], schema: &Schema, is_named: bool) {
    let (Some(value), Some(key)) = (tree::get(draft.values(), path), path.last()) else { return };
    let Schema::Block(inner) = schema else {
        ui.horizontal(|ui| {
            if ui.button("×").on_hover_text("Remove").clicked() {
                draft.remove(path);
            }
            if is_named {
                ui.add_sized([NAME_WIDTH, 22.0], Label::new(title(draft, path, key)).truncate());
            }
            control(ui, draft, path, schema);
        });
        return;
    };
    let heading = match inner.first() {
        Some(first) if !is_named => format!("{} {}", first.name, value[first.name]).replace('"', ""),
        _ => key.clone(),
    };
    let state = if value["enabled"] == false { " (off)" } else { "" };
    let heading = title(draft, path, &format!("{heading:.SUMMARY_CHARS$}{state}"));
    let is_new = tree::get(draft.saved(), path).is_none();
    let shown = CollapsingHeader::new(heading).id_salt("member").default_open(is_new).show(ui, |ui| {
        fields(ui, draft, path, inner);
        let button = ui.add_enabled(state.is_empty(), Button::new("Remove"));
        if is_named {
            button.on_hover_text("One that is standard or inherited is switched off instead")
        } else {
            button
        }
        .clicked()
    });
    let seen = ui.id().with("seen");
    if is_new && ui.data_mut(|data| !std::mem::replace(data.get_temp_mut_or_default(seen), true)) {
        shown.header_response.scroll_to_me(Some(Align::TOP));
    }
    if shown.body_returned == Some(true) {
        draft.remove(path);
    }
}

/// It fills the rest of the row.
fn control(ui: &mut Ui, draft: &mut Draft, path: &[String], schema: &Schema) {
    let Some(value) = tree::get(draft.values(), path) else { return };
    let new = match (schema, value) {
        (&Schema::Number { min, max, whole }, Value::Number(old)) => number(ui, path, old.as_f64(), (min, max), whole),
        (Schema::Switch, &Value::Bool(mut on)) => ui.checkbox(&mut on, "").changed().then(|| json!(on)),
        (Schema::Text, Value::String(old)) => {
            let mut text = old.clone();
            let edit = TextEdit::multiline(&mut text).desired_rows(1).return_key(None);
            ui.add(edit.desired_width(ui.available_width() - 8.0)).changed().then(|| json!(text))
        }
        (Schema::Choice(choices), _) => {
            let mut chosen = value.clone();
            let list = ComboBox::from_id_salt("choice").width(ui.available_width()).truncate();
            list.selected_text(value.as_str().unwrap_or("None")).show_ui(ui, |ui| {
                if draft.would_take(path, Value::Null) {
                    ui.selectable_value(&mut chosen, Value::Null, "None");
                }
                for &(name, meaning) in choices {
                    ui.selectable_value(&mut chosen, json!(name), name).on_hover_text(meaning);
                }
            });
            (chosen != *value).then_some(chosen)
        }
        _ => None,
    };
    if let Some(new) = new {
        draft.set(path, new);
    }
}

fn number(ui: &mut Ui, path: &[String], old: Option<f64>, (min, max): (f64, f64), whole: bool) -> Option<Value> {
    let mut number = old?;
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - 12.0).max(40.0);
    let is_wide = max - min > WIDEST_LINEAR || whole && max >= 500.0;
    let slider = Slider::new(&mut number, min..=max).show_value(false).clamping(SliderClamping::Edits);
    ui.add(slider.logarithmic(is_wide).smallest_positive(if whole { 1.0 } else { 0.1 })).marked(&path.join("."));
    let speed = if is_wide { 1.0 } else { (max - min) / 500.0 };
    let typed = DragValue::new(&mut number).range(min..=max).speed(speed).update_while_editing(false);
    let typed = typed.custom_formatter(|number, _| ((number * 1000.0).round() / 1000.0).to_string());
    // Many keyboards have a decimal comma.
    let typed =
        typed.custom_parser(|text| text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite()));
    ui.add_sized([NUMBER_WIDTH, 22.0], typed).on_hover_text("Click to type a value");
    (Some(number) != old).then(|| if whole { json!(number.round() as i64) } else { json!(number) })
}
