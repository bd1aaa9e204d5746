//! What its needs and its job ask of a unit that is between actions.

mod ledger;
mod leisure;
mod scouting;
mod soldiering;
mod visits;
mod work;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use serde::{Deserialize, Serialize};

pub use soldiering::best_blow;
pub(in crate::colony) use work::choose_resource;

use self::ledger::{Employers, Ledger};
use crate::base::{Cell, Dice, EmployerId, MAX_TEAMS, Purpose, Tick, UnitId, parallel};
use crate::colony::paths::{AllPaths, Directions, Paths};
use crate::colony::*;
use crate::map::Resource;

/// The units that decide in this tick. They take their turns by age, which is much how they lie in memory. Chance says in
/// each tick whether the old or the young go first, so that no side is favoured.
#[derive(Resource, Debug, Default)]
pub struct DueUnits(Vec<(UnitId, Entity)>);

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[require(Route)]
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

/// The goal that duty has just set out for, and the ways to it, so that a step need not find them again.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(in crate::colony) struct Route(pub Option<(Destination, Directions)>);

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

/// One unit's deliberation.
struct Turn<'a, 'p, 'w, 's> {
    colony: Colony<'a>,
    team: &'a Team,
    unit: &'a Unit,
    senses: &'a Senses,
    modifiers: &'a Modifiers,
    factors: &'a Factors,
    last: Doing,
    blocked_for: Tick,
    duty: &'a mut Duty,
    route: &'a mut Route,
    paths: &'a mut Paths<'p>,
    employers: &'a Employers<'w, 's>,
    ledger: &'a mut Ledger,
    dice: Dice,
}

type Proposal = (Errand, Intent);

#[derive(QueryData)]
#[query_data(mutable)]
pub(in crate::colony) struct Decider {
    entity: Entity,
    unit: &'static Unit,
    activity: &'static Activity,
    senses: &'static Senses,
    modifiers: &'static Modifiers,
    factors: &'static Factors,
    progress: &'static Progress,
    duty: &'static mut Duty,
    route: &'static mut Route,
    intent: &'static mut Intent,
}

/// Each team's units take their turns without sight of what the others' decide, so the teams can share the cores.
pub(in crate::colony) fn decide(
    (colony, mut paths): (ReadColony, AllPaths),
    (mut due, mut facts): (ResMut<DueUnits>, ResMut<Facts>),
    (mut employers, mut units): (Employers, Query<Decider>),
    mut ledgers: Local<[Ledger; MAX_TEAMS]>,
) {
    let (colony, living) = (colony.get(), units.count());
    let (now, teams) = (colony.clock.tick, colony.teams.all());
    let mut deciders: Vec<Vec<DeciderItem>> =
        teams.iter().map(|team| Vec::with_capacity(team.tally.units() as usize / 6 + 4)).collect();
    due.0.clear();
    units.iter_mut().filter(|it| it.activity.ends <= now).for_each(|it| {
        due.0.push((it.unit.id, it.entity));
        deciders[it.unit.team.index()].push(it);
    });
    let turn_order = if Dice::new(colony.clock, 0, Purpose::TurnOrder).one_in(2) { u32::MAX } else { 0 };
    due.0.sort_by_key(|&(id, _)| id.0 ^ turn_order);

    let work = teams.iter().zip(&mut deciders).zip(paths.each()).zip(&mut *ledgers);
    parallel::for_each_of(work, living, |(((team, deciders), mut paths), ledger)| {
        let mut turns: Vec<&mut DeciderItem> = deciders.iter_mut().collect();
        turns.sort_by_key(|it| it.unit.id.0 ^ turn_order);
        for it in turns {
            *it.route = Route(None);
            let mut turn = Turn {
                colony,
                team,
                unit: it.unit,
                senses: it.senses,
                modifiers: it.modifiers,
                factors: it.factors,
                last: it.activity.doing,
                blocked_for: it.progress.blocked_for(now),
                duty: &mut it.duty,
                route: &mut it.route,
                paths: &mut paths,
                employers: &employers,
                ledger,
                dice: Dice::new(colony.clock, it.unit.id.0, Purpose::Duty),
            };
            (it.duty.errand, *it.intent) = turn.propose();
        }
    });
    ledgers[..teams.len()].iter_mut().for_each(|ledger| ledger.commit(colony.entities, &mut employers, &mut facts));
}

impl Turn<'_, '_, '_, '_> {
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
        if self.ledger.is_overstaffed(employer) || !flag.accepts(self.unit) {
            self.leave_job();
            return None;
        }
        Some(flag)
    }

    fn leave_job(&mut self) {
        if let Some(job) = self.duty.job.take() {
            self.ledger.entry(job).leavers += 1;
        }
    }

    /// Sets out for a goal, if there is a way.
    fn travel(&mut self, errand: Errand, goal: Destination) -> Option<Proposal> {
        if !self.unit.kind.flies() {
            *self.route = Route(Some((goal, self.paths.ways(self.unit, goal)?)));
        }
        Some((errand, Intent::Travel(goal)))
    }

    /// Mostly stands, and now and then takes a step, which keeps the lanes from clogging.
    fn loiter(&mut self) -> Intent {
        if self.dice.one_in(2) { Intent::Wander } else { Intent::Rest }
    }
}
