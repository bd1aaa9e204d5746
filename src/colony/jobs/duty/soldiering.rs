//! A warrior's duty: fighting, following a flag, answering alarms and standing guard.

use super::{Errand, Proposal, Turn};
use crate::base::{Cell, Dice, NEIGHBOURS, Tick};
use crate::colony::paths::first_steps;
use crate::colony::senses::Foe;
use crate::colony::{
    AreaKind, BuildingKind, Colony, Destination, Doing, Flag, FlagStance, Intent, NEIGHBOURHOOD, Skill, Unit,
};

/// A marching warrior that has been held up this long fights whatever it can reach.
const ROAD_RAGE: Tick = 32;
/// How near to an alarm a defender must come to find the cause with its own eyes.
const ALARM_RADIUS: u16 = 2;

/// The neighbouring enemy that is most worth a blow. Among equals, it keeps to the last one.
pub fn best_blow(colony: Colony, unit: &Unit, last: Doing, dice: &mut Dice) -> Option<(Foe, Cell)> {
    let first = dice.below(8) as usize;
    let around = (0..8).map(|turn| colony.torus.shift(unit.cell, NEIGHBOURS[(first + turn) % 8]));
    around
        .filter(|&cell| colony.occupancy.enemies_of(unit.team).get(cell))
        .filter_map(|cell| Some((Foe::of(colony.occupancy.at(cell))?, cell)))
        .max_by_key(|&(foe, cell)| (foe, last == Doing::Striking(cell)))
}

impl Turn<'_, '_, '_, '_> {
    pub(super) fn soldier(&mut self) -> Proposal {
        let flag = self.flag();
        if let Some(intent) = self.engage(flag) {
            self.cancel_booking();
            return (Errand::Fight, intent);
        }
        flag.and_then(|flag| self.follow(flag))
            .or_else(|| self.train_first())
            .or_else(|| self.answer_alarm())
            .or_else(|| self.improve())
            .or_else(|| self.stand_guard())
            .unwrap_or_else(|| self.stay_near_home())
    }

    fn engage(&mut self, flag: Option<Flag>) -> Option<Intent> {
        let (unit, Colony { rules, land, occupancy, .. }) = (self.unit, self.colony);
        let Some((foe, cell)) = self.senses.foe else {
            self.duty.chase = 0;
            return None;
        };
        let blow =
            best_blow(self.colony, unit, self.last, &mut self.dice).filter(|&(it, at)| self.is_business(flag, it, at));
        let can_approach = || first_steps(unit, cell, false, land, occupancy, self.team) != 0;
        let outranks_blow = blow.is_none_or(|(beside, _)| foe > beside && foe >= Foe::Tower);
        let worn_out = foe == Foe::Worker && self.duty.chase >= rules.combat.longest_chase;
        if outranks_blow && !worn_out && self.is_business(flag, foe, cell) && can_approach() {
            // Where the crowd leaves no way to the greater foe, the lesser one beside it will do.
            if blow.is_none() || first_steps(unit, cell, true, land, occupancy, self.team) != 0 {
                self.duty.chase += u8::from(foe == Foe::Worker);
                return Some(Intent::Approach(cell));
            }
        }
        let (_, beside) = blow?;
        self.duty.chase = 0;
        Some(Intent::Strike(beside))
    }

    /// Under a flag, a warrior fights what is near the flag and any danger on its way there. So
    /// moving the flag back is a retreat.
    fn is_business(&self, flag: Option<Flag>, foe: Foe, cell: Cell) -> bool {
        let torus = self.colony.torus;
        let Some(flag) = flag else { return foe != Foe::Wall || self.blocked_for > ROAD_RAGE };
        let (from_flag, is_beside) = (torus.distance(flag.cell, cell), torus.distance(self.unit.cell, cell) <= 1);
        let is_within = |margin: u16| from_flag <= u32::from(flag.radius + margin + u16::from(self.factors.chases));
        let is_in_the_way = foe >= Foe::Tower && from_flag <= torus.distance(flag.cell, self.unit.cell) + 1;
        self.blocked_for > ROAD_RAGE
            || match (flag.stance, foe) {
                (FlagStance::Assault, Foe::Wall) => from_flag <= flag.radius.into(),
                (FlagStance::Assault, _) => is_within(3) || is_in_the_way,
                (FlagStance::Hold, Foe::Warrior) => is_within(1) || is_beside || is_in_the_way && !is_within(4),
                (FlagStance::Hold, Foe::Tower | Foe::Worker) => is_within(0),
                (FlagStance::Terrorise, Foe::Worker) => is_within(3),
                (FlagStance::Terrorise | FlagStance::Feign, Foe::Warrior) => is_beside,
                _ => false,
            }
    }

    fn follow(&mut self, flag: Flag) -> Option<Proposal> {
        if self.colony.torus.in_disc(flag.cell, flag.radius, self.unit.cell) {
            return Some((Errand::HoldFlag, self.loiter()));
        }
        let march = self.travel(Errand::JoinFlag, flag.goal());
        if march.is_none() {
            self.leave_job();
        }
        march
    }

    /// A recruit is of more use after its first lesson than at an alarm.
    fn train_first(&mut self) -> Option<Proposal> {
        if self.unit.skill(Skill::Fighting) > 0 || self.team.alarms.is_empty() {
            return None;
        }
        if self.duty.booking.is_none() {
            let barracks = self.nearest(self.team, &[BuildingKind::Barracks], |_, _| true)?;
            self.book(barracks);
        }
        self.keep_booking()
    }

    fn answer_alarm(&mut self) -> Option<Proposal> {
        let distance = |cell: &Cell| self.colony.torus.distance(self.unit.cell, *cell);
        let centre =
            self.team.alarms.iter().copied().min_by_key(distance).filter(|it| distance(it) <= NEIGHBOURHOOD)?;
        let proposal = self.travel(Errand::Defend, Destination::Disc { centre, radius: ALARM_RADIUS })?;
        self.cancel_booking();
        Some(proposal)
    }

    fn stand_guard(&mut self) -> Option<Proposal> {
        let area = self.team.area(AreaKind::Guard);
        if area.get(self.unit.cell) {
            return Some((Errand::Guard, self.loiter()));
        }
        self.travel(Errand::Guard, Destination::GuardArea)
    }
}
