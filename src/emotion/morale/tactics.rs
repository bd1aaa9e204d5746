//! What a warrior's place in a fight calls for. None of it makes a unit stronger.

use bevy_ecs::prelude::*;

use super::district::District;
use super::fronts::{Front, Member};
use super::groups::{Band, Field, PERIOD, Warrior, WarriorItem};
use super::{Banner, Group};
use crate::base::{Cell, Dice, Milli, NEIGHBOURS, Purpose, SpatialIndex, TICKS_PER_SECOND, TeamId, Tick, Torus};
use crate::colony::{BuildingKind, Errand, Flag, FlagKind, FlagStance, Occupant, UnitKind};
use crate::emotion::{Action, Circumstance};

/// It waits for others while the enemy is this much the stronger, for no longer than `PATIENCE`.
const DAUNTING: Milli = Milli::new(1.15);
const PATIENCE: Tick = 20 * TICKS_PER_SECOND;
/// It goes this far beyond its flag's rim to help, and this far to answer a shout.
const AID_REACH: u32 = 7;
const SHOUT_REACH: u32 = 14;
/// It makes room when it has less than this share of its group's mean health.
const WORN: Milli = Milli::new(0.62);
const REFUGE_REACH: u32 = 40;
/// A feigning warrior lets the enemy come this near, and the enemy is baited from this far.
const FEIGN_GAP: u32 = 4;
const BAIT_REACH: u32 = 7;
/// One guard in `PROWLERS` is bored after the first of these times, and prowls until the second.
const BOREDOM: (Tick, Tick) = (40 * TICKS_PER_SECOND, 48 * TICKS_PER_SECOND);
const PROWLERS: u32 = 6;
/// In districts.
const PROWL_REACH: u32 = 3;

/// Gives each of a group's warriors its impulse.
pub(super) fn direct(
    field: &Field,
    band: &Band,
    group: &Group,
    refuges: &SpatialIndex<TeamId>,
    warriors: &mut Query<Warrior>,
) {
    let health = field.members(band).map(|(it, _)| i64::from(it.hit_points)).sum::<i64>() / i64::from(group.size);
    let refuge = (group.banner == Banner::Broken).then(|| refuge(field, band, group, refuges)).flatten();
    for (member, front) in field.members(band) {
        let Ok(mut it) = warriors.get_mut(member.entity) else { continue };
        let mut tactician = Tactician { field, member, front, it: &mut it };
        let impulse = match group.banner {
            Banner::Broken => refuge.map(|cell| (Action::Retreat, cell)),
            _ if !tactician.it.unit.is_fit(field.colony.rules) => None,
            _ => tactician.by_stance().or_else(|| tactician.take_the_bait()).or_else(|| tactician.by_wits(health)),
        };
        it.morale.impulse = impulse;
    }
}

/// Whether two places lie the same way from a third.
fn lie_the_same_way(torus: Torus, from: Cell, a: Cell, b: Cell) -> bool {
    let ((ax, ay), (bx, by)) = (torus.offset(from, a), torus.offset(from, b));
    ax * bx + ay * by > 0
}

/// Where each team has a calm group.
pub(super) fn refuges(torus: Torus, all: &[Group]) -> SpatialIndex<TeamId> {
    let calm = all.iter().filter(|it| !it.is_engaged && it.banner == Banner::Steady && it.size >= 3);
    SpatialIndex::new(torus, calm.map(|it| (torus.centre(District::of(it.cell).rect()), it.team)))
}

/// The nearest calm friends that do not lie toward the enemy.
fn refuge(field: &Field, band: &Band, group: &Group, refuges: &SpatialIndex<TeamId>) -> Option<Cell> {
    let (torus, enemy) = (field.colony.torus, band.iter().find_map(|(_, front)| front.enemy));
    let places =
        refuges.within(group.cell, REFUGE_REACH).filter(|(_, team)| *team == group.team).map(|&(cell, _)| cell);
    let behind = places.filter(|&cell| enemy.is_none_or(|enemy| !lie_the_same_way(torus, group.cell, cell, enemy)));
    behind.min_by_key(|&cell| torus.distance(cell, group.cell))
}

