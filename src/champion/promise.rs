//! What a character has said that it will do, how that ended, and what it does to its trust in the adviser.

use serde::{Deserialize, Serialize};

use super::counsel::{Question, Reply, Response, Topic};
use super::errand::Errand;
use super::mind::MOST_IMPORTANT;
use super::perception::is_sensed;
use super::repertoire::CharacterGoal;
use super::speech::Occasion;
use super::{Mind, Occ};
use crate::base::{Cell, Dice, Milli, TICKS_PER_MINUTE, TICKS_PER_SECOND, Tick};
use crate::language::{Meaning, SpeechAct};

/// It waits this long for a chance to begin, and gives up this long after it promised.
const WAITS: Tick = 2 * TICKS_PER_MINUTE;
const TRIES: Tick = 5 * TICKS_PER_MINUTE;
/// It waits this long for an answer, and this long before it asks leave for the same thing again.
const PATIENCE: Tick = 25 * TICKS_PER_SECOND;
const ASKS_AGAIN: Tick = 3 * TICKS_PER_MINUTE;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Promise {
    /// `None` for an ambition of its own.
    pub advice: Option<Meaning>,
    /// As in "I will …".
    pub words: String,
    /// It is kept by any of these.
    pub(super) goals: Vec<String>,
    /// For a request, to which it gives all its attention.
    pub errand: Option<Errand>,
    pub(super) is_reassured: bool,
    pub(super) made_at: Tick,
    pub(super) is_begun: bool,
    pub(super) outcome: Option<Outcome>,
    /// Whether it has since seen an enemy building fall, an enemy killed, and a friend killed.
    pub(super) has_razed: bool,
    pub(super) has_killed: bool,
    pub(super) has_lost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Outcome {
    Achieved,
    Failed,
    GivenUp,
    Lapsed,
}

impl Promise {
    pub(super) fn new(advice: Option<Meaning>, goals: &[CharacterGoal], words: String) -> Self {
        Self { advice, words, goals: goals.iter().map(|goal| goal.name.clone()).collect(), ..Self::default() }
    }

    pub fn place(&self) -> Option<Cell> {
        self.errand.as_ref()?.place
    }
}

impl Mind {
    /// How far advice moves it now.
    pub fn trust(&self) -> Milli {
        Milli::from_units((self.character.trust.0 + self.credit.0).clamp(0, MOST_IMPORTANT))
    }

    pub(super) fn credit(&mut self, by: i64) {
        self.credit.0 = (self.trust().0 + by).clamp(0, MOST_IMPORTANT) - self.character.trust.0;
    }

    pub fn errand(&self) -> Option<&Errand> {
        self.promise.as_ref().filter(|promise| promise.outcome.is_none())?.errand.as_ref()
    }

    pub(super) fn is_promised(&self, goal: &str) -> bool {
        self.promise.as_ref().is_some_and(|it| it.outcome.is_none() && it.goals.iter().any(|name| name == goal))
    }

    /// In place of any other.
    pub(super) fn promise(&mut self, promise: Promise) {
        self.release();
        if promise.errand.is_some() {
            self.drop_intentions(|_| true);
            // What an earlier errand achieved is to be done afresh.
            let goals = self.character.own.goals.iter().filter(|goal| promise.goals.contains(&goal.name));
            let done = goals.flat_map(|goal| &goal.success).filter(|fact| !is_sensed(fact));
            done.for_each(|fact| self.beliefs.set(&fact.name, !fact.holds));
        }
        let is_begun = self.last_pursued.as_ref().is_some_and(|it| promise.goals.contains(it) && self.intends(it));
        self.promise = Some(Promise { made_at: self.age, is_begun, ..promise });
    }

    /// Lets it off its promise.
    pub(super) fn release(&mut self) -> Option<Promise> {
        let promise = self.promise.take()?;
        let is_dropped = promise.errand.is_some() || promise.advice.is_none();
        self.drop_intentions(|goal| is_dropped && promise.goals.iter().any(|it| it == goal));
        Some(promise)
    }

    /// It acts on a goal. Turning from an errand to anything else is giving that up.
    pub(super) fn note_step(&mut self, goal: &str) {
        let is_promised = self.is_promised(goal);
        if let Some(promise) = self.promise.as_mut().filter(|promise| promise.outcome.is_none()) {
            promise.is_begun |= is_promised;
            promise.outcome = (!is_promised && promise.errand.is_some()).then_some(Outcome::GivenUp);
        }
    }

    pub(super) fn note_end(&mut self, goal: &str, outcome: Outcome) {
        self.spent.retain(|&kind| kind == SpeechAct::Praise && outcome != Outcome::Achieved);
        let is_promised = self.is_promised(goal);
        if let Some(promise) = self.promise.as_mut().filter(|_| is_promised)
            && (promise.is_begun || promise.errand.is_some() || outcome == Outcome::GivenUp)
        {
            promise.outcome = Some(outcome);
        }
    }

    /// In a match: what it has to tell its adviser now, of a promise that has ended or a question that has lapsed.
    pub(super) fn news(&mut self, dice: &mut Dice) -> Option<Reply> {
        if let Some(Question { topic: Topic::Leave(goal), .. }) =
            self.question.take_if(|question| question.asked_at + PATIENCE <= self.age)
            && self.promise.is_none()
            && self.goal(&goal).is_some_and(|it| it.importance > self.trust() && self.beliefs.all(&it.when))
        {
            self.promise_ambition(&goal);
            return Some(Reply::unprompted(Response::Remarks, self.say(Occasion::GoesAnyway, &[("do", &goal)], dice)));
        }
        let promise = self.promise.as_ref()?;
        let is_late = promise.made_at + if promise.is_begun { TRIES } else { WAITS } <= self.age;
        (promise.outcome.is_some() || is_late).then(|| self.report(None, dice))?
    }

    /// Ends its promise, and says how that went. A story may know better than the goal whether it `went_well`.
    pub fn report(&mut self, went_well: Option<bool>, dice: &mut Dice) -> Option<Reply> {
        let promise = self.release()?;
        let has_fought = promise.has_razed || promise.has_killed;
        let (occasion, credit) = match (promise.outcome, went_well.filter(|_| promise.is_begun)) {
            (_, Some(true)) => (Occasion::ItHelped, 1.0),
            (_, Some(false)) => (Occasion::ItDidNotHelp, -1.0),
            (Some(Outcome::Achieved), _) if promise.errand.is_some() && !has_fought => (Occasion::Kept, 0.25),
            (Some(Outcome::Achieved), _) => (Occasion::Kept, 1.0),
            (Some(Outcome::Failed), _) => (Occasion::Failed, -1.5),
            (Some(Outcome::GivenUp), _) => (Occasion::DidNotDare, -0.5),
            _ if promise.is_begun => (Occasion::BrokeOff, 0.0),
            _ => (Occasion::NoChance, 0.0),
        };
        self.credit(if promise.advice.is_some() { Milli::new(credit).0 } else { 0 });
        let is_warlike = |it: Meaning| matches!(it.act.broad(), SpeechAct::FightBack | SpeechAct::HoldGround);
        let details = [
            (promise.has_razed, Occasion::Razed),
            (promise.has_killed && !promise.has_razed, Occasion::Killed),
            (promise.has_lost, Occasion::Lost),
            (!has_fought && !promise.has_lost && promise.advice.is_some_and(is_warlike), Occasion::Bloodless),
        ];
        let details = details.into_iter().filter(|&(is_so, _)| is_so && promise.is_begun && promise.errand.is_some());
        let occasions = [occasion].into_iter().chain(details.map(|(_, occasion)| occasion));
        let lines: Vec<_> = occasions.map(|it| self.say(it, &[("do", &promise.words)], dice)).collect();
        Some(Reply::unprompted(Response::Remarks, lines.join(" ")))
    }

    /// If a goal that needs leave has come up, and it would dare it.
    pub(super) fn ask_leave(&mut self, dice: &mut Dice) -> Option<Reply> {
        let goals = self.character.own.goals.iter().filter(|_| self.question.is_none() && self.promise.is_none());
        let mut ambitions = goals.filter(|goal| goal.asks_leave && self.is_open(goal));
        let goal = ambitions.next()?.clone();
        self.resting.insert(goal.name.clone(), self.age + ASKS_AGAIN);
        self.imagine(&goal, self.beliefs.clone()).filter(|prospect| prospect.hope > prospect.fear)?;
        self.question = Some(Question { topic: Topic::Leave(goal.name.clone()), place: None, asked_at: self.age });
        Some(Reply::unprompted(Response::Asks, self.say(Occasion::AsksLeave, &[("do", &goal.name)], dice)))
    }

    pub(super) fn promise_ambition(&mut self, goal: &str) {
        self.resting.remove(goal);
        self.promise(Promise { words: goal.to_owned(), goals: vec![goal.to_owned()], ..Promise::default() });
    }

    pub(super) fn forgo_ambition(&mut self, goal: &str) {
        let importance = self.goal(goal).map(|it| it.importance).unwrap_or_default();
        self.feel(Occ::Disappointment, importance, goal, format!("was not allowed to {goal}"), "");
    }
}
