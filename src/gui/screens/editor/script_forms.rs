//! The forms of a scenario's objectives and triggers.

use bevy_egui::egui::{CollapsingHeader, Ui};

use super::fields::{self, UNIT_EMOTIONS, as_typed};
use super::state::{Editor, Picker, Tool};
use crate::base::Milli;
use crate::colony::{BuildingKind, FlagStance, UnitKind};
use crate::commander::emotions::Emotion;
use crate::editor::{Head, Owner, Placed};
use crate::emotion::LeverKind;
use crate::files::{Schema, Validate};
use crate::game::scenario::{self, Condition, Measure, Objective, PlacedUnits, ScenarioFile, Trigger};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};

/// One of a list. The last is open at first. True if it is to be removed.
fn entry(
    ui: &mut Ui,
    (noun, index, count): (&str, usize, usize),
    summary: &str,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let header = CollapsingHeader::new(format!("{noun} {}  {summary:.22}", index + 1)).id_salt((noun, index));
    let shown = header.default_open(index + 1 == count).show_unindented(ui, |ui| {
        contents(ui);
        ui.button(format!("Remove this {}", noun.to_lowercase())).clicked()
    });
    ui.separator();
    shown.body_returned == Some(true)
}

pub fn objectives(ui: &mut Ui, head: &mut Head, picker: &mut Picker) {
    let Some(ScenarioFile { objectives, sides, .. }) = &mut head.scenario else { return };
    let (count, sides, mut removed) = (objectives.len(), sides.len(), None);
    for (index, it) in objectives.iter_mut().enumerate() {
        let is_removed = entry(ui, ("Goal", index, count), &it.text.clone(), |ui| {
            fields::text(ui, "What the player reads", &mut it.text);
            fields::side(ui, "For", &mut it.side, sides);
            ui.checkbox(&mut it.optional, "Optional");
            conditions(ui, "Met when", &mut it.when, sides, picker);
            fields::number(ui, "For seconds", &mut it.hold, 0..=36_000);
            conditions(ui, "Fails when", &mut it.fails_when, sides, picker);
            ui.collapsing("Teaching", |ui| {
                let earlier = [None].into_iter().chain((0..index as u8).map(Some));
                fields::choice(ui, "After", &mut it.after, earlier, |it| {
                    it.map_or("The start".to_owned(), |it| format!("Goal {}", it + 1))
                });
                fields::text(ui, "A hint", &mut it.hint);
                fields::optional_choice(ui, "Points at", &mut it.tool, scenario::Tool::ALL, "No tool");
                fields::cell(ui, "And then", &mut it.at, picker);
            });
        });
        removed = removed.or(is_removed.then_some(index));
    }
    if ui.button("Add a goal").marked("Add a goal").clicked() {
        let when = vec![usual(Measure::Routs, Some(1.min(sides.saturating_sub(1)) as u8))];
        objectives.push(Objective {
            side: Some(0),
            text: "Break their nerve".to_owned(),
            when,
            ..Objective::default()
        });
    }
    removed.into_iter().for_each(|index| head.remove_objective(index));
}

pub fn triggers(ui: &mut Ui, file: &mut ScenarioFile, editor: &mut Editor) {
    let (count, sides, mut removed) = (file.triggers.len(), file.sides.len(), None);
    for (index, it) in file.triggers.iter_mut().enumerate() {
        let is_removed = entry(ui, ("Trigger", index, count), &it.say.clone(), |ui| {
            conditions(ui, "Fires when", &mut it.when, sides, &mut editor.picker);
            fields::number(ui, "Times", &mut it.times, 1..=100);
            if it.times > 1 {
                fields::number(ui, "Pause", &mut it.pause, 1..=36_000);
            }
            fields::text(ui, "A message", &mut it.say);
            fields::text(ui, "Who says it", &mut it.who);
            fields::side(ui, "Acts on", &mut it.side, sides);
            ui.checkbox(&mut it.lowers_flags, "Takes its flags down");
            fields::feelings(ui, &mut it.feelings);
            let things = it.units.len() + it.buildings.len() + it.flags.len() + it.dread.len();
            let label = format!("Brings {}: place more", words::counted(things as u64, "thing"));
            if ui
                .button(label)
                .marked("Place more")
                .on_hover_text("What you place next comes with this trigger")
                .clicked()
            {
                editor.owner = Owner::Trigger(index);
                if !matches!(editor.tool, Tool::Place(_)) {
                    editor.pick_up(Tool::Place(Placed::Units(PlacedUnits { count: 10, ..PlacedUnits::default() })));
                }
            }
        });
        removed = removed.or(is_removed.then_some(index));
    }
    if ui.button("Add a trigger").marked("Add a trigger").clicked() {
        file.triggers.push(Trigger { when: vec![usual(Measure::Seconds, None)], side: Some(0), ..Trigger::default() });
    }
    if let Some(index) = removed {
        file.triggers.remove(index);
        (editor.owner, editor.selected) = (Owner::Side(0), None);
    }
}

