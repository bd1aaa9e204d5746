//! Every team in a row of its own, so that a spectator can compare twelve at a glance.

use bevy_egui::egui::{Align, Label, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2};

use super::links::{self, TeamLinks};
use crate::colony::{Team, UnitKind};
use crate::gui::app::sight::Sight;
use crate::gui::widgets::gauges::{emotion_meter, fill_bar};
use crate::gui::widgets::{theme, words};

const ROW: f32 = 20.0;
const TEXT: f32 = 12.0;
/// Each with its width. The first and the last hold pictures.
const COLUMNS: [(&str, f32); 8] = [
    ("", 22.0),
    ("Team", 45.0),
    ("Mood", 56.0),
    ("Units", 29.0),
    ("Army", 31.0),
    ("Score", 36.0),
    ("Feel", 31.0),
    ("", 18.0),
];
/// What the minimap and a selection need.
const ROOM_BELOW: f32 = 220.0;

pub fn show(ui: &mut Ui, sight: Sight, links: &mut TeamLinks) {
    let height = (ui.available_height() - ROOM_BELOW).max(3.0 * ROW);
    theme::slim_card(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        for (ui, (title, _)) in cells(ui, 15.0).iter_mut().zip(COLUMNS) {
            ui.label(theme::faint(title).size(11.0));
        }
        ScrollArea::vertical().id_salt("teams").max_height(height).show(ui, |ui| {
            sight.colony.teams.all().iter().for_each(|team| row(ui, sight, team, links));
        });
    });
}

fn cells(ui: &mut Ui, height: f32) -> [Ui; COLUMNS.len()] {
    let (_, mut rect) = ui.allocate_space(vec2(ui.available_width(), height));
    COLUMNS.map(|(_, width)| {
        let cell = UiBuilder::new()
            .max_rect(rect.with_max_x(rect.left() + width))
            .layout(Layout::left_to_right(Align::Center));
        rect.min.x += width;
        ui.new_child(cell)
    })
}

fn row(ui: &mut Ui, sight: Sight, team: &Team, links: &mut TeamLinks) {
    let [face, name, mood, units, army, score, feelings, champion] = &mut cells(ui, ROW);
    links.portrait(face, sight, team.id, ROW - 1.0);
    links.name(name, sight, team.id, RichText::new(theme::team_name(team.id)).size(TEXT));
    let who = words::player(sight, team.id);
    mood.add(Label::new(links::mood(sight, team).size(TEXT)).truncate()).on_hover_text(who);
    if !sight.is_privy_to(team.id) || !team.is_playing() {
        return;
    }
    let tally = &team.tally;
    for (ui, count) in [(units, tally.units()), (army, tally.count(UnitKind::Warrior)), (score, tally.score())] {
        ui.label(RichText::new(count.to_string()).size(TEXT));
    }
    let emotions: Vec<_> = links.census.emotions(sight, team.id).collect();
    let (rect, response) = feelings.allocate_exact_size(vec2(28.0, 16.0), Sense::hover());
    let step = rect.height() / emotions.len() as f32;
    for (row, &(emotion, share)) in emotions.iter().enumerate() {
        let bar = rect.translate(vec2(0.0, step * row as f32)).with_max_y(rect.top() + step * (row as f32 + 0.8));
        // Means are seldom high, and so small a bar would hardly move.
        fill_bar(feelings.painter(), bar, share.sqrt(), theme::rgb(emotion.colour()));
    }
    response.on_hover_ui(|ui| {
        ui.set_width(220.0);
        emotions.iter().for_each(|&(emotion, share)| emotion_meter(ui, emotion, share));
    });
    links.champion(champion, sight, team.id, ROW - 2.0);
}
