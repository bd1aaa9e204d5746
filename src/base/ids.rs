//! Identities that survive a save, unlike an `Entity`. None is ever reused.

use serde::{Deserialize, Serialize};

pub const MAX_TEAMS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u32);

/// A building or a flag: something that hires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EmployerId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TeamId(pub u8);

impl TeamId {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamSet(u16);

impl TeamSet {
    #[inline]
    pub fn insert(&mut self, team: TeamId) {
        self.0 |= 1 << team.0;
    }

    #[inline]
    pub fn contains(self, team: TeamId) -> bool {
        self.0 >> team.0 & 1 == 1
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = TeamId> {
        (0..MAX_TEAMS as u8).map(TeamId).filter(move |&team| self.contains(team))
    }
}

impl FromIterator<TeamId> for TeamSet {
    fn from_iter<I: IntoIterator<Item = TeamId>>(teams: I) -> Self {
        Self(teams.into_iter().fold(0, |set, team| set | 1 << team.0))
    }
}
