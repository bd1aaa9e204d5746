//! Buildings and flags take on idle units, by priority and in rounds.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;

use crate::base::{Cell, Dice, EmployerId, MAX_TEAMS, Purpose, Tick};
use crate::colony::duty::choose_resource;
use crate::colony::paths::Paths;
use crate::colony::*;
use crate::map::Resource;

pub(in crate::colony) const PERIOD: Tick = 8;
/// An employer that nobody could reach or supply does not search again for this long.
const BACK_OFF: Tick = 50;

type Employers<'w, 's> = Query<'w, 's, (&'static mut Employer, Option<&'static Building>, Option<&'static Flag>)>;

/// Working space, which holds nothing from one round of hiring to the next.
#[derive(Default)]
pub(in crate::colony) struct HiringLists {
    free: [Vec<Candidate>; MAX_TEAMS],
    openings: Vec<Opening>,
}

struct Candidate {
    entity: Entity,
    unit: Unit,
    unwilling: bool,
    /// Settles ties.
    luck: u64,
    /// The employer for which it was last found unfit.
    passed_over: Option<EmployerId>,
}

/// Sorts into the order of hiring.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Opening {
    rank: Reverse<(Priority, u8, bool)>,
    vacancies: Reverse<u8>,
    employer: EmployerId,
}

