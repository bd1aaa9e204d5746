//! The things that can stir a commander.

use bevy_ecs::prelude::*;

use super::{Occasion, Reading};
use crate::files::choices;

choices! {
    pub enum Source {
        /// Good. It finished a swarm.
        SwarmBuilt,
        /// Good. It finished an upgrade.
        UpgradeFinished,
        /// Good. It finished any new building.
        BuildingFinished,
        /// Good, checked every 5 s. Its income ranks high.
        IncomeHigh,
        /// Good. It razed an enemy swarm.
        EnemySwarmRazed,
        /// Good. It razed a key building: any but a swarm, a tower or a wall.
        EnemyKeyBuildingRazed,
        /// Good. It killed an enemy unit.
        EnemyKilled,
        /// Good. A battle ended, and it destroyed more than it lost.
        BattleWon,
        /// Good. A group of an enemy's broke in its sight.
        EnemyRouted,
        /// Good. An objective fell due, and was met.
        ObjectiveMet,
        /// Good. Somebody greeted it.
        Greeted,
        /// Good. Somebody praised it.
        Praised,
        /// Good. Somebody apologised to it.
        Apologised,
        /// Good, checked every 5 s, and always true. Give it conditions to make a source of your own.
        Periodic,
        /// A lasting threat. An enemy is known to have two more swarms.
        EnemyMoreSwarms,
        /// A lasting threat. The known enemy army is worth twice its own.
        EnemyArmyStronger,
        /// A lasting threat. It lacks counters to known warriors, towers or raiders; each rank adds the intensity again.
        NoCounter,
        /// A lasting threat. The enemy has explorers that attack the ground; every four add the intensity again.
        EnemyRaiders,
        /// A lasting threat. A sixth of its units stand where its fear map is above 50.
        UnitsAfraid,
        /// A threat. Something that its team cannot see hit one of its units or buildings.
        HitByUnseen,
        /// A threat. One of its units reported an enemy or an injury in its town.
        UnitsReport,
        /// A loss. An objective fell due, and was missed.
        ObjectiveMissed,
        /// A loss. One of its swarms was razed.
        SwarmLost,
        /// A loss. One of its key buildings was razed.
        KeyBuildingLost,
        /// A loss. One of its units was killed.
        UnitLost,
        /// A loss. A battle ended, and it lost more than it destroyed.
        BattleLost,
        /// A loss, checked every 5 s. Its income has all but stopped.
        NoIncome,
        /// A loss, checked every 5 s. A tenth of its units are hungry with no inn to go to.
        TooManyMouths,
        /// A loss. One of its groups broke.
        Routed,
        /// A loss. An enemy struck one of its buildings, or its people in their town.
        TownAttacked,
        /// A loss. An enemy razed one of its cairns, or broke a truce.
        Wronged,
        /// A loss. Its champion fell.
        ChampionFell,
        /// A loss, checked every 5 s. It has lost half of its people and nearly all of its army, and is overrun.
        Ruined,
        /// A loss. Somebody taunted it.
        Taunted,
    }
}

/// What befell a commander in this tick. It is used up within the tick, so it is not saved.
#[derive(Component, Clone, Debug, Default)]
pub struct AppraisalEvents {
    pub sources: Vec<Source>,
    /// What it might speak of.
    pub(super) occasions: Vec<Occasion>,
    /// Whether a person spoke to it, who is owed an answer.
    pub(super) is_addressed: bool,
    /// Whether any emotion was stirred.
    pub(super) stirred: bool,
}

impl Source {
    /// It has a level in the outlook, and the fear that it caused goes when it does.
    pub fn is_lasting(self) -> bool {
        (Self::EnemyMoreSwarms..=Self::UnitsAfraid).contains(&self)
    }

