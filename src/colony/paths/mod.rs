//! Finding the way: shared flow fields for long trips, and a small search for short ones.

mod flow_field;
mod nav_grid;
mod nearby;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;

pub use flow_field::{Directions, FieldPool, FlowField};
pub use nav_grid::{Destination, NavGrid, SHUN_RADIUS};
pub(super) use nearby::first_steps;

use self::nav_grid::Walker;
use super::{Land, Occupancy, Teams, Unit, UnitKind};
use crate::base::{Cell, Clock, NEIGHBOURS, Tick};

const CHART_PERIOD: Tick = 50;
/// The most steps that a worker takes to a source outside the ground that it shuns.
const WARY_REACH: usize = 24;
/// When the fields would take more than this, they are all dropped and made again on demand.
const MEMORY_BUDGET: usize = 64 << 20;

/// The flow fields made since the navigation grid was updated.
#[derive(Resource, Debug, Default)]
pub(super) struct FlowFields {
    flow_fields: FxHashMap<(Walker, Destination), FlowField>,
    field_pool: FieldPool,
}

impl FlowFields {
    fn drop_all(&mut self) {
        self.flow_fields.drain().for_each(|(_, flow_field)| self.field_pool.take_back(flow_field));
    }
}

#[derive(SystemParam)]
pub(super) struct Paths<'w> {
    nav_grid: Res<'w, NavGrid>,
    fields: ResMut<'w, FlowFields>,
}

pub(super) fn redraw_nav_grid(
    clock: Res<Clock>,
    land: Res<Land>,
    occupancy: Res<Occupancy>,
    teams: Res<Teams>,
    mut nav_grid: ResMut<NavGrid>,
    mut fields: ResMut<FlowFields>,
) {
    if clock.tick % CHART_PERIOD == 1 {
        nav_grid.redraw(&land, &occupancy, &teams);
        fields.drop_all();
    }
}

impl Paths<'_> {
    pub fn reaches(&mut self, unit: &Unit, goal: Destination) -> bool {
        self.join(unit, goal).is_some()
    }

    pub fn steps(&mut self, unit: &Unit, goal: Destination) -> Option<u32> {
        self.join(unit, goal).map(|(flow_field, cell)| flow_field.descent(cell).count() as u32)
    }

    /// The cell of the goal that lies nearest, if that is no more than `limit` steps away.
    pub fn nearest(&mut self, unit: &Unit, goal: Destination, limit: u32) -> Option<Cell> {
        let (flow_field, cell) = self.join(unit, goal)?;
        let (steps, end) = (1..=limit + 1).zip(flow_field.descent(cell)).last()?;
        (steps <= limit).then_some(end)
    }

    pub fn ways(&mut self, unit: &Unit, goal: Destination) -> Option<Directions> {
        let torus = self.nav_grid.torus();
        let (flow_field, cell) = self.join(unit, goal)?;
        if cell == unit.cell {
            return Some(flow_field.ways(cell));
        }
        let step = torus.offset(unit.cell, cell);
        Some(Directions { nearer: 1 << NEIGHBOURS.iter().position(|&way| way == step)?, level: 0 })
    }

    /// The goal's field, and the cell at which the unit joins it. A worker goes round what it shuns, if it can.
    fn join(&mut self, unit: &Unit, goal: Destination) -> Option<(&FlowField, Cell)> {
        let plain = Walker { team: unit.team, swims: unit.swims(), is_wary: false };
        let is_near = |(flow_field, cell): (&FlowField, Cell)| {
            !matches!(goal, Destination::Source { .. }) || flow_field.descent(cell).nth(WARY_REACH).is_none()
        };
        let is_wary = unit.kind == UnitKind::Worker
            && self.nav_grid.can_be_wary(plain, unit.cell, goal)
            && self.join_as(Walker { is_wary: true, ..plain }, unit, goal).is_some_and(is_near);
        self.join_as(Walker { is_wary, ..plain }, unit, goal)
    }

    /// It joins at its own cell or, if that was an obstacle when the navigation grid was updated, the best beside it.
    fn join_as(&mut self, walker: Walker, unit: &Unit, goal: Destination) -> Option<(&FlowField, Cell)> {
        if self.fields.field_pool.lent_bytes() > MEMORY_BUDGET {
            self.fields.drop_all();
        }
        let (nav_grid, FlowFields { flow_fields, field_pool }) = (&*self.nav_grid, &mut *self.fields);
        let (open, torus) = (nav_grid.open(walker), nav_grid.torus());
        let flow_field = flow_fields.entry((walker, goal)).or_insert_with(|| {
            let mut flow_field = FlowField::new(torus);
            nav_grid.sow(walker, goal, &mut flow_field, field_pool);
            flow_field
        });
        if open.get(unit.cell) {
            return flow_field.reach(open, unit.cell, field_pool).then_some((flow_field, unit.cell));
        }
        let beside = NEIGHBOURS.into_iter().map(|step| torus.shift(unit.cell, step)).filter(|&cell| open.get(cell));
        let mut steps_from = |cell| flow_field.reach(open, cell, field_pool).then(|| flow_field.descent(cell).count());
        let (_, cell) = beside.filter_map(|cell| Some((steps_from(cell)?, cell))).min()?;
        Some((flow_field, cell))
    }
}
