//! The areas that a commander paints: seed plants to spare, and trees to clear.

use super::situation::Situation;
use crate::base::{Bits, Cell, Rect};
use crate::colony::{AreaKind, BuildingKind, Colony, Order};
use crate::map::Resource;

/// It farms the wheat within this of its inns and swarms.
const FARM_REACH: u16 = 14;
/// A plant is worth sparing if at least `WATERED` cells within `WATER_REACH` are water.
const WATER_REACH: u16 = 8;
const WATERED: u32 = 12;
/// Trees are spared with less water near, since a town has only so many.
const TREES_WATERED: (u16, u32) = (12, 4);
/// With no more trees than this near home, it clears none away.
const FEW_TREES: u32 = 70;
/// A building with fewer free cells around it than this has the wheat at its doors cleared.
const FEW_DOORS: usize = 4;

/// Forbids one plant in four near water, so that the fields regrow, and marks the trees that
/// crowd its fields and buildings.
pub(super) fn tend(situation: &Situation) -> impl Iterator<Item = Order> {
    let Colony { torus, land, occupancy, .. } = situation.colony;
    let (wheat, wood) = (land.ripe(Resource::Wheat), land.ripe(Resource::Wood));
    let mut farm = Bits::empty(torus);
    for (_, building) in situation.all(BuildingKind::Swarm).chain(situation.all(BuildingKind::Inn)) {
        farm.fill(torus.grow(building.rect, FARM_REACH));
    }
    farm.keep(&situation.team.view.known);

    let near = |cell: Cell, reach| torus.grow(cell.into(), reach);
    let is_seed = |cell: Cell, (reach, least): (u16, u32)| {
        let (dx, dy) = torus.offset(situation.team.start, cell);
        (dx | dy) & 1 == 0
            && !land.barren().get(cell)
            && !occupancy.built().any_in(near(cell, 1))
            && land.water().count_in(near(cell, reach)) >= least
    };
    let mut seeds: Vec<Cell> = wheat.shared_with(&farm).filter(|&cell| is_seed(cell, (WATER_REACH, WATERED))).collect();
    let is_wooded = wood.shared_with(&farm).count() as u32 > FEW_TREES;
    let is_weed = |cell: Cell| is_wooded && (wheat.any_in(near(cell, 1)) || occupancy.built().any_in(near(cell, 1)));
    let mut weeds: Vec<Cell> = wood.shared_with(&farm).filter(|&cell| is_weed(cell)).collect();
    seeds.extend(wood.shared_with(&farm).filter(|&cell| !is_wooded && is_seed(cell, TREES_WATERED)));

    let doors =
        |rect: Rect| torus.ring(rect, 1).filter(|&cell| !land.covered().get(cell) && !land.water().get(cell)).count();
    for (_, building) in situation.buildings.iter().filter(|(_, building)| doors(building.rect) < FEW_DOORS) {
        weeds.extend(torus.ring(building.rect, 1).filter(|&cell| wheat.get(cell) || wood.get(cell)));
    }
    repaint(situation, AreaKind::Forbid, seeds).chain(repaint(situation, AreaKind::Clear, weeds))
}

/// The orders that make an area exactly these cells.
pub(super) fn repaint<I: IntoIterator<Item = Cell>>(
    situation: &Situation,
    area: AreaKind,
    cells: I,
) -> impl Iterator<Item = Order> + use<I> {
    let (painted, mut wanted) = (situation.team.area(area), Bits::empty(situation.colony.torus));
    cells.into_iter().for_each(|cell| wanted.set(cell, true));
    let added: Vec<Cell> = wanted.cells().filter(|&cell| !painted.get(cell)).collect();
    let dropped: Vec<Cell> = painted.cells().filter(|&cell| !wanted.get(cell)).collect();
    let strokes = [(added, true), (dropped, false)].into_iter().filter(|(cells, _)| !cells.is_empty());
    strokes.map(move |(cells, on)| Order::Paint { area, cells, on })
}
