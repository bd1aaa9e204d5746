//! The rally: a player's call that steadies the units around a point for a while.

use std::ops::Index;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{Cell, TeamId, Tick};
use crate::colony::{Colony, ReadColony};

/// One for each team.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Rallies(pub(super) Vec<Rally>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rally {
    /// Where one is under way, and the tick on which it ends.
    pub active: Option<(Cell, Tick)>,
    pub ready_at: Tick,
    pub count: u32,
    ordered: Option<Cell>,
}

impl Rallies {
    /// Calls a rally in the next tick, if the last one has cooled down by then.
    pub fn order(&mut self, team: TeamId, cell: Cell) {
        if let Some(rally) = self.0.get_mut(team.index()) {
            rally.ordered = Some(cell);
        }
    }

    pub(super) fn covers(&self, colony: Colony, team: TeamId, cell: Cell) -> bool {
        self[team].active.is_some_and(|(centre, _)| colony.torus.in_disc(centre, colony.rules.rally.radius, cell))
    }
}

impl Index<TeamId> for Rallies {
    type Output = Rally;

    fn index(&self, team: TeamId) -> &Rally {
        &self.0[team.index()]
    }
}

pub(super) fn call_rallies(colony: ReadColony, mut rallies: ResMut<Rallies>) {
    let Colony { clock, rules, torus, .. } = colony.get();
    for rally in &mut rallies.0 {
        rally.active.take_if(|&mut (_, ends)| ends <= clock.tick);
        if let Some(cell) = rally.ordered.take().filter(|&cell| rally.ready_at <= clock.tick && torus.holds(cell)) {
            rally.active = Some((cell, clock.tick + rules.rally.lasts));
            rally.ready_at = clock.tick + rules.rally.cooldown;
            rally.count += 1;
        }
    }
}
