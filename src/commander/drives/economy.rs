//! The drives for food, growth, land and luxury.

use super::{DriveRequests, Price, Task, shortfall};
use crate::base::{Cell, Milli, Rect, Tick};
use crate::colony::{BuildingKind, Colony, Flag, FlagKind, Order, Priority, Shortage, UnitKind};
use crate::commander::Goal;
use crate::commander::routes::route;
use crate::commander::towns::MOST_TOWNS;
use crate::map::Resource;

/// It plans inns for the units that will be born while one is built.
const UNBORN: u32 = 5;
/// The walk to an inn, in ticks, during which a booked place serves nobody.
const WALK_TO_INN: u32 = 200;
/// A want of room is remembered for this long.
const CRAMPED_FOR: Tick = 1000;
/// Even in a rush it breeds workers until it has this many.
const FEWEST_WORKERS: u32 = 11;
const CLEARERS: u8 = 3;
const FEAST_REACH: u16 = 22;

impl DriveRequests<'_> {
    pub(super) fn food(&mut self) {
        let (situation, rules) = (self.situation, self.situation.colony.rules);
        let census = situation.census;
        let first_level = rules.level(BuildingKind::Inn, 1).visit + WALK_TO_INN;
        let mut feeds = 0;
        for (employer, inn) in situation.all(BuildingKind::Inn) {
            let (plan, wheat) = (inn.plan(rules), u32::from(inn.stock[Resource::Wheat]));
            let places = u32::from(plan.places) * first_level * 1000 / (plan.visit + WALK_TO_INN);
            let is_far = situation.known_near(Resource::Wheat, inn.rect, 7) < 8;
            let is_dead = wheat == 0 && matches!(employer.shortage, Some(Shortage::NoSource(Resource::Wheat)));
            feeds += if is_dead { 0 } else { places / if is_far && wheat < 2 { 2 } else { 1 } };
            if inn.works.is_none() {
                let empty = shortfall(wheat, plan.stores.wheat.into());
                self.feel(empty / 2);
                let wanted = plan.staff.max(1)
                    + u8::from(is_far) * (1 + inn.level / 2)
                    + u8::from(empty > 70 && census.workers > 20);
                let workers = if employer.wanted == wanted { employer.asks } else { wanted };
                let task = Task::Staff { employer: employer.id, wanted, priority: Priority::High };
                self.ask(Goal::StockInns, task, Price { workers: workers.into(), ..Price::default() });
            }
        }
        let fed = situation.doctrine.economy.units_per_inn_place.of(feeds.into()) as u32 / 1000;
        let mouths = self.want(census.units + UNBORN + census.units / 10);
        self.feel(shortfall(fed, mouths).max(400 * census.unfed / census.units.max(1)));
        let sites = situation.all(BuildingKind::Inn).filter(|(_, inn)| inn.works.is_some()).count() as u32;
        let all_full = situation
            .working(BuildingKind::Inn)
            .filter(|(_, inn)| inn.stock[Resource::Wheat] > inn.booked.into())
            .count()
            * 2
            > situation.working(BuildingKind::Inn).count();
        if (fed < mouths || census.unfed > 2 && all_full && sites == 0) && sites <= census.workers / 25 {
            // Nothing may keep an inn waiting for room.
            self.ask(Goal::BuildInn, Task::Build(BuildingKind::Inn), Price { workers: 1, ..Price::default() });
        }
        if census.unfed == 0 && situation.working(BuildingKind::Inn).count() > 2 {
            self.upgrade(BuildingKind::Inn);
        }
    }

    pub(super) fn growth(&mut self) {
        let (situation, economy) = (self.situation, &self.situation.doctrine.economy);
        let census = situation.census;
        let wanted = self.want(situation.for_all_towns(situation.ambition(&economy.workers)));
        // With many idle it wants no more mouths, but only once it is past needing every hand.
        let has_spare_hands = census.workers > 40 && census.idle_workers * 3 > census.workers;
        if !has_spare_hands && (census.workers < FEWEST_WORKERS || !self.is_rushed()) {
            self.breed(Goal::BreedWorkers, UnitKind::Worker, census.workers, wanted);
        }
        let wants_births = census.workers < wanted && !has_spare_hands
            || (situation.warriors.len() as u32) < self.warriors_wanted()
            || census.explorers < self.explorers_wanted();
        for (employer, swarm) in situation.working(BuildingKind::Swarm) {
            let is_far = situation.known_near(Resource::Wheat, swarm.rect, 7) < 8;
            let wanted = if wants_births { economy.swarm_staff + 2 * u8::from(is_far) } else { 1 };
            let workers = if employer.wanted == wanted { employer.asks } else { wanted }.into();
            let task = Task::Staff { employer: employer.id, wanted, priority: Priority::Medium };
            self.ask(Goal::StockSwarms, task, Price { workers, wheat: workers, ..Price::default() });
        }
        let is_building_one = situation.all(BuildingKind::Swarm).any(|(_, swarm)| swarm.works.is_some());
        if !is_building_one
            && situation.towns[1..].iter().any(|&town| situation.count_in(town, BuildingKind::Swarm) == 0)
        {
            self.ask(Goal::BuildSwarm, Task::Build(BuildingKind::Swarm), Price { workers: 2, ..Price::default() });
        }
        // Another swarm adds nothing while those that it has are short of wheat.
        let at_capacity = situation.working(BuildingKind::Swarm).all(|(_, swarm)| swarm.ready_at.is_some());
        if wants_births && (at_capacity && !self.is_outmatched() || !situation.has(BuildingKind::Swarm)) {
            self.fill_quota(BuildingKind::Swarm, u32::from(census.workers > 0));
        }
    }

    pub(super) fn breed(&mut self, goal: Goal, kind: UnitKind, have: u32, wanted: u32) {
        if have < wanted {
            self.feel(shortfall(have, wanted));
            let weight = (10 + shortfall(have, wanted))
                * (i16::from(self.situation.doctrine.priority(goal)) + self.shift()).max(1) as u32;
            let weight = if kind == UnitKind::Warrior && self.is_outmatched() { 3 * weight } else { weight };
            self.ask(goal, Task::Breed(kind, weight), Price::default());
        }
    }

    pub(super) fn land(&mut self) {
        let situation = self.situation;
        if self.pursues(Goal::Farm) {
            self.ask(Goal::Farm, Task::Farm, Price::default());
        }
        self.feel(shortfall(situation.known_near(Resource::Wheat, situation.home, 20), situation.census.units));
        if self.wants_a_town() {
            self.feel(60);
            self.ask(Goal::BuildInn, Task::FoundTown, Price { workers: 2, ..Price::default() });
        }
        let is_cramped = self.plans.cramped_at.is_some_and(|when| situation.now < when + CRAMPED_FOR);
        let clearing = self
            .overgrown_lane()
            .map(|cell| (cell, 1))
            .or_else(|| self.nearest_thicket().filter(|_| is_cramped).map(|cell| (cell, 3)));
        if let Some((cell, radius)) = clearing {
            self.feel(80);
            let flag = Flag { radius, ..Flag::new(FlagKind::Clear, cell, situation.colony.rules) };
            let task = Task::Flag { role: Goal::ClearLand, flag, wanted: CLEARERS };
            self.ask(Goal::ClearLand, task, Price { workers: CLEARERS.into(), ..Price::default() });
        }
    }

    /// On a small map, only when its fields are all but gone.
    fn wants_a_town(&self) -> bool {
        let (situation, towns) = (self.situation, &self.situation.towns);
        let (units, per_town) = (situation.census.units, situation.doctrine.economy.units_per_town);
        let is_due = situation.is_on_a_large_map() && units >= per_town * towns.len() as u32
            || units >= 8 && situation.has_lean_fields();
        let is_settled = |&town: &Rect| {
            situation.working(BuildingKind::Inn).any(|(_, inn)| situation.town_nearest(inn.rect.corner) == town)
        };
        is_due
            && per_town > 0
            && towns.len() < MOST_TOWNS
            && self.plans.founds_at <= situation.now
            && situation.team.alarms.is_empty()
            && towns.last().is_some_and(is_settled)
    }

    /// The first plant on the way to a building that workers can no longer reach.
    fn overgrown_lane(&self) -> Option<Cell> {
        let (situation, land) = (self.situation, self.situation.colony.land);
        let (_, lost) =
            situation.buildings.iter().find(|(employer, _)| employer.shortage == Some(Shortage::OutOfReach))?;
        let (_, hub) =
            situation.buildings.iter().find(|(employer, _)| employer.staff > 0 && employer.shortage.is_none())?;
        route(situation, hub.rect, lost.rect)?.1.into_iter().find(|&cell| land.covered().get(cell))
    }

    /// The trees nearest to home, or failing that the wheat.
    fn nearest_thicket(&self) -> Option<Cell> {
        let (home, Colony { torus, land, .. }) = (self.situation.home, self.situation.colony);
        [Resource::Wood, Resource::Wheat].into_iter().find_map(|plant| {
            let plants = land.ripe(plant).cells_in(torus.grow(home, 14));
            let thick = plants.filter(|&cell| land.ripe(plant).count_in(torus.grow(cell.into(), 3)) > 24);
            thick.min_by_key(|&cell| (torus.gap(cell, home), torus.offset(home.corner, cell)))
        })
    }

    pub(super) fn luxury(&mut self) {
        let (situation, Colony { torus, land, rules, .. }) = (self.situation, self.situation.colony);
        let can_afford =
            situation.census.units >= situation.doctrine.economy.upgrades_at[1] && self.pursues(Goal::Feast);
        let orchard = situation.working(BuildingKind::Inn).filter(|_| can_afford).find_map(|(_, inn)| {
            let trees = Resource::FRUITS
                .into_iter()
                .flat_map(|fruit| land.ripe(fruit).cells_in(torus.grow(inn.rect, FEAST_REACH)));
            trees.filter(|&cell| situation.team.view.known.get(cell)).min_by_key(|&cell| torus.gap(cell, inn.rect))
        });
        let feasts = orchard.is_some() && !situation.is_famine();
        if feasts != situation.team.feasting {
            self.ask(Goal::Feast, Task::Order(Order::Feast(feasts)), Price::default());
        }
        let Some(tree) = orchard else { return };
        let served = situation.working(BuildingKind::Inn).filter(|(_, inn)| inn.appeal() > 0).count() as u32;
        self.feel(
            Milli::new(0.5).of(shortfall(served, situation.working(BuildingKind::Inn).count() as u32).into()) as u32
        );
        // Fruit can be picked only while it is in sight.
        let flag = Flag { radius: 3, ..Flag::new(FlagKind::Explore, tree, rules) };
        self.ask(Goal::Feast, Task::Flag { role: Goal::Feast, flag, wanted: 1 }, Price::default());
        self.fill_quota(BuildingKind::Market, 0);
    }
}
