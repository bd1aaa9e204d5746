//! Towers' shells, explorers' stings, and the damage that any blow does.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;

use crate::base::{Cell, Dice, EmployerId, Milli, Purpose, Rect, TeamId, Tick, Torus, UnitId};
use crate::colony::senses::Foe;
use crate::colony::*;
use crate::map::Resource;

/// Towers and explorers look for targets this often.
pub(in crate::colony) const AIM_PERIOD: Tick = 5;

/// The blows of this tick. They land together, so two units can kill each other.
#[derive(Resource, Debug, Default)]
pub(in crate::colony) struct Hits(pub Vec<Hit>);

#[derive(Debug)]
pub(in crate::colony) struct Hit {
    pub victim: Victim,
    pub force: i32,
    pub blow: Blow,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::colony) enum Victim {
    Unit(UnitId),
    Building(EmployerId),
}

impl Victim {
    pub fn of(occupant: Occupant) -> Option<Self> {
        match occupant {
            Occupant::Nobody => None,
            Occupant::Unit { id, .. } => Some(Self::Unit(id)),
            Occupant::Building { id, .. } => Some(Self::Building(id)),
        }
    }
}

pub(in crate::colony) struct Flyer {
    id: UnitId,
    team: TeamId,
    cell: Cell,
    rank: u8,
    is_raider: bool,
}

pub(in crate::colony) fn shoot(
    colony: ReadColony,
    units: Query<&Unit>,
    mut buildings: Query<&mut Building>,
    mut hits: ResMut<Hits>,
    mut flyers: Local<Vec<Flyer>>,
) {
    let colony = colony.get();
    flyers.clear();
    flyers.extend(units.iter().filter(|unit| unit.kind.flies() && unit.indoors.is_none()).map(|unit| Flyer {
        id: unit.id,
        team: unit.team,
        cell: unit.cell,
        rank: unit.rank,
        is_raider: unit.is_raider(),
    }));
    flyers.sort_unstable_by_key(|flyer| (flyer.cell.y, flyer.id));

    let turns = colony.rules.combat.air_period / AIM_PERIOD;
    for flyer in flyers.iter().filter(|flyer| (colony.clock.tick / AIM_PERIOD + flyer.id.0).is_multiple_of(turns)) {
        sting(colony, flyer, &flyers, &mut hits);
    }
    for team in colony.teams.all() {
        for &id in &team.buildings {
            if let Ok(mut building) = buildings.get_mut(colony.entities.employer(id)) {
                hits.0.extend(fire(colony, team, id, &mut building, &flyers));
            }
        }
    }
}

/// Those in the rows of a square, of flyers that are sorted by row.
fn in_rows_of(rect: Rect, torus: Torus, flyers: &[Flyer]) -> impl Iterator<Item = &Flyer> {
    let (above, rest) = flyers.split_at(flyers.partition_point(|flyer| flyer.cell.y < rect.corner.y));
    let end = rect.corner.y + rect.size;
    let past_the_seam = above.iter().take_while(move |flyer| flyer.cell.y + torus.height < end);
    rest.iter().take_while(move |flyer| flyer.cell.y < end).chain(past_the_seam)
}

fn sting(colony: Colony, flyer: &Flyer, flyers: &[Flyer], hits: &mut Hits) {
    let (combat, team) = (&colony.rules.combat, &colony.teams[flyer.team]);
    let blow = Blow { team: flyer.team, from: flyer.cell, weapon: Weapon::Sting(flyer.id) };
    let mut hit =
        |id, force: i32| hits.0.push(Hit { victim: Victim::Unit(id), force: force + i32::from(flyer.rank), blow });
    let in_range = |cell| colony.torus.distance(flyer.cell, cell) <= combat.air_range.into();
    let reach = colony.torus.grow(flyer.cell.into(), combat.air_range);
    for other in in_rows_of(reach, colony.torus, flyers).filter(|other| team.fights(other.team) && in_range(other.cell))
    {
        hit(other.id, combat.air_damage);
    }
    if flyer.is_raider {
        for cell in colony.occupancy.enemies_of(flyer.team).cells_in(reach) {
            if let Occupant::Unit { id, .. } = colony.occupancy.at(cell) {
                hit(id, combat.ground_damage);
            }
        }
    }
}

