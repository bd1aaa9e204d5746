//! All of the colony that is saved beside the rules, and so all that is hashed.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::paths::NavGrid;
use super::*;
use crate::base::{Cell, MAX_TEAMS, Rect, TeamId, TeamSet};

/// Far more ids than a match can use; a file that claims more is damaged.
const MOST_IDS: usize = 1 << 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ColonyState {
    clock: Clock,
    land: Land,
    nav_grid: NavGrid,
    teams: Teams,
    orders: Orders,
    verdict: MatchOutcome,
    units_ever: usize,
    employers_ever: usize,
    units: Vec<UnitState>,
    buildings: Vec<(Employer, Building)>,
    flags: Vec<(Employer, Flag)>,
}

#[derive(Bundle, Clone, Debug, Serialize, Deserialize)]
struct UnitState {
    unit: Unit,
    activity: Activity,
    duty: Duty,
    progress: Progress,
    senses: Senses,
    modifiers: Modifiers,
}

impl ColonyState {
    pub fn capture(world: &World) -> Self {
        let Colony { clock, land, teams, entities, .. } = Colony::of(world);
        let unit = |&entity: &Entity| {
            Some(UnitState {
                unit: world.get::<Unit>(entity)?.clone(),
                activity: *world.get(entity)?,
                duty: world.get::<Duty>(entity)?.clone(),
                progress: *world.get(entity)?,
                senses: *world.get(entity)?,
                modifiers: *world.get(entity)?,
            })
        };
        fn employers<T: Component + Clone>(world: &World, entities: &EntityIndex) -> Vec<(Employer, T)> {
            let employer =
                |&entity: &Entity| Some((world.get::<Employer>(entity)?.clone(), world.get::<T>(entity)?.clone()));
            entities.employers.iter().filter_map(employer).collect()
        }
        Self {
            clock,
            land: land.clone(),
            nav_grid: world.resource::<NavGrid>().clone(),
            teams: teams.clone(),
            orders: world.resource::<Orders>().clone(),
            verdict: *world.resource(),
            units_ever: entities.units.len(),
            employers_ever: entities.employers.len(),
            units: entities.units.iter().filter_map(unit).collect(),
            buildings: employers(world, entities),
            flags: employers(world, entities),
        }
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Fills a new world. The error says what about the state cannot be so.
    pub fn restore(self, world: &mut World, rules: Rules) -> Result<(), String> {
        self.check()?;
        let mut occupancy = Occupancy::new(self.land.torus(), &self.teams);
        let mut entities = EntityIndex {
            units: vec![Entity::PLACEHOLDER; self.units_ever],
            employers: vec![Entity::PLACEHOLDER; self.employers_ever],
        };
        for (employer, building) in self.buildings {
            occupancy.cover(building.rect, building.occupant(&employer));
            let id = employer.id.0 as usize;
            entities.employers[id] = world.spawn((employer, building)).id();
        }
        for (employer, flag) in self.flags {
            let id = employer.id.0 as usize;
            entities.employers[id] = world.spawn((employer, flag)).id();
        }
        for state in self.units {
            let Unit { id, cell, .. } = state.unit;
            if state.unit.is_on_the_ground() {
                if !occupancy.is_vacant(cell) {
                    return Err("two things stand on one cell".to_owned());
                }
                occupancy.put(cell, state.unit.occupant());
            }
            entities.units[id.0 as usize] = world.spawn(state).id();
        }
        world.insert_resource(self.clock);
        world.insert_resource(rules);
        world.insert_resource(self.land);
        world.insert_resource(self.nav_grid);
        world.insert_resource(self.teams);
        world.insert_resource(self.orders);
        world.insert_resource(self.verdict);
        world.insert_resource(occupancy);
        world.insert_resource(entities);
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        let require = |holds: bool, fault: &str| holds.then_some(()).ok_or(fault.to_owned());
        let (torus, teams) = (self.land.torus(), self.teams.all());
        let planes_fit = self.nav_grid.covers(torus, teams.len()) && teams.iter().all(|team| team.covers(torus));
        require(self.land.is_whole() && planes_fit, "the map's parts differ in size")?;
        require((1..=MAX_TEAMS).contains(&teams.len()), "there are too many teams, or none")?;
        let everyone: TeamSet = (0..teams.len() as u8).map(TeamId).collect();
        let in_order = |(index, team): (usize, &Team)| team.id.index() == index && team.allies.is_within(everyone);
        require(teams.iter().enumerate().all(in_order), "the teams are out of order")?;
        let counts_fit = self.units_ever.max(self.employers_ever) <= MOST_IDS && self.units.len() <= MAX_UNITS as usize;
        require(counts_fit, "there are more units or buildings than a match can hold")?;

        let belongs = |team: TeamId, cell: Cell| team.index() < teams.len() && torus.holds(cell);
        let is_listed = |employer: &Employer, cell: Cell| {
            (employer.id.0 as usize) < self.employers_ever && belongs(employer.team, cell)
        };
        let is_a_lot = |rect: Rect| torus.holds(rect.corner) && (1..=8).contains(&rect.size);
        let is_placed = |UnitState { unit, duty, senses, modifiers, .. }: &UnitState| {
            let in_mind = [duty.destination, senses.threat, senses.foe.map(|it| it.1), senses.struck.map(|it| it.0)];
            (unit.id.0 as usize) < self.units_ever
                && belongs(unit.team, unit.cell)
                && in_mind.into_iter().chain([modifiers.watches]).flatten().all(|cell| torus.holds(cell))
        };
        let knows_the_map = |team: &Team| {
            team.alarms.iter().chain(&team.graves).chain([&team.start]).all(|&cell| torus.holds(cell))
                && team.shunned.iter().copied().all(is_a_lot)
                && team.truces.keys().chain(team.truce_offers.keys()).all(|other| other.index() < teams.len())
                && team.view.sightings.values().all(|it| belongs(it.team, it.rect.corner) && is_a_lot(it.rect))
        };
        let all_belong = self.units.iter().all(is_placed)
            && teams.iter().all(knows_the_map)
            && self.buildings.iter().all(|(employer, it)| is_listed(employer, it.rect.corner) && is_a_lot(it.rect))
            && self.flags.iter().all(|(employer, flag)| is_listed(employer, flag.cell) && flag.radius <= 24);
        require(all_belong, "a unit, building or flag is off the map or has no team")
    }
}
