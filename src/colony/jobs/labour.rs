//! Every action but a step: harvesting, delivering, striking, and going in and out of doors.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::base::{Cell, EmployerId, Milli, TeamId, Tick};
use crate::colony::blows::{Hit, Hits, Victim};
use crate::colony::*;
use crate::map::Resource;

/// A unit that gave up its job is not hired again for this long.
const SULK: Tick = 75;
/// The pause after an action that came to nothing.
const FUMBLE: Tick = 2;

#[derive(SystemParam)]
pub(in crate::colony) struct Workplace<'w, 's> {
    clock: Res<'w, Clock>,
    rules: Res<'w, Rules>,
    entities: Res<'w, EntityIndex>,
    land: ResMut<'w, Land>,
    occupancy: ResMut<'w, Occupancy>,
    teams: ResMut<'w, Teams>,
    facts: ResMut<'w, Facts>,
    hits: ResMut<'w, Hits>,
    buildings: Query<'w, 's, (&'static mut Employer, &'static mut Building)>,
}

type Actor<'a> =
    (&'a mut Unit, &'a mut Activity, &'a mut Duty, &'a mut Progress, &'a Intent, &'a Modifiers, &'a Factors);

pub(in crate::colony) fn act(due: Res<DueUnits>, mut place: Workplace, mut units: Query<Actor>) {
    let now = place.clock.tick;
    for entity in due.iter() {
        let Ok((mut unit, mut activity, mut duty, mut progress, &intent, modifiers, factors)) = units.get_mut(entity)
        else {
            continue;
        };
        if activity.ends > now {
            // It has taken a step.
            continue;
        }
        let (unit, skill) = (&mut *unit, modifiers.skill);
        let at_work = Milli::from_units(modifiers.hastened(factors.work, &place.rules).of(skill.0));
        let done = match intent {
            Intent::Travel(_) | Intent::Approach(_) | Intent::Head(_) | Intent::Wander => continue,
            Intent::Hold(ticks) => {
                stand(unit, &mut activity, now, ticks, &place.rules);
                continue;
            }
            Intent::Rest => {
                unit.tire(&place.rules);
                Some((Doing::Standing, idle_action(&place.rules)))
            }
            Intent::Harvest(cell) => place.harvest(unit, cell, at_work),
            Intent::Clear(cell) => place.clear(unit, cell, at_work),
            Intent::Deliver(employer) => place.deliver(unit, employer, at_work),
            Intent::Strike(cell) => place.strike(unit, cell, skill),
            Intent::Enter(employer) => place.enter(unit, &mut duty, employer),
            Intent::Exit(employer) => place.exit(unit, employer),
            Intent::Defect(team) => place.defect(unit, team),
            Intent::Abandon => place.abandon(&mut duty),
        };
        let (doing, ticks) = done.unwrap_or((Doing::Standing, FUMBLE));
        *activity = Activity { doing, began: now, ends: now + ticks.max(1) };
        *progress = Progress::default();
    }
}

fn idle_action(rules: &Rules) -> Tick {
    rules.duration(rules.speeds.walk[0], Milli::ONE)
}

/// Stands for a while, which costs food at the rate of an untrained walk.
pub(in crate::colony) fn stand(unit: &mut Unit, activity: &mut Activity, now: Tick, ticks: Tick, rules: &Rules) {
    let (ends, action) = (now + ticks.max(1), idle_action(rules));
    (now / action..ends / action).for_each(|_| unit.tire(rules));
    *activity = Activity { doing: Doing::Standing, began: now, ends };
}

type Done = Option<(Doing, Tick)>;

impl Workplace<'_, '_> {
    fn exert(&self, unit: &mut Unit, speeds: [u32; 4], trade: Skill, skill: Milli) -> Tick {
        unit.tire(&self.rules);
        self.rules.duration(speeds[usize::from(unit.skill(trade))], skill)
    }

    fn harvest(&mut self, unit: &mut Unit, cell: Cell, skill: Milli) -> Done {
        unit.load = Some(self.land.harvest(cell)?);
        Some((Doing::Harvesting(cell), self.exert(unit, self.rules.speeds.harvest, Skill::Craft, skill)))
    }

    fn clear(&mut self, unit: &mut Unit, cell: Cell, skill: Milli) -> Done {
        self.land.deposit(cell).filter(|deposit| Resource::PLANTS.contains(&deposit.resource))?;
        self.land.put(cell, None);
        unit.hit_points = (unit.hit_points - self.rules.work.clearing_damage).max(unit.hit_points.min(1));
        Some((Doing::Clearing(cell), self.exert(unit, self.rules.speeds.harvest, Skill::Craft, skill)))
    }

    fn deliver(&mut self, unit: &mut Unit, id: EmployerId, skill: Milli) -> Done {
        let (mut employer, mut building) = self.buildings.get_mut(self.entities.employer(id)).ok()?;
        let team = &mut self.teams[unit.team];
        let load = unit.load.take_if(|&mut load| building.lacks(load, team.feasting, &self.rules) > 0)?;
        team.tally.deliveries += 1;
        self.facts.push(Fact::Delivered { unit: unit.id });
        let Building { kind, level, rect, .. } = *building;
        let plan = self.rules.level(kind, level);
        if let Some(mut works) = building.works {
            let loads_to_go = works.lacking.total() as i32;
            building.hit_points += (plan.hit_points - building.hit_points) / loads_to_go;
            works.lacking[load] -= 1;
            building.works = (loads_to_go > 1).then_some(works);
            if building.works.is_none() {
                employer.wanted = plan.staff;
                team.tally.made += if works.project == Project::Repair { 0 } else { works.total };
                let project = works.project;
                self.facts.push(Fact::BuildingFinished { employer: id, team: team.id, kind, level, rect, project });
            }
        } else {
            building.stock[load] += if load.is_fruit() { self.rules.fruit.portions } else { 1 };
        }
        let door = self.land.torus().nearest_in(rect, unit.cell);
        Some((Doing::Delivering(door), self.exert(unit, self.rules.speeds.deliver, Skill::Craft, skill)))
    }

    fn strike(&mut self, unit: &mut Unit, cell: Cell, skill: Milli) -> Done {
        let in_reach =
            self.land.torus().distance(unit.cell, cell) == 1 && self.occupancy.enemies_of(unit.team).get(cell);
        let victim = Victim::of(self.occupancy.at(cell)).filter(|_| in_reach)?;
        let force = self.rules.combat.strength[usize::from(unit.skill(Skill::Fighting))] + i32::from(unit.rank);
        let blow = Blow { team: unit.team, from: unit.cell, weapon: Weapon::Sword(unit.id) };
        self.hits.0.push(Hit { victim, force, blow });
        Some((Doing::Striking(cell), self.exert(unit, self.rules.speeds.strike, Skill::Fighting, skill)))
    }

    fn enter(&mut self, unit: &mut Unit, duty: &mut Duty, id: EmployerId) -> Done {
        let (_, mut building) = self.buildings.get_mut(self.entities.employer(id)).ok()?;
        duty.booking = None;
        building.booked = building.booked.saturating_sub(1);
        let (mut ticks, full_health) = (building.plan(&self.rules).visit, self.rules.unit(unit.kind).hit_points);
        match building.kind {
            BuildingKind::Inn => {
                building.stock[Resource::Wheat] = building.stock[Resource::Wheat].checked_sub(1)?;
                unit.fruit_eaten = building.appeal();
                Resource::FRUITS.into_iter().for_each(|it| building.stock[it] = building.stock[it].saturating_sub(1));
                unit.food = self.rules.needs.full_belly;
                self.teams[unit.team].tally.meals += 1;
            }
            BuildingKind::Hospital => {
                ticks = ticks * (full_health - unit.hit_points).clamp(0, full_health) as u32 / full_health as u32;
                unit.hit_points = full_health;
            }
            kind => unit.skills[kind.teaches()?] = building.level,
        }
        building.guests += 1;
        if unit.is_on_the_ground() {
            self.occupancy.put(unit.cell, Occupant::Nobody);
        }
        unit.indoors = Some(id);
        Some((Doing::Visiting, ticks))
    }

    /// It comes out where it went in, or as near as there is room.
    fn exit(&mut self, unit: &mut Unit, id: EmployerId) -> Done {
        let building = self.buildings.get_mut(self.entities.employer(id)).ok().map(|(_, building)| building);
        if !unit.kind.flies() {
            let rect = building.as_ref().map_or(unit.cell.into(), |building| building.rect);
            if !self.occupancy.has_room(&self.land, unit.cell, unit.swims()) {
                let Some(cell) = self.occupancy.room_near(&self.land, rect, 8, unit.id.0) else {
                    // Waiting to get out is hungry work, so a sealed building holds nobody for ever.
                    unit.tire(&self.rules);
                    return Some((Doing::Visiting, idle_action(&self.rules)));
                };
                unit.cell = cell;
            }
            self.occupancy.put(unit.cell, unit.occupant());
        }
        unit.indoors = None;
        let mut building = building?;
        building.guests = building.guests.saturating_sub(1);
        self.facts.push(Fact::VisitEnded { unit: unit.id, kind: building.kind });
        Some((Doing::MovingFrom(self.land.torus().nearest_in(building.rect, unit.cell)), idle_action(&self.rules) / 2))
    }

    fn defect(&mut self, unit: &mut Unit, to: TeamId) -> Done {
        let from = std::mem::replace(&mut unit.team, to);
        self.teams[from].tally.lose(unit.kind);
        self.teams[to].tally.gain(unit.kind);
        self.teams[to].tally.converts += 1;
        if unit.is_on_the_ground() {
            self.occupancy.put(unit.cell, unit.occupant());
        }
        self.facts.push(Fact::UnitConverted { unit: unit.id, from, to, cell: unit.cell });
        None
    }

    fn abandon(&mut self, duty: &mut Duty) -> Done {
        duty.walk_off(self.clock.tick + SULK);
        let (_, mut building) = self.buildings.get_mut(self.entities.employer(duty.booking.take()?)).ok()?;
        building.booked = building.booked.saturating_sub(1);
        None
    }
}
