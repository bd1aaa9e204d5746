//! Founding new towns across a large map, each a march nearer to the enemy.

use super::routes::{Mobility, passable};
use super::situation::Situation;
use crate::base::{Cell, Rect};
use crate::colony::{BuildingKind, Colony, FieldPool, FlowField};
use crate::map::Resource;

/// On a map with a side this long, one town cannot reach or use it all.
const LARGE: u16 = 160;
pub(super) const MOST_TOWNS: usize = 12;
/// A new town lies at least this far from the others, and at most this many steps from one.
const APART: u32 = 26;
const MARCH: u32 = 60;
/// And at least this far from an enemy's building.
const ENEMY_GAP: u32 = 40;
/// A town has this much wheat within reach of its first inn, and trees within `HAUL`.
const FIELD: (u32, u16) = (8, 7);
const HAUL: u16 = 24;
/// Fields are lean with less wheat than this within this reach of its towns.
const LEAN: (u32, u16) = (22, 13);
/// It supposes that an enemy could be in this many places along each side of the map.
const GUESSES: u16 = 8;

impl Situation<'_> {
    pub fn is_on_a_large_map(&self) -> bool {
        self.colony.torus.width.max(self.colony.torus.height) >= LARGE
    }

    /// The fields around its towns are all but gone.
    pub fn has_lean_fields(&self) -> bool {
        self.towns.iter().map(|&town| self.known_near(Resource::Wheat, town, LEAN.1)).sum::<u32>() < LEAN.0
    }

    /// Most of what it knows around its home is water, so a road through unknown ground is not to be counted on.
    pub fn is_on_an_island(&self) -> bool {
        let (known, around) = (&self.team.view.known, self.colony.torus.grow(self.home, HAUL));
        2 * self.colony.land.water().count_shared_in(known, around) > known.count_in(around)
    }

    pub fn town_nearest(&self, cell: Cell) -> Rect {
        self.towns.iter().copied().min_by_key(|&town| self.colony.torus.gap(cell, town)).unwrap_or(self.home)
    }

    /// The nearest enemy that it knows of, or else the farthest ground that it has not seen.
    pub fn bearing(&self) -> Cell {
        let (torus, home) = (self.colony.torus, self.home.corner);
        let gap_to_a_town = |rect: &Rect| torus.gap(rect.corner, self.town_nearest(rect.corner));
        let known = self.enemy_buildings().map(|(_, it)| it.rect).min_by_key(gap_to_a_town).map(|rect| rect.corner);
        let guess = || {
            let (across, down) = (i32::from(torus.width / 2), i32::from(torus.height / 2));
            let rows = (0..torus.height).step_by((torus.height / GUESSES).into());
            let shifts = rows.flat_map(|y| {
                (0..torus.width)
                    .step_by((torus.width / GUESSES).into())
                    .map(move |x| (across + i32::from(x), down + i32::from(y)))
            });
            let unseen = shifts.map(|shift| torus.shift(home, shift)).filter(|&cell| !self.team.view.known.get(cell));
            unseen.max_by_key(|&cell| torus.distance_squared(home, cell))
        };
        known.or_else(guess).unwrap_or(home)
    }

    /// Its town nearest to its bearing.
    pub fn frontier(&self) -> Rect {
        if self.towns.len() > 1 { self.town_nearest(self.bearing()) } else { self.home }
    }

    /// How many of a kind of building, sites included, are nearer to this town than to any other.
    pub fn count_in(&self, town: Rect, kind: BuildingKind) -> usize {
        self.all(kind).filter(|(_, it)| self.town_nearest(it.rect.corner) == town).count()
    }
}

/// The top-left cell of a new town's first inn.
pub(super) fn choose_site(situation: &Situation) -> Option<Cell> {
    let (Colony { torus, land, rules, .. }, bearing) = (situation.colony, situation.bearing());
    let mut roads = passable(situation, Mobility { swims: situation.has_settlers(), digs: false });
    roads.keep(&situation.team.view.known);
    let mut lawn = roads.clone();
    lawn.keep(land.grass());
    let (mut flood, mut field_pool) = (FlowField::new(torus), FieldPool::default());
    situation.towns.iter().for_each(|&town| flood.sow(town, |_| u64::MAX, &mut field_pool));
    let enemies: Vec<Rect> = situation.enemy_buildings().map(|(_, it)| it.rect).collect();
    // With its fields gone, it wants the nearest good ones, wherever the enemy is.
    let is_lean = situation.has_lean_fields();
    let bearing = if is_lean { situation.home.corner } else { bearing };
    let merit = |cell: Cell| {
        let rect = Rect::new(cell, rules.level(BuildingKind::Inn, 1).size);
        let is_fit = lawn.all_in(rect)
            && roads.count_in(torus.grow(rect, 1)) >= 12
            && situation.known_near(Resource::Wheat, rect, FIELD.1) >= FIELD.0
            && torus.gap(cell, situation.town_nearest(cell)) >= if is_lean { APART * 3 / 5 } else { APART }
            && situation.known_near(Resource::Wood, rect, HAUL) > 0
            && enemies.iter().all(|&enemy| torus.gap(cell, enemy) >= if is_lean { ENEMY_GAP / 2 } else { ENEMY_GAP })
            && situation.colony.check_site(situation.team.id, BuildingKind::Inn, cell).is_ok();
        let field = || {
            situation.known_near(Resource::Wheat, rect, 12).min(60)
                + land.water().count_in(torus.grow(rect, 10)).min(40)
        };
        is_fit.then(|| i64::from(field()) / 3 - i64::from(torus.distance_squared(cell, bearing).isqrt()))
    };
    let mut best = None;
    for _ in 0..MARCH {
        flood.spread(&roads, &mut field_pool);
        best = flood.front_within(&lawn).filter_map(|cell| Some((merit(cell)?, cell))).chain(best).max();
    }
    best.map(|(_, cell)| cell)
}
