//! Taking one step, with one ground unit to a cell.

use bevy_ecs::prelude::*;

use crate::base::{Cell, Dice, Milli, NEIGHBOURS, Offset, Purpose, Tick};
use crate::colony::duty::Route;
use crate::colony::paths::{AllPaths, Directions, first_steps};
use crate::colony::*;

/// How long a unit that cannot step waits before it tries again.
const WAIT: Tick = 6;
/// After this long blocked, two friends that meet head-on squeeze past each other.
const SQUEEZE_AFTER: Tick = 30;
/// After this long, a unit sometimes backs off, which loosens any other deadlock.
const BACK_OFF_AFTER: Tick = 48;
const ANY_WAY: u8 = u8::MAX;

type Movers<'w, 's> =
    Query<'w, 's, (&'static mut Unit, &'static mut Activity, &'static mut Progress, &'static Intent, Gait<'static>)>;
type Gait<'a> = (&'a Factors, &'a Modifiers);

pub(in crate::colony) fn take_steps(
    (clock, rules, land, teams): (Res<Clock>, Res<Rules>, Res<Land>, Res<Teams>),
    (due, entities): (Res<DueUnits>, Res<EntityIndex>),
    mut occupancy: ResMut<Occupancy>,
    mut paths: AllPaths,
    routes: Query<&Route>,
    mut units: Movers,
) {
    let now = clock.tick;
    for entity in due.iter() {
        let Ok((mut unit, mut activity, mut progress, &intent, gait)) = units.get_mut(entity) else { continue };
        if activity.ends > now {
            // A friend has just squeezed past it, which was its step.
            continue;
        }
        progress.wants = 0;
        let dice = Dice::new(*clock, unit.id.0, Purpose::Step);
        let mut walker = Walker { unit: &unit, land: &land, occupancy: &occupancy, team: &teams[unit.team], now, dice };
        let step = match intent {
            Intent::Travel(goal) => {
                let known = routes.get(entity).ok().and_then(|it| it.0).filter(|&(to, _)| to == goal);
                let ways = || known.map(|(_, ways)| ways).or_else(|| paths.of(unit.team).ways(&unit, goal));
                walker.travel(goal, ways, &mut progress)
            }
            Intent::Approach(cell) => walker.approach(cell, &mut progress),
            Intent::Head(bearing) => walker.head(bearing, &mut progress),
            Intent::Wander => {
                *progress = Progress::default();
                walker.wander()
            }
            _ => continue,
        };
        if let Some(next) = step {
            if !unit.kind.flies() {
                occupancy.put(unit.cell, Occupant::Nobody);
            }
            step_to(next, (&mut unit, &mut activity, gait), now, (&rules, &land, &mut occupancy));
            continue;
        }
        labour::stand(&mut unit, &mut activity, now, WAIT, &rules);
        if progress.blocked_for(now) > SQUEEZE_AFTER
            && let Some(other) = oncoming(entity, &units, (&land, &occupancy, &entities))
            && let Ok([a, b]) = units.get_many_mut([entity, other])
        {
            let cells = [b.0.cell, a.0.cell];
            for (next, (mut unit, mut activity, mut progress, _, gait)) in cells.into_iter().zip([a, b]) {
                step_to(next, (&mut unit, &mut activity, gait), now, (&rules, &land, &mut occupancy));
                *progress = Progress::default();
            }
        }
    }
}

fn step_to(
    next: Cell,
    (unit, activity, (factors, modifiers)): (&mut Unit, &mut Activity, Gait),
    now: Tick,
    (rules, land, occupancy): (&Rules, &Land, &mut Occupancy),
) {
    if !unit.kind.flies() {
        occupancy.put(next, unit.occupant());
    }
    let pace = if unit.is_wounded(rules) { rules.speeds.limp } else { Milli::ONE };
    let pace = Milli::from_units(modifiers.hastened(factors.speed, rules).of(pace.0));
    let ends = now + rules.duration(speed(unit, land.water().get(next), rules), pace);
    *activity = Activity { doing: Doing::MovingFrom(unit.cell), began: now, ends };
    unit.cell = next;
    unit.tire(rules);
}

/// A teammate that stands where the unit wants to be, and wants to be where the unit stands.
fn oncoming(
    entity: Entity,
    units: &Movers,
    (land, occupancy, entities): (&Land, &Occupancy, &EntityIndex),
) -> Option<Entity> {
    let (unit, _, progress, ..) = units.get(entity).ok()?;
    (0..8).filter(|way| progress.wants >> way & 1 == 1).find_map(|way| {
        let Occupant::Unit { id, .. } = occupancy.at(land.torus().shift(unit.cell, NEIGHBOURS[way])) else {
            return None;
        };
        let (other, activity, progress, ..) = units.get(entities.unit(id)).ok()?;
        let is_waiting = activity.doing == Doing::Standing && progress.wants >> ((way + 4) % 8) & 1 == 1;
        (is_waiting && other.team == unit.team).then(|| entities.unit(id))
    })
}

fn speed(unit: &Unit, in_water: bool, rules: &Rules) -> u32 {
    let stroke = usize::from(unit.skill(Skill::Swimming).max(1) - 1);
    match unit.kind {
        UnitKind::Explorer => rules.speeds.fly,
        UnitKind::Worker if in_water => rules.speeds.worker_swim[stroke],
        UnitKind::Warrior if in_water => rules.speeds.warrior_swim[stroke],
        _ => rules.speeds.walk[usize::from(unit.skill(Skill::Walking))],
    }
}

struct Walker<'a> {
    unit: &'a Unit,
    land: &'a Land,
    occupancy: &'a Occupancy,
    team: &'a Team,
    now: Tick,
    dice: Dice,
}

