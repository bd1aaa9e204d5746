//! The orders that a person or a commander gives to a colony. Units are never commanded.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::founding::{enrol, occupy};
use super::*;
use crate::base::{Cell, Dice, EmployerId, Purpose, Rect, TeamId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Build {
        kind: BuildingKind,
        corner: Cell,
    },
    Upgrade(EmployerId),
    Repair(EmployerId),
    /// Calls off an upgrade or a repair, or removes a new site.
    StopWorks(EmployerId),
    /// Demolishes a building, or takes a flag down.
    Remove(EmployerId),
    Staff {
        employer: EmployerId,
        wanted: u8,
        priority: Priority,
    },
    /// Sets a swarm's ratio of workers, explorers and warriors, each from 0 to 16.
    Breed {
        employer: EmployerId,
        mix: [u8; 3],
    },
    PlantFlag {
        flag: Flag,
        wanted: u8,
    },
    /// Moves a flag, or changes its radius or options.
    ChangeFlag {
        employer: EmployerId,
        flag: Flag,
    },
    Paint {
        area: AreaKind,
        cells: Vec<Cell>,
        on: bool,
    },
    /// Whether the inns serve fruit, and welcome hungry enemies.
    Feast(bool),
    /// Leaves the match, as a commander does in a rage.
    Quit,
    Resign,
    /// Asks an enemy for a truce, or accepts its offer of one.
    OfferTruce(TeamId),
    BreakTruce(TeamId),
}

/// The orders for the next tick.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Orders(Vec<(TeamId, Order)>);

impl Orders {
    pub fn give(&mut self, team: TeamId, order: Order) {
        self.0.push((team, order));
    }
}

pub(super) fn carry_out_orders(world: &mut World) {
    world.resource_mut::<Facts>().0.clear();
    let mut orders = std::mem::take(&mut world.resource_mut::<Orders>().0);
    // When two teams want the same ground, chance says which is first.
    orders.sort_by_cached_key(|(team, _)| Dice::new(*world.resource(), team.0.into(), Purpose::TurnOrder).roll());
    for (team, order) in orders {
        let may_order = world.resource::<Teams>().all().get(team.index()).is_some_and(Team::is_playing);
        if may_order && let Err(why) = carry_out(world, team, order) {
            world.resource_mut::<Facts>().push(Fact::OrderRefused { team, why });
        }
    }
}

