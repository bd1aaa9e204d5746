//! What the cast says before and after a mission, and the mission's goals.

use bevy_egui::egui::{Label, RichText, Sense, Ui, Vec2};

use crate::base::TeamId;
use crate::game::scenario::Objective;
use crate::game::{Campaign, Speech};
use crate::gui::sound::speech::Speak;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::{portrait, theme};

pub fn show(ui: &mut Ui, atlas: &Atlas, campaign: &Campaign, speeches: &[Speech]) {
    for Speech { who, mood, say } in speeches {
        let speaker = campaign.cast.get(who).cloned().unwrap_or_default();
        ui.horizontal_top(|ui| {
            portrait::of_speaker(ui, atlas, TeamId(speaker.team), *mood, 52.0).on_hover_text(&speaker.about);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(RichText::new(who).color(theme::team_colour(TeamId(speaker.team))));
                ui.add(Label::new(say).wrap());
            });
        });
        ui.add_space(3.0);
    }
}

pub fn spoken(speeches: &[Speech]) -> impl Iterator<Item = Speak> {
    speeches.iter().map(|it| Speak::new(&it.who, it.mood, &it.say))
}

/// An optional goal has a star, which is lit if it `is_earned`.
pub fn goal(ui: &mut Ui, atlas: &Atlas, objective: &Objective, is_earned: bool) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        match (objective.optional, is_earned) {
            (true, true) => atlas.icon(ui.painter(), "signs/star", rect, theme::TEXT),
            (true, false) => _ = ui.painter().circle_stroke(rect.center(), 5.0, (1.5, theme::FAINT)),
            (false, _) => _ = ui.painter().circle_filled(rect.center(), 2.5, theme::TEXT),
        }
        let text = if objective.optional { format!("Optional: {}", objective.text) } else { objective.text.clone() };
        ui.add(Label::new(text).wrap());
    });
}
