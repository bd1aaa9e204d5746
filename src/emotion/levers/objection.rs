//! Whether a lever can work, and why not. One that cannot costs nothing.

use std::fmt;

use bevy_ecs::prelude::*;

use super::{Lever, Levers};
use crate::base::{Cell, EmployerId, TICKS_PER_SECOND, TeamId, UnitId};
use crate::colony::{Building, BuildingKind, Colony, Employer, Occupant, UnitKind};
use crate::emotion::{Circumstance, EmotionRules, TeamEmotionSettings};
use crate::map::Resource;

/// The warriors this near to a horn are the army behind it.
pub(super) const HORN_ARMY: u16 = 8;
const FEWEST_BEHIND_A_HORN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// With the seconds to go.
    Resting(u32),
    NobodyThere,
    Fearless,
    NoArmy,
    NobodyHears,
    Spiritless,
    TooLittleWheat {
        needs: u32,
        has: u32,
    },
    EnemyInTown,
    NoWork,
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Resting(seconds) => return write!(f, "It is ready again in {seconds} s"),
            Self::TooLittleWheat { needs, has } => {
                return write!(f, "A banquet needs {needs} wheat, and your inns and swarms have {has}");
            }
            Self::NobodyThere => "None of your units is there to rally",
            Self::Fearless => "Your units feel no fear, so there is none to calm",
            Self::NoArmy => "A horn needs at least three of your warriors around it",
            Self::NobodyHears => "No enemy that can be frightened is in sight within its reach",
            Self::Spiritless => "Your units have no spirit for this to act on",
            Self::EnemyInTown => "Nobody can sit down to eat with the enemy in town",
            Self::NoWork => "Only one of your buildings that hires workers can be driven",
        })
    }
}

/// What is needed to tell whether a lever can work.
#[derive(Clone, Copy)]
pub struct Muster<'a> {
    pub(super) world: &'a World,
    pub(super) colony: Colony<'a>,
    pub(super) team: TeamId,
}

impl<'a> Muster<'a> {
    pub fn new(world: &'a World, team: TeamId) -> Self {
        Self { world, colony: Colony::of(world), team }
    }

    pub fn check(self, lever: Lever) -> Result<(), Objection> {
        let (Colony { rules, torus, clock, teams, .. }, team) = (self.colony, self.team);
        let require = |holds: bool, objection| holds.then_some(()).ok_or(objection);
        let settings = self.world.resource::<TeamEmotionSettings>();
        let heeds = |circumstance| self.world.resource::<EmotionRules>()[team].heeds(circumstance);
        let wait = self.world.resource::<Levers>()[team]
            .call(lever.kind())
            .map_or(0, |it| it.ready_at.saturating_sub(clock.tick));
        require(wait == 0, Objection::Resting(wait.div_ceil(TICKS_PER_SECOND)))?;
        match lever {
            Lever::Rally(cell) => {
                require(settings[team].fear.enabled, Objection::Fearless)?;
                require(
                    torus.holds(cell) && self.own_near(cell, rules.rally.radius).next().is_some(),
                    Objection::NobodyThere,
                )
            }
            Lever::Horn(cell) => {
                require(
                    torus.holds(cell) && self.army_behind(cell).count() >= FEWEST_BEHIND_A_HORN,
                    Objection::NoArmy,
                )?;
                let hears = |(_, other, _): (_, TeamId, _)| teams[team].fights(other) && settings[other].has_morale();
                require(self.seen_near(cell, rules.levers.horn_radius).any(hears), Objection::NobodyHears)
            }
            Lever::Banquet => {
                let (needs, has) = (self.banquet_price(), self.larders().map(|(_, wheat)| u32::from(wheat)).sum());
                require(heeds(Circumstance::Banquet), Objection::Spiritless)?;
                require(teams[team].alarms.is_empty(), Objection::EnemyInTown)?;
                require(has >= needs, Objection::TooLittleWheat { needs, has })
            }
            Lever::Drive(_, false) => Ok(()),
            Lever::Drive(id, true) => {
                let hires = |it: &Building| it.works.is_some() || it.plan(rules).stores.stock().total() > 0;
                require(heeds(Circumstance::Driven), Objection::Spiritless)?;
                require(self.own_building(id).is_some_and(hires), Objection::NoWork)
            }
        }
    }

    pub fn banquet_price(self) -> u32 {
        self.colony.teams[self.team].tally.units().div_ceil(self.colony.rules.levers.banquet_guests_per_wheat).max(1)
    }

    pub(super) fn own_building(self, id: EmployerId) -> Option<&'a Building> {
        let entity = self.colony.entities.employer(id);
        self.world.get::<Employer>(entity).filter(|it| it.team == self.team).and_then(|_| self.world.get(entity))
    }

    /// Its swarms and inns, each with the wheat that nobody has booked.
    pub(super) fn larders(self) -> impl Iterator<Item = (EmployerId, u16)> {
        self.colony.teams[self.team].buildings.iter().filter_map(move |&id| {
            let it = self
                .own_building(id)
                .filter(|it| it.is_working(BuildingKind::Swarm) || it.is_working(BuildingKind::Inn))?;
            Some((id, it.stock[Resource::Wheat].saturating_sub(it.booked.into())))
        })
    }

    /// The units on the ground that its team can see.
    fn seen_near(self, centre: Cell, radius: u16) -> impl Iterator<Item = (UnitId, TeamId, UnitKind)> {
        let Colony { torus, occupancy, teams, .. } = self.colony;
        let cells = occupancy.taken().cells_in(torus.grow(centre.into(), radius));
        cells.filter(move |&cell| torus.in_disc(centre, radius, cell)).filter_map(move |cell| {
            match occupancy.at(cell) {
                Occupant::Unit { id, team, kind } if team == self.team || teams[self.team].view.visible.get(cell) => {
                    Some((id, team, kind))
                }
                _ => None,
            }
        })
    }

    pub(super) fn own_near(self, centre: Cell, radius: u16) -> impl Iterator<Item = (UnitId, UnitKind)> {
        self.seen_near(centre, radius).filter(move |it| it.1 == self.team).map(|(id, _, kind)| (id, kind))
    }

    pub(super) fn army_behind(self, horn: Cell) -> impl Iterator<Item = UnitId> {
        self.own_near(horn, HORN_ARMY).filter(|&(_, kind)| kind == UnitKind::Warrior).map(|(id, _)| id)
    }
}
