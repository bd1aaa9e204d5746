//! Weighing advice. It is never an order: the character imagines taking it, and agrees if hope would beat fear.

use super::counsel::{Response, Talk, Topic};
use super::deliberation::{MOST_REPAIRS, Prospect, advance};
use super::mind::MOST_IMPORTANT;
use super::perception::{ERRAND_GUARDED, is_sensed};
use super::promise::Promise;
use super::repertoire::CharacterGoal;
use super::speech::{Blanks, Occasion};
use super::{Beliefs, Mind};
use crate::language::Meaning;

/// What an answer to its doubt adds to its trust, for that advice.
const REASSURANCE: i64 = 1500;
/// With no more trust left than this, it takes no advice.
const DISTRUST: i64 = 500;
/// The most warriors that it asks for.
const MOST_ASKED: u32 = 15;

fn margin(prospect: &Option<Prospect>) -> Option<i64> {
    prospect.as_ref().map(|it| it.hope.0 - it.fear.0)
}

impl Mind {
    /// Those that name the act. Failing that, those that name its broad kind, and then any of that kind.
    fn swayed_by(&self, advice: Meaning) -> Vec<CharacterGoal> {
        let (act, goals) = (advice.act, self.character.own.goals.iter());
        let nearness =
            |goal: &CharacterGoal| {
                let akin = goal.advised_by.iter().filter(|it| it.broad() == act.broad());
                akin.map(|&it| {
                    if advice.is_against { 0 } else { u8::from(it == act) + u8::from(it == act || it == act.broad()) }
                })
                .max()
            };
        let nearest = goals.clone().filter_map(nearness).max();
        goals.filter(|goal| nearest.is_some() && nearness(goal) == nearest).cloned().collect()
    }

    /// How it would feel about its best whole plan, were the goal to come up now.
    pub(super) fn imagine(&self, goal: &CharacterGoal, mut beliefs: Beliefs) -> Option<Prospect> {
        goal.success.iter().for_each(|fact| beliefs.set(&fact.name, !fact.holds));
        let safe = self.character.own.interests.iter().map(|interest| &interest.protects);
        safe.chain(&goal.when).for_each(|fact| beliefs.learn(fact));
        let (mut plans, mut best) = (vec![self.blank_plan(goal)], None::<Prospect>);
        for _ in 0..MOST_REPAIRS / 10 {
            if !advance(&mut plans, &goal.name, &self.character.own.actions, &beliefs) {
                let prospect = self.prospect(goal, &plans.remove(0), &beliefs);
                best = best.into_iter().chain([prospect]).max_by_key(|it| it.hope.0 - it.fear.0);
            }
        }
        best
    }
}

