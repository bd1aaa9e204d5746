//! The card of whatever is selected, with the teams after it.

pub mod building;
pub mod flag;
pub mod staffing;
pub mod unit;

use bevy::prelude::*;
use bevy_egui::egui::{Id, ScrollArea, UiBuilder};

use super::champion::{self, Adviser};
use super::side_panel::SideUi;
use super::spectator_bar;
use super::teams::links::TeamLinks;
use super::teams::{self};
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::sight::ReadSight;
use crate::gui::camera::director::Director;
use crate::gui::input::flags::ShownFlag;
use crate::gui::input::selection::Selection;
use crate::gui::widgets::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, show.in_set(DrawSet::SideRest));
}

fn show(
    sight: ReadSight,
    mut ui: ResMut<SideUi>,
    mut links: TeamLinks,
    mut adviser: Adviser,
    mut director: ResMut<Director>,
) {
    let (sight, selected) = (sight.get(), *links.focus.selected);
    // With an id of its own, a click is not lost when a card appears beside it.
    let mut ui = ui.new_child(UiBuilder::new().id(Id::new("inspector")));
    ScrollArea::vertical().id_salt(format!("{selected:?}")).auto_shrink(false).min_scrolled_height(0.0).show(
        &mut ui,
        |ui| {
            champion::advice_card(ui, sight, selected.champion(sight).is_some(), &mut adviser);
            let (atlas, outbox) = (&*links.atlas, &mut *adviser.outbox);
            let is_there = selected.0.and_then(|selection| match selection {
                Selection::Unit(id) => sight.unit(id).map(|it| {
                    theme::card(ui, |ui| unit::show(ui, sight, &it, atlas));
                    // A spectator has this button beneath the map.
                    if sight.player.is_some() {
                        spectator_bar::follow(ui, &mut director, Some(id));
                    }
                }),
                Selection::Building(id) => sight
                    .employer(id)
                    .filter(|(employer, it)| sight.shows_building(employer, it))
                    .map(|it| theme::card(ui, |ui| building::show(ui, sight, it, outbox, atlas))),
                Selection::Flag(id) => {
                    ShownFlag::find(sight, id).map(|it| theme::card(ui, |ui| flag::show(ui, sight, it, outbox, atlas)))
                }
            });
            links.focus.selected.0 = is_there.and(selected.0);
            teams::details(ui, sight, &mut links);
        },
    );
}
