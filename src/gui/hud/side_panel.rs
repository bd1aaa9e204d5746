//! The column beside the map, which other panels fill.

use bevy::prelude::*;
use bevy_egui::egui::{Panel, Ui, UiBuilder};

use super::open_panels::OpenPanels;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::sight::ReadSight;
use crate::gui::input::selection::Selected;
use crate::gui::settings::file::is_cramped;
use crate::gui::widgets::theme;

pub const WIDTH: f32 = 300.0;

/// What is left of the side panel, in `DrawSet::SideTop`, `SideBottom` and `SideRest`.
#[derive(Resource, Deref, DerefMut)]
pub struct SideUi(Ui);

pub fn plugin(app: &mut App) {
    let close = |mut commands: Commands| commands.remove_resource::<SideUi>();
    app.configure_sets(
        Draw,
        (DrawSet::SideTop, DrawSet::SideBottom, DrawSet::SideRest).run_if(resource_exists::<SideUi>),
    )
    .add_systems(Draw, (open.in_set(DrawSet::Side).run_if(shows_hud), close.in_set(DrawSet::BottomBars)));
}

fn open(
    (sight, panels, selected): (ReadSight, Res<OpenPanels>, Res<Selected>),
    mut root: ResMut<RootUi>,
    mut commands: Commands,
) {
    // Where there is room for only one column, the studio or a mind takes it.
    if !is_cramped(root.ctx()) || !(panels.has_studio || panels.shows_a_mind(sight.get(), *selected)) {
        let side = theme::docked(Panel::right("side"), WIDTH).show(&mut root, |ui| ui.new_child(UiBuilder::new()));
        commands.insert_resource(SideUi(side.inner));
    }
}
