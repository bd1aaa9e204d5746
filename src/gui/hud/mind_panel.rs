//! The column that a champion's mind and a commander's share, since two would leave little of the map.

use bevy::prelude::*;
use bevy_egui::egui::Panel;

use super::champion::{self, Adviser};
use super::open_panels::OpenPanels;
use super::{commander, side_panel};
use crate::base::TeamId;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::sight::ReadSight;
use crate::gui::input::selection::Selected;
use crate::gui::settings::file::is_cramped;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::theme;

pub fn plugin(app: &mut App) {
    let takes_the_side = |root: Res<RootUi>, panels: Res<OpenPanels>| is_cramped(root.ctx()) && !panels.has_studio;
    let has_a_column = |root: Res<RootUi>| !is_cramped(root.ctx());
    let places =
        (show.in_set(DrawSet::Side).run_if(takes_the_side), show.in_set(DrawSet::Columns).run_if(has_a_column));
    app.add_systems(Draw, (places, make_way.in_set(DrawSet::Finish)).run_if(shows_hud));
}

fn show(
    (sight, atlas, selected): (ReadSight, Res<Atlas>, Res<Selected>),
    mut root: ResMut<RootUi>,
    mut panels: ResMut<OpenPanels>,
    mut adviser: Adviser,
) {
    let (sight, is_alone) = (sight.get(), is_cramped(root.ctx()));
    let column = theme::docked(Panel::right("mind"), if is_alone { side_panel::WIDTH } else { 290.0 });
    if let Some(champion) = selected.champion(sight) {
        column.show(&mut root, |ui| champion::show(ui, sight, champion, is_alone.then_some(&mut adviser), &atlas));
    } else if let Some(team) = panels.commander {
        column.show(&mut root, |ui| commander::show(ui, sight, team, &mut panels, &atlas));
    }
}

/// A commander that has just been asked for takes the column from a champion.
fn make_way(
    sight: ReadSight,
    panels: Res<OpenPanels>,
    mut selected: ResMut<Selected>,
    mut last: Local<Option<TeamId>>,
) {
    if std::mem::replace(&mut *last, panels.commander) != panels.commander && selected.champion(sight.get()).is_some() {
        selected.0 = None;
    }
}
