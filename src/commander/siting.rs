//! Choosing where a building goes.

use super::routes::{Mobility, passable};
use super::situation::Situation;
use crate::base::{Bits, Cell, Rect};
use crate::colony::{BuildingKind, Colony, FieldPool, FlowField};
use crate::map::Resource;

/// The farthest from its town that it builds, in steps.
const REACH: i32 = 36;
/// Once it has found a site, it looks this many steps farther for a better one.
const LOOK_ON: i32 = 10;
/// It builds no nearer than this to an enemy's building, nor nearer to one than to home.
const ENEMY_GAP: u32 = 12;
/// It builds around no more than this many swarms, the oldest.
const MOST_HUBS: usize = 8;
/// It looks for room in no more than this many towns.
const MOST_TRIES: usize = 3;

/// The best top-left cell that its workers can walk to. `front` is where it expects the enemy.
pub(super) fn choose(situation: &Situation, kind: BuildingKind, front: Option<Cell>) -> Option<Cell> {
    if kind == BuildingKind::Wall {
        return wall_site(situation);
    } else if situation.towns.len() <= 1 {
        let swarms = situation.working(BuildingKind::Swarm).map(|(_, swarm)| swarm.rect).take(MOST_HUBS);
        return choose_around(situation, kind, front, &[situation.home].into_iter().chain(swarms).collect::<Vec<_>>());
    }
    let neediest = match kind {
        BuildingKind::Inn => situation.census.unfed_at.map(|(_, cell)| situation.town_nearest(cell)),
        BuildingKind::Tower => Some(situation.frontier()),
        _ => None,
    };
    let mut towns: Vec<Rect> = situation.towns.iter().rev().copied().collect();
    towns.sort_by_cached_key(|&town| (Some(town) != neediest, situation.count_in(town, kind)));
    towns.into_iter().take(MOST_TRIES).find_map(|town| choose_around(situation, kind, front, &[town]))
}

/// The first of the `hubs` is the town's middle.
fn choose_around(situation: &Situation, kind: BuildingKind, front: Option<Cell>, hubs: &[Rect]) -> Option<Cell> {
    let Colony { torus, land, rules, .. } = situation.colony;
    let mut open = passable(situation, Mobility::default());
    open.keep(&situation.team.view.known);
    let mut lawn = open.clone();
    lawn.keep(land.grass());
    let mut roads = passable(situation, Mobility { swims: situation.has_settlers(), digs: false });
    roads.keep(&situation.team.view.known);

    let enemies = situation.enemy_buildings().map(|(_, sighting)| sighting.rect).collect();
    let mut scorer = SiteScorer { situation, kind, front, middle: hubs[0], open: &open, lawn: &lawn, enemies };
    let (mut flood, mut field_pool, mut dice) =
        (FlowField::new(torus), FieldPool::default(), situation.dice(kind as u32));
    hubs.iter().for_each(|&hub| flood.sow(hub, |_| u64::MAX, &mut field_pool));
    let size = rules.level(kind, 1).size;
    let (mut best, mut last_step) = (None, REACH);
    for step in 1..=REACH {
        if step > last_step || !flood.spread(&roads, &mut field_pool) {
            break;
        }
        for cell in flood.front_within(&lawn) {
            let back = -i32::from(size / 2);
            let rect = Rect::new(torus.shift(cell, (back, back)), size);
            let Some(merit) = scorer.merit(rect).map(|merit| merit - 3 * step + dice.below(4) as i32) else { continue };
            if best.is_none_or(|(most, _)| merit > most)
                && situation.colony.check_site(situation.team.id, kind, rect.corner).is_ok()
            {
                best = Some((merit, rect.corner));
                // Food is worth a longer search, since the best fields may lie far off.
                let look_on =
                    if matches!(kind, BuildingKind::Inn | BuildingKind::Swarm) { 2 * LOOK_ON } else { LOOK_ON };
                last_step = step + look_on;
            }
        }
    }
    best.map(|(_, corner)| corner)
}

struct SiteScorer<'a> {
    situation: &'a Situation<'a>,
    kind: BuildingKind,
    front: Option<Cell>,
    middle: Rect,
    open: &'a Bits,
    /// Open grass.
    lawn: &'a Bits,
    /// Known enemy buildings. One that spoils a site moves forward, since it is likely to spoil the next.
    enemies: Vec<Rect>,
}

