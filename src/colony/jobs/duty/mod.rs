//! What its needs and its job ask of a unit that is between actions.

mod leisure;
mod scouting;
mod soldiering;
mod visits;
mod work;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use soldiering::best_blow;
pub(in crate::colony) use work::choose_resource;

use crate::base::{Cell, Dice, EmployerId, Purpose, Tick, UnitId};
use crate::colony::paths::Paths;
use crate::colony::*;
use crate::map::Resource;

/// The units that decide in this tick. They take their turns by age, which is much how they lie in memory. Chance says in
/// each tick whether the old or the young go first, so that no side is favoured.
#[derive(Resource, Debug, Default)]
pub struct DueUnits(Vec<(UnitId, Entity)>);

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Duty {
    pub job: Option<EmployerId>,
    /// The building in which it has a place, and to which it is on its way.
    pub booking: Option<EmployerId>,
    pub errand: Errand,
    /// When it next looks for an inn, a hospital or a lesson.
    next_search: Option<Tick>,
    hireable_at: Tick,
    /// Where an explorer is flying.
    pub(in crate::colony) destination: Option<Cell>,
    /// Steps after a worker since its last blow.
    chase: u8,
}

/// Why duty proposes what it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Errand {
    #[default]
    Idle,
    GoHome,
    LeaveForbidden,
    /// On its way to, or inside, a building of this kind.
    Visit(BuildingKind),
    /// It needs a building of this kind, and none has room.
    Want(BuildingKind),
    Fetch(Resource),
    Carry(Resource),
    ClearLand,
    JoinFlag,
    HoldFlag,
    Fight,
    Defend,
    Guard,
    Explore,
}

impl DueUnits {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.0.iter().map(|&(_, entity)| entity)
    }
}

impl Duty {
    pub(in crate::colony) fn is_free(&self, now: Tick) -> bool {
        self.booking.is_none() && self.hireable_at <= now
    }

    pub(in crate::colony) fn take_job(&mut self, employer: EmployerId) {
        self.job = Some(employer);
        self.next_search = None;
        self.destination = None;
    }

    /// Drops the job, and takes no other before `until`.
    pub(in crate::colony) fn walk_off(&mut self, until: Tick) {
        self.job = None;
        self.hireable_at = until;
    }
}

type Employers<'w, 's> = Query<'w, 's, (&'static mut Employer, Option<&'static mut Building>, Option<&'static Flag>)>;

/// One unit's deliberation.
struct Turn<'a, 'w, 's> {
    colony: Colony<'a>,
    team: &'a Team,
    unit: &'a Unit,
    senses: &'a Senses,
    modifiers: &'a Modifiers,
    factors: &'a Factors,
    last: Doing,
    blocked_for: Tick,
    duty: &'a mut Duty,
    paths: &'a mut Paths<'w>,
    employers: &'a mut Employers<'w, 's>,
    facts: &'a mut Facts,
    dice: Dice,
}

type Proposal = (Errand, Intent);

type Deciders<'a> = (&'a Senses, &'a Modifiers, &'a Factors, &'a Progress, &'a mut Duty, &'a mut Intent);

pub(in crate::colony) fn decide<'w>(
    colony: ReadColony,
    (mut paths, mut employers): (Paths<'w>, Employers<'w, '_>),
    mut due: ResMut<DueUnits>,
    mut facts: ResMut<Facts>,
    bodies: Query<(Entity, &Activity, &Unit)>,
    mut minds: Query<Deciders>,
) {
    let colony = colony.get();
    let now = colony.clock.tick;
    due.0.clear();
    bodies.iter().filter(|(_, it, _)| it.ends <= now).for_each(|(entity, _, unit)| due.0.push((unit.id, entity)));
    due.0.sort_by_key(|&(id, _)| id);
    if Dice::new(colony.clock, 0, Purpose::TurnOrder).one_in(2) {
        due.0.reverse();
    }

    for entity in due.iter() {
        let Ok((_, activity, unit)) = bodies.get(entity) else { continue };
        let Ok((senses, modifiers, factors, progress, mut duty, mut intent)) = minds.get_mut(entity) else { continue };
        let mut turn = Turn {
            colony,
            team: &colony.teams[unit.team],
            unit,
            senses,
            modifiers,
            factors,
            last: activity.doing,
            blocked_for: progress.blocked_for(now),
            duty: &mut duty,
            paths: &mut paths,
            employers: &mut employers,
            facts: &mut facts,
            dice: Dice::new(colony.clock, unit.id.0, Purpose::Duty),
        };
        (duty.errand, *intent) = turn.propose();
    }
}

impl Turn<'_, '_, '_> {
    fn propose(&mut self) -> Proposal {
        if let Some(employer) = self.unit.indoors {
            return (self.duty.errand, Intent::Exit(employer));
        }
        self.leave_forbidden_ground().or_else(|| self.meet_needs()).unwrap_or_else(|| match self.unit.kind {
            UnitKind::Worker => self.work(),
            UnitKind::Warrior => self.soldier(),
            UnitKind::Explorer => self.scout(),
        })
    }

    fn leave_forbidden_ground(&self) -> Option<Proposal> {
        let Colony { torus, land, occupancy, .. } = self.colony;
        let forbidden = self.team.area(AreaKind::Forbid);
        if self.unit.kind.flies() || !forbidden.get(self.unit.cell) {
            return None;
        }
        let mut around = (1..=24).flat_map(|gap| torus.ring(self.unit.cell.into(), gap));
        let way_out = around.find(|&cell| !forbidden.get(cell) && occupancy.has_room(land, cell, self.unit.swims()))?;
        Some((Errand::LeaveForbidden, Intent::Head(torus.offset(self.unit.cell, way_out))))
    }

    fn building(&self, id: EmployerId) -> Option<&Building> {
        self.employers.get(self.colony.entities.employer(id)).ok()?.1
    }

    /// The flag that it serves, which it leaves if the flag has gone or has no more use for it.
    fn flag(&mut self) -> Option<Flag> {
        let (employer, _, flag) =
            self.employers.get(self.colony.entities.employer(self.duty.job?)).ok().or_else(|| {
                self.duty.job = None;
                None
            })?;
        let flag = *flag?;
        if employer.staff > employer.asks || !flag.accepts(self.unit) {
            self.leave_job();
            return None;
        }
        Some(flag)
    }

    fn leave_job(&mut self) {
        if let Some(Ok((mut employer, ..))) =
            self.duty.job.take().map(|job| self.employers.get_mut(self.colony.entities.employer(job)))
        {
            employer.staff = employer.staff.saturating_sub(1);
        }
    }

    /// Sets out for a goal, if there is a way.
    fn travel(&mut self, errand: Errand, goal: Destination) -> Option<Proposal> {
        (self.unit.kind.flies() || self.paths.reaches(self.unit, goal)).then_some((errand, Intent::Travel(goal)))
    }

    /// Mostly stands, and now and then takes a step, which keeps the lanes from clogging.
    fn loiter(&mut self) -> Intent {
        if self.dice.one_in(2) { Intent::Wander } else { Intent::Rest }
    }
}
