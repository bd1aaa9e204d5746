//! What a commander can want.

use serde::{Deserialize, Serialize};

use crate::colony::BuildingKind;

/// Each drive watches one want, and asks for goals when it falls short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Drive {
    Food,
    Growth,
    Land,
    Care,
    Learning,
    Army,
    Safety,
    Curiosity,
    Conquest,
    Luxury,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Goal {
    StockInns,
    BuildInn,
    UpgradeInn2,
    UpgradeInn3,
    StockSwarms,
    BuildSwarm,
    BreedWorkers,
    Farm,
    ClearLand,
    Repair,
    BuildHospital,
    UpgradeHospital2,
    UpgradeHospital3,
    BuildSchool,
    UpgradeSchool2,
    UpgradeSchool3,
    BuildRacetrack,
    UpgradeRacetrack2,
    UpgradeRacetrack3,
    BuildPool,
    UpgradePool2,
    UpgradePool3,
    BreedWarriors,
    BuildBarracks,
    UpgradeBarracks2,
    UpgradeBarracks3,
    BuildTower,
    UpgradeTower2,
    UpgradeTower3,
    StockTowers,
    BuildWall,
    Guard,
    Defend,
    Rally,
    BreedExplorers,
    Scout,
    Attack,
    Raid,
    AirStrike,
    BreakThrough,
    Feast,
    BuildMarket,
}

impl Drive {
    pub const ALL: [Self; 10] = [
        Self::Food,
        Self::Growth,
        Self::Land,
        Self::Care,
        Self::Learning,
        Self::Army,
        Self::Safety,
        Self::Curiosity,
        Self::Conquest,
        Self::Luxury,
    ];
}

impl Goal {
    /// The goal of raising a building to a level.
    pub fn to_raise(kind: BuildingKind, level: u8) -> Self {
        use Goal::*;
        let by_level = match kind {
            BuildingKind::Swarm => [BuildSwarm; 3],
            BuildingKind::Inn => [BuildInn, UpgradeInn2, UpgradeInn3],
            BuildingKind::Hospital => [BuildHospital, UpgradeHospital2, UpgradeHospital3],
            BuildingKind::Barracks => [BuildBarracks, UpgradeBarracks2, UpgradeBarracks3],
            BuildingKind::Tower => [BuildTower, UpgradeTower2, UpgradeTower3],
            BuildingKind::School => [BuildSchool, UpgradeSchool2, UpgradeSchool3],
            BuildingKind::Racetrack => [BuildRacetrack, UpgradeRacetrack2, UpgradeRacetrack3],
            BuildingKind::Pool => [BuildPool, UpgradePool2, UpgradePool3],
            BuildingKind::Wall => [BuildWall; 3],
            BuildingKind::Market => [BuildMarket; 3],
        };
        by_level[usize::from(level.clamp(1, 3)) - 1]
    }

    /// As in "Upgrade inn to level 2".
    pub fn words(self) -> String {
        let mut words = String::new();
        for (index, letter) in format!("{self:?}").char_indices() {
            match letter {
                '0'..='9' => words += " to level ",
                'A'..='Z' if index > 0 => words.push(' '),
                _ => {}
            }
            words.push(if index == 0 { letter } else { letter.to_ascii_lowercase() });
        }
        words
    }
}
