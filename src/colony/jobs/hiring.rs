//! Buildings and flags take on idle units, by priority and in rounds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy_ecs::prelude::*;
use enum_map::EnumMap;

use crate::base::{Cell, Dice, EmployerId, MAX_TEAMS, Purpose, SpatialIndex, Tick, UnitId};
use crate::colony::duty::choose_resource;
use crate::colony::paths::{AllPaths, Paths};
use crate::colony::*;
use crate::map::Resource;

pub(in crate::colony) const PERIOD: Tick = 8;
/// An employer that nobody could reach or supply does not search again for this long.
const BACK_OFF: Tick = 50;
/// It gives up when this many in a row could not do the job.
const MOST_TRIALS: usize = 16;

type Employers<'w, 's> = Query<'w, 's, (&'static mut Employer, Option<&'static Building>, Option<&'static Flag>)>;

/// A team's idle units.
#[derive(Default)]
struct Idle {
    willing: Vec<Candidate>,
    unwilling: EnumMap<UnitKind, u32>,
}

struct Candidate {
    entity: Entity,
    unit: Unit,
    /// Settles ties.
    luck: u32,
    is_hired: bool,
}

struct Opening {
    employer: EmployerId,
    /// Sorts into the order of hiring.
    rank: Reverse<(Priority, u8, bool)>,
    vacancies: u8,
    /// Those that it has yet to try, the best on top.
    shortlist: BinaryHeap<Application>,
    /// How many times it has searched: first its neighbourhood, and then the rest of the map.
    searches: u8,
    has_met_unskilled: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Application {
    fitness: i32,
    nearness: Reverse<u32>,
    tiebreak: (u32, UnitId),
    candidate: u32,
}

#[derive(Clone, Copy)]
enum Vacancy<'a> {
    Building(&'a Building),
    Flag(&'a Flag),
}

pub(in crate::colony) fn hire(
    (clock, rules, land, entities): (Res<Clock>, Res<Rules>, Res<Land>, Res<EntityIndex>),
    mut teams: ResMut<Teams>,
    mut paths: AllPaths,
    mut employers: Employers,
    mut units: Query<(Entity, &Unit, &mut Duty, &Modifiers)>,
) {
    let mut idle: [Idle; MAX_TEAMS] = Default::default();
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
            let idle = &mut idle[unit.team.index()];
            if modifiers.unwilling {
                idle.unwilling[unit.kind] += 1;
            } else {
                let luck = Dice::new(*clock, unit.id.0, Purpose::Hiring).roll() as u32;
                idle.willing.push(Candidate { entity, unit: unit.clone(), luck, is_hired: false });
            }
        }
    }

    for (team, idle) in teams.all().iter().zip(idle) {
        let places = EnumMap::default();
        let mut market =
            LabourMarket { clock: *clock, rules: &rules, land: &land, team, idle, places, paths: paths.of(team.id) };
        let mut openings = market.list_openings(&entities, &mut employers);
        for equals in openings.chunk_by_mut(|a, b| a.rank.0.0 == b.rank.0.0) {
            while equals.iter().any(|opening| opening.vacancies > 0) {
                for opening in equals.iter_mut().filter(|opening| opening.vacancies > 0) {
                    opening.vacancies -= 1;
                    let Ok((mut employer, building, flag)) = employers.get_mut(entities.employer(opening.employer))
                    else {
                        continue;
                    };
                    let Some(vacancy) = Vacancy::of(building, flag) else { continue };
                    match market.fill(opening, &mut employer, vacancy).and_then(|hired| units.get_mut(hired).ok()) {
                        Some((_, _, mut duty, _)) => duty.take_job(employer.id),
                        None => opening.vacancies = 0,
                    }
                }
            }
        }
    }
}

struct LabourMarket<'a> {
    clock: Clock,
    rules: &'a Rules,
    land: &'a Land,
    team: &'a Team,
    idle: Idle,
    /// Where the willing are, for each kind that has been asked for.
    places: EnumMap<UnitKind, Option<SpatialIndex<u32>>>,
    paths: Paths<'a>,
}

