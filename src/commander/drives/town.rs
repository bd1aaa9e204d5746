//! The drives for care and learning, and the building work that every drive asks for.

use super::{DriveRequests, Price, Request, Task, shortfall};
use crate::base::{TICKS_PER_MINUTE, Tick};
use crate::colony::{BuildingKind, Order, Priority, Project};
use crate::commander::Goal;
use crate::map::Resource;

/// What work under way gains in priority.
const COMMITMENT: i16 = 25;
/// A building is repaired once it has been left alone for this long.
const LULL: Tick = 400;
/// The schooled workers that it wants before it upgrades.
const CRAFTSMEN: u32 = 5;
/// How far its workers will go for a site's materials.
const HAUL: u16 = 28;
/// With more cells of water than this around its home, other fields may lie across it.
const ISLAND: u32 = 200;
const MOST_SCHOOLS: u32 = 12;

impl DriveRequests<'_> {
    pub(super) fn staff_sites(&mut self) {
        let situation = self.situation;
        for &(employer, site) in &situation.buildings {
            let Some(works) = site.works else { continue };
            let goal =
                if works.project == Project::Repair { Goal::Repair } else { Goal::to_raise(site.kind, site.level) };
            let crew = u32::from(situation.doctrine.economy.site_staff) + works.total / 12;
            let wanted = crew.min(works.total + 1).min(1 + situation.census.workers / 3) as u8;
            let can_wait = !matches!(
                site.kind,
                BuildingKind::Inn | BuildingKind::Tower | BuildingKind::Barracks | BuildingKind::Hospital
            );
            let wanted = if can_wait && self.is_rushed() { 0 } else { wanted };
            let workers = if employer.wanted == wanted { employer.asks } else { wanted }.into();
            let price = Price {
                workers,
                wheat: if site.kind == BuildingKind::Swarm { workers } else { 0 },
                ..Price::default()
            };
            let priority =
                if site.level > 1 || site.kind == BuildingKind::Inn { Priority::High } else { Priority::Medium };
            self.requests.push(Request {
                goal,
                task: Task::Staff { employer: employer.id, wanted, priority },
                price,
                urgency: COMMITMENT,
            });
        }
    }

    /// Asks for one more of a building if it has fewer than its quota, or than `at_least`.
    pub(super) fn fill_quota(&mut self, kind: BuildingKind, at_least: u32) {
        let situation = self.situation;
        let wanted = situation
            .doctrine
            .town
            .wanted(kind, self.want(situation.census.units), situation.towns.len() as u32)
            .max(at_least);
        let have = situation.all(kind).count() as u32;
        let is_building_one =
            situation.all(kind).any(|(_, it)| it.works.is_some_and(|works| works.project == Project::New));
        let would_crowd_out_a_pool = have > 0 && self.plans.is_marooned(situation);
        if have >= wanted || would_crowd_out_a_pool || situation.doctrine.priority(Goal::to_raise(kind, 1)) == 0 {
            return;
        }
        self.feel(shortfall(have, wanted));
        if !is_building_one && self.has_materials(kind, 1) {
            let price = Price {
                workers: 2,
                room: 1,
                wheat: u32::from(kind == BuildingKind::Swarm && have > 0),
                ..Price::default()
            };
            let urgency = if have < at_least || have == 0 { COMMITMENT / 2 } else { 0 };
            self.ask_urgently(Goal::to_raise(kind, 1), Task::Build(kind), price, urgency);
        }
    }

    /// Asks to upgrade the highest building of a kind that can be, one at a time.
    pub(super) fn upgrade(&mut self, kind: BuildingKind) {
        let situation = self.situation;
        let closed =
            situation.all(kind).filter(|(_, it)| it.works.is_some_and(|works| works.project == Project::Upgrade));
        let would_stop_training = kind == BuildingKind::Barracks
            && situation.working(kind).count() < 2
            && situation.warriors.iter().any(|it| it.skill == 0);
        if closed.count() > situation.all(kind).count() / 4 || would_stop_training || !situation.team.alarms.is_empty()
        {
            return;
        }
        let ripe = situation.working(kind).filter(|(_, building)| {
            let level = usize::from(building.level);
            situation.doctrine.economy.upgrades_at.get(level - 1).is_some_and(|&at| situation.census.units >= at)
                && situation.census.craftsmen[level] >= CRAFTSMEN
                && self.pursues(Goal::to_raise(kind, building.level + 1))
                && situation.colony.check_upgrade(situation.team.id, building).is_ok()
                && self.has_materials(kind, building.level + 1)
        });
        if let Some((employer, building)) = ripe.max_by_key(|(_, building)| building.level) {
            self.feel(30);
            let price = Price { workers: 2, room: 1, ..Price::default() };
            self.ask(Goal::to_raise(kind, building.level + 1), Task::Order(Order::Upgrade(employer.id)), price);
        }
    }

    fn has_materials(&self, kind: BuildingKind, level: u8) -> bool {
        let situation = self.situation;
        let is_near = |resource: Resource| {
            let mut hubs = situation.all(BuildingKind::Swarm).map(|(_, swarm)| swarm.rect).chain([situation.home]);
            hubs.any(|hub| situation.known_near(resource, hub, HAUL) > 0)
        };
        situation.colony.rules.level(kind, level).cost.stock().iter().all(|(resource, _)| is_near(resource))
    }

    pub(super) fn care(&mut self) {
        let situation = self.situation;
        let (hospitals, untended) = (situation.all(BuildingKind::Hospital).count() as u32, situation.census.untended);
        self.feel(10 * untended);
        self.fill_quota(BuildingKind::Hospital, if untended > 2 * hospitals { (hospitals + 1).min(8) } else { 0 });
        if untended == 0 {
            self.upgrade(BuildingKind::Hospital);
        }
        let needs_repair = situation.buildings.iter().find(|(_, building)| {
            building.kind != BuildingKind::Swarm
                && building.last_hit.is_none_or(|(_, when)| when + LULL < situation.now)
                && situation.colony.check_repair(situation.team.id, building).is_ok()
        });
        if let Some((employer, _)) = needs_repair {
            self.feel(40);
            self.ask(
                Goal::Repair,
                Task::Order(Order::Repair(employer.id)),
                Price { workers: 1, room: 1, ..Price::default() },
            );
        }
    }

    pub(super) fn learning(&mut self) {
        let situation = self.situation;
        if self.is_outmatched()
            && situation.warriors.len() < 15
            && self.plans.campaign.way.is_none_or(|way| !way.mobility.swims)
        {
            return;
        }
        let seeks_prestige = situation.colony.rules.victory.by_prestige
            && situation.now >= situation.doctrine.economy.prestige_from * TICKS_PER_MINUTE;
        let top_schools = situation.all(BuildingKind::School).filter(|(_, school)| school.level > 1).count() as u32;
        self.fill_quota(BuildingKind::School, if seeks_prestige { (top_schools + 2).min(MOST_SCHOOLS) } else { 0 });
        self.fill_quota(BuildingKind::Racetrack, 0);

        let lately = |when: Option<Tick>| when.is_some_and(|when| situation.now < when + 2 * TICKS_PER_MINUTE);
        let must_cross = self.plans.campaign.way.is_some_and(|way| way.mobility.swims)
            // Swimmers can go round a bridge that the army keeps failing to force.
            || self.plans.campaign.failures >= 2 && situation.colony.land.water().count() as usize > situation.colony.torus.area() / 4;
        let is_confined = (lately(self.plans.cramped_at) || lately(self.plans.cut_off_at))
            && situation.census.workers > 10
            || situation.census.workers > 20 && situation.is_on_an_island()
            || situation.has_lean_fields()
                && situation.colony.land.water().count_in(situation.colony.torus.grow(situation.home, 16)) > ISLAND;
        self.fill_quota(
            BuildingKind::Pool,
            if must_cross { 1 + (situation.census.units / 45).min(2) } else { is_confined.into() },
        );
        for kind in [BuildingKind::School, BuildingKind::Racetrack, BuildingKind::Pool] {
            self.upgrade(kind);
        }
    }
}
