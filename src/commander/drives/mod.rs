//! The drives. Each measures one shortfall, its agitation, and asks for the goals that would ease it.

mod economy;
mod military;
mod town;

use super::arbitration::{Price, Request};
use super::plans::Task;
use super::situation::Situation;
use super::{Deliberation, Drive, Goal, Plans};

/// One drive's turn to speak.
struct DriveRequests<'a> {
    situation: &'a Situation<'a>,
    plans: &'a mut Plans,
    agitation: u32,
    drive: Drive,
    requests: Vec<Request>,
}

pub(super) fn stir(situation: &Situation, plans: &mut Plans, log: &mut Deliberation) -> Vec<Request> {
    let mut drive_requests = DriveRequests { situation, plans, agitation: 0, drive: Drive::Food, requests: Vec::new() };
    // Work under way is seen through, whichever drive began it.
    drive_requests.staff_sites();
    log.agitation.clear();
    for drive in Drive::ALL {
        let asked_before = drive_requests.requests.len();
        (drive_requests.agitation, drive_requests.drive) = (0, drive);
        match drive {
            Drive::Food => drive_requests.food(),
            Drive::Growth => drive_requests.growth(),
            Drive::Land => drive_requests.land(),
            Drive::Care => drive_requests.care(),
            Drive::Learning => drive_requests.learning(),
            Drive::Army => drive_requests.army(),
            Drive::Safety => drive_requests.safety(),
            Drive::Curiosity => drive_requests.curiosity(),
            Drive::Conquest => drive_requests.conquest(),
            Drive::Luxury => drive_requests.luxury(),
        }
        let agitation = drive_requests.agitation.min(100) as u8;
        log.agitation.push((drive, agitation));
        if situation.doctrine.limits.get(&drive).is_some_and(|&limit| agitation < limit) {
            drive_requests.requests.truncate(asked_before);
        }
    }
    drive_requests.requests
}

/// The share of `wanted` that is missing, out of 100.
fn shortfall(have: u32, wanted: u32) -> u32 {
    (100 * wanted.saturating_sub(have)).div_ceil(wanted.max(1))
}

impl DriveRequests<'_> {
    fn feel(&mut self, agitation: u32) {
        self.agitation = self.agitation.max(agitation);
    }

    /// What the commander's mood adds to this drive's priorities.
    fn shift(&self) -> i16 {
        self.situation.emotion_effects.priorities.get(&self.drive).copied().unwrap_or(0)
    }

    /// What the commander's mood makes of an amount that this drive wants.
    fn want(&self, amount: u32) -> u32 {
        self.situation.emotion_effects.want(self.drive, amount)
    }

    fn pursues(&self, goal: Goal) -> bool {
        self.situation.doctrine.priority(goal) > 0 && !self.plans.is_resting(goal)
    }

    fn ask(&mut self, goal: Goal, task: Task, price: Price) {
        self.ask_urgently(goal, task, price, 0);
    }

    fn ask_urgently(&mut self, goal: Goal, task: Task, price: Price, urgency: i16) {
        if self.pursues(goal) {
            self.requests.push(Request { goal, task, price, urgency: urgency + self.shift() });
        }
    }
}
