//! Each team's buildings by district, so that a search costs the same on a map of any size.

use enum_map::EnumMap;

use crate::base::{Cell, EmployerId, Rect, TeamId, Torus};
use crate::colony::BuildingKind;

/// A district's side, in cells.
const DISTRICT: u32 = 64;
/// A unit that has a kind of building this near gives no thought to those farther off.
pub const NEIGHBOURHOOD: u32 = 64;
/// A search for the nearest looks this far first.
const CLOSE: u32 = 20;
/// No building is wider.
const WIDEST: u32 = 8;
/// A district with a building this near to it is settled.
const OUTSKIRTS: u16 = 24;

#[derive(Clone, Copy, Debug)]
pub struct IndexedBuilding {
    pub id: EmployerId,
    pub kind: BuildingKind,
    pub rect: Rect,
}

/// The order of its lots differs after a load, so settle ties by id.
#[derive(Debug)]
pub struct BuildingIndex {
    torus: Torus,
    /// The districts across and down.
    grid: (u32, u32),
    /// Team by team, and row by row. A lot is in the district of its corner.
    districts: Vec<Vec<IndexedBuilding>>,
    /// The same lots, team by team.
    by_kind: Vec<EnumMap<BuildingKind, Vec<IndexedBuilding>>>,
    /// For each district, how many corners of buildings' outskirts lie in it.
    settlement: Vec<u32>,
}

impl BuildingIndex {
    pub(in crate::colony) fn new(torus: Torus, teams: usize) -> Self {
        let [across, down] = [torus.width, torus.height].map(|side| u32::from(side).div_ceil(DISTRICT));
        let count = (across * down) as usize;
        Self {
            torus,
            grid: (across, down),
            districts: vec![Vec::new(); teams * count],
            by_kind: vec![EnumMap::default(); teams],
            settlement: vec![0; count],
        }
    }

    #[inline]
    fn index(&self, team: TeamId, (column, row): (u32, u32)) -> usize {
        ((u32::from(team.0) * self.grid.1 + row) * self.grid.0 + column) as usize
    }

    #[inline]
    fn index_at(&self, team: TeamId, cell: Cell) -> usize {
        self.index(team, (u32::from(cell.x) / DISTRICT, u32::from(cell.y) / DISTRICT))
    }

    pub(in crate::colony) fn insert(&mut self, team: TeamId, lot: IndexedBuilding) {
        let index = self.index_at(team, lot.rect.corner);
        self.districts[index].push(lot);
        self.by_kind[team.index()][lot.kind].push(lot);
        self.outskirts(lot.rect).into_iter().for_each(|index| self.settlement[index] += 1);
    }

    pub(in crate::colony) fn remove(&mut self, team: TeamId, id: EmployerId, rect: Rect) {
        let index = self.index_at(team, rect.corner);
        for gone in self.districts[index].extract_if(.., |lot| lot.id == id) {
            self.by_kind[team.index()][gone.kind].retain(|lot| lot.id != id);
        }
        self.outskirts(rect).into_iter().for_each(|index| self.settlement[index] -= 1);
    }

    fn outskirts(&self, rect: Rect) -> [usize; 4] {
        let reach = i32::from(OUTSKIRTS);
        [(-reach, -reach), (reach, -reach), (-reach, reach), (reach, reach)]
            .map(|offset| self.index_at(TeamId(0), self.torus.shift(rect.corner, offset)))
    }

    /// Whether any team has a building in or near a cell's district.
    #[inline]
    pub(in crate::colony) fn is_settled(&self, cell: Cell) -> bool {
        self.settlement[self.index_at(TeamId(0), cell)] > 0
    }

    /// A team's lots of some kinds within `reach` of a cell, each with its gap.
    #[inline]
    pub fn within(
        &self,
        team: TeamId,
        cell: Cell,
        reach: u32,
        kinds: impl Fn(BuildingKind) -> bool,
    ) -> impl Iterator<Item = (u32, IndexedBuilding)> {
        let span = |at: u16, side: u16, count: u32| {
            let (at, side, back) = (u32::from(at), u32::from(side), reach.saturating_add(WIDEST));
            let wrapped = move |index: u32| if index < count { index } else { index - count };
            let (first, last) = match back < side / 2 {
                true => ((at + side - back) % side, (at + side - back) % side + back + reach),
                false => (0, side - 1),
            };
            let last = if last < side { last / DISTRICT } else { count + (last - side) / DISTRICT };
            (first / DISTRICT..last + 1).take(count as usize).map(wrapped)
        };
        let (columns, rows) =
            (span(cell.x, self.torus.width, self.grid.0), span(cell.y, self.torus.height, self.grid.1));
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
            .flat_map(move |district| &self.districts[self.index(team, district)])
            .filter(move |lot| kinds(lot.kind))
            .map(move |&lot| (self.torus.gap(cell, lot.rect), lot))
            .filter(move |&(gap, _)| gap <= reach)
    }

