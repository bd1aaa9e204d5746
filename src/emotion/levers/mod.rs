//! The levers: what a player or a commander can do to feelings, its own side's and the enemy's.

mod objection;
mod pulling;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use objection::{Muster, Objection};

pub(super) use self::pulling::pull_levers;
use crate::base::{Cell, EmployerId, Milli, TeamId, Tick, Torus, halve};
use crate::colony::{Colony, FlagStance, Rules};
use crate::files::choices;

/// However large the army behind it, a horn is at most this much worse than one with an equal army.
const LOUDEST: i64 = 1300;

/// Those that are not a building, a flag's stance or a line of chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lever {
    Rally(Cell),
    Horn(Cell),
    Banquet,
    /// Starts or stops driving a building's workers.
    Drive(EmployerId, bool),
}

choices! {
    #[derive(strum::IntoStaticStr)]
    #[strum(serialize_all = "snake_case")]
    pub enum LeverKind {
        /// A war flag's stance: press on.
        Assault,
        /// A war flag's stance: keep your ground, and your nerve.
        Hold,
        /// A war flag's stance: chase workers, and spread dread.
        Terrorise,
        /// A war flag's stance: give way, and draw the angry after you.
        Feign,
        /// Steadies a group, and brings back the broken.
        Rally,
        /// Frightens the enemy.
        Horn,
        /// Restores the town's spirit.
        Banquet,
        /// Turns dread into resolve.
        Cairn,
        /// Hurries a building's workers.
        Drive,
        /// Angers the enemy.
        Taunt,
    }
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Levers {
    teams: Vec<TeamLevers>,
    /// For the next tick.
    ordered: Vec<(TeamId, Lever)>,
    /// These two are of this tick.
    #[serde(skip)]
    pulls: Vec<Pull>,
    #[serde(skip)]
    objections: Vec<(TeamId, Objection)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TeamLevers {
    pub rally: Call,
    pub horn: Call,
    pub banquet: Call,
    pub driven: BTreeSet<EmployerId>,
    pub uses: BTreeMap<LeverKind, u32>,
    /// How used its enemies have got to its horn, and to its taunts.
    horn_wear: Wear,
    taunt_wear: Wear,
    /// The strength of the army behind its horn.
    horn_strength: i64,
}

/// A lever that acts around a place for a while, and then needs a rest.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    /// Where one is under way, and the tick on which it ends.
    pub active: Option<(Cell, Tick)>,
    pub ready_at: Tick,
    /// A factor on what it does.
    pub force: Milli,
}

/// The share of its force that a lever had lost, in thousandths, and when.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Wear(u16, Tick);

/// A lever took effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pull {
    pub team: TeamId,
    pub kind: LeverKind,
    pub cell: Cell,
}

impl LeverKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl From<FlagStance> for LeverKind {
    fn from(stance: FlagStance) -> Self {
        match stance {
            FlagStance::Assault => Self::Assault,
            FlagStance::Hold => Self::Hold,
            FlagStance::Terrorise => Self::Terrorise,
            FlagStance::Feign => Self::Feign,
        }
    }
}

impl Lever {
    pub fn kind(self) -> LeverKind {
        match self {
            Self::Rally(_) => LeverKind::Rally,
            Self::Horn(_) => LeverKind::Horn,
            Self::Banquet => LeverKind::Banquet,
            Self::Drive(..) => LeverKind::Drive,
        }
    }
}

impl Wear {
    fn freshness(self, rules: &Rules, now: Tick) -> Milli {
        Milli::from_units(1000 - halve(self.0.min(1000).into(), now.saturating_sub(self.1), rules.levers.freshens_in))
    }

    /// Gives the force that this use has.
    fn wear(&mut self, rules: &Rules, now: Tick) -> Milli {
        let force = self.freshness(rules, now);
        *self = Self((1000 - rules.levers.wears_to.of(force.0)) as u16, now);
        force
    }
}

impl TeamLevers {
    pub fn call(&self, kind: LeverKind) -> Option<Call> {
        match kind {
            LeverKind::Rally => Some(self.rally),
            LeverKind::Horn => Some(self.horn),
            LeverKind::Banquet => Some(self.banquet),
            _ => None,
        }
    }

