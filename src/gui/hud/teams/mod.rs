//! How the teams stand and feel. One part is pinned over the side panel, and the rest gives way to what is selected.

pub mod links;
mod opponent;
pub mod pinned;
pub mod table;
pub mod team_card;
pub mod versus;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use self::links::TeamLinks;
use super::side_panel::SideUi;
use crate::colony::Team;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::widgets::theme;

pub fn plugin(app: &mut App) {
    app.init_session_resource::<pinned::PinnedOpponent>().add_systems(Draw, pin.in_set(DrawSet::SideTop));
}

/// Two teams get more room than a table's rows, while nothing else wants it.
fn duel<'a>(sight: Sight<'a>, links: &TeamLinks) -> Option<[&'a Team; 2]> {
    match (sight.viewer, sight.colony.teams.all(), links.focus.selected.0) {
        (None, [left, right], None) => Some([left, right]),
        _ => None,
    }
}

fn pin(
    sight: ReadSight,
    mut ui: ResMut<SideUi>,
    mut links: TeamLinks,
    mut opponent: ResMut<pinned::PinnedOpponent>,
    mut outbox: ResMut<Outbox>,
) {
    let sight = sight.get();
    match sight.viewer.filter(|_| sight.player.is_some()) {
        Some(own) => pinned::show(&mut ui, sight, own, &mut opponent, (&mut links, &mut outbox)),
        None if duel(sight, &links).is_none() => table::show(&mut ui, sight, &mut links),
        None => {}
    }
}

/// What comes after the selection.
pub fn details(ui: &mut Ui, sight: Sight, links: &mut TeamLinks) {
    if let Some(pair) = duel(sight, links) {
        return theme::card(ui, |ui| versus::show(ui, sight, pair, links));
    }
    for team in sight.privy_teams() {
        ui.push_id(team.id.0, |ui| theme::card(ui, |ui| team_card::card(ui, sight, team, links)));
    }
    if sight.player.is_some() && links.focus.selected.0.is_none() {
        let advice = "Click a unit, a building or a flag to learn what it is doing, and why.";
        theme::card(ui, |ui| ui.label(theme::faint(advice)));
    }
}
