//! What a player always has in view: the opponent's card, and their own units' feelings.

use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, Sense, StrokeKind, Ui, vec2};

use super::links::TeamLinks;
use super::team_card;
use crate::base::TeamId;
use crate::colony::Team;
use crate::emotion::UnitEmotion;
use crate::gui::app::outbox::Outbox;
use crate::gui::app::sight::Sight;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::gauges::{arousal_colour, fill_bar};
use crate::gui::widgets::{portrait, theme, words};

/// Gauges in a row.
const ACROSS: usize = 3;

/// The one that the player picked, where there are several.
#[derive(Resource, Default)]
pub struct PinnedOpponent(Option<TeamId>);

pub fn show(
    ui: &mut Ui,
    sight: Sight,
    own: &Team,
    pinned: &mut PinnedOpponent,
    (links, outbox): (&mut TeamLinks, &mut Outbox),
) {
    let enemies: Vec<_> = sight.colony.teams.all().iter().filter(|team| own.is_enemy(team.id)).collect();
    let opponent = enemies.iter().min_by_key(|team| (Some(team.id) != pinned.0, !team.is_playing()));
    if let Some(opponent) = opponent {
        theme::slim_card(ui, |ui| {
            team_card::title(ui, sight, opponent, 52.0, links);
            super::opponent::reading(ui, sight, own, opponent);
            if enemies.len() > 1 {
                ui.horizontal(|ui| pick(ui, sight, &enemies, opponent.id, pinned, &links.atlas));
                super::opponent::truce(ui, sight, own, opponent, outbox);
            }
        });
    }
    let gauge = |(emotion, share): (UnitEmotion, f32)| {
        (format!("{} {:.0}", words::capitalised(emotion.name), 100.0 * share), share, theme::rgb(emotion.colour()))
    };
    let arousal = links.census.of(own.id).arousal;
    let mut gauges: Vec<_> = links.census.emotions(sight, own.id).map(gauge).collect();
    gauges.push((format!("Arousal {arousal:.2}"), arousal, arousal_colour(arousal)));
    theme::slim_card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(theme::faint("Your people").small());
        for row in gauges.chunks(ACROSS) {
            ui.columns(ACROSS, |columns| {
                for (ui, (text, share, colour)) in columns.iter_mut().zip(row) {
                    ui.add(Label::new(RichText::new(text).small()).truncate())
                        .on_hover_text("The mean over your own units");
                    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
                    fill_bar(ui.painter(), rect, *share, *colour);
                }
            });
        }
    });
}

fn pick(ui: &mut Ui, sight: Sight, enemies: &[&Team], shown: TeamId, pinned: &mut PinnedOpponent, atlas: &Atlas) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for team in enemies {
        let face = portrait::show(ui, atlas, sight.game, team.id, 22.0);
        if team.id == shown {
            ui.painter().rect_stroke(face.rect, 5, (1.5, theme::team_colour(team.id)), StrokeKind::Inside);
        } else if !team.is_playing() {
            ui.painter().rect_filled(face.rect, 5, theme::CARD.gamma_multiply(0.7));
        }
        if face.on_hover_text(theme::team_name(team.id)).clicked() {
            pinned.0 = Some(team.id);
        }
    }
}
