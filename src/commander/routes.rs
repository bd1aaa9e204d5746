//! A commander's idea of how to get somewhere, over the ground that its team has seen.

use serde::{Deserialize, Serialize};

use super::situation::Situation;
use crate::base::{Bits, Cell, Rect};
use crate::colony::{AreaKind, Colony, Flood, Reservoir};
use crate::map::Resource;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Means {
    pub swims: bool,
    /// Through plants, which workers clear, and enemy buildings, which warriors raze.
    pub digs: bool,
}

/// Where its units could stand by these means. Ground not yet seen is taken to be open.
pub(super) fn passable(situation: &Situation, means: Means) -> Bits {
    let (Colony { torus, land, .. }, team) = (situation.colony, situation.team);
    let mut blocked = land.covered().clone();
    if means.digs {
        Resource::PLANTS.into_iter().for_each(|plant| blocked.remove(land.ripe(plant)));
    } else {
        situation.enemy_buildings().for_each(|(_, sighting)| blocked.fill(sighting.rect));
    }
    if !means.swims {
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
pub(super) fn route(situation: &Situation, from: Rect, to: Rect) -> Option<(Means, Vec<Cell>)> {
    let torus = situation.colony.torus;
    let (mut reservoir, doors) = (Reservoir::default(), torus.cells_in(torus.grow(from, 1)).collect::<Vec<_>>());
    let all_means =
        [(false, false), (false, true), (true, false), (true, true)].map(|(swims, digs)| Means { swims, digs });
    let can_swim = situation.warriors.iter().any(|warrior| warrior.swims);
    // An army that can swim would rather do so than wait for a road.
    let order = if can_swim { [0, 2, 1, 3] } else { [0, 1, 2, 3] };
    order.into_iter().map(|index| all_means[index]).find_map(|means| {
        let (open, mut flood) = (passable(situation, means), Flood::new(torus));
        flood.sow(to, |_| u64::MAX, &mut reservoir);
        let start = loop {
            let reached = doors.iter().filter(|&&cell| flood.has_reached(cell));
            match reached.min_by_key(|&&cell| torus.distance_squared(cell, to.corner)) {
                Some(&door) => break door,
                None => flood.spread(&open, &mut reservoir).then_some(())?,
            }
        };
        Some((means, std::iter::once(start).chain(flood.descent(start)).collect()))
    })
}
