//! Markets pass their fruit on to the team's inns.

use bevy_ecs::prelude::*;

use crate::base::Tick;
use crate::colony::{Building, BuildingKind, ReadColony};
use crate::map::Resource;

pub(in crate::colony) const PERIOD: Tick = 100;

pub(in crate::colony) fn supply_inns(colony: ReadColony, mut buildings: Query<&mut Building>) {
    let colony = colony.get();
    for team in colony.teams.all().iter().filter(|team| team.feasting) {
        let town = || team.buildings.iter().map(|&id| colony.entities.employer(id));
        for market in town() {
            if !buildings.get(market).is_ok_and(|building| building.is_working(BuildingKind::Market)) {
                continue;
            }
            for other in town() {
                let Ok([mut market, mut inn]) = buildings.get_many_mut([market, other]) else { continue };
                for fruit in Resource::FRUITS {
                    if inn.is_working(BuildingKind::Inn) && inn.stock[fruit] == 0 {
                        inn.stock[fruit] = market.stock[fruit].min(colony.rules.fruit.portions);
                        market.stock[fruit] -= inn.stock[fruit];
                    }
                }
            }
        }
    }
}
