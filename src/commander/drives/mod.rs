//! The drives. Each measures one shortfall, its agitation, and asks for the goals that would ease it.

mod economy;
mod military;
mod town;

use super::arbitration::{Price, Request};
use super::plans::Task;
use super::situation::Situation;
use super::{Deliberation, Drive, Goal, Plans};

/// One drive's turn to speak.
struct Voice<'a> {
    situation: &'a Situation<'a>,
    plans: &'a mut Plans,
    agitation: u32,
    drive: Drive,
    requests: Vec<Request>,
}

pub(super) fn stir(situation: &Situation, plans: &mut Plans, log: &mut Deliberation) -> Vec<Request> {
    let mut voice = Voice { situation, plans, agitation: 0, drive: Drive::Food, requests: Vec::new() };
    // Work under way is seen through, whichever drive began it.
    voice.staff_sites();
    log.agitation.clear();
    for drive in Drive::ALL {
        let asked_before = voice.requests.len();
        (voice.agitation, voice.drive) = (0, drive);
        match drive {
            Drive::Food => voice.food(),
            Drive::Growth => voice.growth(),
            Drive::Land => voice.land(),
            Drive::Care => voice.care(),
            Drive::Learning => voice.learning(),
            Drive::Army => voice.army(),
            Drive::Safety => voice.safety(),
            Drive::Curiosity => voice.curiosity(),
            Drive::Conquest => voice.conquest(),
            Drive::Luxury => voice.luxury(),
        }
        let agitation = voice.agitation.min(100) as u8;
        log.agitation.push((drive, agitation));
        if situation.doctrine.limits.get(&drive).is_some_and(|&limit| agitation < limit) {
            voice.requests.truncate(asked_before);
        }
    }
    voice.requests
}

/// The share of `wanted` that is missing, out of 100.
fn shortfall(have: u32, wanted: u32) -> u32 {
    (100 * wanted.saturating_sub(have)).div_ceil(wanted.max(1))
}

impl Voice<'_> {
    fn feel(&mut self, agitation: u32) {
        self.agitation = self.agitation.max(agitation);
    }

    /// What the commander's mood adds to this drive's priorities.
    fn shift(&self) -> i16 {
        self.situation.sway.priorities.get(&self.drive).copied().unwrap_or(0)
    }

    /// What the commander's mood makes of an amount that this drive wants.
    fn want(&self, amount: u32) -> u32 {
        self.situation.sway.want(self.drive, amount)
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
