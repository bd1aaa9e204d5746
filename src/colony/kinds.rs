//! The kinds of thing in a colony.

use std::ops::{Index, IndexMut};

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::files::{Checker, Schema, Validate};
use crate::map::Resource;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr, enum_map::Enum)]
#[strum(serialize_all = "snake_case")]
pub enum UnitKind {
    Worker,
    Explorer,
    Warrior,
}

impl UnitKind {
    pub const ALL: [Self; 3] = [Self::Worker, Self::Explorer, Self::Warrior];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its place in a swarm's mix, as rules files have it.
    pub fn place_in_mix(self) -> usize {
        match self {
            Self::Worker => 0,
            Self::Explorer => 1,
            Self::Warrior => 2,
        }
    }

    pub fn flies(self) -> bool {
        self == Self::Explorer
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    enum_map::Enum,
)]
#[strum(serialize_all = "snake_case")]
pub enum BuildingKind {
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
    Cairn,
}

impl BuildingKind {
    pub const ALL: [Self; 11] = [
        Self::Swarm,
        Self::Inn,
        Self::Hospital,
        Self::Barracks,
        Self::Tower,
        Self::School,
        Self::Racetrack,
        Self::Pool,
        Self::Wall,
        Self::Market,
        Self::Cairn,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn teaches(self) -> Option<Skill> {
        match self {
            Self::Racetrack => Some(Skill::Walking),
            Self::Pool => Some(Skill::Swimming),
            Self::School => Some(Skill::Craft),
            Self::Barracks => Some(Skill::Fighting),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, enum_map::Enum)]
#[strum(serialize_all = "snake_case")]
pub enum Skill {
    Walking,
    Swimming,
    /// Building and harvesting. At the top level it also lets an explorer attack the ground.
    Craft,
    Fighting,
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::Walking, Self::Swimming, Self::Craft, Self::Fighting];
    pub const TOP: u8 = 3;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FlagKind {
    War,
    Explore,
    Clear,
}

impl FlagKind {
    pub const ALL: [Self; 3] = [Self::War, Self::Explore, Self::Clear];

    pub fn name(self) -> &'static str {
        match self {
            Self::War => "war flag",
            Self::Explore => "exploration flag",
            Self::Clear => "clearing flag",
        }
    }

    pub fn hires(self) -> UnitKind {
        match self {
            Self::War => UnitKind::Warrior,
            Self::Explore => UnitKind::Explorer,
            Self::Clear => UnitKind::Worker,
        }
    }
}

/// How a war flag's warriors go about a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum FlagStance {
    #[default]
    Assault,
    Hold,
    Terrorise,
    Feign,
}

impl FlagStance {
    pub const ALL: [Self; 4] = [Self::Assault, Self::Hold, Self::Terrorise, Self::Feign];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, enum_map::Enum)]
pub enum AreaKind {
    Forbid,
    Guard,
    Clear,
}

impl AreaKind {
    pub const ALL: [Self; 3] = [Self::Forbid, Self::Guard, Self::Clear];

    pub fn name(self) -> &'static str {
        match self {
            Self::Forbid => "forbidden area",
            Self::Guard => "guard area",
            Self::Clear => "clearing area",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Priority {
    Low,
    Medium,
    High,
}

/// An amount of each resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock(EnumMap<Resource, u16>);

impl Stock {
    pub fn from_fn(amount: impl FnMut(Resource) -> u16) -> Self {
        Self(EnumMap::from_fn(amount))
    }

    pub fn total(&self) -> u32 {
        self.0.values().copied().map(u32::from).sum()
    }

    /// The resources of which there is some.
    pub fn iter(self) -> impl Iterator<Item = (Resource, u16)> {
        self.0.into_iter().filter(|&(_, amount)| amount > 0)
    }
}

impl Index<Resource> for Stock {
    type Output = u16;

    fn index(&self, resource: Resource) -> &u16 {
        &self.0[resource]
    }
}

impl IndexMut<Resource> for Stock {
    fn index_mut(&mut self, resource: Resource) -> &mut u16 {
        &mut self.0[resource]
    }
}

/// Lets a file name one of a kind, whose names explain themselves.
macro_rules! named_in_files {
    ($($kind:ident: $($name:ident)*;)*) => {$(
        impl Validate for $kind {
            fn validate(&self, _: &mut Checker) {}

            fn schema() -> Schema {
                const _: () = assert!([$( $kind::$name ),*].len() == $kind::ALL.len());
                Schema::Choice(vec![$( (stringify!($name), "") ),*])
            }
        }
    )*};
}

named_in_files! {
    UnitKind: Worker Explorer Warrior;
    BuildingKind: Swarm Inn Hospital Barracks Tower School Racetrack Pool Wall Market Cairn;
    FlagKind: War Explore Clear;
    FlagStance: Assault Hold Terrorise Feign;
}