    /// Those in the [`NEIGHBOURHOOD`] or, if it has none, all.
    #[inline]
    pub fn around(
        &self,
        team: TeamId,
        cell: Cell,
        kinds: impl Fn(BuildingKind) -> bool + Copy,
    ) -> impl Iterator<Item = (u32, IndexedBuilding)> {
        let is_local =
            self.is_worth_a_search(team, kinds) && self.within(team, cell, NEIGHBOURHOOD, kinds).next().is_some();
        let near = is_local.then(|| self.within(team, cell, NEIGHBOURHOOD, kinds));
        let all = self.by_kind[team.index()].iter().filter(move |&(kind, _)| !is_local && kinds(kind));
        let all = all.flat_map(|(_, lots)| lots).map(move |&lot| (self.torus.gap(cell, lot.rect), lot));
        near.into_iter().flatten().chain(all)
    }

    /// False if the neighbourhood is the whole map, or the team has no such building.
    #[inline]
    fn is_worth_a_search(&self, team: TeamId, kinds: impl Fn(BuildingKind) -> bool) -> bool {
        u32::from(self.torus.width.max(self.torus.height)) > 2 * NEIGHBOURHOOD
            && self.by_kind[team.index()].iter().any(|(kind, lots)| !lots.is_empty() && kinds(kind))
    }

    /// The nearest of those [`around`](Self::around) that suits, with its gap.
    #[inline]
    pub fn nearest(
        &self,
        team: TeamId,
        cell: Cell,
        kinds: impl Fn(BuildingKind) -> bool + Copy,
        suits: impl Fn(u32, IndexedBuilding) -> bool,
    ) -> Option<(u32, IndexedBuilding)> {
        let close =
            self.is_worth_a_search(team, kinds).then(|| self.nearest_within(team, (cell, CLOSE), kinds, &suits));
        close.flatten().or_else(|| nearest_of(self.around(team, cell, kinds), suits))
    }

    #[inline]
    pub fn nearest_within(
        &self,
        team: TeamId,
        (cell, reach): (Cell, u32),
        kinds: impl Fn(BuildingKind) -> bool,
        suits: impl Fn(u32, IndexedBuilding) -> bool,
    ) -> Option<(u32, IndexedBuilding)> {
        nearest_of(self.within(team, cell, reach, kinds), suits)
    }
}

/// It asks whether one suits only if that would be the nearest so far.
#[inline]
fn nearest_of(
    lots: impl Iterator<Item = (u32, IndexedBuilding)>,
    suits: impl Fn(u32, IndexedBuilding) -> bool,
) -> Option<(u32, IndexedBuilding)> {
    lots.fold(None, |best: Option<(u32, IndexedBuilding)>, (gap, lot)| {
        let is_nearer = best.is_none_or(|(least, other)| (gap, lot.id) < (least, other.id));
        if is_nearer && suits(gap, lot) { Some((gap, lot)) } else { best }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_search_finds_what_a_look_at_every_lot_would(
            (width, height) in (16u16..400, 16u16..400), (x, y, reach) in (0..400, 0..400, 0u32..210),
            rects in prop::collection::vec((0..400, 0..400, 1u16..=8), 0..80),
        ) {
            let torus = Torus::new(width, height);
            let (mut building_index, cell, mut expected) = (BuildingIndex::new(torus, 2), torus.wrap(x, y), Vec::new());
            for (id, (x, y, size)) in (0..).map(EmployerId).zip(rects) {
                let rect = Rect::new(torus.wrap(x, y), size);
                building_index.insert(TeamId(1), IndexedBuilding { id, kind: BuildingKind::Inn, rect });
                expected.extend((torus.gap(cell, rect) <= reach).then_some(id));
            }
            let mut found: Vec<EmployerId> = building_index.within(TeamId(1), cell, reach, |_| true).map(|(_, lot)| lot.id).collect();
            found.sort();
            prop_assert_eq!(found, expected);
        }
    }
}