    pub(super) fn usual_reading(self) -> Reading {
        match self {
            _ if self < Self::EnemyMoreSwarms => Reading::Good,
            _ if self < Self::ObjectiveMissed => Reading::Threat,
            _ => Reading::Loss,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::SwarmBuilt => "Built a swarm",
            Self::UpgradeFinished => "Finished an upgrade",
            Self::BuildingFinished => "Finished a building",
            Self::IncomeHigh => "Income is high",
            Self::EnemySwarmRazed => "Razed a swarm",
            Self::EnemyKeyBuildingRazed => "Razed a key building",
            Self::EnemyKilled => "Killed an enemy",
            Self::BattleWon => "Won a battle",
            Self::ObjectiveMet => "Met an objective",
            Self::Greeted => "Was greeted",
            Self::Praised => "Was praised",
            Self::Apologised => "Got an apology",
            Self::Periodic => "Took stock",
            Self::EnemyMoreSwarms => "The enemy has more swarms",
            Self::EnemyArmyStronger => "The enemy's army is much stronger",
            Self::NoCounter => "Has no answer to the enemy's forces",
            Self::EnemyRaiders => "The enemy has air raiders",
            Self::UnitsAfraid => "Its people are terrified",
            Self::HitByUnseen => "Hit by something unseen",
            Self::UnitsReport => "Heard of enemies in town",
            Self::ObjectiveMissed => "Missed an objective",
            Self::SwarmLost => "Lost a swarm",
            Self::KeyBuildingLost => "Lost a key building",
            Self::UnitLost => "Lost a unit",
            Self::BattleLost => "Lost a battle",
            Self::NoIncome => "Has no income",
            Self::TooManyMouths => "Has more mouths than its inns feed",
            Self::EnemyRouted => "Routed an enemy",
            Self::Routed => "Its warriors broke",
            Self::TownAttacked => "Its town is under attack",
            Self::Wronged => "Was wronged",
            Self::ChampionFell => "Lost its champion",
            Self::Ruined => "Faces ruin",
            Self::Taunted => "Was taunted",
        }
    }

    /// As told to its only enemy. `None` for what that enemy had no part in, and could not see.
    pub fn as_your_doing(self) -> Option<&'static str> {
        Some(match self {
            Self::EnemySwarmRazed => "It razed your swarm",
            Self::EnemyKeyBuildingRazed => "It razed one of your buildings",
            Self::EnemyKilled => "It killed your units",
            Self::BattleWon => "It beat you in battle",
            Self::EnemyRouted => "It routed your warriors",
            Self::Greeted => "You greeted it",
            Self::Praised => "You praised it",
            Self::Apologised => "You apologised",
            Self::EnemyMoreSwarms => "It has seen your swarms",
            Self::EnemyArmyStronger | Self::NoCounter => "It has seen your army",
            Self::EnemyRaiders => "It has seen your air raiders",
            Self::UnitsAfraid => "You terrified its people",
            Self::HitByUnseen => "You struck it out of the fog",
            Self::UnitsReport | Self::TownAttacked => "You attacked its town",
            Self::SwarmLost => "You razed a swarm",
            Self::KeyBuildingLost => "You razed a building",
            Self::UnitLost => "You killed its units",
            Self::BattleLost => "You beat it in battle",
            Self::Routed => "You routed its warriors",
            Self::Wronged => "You wronged it",
            Self::ChampionFell => "It lost its champion",
            Self::Ruined => "You have overrun it",
            Self::Taunted => "You taunted it",
            _ => return None,
        })
    }

    /// What it says something about when this stirs it.
    pub(super) fn occasion(self) -> Option<Occasion> {
        Some(match self {
            Self::SwarmBuilt | Self::IncomeHigh | Self::ObjectiveMet => Occasion::Thriving,
            Self::EnemySwarmRazed | Self::EnemyKeyBuildingRazed => Occasion::Razed,
            Self::BattleWon => Occasion::BattleWon,
            Self::BattleLost => Occasion::BattleLost,
            Self::SwarmLost => Occasion::SwarmLost,
            Self::KeyBuildingLost => Occasion::BuildingLost,
            Self::ChampionFell => Occasion::ChampionLost,
            Self::NoIncome | Self::TooManyMouths | Self::ObjectiveMissed => Occasion::Struggling,
            Self::EnemyMoreSwarms | Self::EnemyArmyStronger | Self::EnemyRaiders | Self::UnitsAfraid => {
                Occasion::Threatened
            }
            _ => return None,
        })
    }
}