/// A condition on a measure that is whole as it stands.
fn usual(measure: Measure, side: Option<u8>) -> Condition {
    let amount = match measure {
        Measure::Seconds | Measure::Feeling | Measure::Dread => 30.0,
        Measure::Mood => 300.0,
        _ => 1.0,
    };
    Condition {
        measure,
        side: side.or(Some(0)).filter(|_| measure.takes("side")),
        emotion: if measure.takes("emotion") { "fear" } else { "" }.to_owned(),
        lever: measure.takes("lever").then_some(LeverKind::Rally),
        at_least: Some(Milli::new(amount)),
        ..Condition::default()
    }
}

fn conditions(ui: &mut Ui, title: &str, all: &mut Vec<Condition>, sides: usize, picker: &mut Picker) {
    ui.horizontal(|ui| {
        ui.strong(title);
        if ui
            .small_button("+")
            .marked(&format!("Add to {title}"))
            .on_hover_text("Add a condition. All must hold")
            .clicked()
        {
            all.push(usual(Measure::Units, None));
        }
    });
    let mut index = 0;
    all.retain_mut(|it| {
        index += 1;
        ui.push_id((title, index), |ui| theme::slim_card(ui, |ui| condition(ui, it, sides, picker))).inner
    });
}

/// False if it is to be removed.
fn condition(ui: &mut Ui, it: &mut Condition, sides: usize, picker: &mut Picker) -> bool {
    let mut measure = it.measure;
    fields::choice(ui, "Measure", &mut measure, Measure::ALL, as_typed);
    if measure != it.measure {
        *it = usual(measure, it.side);
    }
    if let Schema::Choice(meanings) = Measure::schema() {
        let meaning = meanings.iter().find(|(name, _)| *name == as_typed(&measure));
        meaning.into_iter().for_each(|(_, meaning)| _ = ui.label(theme::faint(meaning.replace('`', "")).small()));
    }
    if measure.takes("side") {
        fields::side(ui, "Of", &mut it.side, sides);
    }
    if measure.takes("kind") {
        fields::optional_choice(ui, "Kind", &mut it.kind, UnitKind::ALL, "Any");
    }
    if measure.takes("building") {
        fields::optional_choice(ui, "Building", &mut it.building, BuildingKind::ALL, "Any");
    }
    if measure.takes("stance") {
        fields::optional_choice(ui, "Stance", &mut it.stance, FlagStance::ALL, "Any");
    }
    if measure.takes("lever") {
        fields::optional_choice(ui, "Lever", &mut it.lever, LeverKind::ALL, "None");
    }
    if measure.takes("emotion") {
        let names = if measure == Measure::Mood { Emotion::ALL.map(Emotion::name) } else { UNIT_EMOTIONS };
        fields::choice(ui, "Emotion", &mut it.emotion, names.map(String::from), String::clone);
    }
    if measure.takes("at") {
        fields::cell(ui, "Near", &mut it.at, picker);
    }
    if it.at.is_some() && measure.takes("radius") {
        fields::number(ui, "Radius", &mut it.radius, 0..=200);
    }
    for (label, bound) in [("At least", &mut it.at_least), ("At most", &mut it.at_most)] {
        fields::optional(ui, label, bound, Milli::ZERO, |ui, value| {
            fields::decimal(ui, label, value, 0.0..=1_000_000.0)
        });
    }
    !ui.small_button("Remove").clicked()
}
