//! The few things by which a commander tells one game from another.

use serde::{Deserialize, Serialize};

use super::Intel;
use super::situation::Situation;
use crate::base::{TICKS_PER_SECOND, Tick, clock_time};
use crate::colony::BuildingKind;
use crate::files::choices;

/// The second at which it judges how wet the map is.
const SURVEY: u32 = 60;
/// The seconds at which it counts the enemy's army.
const CENSUS: [u32; 2] = [180, 300];

choices! {
    pub enum Clue {
        /// The square root of the map's area.
        Size,
        /// The cells from home to the first enemy building seen.
        Distance,
        /// The second at which an enemy warrior was first seen.
        FirstWarrior,
        /// The second at which an enemy tower was first seen.
        FirstTower,
        /// The second at which enemy warriors first entered the town.
        FirstAttack,
        /// One more than the enemy warriors known of after five minutes.
        Army,
        /// The same after three minutes.
        EarlyArmy,
        /// One more than the percentage of water in the ground seen in the first minute.
        Water,
    }
}

/// One for each clue; 0 until observed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Observations(pub [u16; Clue::ALL.len()]);

impl Clue {
    /// Its place in a game's list, as commander files have it.
    fn column(self) -> usize {
        match self {
            Self::Size => 0,
            Self::Distance => 1,
            Self::FirstWarrior => 2,
            Self::FirstTower => 3,
            Self::FirstAttack => 4,
            Self::Army => 5,
            Self::EarlyArmy => 6,
            Self::Water => 7,
        }
    }
}

impl Observations {
    pub(super) fn update(&mut self, situation: &Situation, intel: &Intel) {
        let (second, torus, home) = (situation.now / TICKS_PER_SECOND, situation.colony.torus, situation.home.corner);
        for clue in Clue::ALL {
            let value @ 0 = &mut self.0[clue.column()] else { continue };
            let observed = match clue {
                Clue::Size => Some(torus.area().isqrt() as u32),
                Clue::Distance => situation.nearest_enemy(home).map(|enemy| torus.gap(home, enemy)),
                Clue::FirstWarrior => (intel.enemy_warriors() > 0).then_some(second),
                Clue::FirstTower => {
                    situation.enemy_buildings().any(|(_, it)| it.kind == BuildingKind::Tower).then_some(second)
                }
                Clue::FirstAttack => (!situation.team.alarms.is_empty()).then_some(second),
                Clue::Army => (second >= CENSUS[1]).then(|| 1 + intel.enemy_warriors()),
                Clue::EarlyArmy => (second >= CENSUS[0]).then(|| 1 + intel.enemy_warriors()),
                Clue::Water => (second >= SURVEY).then(|| {
                    let known = &situation.team.view.known;
                    1 + 100 * situation.colony.land.water().shared_with(known).count() as u32 / known.count().max(1)
                }),
            };
            *value = observed.map_or(0, |observed| observed.min(u16::MAX.into()) as u16);
        }
    }

    /// How much a finished game differed from this one so far, in thousandths of a telling
    /// difference. What has not happened yet here is compared with what had not by then there.
    pub(super) fn disparity(&self, past: &Self, clue: Clue, now: Tick) -> i64 {
        let (here, there) = (u32::from(self.0[clue.column()]), u32::from(past.0[clue.column()]));
        let by_now = |second| if second == 0 { now / TICKS_PER_SECOND } else { (now / TICKS_PER_SECOND).min(second) };
        let (difference, telling) = match clue {
            Clue::FirstWarrior | Clue::FirstTower | Clue::FirstAttack => (by_now(here).abs_diff(by_now(there)), 120),
            _ if here == 0 || there == 0 => return 0,
            Clue::Size => (here.abs_diff(there), 24),
            Clue::Distance => (here.abs_diff(there), 16),
            Clue::Army | Clue::EarlyArmy | Clue::Water => (here.abs_diff(there), 10),
        };
        (1000 * i64::from(difference) / telling).min(3000)
    }

    pub(super) fn words(&self, clue: Clue) -> String {
        let value = self.0[clue.column()];
        let time = clock_time(u32::from(value) * TICKS_PER_SECOND);
        match (clue, value) {
            (Clue::Size, _) => format!("The map is about {value} cells across"),
            (Clue::Distance, 0) => "The enemy is not yet found".to_owned(),
            (Clue::Distance, _) => format!("The enemy is {value} cells away"),
            (Clue::FirstWarrior | Clue::Army | Clue::EarlyArmy, 0) => "No enemy army is in sight".to_owned(),
            (Clue::FirstWarrior, _) => format!("It saw the first enemy warrior at {time}"),
            (Clue::FirstTower, 0) => "The enemy has no tower that it knows of".to_owned(),
            (Clue::FirstTower, _) => format!("It saw an enemy tower at {time}"),
            (Clue::FirstAttack, 0) => "No attack has come".to_owned(),
            (Clue::FirstAttack, _) => format!("It was first attacked at {time}"),
            (Clue::Army, _) => format!("It knew of {} enemy warriors at 5:00", value - 1),
            (Clue::EarlyArmy, _) => format!("It knew of {} enemy warriors at 3:00", value - 1),
            (Clue::Water, 0) => "It has seen little of the map".to_owned(),
            (Clue::Water, _) => format!("Water covers {}% of what it scouted", value - 1),
        }
    }
}
