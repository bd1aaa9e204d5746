//! What a unit with no job does with itself.

use super::{Errand, Proposal, Turn};
use crate::base::Tick;
use crate::colony::{Building, BuildingKind, Destination, Intent};

const SEARCH_PERIOD: Tick = 100;
/// An idle unit strays no farther than this from its team's buildings.
const LEASH: u16 = 4;

impl Turn<'_, '_, '_, '_> {
    /// Goes to be cured or taught, where there is room.
    pub(super) fn improve(&mut self) -> Option<Proposal> {
        if self.duty.booking.is_none() && self.search_is_due(SEARCH_PERIOD) {
            let (unit, rules) = (self.unit, self.colony.rules);
            let hurt = unit.health_is_at_most(rules.needs.idle_hospital_at, rules);
            let cure = hurt.then(|| self.nearest(self.team, &[BuildingKind::Hospital], |_, _| true)).flatten();
            // A trade comes before the other lessons, since jobs and flags ask for it.
            let lessons =
                [[BuildingKind::Barracks, BuildingKind::School], [BuildingKind::Pool, BuildingKind::Racetrack]];
            let has_a_lesson =
                |it: &Building, _| it.kind.teaches().is_some_and(|skill| unit.could_learn(skill, it.level));
            let place = cure.or_else(|| lessons.iter().find_map(|kinds| self.nearest(self.team, kinds, has_a_lesson)));
            self.book(place?);
        }
        self.keep_booking()
    }

    pub(super) fn stay_near_home(&mut self) -> Proposal {
        let (torus, cell) = (self.colony.torus, self.unit.cell);
        let is_home =
            self.team.view.town.get(cell) && self.colony.occupancy.built().any_in(torus.grow(cell.into(), LEASH));
        if is_home {
            return (Errand::Idle, self.loiter());
        }
        let buildings = self.colony.occupancy.building_index();
        let home = buildings.nearest(self.team.id, cell, |kind| kind != BuildingKind::Wall, |_, _| true);
        let way_home = home.and_then(|(_, lot)| self.travel(Errand::GoHome, Destination::Beside(lot.rect)));
        way_home.unwrap_or((Errand::Idle, Intent::Wander))
    }
}
