//! Carrying granted goals out as orders, and watching how they go: retry, repair or abandon.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::situation::Situation;
use super::{Campaign, Goal, Intel, THINK_PERIOD, farming, siting, towns};
use crate::base::{Cell, EmployerId, Rect, TICKS_PER_MINUTE, Tick};
use crate::colony::{AreaKind, BuildingKind, Flag, FlagKind, Order, Priority, Project, Shortage, UnitKind};
use crate::emotion::Lever;

/// A site that has workers' attention and still gets no load for this long is given up.
const SITE_PATIENCE: Tick = 2000;
/// A goal that failed is not tried again for this long.
const RETRY: Tick = 1000;
const FARM_PERIOD: Tick = 400;
/// It puts a flag that went astray right after this long.
const FUMBLE: Tick = 150;
/// A town with no building this near to its middle is lost.
const TOWN_RADIUS: u32 = 14;
const MOST_ORDERS_IN_HAND: u32 = 30;

#[derive(Clone, Debug)]
pub(super) enum Task {
    Build(BuildingKind),
    Staff {
        employer: EmployerId,
        wanted: u8,
        priority: Priority,
    },
    /// Gives a kind of unit this weight in every swarm's mix.
    Breed(UnitKind, u32),
    /// Keeps up the flag that serves a goal. A flag that no task keeps up is taken down.
    Flag {
        role: Goal,
        flag: Flag,
        wanted: u8,
    },
    /// Leaves a goal's flag as it is.
    KeepFlag(Goal),
    Farm,
    Guard(Cell),
    FoundTown,
    Pull(Lever),
    Taunt,
    Order(Order),
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plans {
    pub campaign: Campaign,
    pub intel: Intel,
    /// In thousandths of an order.
    allowance: u32,
    /// The flag that serves each goal.
    flags: BTreeMap<Goal, Raised>,
    /// The loads that each site had, and since when.
    sites: BTreeMap<EmployerId, (u32, Tick)>,
    resting: BTreeMap<Goal, Tick>,
    /// When it last looked for a site and found none.
    pub(super) cramped_at: Option<Tick>,
    /// When a site last wanted something that no worker could reach.
    pub(super) cut_off_at: Option<Tick>,
    pub(super) guard_post: Option<Cell>,
    /// The first inn of each town that it has founded.
    #[serde(default)]
    pub(super) outposts: Vec<Cell>,
    /// It founds no town before this.
    #[serde(default)]
    pub(super) founds_at: Tick,
    #[serde(skip)]
    abandoned: Vec<EmployerId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Raised {
    meant: Flag,
    landed: Cell,
    /// When it was last put somewhere.
    #[serde(default)]
    since: Tick,
    /// `None` between the order and the flag.
    employer: Option<EmployerId>,
}

/// What comes of one round of thinking.
#[derive(Debug, Default)]
pub(super) struct PlannedOrders {
    pub orders: Vec<Order>,
    pub levers: Vec<Lever>,
    pub taunts: bool,
    /// The farthest that anything landed from where it was aimed.
    pub worst_miss: u32,
}

impl PlannedOrders {
    /// Where something aimed at a cell lands: on any open ground in a circle that grows with anger.
    fn aim(&mut self, situation: &Situation, at: Cell) -> Cell {
        let (torus, radius) = (situation.colony.torus, situation.emotion_effects.scatter);
        let land = situation.colony.land;
        let ground = || {
            torus.disc(at, radius).filter(|&cell| cell == at || !land.water().get(cell) && !land.covered().get(cell))
        };
        let pick = situation.dice(torus.index(at) as u32).below(ground().count() as u32);
        let landed = ground().nth(pick as usize).unwrap_or(at);
        self.worst_miss = self.worst_miss.max(torus.distance(at, landed));
        landed
    }
}

impl Task {
    /// What is left of a task for which there is no order to spare.
    pub fn as_it_stands(&self) -> Option<Self> {
        match *self {
            Self::Flag { role, .. } => Some(Self::KeepFlag(role)),
            _ => None,
        }
    }
}

impl Plans {
    pub(super) fn orders_in_hand(&self) -> u32 {
        self.allowance / 1000
    }

    /// Only swimmers can reach the enemy, and it has no pool. So a pool has the first claim on room and wood.
    pub(super) fn is_marooned(&self, situation: &Situation) -> bool {
        let mut pools = situation.all(BuildingKind::Pool).map(|(_, pool)| pool.works);
        self.campaign.way.is_some_and(|way| way.mobility.swims)
            && situation.doctrine.priority(Goal::BuildPool) > 0
            && pools.all(|works| works.is_some_and(|it| it.project == Project::New))
    }

    pub(super) fn is_resting(&self, goal: Goal) -> bool {
        self.resting.contains_key(&goal)
    }

    pub(super) fn rest(&mut self, goal: Goal, until: Tick) {
        self.resting.insert(goal, until);
    }

    pub(super) fn flag(&self, role: Goal) -> Option<(Flag, EmployerId)> {
        self.flags.get(&role).and_then(|raised| Some((raised.meant, raised.employer?)))
    }

    /// Forgets the towns that it has lost, and gives those that it has.
    pub(super) fn towns(&mut self, situation: &Situation) -> Vec<Rect> {
        let (torus, home) = (situation.colony.torus, situation.home);
        let stands = |&cell: &Cell| situation.buildings.iter().any(|(_, it)| torus.gap(cell, it.rect) <= TOWN_RADIUS);
        self.outposts.retain(|cell| stands(cell) && torus.gap(*cell, home) > TOWN_RADIUS);
        [home].into_iter().chain(self.outposts.iter().map(|&cell| cell.into())).collect()
    }

    /// Catches up with what became of its orders.
    pub(super) fn review(&mut self, situation: &Situation) {
        let now = situation.now;
        let earned =
            situation.difficulty.scale(situation.doctrine.orders_per_minute) * 1000 * THINK_PERIOD / TICKS_PER_MINUTE;
        let earned = (i64::from(earned) + situation.emotion_effects.pace.of(earned.into())).max(0) as u32;
        self.allowance = (self.allowance + earned).min(1000 * MOST_ORDERS_IN_HAND);
        self.intel.update(situation);
        self.resting.retain(|_, &mut until| until > now);

        let mut unclaimed = situation.flags.clone();
        unclaimed.retain(|(employer, _)| self.flags.values().all(|raised| raised.employer != Some(employer.id)));
        self.flags.retain(|_, Raised { meant, landed, employer: id, .. }| {
            if id.is_none() {
                let planted = unclaimed.iter().position(|(_, flag)| (flag.kind, flag.cell) == (meant.kind, *landed));
                *id = planted.map(|index| unclaimed.remove(index).0.id);
            }
            id.is_some_and(|id| situation.employer(id).is_some())
        });

        let before = std::mem::take(&mut self.sites);
        for &(employer, building) in &situation.buildings {
            let Some(works) = building.works else { continue };
            let unchanged =
                before.get(&employer.id).filter(|&&(loads, _)| loads == works.delivered() && employer.wanted > 0);
            let since = unchanged.map_or(now, |&(_, since)| since);
            self.sites.insert(employer.id, (works.delivered(), since));
            if matches!(employer.shortage, Some(Shortage::NoSource(_))) && since + SITE_PATIENCE / 4 < now {
                self.cut_off_at = Some(now);
            }
            if since + SITE_PATIENCE < now {
                self.abandoned.push(employer.id);
                let goal = if works.project == Project::Repair {
                    Goal::Repair
                } else {
                    Goal::to_raise(building.kind, building.level)
                };
                self.rest(
                    goal,
                    now + if building.kind == BuildingKind::Inn && building.level == 1 { 0 } else { 2 * RETRY },
                );
            }
        }
    }

    /// The orders that a task would take; none if things are already so.
    pub(super) fn orders_for(&self, situation: &Situation, task: &Task) -> u32 {
        let differs = |id, wanted, priority| {
            situation.employer(id).is_some_and(|it| (it.wanted, it.priority) != (wanted, priority))
        };
        match *task {
            Task::Staff { employer, wanted, priority } => differs(employer, wanted, priority).into(),
            Task::Flag { role, flag, wanted } => self.flag(role).map_or(1, |(old, employer)| {
                u32::from(old != flag) + u32::from(differs(employer, wanted, flag_priority(role)))
            }),
            Task::Breed(..) | Task::KeepFlag(_) => 0,
            Task::Farm => 4,
            Task::Guard(_) => 2,
            Task::Build(_) | Task::FoundTown | Task::Pull(_) | Task::Taunt | Task::Order(_) => 1,
        }
    }

    pub(super) fn carry_out(&mut self, situation: &Situation, tasks: Vec<Task>) -> PlannedOrders {
        let mut given = PlannedOrders {
            orders: self.abandoned.drain(..).map(Order::StopWorks).collect(),
            ..PlannedOrders::default()
        };
        let (mut weights, mut kept, mut has_built) = ([0; 3], Vec::new(), false);
        for task in tasks {
            match task {
                // A second site could be chosen on top of the first, which is not yet on the map.
                Task::Build(_) | Task::FoundTown if has_built => {}
                Task::FoundTown => {
                    let site = towns::choose_site(situation);
                    given.orders.extend(site.map(|corner| Order::Build { kind: BuildingKind::Inn, corner }));
                    self.outposts.extend(site);
                    (self.founds_at, has_built) = (situation.now + RETRY, site.is_some());
                }
                Task::Build(kind) => has_built = self.build(situation, kind, &mut given.orders),
                Task::Staff { employer, wanted, priority } => {
                    set_staff(situation, employer, wanted, priority, &mut given.orders)
                }
                Task::Breed(kind, weight) => weights[kind.place_in_mix()] = weight,
                Task::Flag { role, flag, wanted } => {
                    kept.push(role);
                    self.raise_flag(situation, role, flag, wanted, &mut given);
                }
                Task::KeepFlag(role) => kept.push(role),
                Task::Farm => {
                    self.rest(Goal::Farm, situation.now + FARM_PERIOD);
                    given.orders.extend(farming::tend(situation));
                }
                Task::Guard(cell) => {
                    self.guard_post = Some(cell);
                    given.orders.extend(farming::repaint(
                        situation,
                        AreaKind::Guard,
                        situation.colony.torus.disc(cell, 4),
                    ));
                }
                Task::Pull(Lever::Rally(cell)) => {
                    let landed = given.aim(situation, cell);
                    given.levers.push(Lever::Rally(landed));
                }
                Task::Pull(lever) => given.levers.push(lever),
                Task::Taunt => given.taunts = true,
                Task::Order(order) => given.orders.push(order),
            }
        }
        self.flags.retain(|role, _| kept.contains(role));
        let is_wanted = |id| self.flags.values().any(|raised| raised.employer == Some(id));
        given.orders.extend(
            situation.flags.iter().map(|(employer, _)| employer.id).filter(|&id| !is_wanted(id)).map(Order::Remove),
        );
        let spare = self.orders_in_hand().saturating_sub(given.orders.len() as u32);
        given.orders.extend(set_mix(situation, weights).take(spare as usize));
        let spent = (given.orders.len() + given.levers.len()) as u32 + u32::from(given.taunts);
        self.allowance = self.allowance.saturating_sub(1000 * spent);
        given
    }

    fn build(&mut self, situation: &Situation, kind: BuildingKind, orders: &mut Vec<Order>) -> bool {
        let site = siting::choose(situation, kind, self.guard_post);
        match site {
            Some(corner) => orders.push(Order::Build { kind, corner }),
            None => {
                self.cramped_at = if kind == BuildingKind::Wall { self.cramped_at } else { Some(situation.now) };
                let spare = |kind| situation.working(kind).skip(1).last().map(|(employer, _)| employer.id);
                let spare = spare(BuildingKind::Swarm).or_else(|| spare(BuildingKind::Barracks));
                match spare.filter(|_| kind == BuildingKind::Pool && self.is_marooned(situation)) {
                    Some(building) => orders.push(Order::Remove(building)),
                    None => self.rest(Goal::to_raise(kind, 1), situation.now + RETRY / 2),
                }
            }
        }
        site.is_some()
    }

    fn raise_flag(&mut self, situation: &Situation, role: Goal, meant: Flag, wanted: u8, given: &mut PlannedOrders) {
        let standing = self.flag(role);
        let is_new = standing.is_none_or(|(old, _)| old != meant);
        let is_astray =
            self.flags.get(&role).is_some_and(|it| it.landed != meant.cell && it.since + FUMBLE <= situation.now);
        if is_new || is_astray {
            let landed =
                if meant.kind == FlagKind::War && is_new { given.aim(situation, meant.cell) } else { meant.cell };
            let (flag, employer) = (Flag { cell: landed, ..meant }, standing.map(|(_, employer)| employer));
            given.orders.push(
                employer.map_or(Order::PlantFlag { flag, wanted }, |employer| Order::ChangeFlag { employer, flag }),
            );
            self.flags.insert(role, Raised { meant, landed, since: situation.now, employer });
        }
        if let Some((_, employer)) = standing {
            set_staff(situation, employer, wanted, flag_priority(role), &mut given.orders);
        }
    }
}

fn flag_priority(role: Goal) -> Priority {
    if role == Goal::Defend { Priority::High } else { Priority::Medium }
}

fn set_staff(situation: &Situation, employer: EmployerId, wanted: u8, priority: Priority, orders: &mut Vec<Order>) {
    if situation.employer(employer).is_some_and(|it| (it.wanted, it.priority) != (wanted, priority)) {
        orders.push(Order::Staff { employer, wanted, priority });
    }
}

/// Coarse steps keep small changes of mind from using up orders.
fn set_mix(situation: &Situation, weights: [u32; 3]) -> impl Iterator<Item = Order> {
    let largest = weights.into_iter().max().unwrap_or(0).max(1);
    let mix = weights.map(|weight| (weight * 4).div_ceil(largest) as u8);
    let swarms = situation.working(BuildingKind::Swarm).filter(move |(_, swarm)| swarm.mix != mix);
    swarms.map(move |(employer, _)| Order::Breed { employer: employer.id, mix })
}
