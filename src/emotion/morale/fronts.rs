//! Who faces whom: the warriors and towers in each district, and the strength around them.

use std::ops::Range;

use bevy_ecs::prelude::*;

use super::district::{District, SIDE};
use crate::base::{Cell, SpatialIndex, TeamId, Tick, Torus, UnitId};
use crate::colony::{Colony, Flag, FlagStance, Rules, Skill, Unit};

/// An enemy in sight is faced from this distance.
const ENGAGES: i64 = 12;
/// Strength counts in full up to the first of these distances, and not at all from the second.
const REACH: (i64, i64) = (12, 16);
/// How far the enemies' bearings agree, in thousandths, when they begin to flank and when they fully do.
const FLANKS: (i64, i64) = (900, 600);

/// A warrior that is out of doors.
pub struct Member {
    pub entity: Entity,
    pub id: UnitId,
    pub team: TeamId,
    pub cell: Cell,
    pub hit_points: i32,
    pub strength: i64,
    pub is_broken: bool,
    /// It has only just come out of the fog.
    pub is_sudden: bool,
    pub is_in_contact: bool,
    pub bearing: Option<[i8; 2]>,
    /// With the tick since which that has stood.
    pub flag: Option<(Flag, Tick)>,
}

/// One team's broken or unbroken warriors in one district, or one of its towers.
pub struct Knot {
    pub team: TeamId,
    pub cell: Cell,
    pub district: District,
    pub members: Range<usize>,
    pub is_broken: bool,
    pub is_in_contact: bool,
    strength: i64,
    sudden_strength: i64,
    /// The sum of its members' bearings, each as long as that one is strong.
    thrust: [i64; 2],
    is_feigning: bool,
}

/// What a knot is up against.
#[derive(Clone, Copy, Debug, Default)]
pub struct Front {
    /// The strength of its side, and of the enemy's, over the same reach.
    pub ours: i64,
    pub theirs: i64,
    pub enemy_warriors: u32,
    /// These three are shares, in thousandths.
    pub running: i64,
    pub flanked: i64,
    pub sudden: i64,
    /// The nearest enemy in its team's sight, the nearest of those that are fighting, and the nearest that feigns.
    pub enemy: Option<Cell>,
    pub fight: Option<Cell>,
    pub bait: Option<Cell>,
}

pub struct Knots {
    pub members: Vec<Member>,
    pub all: Vec<Knot>,
    /// Each one's place in `all`, at the corner of its district.
    places: SpatialIndex<usize>,
}

/// In a melee, what counts is the root of health times the damage done in a given time.
pub fn strength(hit_points: i32, (skill, rank): (u8, u8), rules: &Rules) -> i64 {
    let damage = (rules.combat.strength[usize::from(skill)] + i32::from(rank) - rules.units.warrior.armour).max(1);
    root(i64::from(hit_points.max(0)) * i64::from(damage) * i64::from(rules.speeds.strike[usize::from(skill)]))
}

/// Faster than `isqrt`. IEEE 754 fixes how a square root is rounded, so it is the same on every platform.
#[inline]
fn root(square: i64) -> i64 {
    (square as f64).sqrt() as i64
}

pub fn strength_of(unit: &Unit, rules: &Rules) -> i64 {
    strength(unit.hit_points, (unit.skill(Skill::Fighting), unit.rank), rules)
}

impl Knots {
    /// `towers` has each one's team, cell and strength, in a fixed order.
    pub fn new(torus: Torus, mut members: Vec<Member>, towers: impl Iterator<Item = (TeamId, Cell, i64)>) -> Self {
        let key = |it: &Member| (District::of(it.cell), it.team, it.is_broken);
        members.sort_by_cached_key(|it| (key(it), it.id));
        let (mut all, mut first) = (Vec::new(), 0);
        for together in members.chunk_by(|a, b| key(a) == key(b)) {
            let (district, team, is_broken) = key(&together[0]);
            // No district lies across the seam, so a plain mean will do.
            let mean = |of: fn(Cell) -> u16| {
                let sum: usize = together.iter().map(|it| usize::from(of(it.cell))).sum();
                ((2 * sum + together.len()) / (2 * together.len())) as u16
            };
            all.push(Knot {
                team,
                cell: Cell::new(mean(|cell| cell.x), mean(|cell| cell.y)),
                district,
                members: first..first + together.len(),
                is_broken,
                is_in_contact: together.iter().any(|it| it.is_in_contact),
                strength: together.iter().map(|it| it.strength).sum(),
                sudden_strength: together.iter().filter(|it| it.is_sudden).map(|it| it.strength).sum(),
                thrust: [0, 1].map(|axis| {
                    together.iter().filter_map(|it| Some(it.strength * i64::from(it.bearing?[axis]) / 100)).sum()
                }),
                is_feigning: together.iter().any(|it| it.flag.is_some_and(|it| it.0.stance == FlagStance::Feign)),
            });
            first += together.len();
        }
        all.extend(towers.map(|(team, cell, strength)| Knot {
            team,
            cell,
            district: District::of(cell),
            members: 0..0,
            is_broken: false,
            is_in_contact: false,
            strength,
            sudden_strength: 0,
            thrust: [0; 2],
            is_feigning: false,
        }));
        all.sort_by_key(|knot| knot.district);
        let places = SpatialIndex::new(torus, all.iter().map(|knot| knot.district.rect().corner).zip(0..));
        Self { members, all, places }
    }

