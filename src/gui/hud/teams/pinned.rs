//! What a player always has in view: the opponent's card, and their own units' feelings.

use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, Sense, StrokeKind, Ui, vec2};

use super::links::TeamLinks;
use super::team_card;
use crate::base::TeamId;
use crate::colony::Team;
use crate::gui::app::sight::Sight;
use crate::gui::hud::census::TeamCensus;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::gauges::{arousal_colour, fill_bar};
use crate::gui::widgets::{portrait, theme};

/// The one that the player picked, where there are several.
#[derive(Resource, Default)]
pub struct PinnedOpponent(Option<TeamId>);

pub fn show(ui: &mut Ui, sight: Sight, own: &Team, pinned: &mut PinnedOpponent, links: &mut TeamLinks) {
    let enemies: Vec<_> = sight.colony.teams.all().iter().filter(|team| own.is_enemy(team.id)).collect();
    let opponent = enemies.iter().min_by_key(|team| (Some(team.id) != pinned.0, !team.is_playing()));
    if let Some(opponent) = opponent {
        theme::slim_card(ui, |ui| {
            team_card::title(ui, sight, opponent, 52.0, links);
            if enemies.len() > 1 {
                ui.horizontal(|ui| pick(ui, sight, &enemies, opponent.id, pinned, &links.atlas));
            }
        });
    }
    let TeamCensus { fear, frustration, arousal, .. } = links.census.of(own.id);
    let gauges = [
        ("Fear", fear, theme::FEAR, format!("{:.0}", 100.0 * fear)),
        ("Frustration", frustration, theme::FRUSTRATION, format!("{:.0}", 100.0 * frustration)),
        ("Arousal", arousal, arousal_colour(arousal), format!("{arousal:.2}")),
    ];
    theme::slim_card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.columns(gauges.len(), |columns| {
            for (ui, (name, share, colour, value)) in columns.iter_mut().zip(gauges) {
                let label = Label::new(RichText::new(format!("{name} {value}")).small()).extend();
                ui.add(label).on_hover_text("The mean over your own units");
                let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
                fill_bar(ui.painter(), rect, share, colour);
            }
        });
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
