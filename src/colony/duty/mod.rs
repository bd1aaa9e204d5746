//! What its needs and its job ask of a unit that is between actions.

mod leisure;
mod scouting;
mod soldiering;
mod visits;
mod work;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use soldiering::best_blow;
pub(super) use work::choose_resource;

use super::paths::Paths;
use super::*;
use crate::base::{Cell, Dice, PostId, Purpose, Tick};
use crate::map::Resource;

/// The units that decide in this tick. They take their turns in this order, which is shuffled
/// anew each tick so that no side is favoured.
#[derive(Resource, Debug, Default)]
pub struct Due(Vec<(u64, Entity)>);

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Duty {
    pub job: Option<PostId>,
    /// The building in which it has a place, and to which it is on its way.
    pub booking: Option<PostId>,
    pub errand: Errand,
    /// When it next looks for an inn, a hospital or a lesson.
    next_search: Option<Tick>,
    hireable_at: Tick,
    /// Where an explorer is flying.
    pub(super) destination: Option<Cell>,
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

impl Due {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.0.iter().map(|&(_, entity)| entity)
    }
}

impl Duty {
    pub(super) fn is_free(&self, now: Tick) -> bool {
        self.booking.is_none() && self.hireable_at <= now
    }

    pub(super) fn take_job(&mut self, post: PostId) {
        self.job = Some(post);
        self.next_search = None;
        self.destination = None;
    }

    /// Drops the job, and takes no other before `until`.
    pub(super) fn walk_off(&mut self, until: Tick) {
        self.job = None;
        self.hireable_at = until;
    }
}

type Posts<'w, 's> = Query<'w, 's, (&'static mut Post, Option<&'static mut Building>, Option<&'static Flag>)>;

/// One unit's deliberation.
struct Turn<'a, 'w, 's> {
    colony: Colony<'a>,
    team: &'a Team,
    unit: &'a Unit,
    senses: &'a Senses,
    modifiers: &'a Modifiers,
    last: Doing,
    blocked_for: Tick,
    duty: &'a mut Duty,
    paths: &'a mut Paths<'w>,
    posts: &'a mut Posts<'w, 's>,
    facts: &'a mut Facts,
    dice: Dice,
}

type Proposal = (Errand, Intent);

type Deciders<'a> = (&'a Senses, &'a Modifiers, &'a Progress, &'a mut Duty, &'a mut Intent);

pub(super) fn decide<'w>(
    colony: ReadColony,
    (mut paths, mut posts): (Paths<'w>, Posts<'w, '_>),
    mut due: ResMut<Due>,
    mut facts: ResMut<Facts>,
    bodies: Query<(Entity, &Activity, &Unit)>,
    mut minds: Query<Deciders>,
) {
    let colony = colony.get();
    let now = colony.clock.tick;
    due.0.clear();
    bodies.iter().filter(|(_, activity, _)| activity.ends <= now).for_each(|(entity, _, unit)| {
        let turn = Dice::new(colony.clock, unit.id.0, Purpose::TurnOrder).roll();
        due.0.push((turn << 32 | u64::from(unit.id.0), entity));
    });
    due.0.sort_unstable_by_key(|&(turn, _)| turn);

    for entity in due.iter() {
        let Ok((_, activity, unit)) = bodies.get(entity) else { continue };
        let Ok((senses, modifiers, progress, mut duty, mut intent)) = minds.get_mut(entity) else { continue };
        let mut turn = Turn {
            colony,
            team: &colony.teams[unit.team],
            unit,
            senses,
            modifiers,
            last: activity.doing,
            blocked_for: progress.blocked_for(now),
            duty: &mut duty,
            paths: &mut paths,
            posts: &mut posts,
            facts: &mut facts,
            dice: Dice::new(colony.clock, unit.id.0, Purpose::Duty),
        };
        (duty.errand, *intent) = turn.propose();
    }
}

impl Turn<'_, '_, '_> {
    fn propose(&mut self) -> Proposal {
        if let Some(post) = self.unit.indoors {
            return (self.duty.errand, Intent::Exit(post));
        }
        self.leave_forbidden_ground().or_else(|| self.meet_needs()).unwrap_or_else(|| match self.unit.kind {
            UnitKind::Worker => self.work(),
            UnitKind::Warrior => self.soldier(),
            UnitKind::Explorer => self.scout(),
        })
    }

    fn leave_forbidden_ground(&self) -> Option<Proposal> {
        let Colony { torus, land, crowd, .. } = self.colony;
        let forbidden = self.team.area(AreaKind::Forbid);
        if self.unit.kind.flies() || !forbidden.get(self.unit.cell) {
            return None;
        }
        let mut around = (1..=24).flat_map(|gap| torus.ring(self.unit.cell.into(), gap));
        let way_out = around.find(|&cell| !forbidden.get(cell) && crowd.has_room(land, cell, self.unit.swims()))?;
        Some((Errand::LeaveForbidden, Intent::Head(torus.offset(self.unit.cell, way_out))))
    }

    fn building(&self, id: PostId) -> Option<&Building> {
        self.posts.get(self.colony.roster.post(id)).ok()?.1
    }

    /// The flag that it serves, which it leaves if the flag has gone or has no more use for it.
    fn flag(&mut self) -> Option<Flag> {
        let (post, _, flag) = self.posts.get(self.colony.roster.post(self.duty.job?)).ok().or_else(|| {
            self.duty.job = None;
            None
        })?;
        let flag = *flag?;
        if post.staff > post.asks || !flag.accepts(self.unit) {
            self.leave_job();
            return None;
        }
        Some(flag)
    }

    fn leave_job(&mut self) {
        if let Some(Ok((mut post, ..))) =
            self.duty.job.take().map(|job| self.posts.get_mut(self.colony.roster.post(job)))
        {
            post.staff = post.staff.saturating_sub(1);
        }
    }

    /// Sets out for a goal, if there is a way.
    fn travel(&mut self, errand: Errand, goal: Goal) -> Option<Proposal> {
        (self.unit.kind.flies() || self.paths.reaches(self.unit, goal)).then_some((errand, Intent::Travel(goal)))
    }

    /// Mostly stands, and now and then takes a step, which keeps the lanes from clogging.
    fn loiter(&mut self) -> Intent {
        if self.dice.one_in(2) { Intent::Wander } else { Intent::Rest }
    }
}