    /// The places in `all` of those within so many districts.
    #[inline]
    pub fn near(&self, district: District, reach: u32) -> impl Iterator<Item = usize> {
        self.places.within(district.rect().corner, reach * u32::from(SIDE)).map(|&(_, index)| index)
    }

    pub fn front(&self, colony: Colony, knot: &Knot) -> Front {
        let (torus, team, mut front) = (colony.torus, &colony.teams[knot.team], Front::default());
        if !colony.occupancy.enemies_of(knot.team).any_in(torus.grow(knot.cell.into(), ENGAGES as u16)) {
            return front;
        }
        let (mut friends, mut pull, mut pressing) = (0, (0, 0), 0);
        let keep_nearest = |best: &mut Option<Cell>, cell: Cell, applies: bool| {
            let distance = |cell| (torus.distance_squared(knot.cell, cell), torus.offset(knot.cell, cell));
            *best = best.iter().copied().chain(applies.then_some(cell)).min_by_key(|&cell| distance(cell));
        };
        let tenths_between = |a: Cell, b: Cell| root(100 * i64::from(torus.distance_squared(a, b)));
        let is_seen = |other: &Knot| team.view.visible.get(other.cell) || tenths_between(knot.cell, other.cell) <= 50;
        let foes = self.near(knot.district, 3).map(|index| &self.all[index]);
        for foe in foes.filter(|it| team.fights(it.team) && !it.is_broken && it.strength > 0 && is_seen(it)) {
            let is_in_reach = tenths_between(knot.cell, foe.cell) < 10 * ENGAGES;
            keep_nearest(&mut front.enemy, foe.cell, is_in_reach);
            keep_nearest(&mut front.fight, foe.cell, is_in_reach && foe.is_in_contact);
            keep_nearest(&mut front.bait, foe.cell, is_in_reach && foe.is_feigning);
        }
        let Some(enemy) = front.enemy else { return front };
        // Both sides are counted around itself and around that enemy, so friends on the enemy's far side count too.
        let (dx, dy) = torus.offset(knot.cell, enemy);
        let between = District::of(torus.shift(knot.cell, (dx / 2, dy / 2)));
        for other in self.near(between, 5).map(|index| &self.all[index]) {
            let ((dx, dy), tenths) = (torus.offset(knot.cell, other.cell), tenths_between(knot.cell, other.cell));
            let nearest = tenths.min(tenths_between(enemy, other.cell));
            let weight = (1000 * (10 * REACH.1 - nearest) / (10 * (REACH.1 - REACH.0))).clamp(0, 1000);
            let (strength, heads) = (other.strength * weight / 1000, other.members.len() as i64 * weight);
            if !team.is_enemy(other.team) {
                // The broken weigh what they could do if they turned.
                front.ours += if other.is_broken && !knot.is_broken { 0 } else { strength };
                front.running += if other.is_broken && !knot.is_broken { heads } else { 0 };
                friends += heads;
            } else if team.fights(other.team) && !other.is_broken && strength > 0 {
                let is_seen = is_seen(other);
                front.theirs += strength;
                front.enemy_warriors += other.members.len() as u32;
                front.sudden += if is_seen { other.sudden_strength * weight } else { 0 };
                let [x, y] = if other.members.is_empty() {
                    [-dx, -dy].map(|it| other.strength * 10 * i64::from(it) / tenths.max(10))
                } else {
                    other.thrust
                };
                let (length, toward_it) = (root(x * x + y * y), -(x * i64::from(dx) + y * i64::from(dy)));
                // Those that have their backs to it are not on its flank.
                if is_seen && (tenths <= 20 || 100 * toward_it > 3 * length * tenths) {
                    (pull, pressing) =
                        ((pull.0 + x * weight / 1000, pull.1 + y * weight / 1000), pressing + length * weight / 1000);
                }
            }
        }
        // Enemies that came from one side push the same way, and those from two sides cancel out.
        let agreement = 1000 * root(pull.0 * pull.0 + pull.1 * pull.1) / pressing.max(1);
        let weight_of_numbers = (2000 * pressing / front.ours.max(1)).min(1000);
        front.flanked =
            (1000 * (FLANKS.0 - agreement) / (FLANKS.0 - FLANKS.1)).clamp(0, 1000) * weight_of_numbers / 1000;
        front.sudden = front.sudden / front.theirs.max(1) * (1000 * front.theirs / front.ours.max(1)).min(1000) / 1000;
        front.running = 1000 * front.running / friends.max(1);
        front
    }
}
