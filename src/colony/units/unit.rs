//! A unit's body, what it is doing, and the ways in which a mind can sway it.

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::base::{Cell, EmployerId, Milli, Offset, TICKS_PER_SECOND, TeamId, Tick, UnitId};
use crate::colony::{Destination, Duty, Occupant, Rules, Senses, Skill, UnitKind};
use crate::map::Resource;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[require(Activity, Duty, Intent, Progress, Senses, Modifiers, Factors)]
pub struct Unit {
    pub id: UnitId,
    pub team: TeamId,
    pub kind: UnitKind,
    /// Indoors, this is where it went in.
    pub cell: Cell,
    pub indoors: Option<EmployerId>,
    pub hit_points: i32,
    pub food: i32,
    pub load: Option<Resource>,
    pub skills: EnumMap<Skill, u8>,
    /// Damage dealt since the last rank.
    pub experience: u32,
    /// Its level of experience.
    pub rank: u8,
    /// Kinds of fruit in its last meal.
    pub fruit_eaten: u8,
    pub(in crate::colony) last_hurt_by: Option<TeamId>,
}

/// The action under way. Its effect came when it began; the rest is the time that it takes.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Activity {
    pub doing: Doing,
    pub began: Tick,
    pub ends: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doing {
    #[default]
    Standing,
    MovingFrom(Cell),
    Harvesting(Cell),
    Delivering(Cell),
    Clearing(Cell),
    Striking(Cell),
    Visiting,
}

/// The next action, as duty proposes it in `Phase::Decide`. A mind may replace it in `Phase::React`.
/// It lasts only for that tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Intent {
    /// Stand for as long as a step would take.
    #[default]
    Rest,
    Hold(Tick),
    Wander,
    /// Follow the shared path.
    Travel(Destination),
    /// Go to a nearby cell, round whatever is in the way.
    Approach(Cell),
    /// Step as nearly in this direction as there is room for.
    Head(Offset),
    Harvest(Cell),
    Deliver(EmployerId),
    Clear(Cell),
    Strike(Cell),
    Enter(EmployerId),
    Exit(EmployerId),
    /// Change sides.
    Defect(TeamId),
    /// Drop the job, or the place booked in a building.
    Abandon,
}

/// Whether the unit is getting anywhere.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The first tick on which it was held up, if it has not worked, rested or come nearer since.
    pub blocked_since: Option<Tick>,
    /// Steps away from its goal that it has yet to make up.
    pub(in crate::colony) behind: u8,
    /// The steps that it would take if they were free, as bits in the order of `NEIGHBOURS`.
    pub(in crate::colony) wants: u8,
}

/// Written by the unit's mind, if it has one, and obeyed by the colony.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifiers {
    /// The share of its full speed at which it works and strikes.
    pub skill: Milli,
    /// A place near which it would rather not harvest.
    pub shuns: Option<Cell>,
    /// It is in no state to be hired.
    pub unwilling: bool,
    /// It has given itself away, and every team sees it.
    pub exposed: bool,
    /// It walks and works faster.
    #[serde(default)]
    pub is_driven: bool,
    /// It has turned its back, and takes more damage.
    #[serde(default)]
    pub is_routed: bool,
    /// A place that it sees as well as its own surroundings.
    #[serde(default)]
    pub watches: Option<Cell>,
}

impl Default for Modifiers {
    fn default() -> Self {
        Self {
            skill: Milli::ONE,
            shuns: None,
            unwilling: false,
            exposed: false,
            is_driven: false,
            is_routed: false,
            watches: None,
        }
    }
}

impl Modifiers {
    /// A factor on how fast it walks or works, with what driving adds.
    #[inline]
    pub(in crate::colony) fn hastened(&self, factor: Milli, rules: &Rules) -> Milli {
        rules.allowed(if self.is_driven { Milli::from_units(rules.levers.drive_haste.of(factor.0)) } else { factor })
    }
}

/// What its emotions make of a unit's body. Its mind works them out, so they are not saved.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Factors {
    pub speed: Milli,
    /// On the damage that it does.
    pub strike: Milli,
    /// The damage that it takes is divided by this.
    pub armour: Milli,
    pub work: Milli,
    pub hunger: Milli,
    /// How many cells farther from its flag it goes after an enemy.
    pub chases: u8,
}

impl Default for Factors {
    fn default() -> Self {
        let one = Milli::ONE;
        Self { speed: one, strike: one, armour: one, work: one, hunger: one, chases: 0 }
    }
}

