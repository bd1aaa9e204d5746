//! The theme, the art, the wording, and the small parts that panels are made of.

pub mod advice;
pub mod art;
pub mod atlas;
pub mod cards;
pub mod gauges;
pub mod landmarks;
pub mod map_picture;
pub mod mind;
pub mod portrait;
pub mod theme;
pub mod words;

use bevy::prelude::*;

use self::atlas::Atlas;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::settings::file::Settings;

pub fn plugin(app: &mut App) {
    app.init_resource::<Atlas>().add_systems(Draw, apply_theme.in_set(DrawSet::Begin));
}

fn apply_theme(root: Res<RootUi>, settings: Res<Settings>, mut is_applied: Local<bool>) {
    theme::choose_palette(settings.colour_blind);
    if !std::mem::replace(&mut *is_applied, true) {
        theme::apply(root.ctx());
        debug!("the window is ready");
    }
}
