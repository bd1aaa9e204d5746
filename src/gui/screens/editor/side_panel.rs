//! The editor's right panel: the document's forms, its findings and its minimap.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Label, Panel, RichText, ScrollArea, Sense, Ui};

use super::state::{Editor, Names, Next, Tab};
use super::{fields, files, script_forms};
use crate::base::{MAX_TEAMS, TeamId};
use crate::commander::Difficulty;
use crate::editor::{Finding, Head, Owner};
use crate::game::scenario::{ScenarioFile, Side, Tool};
use crate::game::{DEFAULT_PERSONALITY, NOBODY, Player};
use crate::gui::app::frame::RootUi;
use crate::gui::app::sight::middle;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::hud::minimap::frame_the_view;
use crate::gui::screens::map_sources::picture_of;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::map_picture::fit;
use crate::gui::widgets::{theme, words};

pub fn show(mut root: ResMut<RootUi>, editor: ResMut<Editor>, mut camera: ResMut<MapCamera>, mut commands: Commands) {
    let editor = editor.into_inner();
    theme::docked(Panel::right("editor's forms"), 300.0).show(&mut root, |ui| {
        let bottom = |name, height: f32| theme::docked(Panel::bottom(name), height).frame(theme::bar().inner_margin(2));
        let height = (ui.available_height() * 0.2).round();
        bottom("editor's minimap", height).show(ui, |ui| minimap(ui, editor, &mut camera));
        bottom("findings", 96.0).show(ui, |ui| {
            theme::slim_card(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| findings(ui, editor, &mut camera))
            });
        });
        let mut head = editor.document.content().head();
        if head.scenario.is_some() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for tab in [Tab::General, Tab::Sides, Tab::Goals, Tab::Triggers] {
                    ui.selectable_value(&mut editor.tab, tab, fields::as_typed(&tab)).marked(&fields::as_typed(&tab));
                }
            });
        }
        ui.spacing_mut().scroll = bevy_egui::egui::style::ScrollStyle::solid();
        ScrollArea::vertical().id_salt(editor.tab as u8).auto_shrink(false).show(ui, |ui| {
            match (editor.tab, &mut head.scenario) {
                (Tab::Sides, Some(file)) => sides(ui, file, &editor.names),
                (Tab::Goals, Some(_)) => script_forms::objectives(ui, &mut head, &mut editor.picker),
                (Tab::Triggers, Some(file)) => script_forms::triggers(ui, file, editor),
                _ => general(ui, &mut head, editor, &mut commands),
            }
        });
        if head.scenario.as_ref().is_some_and(|file| editor.owner.forces(file).is_none()) {
            editor.owner = Owner::Side(0);
        }
        editor.document.edit(|old| *old = head);
    });
}

fn minimap(ui: &mut Ui, editor: &mut Editor, camera: &mut MapCamera) {
    let (map, revision) = (&editor.document.content().map, editor.document.revision());
    editor.minimap.take_if(|(shown, _)| *shown != revision);
    let (_, picture) = editor.minimap.get_or_insert_with(|| (revision, picture_of(ui.ctx(), map)));
    let rect = fit(ui, picture, map.torus(), ui.available_rect_before_wrap());
    let point = |cell| rect.min + middle(cell) * rect.width() / f32::from(map.torus().width);
    for (index, &start) in map.starts.iter().enumerate() {
        ui.painter().circle(
            point(start),
            4.0,
            theme::team_colour(TeamId((index % MAX_TEAMS) as u8)),
            (1.0, theme::WELL),
        );
    }
    for cell in editor.review.findings.all.iter().filter_map(|it| it.cell) {
        ui.painter().circle_stroke(point(cell), 8.0, (2.0, theme::BAD));
    }
    frame_the_view(ui, rect, camera);
}

fn findings(ui: &mut Ui, editor: &mut Editor, camera: &mut MapCamera) {
    let (review, content) = (&editor.review, editor.document.content());
    review.fault.iter().for_each(|fault| _ = ui.colored_label(theme::BAD, format!("No draft is being kept: {fault}")));
    if review.findings.all.is_empty() {
        ui.colored_label(theme::GOOD, "The check finds nothing wrong.");
    }
    for finding @ Finding { field, cell, is_fault, .. } in &review.findings.all {
        let text = RichText::new(in_words(finding)).color(if *is_fault { theme::BAD } else { theme::FRUSTRATION });
        if ui.add(Label::new(text).wrap().sense(Sense::CLICK)).on_hover_text("Go there").clicked() {
            camera.centre = cell.map_or(camera.centre, middle);
            editor.tab = match field.split('.').next() {
                Some("sides") => Tab::Sides,
                Some("objectives") => Tab::Goals,
                Some("triggers") => Tab::Triggers,
                _ => Tab::General,
            };
        }
    }
    if content.scenario.is_none() && content.map.starts.len() > 1 {
        match review.findings.is_fair {
            true => ui.colored_label(theme::GOOD, "Fair: every start has the same land."),
            false => ui.label(theme::faint("The starts do not all have the same land.")),
        };
    }
}

