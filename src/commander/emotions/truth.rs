//! Facts about a match that a line of chat can depend on, so that no remark is at odds with it.

use bevy_ecs::prelude::*;

use crate::base::{TICKS_PER_MINUTE, TeamId};
use crate::colony::{Building, BuildingKind, Colony, Duty, Errand, Team, Unit, UnitKind};
use crate::files::choices;

choices! {
    /// The enemy is the one with the most units.
    pub enum Truth {
        /// It has a quarter more units than the enemy.
        Ahead,
        /// The enemy has a quarter more units.
        Behind,
        /// Each side has lost ten or more in fights, and neither half as many again as the other.
        Close,
        /// The enemy has lost ten or more in fights, and three times its own losses.
        OneSided,
        /// Somebody on each side has been killed.
        Blooded,
        /// Nobody on either side has been killed.
        Peaceful,
        /// Some of its units are hungry, with no inn to go to.
        Hungry,
        /// Some of its units have been killed.
        Harmed,
        /// The enemy has ten or more warriors, and more than it has.
        Outnumbered,
        /// The enemy has no more than three warriors.
        EnemyDisarmed,
        /// The enemy has no barracks.
        EnemyUntrained,
        /// It has a swarm.
        HasSwarm,
        /// It has no swarm.
        Swarmless,
        /// The match is under three minutes old.
        Early,
    }
}

pub(super) type Sights<'w, 's> = (Query<'w, 's, &'static Building>, Query<'w, 's, (&'static Unit, &'static Duty)>);

impl Truth {
    pub(super) fn holds(self, colony: Colony, team: TeamId, (buildings, units): &Sights) -> bool {
        let own = &colony.teams[team];
        let enemies = colony.teams.all().iter().filter(|other| own.is_enemy(other.id));
        let Some(enemy) = enemies.max_by_key(|it| it.tally.units()) else { return false };
        let has = |team: &Team, kind| {
            let mut town = team.buildings.iter().filter_map(|&id| buildings.get(colony.entities.employer(id)).ok());
            town.any(|building| building.kind == kind)
        };
        let [ours, theirs] = [own, enemy].map(|it| it.tally.deaths.saturating_sub(it.tally.starved));
        let [warriors, foes] = [own, enemy].map(|it| it.tally.count(UnitKind::Warrior));
        match self {
            Self::Ahead => 4 * own.tally.units() > 5 * enemy.tally.units(),
            Self::Behind => 4 * enemy.tally.units() > 5 * own.tally.units(),
            Self::Close => ours.min(theirs) >= 10 && 2 * ours.max(theirs) <= 3 * ours.min(theirs),
            Self::OneSided => theirs >= 10 && theirs >= 3 * ours,
            Self::Blooded => ours.min(theirs) > 0,
            Self::Peaceful => ours + theirs == 0,
            Self::Hungry => {
                units.iter().any(|(it, duty)| it.team == team && duty.errand == Errand::Want(BuildingKind::Inn))
            }
            Self::Harmed => ours > 0,
            Self::Outnumbered => foes >= 10 && foes > warriors,
            Self::EnemyDisarmed => foes <= 3,
            Self::EnemyUntrained => !has(enemy, BuildingKind::Barracks),
            Self::HasSwarm => has(own, BuildingKind::Swarm),
            Self::Swarmless => !has(own, BuildingKind::Swarm),
            Self::Early => colony.clock.tick < 3 * TICKS_PER_MINUTE,
        }
    }
}