fn carry_out(world: &mut World, team: TeamId, order: Order) -> Result<(), Refusal> {
    let colony = Colony::of(world);
    let rules = colony.rules;
    let own = |id: EmployerId| {
        let entity = colony.entities.employer(id);
        world.get::<Employer>(entity).filter(|employer| employer.team == team).map(|_| entity).ok_or(Refusal::Gone)
    };
    let building = |id: EmployerId| world.get::<Building>(own(id)?).cloned().ok_or(Refusal::Gone);
    match order {
        Order::Build { kind, corner } => {
            colony.check_site(team, kind, corner)?;
            let (site, staff) = (Building::site(kind, corner, rules), rules.work.site_staff);
            let id = enrol(world, team, staff, site.clone());
            world.resource_mut::<Teams>()[team].buildings.push(id);
            occupy(world, id, site.rect);
        }
        Order::Upgrade(id) => {
            let old = building(id)?;
            let (rect, level) = (colony.check_upgrade(team, &old)?, old.level + 1);
            let works = Some(Works::new(Project::Upgrade, rules.level(old.kind, level).cost.stock()));
            rebuild(world, id, Building { level, rect, works, ..old });
        }
        Order::Repair(id) => {
            let old = building(id)?;
            let works = Some(Works::new(Project::Repair, colony.check_repair(team, &old)?));
            rebuild(world, id, Building { works, ..old });
        }
        Order::StopWorks(id) => {
            let mut site = building(id)?;
            match site.works.take().map(|works| works.project) {
                Some(Project::New) => return carry_out(world, team, Order::Remove(id)),
                Some(Project::Upgrade) => site.level -= 1,
                Some(Project::Repair) => {}
                None => return Ok(()),
            }
            let plan = site.plan(rules);
            site.rect = Rect::new(site.rect.corner, plan.size.min(site.rect.size));
            site.hit_points = site.hit_points.min(plan.hit_points);
            rebuild(world, id, site);
        }
        Order::Remove(id) => {
            if let Some(mut building) = world.get_mut::<Building>(own(id)?) {
                (building.hit_points, building.last_hit) = (0, None);
            } else {
                world.resource_mut::<Teams>()[team].flags.retain(|&flag| flag != id);
                deaths::remove_posts(world, &[id]);
            }
        }
        Order::Staff { employer, wanted, priority } => {
            let entity = own(employer)?;
            let most = world.get::<Flag>(entity).map_or(rules.work.most_staff, |flag| rules.flag(flag.kind).most_staff);
            let mut employer = world.get_mut::<Employer>(entity).ok_or(Refusal::Gone)?;
            (employer.wanted, employer.priority) = (wanted.min(most), priority);
        }
        Order::Breed { employer, mix } => {
            world.get_mut::<Building>(own(employer)?).ok_or(Refusal::Gone)?.mix = mix.map(|share| share.min(16));
        }
        Order::PlantFlag { flag, wanted } => {
            let (flag, wanted) = (within_limits(flag, colony), wanted.min(rules.flag(flag.kind).most_staff));
            add_flag(world, team, flag, wanted);
            note_stance(world, team, FlagStance::default(), flag);
        }
        Order::ChangeFlag { employer, flag } => {
            let (entity, flag) = (own(employer)?, within_limits(flag, colony));
            let now = colony.clock.tick;
            let mut slot = world.get_mut::<Flag>(entity).filter(|old| old.kind == flag.kind).ok_or(Refusal::Gone)?;
            let old = std::mem::replace(&mut *slot, flag);
            if (old.cell, old.stance) != (flag.cell, flag.stance) {
                world.get_mut::<Employer>(entity).ok_or(Refusal::Gone)?.settled_at = now;
            }
            note_stance(world, team, old.stance, flag);
        }
        Order::Paint { area, cells, on } => {
            let torus = colony.torus;
            let area = &mut world.resource_mut::<Teams>().into_inner()[team].areas[area];
            cells.into_iter().filter(|&cell| torus.holds(cell)).for_each(|cell| area.set(cell, on));
        }
        Order::Quit => world.resource_mut::<Teams>()[team].has_quit = true,
        Order::Resign => world.resource_mut::<Teams>()[team].downfall = Some(Downfall::Resigned),
        Order::OfferTruce(other) => truces::offer(world, team, other)?,
        Order::BreakTruce(other) => truces::end(world, team, other, TruceTurn::Broken)?,
        Order::Feast(on) => world.resource_mut::<Teams>()[team].feasting = on,
    }
    Ok(())
}

fn note_stance(world: &mut World, team: TeamId, before: FlagStance, Flag { kind, stance, cell, .. }: Flag) {
    if kind == FlagKind::War && stance != before {
        world.resource_mut::<Facts>().push(Fact::StanceTaken { team, stance, cell });
    }
}

fn within_limits(flag: Flag, colony: Colony) -> Flag {
    let radius = flag.radius.min(colony.rules.flag(flag.kind).largest_radius);
    Flag { cell: colony.torus.shift(flag.cell, (0, 0)), radius, ..flag }
}

/// Puts a changed building in the old one's place, with the head count that its state calls for.
fn rebuild(world: &mut World, id: EmployerId, building: Building) {
    let Colony { rules, entities, .. } = Colony::of(world);
    let (entity, rect) = (entities.employer(id), building.rect);
    let wanted = if building.works.is_some() { rules.work.site_staff } else { building.plan(rules).staff };
    let Ok((mut employer, mut slot)) = world.query::<(&mut Employer, &mut Building)>().get_mut(world, entity) else {
        return;
    };
    employer.wanted = wanted;
    let old = std::mem::replace(&mut *slot, building);
    world.resource_mut::<Occupancy>().cover(old.rect, Occupant::Nobody);
    occupy(world, id, rect);
}
