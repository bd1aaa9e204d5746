//! What a commander can want.

use crate::colony::BuildingKind;
use crate::files::choices;

choices! {
    /// Each drive watches one want, and asks for goals when it falls short.
    #[derive(strum::IntoStaticStr)]
    pub enum Drive {
        /// Inns, and wheat in them.
        Food,
        /// Workers and swarms.
        Growth,
        /// Fields that regrow, and room to build.
        Land,
        /// Hospitals and repairs.
        Care,
        /// Schools, racetracks and pools.
        Learning,
        /// Warriors and barracks.
        Army,
        /// Towers, walls, guards and defence.
        Safety,
        /// Explorers, and news of the enemy.
        Curiosity,
        /// Attacks and raids.
        Conquest,
        /// Fruit and markets.
        Luxury,
    }
}

choices! {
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
            BuildingKind::Wall | BuildingKind::Cairn => [BuildWall; 3],
            BuildingKind::Market => [BuildMarket; 3],
        };
        by_level[usize::from(level.clamp(1, 3)) - 1]
    }

    /// The chores that a sad commander neglects.
    pub(super) fn is_scouting_or_upgrading(self) -> bool {
        let is_upgrade =
            |kind| (2..=3).any(|level| Self::to_raise(kind, level) == self) && Self::to_raise(kind, 1) != self;
        matches!(self, Self::Scout) || BuildingKind::ALL.into_iter().any(is_upgrade)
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
