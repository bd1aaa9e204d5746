//! The panels around the map, and what floats over it.

pub mod alerts;
pub mod brush;
pub mod census;
pub mod champion;
pub mod chat;
pub mod commander;
pub mod commentary;
pub mod feelings_chart;
pub mod hints;
pub mod inspector;
pub mod legend;
pub mod mind_panel;
pub mod minimap;
pub mod news;
pub mod notices;
pub mod objectives;
pub mod open_panels;
pub mod paused;
pub mod pointer;
pub mod side_panel;
pub mod spectator_bar;
pub mod statistics;
pub mod teams;
pub mod timeline;
pub mod toolbar;
pub mod top_bar;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((open_panels::plugin, census::plugin, top_bar::plugin, side_panel::plugin, mind_panel::plugin))
        .add_plugins((teams::plugin, champion::plugin, inspector::plugin, minimap::plugin, hints::plugin))
        .add_plugins((timeline::plugin, toolbar::plugin, spectator_bar::plugin, objectives::plugin, pointer::plugin))
        .add_plugins((news::plugin, alerts::plugin, chat::plugin, commentary::plugin, notices::plugin))
        .add_plugins((legend::plugin, feelings_chart::plugin, statistics::plugin, brush::plugin, paused::plugin));
}
