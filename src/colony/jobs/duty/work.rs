//! A worker's duty: fetching, carrying and clearing.

use super::{Errand, Proposal, Turn};
use crate::base::{Cell, EmployerId, Milli, NEIGHBOURS};
use crate::colony::paths::Paths;
use crate::colony::{AreaKind, Colony, Destination, Flag, Intent, Rules, SHUN_RADIUS, Stock, Unit};
use crate::map::Resource;

/// Clearing hurts, so a worker below this health leaves painted areas to others.
const FIT_TO_CLEAR: Milli = Milli::new(0.6);

/// The lacking resource with the least distance for each load lacking. The error is one that is
/// lacking and out of reach.
pub(in crate::colony) fn choose_resource(
    unit: &Unit,
    lacks: impl Fn(Resource) -> u16,
    rules: &Rules,
    paths: &mut Paths,
) -> Result<Resource, Resource> {
    let lacking = Stock::from_fn(lacks);
    let costs = lacking.iter().filter_map(|(resource, loads)| {
        let limit = if resource.is_fruit() { rules.work.longest_detour } else { unit.stamina(rules).max(1) };
        let steps = paths.steps(unit, Destination::Source { resource, shunning: None }, limit)?;
        // Fruit is a luxury, so it never outbids the wheat for an empty inn.
        let loads = if resource.is_fruit() { 1 } else { u32::from(loads) };
        Some((steps * 100 / loads, resource))
    });
    let missing = lacking.iter().next().map_or(Resource::Wheat, |(resource, _)| resource);
    costs.min().map(|(_, resource)| resource).ok_or(missing)
}

impl Turn<'_, '_, '_, '_> {
    pub(super) fn work(&mut self) -> Proposal {
        if let Some(cell) = self.plant_to_clear_in_passing() {
            return (Errand::ClearLand, Intent::Clear(cell));
        }
        let on_the_job = match self.flag() {
            Some(flag) => self.clear_for(flag),
            None => self.duty.job.and_then(|job| self.supply(job)),
        };
        on_the_job.unwrap_or_else(|| {
            self.leave_job();
            self.improve().or_else(|| self.go_clearing()).unwrap_or_else(|| self.stay_near_home())
        })
    }

    fn supply(&mut self, job: EmployerId) -> Option<Proposal> {
        let (unit, Colony { rules, torus, entities, .. }) = (self.unit, self.colony);
        let (employer, building, _) = self.employers.get(entities.employer(job)).ok()?;
        let building = building.filter(|building| building.accepts(unit) && employer.wanted > 0)?;
        let lacks = |resource| building.lacks(resource, self.team.feasting, rules);
        if let Some(load) = unit.load.filter(|&load| lacks(load) > 0) {
            return match torus.gap(unit.cell, building.rect) {
                0 | 1 => Some((Errand::Carry(load), Intent::Deliver(job))),
                _ => self.travel(Errand::Carry(load), Destination::Beside(building.rect)),
            };
        }
        if self.ledger.is_overstaffed(employer) {
            return None;
        }
        let resource = match self.duty.errand {
            Errand::Fetch(resource) if lacks(resource) > 0 => resource,
            _ => choose_resource(unit, lacks, rules, self.paths).ok()?,
        };
        self.fetch(resource)
    }

    fn fetch(&mut self, resource: Resource) -> Option<Proposal> {
        let Colony { rules, torus, land, .. } = self.colony;
        let (unit, limit) = (self.unit, rules.work.longest_detour);
        // Most places that it would avoid are not where it is going.
        let shunning = self.modifiers.shuns.filter(|&shunned| {
            let mut nearest = |shunning| self.paths.nearest(unit, Destination::Source { resource, shunning }, limit);
            torus.distance(unit.cell, shunned) <= limit + u32::from(SHUN_RADIUS)
                && nearest(None).is_some_and(|source| torus.in_disc(shunned, SHUN_RADIUS, source))
                && nearest(Some(shunned)).is_some()
        });
        let is_source = |cell| {
            land.ripe(resource).get(cell) && shunning.is_none_or(|shunned| !torus.in_disc(shunned, SHUN_RADIUS, cell))
        };
        match self.beside(is_source) {
            Some(cell) => Some((Errand::Fetch(resource), Intent::Harvest(cell))),
            None => self.travel(Errand::Fetch(resource), Destination::Source { resource, shunning }),
        }
    }

    fn clear_for(&mut self, flag: Flag) -> Option<Proposal> {
        let Colony { torus, land, .. } = self.colony;
        let is_marked = |cell| {
            let mut plants = Resource::PLANTS.into_iter().zip(flag.clears);
            torus.in_disc(flag.cell, flag.radius, cell)
                && plants.any(|(plant, wanted)| wanted && land.ripe(plant).get(cell))
        };
        match self.beside(is_marked) {
            Some(cell) => Some((Errand::ClearLand, Intent::Clear(cell))),
            None => self.travel(Errand::ClearLand, flag.goal()),
        }
    }

    fn plant_to_clear_in_passing(&mut self) -> Option<Cell> {
        let (Colony { rules, torus, land, .. }, area) = (self.colony, self.team.area(AreaKind::Clear));
        if !area.any_in(torus.grow(self.unit.cell.into(), 1)) || self.unit.health_is_at_most(FIT_TO_CLEAR, rules) {
            return None;
        }
        // What it came to fetch is better harvested than cleared.
        let errand = self.duty.errand;
        let unwanted = |plant| errand != Errand::Fetch(plant);
        self.beside(|cell| {
            area.get(cell) && Resource::PLANTS.into_iter().any(|it| unwanted(it) && land.ripe(it).get(cell))
        })
    }

    fn go_clearing(&mut self) -> Option<Proposal> {
        let rules = self.colony.rules;
        let goes = !self.unit.health_is_at_most(FIT_TO_CLEAR, rules)
            && (self.duty.errand == Errand::ClearLand || self.dice.one_in(8))
            && self.paths.nearest(self.unit, Destination::ClearingArea, rules.work.longest_detour).is_some();
        goes.then_some((Errand::ClearLand, Intent::Travel(Destination::ClearingArea)))
    }

    /// A neighbouring cell that suits and is not forbidden.
    fn beside(&mut self, suits: impl Fn(Cell) -> bool) -> Option<Cell> {
        let first = self.dice.below(8) as usize;
        let mut around = (0..8).map(|turn| self.colony.torus.shift(self.unit.cell, NEIGHBOURS[(first + turn) % 8]));
        around.find(|&cell| suits(cell) && !self.team.area(AreaKind::Forbid).get(cell))
    }
}