impl LabourMarket<'_> {
    fn list_openings(&self, entities: &EntityIndex, employers: &mut Employers) -> Vec<Opening> {
        let mut openings = Vec::new();
        for &id in self.team.buildings.iter().chain(&self.team.flags) {
            let Ok((mut employer, building, flag)) = employers.get_mut(entities.employer(id)) else { continue };
            let Some(vacancy) = Vacancy::of(building, flag) else { continue };
            employer.asks = if employer.wanted == 0 { 0 } else { employer.wanted.min(self.work_for(vacancy)) };
            if employer.staff >= employer.asks {
                employer.shortage = None;
            } else if employer.retry_at <= self.clock.tick {
                let (level, feeds) = building.map_or((0, false), |it| (it.level, it.is_working(BuildingKind::Inn)));
                openings.push(Opening {
                    employer: id,
                    rank: Reverse((employer.priority, level, feeds)),
                    vacancies: employer.asks - employer.staff,
                    shortlist: BinaryHeap::new(),
                    searches: 0,
                    has_met_unskilled: false,
                });
            }
        }
        openings.sort_unstable_by_key(|it| (it.rank, Reverse(it.vacancies), it.employer));
        openings
    }

    /// How many units it could keep busy.
    fn work_for(&self, vacancy: Vacancy) -> u8 {
        let Vacancy::Building(building) = vacancy else { return u8::MAX };
        let lacks = |resource| i64::from(building.lacks(resource, self.team.feasting, self.rules));
        let share = self.rules.work.staff_per_load.0 * Resource::ALL.into_iter().map(lacks).sum::<i64>();
        ((share + 990) / 1000).min(u8::MAX.into()) as u8
    }

    /// Takes the best unit that can do the job off the market, or notes why there is none.
    fn fill(&mut self, opening: &mut Opening, employer: &mut Employer, vacancy: Vacancy) -> Option<Entity> {
        // A finished building that has any staff looks for more only in its neighbourhood.
        let is_local = matches!(vacancy, Vacancy::Building(it) if it.works.is_none() && employer.staff > 0);
        let mut failure = None;
        for _ in 0..MOST_TRIALS {
            let Some(index) = self.best_for(opening, vacancy, is_local) else { break };
            let outcome = self.trial(index, vacancy);
            let candidate = &mut self.idle.willing[index];
            let Err(shortage) = outcome else {
                (employer.staff, employer.shortage, candidate.is_hired) = (employer.staff + 1, None, true);
                return Some(candidate.entity);
            };
            // A unit that is nearly due for a meal says nothing about the job.
            failure = failure.or((2 * candidate.unit.food > self.rules.needs.full_belly).then_some(shortage));
        }
        if failure.is_some() {
            employer.retry_at = self.clock.tick + BACK_OFF;
        }
        employer.shortage = failure.or(Some(match self.idle.unwilling[vacancy.hires()] {
            0 if opening.has_met_unskilled => Shortage::Unskilled,
            0 => Shortage::NobodyFree,
            unwilling => Shortage::Unwilling(unwilling.min(255) as u8),
        }));
        None
    }

    fn best_for(&mut self, opening: &mut Opening, vacancy: Vacancy, is_local: bool) -> Option<usize> {
        loop {
            match opening.shortlist.pop() {
                Some(it) if is_local && it.nearness.0 > NEIGHBOURHOOD => return None,
                Some(it) if self.idle.willing[it.candidate as usize].is_hired => {}
                Some(it) => return Some(it.candidate as usize),
                None if opening.searches > u8::from(!is_local) => return None,
                None => self.search(opening, vacancy),
            }
        }
    }

    fn search(&mut self, opening: &mut Opening, vacancy: Vacancy) {
        let (torus, here, kind, willing) = (self.land.torus(), vacancy.cell(), vacancy.hires(), &self.idle.willing);
        let places = self.places[kind].take().unwrap_or_else(|| {
            let of_kind = willing.iter().zip(0..).filter(|(it, _)| it.unit.kind == kind);
            SpatialIndex::new(torus, of_kind.map(|(it, index)| (it.unit.cell, index)))
        });
        let (is_far, mut applications) = (opening.searches > 0, Vec::new());
        places.within(here, if is_far { u32::MAX } else { NEIGHBOURHOOD }).for_each(|&(cell, candidate)| {
            let (Candidate { unit, luck, is_hired, .. }, distance) =
                (&willing[candidate as usize], torus.distance(cell, here));
            if *is_hired || is_far && distance <= NEIGHBOURHOOD {
                return;
            }
            if vacancy.accepts(unit) {
                // A load is no reason to cross the map.
                let fitness = if is_far && kind == UnitKind::Worker { 0 } else { self.fitness(unit, vacancy) };
                applications.push(Application {
                    fitness,
                    nearness: Reverse(distance),
                    tiebreak: (*luck, unit.id),
                    candidate,
                });
            } else {
                opening.has_met_unskilled = true;
            }
        });
        (opening.shortlist, opening.searches) = (applications.into(), opening.searches + 1);
        self.places[kind] = Some(places);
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
        let unit = &self.idle.willing[index].unit;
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
                    choose_resource(unit, lacks, self.rules, &mut self.paths).map_err(Shortage::NoSource)?;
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
