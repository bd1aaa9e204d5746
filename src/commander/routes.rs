//! A commander's idea of how to get somewhere, over the ground that its team has seen.

use serde::{Deserialize, Serialize};

use super::situation::Situation;
use crate::base::{Bits, Cell, Rect};
use crate::colony::{AreaKind, Colony, FieldPool, FlowField};
use crate::map::Resource;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mobility {
    pub swims: bool,
    /// Through plants, which workers clear, and enemy buildings, which warriors raze.
    pub digs: bool,
}

/// Where its units could stand by these means. Ground not yet seen is taken to be open.
pub(super) fn passable(situation: &Situation, mobility: Mobility) -> Bits {
    let (Colony { torus, land, .. }, team) = (situation.colony, situation.team);
    let mut blocked = land.covered().clone();
    if mobility.digs {
        Resource::PLANTS.into_iter().for_each(|plant| blocked.remove(land.ripe(plant)));
    } else {
        situation.enemy_buildings().for_each(|(_, sighting)| blocked.fill(sighting.rect));
    }
    if !mobility.swims {
        blocked.add(land.water());
    }
    blocked.keep(&team.view.known);
    blocked.add(team.area(AreaKind::Forbid));
    situation.buildings.iter().for_each(|(_, building)| blocked.fill(building.rect));
    let mut open = Bits::empty(torus);
    open.fill_all();
    open.remove(&blocked);
    open
}

/// The cells from beside `from` to `to`, by the simplest means that there are.
pub(super) fn route(situation: &Situation, from: Rect, to: Rect) -> Option<(Mobility, Vec<Cell>)> {
    let torus = situation.colony.torus;
    let (mut field_pool, doors) = (FieldPool::default(), torus.cells_in(torus.grow(from, 1)).collect::<Vec<_>>());
    let all_means =
        [(false, false), (false, true), (true, false), (true, true)].map(|(swims, digs)| Mobility { swims, digs });
    let can_swim = situation.warriors.iter().any(|warrior| warrior.swims);
    // An army that can swim would rather do so than wait for a road.
    let order = if can_swim { [0, 2, 1, 3] } else { [0, 1, 2, 3] };
    order.into_iter().map(|index| all_means[index]).find_map(|mobility| {
        let (open, mut flood) = (passable(situation, mobility), FlowField::new(torus));
        flood.sow(to, |_| u64::MAX, &mut field_pool);
        let start = loop {
            let reached = doors.iter().filter(|&&cell| flood.has_reached(cell));
            match reached.min_by_key(|&&cell| torus.distance_squared(cell, to.corner)) {
                Some(&door) => break door,
                None => flood.spread(&open, &mut field_pool).then_some(())?,
            }
        };
        Some((mobility, std::iter::once(start).chain(flood.descent(start)).collect()))
    })
}
