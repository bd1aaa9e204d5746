//! What a team's units do to employers while they decide. It is committed when all teams have decided.

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

use crate::base::{EmployerId, Tick};
use crate::colony::{Building, Employer, EntityIndex, Fact, Facts, Flag, Rules};

pub(super) type Employers<'w, 's> =
    Query<'w, 's, (&'static mut Employer, Option<&'static mut Building>, Option<&'static Flag>)>;

/// It holds nothing from one tick to the next.
#[derive(Default)]
pub(in crate::colony) struct Ledger {
    entries: FxHashMap<EmployerId, Entry>,
    pub(super) facts: Vec<Fact>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub leavers: u32,
    /// Less those that were cancelled.
    pub bookings: i32,
    /// For an inn that has lured one of the team: when it can lure again.
    pub ready_at: Option<Tick>,
}

impl Ledger {
    pub(super) fn entry(&mut self, id: EmployerId) -> &mut Entry {
        self.entries.entry(id).or_default()
    }

    #[inline]
    pub(super) fn of(&self, id: EmployerId) -> Entry {
        self.entries.get(&id).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn is_overstaffed(&self, employer: &Employer) -> bool {
        employer.staff > employer.asks && u32::from(employer.staff - employer.asks) > self.of(employer.id).leavers
    }

    #[inline]
    pub(super) fn has_place(&self, id: EmployerId, building: &Building, rules: &Rules) -> bool {
        building.has_place(self.of(id).booked(building), rules)
    }

    pub(super) fn commit(&mut self, entities: &EntityIndex, employers: &mut Employers, facts: &mut Facts) {
        for (id, entry) in self.entries.drain() {
            let Ok((mut employer, building, _)) = employers.get_mut(entities.employer(id)) else { continue };
            employer.staff = u32::from(employer.staff).saturating_sub(entry.leavers) as u8;
            if let Some(mut building) = building {
                (building.booked, building.ready_at) = (entry.booked(&building), entry.ready_at.or(building.ready_at));
            }
        }
        self.facts.drain(..).for_each(|fact| facts.push(fact));
    }
}

impl Entry {
    #[inline]
    fn booked(self, building: &Building) -> u8 {
        (i32::from(building.booked) + self.bookings).clamp(0, u8::MAX.into()) as u8
    }
}
