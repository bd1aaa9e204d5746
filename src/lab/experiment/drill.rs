//! Bands of warriors under fire: the same fight, with different temperaments and experience.

use anyhow::Result;
use serde::Serialize;

use crate::base::{Cell, Rect, TICKS_PER_MINUTE, TeamId, Torus};
use crate::colony::{
    Building, BuildingKind, Colony, Flag, FlagKind, Order, Skill, Unit, UnitKind, add_building, add_unit,
};
use crate::emotion::{Mix, Reactions, Signals};
use crate::files::{Checker, Library, settings};
use crate::game::{Alliances, Command, Match, Player, Setup};
use crate::lab::statistics::{Estimate, RunningMean};
use crate::map::{Map, Resource};

/// Each side has a square of warriors this many to a side.
const FILES: u16 = 4;
const FIELD: Cell = Cell::new(24, 16);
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
        let map = Map { starts: vec![Cell::new(2, 14), Cell::new(44, 14)], ..Map::meadow(Torus::new(64, 32)) };
        let players = [personality, "numb"].map(Player::person);
        let mut setup = Setup::with_champions(library, map, &players, &Alliances::default(), false)?;
        (setup.rules.start.workers, setup.rules.start.explorers, setup.rules.start.warriors) = (0, 0, 0);
        setup.rules.births.mix = [0; 3];
        let outcome = |band: &Band| {
            setup.seats_mut()[0].personality.units.arousal.mix = band.mix.clone();
            let mut tallies = [RunningMean::default(); 5];
            for seed in 1..=self.trials {
                setup.seed = seed.into();
                tallies.iter_mut().zip(fight(&setup, band.rank)).for_each(|(tally, count)| tally.add(count.into()));
            }
            Outcome { name: band.name.clone(), measures: tallies.map(|tally| tally.estimate()) }
        };
        Ok(self.bands.iter().map(outcome).collect())
    }
}

fn fight(setup: &Setup, rank: u8) -> [u32; 5] {
    let mut game = Match::new(setup);
    let torus = game.colony().torus;
    for (team, across) in [(TeamId(0), -12), (TeamId(1), 0)] {
        let world = game.world_mut();
        for cell in torus.cells_in(Rect::new(torus.shift(FIELD, (across, -2)), FILES)) {
            let id = add_unit(world, team, UnitKind::Warrior, cell);
            if let Some(mut unit) = world.get_mut::<Unit>(Colony::of(world).entities.unit(id)) {
                (unit.rank, unit.skills[Skill::Fighting]) = (rank, 1);
            }
        }
        let flag = Flag::new(FlagKind::War, FIELD, &setup.rules);
        game.give(Command::Order(team, Order::PlantFlag { flag, wanted: (FILES * FILES) as u8 }));
    }
    let world = game.world_mut();
    let tower = add_building(world, TeamId(1), BuildingKind::Tower, 1, torus.shift(FIELD, (5, -1)));
    if let Some(mut tower) = world.get_mut::<Building>(Colony::of(world).entities.employer(tower)) {
        tower.stock[Resource::Stone] = 4;
    }
    game.run_until(TICKS_PER_MINUTE);
    let [ours, theirs] = [TeamId(0), TeamId(1)].map(|team| game.colony().teams[team].tally.units());
    let Reactions { freeze, bolt, retreat, .. } = game.world().resource::<Signals>().reactions(TeamId(0));
    [ours, theirs, freeze, bolt, retreat]
}