/// A tower prefers warriors, then other units, and buildings last; and among those, the nearest.
fn fire(colony: Colony, team: &Team, id: EmployerId, tower: &mut Building, flyers: &[Flyer]) -> Option<Hit> {
    let (torus, now) = (colony.torus, colony.clock.tick);
    let gun = tower.plan(colony.rules).gun.as_ref().filter(|_| tower.works.is_none())?;
    if tower.stock[Resource::Stone] > 0 && (tower.shots == 0 || tower.shots + gun.shots_per_stone <= gun.magazine) {
        tower.stock[Resource::Stone] -= 1;
        tower.shots += gun.shots_per_stone;
    }
    let ready_at = tower.ready_at.unwrap_or(0);
    if tower.shots == 0 || ready_at > now {
        return None;
    }
    let on_the_ground =
        colony.occupancy.enemies_of(team.id).cells_in(torus.grow(tower.rect, gun.range)).filter_map(|cell| {
            let rank = match Foe::of(colony.occupancy.at(cell))? {
                Foe::Warrior => 2,
                Foe::Worker => 1,
                _ => 0,
            };
            Some((rank, cell, Victim::of(colony.occupancy.at(cell))?))
        });
    let in_range = |flyer: &&Flyer| team.fights(flyer.team) && torus.gap(flyer.cell, tower.rect) <= gun.range.into();
    let in_the_air = in_rows_of(torus.grow(tower.rect, gun.range), torus, flyers)
        .filter(in_range)
        .map(|flyer| (1, flyer.cell, Victim::Unit(flyer.id)));
    let mut dice = Dice::new(colony.clock, id.0, Purpose::Duty);
    let targets = on_the_ground.chain(in_the_air);
    let (_, _, victim) =
        targets.max_by_key(|&(rank, cell, _)| (rank, Reverse(torus.gap(cell, tower.rect)), dice.roll()))?;

    tower.shots -= 1;
    // Counting from when it was ready keeps the rate of fire exact between looks.
    tower.ready_at = Some(ready_at.max(now + 1 - AIM_PERIOD) + gun.reload);
    let blow = Blow { team: team.id, from: torus.centre(tower.rect), weapon: Weapon::Shell };
    Some(Hit { victim, force: gun.damage, blow })
}

pub(in crate::colony) fn land_hits(
    colony: ReadColony,
    mut hits: ResMut<Hits>,
    mut facts: ResMut<Facts>,
    mut units: Query<(&mut Unit, &mut Senses, &Modifiers)>,
    mut buildings: Query<(&Employer, &mut Building)>,
    factors: Query<&Factors>,
) {
    let Colony { clock, rules, entities, torus, .. } = colony.get();
    for Hit { victim, force, blow } in hits.0.drain(..) {
        let factors_of = |id| factors.get(entities.unit(id)).copied().unwrap_or_default();
        let (strike, striker) = match blow.weapon {
            Weapon::Sword(id) | Weapon::Sting(id) => (rules.allowed(factors_of(id).strike), id.0),
            Weapon::Shell => (Milli::ONE, 0),
        };
        // Blows are small, so chance does the rounding.
        let scaled = |damage: i32, armour: Milli| match strike == armour {
            true => damage,
            false => {
                let roll = Dice::new(clock, striker, Purpose::Blow).below(armour.0 as u32);
                ((i64::from(damage) * strike.0 + i64::from(roll)) / armour.0) as i32
            }
        };
        let damage = match victim {
            Victim::Unit(id) => {
                let Ok((mut unit, mut senses, modifiers)) = units.get_mut(entities.unit(id)) else { continue };
                let armour = unit.armour(rules);
                let damage =
                    (force - if matches!(blow.weapon, Weapon::Sting(_)) { armour.min(0) } else { armour }).max(1);
                let guard = if modifiers.is_routed { rules.combat.routed_armour } else { Milli::ONE };
                let damage = scaled(damage, Milli::from_units(guard.of(rules.allowed(factors_of(id).armour).0)));
                unit.hit_points -= damage;
                unit.last_hurt_by = Some(blow.team);
                senses.struck = Some((blow.from, clock.tick));
                facts.push(Fact::UnitHit { unit: id, team: unit.team, cell: unit.cell, blow });
                damage
            }
            Victim::Building(id) => {
                let Ok((employer, mut building)) = buildings.get_mut(entities.employer(id)) else { continue };
                let is_new_site = building.works.is_some_and(|works| works.project == Project::New);
                let damage = (force - if is_new_site { 0 } else { building.plan(rules).armour }).max(1);
                let damage = scaled(damage, Milli::ONE);
                building.hit_points -= damage;
                building.last_hit = Some((blow.team, clock.tick));
                let cell = torus.nearest_in(building.rect, blow.from);
                facts.push(Fact::BuildingHit { employer: id, team: employer.team, cell, blow });
                damage
            }
        };
        if let Weapon::Sword(id) | Weapon::Sting(id) = blow.weapon
            && let Ok((mut striker, ..)) = units.get_mut(entities.unit(id))
        {
            gain_experience(&mut striker, damage as u32, rules);
        }
    }
}

fn gain_experience(unit: &mut Unit, damage: u32, rules: &Rules) {
    unit.experience = unit.experience.saturating_add(damage);
    let needed = rules.unit(unit.kind).experience_step.saturating_mul((u32::from(unit.rank) + 1).pow(2));
    if unit.experience >= needed {
        unit.experience -= needed;
        unit.rank = unit.rank.saturating_add(1);
    }
}
