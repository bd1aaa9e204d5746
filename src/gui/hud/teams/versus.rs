//! Two teams side by side, for a spectator: their commanders, their strength and their feelings.

use bevy_egui::egui::{
    Align2, CollapsingHeader, Color32, FontId, Label, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2,
};

use super::links::{self, TeamLinks};
use super::team_card;
use crate::colony::{Team, UnitKind};
use crate::commander::emotions::{Emotion, Feelings};
use crate::emotion::UnitEmotion;
use crate::gui::app::sight::Sight;
use crate::gui::widgets::{theme, words};

/// In points: half of the gap between two bars, and the room for a number beyond each.
const GAP: f32 = 38.0;
const NUMBER: f32 = 34.0;

pub fn show(ui: &mut Ui, sight: Sight, pair: [&Team; 2], links: &mut TeamLinks) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(2, |columns| {
        for (ui, team) in columns.iter_mut().zip(pair) {
            ui.vertical_centered(|ui| commander(ui, sight, team, links));
        }
    });
    let feelings = pair.map(|team| sight.game.of_commander::<Feelings>(team.id));
    if feelings.iter().any(Option::is_some) {
        for emotion in Emotion::ALL {
            let levels = feelings.map(|it| it.map_or(0, |feelings| feelings.of(emotion)));
            bars(ui, &words::capitalised(emotion.name()), levels, 1000, [theme::emotion_colour(emotion); 2]);
        }
    }
    let colours = pair.map(|team| theme::team_colour(team.id));
    let compare = |ui: &mut Ui, name, of: &dyn Fn(&Team) -> u32| {
        let counts = pair.map(of);
        bars(ui, name, counts, counts[0].max(counts[1]), colours);
    };
    ui.vertical_centered(|ui| theme::caption(ui, "Their colonies"));
    compare(ui, "Workers", &|team| team.tally.count(UnitKind::Worker));
    compare(ui, "Warriors", &|team| team.tally.count(UnitKind::Warrior));
    compare(ui, "Buildings", &|team| team.buildings.len() as u32);
    compare(ui, "Score", &|team| team.tally.score());
    if pair.iter().any(|team| team.tally.prestige > 0) {
        bars(ui, "Prestige", pair.map(|team| team.tally.prestige), sight.colony.rules.prestige_goal(2), colours);
    }
    for emotion in UnitEmotion::distinct(pair.iter().flat_map(|team| sight.emotions_of(team.id))) {
        let mean = |team: &Team| links.census.emotions(sight, team.id).find(|(own, _)| own.name == emotion.name);
        let means = pair.map(|team| mean(team).map_or(0, |(_, share)| (100.0 * share).round() as u32));
        bars(ui, &format!("{:.12}", words::capitalised(emotion.name)), means, 100, [theme::rgb(emotion.colour()); 2]);
    }
    for team in pair {
        let title = format!("More of {}", theme::team_name(team.id));
        CollapsingHeader::new(title)
            .show_unindented(ui, |ui| team_card::inner_life(ui, sight, team, &links.census, true));
    }
}

fn commander(ui: &mut Ui, sight: Sight, team: &Team, links: &mut TeamLinks) {
    let corner = ui.cursor().right_top() + vec2(-26.0, 50.0);
    links.portrait(ui, sight, team.id, 76.0);
    let beside = UiBuilder::new().max_rect(Rect::from_min_size(corner, Vec2::splat(26.0)));
    links.champion(&mut ui.new_child(beside), sight, team.id, 26.0);
    let name = format!("{} · {}", theme::team_name(team.id), words::leader(sight, team.id));
    links.name(ui, sight, team.id, RichText::new(name).size(15.0));
    let personality = sight.game.personality(team.id);
    ui.add(Label::new(theme::faint(&personality.name).small()).truncate()).on_hover_text(&personality.about);
    ui.label(links::mood(sight, team));
}

/// Two bars that grow outward from their name.
fn bars(ui: &mut Ui, name: &str, values: [u32; 2], full: u32, colours: [Color32; 2]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let (painter, font) = (ui.painter(), FontId::proportional(12.0));
    painter.text(rect.center(), Align2::CENTER_CENTER, name, font.clone(), theme::TEXT);
    let length = rect.width() / 2.0 - GAP - NUMBER;
    for (side, (way, anchor)) in [(-1.0, Align2::LEFT_CENTER), (1.0, Align2::RIGHT_CENTER)].into_iter().enumerate() {
        let root = rect.center() + vec2(way * GAP, -3.5);
        let bar = |share: f32| Rect::from_two_pos(root, root + vec2(way * length * share, 7.0));
        painter.rect_filled(bar(1.0), 4, theme::WELL);
        painter.rect_filled(bar((values[side] as f32 / full.max(1) as f32).min(1.0)), 4, colours[side]);
        painter.text(anchor.pos_in_rect(&rect), anchor, values[side], font.clone(), theme::FAINT);
    }
}
