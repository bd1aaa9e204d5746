//! Pursuing goals: hope and fear from plans, coping, and one repair or one act at a time.

use serde::{Deserialize, Serialize};

use super::promise::Outcome;
use super::repertoire::{Action, CharacterGoal, LinkKind};
use super::{Beliefs, Fact, Mind, Occ, Plan};
use crate::base::{Milli, TICKS_PER_SECOND};
use crate::language::SpeechAct;

/// The most partial plans that it keeps for a goal, and the most repairs that it spends on one.
const MOST_PLANS: usize = 200;
pub(super) const MOST_REPAIRS: u32 = 1000;
const MOST_INTENTIONS: usize = 8;
/// What is left of a goal's or an interest's importance when it talks itself out of caring.
const DISENGAGEMENT: Milli = Milli::new(0.9);
/// A goal must stir it this much more than the one that it is acting on, to make it break off.
const DISTRACTION: i64 = 1500;
/// And having given its word counts for this much.
const WORD_GIVEN: i64 = 2500;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Intention {
    pub goal: String,
    /// The most promising first.
    pub plans: Vec<Plan>,
    pub prospect: Prospect,
    repairs: u32,
    /// Whether it has decided to run its plan's risk.
    is_braced: bool,
}

/// What it feels about a plan.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Prospect {
    pub chance: Milli,
    pub hope: Milli,
    pub fear: Milli,
    /// The interest that a step threatens, and that step, where that is the greater fear.
    pub threat: Option<(String, String)>,
    /// The base values of the hope and the fear.
    bases: [Milli; 2],
}

/// An action to begin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub action: usize,
    /// `None` for an action tendency.
    pub goal: Option<String>,
}

impl Intention {
    fn stir(&self) -> i64 {
        self.prospect.hope.max(self.prospect.fear).0
    }
}

impl Mind {
    pub(super) fn goal(&self, name: &str) -> Option<&CharacterGoal> {
        self.character.own.goals.iter().find(|goal| goal.name == name)
    }

    /// Takes up and ends goals, and then spends one step on what it feels most about. With an
    /// action under way for the goal `busy_with`, only a far stronger feeling gets that step.
    pub fn deliberate(&mut self, busy_with: Option<&str>) -> Option<Step> {
        self.nurse_wounds();
        self.end_goals();
        if busy_with.is_none()
            && let Some(action) = self.urge.take()
        {
            return Some(Step { action, goal: None });
        }
        self.take_up_goals();
        let under_way = self.intentions.iter().position(|it| Some(&*it.goal) == busy_with);
        under_way.into_iter().for_each(|index| self.weigh(index));
        let bar = under_way.map_or(0, |index| self.pull_of(&self.intentions[index]) + DISTRACTION);
        // A goal that stirs nothing gets no step, but a change of mood may wake it.
        if let Some(dormant) = self.intentions.iter().position(|intention| intention.stir() == 0) {
            self.weigh(dormant);
        }
        let rivals = self.intentions.iter().enumerate().rev().filter(|(_, it)| self.pull_of(it) > bar);
        let (index, _) = rivals.max_by_key(|(_, intention)| self.pull_of(intention))?;
        self.attend_to(index)
    }

    fn pull_of(&self, intention: &Intention) -> i64 {
        intention.stir() + if self.is_promised(&intention.goal) { WORD_GIVEN } else { 0 }
    }

    /// The action that an emotion has set off, if it is one that its body can do beside another.
    pub(super) fn blurt(&mut self) -> Option<usize> {
        let actions = &self.character.own.actions;
        self.urge.take_if(|&mut action| actions.get(action).is_some_and(|it| it.deed.is_gesture()))
    }

    pub fn intends(&self, goal: &str) -> bool {
        self.intentions.iter().any(|intention| intention.goal == goal)
    }

    /// The goal's own conditions, and those of every goal that is necessary to it.
    pub(super) fn blank_plan(&self, goal: &CharacterGoal) -> Plan {
        let links =
            self.character.own.links().filter(|(_, _, link)| link.kind == LinkKind::Necessary && link.to == goal.name);
        let conditions: Vec<Fact> = goal.success.iter().chain(links.flat_map(|(_, facts, _)| facts)).cloned().collect();
        Plan::for_goal(conditions)
    }

    /// Whether a goal has come up, and is not yet being pursued.
    pub(super) fn is_open(&self, goal: &CharacterGoal) -> bool {
        (goal.importance.0 > 0 || goal.on_request)
            && self.beliefs.all(&goal.when)
            && !self.beliefs.all(&goal.success)
            && !self.beliefs.any(&goal.failure)
            && !self.beliefs.any(&goal.lapses)
            && !self.intends(&goal.name)
            && !self.resting.contains_key(&goal.name)
    }

