//! An explorer's duty: flying to what the team has not seen, and keeping clear of towers.

use super::{Errand, Proposal, Turn};
use crate::base::Cell;
use crate::colony::{Colony, Flag, Intent, Sighting};

/// How many places it considers, each likely to be farther off than the last.
const TRIES: u32 = 24;

impl Turn<'_, '_, '_, '_> {
    pub(super) fn scout(&mut self) -> Proposal {
        let (torus, here) = (self.colony.torus, self.unit.cell);
        let flag = self.flag();
        if flag.is_none() {
            if let Some(proposal) = self.improve() {
                return proposal;
            }
            if let Some(tower) = self.tower_in_range() {
                self.duty.destination = None;
                return (Errand::Explore, Intent::Head(torus.offset(tower, here)));
            }
        }
        let still_good = |&cell: &Cell| match flag {
            Some(flag) => torus.in_disc(flag.cell, flag.radius, cell) && cell != here,
            None => !self.team.view.visible.get(cell) && cell != here,
        };
        let destination = self.duty.destination.filter(still_good).unwrap_or_else(|| self.pick_destination(flag));
        self.duty.destination = Some(destination);
        let errand = match flag {
            Some(flag) if torus.in_disc(flag.cell, flag.radius, here) => Errand::HoldFlag,
            Some(_) => Errand::JoinFlag,
            None => Errand::Explore,
        };
        (errand, Intent::Head(torus.offset(here, destination)))
    }

    fn pick_destination(&mut self, flag: Option<Flag>) -> Cell {
        let (torus, view) = (self.colony.torus, &self.team.view);
        let places = (0..TRIES).map(|attempt| {
            let (centre, reach) = match flag {
                Some(flag) => (flag.cell, u32::from(flag.radius) * 2 / 3),
                None => (self.unit.cell, 10 + attempt * attempt / 5),
            };
            torus.shift(centre, (self.dice.within(reach), self.dice.within(reach)))
        });
        places.min_by_key(|&cell| (view.known.get(cell), view.visible.get(cell))).unwrap_or(self.team.start)
    }

    fn tower_in_range(&self) -> Option<Cell> {
        let (Colony { torus, rules, .. }, here) = (self.colony, self.unit.cell);
        let in_range = |sighting: &&Sighting| {
            let gun = rules.level(sighting.kind, sighting.level).gun.as_ref();
            gun.is_some_and(|gun| torus.gap(here, sighting.rect) <= u32::from(gun.range) + 1)
        };
        let looks = self.team.view.guarded.get(here).then(|| self.team.view.sightings.values().find(in_range));
        looks.flatten().map(|sighting| torus.centre(sighting.rect))
    }
}
