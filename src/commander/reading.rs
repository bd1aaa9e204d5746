//! The feelings that a commander reads: its own people's, and of the enemy's what a person would see.

use super::Doctrine;
use super::situation::Situation;
use crate::base::{Cell, Milli, TeamId};
use crate::emotion::{Banner, Dread, Groups, LeverKind, TeamLevers};

/// A group of fewer is not worth a lever.
const FEWEST: u32 = 3;

pub(super) struct Reading<'a> {
    pub own: Vec<SeenGroup>,
    /// Those in its team's sight.
    pub enemies: Vec<SeenGroup>,
    /// The means of its workers and of its warriors, of 100. `None` if they have no spirit.
    pub spirits: Option<[i64; 2]>,
    /// The share of its warriors that a rout has left shaken.
    pub shaken: Milli,
    /// The enemies whose commanders are visibly angry.
    pub angry: Vec<TeamId>,
    pub levers: &'a TeamLevers,
    dread: &'a Dread,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SeenGroup {
    pub cell: Cell,
    pub size: u32,
    pub banner: Banner,
    pub is_engaged: bool,
}

/// What a reading is taken from.
pub(super) struct Signs<'a> {
    pub groups: &'a Groups,
    pub levers: &'a TeamLevers,
    pub dread: &'a Dread,
    pub angry: &'a [TeamId],
}

impl<'a> Reading<'a> {
    pub fn take(situation: &Situation, doctrine: &Doctrine, signs: Signs<'a>) -> Option<Self> {
        doctrine.reads_feelings.then_some(())?;
        let (team, census) = (situation.team, situation.census);
        let groups = signs.groups.all.iter().filter(|group| group.size >= FEWEST);
        let seen = |it: &crate::emotion::Group| SeenGroup {
            cell: it.cell,
            size: it.size,
            banner: it.banner,
            is_engaged: it.is_engaged,
        };
        let warriors = situation.warriors.len() as i64;
        let mut reading = Self {
            own: groups.clone().filter(|it| it.team == team.id).map(seen).collect(),
            enemies: groups.filter(|it| team.fights(it.team) && team.view.visible.get(it.cell)).map(seen).collect(),
            spirits: census.spirit.map(|[workers, army]| {
                [workers / i64::from(census.workers.max(1)), army / warriors.max(1)].map(|mean| mean / 1000)
            }),
            shaken: Milli::from_units(1000 * i64::from(census.shaken) / warriors.max(1)),
            angry: signs.angry.iter().copied().filter(|&other| team.fights(other)).collect(),
            levers: signs.levers,
            dread: signs.dread,
        };
        if doctrine.guesses_feelings {
            reading.scramble(situation);
        }
        Some(reading)
    }

    /// Each guess stands for ten seconds.
    fn scramble(&mut self, situation: &Situation) {
        let mut dice = situation.steady_dice(250);
        for group in self.own.iter_mut().chain(&mut self.enemies).filter(|group| group.is_engaged) {
            group.banner =
                [Banner::Steady, Banner::Steady, Banner::Shaken, Banner::Shaken, Banner::Wavering, Banner::Broken]
                    [dice.below(6) as usize];
        }
        self.spirits = self.spirits.map(|both| both.map(|_| 25 + i64::from(situation.steady_dice(1500).below(50))));
    }
}

impl Situation<'_> {
    pub fn may_pull(&self, lever: LeverKind) -> bool {
        let is_ready = |it: &Reading| it.levers.call(lever).is_none_or(|call| call.ready_at <= self.now);
        self.doctrine.levers.contains(&lever) && self.reading.as_ref().is_some_and(is_ready)
    }

    /// Of 100. It is 0 to one that does not read feelings.
    pub fn dread_at(&self, cell: Cell) -> i32 {
        self.reading.as_ref().map_or(0, |it| it.dread.at(self.team.id, cell) / 1000)
    }

    /// The largest of its own groups near a place, and of the enemy's, among those that face a foe.
    pub fn banners_near(&self, cell: Cell, reach: u32) -> Option<[Option<Banner>; 2]> {
        let largest = |groups: &[SeenGroup]| {
            let near = groups.iter().filter(|it| it.is_engaged && self.colony.torus.distance(it.cell, cell) <= reach);
            near.max_by_key(|it| it.size).map(|it| it.banner)
        };
        self.reading.as_ref().map(|it| [largest(&it.own), largest(&it.enemies)])
    }
}