type Impulse = Option<(Action, Cell)>;

struct Tactician<'a, 'w, 's> {
    field: &'a Field<'a>,
    member: &'a Member,
    front: &'a Front,
    it: &'a mut WarriorItem<'w, 's>,
}

impl Tactician<'_, '_, '_> {
    fn distance(&self, cell: Cell) -> u32 {
        self.field.colony.torus.distance(self.member.cell, cell)
    }

    fn flag(&self) -> Option<Flag> {
        self.member.flag.map(|(flag, _)| flag)
    }

    fn by_stance(&self) -> Impulse {
        let (colony, flag, team) = (self.field.colony, self.flag()?, self.member.team);
        match flag.stance {
            FlagStance::Assault | FlagStance::Hold => None,
            FlagStance::Terrorise => {
                let around = colony.occupancy.enemies_of(team).cells_in(colony.torus.grow(self.member.cell.into(), 4));
                let is_prey = |&cell: &Cell| {
                    matches!(colony.occupancy.at(cell), Occupant::Unit { kind: UnitKind::Worker, .. })
                        && colony.torus.in_disc(flag.cell, flag.radius + 3, cell)
                };
                let prey =
                    around.filter(is_prey).min_by_key(|&cell| colony.torus.distance_squared(self.member.cell, cell));
                prey.filter(|_| self.it.senses.adjacent_threats == 0).map(|cell| (Action::Harry, cell))
            }
            FlagStance::Feign => {
                self.it.senses.threat.filter(|&threat| self.distance(threat) <= FEIGN_GAP)?;
                let is_a_trap = |&&(owner, it): &&(_, Flag)| {
                    owner == team && it.kind == FlagKind::War && it.stance != FlagStance::Feign
                };
                let flags = self.field.flags.iter().filter(is_a_trap).map(|(_, it)| it.cell);
                let kinds = |kind| matches!(kind, BuildingKind::Tower | BuildingKind::Swarm);
                let home = || colony.occupancy.building_index().nearest(team, flag.cell, kinds, |_, _| true);
                let trap = flags.min_by_key(|&cell| colony.torus.distance(flag.cell, cell));
                let trap = trap.or_else(|| home().map(|(_, lot)| lot.rect.corner))?;
                (self.distance(trap) > 1).then_some((Action::GiveWay, trap))
            }
        }
    }

    /// A feigning enemy angers it, and once it is angry no flag holds it back.
    fn take_the_bait(&mut self) -> Impulse {
        let bait = self.front.bait.filter(|&cell| self.distance(cell) <= BAIT_REACH)?;
        let until = self.field.colony.clock.tick + PERIOD - 1;
        self.it.emotions.stir(&self.field.emotion_rules[self.member.team], Circumstance::Baited, until);
        (self.it.factors.chases > 0).then_some((Action::Pursue, bait))
    }

    fn by_wits(&mut self, group_health: i64) -> Impulse {
        if !self.field.team_settings[self.member.team].morale.tactics {
            return None;
        }
        let waited = std::mem::take(&mut self.it.morale.waited);
        if self.front.enemy.is_none() {
            return self.answer_a_shout().or_else(|| self.prowl(waited));
        }
        self.step_back(group_health).or_else(|| self.gather(waited)).or_else(|| self.aid())
    }

    /// Into a free cell that no enemy touches.
    fn step_back(&self, group_health: i64) -> Impulse {
        let (colony, here) = (self.field.colony, self.member.cell);
        let threat = self.it.senses.threat.filter(|&cell| self.distance(cell) <= 2)?;
        (i64::from(self.member.hit_points) < WORN.of(group_health)).then_some(())?;
        let is_safe = |&cell: &Cell| {
            (cell == here || colony.occupancy.has_room(colony.land, cell, false))
                && !colony.occupancy.enemies_of(self.member.team).any_in(colony.torus.grow(cell.into(), 1))
        };
        let cells = NEIGHBOURS.into_iter().map(|step| colony.torus.shift(here, step)).chain([here]).filter(is_safe);
        cells.max_by_key(|&cell| colony.torus.distance_squared(cell, threat)).map(|cell| (Action::StepBack, cell))
    }

    fn gather(&mut self, waited: Tick) -> Impulse {
        let (enemy, torus) = (self.front.enemy?, self.field.colony.torus);
        let is_bound_for_them = match self.it.duty.errand {
            Errand::JoinFlag => {
                self.flag().is_some_and(|flag| lie_the_same_way(torus, self.member.cell, flag.cell, enemy))
            }
            errand => errand == Errand::Defend,
        };
        let feigns = self.flag().is_some_and(|flag| flag.stance == FlagStance::Feign);
        (is_bound_for_them && !feigns && self.front.theirs > DAUNTING.of(self.front.ours)).then_some(())?;
        self.it.morale.waited = waited + PERIOD;
        (waited < PATIENCE && self.it.senses.threats == 0).then_some((Action::Gather, enemy))
    }

    fn aid(&self) -> Impulse {
        let (fight, torus) = (self.front.fight?, self.field.colony.torus);
        let may_go = match self.flag() {
            Some(flag) => {
                let reach = u32::from(flag.radius) + if flag.stance == FlagStance::Hold { 3 } else { AID_REACH };
                matches!(flag.stance, FlagStance::Assault | FlagStance::Hold)
                    && torus.distance(flag.cell, fight) <= reach
            }
            None => self.is_at_ease(),
        };
        may_go.then_some((Action::Aid, fight))
    }

    fn is_at_ease(&self) -> bool {
        matches!(self.it.duty.errand, Errand::Idle | Errand::GoHome | Errand::Guard)
    }

    fn answer_a_shout(&self) -> Impulse {
        self.is_at_ease().then_some(())?;
        let shouts =
            self.field.shouts.within(self.member.cell, SHOUT_REACH).filter(|(_, team)| *team == self.member.team);
        let nearest = shouts.map(|&(cell, _)| cell).min_by_key(|&cell| self.distance(cell));
        nearest.filter(|&cell| self.distance(cell) >= 2).map(|cell| (Action::Aid, cell))
    }

    /// Toward the worst dread nearby, or else toward ground that nobody sees.
    fn prowl(&mut self, waited: Tick) -> Impulse {
        let (colony, Member { team, cell: here, id, .. }) = (self.field.colony, self.member);
        (self.is_at_ease() && id.0.is_multiple_of(PROWLERS)).then_some(())?;
        self.it.morale.waited = (waited + PERIOD) % BOREDOM.1;
        (waited >= BOREDOM.0).then_some(())?;
        let around = District::of(*here).around(colony.torus, PROWL_REACH).map(|it| colony.torus.centre(it.rect()));
        let dreaded = around.map(|cell| (cell, self.field.dread.at(*team, cell))).filter(|&(_, level)| level > 0);
        // The same for the whole of one prowl.
        let began = crate::base::Clock { tick: colony.clock.tick.saturating_sub(waited), ..colony.clock };
        let first = Dice::new(began, id.0, Purpose::Reaction).below(8) as usize;
        let ways = (0..8).map(|turn| NEIGHBOURS[(first + turn) % 8]);
        let mut ahead = ways.map(|(dx, dy)| colony.torus.shift(*here, (8 * dx, 8 * dy)));
        let unseen = || ahead.find(|&cell| !colony.teams[*team].view.visible.get(cell));
        dreaded.max_by_key(|&(_, level)| level).map(|(cell, _)| cell).or_else(unseen).map(|cell| (Action::Prowl, cell))
    }
}
