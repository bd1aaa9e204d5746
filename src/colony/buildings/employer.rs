//! Buildings and flags: the things that hire units.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{Cell, EmployerId, Rect, TeamId, Tick};
use crate::colony::{
    BuildingKind, Destination, FlagKind, FlagStance, Level, Occupant, Priority, Rules, Skill, Stock, Unit, UnitKind,
};
use crate::map::Resource;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Employer {
    pub id: EmployerId,
    pub team: TeamId,
    /// The head count that the player set.
    pub wanted: u8,
    pub priority: Priority,
    /// The part of the head count that it has work for.
    pub asks: u8,
    pub staff: u8,
    /// Why it has fewer units than it asks for.
    pub shortage: Option<Shortage>,
    pub(in crate::colony) retry_at: Tick,
    /// When a flag was planted, or last changed its place or its stance.
    #[serde(default)]
    pub settled_at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shortage {
    NobodyFree,
    /// The free units lack the schooling or training that it needs.
    Unskilled,
    /// The free units are in no state to be hired.
    Unwilling(u8),
    /// No free unit can get there before it is hungry.
    OutOfReach,
    NoSource(Resource),
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Building {
    pub kind: BuildingKind,
    /// From 1. During an upgrade, the level being built.
    pub level: u8,
    pub rect: Rect,
    pub hit_points: i32,
    pub stock: Stock,
    /// Present while it is a site, when it does nothing else.
    pub works: Option<Works>,
    /// Units that have a place and are on their way.
    pub booked: u8,
    pub guests: u8,
    /// A swarm's ratio of workers, explorers and warriors.
    pub mix: [u8; 3],
    /// How far each kind is behind its share of the births.
    pub(in crate::colony) owed: [i16; 3],
    /// When a swarm's next unit is due, a tower is reloaded, or an inn can next win over an enemy.
    pub ready_at: Option<Tick>,
    pub shots: u16,
    pub last_hit: Option<(TeamId, Tick)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Works {
    pub project: Project,
    pub lacking: Stock,
    pub total: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Project {
    New,
    Upgrade,
    Repair,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flag {
    pub kind: FlagKind,
    pub cell: Cell,
    pub radius: u16,
    /// A war flag takes no warrior with less fighting skill. Above 0, an exploration flag takes only raiders.
    pub least_skill: u8,
    /// Which of `Resource::PLANTS` a clearing flag removes.
    pub clears: [bool; 3],
    #[serde(default)]
    pub stance: FlagStance,
}

impl Employer {
    pub(in crate::colony) fn new(id: EmployerId, team: TeamId, wanted: u8) -> Self {
        Self {
            id,
            team,
            wanted,
            priority: Priority::Medium,
            asks: 0,
            staff: 0,
            shortage: None,
            retry_at: 0,
            settled_at: 0,
        }
    }
}

impl Works {
    pub(in crate::colony) fn new(project: Project, lacking: Stock) -> Self {
        Self { project, lacking, total: lacking.total() }
    }

    pub fn delivered(&self) -> u32 {
        self.total.saturating_sub(self.lacking.total())
    }
}

impl Building {
    pub(in crate::colony) fn finished(kind: BuildingKind, level: u8, corner: Cell, rules: &Rules) -> Self {
        let plan = rules.level(kind, level);
        Self {
            kind,
            level,
            rect: Rect::new(corner, plan.size),
            hit_points: plan.hit_points,
            stock: Stock::default(),
            works: None,
            booked: 0,
            guests: 0,
            mix: rules.births.mix,
            owed: [0; 3],
            ready_at: None,
            shots: 0,
            last_hit: None,
        }
    }

    pub(in crate::colony) fn site(kind: BuildingKind, corner: Cell, rules: &Rules) -> Self {
        let works = Works::new(Project::New, rules.level(kind, 1).cost.stock());
        Self { hit_points: 1, works: Some(works), ..Self::finished(kind, 1, corner, rules) }
    }

    #[inline]
    pub fn plan<'r>(&self, rules: &'r Rules) -> &'r Level {
        rules.level(self.kind, self.level)
    }

    #[inline]
    pub fn is_working(&self, kind: BuildingKind) -> bool {
        self.kind == kind && self.works.is_none()
    }

    /// Loads of a resource that it has room or need for. Fruit is wanted only for a feast.
    #[inline]
    pub fn lacks(&self, resource: Resource, feasting: bool, rules: &Rules) -> u16 {
        if let Some(works) = &self.works {
            return works.lacking[resource];
        }
        let room = self.plan(rules).stores.of(resource).saturating_sub(self.stock[resource]);
        match resource.is_fruit() {
            true if feasting => room / rules.fruit.portions,
            true => 0,
            false => room,
        }
    }

    /// Whether it can take one more guest; at an inn, each needs wheat that nobody has booked.
    pub(in crate::colony) fn has_place(&self, booked: u8, rules: &Rules) -> bool {
        self.works.is_none()
            && booked.saturating_add(self.guests) < self.plan(rules).places
            && (self.kind != BuildingKind::Inn || self.stock[Resource::Wheat] > booked.into())
    }

    /// The kinds of fruit that it has.
    pub fn appeal(&self) -> u8 {
        Resource::FRUITS.into_iter().filter(|&fruit| self.stock[fruit] > 0).count() as u8
    }

    /// The loads that went into it.
    pub fn value(&self, rules: &Rules) -> u32 {
        let full: u32 = (1..=self.level).map(|level| rules.level(self.kind, level).cost.stock().total()).sum();
        full.saturating_sub(self.works.map_or(0, |works| works.lacking.total()))
    }

    pub fn accepts(&self, unit: &Unit) -> bool {
        unit.kind == UnitKind::Worker && unit.skill(Skill::Craft) + 1 >= self.level
    }

    pub(in crate::colony) fn occupant(&self, employer: &Employer) -> Occupant {
        Occupant::Building { id: employer.id, team: employer.team, kind: self.kind }
    }
}

impl Flag {
    /// As a player gets it.
    pub fn new(kind: FlagKind, cell: Cell, rules: &Rules) -> Self {
        Self {
            kind,
            cell,
            radius: rules.flag(kind).radius,
            least_skill: 0,
            clears: [true; 3],
            stance: FlagStance::Assault,
        }
    }

    pub fn accepts(&self, unit: &Unit) -> bool {
        unit.kind == self.kind.hires()
            && match self.kind {
                FlagKind::War => unit.skill(Skill::Fighting) >= self.least_skill,
                FlagKind::Explore => self.least_skill == 0 || unit.is_raider(),
                FlagKind::Clear => true,
            }
    }

    pub(in crate::colony) fn goal(&self) -> Destination {
        match self.kind {
            FlagKind::Clear => Destination::Plants { centre: self.cell, radius: self.radius, kinds: self.clears },
            _ => Destination::Disc { centre: self.cell, radius: self.radius },
        }
    }
}
