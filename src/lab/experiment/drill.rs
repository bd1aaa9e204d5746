//! Bands of warriors under fire: the same fight, with different temperaments and experience.

use anyhow::Result;
use serde::Serialize;

use crate::base::{TICKS_PER_MINUTE, TeamId};
use crate::emotion::{Mix, Reactions, Signals};
use crate::files::{Checker, Library, Source, settings};
use crate::game::{Match, Player, Scenario, Setup};
use crate::lab::statistics::{Estimate, RunningMean};

const FIGHT: &str = r#"(size: (64, 32), sides: [
    (player: "none:numb", town: false, units: [(at: (14, 16), count: 16, skill: 1)], flags: [(at: (24, 16), staff: 16)],
     buildings: [(kind: Swarm, at: (2, 14), stocked: false)]),
    (player: "none:numb", town: false, units: [(at: (26, 16), count: 16, skill: 1)], flags: [(at: (24, 16), staff: 16)],
     buildings: [(kind: Tower, at: (29, 15)), (kind: Swarm, at: (44, 14), stocked: false)]),
])"#;
const MOST_BANDS: usize = 50;

settings! {
    pub struct Drill {
        /// The bands' personality, apart from the mix.
        personality: String = "steady".to_owned();
        /// The fights for each band.
        trials: u32 = 50, in 2..=1000;
        bands: Vec<Band> = Vec::new();
    } and check_size
}

settings! {
    pub struct Band {
        name: String = String::new();
        /// The weight of each temperament in it.
        mix: Mix = Mix::default();
        /// Its level of experience, and its enemy's.
        rank: u8 = 0, in 0..=20;
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Outcome {
    name: String,
    /// The means over the trials, of: its survivors, the enemy's, freezes, bolts and retreats.
    measures: [Option<Estimate>; 5],
}

impl Drill {
    fn check_size(&self, checker: &mut Checker) {
        if !(1..=MOST_BANDS).contains(&self.bands.len()) {
            checker.refuse("bands", format!("has {} bands; allowed: 1 to {MOST_BANDS}", self.bands.len()));
        }
    }

    /// Each band attacks as many numb warriors, who stand by a tower, for a minute.
    pub(super) fn run(&self, library: &Library, personality: &str) -> Result<Vec<Outcome>> {
        let outcome = |band: &Band| {
            let (mut scenario, _) = Scenario::read(library, &Source::new("drill", FIGHT))?;
            scenario.file.sides.iter_mut().flat_map(|side| &mut side.units).for_each(|units| units.rank = band.rank);
            let mut setup = Setup::of_scenario(library, scenario, &[Player::nobody(personality)], false)?;
            setup.seats_mut()[0].personality.units.arousal.mix = band.mix.clone();
            let mut tallies = [RunningMean::default(); 5];
            for seed in 1..=self.trials {
                setup.seed = seed.into();
                tallies.iter_mut().zip(fight(&setup)).for_each(|(tally, count)| tally.add(count.into()));
            }
            Ok(Outcome { name: band.name.clone(), measures: tallies.map(|tally| tally.estimate()) })
        };
        self.bands.iter().map(outcome).collect()
    }
}

fn fight(setup: &Setup) -> [u32; 5] {
    let mut game = Match::new(setup);
    game.run_until(TICKS_PER_MINUTE);
    let [ours, theirs] = [TeamId(0), TeamId(1)].map(|team| game.colony().teams[team].tally.units());
    let Reactions { freeze, bolt, retreat, .. } = game.world().resource::<Signals>().reactions(TeamId(0));
    [ours, theirs, freeze, bolt, retreat]
}