/// Once a second: what a unit eats into beyond what a walk would cost it, or saves.
pub(in crate::colony) fn strain(rules: Res<Rules>, mut units: Query<(&Factors, &mut Unit)>) {
    let walk = rules.duration(rules.speeds.walk[0], Milli::ONE);
    let usual = i64::from(rules.needs.food_per_action) * i64::from(TICKS_PER_SECOND) / i64::from(walk);
    for (factors, mut unit) in units.iter_mut().filter(|(it, unit)| it.hunger != Milli::ONE && unit.indoors.is_none()) {
        if unit.food > 0 {
            unit.food =
                (unit.food - (factors.hunger.of(usual) - usual) as i32).clamp(0, rules.needs.full_belly.max(unit.food));
        }
    }
}

impl Progress {
    #[inline]
    pub(in crate::colony) fn block(&mut self, now: Tick) {
        self.blocked_since.get_or_insert(now);
    }

    #[inline]
    pub fn blocked_for(&self, now: Tick) -> Tick {
        self.blocked_since.map_or(0, |since| (now + 1).saturating_sub(since))
    }
}

impl Unit {
    pub fn newborn(id: UnitId, team: TeamId, kind: UnitKind, cell: Cell, rules: &Rules) -> Self {
        Self {
            id,
            team,
            kind,
            cell,
            indoors: None,
            hit_points: rules.unit(kind).hit_points,
            food: rules.needs.full_belly,
            load: None,
            skills: EnumMap::default(),
            experience: 0,
            rank: 0,
            fruit_eaten: 0,
            last_hurt_by: None,
        }
    }

    #[inline]
    pub fn skill(&self, skill: Skill) -> u8 {
        self.skills[skill].min(Skill::TOP)
    }

    #[inline]
    pub fn swims(&self) -> bool {
        self.skill(Skill::Swimming) > 0
    }

    /// An explorer that can attack the ground.
    pub fn is_raider(&self) -> bool {
        self.kind == UnitKind::Explorer && self.skill(Skill::Craft) == Skill::TOP
    }

    #[inline]
    pub fn is_on_the_ground(&self) -> bool {
        !self.kind.flies() && self.indoors.is_none()
    }

    /// Actions that it can take before it is hungry.
    #[inline]
    pub fn stamina(&self, rules: &Rules) -> u32 {
        (self.food - self.hungry_at(rules)).max(0) as u32 / rules.needs.food_per_action as u32
    }

    #[inline]
    pub fn is_hungry(&self, rules: &Rules) -> bool {
        self.food <= self.hungry_at(rules)
    }

    #[inline]
    fn hungry_at(&self, rules: &Rules) -> i32 {
        rules.unit(self.kind).eats_at.of(rules.needs.full_belly.into()) as i32
    }

    #[inline]
    pub fn health_is_at_most(&self, share: Milli, rules: &Rules) -> bool {
        i64::from(self.hit_points) <= share.of(rules.unit(self.kind).hit_points.into())
    }

    #[inline]
    pub fn is_wounded(&self, rules: &Rules) -> bool {
        self.health_is_at_most(rules.needs.hospital_at, rules)
    }

    /// Neither hungry nor badly hurt.
    #[inline]
    pub fn is_fit(&self, rules: &Rules) -> bool {
        !self.is_hungry(rules) && !self.is_wounded(rules)
    }

    pub fn armour(&self, rules: &Rules) -> i32 {
        let own = rules.unit(self.kind);
        own.armour - own.armour_lost_per_fruit * i32::from(self.fruit_eaten)
    }

    /// Whether a lesson at a building of this level would teach it anything.
    pub fn could_learn(&self, skill: Skill, level: u8) -> bool {
        self.skill(skill) < level
            && match (self.kind, skill) {
                (UnitKind::Explorer, _) => skill == Skill::Craft && level == Skill::TOP,
                (UnitKind::Worker, _) => skill != Skill::Fighting,
                (UnitKind::Warrior, _) => skill != Skill::Craft,
            }
    }

    pub(in crate::colony) fn occupant(&self) -> Occupant {
        Occupant::Unit { id: self.id, team: self.team, kind: self.kind }
    }

    /// Pays for an action out of doors.
    #[inline]
    pub(in crate::colony) fn tire(&mut self, rules: &Rules) {
        if self.food == 0 {
            self.hit_points -= rules.needs.starving_damage;
            self.last_hurt_by = None;
        }
        self.food = (self.food - rules.needs.food_per_action).max(0);
    }
}