    /// The share of its full force that the next horn or taunt would have.
    pub fn freshness(&self, kind: LeverKind, colony: Colony) -> Milli {
        match kind {
            LeverKind::Horn => self.horn_wear.freshness(colony.rules, colony.clock.tick),
            LeverKind::Taunt => self.taunt_wear.freshness(colony.rules, colony.clock.tick),
            _ => Milli::ONE,
        }
    }
}

impl Levers {
    pub(super) fn new(teams: usize) -> Self {
        Self {
            teams: vec![TeamLevers::default(); teams],
            ordered: Vec::new(),
            pulls: Vec::new(),
            objections: Vec::new(),
        }
    }

    /// It is pulled in the next tick, if nothing speaks against it then.
    pub fn order(&mut self, team: TeamId, lever: Lever) {
        if team.index() < self.teams.len() {
            self.ordered.push((team, lever));
        }
    }

    /// Those of this tick.
    pub fn pulls(&self) -> &[Pull] {
        &self.pulls
    }

    /// Why each lever that was refused in this tick could not work.
    pub fn objections(&self) -> &[(TeamId, Objection)] {
        &self.objections
    }

    /// Gives the share of its force that the taunt has, for being fresh. One that is `meant` counts as a lever.
    pub fn taunt(&mut self, colony: Colony, team: TeamId, is_meant: bool) -> Milli {
        if is_meant {
            self.note(Pull { team, kind: LeverKind::Taunt, cell: colony.teams[team].start });
        }
        self.teams[team.index()].taunt_wear.wear(colony.rules, colony.clock.tick)
    }

    fn note(&mut self, pull: Pull) {
        *self.teams[pull.team.index()].uses.entry(pull.kind).or_default() += 1;
        self.pulls.push(pull);
    }

    /// The force of its rally at a place; 0 outside one.
    #[inline]
    pub(super) fn rally_at(&self, colony: Colony, team: TeamId, cell: Cell) -> Milli {
        let Call { active, force, .. } = self[team].rally;
        let covers = active.is_some_and(|(centre, _)| colony.torus.in_disc(centre, colony.rules.rally.radius, cell));
        if covers { force.max(Milli::ONE) } else { Milli::ZERO }
    }

    /// How loud the worst enemy horn is to those of this strength, in thousandths of a fresh one from their equals.
    #[inline]
    pub(super) fn horn_at(&self, colony: Colony, team: TeamId, cell: Cell, strength: i64) -> i64 {
        let loudness = |(other, it): (TeamId, &TeamLevers)| {
            let (centre, _) = it.horn.active?;
            let is_heard =
                colony.teams[team].fights(other) && colony.torus.in_disc(centre, colony.rules.levers.horn_radius, cell);
            is_heard.then(|| it.horn.force.of((1000 * it.horn_strength / strength.max(1)).min(LOUDEST)))
        };
        (0..).map(TeamId).zip(&self.teams).filter_map(loudness).max().unwrap_or(0)
    }

    /// Whether a warrior there has been given away by its own team's horn.
    pub(super) fn exposes(&self, colony: Colony, team: TeamId, cell: Cell) -> bool {
        self[team].horn.active.is_some_and(|(centre, _)| colony.torus.in_disc(centre, objection::HORN_ARMY, cell))
    }

    pub(super) fn lie_within(&self, torus: Torus, teams: usize) -> bool {
        let mut calls = self.teams.iter().flat_map(|it| [it.rally, it.horn, it.banquet]);
        self.teams.len() == teams
            && self.ordered.iter().all(|(team, _)| team.index() < teams)
            && self.teams.iter().all(|it| (0..1 << 40).contains(&it.horn_strength))
            && calls.all(|it| (0..=5000).contains(&it.force.0) && it.active.is_none_or(|(cell, _)| torus.holds(cell)))
    }
}

impl Index<TeamId> for Levers {
    type Output = TeamLevers;

    #[inline]
    fn index(&self, team: TeamId) -> &TeamLevers {
        &self.teams[team.index()]
    }
}