impl Talk<'_> {
    fn refuse(&mut self, why: Occasion, blanks: Blanks) -> Response {
        self.say(Occasion::Refuse, &[]);
        self.say(why, blanks);
        Response::Refuses
    }

    /// It voices a doubt first, if the goal gives it one.
    pub fn weigh(&mut self, advice: Meaning, also: Option<Meaning>) -> Response {
        if self.mind.credit.0 < 0 && self.mind.trust().0 <= DISTRUST {
            return self.refuse(Occasion::Distrusts, &[]);
        }
        let goals = self.mind.swayed_by(advice);
        let doubts = goals.iter().map(|goal| &goal.doubts).find(|doubts| !advice.is_against && !doubts.0.is_empty());
        let Some(doubt) = doubts.and_then(|doubts| self.mind.one_of(doubts, self.dice)) else {
            return self.decide(advice, also, false);
        };
        self.add(&doubt);
        self.say(Occasion::AreYouSure, &[]);
        self.ask(Topic::Doubt(advice, also))
    }

    pub fn decide(&mut self, advice: Meaning, also: Option<Meaning>, is_reassured: bool) -> Response {
        let goals = self.mind.swayed_by(advice);
        let response = match goals.iter().any(|goal| goal.on_request) {
            _ if goals.is_empty() => self.refuse(Occasion::NotInMe, &[]),
            _ if advice.is_against => {
                self.say(Occasion::Agree, &[]);
                self.think_twice(advice);
                Response::Accepts
            }
            true => self.request(advice, false),
            false => self.counsel(advice, &goals, is_reassured),
        };
        if let Some(also) = also.filter(|_| response == Response::Accepts) {
            self.heed_too(also);
        }
        response
    }

    /// The second half of advice sways it by half as much, with no promise.
    fn heed_too(&mut self, advice: Meaning) {
        let mut goals = self.mind.swayed_by(advice);
        goals.retain(|goal| !goal.on_request && !self.mind.is_promised(&goal.name));
        if advice.is_against && !goals.is_empty() {
            self.think_twice(advice);
        } else if !goals.is_empty() {
            self.sway(&goals, self.mind.trust().0 / 2);
            self.say(Occasion::WillAlso, &[("do", &wording(advice, &goals))]);
        }
    }

    fn think_twice(&mut self, advice: Meaning) {
        self.sway(&self.mind.swayed_by(advice), -self.mind.trust().0);
        let promised = self.mind.promise.as_ref().and_then(|promise| promise.advice);
        if promised.is_none_or(|it| it.opposite() != advice) || !self.call_off() {
            self.say(Occasion::WillNot, &[("do", advice.act.words())]);
        }
    }

    /// True if there was a promise to call off.
    pub fn call_off(&mut self) -> bool {
        self.mind.release().map(|promise| self.say(Occasion::CalledOff, &[("do", &promise.words)])).is_some()
    }

    fn sway(&mut self, goals: &[CharacterGoal], by: i64) {
        let own = self.mind.character.own.goals.iter_mut();
        for goal in own.filter(|own| !own.on_request && goals.iter().any(|goal| goal.name == own.name)) {
            let before = goal.importance;
            goal.importance.0 = (before.0 + by).clamp(0, MOST_IMPORTANT);
            self.reply.changes.push((goal.name.clone(), before, goal.importance));
            self.mind.resting.remove(&goal.name);
        }
    }

    /// Advice for later: its goals matter more from now on, and it promises to act when one comes up.
    fn counsel(&mut self, advice: Meaning, goals: &[CharacterGoal], is_reassured: bool) -> Response {
        if self.mind.promise.as_ref().is_some_and(|promise| promise.advice == Some(advice)) {
            self.say(Occasion::SaidSo, &[]);
            return Response::Accepts;
        }
        let (mind, words) = (&*self.mind, wording(advice, goals));
        let trust = mind.trust().0 + if is_reassured { REASSURANCE } else { 0 };
        let imagined = goals.iter().map(|goal| (mind.imagine(&goal.raised(trust), mind.beliefs.clone()), goal));
        let Some((prospect, best)) = imagined.rev().max_by_key(|(prospect, _)| margin(prospect)) else {
            return Response::Refuses;
        };
        if margin(&prospect).is_none_or(|margin| margin < 0) {
            return self.explain(prospect, &best.name, &words);
        }
        let is_now = goals.iter().any(|goal| mind.intends(&goal.name));
        self.say(if is_reassured { Occasion::Reassured } else { Occasion::Accept }, &[]);
        self.say(if is_now { Occasion::Will } else { Occasion::WillWhenItCan }, &[("do", &words)]);
        self.sway(goals, trust);
        self.mind.promise(Promise { is_reassured, ..Promise::new(Some(advice), goals, words) });
        Response::Accepts
    }

    /// A request to go somewhere now. With `has_terms`, it may take as many warriors as it needs.
    pub fn request(&mut self, advice: Meaning, has_terms: bool) -> Response {
        let Some(goal) = self.mind.swayed_by(advice).into_iter().find(|goal| goal.on_request) else {
            return self.refuse(Occasion::NotInMe, &[]);
        };
        let (mind, mut errand) = (&*self.mind, (self.survey)(advice.act, self.place));
        let is_same = |it: &Promise| it.advice == Some(advice) && self.place.is_none_or(|at| it.place() == Some(at));
        let obstacles = [
            (mind.beliefs.any(&goal.failure), Occasion::TooHurt),
            (errand.place.is_none(), Occasion::NoPlace),
            (!errand.has_road, Occasion::NoRoad),
            (mind.resting.contains_key(&goal.name), Occasion::TooSoon),
        ];
        if mind.promise.as_ref().is_some_and(is_same) {
            self.say(Occasion::SaidSo, &[]);
            return Response::Accepts;
        } else if goal.success.iter().all(|fact| is_sensed(fact) && mind.beliefs.holds(fact)) {
            self.say(Occasion::AlreadySo, &[]);
            return Response::Remarks;
        } else if let Some((_, why)) = obstacles.into_iter().find(|&(applies, _)| applies) {
            return self.refuse(why, &[]);
        }
        let imagine = |is_guarded: bool| {
            let mut beliefs = mind.beliefs.clone();
            beliefs.set(ERRAND_GUARDED, is_guarded);
            mind.imagine(&goal.raised(mind.trust().0), beliefs)
        };
        let dares = |prospect: &Option<Prospect>| prospect.as_ref().is_some_and(|it| it.hope > it.fear);
        let (lack, is_hungry) = (errand.guards.saturating_sub(errand.band), mind.beliefs.holds(&"hungry".into()));
        let prospect = imagine(lack > 0 && !has_terms);
        if !dares(&prospect) {
            return match lack > 0 && dares(&imagine(false)) {
                true if lack <= errand.spare.min(MOST_ASKED) => {
                    self.say(Occasion::Haggles, &[]);
                    self.ask(Topic::Terms(advice))
                }
                true => self.refuse(Occasion::TooMany, &[]),
                false => self.explain(prospect, &goal.name, &goal.name),
            };
        }
        errand.extra = if has_terms { (lack + 2).min(MOST_ASKED) } else { 0 };
        self.say(Occasion::Accept, &[]);
        self.say(Occasion::Will, &[("do", &goal.name)]);
        if is_hungry {
            self.say(Occasion::EatsFirst, &[]);
        }
        let promise = Promise::new(Some(advice), std::slice::from_ref(&goal), goal.name.clone());
        self.mind.promise(Promise { errand: Some(errand), ..promise });
        Response::Accepts
    }

    fn explain(&mut self, prospect: Option<Prospect>, goal: &str, words: &str) -> Response {
        let Some(Prospect { threat, .. }) = prospect else { return self.refuse(Occasion::NoWay, &[("do", words)]) };
        let Some((interest, step)) = threat else { return self.refuse(Occasion::WouldFail, &[("do", words)]) };
        let was_hurt = self.mind.wounds.get(&interest).is_some_and(|(_, cause)| cause.as_deref() == Some(goal));
        let why = if was_hurt { Occasion::WentBadly } else { Occasion::TooRisky };
        self.refuse(why, &[("do", words), ("step", &step), ("interest", &interest)])
    }
}

/// What it calls the thing that it is advised to do.
fn wording(advice: Meaning, goals: &[CharacterGoal]) -> String {
    if let [only] = goals { only.name.clone() } else { advice.act.words().to_owned() }
}