/// It names the side, goal or trigger as the forms do.
fn in_words(Finding { field, message, .. }: &Finding) -> String {
    let steps: Vec<&str> = field.split('.').collect();
    let subject = match (steps[0], steps.get(1).and_then(|it| it.parse::<usize>().ok())) {
        ("sides", Some(side)) => fields::side_name(side),
        ("objectives", Some(index)) => format!("Goal {}", index + 1),
        ("triggers", Some(index)) => format!("Trigger {}", index + 1),
        ("", _) => return words::capitalised(message),
        _ => return format!("{field}: {message}"),
    };
    let last = steps[2..]
        .iter()
        .rfind(|it| it.parse::<usize>().is_err())
        .filter(|_| message.starts_with("is ") || message.starts_with("has "));
    format!("{subject}: {}{message}", last.map_or(String::new(), |it| format!("`{it}` ")))
}

fn general(ui: &mut Ui, head: &mut Head, editor: &Editor, commands: &mut Commands) {
    fields::text(ui, "Its title", &mut head.name);
    fields::text(ui, "What it is about", &mut head.about);
    let torus = editor.document.content().map.torus();
    ui.label(theme::faint(format!(
        "{}×{}, {}",
        torus.width,
        torus.height,
        words::counted(head.starts.len() as u64, "start")
    )));
    let Some(file) = &mut head.scenario else {
        if ui.button("Make a scenario on it").marked("Make a scenario on it").clicked() {
            commands.queue(|world: &mut World| files::go_on_to(world, Next::MakeScenario));
        }
        editor.document.notices.iter().for_each(|notice| _ = ui.label(theme::faint(notice).small()));
        return;
    };
    fields::optional_number(ui, "Seconds", &mut file.seconds, 300, 1..=36_000);
    fields::optional_choice(ui, "Difficulty", &mut file.difficulty, Difficulty::ALL, "The player's choice");
    ui.checkbox(&mut file.champions, "Champions rise");
    let mut is_limited = file.tools.is_some();
    if ui.checkbox(&mut is_limited, "Allow only some tools").changed() {
        file.tools = is_limited.then(|| vec![Tool::WarFlag]);
    }
    if let Some(tools) = &mut file.tools {
        ui.horizontal_wrapped(|ui| {
            Tool::ALL.into_iter().for_each(|tool| toggle(ui, tools, tool, &fields::as_typed(&tool)))
        });
    }
    if file.rules.is_some() {
        ui.label(theme::faint("Its file also changes the rules, which stay as they are written there.").small());
    }
}

fn toggle<T: PartialEq>(ui: &mut Ui, list: &mut Vec<T>, item: T, name: &str) {
    let is_in = list.contains(&item);
    if ui.selectable_label(is_in, name).clicked() {
        if is_in { list.retain(|it| *it != item) } else { list.push(item) }
    }
}

fn sides(ui: &mut Ui, file: &mut ScenarioFile, names: &Names) {
    let count = file.sides.len();
    for (index, side) in file.sides.iter_mut().enumerate() {
        ui.push_id(index, |ui| theme::card(ui, |ui| side_form(ui, side, (index, count), names)));
    }
    ui.horizontal(|ui| {
        if ui.add_enabled(count < MAX_TEAMS, Button::new("Add a side")).clicked() {
            file.sides.push(Side { town: false, ..Side::default() });
        }
        if ui.add_enabled(count > 1, Button::new("Remove the last")).clicked() {
            file.sides.pop();
            file.sides.iter_mut().for_each(|side| side.allies.retain(|&ally| usize::from(ally) + 1 < count));
        }
    });
}

fn side_form(ui: &mut Ui, side: &mut Side, (index, count): (usize, usize), names: &Names) {
    ui.colored_label(theme::team_colour(TeamId(index as u8)), fields::side_name(index));
    let old = side.player.parse().unwrap_or_else(|_| Player::nobody(DEFAULT_PERSONALITY));
    let mut player: Player = old.clone();
    let commanders = [NOBODY.to_owned()].into_iter().chain(names.commanders.iter().cloned());
    fields::optional_choice(ui, "Led by", &mut player.commander, commanders, "human");
    fields::choice(ui, "Personality", &mut player.personality, names.personalities.iter().cloned(), String::clone);
    if player != old {
        side.player = player.to_string();
    }
    fields::text(ui, "Its commander's name", &mut side.name);
    fields::optional_choice(ui, "Champion", &mut side.champion, names.champions.iter().cloned(), "The personality's");
    if ui.checkbox(&mut side.town, "It has a town, on the next start").changed() {
        side.start = None;
    }
    if count > 2 {
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::faint("Allies"));
            (0..count)
                .filter(|&it| it != index)
                .for_each(|it| toggle(ui, &mut side.allies, it as u8, &fields::side_name(it)));
        });
    }
}
