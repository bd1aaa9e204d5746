//! Finding the way: shared distance fields for long trips, and a small search for short ones.

mod chart;
mod flood;
mod nearby;

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

pub use chart::{Chart, Goal, SHUN_RADIUS};
pub use flood::{Flood, Ways};
pub(super) use nearby::first_steps;

use super::{Crowd, Land, Teams, Unit};
use crate::base::{Cell, Clock, NEIGHBOURS, TeamId, Tick};

const CHART_PERIOD: Tick = 50;
/// When the fields would take more than this, they are all dropped and made again on demand.
const MEMORY_BUDGET: usize = 64 << 20;

/// The distance fields made since the chart was drawn.
#[derive(Resource, Debug, Default)]
pub(super) struct Fields {
    slots: HashMap<(TeamId, bool, Goal), usize>,
    floods: Vec<Flood>,
    scratch: Vec<u64>,
}

#[derive(SystemParam)]
pub(super) struct Paths<'w> {
    chart: Res<'w, Chart>,
    fields: ResMut<'w, Fields>,
}

pub(super) fn redraw_chart(
    clock: Res<Clock>,
    land: Res<Land>,
    crowd: Res<Crowd>,
    teams: Res<Teams>,
    mut chart: ResMut<Chart>,
    mut fields: ResMut<Fields>,
) {
    if clock.tick % CHART_PERIOD == 1 {
        chart.redraw(&land, &crowd, &teams);
        fields.slots.clear();
    }
}

impl Paths<'_> {
    pub fn reaches(&mut self, unit: &Unit, goal: Goal) -> bool {
        self.join(unit, goal).is_some()
    }

    pub fn steps(&mut self, unit: &Unit, goal: Goal) -> Option<u32> {
        self.join(unit, goal).map(|(flood, cell)| flood.descent(cell).count() as u32)
    }

    /// Whether the goal is no more than `limit` steps away.
    pub fn is_within(&mut self, unit: &Unit, goal: Goal, limit: u32) -> bool {
        self.join(unit, goal).is_some_and(|(flood, cell)| flood.descent(cell).nth(limit as usize).is_none())
    }

    pub fn ways(&mut self, unit: &Unit, goal: Goal) -> Option<Ways> {
        let (flood, cell) = self.join(unit, goal)?;
        if cell == unit.cell {
            return Some(flood.ways(cell));
        }
        let step = flood.front().torus().offset(unit.cell, cell);
        Some(Ways { nearer: 1 << NEIGHBOURS.iter().position(|&way| way == step)?, level: 0 })
    }

    /// The goal's field, and the cell at which the unit joins it: its own or, if that was an
    /// obstacle when the chart was drawn, the best beside it.
    fn join(&mut self, unit: &Unit, goal: Goal) -> Option<(&Flood, Cell)> {
        let (chart, Fields { slots, floods, scratch }) = (&*self.chart, &mut *self.fields);
        let (open, key) = (chart.open(unit.team, unit.swims()), (unit.team, unit.swims(), goal));
        let torus = open.torus();
        let slot = slots.get(&key).copied().unwrap_or_else(|| {
            if floods.first().is_some_and(|flood| flood.bytes() * slots.len() > MEMORY_BUDGET) {
                slots.clear();
            }
            let slot = slots.len();
            if slot == floods.len() {
                floods.push(Flood::new(torus));
            }
            floods[slot].restart(|seeds| chart.sow(unit.team, unit.swims(), goal, seeds));
            slots.insert(key, slot);
            slot
        });
        let flood = &mut floods[slot];
        if open.get(unit.cell) {
            return flood.reach(open, unit.cell, scratch).then_some((flood, unit.cell));
        }
        let beside = NEIGHBOURS.into_iter().map(|step| torus.shift(unit.cell, step)).filter(|&cell| open.get(cell));
        let mut steps_from = |cell| flood.reach(open, cell, scratch).then(|| flood.descent(cell).count());
        let (_, cell) = beside.filter_map(|cell| Some((steps_from(cell)?, cell))).min()?;
        Some((flood, cell))
    }
}
