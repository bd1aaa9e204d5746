//! What is selected.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::hotkeys::Hotkeys;
use crate::base::{EmployerId, UnitId};
use crate::champion::Champion;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::Sight;
use crate::gui::camera::map_camera::MapCamera;
use crate::runtime::{SeenUnit, Ticket};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selected(pub Option<Selection>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Unit(UnitId),
    Building(EmployerId),
    Flag(FlagId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagId {
    Planted(EmployerId),
    /// Its order is waiting for the next tick.
    Ordered(Ticket),
}

impl Selected {
    pub fn unit(&self) -> Option<UnitId> {
        if let Some(Selection::Unit(id)) = self.0 { Some(id) } else { None }
    }

    /// If its mind may be read.
    pub fn champion<'a>(&self, sight: Sight<'a>) -> Option<&'a Champion> {
        let id = self.unit()?;
        sight.readable_champions().into_iter().map(|(champion, _)| champion).find(|champion| champion.unit == id)
    }

    pub fn flag(&self) -> Option<FlagId> {
        if let Some(Selection::Flag(id)) = self.0 { Some(id) } else { None }
    }
}

/// How a panel takes the viewer to something.
#[derive(SystemParam)]
pub struct Focus<'w> {
    pub selected: ResMut<'w, Selected>,
    pub camera: ResMut<'w, MapCamera>,
}

impl Focus<'_> {
    pub fn go_to(&mut self, sight: Sight, it: &SeenUnit) {
        (self.selected.0, self.camera.centre) = (Some(Selection::Unit(it.unit.id)), sight.place_of(it));
    }
}

pub fn plugin(app: &mut App) {
    app.init_session_resource::<Selected>().add_systems(Draw, drop_on_escape.in_set(DrawSet::Dialogs));
}

fn drop_on_escape(mut hotkeys: ResMut<Hotkeys>, mut selected: ResMut<Selected>) {
    selected.0.take_if(|_| hotkeys.take(Key::Escape));
}