#[derive(Clone, Copy)]
enum Vacancy<'a> {
    Building(&'a Building),
    Flag(&'a Flag),
}

pub(in crate::colony) fn hire(
    (clock, rules, land, entities): (Res<Clock>, Res<Rules>, Res<Land>, Res<EntityIndex>),
    mut teams: ResMut<Teams>,
    mut paths: Paths,
    mut employers: Employers,
    mut units: Query<(Entity, &Unit, &mut Duty, &Modifiers)>,
    mut lists: Local<HiringLists>,
) {
    let HiringLists { free, openings } = &mut *lists;
    free.iter_mut().for_each(Vec::clear);
    employers.iter_mut().for_each(|(mut employer, ..)| employer.staff = 0);
    teams.0.iter_mut().for_each(|team| team.tally.best_craft = 0);
    for (entity, unit, duty, modifiers) in &units {
        if unit.kind == UnitKind::Worker {
            let best = &mut teams[unit.team].tally.best_craft;
            *best = unit.skill(Skill::Craft).max(*best);
        }
        if let Some(Ok((mut employer, ..))) = duty.job.map(|job| employers.get_mut(entities.employer(job))) {
            employer.staff = employer.staff.saturating_add(1);
        } else if duty.is_free(clock.tick) && unit.indoors.is_none() && unit.is_fit(&rules) {
            let luck = Dice::new(*clock, unit.id.0, Purpose::Hiring).roll();
            let candidate =
                Candidate { entity, unit: unit.clone(), unwilling: modifiers.unwilling, luck, passed_over: None };
            free[unit.team.index()].push(candidate);
        }
    }

    for (team, free) in teams.all().iter().zip(free) {
        let mut market = LabourMarket { clock: *clock, rules: &rules, land: &land, team, free, paths: &mut paths };
        market.list_openings(&entities, &mut employers, openings);
        for equals in openings.chunk_by_mut(|a, b| a.rank.0.0 == b.rank.0.0) {
            while equals.iter().any(|opening| opening.vacancies.0 > 0) {
                for opening in equals.iter_mut().filter(|opening| opening.vacancies.0 > 0) {
                    opening.vacancies.0 -= 1;
                    let Ok((mut employer, building, flag)) = employers.get_mut(entities.employer(opening.employer))
                    else {
                        continue;
                    };
                    let Some(vacancy) = Vacancy::of(building, flag) else { continue };
                    match market.fill(&mut employer, vacancy).and_then(|hired| units.get_mut(hired).ok()) {
                        Some((_, _, mut duty, _)) => duty.take_job(employer.id),
                        None => opening.vacancies.0 = 0,
                    }
                }
            }
        }
    }
}

struct LabourMarket<'a, 'w> {
    clock: Clock,
    rules: &'a Rules,
    land: &'a Land,
    team: &'a Team,
    free: &'a mut Vec<Candidate>,
    paths: &'a mut Paths<'w>,
}

impl LabourMarket<'_, '_> {
    fn list_openings(&self, entities: &EntityIndex, employers: &mut Employers, openings: &mut Vec<Opening>) {
        openings.clear();
        for &id in self.team.buildings.iter().chain(&self.team.flags) {
            let Ok((mut employer, building, flag)) = employers.get_mut(entities.employer(id)) else { continue };
            let Some(vacancy) = Vacancy::of(building, flag) else { continue };
            employer.asks = if employer.wanted == 0 { 0 } else { employer.wanted.min(self.work_for(vacancy)) };
            if employer.staff >= employer.asks {
                employer.shortage = None;
            } else if employer.retry_at <= self.clock.tick {
                let (level, feeds) = building.map_or((0, false), |it| (it.level, it.is_working(BuildingKind::Inn)));
                let rank = Reverse((employer.priority, level, feeds));
                openings.push(Opening { rank, vacancies: Reverse(employer.asks - employer.staff), employer: id });
            }
        }
        openings.sort_unstable();
    }

    /// How many units it could keep busy.
    fn work_for(&self, vacancy: Vacancy) -> u8 {
        let Vacancy::Building(building) = vacancy else { return u8::MAX };
        let lacks = |resource| i64::from(building.lacks(resource, self.team.feasting, self.rules));
        let share = self.rules.work.staff_per_load.0 * Resource::ALL.into_iter().map(lacks).sum::<i64>();
        ((share + 990) / 1000).min(u8::MAX.into()) as u8
    }

    /// Takes the best unit that can do the job off the market, or notes why there is none.
    fn fill(&mut self, employer: &mut Employer, vacancy: Vacancy) -> Option<Entity> {
        let mut failure = None;
        while let Some(index) = self.best_for(employer, vacancy) {
            match self.trial(index, vacancy) {
                Ok(()) => {
                    employer.staff += 1;
                    employer.shortage = None;
                    return Some(self.free.swap_remove(index).entity);
                }
                Err(shortage) => {
                    self.free[index].passed_over = Some(employer.id);
                    // A unit that is nearly due for a meal says nothing about the job.
                    let is_fresh = 2 * self.free[index].unit.food > self.rules.needs.full_belly;
                    failure = failure.or(is_fresh.then_some(shortage));
                }
            }
        }
        if failure.is_some() {
            employer.retry_at = self.clock.tick + BACK_OFF;
        }
        let of_kind = || self.free.iter().filter(|candidate| candidate.unit.kind == vacancy.hires());
        employer.shortage = failure.or_else(|| match of_kind().filter(|candidate| candidate.unwilling).count() {
            0 if of_kind().any(|candidate| !vacancy.accepts(&candidate.unit)) => Some(Shortage::Unskilled),
            0 => Some(Shortage::NobodyFree),
            unwilling => Some(Shortage::Unwilling(unwilling.min(255) as u8)),
        });
        None
    }

    /// A finished building that has any staff looks for more only in its neighbourhood.
    fn best_for(&self, employer: &Employer, vacancy: Vacancy) -> Option<usize> {
        let is_local = matches!(vacancy, Vacancy::Building(it) if it.works.is_none() && employer.staff > 0);
        let (torus, here, reach) = (self.land.torus(), vacancy.cell(), if is_local { NEIGHBOURHOOD } else { u32::MAX });
        let mut best = None;
        for (index, Candidate { unit, unwilling, luck, passed_over, .. }) in self.free.iter().enumerate() {
            let distance = torus.distance(unit.cell, here);
            if distance <= reach && !unwilling && *passed_over != Some(employer.id) && vacancy.accepts(unit) {
                // A load is no reason to cross the map.
                let fitness = if distance > NEIGHBOURHOOD && vacancy.hires() == UnitKind::Worker {
                    i32::MIN
                } else {
                    self.fitness(unit, vacancy)
                };
                best = best.max(Some((fitness, Reverse(distance), *luck, unit.id, index)));
            }
        }
        best.map(|(.., index)| index)
    }

    fn fitness(&self, unit: &Unit, vacancy: Vacancy) -> i32 {
        let skill = |skill| i32::from(unit.skill(skill));
        match vacancy {
            Vacancy::Building(building) => match unit.load {
                Some(load) if building.lacks(load, self.team.feasting, self.rules) > 0 => 2,
                Some(_) => 0,
                None => 1,
            },
            Vacancy::Flag(flag) if flag.kind == FlagKind::War => skill(Skill::Fighting),
            Vacancy::Flag(_) => -skill(Skill::Craft),
        }
    }

    /// Whether the unit can get there, and find something to bring, before it is hungry.
    fn trial(&mut self, index: usize, vacancy: Vacancy) -> Result<(), Shortage> {
        let unit = &self.free[index].unit;
        let stamina = unit.stamina(self.rules);
        let goal = match vacancy {
            Vacancy::Building(building) => Destination::Beside(building.rect),
            Vacancy::Flag(flag) => flag.goal(),
        };
        let in_range = self.land.torus().distance(unit.cell, vacancy.cell()) <= stamina;
        if !(in_range && (unit.kind.flies() || self.paths.reaches(unit, goal))) {
            return Err(Shortage::OutOfReach);
        }
        match vacancy {
            Vacancy::Building(building) => {
                let lacks = |resource| building.lacks(resource, self.team.feasting, self.rules);
                if unit.load.is_none_or(|load| lacks(load) == 0) {
                    choose_resource(unit, lacks, self.rules, self.paths).map_err(Shortage::NoSource)?;
                }
                Ok(())
            }
            Vacancy::Flag(_) => Ok(()),
        }
    }
}

impl<'a> Vacancy<'a> {
    fn of(building: Option<&'a Building>, flag: Option<&'a Flag>) -> Option<Self> {
        building.map(Self::Building).or(flag.map(Self::Flag))
    }

    fn hires(self) -> UnitKind {
        match self {
            Self::Building(_) => UnitKind::Worker,
            Self::Flag(flag) => flag.kind.hires(),
        }
    }

    fn accepts(self, unit: &Unit) -> bool {
        match self {
            Self::Building(building) => building.accepts(unit),
            Self::Flag(flag) => flag.accepts(unit),
        }
    }

    fn cell(self) -> Cell {
        match self {
            Self::Building(building) => building.rect.corner,
            Self::Flag(flag) => flag.cell,
        }
    }
}