    /// On an errand, only the wish to get away can come between it and its promise.
    fn is_free_to(&self, goal: &CharacterGoal) -> bool {
        let needs_a_word = goal.on_request || goal.asks_leave && self.has_adviser;
        self.is_promised(&goal.name)
            || !needs_a_word && (self.errand().is_none() || goal.advised_by.contains(&SpeechAct::RunAway))
    }

    fn take_up_goals(&mut self) {
        for index in 0..self.character.own.goals.len() {
            let goal = &self.character.own.goals[index];
            if self.intentions.len() < MOST_INTENTIONS && self.is_free_to(goal) && self.is_open(goal) {
                let plans = vec![self.blank_plan(goal)];
                self.intentions.push(Intention {
                    goal: goal.name.clone(),
                    plans,
                    prospect: Prospect::default(),
                    repairs: 0,
                    is_braced: false,
                });
                self.weigh(self.intentions.len() - 1);
            }
        }
    }

    fn end_goals(&mut self) {
        let ending = |intention: &Intention| {
            let goal = self.goal(&intention.goal)?;
            let mut links = self.character.own.links().filter(|(_, _, link)| link.to == goal.name);
            let is_implied = links.any(|(_, facts, link)| link.kind == LinkKind::Sufficient && self.beliefs.all(facts));
            let is_achieved =
                is_implied || self.blank_plan(goal).open_conditions().all(|fact| self.beliefs.holds(fact));
            let ends = [
                (is_achieved, Outcome::Achieved),
                (self.beliefs.any(&goal.failure), Outcome::Failed),
                (self.beliefs.any(&goal.lapses), Outcome::Lapsed),
            ];
            ends.into_iter().find(|&(applies, _)| applies).map(|(_, end)| end)
        };
        let endings: Vec<_> =
            self.intentions.iter().enumerate().filter_map(|(index, it)| Some((index, ending(it)?))).collect();
        endings.into_iter().rev().for_each(|(index, end)| self.end(index, end));
    }

    /// Hope and fear go with the goal, and whichever was the stronger turns into what follows.
    fn end(&mut self, index: usize, end: Outcome) {
        let Intention { goal: name, prospect, .. } = self.intentions.remove(index);
        self.affect.drop_prospects(&name);
        let is_reported = self.is_promised(&name);
        self.note_end(&name, end);
        let Some(&CharacterGoal { importance, dread, rest, .. }) = self.goal(&name) else { return };
        self.resting.insert(name.clone(), self.age + rest * TICKS_PER_SECOND);
        let (emotion, base, how) = match (end, prospect.hope >= prospect.fear) {
            (Outcome::Lapsed, _) => return,
            (Outcome::Achieved, true) => (Occ::Satisfaction, importance, "managed to"),
            (Outcome::Achieved, false) => (Occ::Relief, prospect.bases[1], "managed to"),
            (Outcome::Failed, true) => (Occ::Disappointment, importance, "failed to"),
            (Outcome::Failed, false) => (Occ::FearsConfirmed, dread.max(prospect.bases[1]), "failed to"),
            (Outcome::GivenUp, _) => (Occ::Disappointment, prospect.bases[0], "did not dare to"),
        };
        let felt = self.feel(emotion, base, &name, format!("{how} {name}"), "");
        let how = match emotion {
            Occ::Satisfaction => "manages",
            Occ::Relief => "manages, with relief,",
            Occ::FearsConfirmed => "fails, as feared,",
            _ => "fails",
        };
        if end != Outcome::GivenUp && felt.0 > 0 && !is_reported {
            self.thoughts.push(format!("{how} to {name}"));
        }
    }

    /// Hope is the chance of success times its importance. Fear is the chance of failure times
    /// the importance of that, or the chance that a step breaks an interest times the interest's.
    pub(super) fn prospect(&self, goal: &CharacterGoal, plan: &Plan, beliefs: &Beliefs) -> Prospect {
        let own = &self.character.own;
        let achieved = own.links().filter(|(_, facts, link)| link.to == goal.name && beliefs.all(facts));
        let chance = achieved.fold(plan.chance(&own.actions, beliefs).0, |chance, (_, _, link)| match link.kind {
            LinkKind::Facilitative => link.factor.of(chance).min(1000),
            LinkKind::Inhibitory => chance * 1000 / link.factor.0,
            LinkKind::Sufficient | LinkKind::Necessary => chance,
        });
        let threats = plan.uses(&own.actions).flat_map(|action| {
            own.interests.iter().map(move |it| (it.importance.of(action.threat_to(&it.protects).0), it, action))
        });
        let of_failing = goal.dread.of(1000 - chance);
        let threat = threats.max_by_key(|&(base, ..)| base).filter(|&(base, ..)| base > of_failing);
        let bases = [goal.importance.of(chance), threat.map_or(of_failing, |(base, ..)| base)].map(Milli::from_units);
        Prospect {
            chance: Milli::from_units(chance),
            hope: self.affect.intensity(Occ::Hope, bases[0], &self.character.emotions),
            fear: self.affect.intensity(Occ::Fear, bases[1], &self.character.emotions),
            threat: threat.map(|(_, interest, action)| (interest.name.clone(), action.name.clone())),
            bases,
        }
    }