impl SiteScorer<'_> {
    fn merit(&mut self, rect: Rect) -> Option<i32> {
        let (situation, Colony { torus, occupancy, rules, .. }) = (self.situation, self.situation.colony);
        if !self.lawn.all_in(rect) || occupancy.built().any_in(torus.grow(rect, 1)) || self.cuts_a_path(rect) {
            return None;
        }
        let centre = torus.centre(rect);
        let least_gap = ENEMY_GAP.max(torus.gap(centre, self.middle));
        if let Some(index) = self.enemies.iter().position(|&enemy| torus.gap(centre, enemy) < least_gap) {
            self.enemies[..=index].rotate_right(1);
            return None;
        }
        let growth = (rules.level(self.kind, rules.top_level(self.kind)).size - rect.size).div_ceil(2);
        let elbow_room = 12 * i32::from(self.open.all_in(torus.grow(rect, 1)))
            + 14 * i32::from(!occupancy.built().any_in(torus.grow(rect, 2)))
            + 14 * i32::from(
                growth > 0
                    && self.lawn.all_in(torus.grow(rect, growth))
                    && !occupancy.built().any_in(torus.grow(rect, growth + 1)),
            );
        let wheat = |reach| situation.known_near(Resource::Wheat, rect, reach) as i32;
        let others = |kind, reach| {
            occupancy.building_index().within(situation.team.id, centre, reach, |it| it == kind).count() as i32
        };
        let purpose = match self.kind {
            BuildingKind::Inn | BuildingKind::Swarm => {
                let watered = situation.colony.land.water().count_in(torus.grow(rect, 10)).min(60) as i32;
                let field = 3 * wheat(3).min(10) + wheat(6).min(40) + wheat(11).min(120) / 2;
                let rivals = 2 * others(BuildingKind::Swarm, 9) + others(BuildingKind::Inn, 9);
                field * (60 + watered) / (80 + 12 * rivals) * 2
            }
            BuildingKind::Tower => {
                let from_front = self.front.map_or(0, |front| torus.distance(front, centre) as i32);
                -7 * from_front - 25 * others(BuildingKind::Tower, 3) - wheat(2)
            }
            _ => -3 * wheat(4).min(15) - 2 * situation.known_near(Resource::Wood, rect, 2).min(10) as i32,
        };
        Some(elbow_room + purpose - if self.kind == BuildingKind::Tower { 0 } else { situation.dread_at(centre) })
    }

    /// Whether the open ground around a footprint is in more than one piece, or mostly closed.
    fn cuts_a_path(&self, rect: Rect) -> bool {
        let torus = self.situation.colony.torus;
        let (around, last) = (torus.grow(rect, 1), i32::from(rect.size) + 1);
        if self.open.all_in(around) {
            return false;
        }
        let sides = [((0, 0), (1, 0)), ((last, 0), (0, 1)), ((last, last), (-1, 0)), ((0, last), (0, -1))];
        let ring = sides.into_iter().flat_map(|((x, y), (dx, dy))| (0..last).map(move |n| (x + n * dx, y + n * dy)));
        let open: Vec<bool> = ring.map(|offset| self.open.get(torus.shift(around.corner, offset))).collect();
        let pieces = (0..open.len()).filter(|&index| open[index] && !open[(index + 1) % open.len()]).count();
        pieces > 1 || 2 * open.iter().filter(|&&is_open| is_open).count() < open.len()
    }
}

/// A block that shields a tower on the enemy's side, and leaves it room to be supplied.
fn wall_site(situation: &Situation) -> Option<Cell> {
    let Colony { torus, occupancy, land, .. } = situation.colony;
    let enemy = situation.nearest_enemy(situation.home.corner)?.corner;
    let blocks = situation.working(BuildingKind::Tower).flat_map(|(_, tower)| {
        let faces_enemy = move |&cell: &Cell| {
            let ((x, y), (ex, ey)) = (torus.offset(tower.rect.corner, cell), torus.offset(tower.rect.corner, enemy));
            (2 * x - 1) * ex + (2 * y - 1) * ey > 0
        };
        let has_a_lane = move |&cell: &Cell| {
            let mut outside = torus.ring(cell.into(), 1).filter(|&near| torus.gap(near, tower.rect) > 1);
            outside.all(|near| !occupancy.built().get(near) && !land.covered().get(near) && !land.water().get(near))
        };
        torus.ring(tower.rect, 1).filter(faces_enemy).filter(has_a_lane)
    });
    let mut free =
        blocks.filter(|&cell| situation.colony.check_site(situation.team.id, BuildingKind::Wall, cell).is_ok());
    free.next()
}