impl Walker<'_> {
    fn travel(
        &mut self,
        goal: Destination,
        ways: impl FnOnce() -> Option<Directions>,
        progress: &mut Progress,
    ) -> Option<Cell> {
        let (torus, here) = (self.land.torus(), self.unit.cell);
        let bearing = match goal {
            Destination::Beside(rect) => torus.offset(here, torus.centre(rect)),
            Destination::Disc { centre, .. } | Destination::Plants { centre, .. } => torus.offset(here, centre),
            _ => (0, 0),
        };
        if self.unit.kind.flies() {
            return self.head(bearing, progress);
        }
        let ways = ways().unwrap_or_default();
        if let Some(next) = self.best(ways.nearer, bearing) {
            match progress.behind {
                0 => progress.blocked_since = None,
                _ => progress.behind -= 1,
            }
            return Some(next);
        }
        progress.block(self.now);
        let sidestep = if self.dice.one_in(4) { None } else { self.best(ways.level, (0, 0)) };
        let next = sidestep.or_else(|| {
            let backs_off = progress.blocked_for(self.now) > BACK_OFF_AFTER && self.dice.one_in(3);
            let next = self.best(if backs_off { ANY_WAY } else { 0 }, (0, 0))?;
            progress.behind = (progress.behind + 1).min(3);
            Some(next)
        });
        progress.wants = if next.is_none() { ways.nearer } else { 0 };
        next
    }

    fn approach(&mut self, target: Cell, progress: &mut Progress) -> Option<Cell> {
        let bearing = self.land.torus().offset(self.unit.cell, target);
        if self.unit.kind.flies() {
            return self.head(bearing, progress);
        }
        let next = [true, false].into_iter().find_map(|round_units| {
            self.best(first_steps(self.unit, target, round_units, self.land, self.occupancy, self.team), bearing)
        });
        self.note(next, progress)
    }

    /// Takes any step that is not backward.
    fn head(&mut self, (dx, dy): Offset, progress: &mut Progress) -> Option<Cell> {
        let onward =
            NEIGHBOURS.into_iter().enumerate().map(|(bit, (x, y))| u8::from(x * dx + y * dy >= 0) << bit).sum();
        let next = self.best(onward, (dx, dy));
        self.note(next, progress)
    }

    fn wander(&mut self) -> Option<Cell> {
        let next = self.land.torus().shift(self.unit.cell, NEIGHBOURS[self.dice.below(8) as usize]);
        self.may_enter(next).then_some(next)
    }

    fn note(&self, next: Option<Cell>, progress: &mut Progress) -> Option<Cell> {
        match next {
            Some(_) => *progress = Progress::default(),
            None => progress.block(self.now),
        }
        next
    }

    /// Of the `ways` that are free, the one closest to the bearing. With no bearing, a straight
    /// step is better than a diagonal. Chance settles ties.
    fn best(&mut self, ways: u8, (dx, dy): Offset) -> Option<Cell> {
        let first = self.dice.below(8);
        let mut untried = ways.rotate_right(first);
        let mut best = None;
        while untried != 0 {
            let (x, y) = NEIGHBOURS[((untried.trailing_zeros() + first) % 8) as usize];
            untried &= untried - 1;
            // 7 and 10 are in the ratio of the two steps' lengths.
            let merit = (x * dx + y * dy + 1) * if x * y == 0 { 10 } else { 7 };
            let next = self.land.torus().shift(self.unit.cell, (x, y));
            if best.is_none_or(|(most, _)| merit > most) && self.may_enter(next) {
                best = Some((merit, next));
            }
        }
        best.map(|(_, next)| next)
    }

    fn may_enter(&self, cell: Cell) -> bool {
        let forbidden = self.team.area(AreaKind::Forbid);
        self.unit.kind.flies()
            || self.occupancy.has_room(self.land, cell, self.unit.swims())
                && (!forbidden.get(cell) || forbidden.get(self.unit.cell))
    }
}
