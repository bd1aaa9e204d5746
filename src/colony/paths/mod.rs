//! Finding the way: shared distance fields for long trips, and a small search for short ones.

mod chart;
mod flood;
mod nearby;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;

pub use chart::{Chart, Goal, SHUN_RADIUS};
pub use flood::{Flood, Reservoir, Ways};
pub(super) use nearby::first_steps;

use super::{Crowd, Land, Teams, Unit};
use crate::base::{Cell, Clock, NEIGHBOURS, TeamId, Tick};

const CHART_PERIOD: Tick = 50;
/// When the fields would take more than this, they are all dropped and made again on demand.
const MEMORY_BUDGET: usize = 64 << 20;

/// The distance fields made since the chart was drawn.
#[derive(Resource, Debug, Default)]
pub(super) struct Fields {
    floods: FxHashMap<(TeamId, bool, Goal), Flood>,
    reservoir: Reservoir,
}

impl Fields {
    fn drop_all(&mut self) {
        self.floods.drain().for_each(|(_, flood)| self.reservoir.take_back(flood));
    }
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
        fields.drop_all();
    }
}

impl Paths<'_> {
    pub fn reaches(&mut self, unit: &Unit, goal: Goal) -> bool {
        self.join(unit, goal).is_some()
    }

    pub fn steps(&mut self, unit: &Unit, goal: Goal) -> Option<u32> {
        self.join(unit, goal).map(|(flood, cell)| flood.descent(cell).count() as u32)
    }

    /// The cell of the goal that lies nearest, if that is no more than `limit` steps away.
    pub fn nearest(&mut self, unit: &Unit, goal: Goal, limit: u32) -> Option<Cell> {
        let (flood, cell) = self.join(unit, goal)?;
        let (steps, end) = (1..=limit + 1).zip(flood.descent(cell)).last()?;
        (steps <= limit).then_some(end)
    }

    pub fn ways(&mut self, unit: &Unit, goal: Goal) -> Option<Ways> {
        let torus = self.chart.torus();
        let (flood, cell) = self.join(unit, goal)?;
        if cell == unit.cell {
            return Some(flood.ways(cell));
        }
        let step = torus.offset(unit.cell, cell);
        Some(Ways { nearer: 1 << NEIGHBOURS.iter().position(|&way| way == step)?, level: 0 })
    }

    /// The goal's field, and the cell at which the unit joins it: its own or, if that was an
    /// obstacle when the chart was drawn, the best beside it.
    fn join(&mut self, unit: &Unit, goal: Goal) -> Option<(&Flood, Cell)> {
        if self.fields.reservoir.lent_bytes() > MEMORY_BUDGET {
            self.fields.drop_all();
        }
        let (chart, Fields { floods, reservoir }) = (&*self.chart, &mut *self.fields);
        let (open, torus) = (chart.open(unit.team, unit.swims()), chart.torus());
        let flood = floods.entry((unit.team, unit.swims(), goal)).or_insert_with(|| {
            let mut flood = Flood::new(torus);
            chart.sow(unit.team, unit.swims(), goal, &mut flood, reservoir);
            flood
        });
        if open.get(unit.cell) {
            return flood.reach(open, unit.cell, reservoir).then_some((flood, unit.cell));
        }
        let beside = NEIGHBOURS.into_iter().map(|step| torus.shift(unit.cell, step)).filter(|&cell| open.get(cell));
        let mut steps_from = |cell| flood.reach(open, cell, reservoir).then(|| flood.descent(cell).count());
        let (_, cell) = beside.filter_map(|cell| Some((steps_from(cell)?, cell))).min()?;
        Some((flood, cell))
    }
}
