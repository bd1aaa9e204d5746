//! Booking a place in an inn, a hospital or a school, and going there.

use super::ledger::Entry;
use super::{Errand, Proposal, Turn};
use crate::base::{EmployerId, Tick};
use crate::colony::{Building, BuildingKind, Colony, Destination, Fact, IndexedBuilding, Intent, Team, UnitKind};

/// A unit that found no place asks again after this long.
const RETRY: Tick = 32;
/// A booking lapses when the way has been blocked for this long.
const PATIENCE: Tick = 300;

impl Turn<'_, '_, '_, '_> {
    /// Hunger first, then wounds. Either one ends the job.
    pub(super) fn meet_needs(&mut self) -> Option<Proposal> {
        let (unit, rules) = (self.unit, self.colony.rules);
        let finishing_a_trip = matches!(self.duty.errand, Errand::Carry(_) | Errand::Fetch(_))
            && unit.load.is_some()
            && i64::from(unit.food) > rules.needs.carriers_eat_at.of(rules.needs.full_belly.into());
        let need = if unit.is_hungry(rules) && !finishing_a_trip {
            BuildingKind::Inn
        } else if unit.is_wounded(rules) {
            BuildingKind::Hospital
        } else {
            return None;
        };
        self.leave_job();
        if self.duty.booking.is_some_and(|id| self.building(id).is_none_or(|booked| booked.kind != need)) {
            self.cancel_booking();
        }
        let was_wanting = self.duty.errand == Errand::Want(need);
        if self.duty.booking.is_none() && (!was_wanting || self.search_is_due(RETRY)) {
            let own = self.nearest(self.team, &[need], |_, _| true);
            match self.better_feast(need).or(own) {
                Some(id) => self.book(id),
                None if !was_wanting => {
                    self.ledger.facts.push(Fact::TurnedAway { unit: unit.id, team: unit.team, kind: need });
                }
                None => {}
            }
        }
        // It cannot fight, so it does not wait where the fighting is.
        let out_of_the_way = self.senses.threat.filter(|_| unit.kind == UnitKind::Warrior);
        let out_of_the_way = out_of_the_way.map(|threat| Intent::Head(self.colony.torus.offset(threat, unit.cell)));
        Some(
            self.keep_booking()
                .unwrap_or_else(|| (Errand::Want(need), out_of_the_way.unwrap_or_else(|| self.stay_near_home().1))),
        )
    }

    /// An enemy's inn with more kinds of fruit than any of its own that has room.
    fn better_feast(&mut self, need: BuildingKind) -> Option<EmployerId> {
        let Colony { teams, rules, clock, torus, .. } = self.colony;
        let (unit, own) = (self.unit, self.team);
        let mut hosts = teams.all().iter().filter(|team| team.feasting && own.is_enemy(team.id) && team.is_playing());
        let inn = hosts.find_map(|host| {
            let is_inn = |kind| kind == need;
            let inns = self.colony.occupancy.building_index();
            inns.within(host.id, unit.cell, rules.fruit.lure_range, is_inn).next()?;
            let own_inns = inns.around(own.id, unit.cell, is_inn).filter_map(|(_, lot)| self.with_place(lot.id));
            let at_home = own_inns.map(Building::appeal).max();
            self.nearest(host, &[need], |inn, entry| {
                inn.appeal() > at_home.unwrap_or(0)
                    && entry.ready_at.or(inn.ready_at).is_none_or(|ready| ready <= clock.tick)
                    && torus.gap(unit.cell, inn.rect) <= rules.fruit.lure_range
            })
        })?;
        self.ledger.entry(inn).ready_at = Some(clock.tick + rules.fruit.lure_pause);
        Some(inn)
    }

    pub(super) fn search_is_due(&mut self, period: Tick) -> bool {
        let now = self.colony.clock.tick;
        let is_due = *self.duty.next_search.get_or_insert(now + self.colony.rules.work.idle_wait) <= now;
        if is_due {
            self.duty.next_search = Some(now + period);
        }
        is_due
    }

    /// The nearest building of a team that is of these kinds, suits, has a place, and can be reached.
    pub(super) fn nearest(
        &mut self,
        team: &Team,
        kinds: &[BuildingKind],
        suits: impl Fn(&Building, Entry) -> bool,
    ) -> Option<EmployerId> {
        let (buildings, mut rejected) = (self.colony.occupancy.building_index(), None);
        loop {
            let will_do = |gap, lot: IndexedBuilding| {
                Some((gap, lot.id)) > rejected
                    && self.with_place(lot.id).is_some_and(|it| suits(it, self.ledger.of(lot.id)))
            };
            let (gap, lot) = buildings.nearest(team.id, self.unit.cell, |kind| kinds.contains(&kind), will_do)?;
            if self.unit.kind.flies() || gap == 1 || self.paths.reaches(self.unit, Destination::Beside(lot.rect)) {
                return Some(lot.id);
            }
            rejected = Some((gap, lot.id));
        }
    }

    fn with_place(&self, id: EmployerId) -> Option<&Building> {
        self.building(id).filter(|building| self.ledger.has_place(id, building, self.colony.rules))
    }

    pub(super) fn book(&mut self, id: EmployerId) {
        self.ledger.entry(id).bookings += 1;
        self.duty.booking = Some(id);
    }

    pub(super) fn cancel_booking(&mut self) {
        if let Some(id) = self.duty.booking.take() {
            self.ledger.entry(id).bookings -= 1;
        }
    }

    pub(super) fn keep_booking(&mut self) -> Option<Proposal> {
        let id = self.duty.booking?;
        let proposal = match self.employers.get(self.colony.entities.employer(id)) {
            Ok((employer, Some(building), _)) if building.works.is_none() => {
                let (errand, rect) = (Errand::Visit(building.kind), building.rect);
                if employer.team != self.unit.team {
                    Some((errand, Intent::Defect(employer.team)))
                } else if self.colony.torus.gap(self.unit.cell, rect) <= 1 {
                    Some((errand, Intent::Enter(id)))
                } else if self.blocked_for > PATIENCE {
                    Some((errand, Intent::Abandon))
                } else {
                    self.travel(errand, Destination::Beside(rect))
                }
            }
            _ => None,
        };
        if proposal.is_none() {
            self.cancel_booking();
        }
        proposal
    }
}
