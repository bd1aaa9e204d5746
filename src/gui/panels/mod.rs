//! The panels around the map.

pub mod booth;
mod building;
pub mod champion;
pub mod commander;
mod flag;
pub mod floating;
pub mod gauges;
pub mod mind;
pub mod minimap;
mod portrait;
mod staffing;
pub mod statistics;
mod teams;
pub mod timeline;
pub mod toolbar;
pub mod top_bar;
mod unit;
mod versus;

use bevy_egui::egui::{Color32, RichText, ScrollArea, Sense, Ui, Vec2};

use super::atlas::Atlas;
use super::desk::{Desk, Selection};
use super::sight::{Creature, Sight};
use super::theme;

/// The column of cards: whatever is selected, and then the teams.
pub fn side(ui: &mut Ui, sight: Sight, creatures: &[Creature], desk: &mut Desk, atlas: &Atlas) {
    champion::buttons(ui, sight, desk);
    ScrollArea::vertical().id_salt(format!("{:?}", desk.selection)).auto_shrink(false).show(ui, |ui| {
        champion::advice_card(ui, sight, desk);
        let is_there = desk.selection.and_then(|selection| match selection {
            Selection::Unit(id) => sight.creature(id).map(|it| {
                // A spectator has this button beneath the map.
                if desk.player.is_some() {
                    booth::follow(ui, desk);
                }
                theme::card(ui, |ui| unit::show(ui, sight, &it, atlas))
            }),
            Selection::Building(id) => sight
                .post(id)
                .filter(|(post, it)| sight.shows_building(post, it))
                .map(|(post, it)| theme::card(ui, |ui| building::show(ui, sight, (post, it), desk, atlas))),
            Selection::Flag(id) => sight
                .post(id)
                .filter(|(post, _)| sight.is_privy_to(post.team))
                .map(|(post, it)| theme::card(ui, |ui| flag::show(ui, sight, (post, it), desk, atlas))),
        });
        desk.selection = is_there.and(desk.selection);
        teams::show(ui, sight, creatures, desk, atlas);
    });
}

/// Why it is stalled, or else what it is for. The height is fixed, or a reason would move a slider from under the hand.
fn status(ui: &mut Ui, reason: Option<String>, purpose: &str) {
    ui.vertical(|ui| {
        ui.set_min_height(32.0);
        ui.label(reason.map_or(theme::faint(purpose), |it| RichText::new(it).color(theme::FRUSTRATION)).size(13.0));
    });
}

/// A card's picture, made of layers of art, beside its title.
fn header(ui: &mut Ui, atlas: &Atlas, layers: &[&str], team: Color32, title: &str, subtitle: &str) {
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
