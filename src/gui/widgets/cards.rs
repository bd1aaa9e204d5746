//! The parts that cards about units, buildings and champions share.

use bevy_egui::egui::{Button, Color32, RichText, Sense, Ui, Vec2};

use super::atlas::Atlas;
use super::landmarks::Marked;
use super::{art, theme};
use crate::champion::{Champion, Demeanour};
use crate::gui::settings::keys::Control;
use crate::runtime::Pace;

/// Why it is stalled, or else what it is for. The height is fixed, or a reason would move a slider from under the hand.
pub fn status(ui: &mut Ui, reason: Option<String>, purpose: &str) {
    ui.vertical(|ui| {
        ui.set_min_height(32.0);
        ui.label(reason.map_or(theme::faint(purpose), |it| RichText::new(it).color(theme::FRUSTRATION)).size(13.0));
    });
}

/// A card's picture, made of layers of art, beside its title.
pub fn header(ui: &mut Ui, atlas: &Atlas, layers: &[&str], team: Color32, title: &str, subtitle: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(44.0), Sense::hover());
        layers.iter().for_each(|layer| atlas.icon(ui.painter(), layer, rect, team));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.heading(title);
            ui.label(theme::faint(subtitle).small());
        });
    });
}

pub fn champion_header(ui: &mut Ui, champion: &Champion, mood: Demeanour, subtitle: &str, atlas: &Atlas) {
    let layers = [&art::champion(champion.mind.character.costume), art::face(mood.face())];
    header(ui, atlas, &layers, theme::team_colour(champion.team), champion.mind.name(), subtitle);
}

/// Gives the pace as the buttons leave it. They run from right to left.
pub fn speed_buttons(ui: &mut Ui, mut pace: Pace) -> Pace {
    if ui.button("+").marked("Faster").on_hover_text(Control::Faster.label(ui.ctx(), "Faster")).clicked() {
        pace.shift(1);
    }
    ui.add_sized([30.0, 20.0], bevy_egui::egui::Label::new(pace.name()));
    if ui.button("−").on_hover_text(Control::Slower.label(ui.ctx(), "Slower")).clicked() {
        pace.shift(-1);
    }
    let label = if pace.paused { "Resume" } else { "Pause" };
    pace.paused ^= ui
        .add_sized([70.0, 24.0], Button::new(label).selected(pace.paused))
        .marked("Pause")
        .on_hover_text(Control::Pause.key_name(ui.ctx()))
        .clicked();
    pace
}
