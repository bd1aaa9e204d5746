//! Buildings and flags take on idle units, by priority and in rounds.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;

use super::duty::choose_resource;
use super::paths::Paths;
use super::*;
use crate::base::{Cell, Dice, MAX_TEAMS, PostId, Purpose, Tick};
use crate::map::Resource;

pub(super) const PERIOD: Tick = 8;
/// A post that nobody could reach or supply does not search again for this long.
const BACK_OFF: Tick = 50;

type Posts<'w, 's> = Query<'w, 's, (&'static mut Post, Option<&'static Building>, Option<&'static Flag>)>;

/// Working space, which holds nothing from one round of hiring to the next.
#[derive(Default)]
pub(super) struct Lists {
    free: [Vec<Candidate>; MAX_TEAMS],
    openings: Vec<Opening>,
}

struct Candidate {
    entity: Entity,
    unit: Unit,
    unwilling: bool,
    /// Settles ties.
    luck: u64,
    /// The post for which it was last found unfit.
    passed_over: Option<PostId>,
}

/// Sorts into the order of hiring.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Opening {
    rank: Reverse<(Priority, u8, bool)>,
    vacancies: Reverse<u8>,
    post: PostId,
}

#[derive(Clone, Copy)]
enum Employer<'a> {
    Building(&'a Building),
    Flag(&'a Flag),
}

pub(super) fn hire(
    (clock, rules, land, roster): (Res<Clock>, Res<Rules>, Res<Land>, Res<Roster>),
    mut teams: ResMut<Teams>,
    mut paths: Paths,
    mut posts: Posts,
    mut units: Query<(Entity, &Unit, &mut Duty, &Modifiers)>,
    mut lists: Local<Lists>,
) {
    let Lists { free, openings } = &mut *lists;
    free.iter_mut().for_each(Vec::clear);
    posts.iter_mut().for_each(|(mut post, ..)| post.staff = 0);
    teams.0.iter_mut().for_each(|team| team.tally.best_craft = 0);
    for (entity, unit, duty, modifiers) in &units {
        if unit.kind == UnitKind::Worker {
            let best = &mut teams[unit.team].tally.best_craft;
            *best = unit.skill(Skill::Craft).max(*best);
        }
        if let Some(Ok((mut post, ..))) = duty.job.map(|job| posts.get_mut(roster.post(job))) {
            post.staff = post.staff.saturating_add(1);
        } else if duty.is_free(clock.tick) && unit.indoors.is_none() && unit.is_fit(&rules) {
            let luck = Dice::new(*clock, unit.id.0, Purpose::Hiring).roll();
            let candidate =
                Candidate { entity, unit: unit.clone(), unwilling: modifiers.unwilling, luck, passed_over: None };
            free[unit.team.index()].push(candidate);
        }
    }

    for (team, free) in teams.all().iter().zip(free) {
        let mut market = LabourMarket { clock: *clock, rules: &rules, land: &land, team, free, paths: &mut paths };
        market.list_openings(&roster, &mut posts, openings);
        for equals in openings.chunk_by_mut(|a, b| a.rank.0.0 == b.rank.0.0) {
            while equals.iter().any(|opening| opening.vacancies.0 > 0) {
                for opening in equals.iter_mut().filter(|opening| opening.vacancies.0 > 0) {
                    opening.vacancies.0 -= 1;
                    let Ok((mut post, building, flag)) = posts.get_mut(roster.post(opening.post)) else { continue };
                    let Some(employer) = Employer::of(building, flag) else { continue };
                    match market.fill(&mut post, employer).and_then(|hired| units.get_mut(hired).ok()) {
                        Some((_, _, mut duty, _)) => duty.take_job(post.id),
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
    fn list_openings(&self, roster: &Roster, posts: &mut Posts, openings: &mut Vec<Opening>) {
        openings.clear();
        for &id in self.team.buildings.iter().chain(&self.team.flags) {
            let Ok((mut post, building, flag)) = posts.get_mut(roster.post(id)) else { continue };
            let Some(employer) = Employer::of(building, flag) else { continue };
            post.asks = if post.wanted == 0 { 0 } else { post.wanted.min(self.work_for(employer)) };
            if post.staff >= post.asks {
                post.shortage = None;
            } else if post.retry_at <= self.clock.tick {
                let (level, feeds) = building.map_or((0, false), |it| (it.level, it.is_working(BuildingKind::Inn)));
                let rank = Reverse((post.priority, level, feeds));
                openings.push(Opening { rank, vacancies: Reverse(post.asks - post.staff), post: id });
            }
        }
        openings.sort_unstable();
    }

    /// How many units it could keep busy.
    fn work_for(&self, employer: Employer) -> u8 {
        let Employer::Building(building) = employer else { return u8::MAX };
        let lacks = |resource| i64::from(building.lacks(resource, self.team.feasting, self.rules));
        let share = self.rules.work.staff_per_load.0 * Resource::ALL.into_iter().map(lacks).sum::<i64>();
        ((share + 990) / 1000).min(u8::MAX.into()) as u8
    }

    /// Takes the best unit that can do the job off the market, or notes why there is none.
    fn fill(&mut self, post: &mut Post, employer: Employer) -> Option<Entity> {
        let mut failure = None;
        while let Some(index) = self.best_for(post, employer) {
            match self.trial(index, employer) {
                Ok(()) => {
                    post.staff += 1;
                    post.shortage = None;
                    return Some(self.free.swap_remove(index).entity);
                }
                Err(shortage) => {
                    self.free[index].passed_over = Some(post.id);
                    // A unit that is nearly due for a meal says nothing about the post.
                    let is_fresh = 2 * self.free[index].unit.food > self.rules.needs.full_belly;
                    failure = failure.or(is_fresh.then_some(shortage));
                }
            }
        }
        if failure.is_some() {
            post.retry_at = self.clock.tick + BACK_OFF;
        }
        let of_kind = || self.free.iter().filter(|candidate| candidate.unit.kind == employer.hires());
        post.shortage = failure.or_else(|| match of_kind().filter(|candidate| candidate.unwilling).count() {
            0 if of_kind().any(|candidate| !employer.accepts(&candidate.unit)) => Some(Shortage::Unskilled),
            0 => Some(Shortage::NobodyFree),
            unwilling => Some(Shortage::Unwilling(unwilling.min(255) as u8)),
        });
        None
    }

    /// A finished building that has any staff looks for more only in its neighbourhood.
    fn best_for(&self, post: &Post, employer: Employer) -> Option<usize> {
        let is_local = matches!(employer, Employer::Building(it) if it.works.is_none() && post.staff > 0);
        let (torus, here, reach) =
            (self.land.torus(), employer.cell(), if is_local { NEIGHBOURHOOD } else { u32::MAX });
        let mut best = None;
        for (index, Candidate { unit, unwilling, luck, passed_over, .. }) in self.free.iter().enumerate() {
            let distance = torus.distance(unit.cell, here);
            if distance <= reach && !unwilling && *passed_over != Some(post.id) && employer.accepts(unit) {
                // A load is no reason to cross the map.
                let fitness = if distance > NEIGHBOURHOOD && employer.hires() == UnitKind::Worker {
                    i32::MIN
                } else {
                    self.fitness(unit, employer)
                };
                best = best.max(Some((fitness, Reverse(distance), *luck, unit.id, index)));
            }
        }
        best.map(|(.., index)| index)
    }

    fn fitness(&self, unit: &Unit, employer: Employer) -> i32 {
        let skill = |skill| i32::from(unit.skill(skill));
        match employer {
            Employer::Building(building) => match unit.load {
                Some(load) if building.lacks(load, self.team.feasting, self.rules) > 0 => 2,
                Some(_) => 0,
                None => 1,
            },
            Employer::Flag(flag) if flag.kind == FlagKind::War => skill(Skill::Fighting),
            Employer::Flag(_) => -skill(Skill::Craft),
        }
    }

    /// Whether the unit can get there, and find something to bring, before it is hungry.
    fn trial(&mut self, index: usize, employer: Employer) -> Result<(), Shortage> {
        let unit = &self.free[index].unit;
        let stamina = unit.stamina(self.rules);
        let goal = match employer {
            Employer::Building(building) => Goal::Beside(building.rect),
            Employer::Flag(flag) => flag.goal(),
        };
        let in_range = self.land.torus().distance(unit.cell, employer.cell()) <= stamina;
        if !(in_range && (unit.kind.flies() || self.paths.reaches(unit, goal))) {
            return Err(Shortage::OutOfReach);
        }
        match employer {
            Employer::Building(building) => {
                let lacks = |resource| building.lacks(resource, self.team.feasting, self.rules);
                if unit.load.is_none_or(|load| lacks(load) == 0) {
                    choose_resource(unit, lacks, self.rules, self.paths).map_err(Shortage::NoSource)?;
                }
                Ok(())
            }
            Employer::Flag(_) => Ok(()),
        }
    }
}

impl<'a> Employer<'a> {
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