    /// Feels the hope and the fear of an intention's best plan.
    fn weigh(&mut self, index: usize) {
        let Intention { goal: name, plans, .. } = &self.intentions[index];
        let (Some(goal), Some(plan)) = (self.goal(name), plans.first()) else { return };
        let asked = goal.on_request.then(|| goal.raised(self.trust().0));
        let (name, prospect) = (name.clone(), self.prospect(asked.as_ref().unwrap_or(goal), plan, &self.beliefs));
        let feared = prospect.threat.as_ref().map_or_else(
            || format!("may fail to {name}"),
            |(interest, step)| format!("to {step} is no way to {interest}"),
        );
        self.feel(Occ::Hope, prospect.bases[0], &name, format!("may {name}"), "");
        self.feel(Occ::Fear, prospect.bases[1], &name, feared, "");
        self.intentions[index].prospect = prospect;
    }

    fn attend_to(&mut self, index: usize) -> Option<Step> {
        let (actions, intention) = (&self.character.own.actions, &mut self.intentions[index]);
        if intention.plans.first_mut().is_some_and(|plan| plan.review(actions, &self.beliefs))
            && intention.plans.len() == 1
        {
            // If the repair comes to nothing, there is still a fresh start.
            let fresh = self.goal(&self.intentions[index].goal).map(|goal| self.blank_plan(goal));
            self.intentions[index].plans.extend(fresh);
        }
        self.weigh(index);
        if self.copes_by_emotion(index) {
            return None;
        }
        let (actions, intention) = (&self.character.own.actions, &mut self.intentions[index]);
        intention.repairs += 1;
        if advance(&mut intention.plans, &intention.goal, actions, &self.beliefs) || intention.repairs > MOST_REPAIRS {
            if intention.plans.is_empty() || intention.repairs > MOST_REPAIRS {
                self.end(index, Outcome::Failed);
            }
            return None;
        }
        // The other plans were made for a world that this act will change.
        intention.plans.truncate(1);
        let (action, goal) = (intention.plans.first_mut()?.take_first_step()?, intention.goal.clone());
        *self.pursued.entry(goal.clone()).or_default() += 1;
        self.last_pursued = Some(goal.clone());
        self.note_step(&goal);
        Some(Step { action, goal: Some(goal) })
    }

    /// Where fear outweighs hope, it gives the plan up, and with the last plan the goal, which it
    /// then cares less about. Where hope wins, it cares less about what is at risk. True if it gave up.
    fn copes_by_emotion(&mut self, index: usize) -> bool {
        let (own, intention) = (&mut self.character.own, &mut self.intentions[index]);
        let Prospect { hope, fear, threat, .. } = &intention.prospect;
        if fear <= hope {
            if let Some((name, _)) = threat.as_ref().filter(|_| !intention.is_braced) {
                own.interests
                    .iter_mut()
                    .filter(|it| it.name == *name)
                    .for_each(|it| it.importance.0 = DISENGAGEMENT.of(it.importance.0));
                self.thoughts
                    .extend((fear.0 > DISTRACTION).then(|| format!("is afraid, but dares to {}", intention.goal)));
                intention.is_braced = true;
            }
            return false;
        } else if intention.is_braced && fear.0 <= hope.0 + DISTRACTION {
            return false;
        }
        if intention.plans.len() > 1 {
            intention.plans.remove(0);
            return true;
        }
        let what = if threat.is_some() { "the harm" } else { "failing" };
        let goal = &intention.goal;
        self.thoughts.push(format!("thinks of how to {goal}, but fears {what} too much, and gives up"));
        own.goals
            .iter_mut()
            .filter(|it| it.name == *goal)
            .for_each(|it| it.importance.0 = DISENGAGEMENT.of(it.importance.0));
        self.end(index, Outcome::GivenUp);
        true
    }
}

/// Mends one flaw of the most promising plan. False if that plan has none.
pub(super) fn advance(plans: &mut Vec<Plan>, goal: &str, actions: &[Action], beliefs: &Beliefs) -> bool {
    let Some(best) = plans.first() else { return true };
    let Some(ways) = best.mend(goal, actions, beliefs) else { return false };
    plans.splice(..1, ways);
    plans.sort_by_cached_key(|plan| plan.cost(actions, beliefs));
    plans.truncate(MOST_PLANS);
    true
}
