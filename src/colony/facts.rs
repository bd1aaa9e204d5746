//! What happened in this tick, for minds, statistics and the window to read.

use bevy_ecs::prelude::*;

use super::{BuildingKind, FlagStance, Project, Refusal, UnitKind};
use crate::base::{Cell, EmployerId, Rect, TeamId, UnitId};

/// Emptied as each tick begins, so none is saved.
#[derive(Resource, Debug, Default)]
pub struct Facts(pub(super) Vec<Fact>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    UnitBorn {
        unit: UnitId,
        team: TeamId,
        kind: UnitKind,
        cell: Cell,
    },
    UnitHit {
        unit: UnitId,
        team: TeamId,
        cell: Cell,
        blow: Blow,
    },
    /// `by` is `None` for hunger, or when its team was beaten.
    UnitDied {
        unit: UnitId,
        team: TeamId,
        kind: UnitKind,
        cell: Cell,
        by: Option<TeamId>,
        starved: bool,
    },
    UnitConverted {
        unit: UnitId,
        from: TeamId,
        to: TeamId,
        cell: Cell,
    },
    Delivered {
        unit: UnitId,
    },
    /// A meal, a cure or a lesson is over.
    VisitEnded {
        unit: UnitId,
        kind: BuildingKind,
    },
    /// It needed an inn or a hospital, and none had room.
    TurnedAway {
        unit: UnitId,
        team: TeamId,
        kind: BuildingKind,
    },
    BuildingHit {
        employer: EmployerId,
        team: TeamId,
        cell: Cell,
        blow: Blow,
    },
    BuildingFinished {
        employer: EmployerId,
        team: TeamId,
        kind: BuildingKind,
        level: u8,
        rect: Rect,
        project: Project,
    },
    /// `by` is `None` for a demolition, or when its team was beaten.
    BuildingFell {
        employer: EmployerId,
        team: TeamId,
        kind: BuildingKind,
        rect: Rect,
        finished: bool,
        by: Option<TeamId>,
    },
    TeamBeaten {
        team: TeamId,
    },
    OrderRefused {
        team: TeamId,
        why: Refusal,
    },
    /// A war flag changed to this stance, or was planted with it and not with the usual one.
    StanceTaken {
        team: TeamId,
        stance: FlagStance,
        cell: Cell,
    },
    /// `team` is the one that acted.
    Truce {
        team: TeamId,
        other: TeamId,
        turn: TruceTurn,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TruceTurn {
    Offered,
    Agreed,
    Broken,
    Lapsed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub team: TeamId,
    pub from: Cell,
    pub weapon: Weapon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    Sword(UnitId),
    Sting(UnitId),
    Shell,
}

impl Facts {
    pub fn iter(&self) -> impl Iterator<Item = &Fact> {
        self.0.iter()
    }

    pub(super) fn push(&mut self, fact: Fact) {
        self.0.push(fact);
    }
}
