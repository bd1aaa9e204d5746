//! Flags as the player has ordered them, planted or not: choosing, dragging and taking them down.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, Pos2, Rect, Vec2};

use super::hotkeys::Hotkeys;
use super::selection::{FlagId, Selected, Selection};
use crate::base::{Cell, TeamId};
use crate::colony::{Employer, Flag, FlagKind, FlagStance, Order};
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{SessionResources, SessionSet};
use crate::gui::app::sight::{ReadSight, Sight, middle};
use crate::gui::camera::map_area::MapArea;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::keys::Control;

/// From further out than this, in points to a cell, a flag gets no harder to take hold of.
const LEAST_GRIP: f32 = 20.0;

/// With every pending order applied.
#[derive(Clone, Copy)]
pub struct ShownFlag<'a> {
    pub id: FlagId,
    pub team: TeamId,
    pub flag: Flag,
    pub wanted: u8,
    /// `None` until it is planted.
    pub employer: Option<&'a Employer>,
}

/// While the selected flag is dragged: the way from the pointer to its foot, in points.
#[derive(Resource, Default)]
pub struct FlagGrip(pub Option<Vec2>);

/// The cell of a flag that is to be selected, or to stay so, under whatever id it next has.
#[derive(Resource, Default)]
pub struct NewFlag(pub Option<Cell>);

impl<'a> ShownFlag<'a> {
    /// Oldest first.
    pub fn all(sight: Sight<'a>) -> impl Iterator<Item = Self> {
        let planted = sight.flags().map(move |(employer, &flag)| {
            let moved = sight.latest(|order| match *order {
                Order::ChangeFlag { employer: id, flag } if id == employer.id => Some(flag),
                _ => None,
            });
            let (id, team, wanted) = (FlagId::Planted(employer.id), employer.team, employer.wanted);
            Self { id, team, flag: moved.unwrap_or(flag), wanted, employer: Some(employer) }
        });
        planted.chain(sight.pending().filter_map(move |(ticket, order)| match *order {
            Order::PlantFlag { flag, wanted } => {
                Some(Self { id: FlagId::Ordered(ticket), team: sight.player?, flag, wanted, employer: None })
            }
            _ => None,
        }))
    }

    pub fn find(sight: Sight<'a>, id: FlagId) -> Option<Self> {
        Self::all(sight).find(|it| it.id == id)
    }

    /// The one whose banner is at a point, with the way from there to its foot.
    pub fn under(point: Pos2, sight: Sight<'a>, camera: MapCamera) -> Option<(Self, Vec2)> {
        let banner = Rect::from_x_y_ranges(-0.6..=0.5, -0.5..=1.3) * (LEAST_GRIP / camera.zoom).max(1.0);
        let mut all = Self::all(sight).map(|it| (it, camera.offset(camera.place_at(point), middle(it.flag.cell))));
        all.find(|(_, to_foot)| banner.contains(to_foot.to_pos2())).map(|(it, to_foot)| (it, to_foot * camera.zoom))
    }

    pub fn change(&self, flag: Flag, outbox: &mut Outbox) {
        match self.id {
            FlagId::Planted(employer) => outbox.order(Order::ChangeFlag { employer, flag }),
            FlagId::Ordered(ticket) => outbox.amend(ticket, Some(Order::PlantFlag { flag, wanted: self.wanted })),
        }
    }

    pub fn take_down(&self, outbox: &mut Outbox) {
        match self.id {
            FlagId::Planted(employer) => outbox.order(Order::Remove(employer)),
            FlagId::Ordered(ticket) => outbox.amend(ticket, None),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_session_resource::<FlagGrip>()
        .init_session_resource::<NewFlag>()
        .add_systems(Update, select_new_flag.in_set(SessionSet::Observe))
        .add_systems(Draw, handle_selected_flag.in_set(DrawSet::Steer).run_if(in_state(Screen::MATCH)))
        .add_systems(Draw, note_ordered_flag.after(DrawSet::Finish).run_if(in_state(Screen::MATCH)));
}

fn note_ordered_flag(sight: ReadSight, selected: Res<Selected>, mut new: ResMut<NewFlag>) {
    if let Some(id @ FlagId::Ordered(_)) = selected.flag().filter(|_| new.0.is_none()) {
        new.0 = ShownFlag::find(sight.get(), id).map(|it| it.flag.cell);
    }
}

fn select_new_flag(sight: ReadSight, mut new: ResMut<NewFlag>, mut selected: ResMut<Selected>) {
    let (Some(cell), sight) = (new.0.take(), sight.get()) else { return };
    let there = || ShownFlag::all(sight).filter(|it| it.flag.cell == cell && Some(it.team) == sight.player);
    selected.0 = there().last().map(|it| Selection::Flag(it.id));
}

fn handle_selected_flag(
    (sight, area, camera): (ReadSight, Res<MapArea>, Res<MapCamera>),
    (selected, hotkeys): (Res<Selected>, Res<Hotkeys>),
    mut grip: ResMut<FlagGrip>,
    mut outbox: ResMut<Outbox>,
) {
    let (sight, Some(map)) = (sight.get(), &area.0) else { return };
    let (pointer, is_down) = map.ctx.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down()));
    let own = selected.flag().and_then(|id| ShownFlag::find(sight, id)).filter(|it| Some(it.team) == sight.player);
    if let Some(it) = own {
        // What floats over the map does not end a drag.
        if let Some((at, to_foot)) = pointer.filter(|&at| camera.viewport.contains(at)).zip(grip.0) {
            map.ctx.set_cursor_icon(CursorIcon::Grabbing);
            let cell = camera.cell_at(at + to_foot);
            if cell != it.flag.cell {
                it.change(Flag { cell, ..it.flag }, &mut outbox);
            }
        }
        if hotkeys.has(Control::Stance) && it.flag.kind == FlagKind::War {
            let next = FlagStance::ALL.into_iter().cycle().skip_while(|&stance| stance != it.flag.stance).nth(1);
            it.change(Flag { stance: next.unwrap_or_default(), ..it.flag }, &mut outbox);
        }
        if hotkeys.has(Control::TakeDown) {
            it.take_down(&mut outbox);
        }
    }
    grip.0.take_if(|_| !is_down);
}
