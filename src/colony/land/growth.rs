//! Plants grow and spread, the faster the more water is near.

use bevy_ecs::prelude::*;

use crate::base::{Cell, Clock, Dice, Milli, NEIGHBOURS, Purpose, Tick};
use crate::colony::{Land, Occupancy, Rules};
use crate::map::{Deposit, Resource, Terrain};

/// On a map with more cells than this, land that is far from every building is tended once in `WILD_ROUNDS` times.
const VAST: usize = 256 * 256;
const WILD_ROUNDS: Tick = 32;

/// Each tick tends its share of the rows.
pub(in crate::colony) fn grow(
    clock: Res<Clock>,
    rules: Res<Rules>,
    occupancy: Res<Occupancy>,
    mut land: ResMut<Land>,
    mut plants: Local<Vec<Cell>>,
) {
    let (period, torus) = (rules.growth.period, land.torus());
    let (rows, round) = ((clock.tick % period..torus.height.into()).step_by(period as usize), clock.tick / period);
    plants.clear();
    for y in rows {
        let is_all_due = torus.area() <= VAST || (round + y).is_multiple_of(WILD_ROUNDS);
        let starts = (0..torus.width).step_by(64).map(|x| Cell::new(x, y as u16));
        for start in starts.filter(|&start| is_all_due || occupancy.building_index().is_settled(start)) {
            plants.extend(land.covered().cells_from(start));
            plants.extend(land.ripe(Resource::Algae).cells_from(start));
        }
    }
    let mut dice = Dice::new(*clock, 0, Purpose::Growth);
    for &cell in plants.iter() {
        tend(cell, &rules, &occupancy, &mut land, &mut dice);
    }
}

fn tend(cell: Cell, rules: &Rules, occupancy: &Occupancy, land: &mut Land, dice: &mut Dice) {
    let Some(Deposit { resource, amount }) = land.deposit(cell) else { return };
    let growth = &rules.growth;
    let rate = match resource {
        Resource::Stone => Milli::ZERO,
        Resource::Wood => growth.wood,
        Resource::Wheat => growth.wheat,
        Resource::Algae => growth.algae,
        Resource::Cherry | Resource::Orange | Resource::Prune => growth.fruit,
    };
    if i64::from(dice.below(1000)) >= rate.0 || land.barren().get(cell) {
        return;
    }
    if resource.is_fruit() {
        land.put(cell, Some(Deposit { resource, amount: (amount + 1).min(rules.fruit.on_tree) }));
    } else if is_watered(cell, resource, growth.water_reach, land, dice) {
        if dice.below(growth.spreads_at) >= amount.into() {
            let amount = if amount < Deposit::FULL { amount + 1 } else { amount - 1 };
            land.put(cell, Some(Deposit { resource, amount }));
        } else {
            seed(land.torus().shift(cell, NEIGHBOURS[dice.below(8) as usize]), resource, occupancy, land);
        }
    }
}

fn is_watered(cell: Cell, resource: Resource, reach: u32, land: &Land, dice: &mut Dice) -> bool {
    let mut peaked = || dice.below(reach + 1) as i32 - dice.below(reach + 1) as i32;
    let (dx, dy) = (peaked(), peaked());
    let ground = |offset| land.terrain(land.torus().shift(cell, offset));
    ground((dx, dy)) == Terrain::Water
        && match resource {
            Resource::Algae => ground((2 * dy, 2 * dx)) == Terrain::Sand,
            _ => ground((-dx, -dy)) != Terrain::Sand,
        }
}

fn seed(cell: Cell, resource: Resource, occupancy: &Occupancy, land: &mut Land) {
    if land.terrain(cell) != resource.ground() || land.barren().get(cell) || !occupancy.is_vacant(cell) {
        return;
    }
    let Deposit { resource: growing, amount } = land.deposit(cell).unwrap_or(Deposit { resource, amount: 0 });
    if growing == resource {
        land.put(cell, Some(Deposit { resource, amount: (amount + 1).min(Deposit::FULL) }));
    }
}
