//! The tools that a scenario can allow a person.

use crate::colony::{AreaKind, BuildingKind, FlagKind, Order};
use crate::commander::emotions::ChatAct;
use crate::emotion::Lever;
use crate::files::choices;
use crate::game::Command;

choices! {
    pub enum Tool {
        Swarm,
        Inn,
        Hospital,
        Barracks,
        Tower,
        School,
        Racetrack,
        Pool,
        Wall,
        Market,
        WarFlag,
        ExploreFlag,
        ClearFlag,
        Forbid,
        Guard,
        Weed,
        Rally,
        Horn,
        Banquet,
        Cairn,
        Drive,
        Taunt,
    }
}

impl From<BuildingKind> for Tool {
    fn from(kind: BuildingKind) -> Self {
        match kind {
            BuildingKind::Swarm => Self::Swarm,
            BuildingKind::Inn => Self::Inn,
            BuildingKind::Hospital => Self::Hospital,
            BuildingKind::Barracks => Self::Barracks,
            BuildingKind::Tower => Self::Tower,
            BuildingKind::School => Self::School,
            BuildingKind::Racetrack => Self::Racetrack,
            BuildingKind::Pool => Self::Pool,
            BuildingKind::Wall => Self::Wall,
            BuildingKind::Market => Self::Market,
            BuildingKind::Cairn => Self::Cairn,
        }
    }
}

impl From<FlagKind> for Tool {
    fn from(kind: FlagKind) -> Self {
        match kind {
            FlagKind::War => Self::WarFlag,
            FlagKind::Explore => Self::ExploreFlag,
            FlagKind::Clear => Self::ClearFlag,
        }
    }
}

impl From<AreaKind> for Tool {
    fn from(kind: AreaKind) -> Self {
        match kind {
            AreaKind::Forbid => Self::Forbid,
            AreaKind::Guard => Self::Guard,
            AreaKind::Clear => Self::Weed,
        }
    }
}

impl Tool {
    /// The one that a command takes. What a side already has can always be moved, staffed or removed.
    pub fn of(command: &Command) -> Option<Self> {
        Some(match *command {
            Command::Order(_, Order::Build { kind, .. }) => kind.into(),
            Command::Order(_, Order::PlantFlag { flag, .. }) => flag.kind.into(),
            Command::Order(_, Order::Paint { area, .. }) => area.into(),
            Command::Pull(_, Lever::Rally(_)) => Self::Rally,
            Command::Pull(_, Lever::Horn(_)) => Self::Horn,
            Command::Pull(_, Lever::Banquet) => Self::Banquet,
            Command::Pull(_, Lever::Drive(_, true)) => Self::Drive,
            Command::Say(_, _, Some(ChatAct::Taunt)) => Self::Taunt,
            _ => return None,
        })
    }
}
