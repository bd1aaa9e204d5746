//! Partial-order plans: steps, causal links, orderings, open conditions and threats.

use serde::{Deserialize, Serialize};

use super::repertoire::Action;
use super::{Beliefs, Fact};
use crate::base::Milli;

/// A plan with this many steps is not lengthened.
const MOST_STEPS: usize = 10;

/// The present, which gives whatever the character believes; a step; or the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Node {
    Now,
    Step(u16),
    Goal,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct CausalLink {
    from: Node,
    gives: Fact,
    to: Node,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// Each step's id, and the index of its action.
    steps: Vec<(u16, usize)>,
    links: Vec<CausalLink>,
    /// The first of each pair of steps comes before the second.
    orderings: Vec<(u16, u16)>,
    open: Vec<(Fact, Node)>,
    next_id: u16,
    /// The action that was last taken out to be done, whose chance and risks still count.
    under_way: Option<usize>,
}

impl Plan {
    pub fn for_goal(conditions: impl IntoIterator<Item = Fact>) -> Self {
        Self { open: conditions.into_iter().map(|fact| (fact, Node::Goal)).collect(), ..Self::default() }
    }

    /// The indices of its actions, in an order that its orderings allow.
    pub fn actions(&self) -> Vec<usize> {
        let earlier =
            |id| self.steps.iter().filter(|&&(other, _)| self.precedes(Node::Step(other), Node::Step(id))).count();
        let mut steps = self.steps.clone();
        steps.sort_by_cached_key(|&(id, _)| earlier(id));
        steps.into_iter().map(|(_, action)| action).collect()
    }

    pub fn open_conditions(&self) -> impl Iterator<Item = &Fact> {
        self.open.iter().map(|(fact, _)| fact)
    }

    pub(super) fn uses<'a>(&self, actions: &'a [Action]) -> impl Iterator<Item = &'a Action> {
        self.steps.iter().map(|&(_, action)| action).chain(self.under_way).filter_map(|action| actions.get(action))
    }

    /// The chance that every step succeeds.
    pub(super) fn chance(&self, actions: &[Action], beliefs: &Beliefs) -> Milli {
        self.uses(actions)
            .fold(Milli::ONE, |chance, action| Milli::from_units(chance.of(action.chance_given(beliefs).0)))
    }

    /// Lower is more promising: short, nearly whole, and likely to work.
    pub(super) fn cost(&self, actions: &[Action], beliefs: &Beliefs) -> i64 {
        let unmet = self.open.iter().filter(|(fact, _)| !beliefs.holds(fact)).count();
        1000 * (self.steps.len() + unmet) as i64
            + 10 * self.open.len() as i64
            + 4 * (1000 - self.chance(actions, beliefs).0)
    }

    fn precedes(&self, a: Node, b: Node) -> bool {
        let (Node::Step(first), Node::Step(last)) = (a, b) else {
            return a != b && (a == Node::Now || b == Node::Goal);
        };
        let (mut reached, mut next) = (vec![first], 0);
        while let Some(&step) = reached.get(next) {
            for &(_, after) in self.orderings.iter().filter(|&&(before, _)| before == step) {
                if !reached.contains(&after) {
                    reached.push(after);
                }
            }
            next += 1;
        }
        reached[1..].contains(&last)
    }

    /// `None` if that would make a cycle.
    fn ordered(mut self, before: Node, after: Node) -> Option<Self> {
        if before == after || self.precedes(after, before) {
            return None;
        }
        if let (Node::Step(before), Node::Step(after)) = (before, after) {
            self.orderings.push((before, after));
        }
        Some(self)
    }

    /// The steps that could undo a fact before `consumer` uses it.
    fn spoilers<'a>(&'a self, fact: &'a Fact, consumer: Node, actions: &'a [Action]) -> impl Iterator<Item = Node> {
        let undoes = move |action: usize| {
            actions.get(action).is_some_and(|it| it.effects.iter().any(|effect| effect.denies(fact)))
        };
        let steps = self.steps.iter().filter(move |&&(_, action)| undoes(action)).map(|&(id, _)| Node::Step(id));
        steps.filter(move |&step| step != consumer && !self.precedes(consumer, step))
    }

    fn threat(&self, actions: &[Action]) -> Option<(Node, &CausalLink)> {
        self.links.iter().find_map(|link| {
            let mut spoilers = self.spoilers(&link.gives, link.to, actions);
            spoilers.find(|&step| step != link.from && !self.precedes(step, link.from)).map(|step| (step, link))
        })
    }

    /// Every way of mending one flaw, threats first; `None` if it has no flaw.
    pub(super) fn mend(&self, goal: &str, actions: &[Action], beliefs: &Beliefs) -> Option<Vec<Self>> {
        if let Some((spoiler, link)) = self.threat(actions) {
            let ways = [(spoiler, link.from), (link.to, spoiler)];
            return Some(ways.into_iter().filter_map(|(before, after)| self.clone().ordered(before, after)).collect());
        }
        let mut rest = self.clone();
        let (fact, to) = rest.open.pop()?;
        let linked = |mut plan: Self, from| {
            plan.links.push(CausalLink { from, gives: fact.clone(), to });
            plan.ordered(from, to)
        };
        let gives = |action: usize| actions.get(action).is_some_and(|it| it.effects.contains(&fact));
        let reused = self.steps.iter().filter(|&&(_, action)| gives(action)).map(|&(id, _)| Node::Step(id));
        let present = beliefs.holds(&fact).then_some(Node::Now);
        let mut ways: Vec<Self> =
            present.into_iter().chain(reused).filter_map(|from| linked(rest.clone(), from)).collect();
        let serves = |action: &Action| action.serves.is_empty() || action.serves.iter().any(|served| served == goal);
        for action in
            (0..actions.len()).filter(|&it| gives(it) && serves(&actions[it]) && self.steps.len() < MOST_STEPS)
        {
            let (mut plan, id) = (rest.clone(), rest.next_id);
            plan.next_id = id.wrapping_add(1);
            plan.steps.push((id, action));
            plan.open.extend(actions[action].needs.iter().map(|need| (need.clone(), Node::Step(id))));
            ways.extend(linked(plan, Node::Step(id)));
        }
        Some(ways)
    }

    /// Takes out a step that nothing comes before, and gives its action. What the step was to give
    /// is now expected of the present, so `review` reopens it if the action fails.
    pub(super) fn take_first_step(&mut self) -> Option<usize> {
        let is_first = |id| self.orderings.iter().all(|&(_, after)| after != id);
        let (id, action) = *self.steps.iter().find(|&&(id, _)| is_first(id))?;
        self.links.iter_mut().filter(|link| link.from == Node::Step(id)).for_each(|link| link.from = Node::Now);
        self.remove(id);
        self.under_way = Some(action);
        Some(action)
    }

    fn remove(&mut self, id: u16) {
        self.steps.retain(|&(other, _)| other != id);
        self.links.retain(|link| link.to != Node::Step(id));
        self.open.retain(|&(_, node)| node != Node::Step(id));
        self.orderings.retain(|&(before, after)| before != id && after != id);
    }

    /// Keeps up with the world: reopens what is no longer so, and drops steps whose work has been
    /// done for it. True if a link broke.
    pub(super) fn review(&mut self, actions: &[Action], beliefs: &Beliefs) -> bool {
        self.under_way = None;
        let broken: Vec<_> =
            self.links.extract_if(.., |link| link.from == Node::Now && !beliefs.holds(&link.gives)).collect();
        let has_broken = !broken.is_empty();
        self.open.extend(broken.into_iter().map(|link| (link.gives, link.to)));
        for index in 0..self.links.len() {
            let link = &self.links[index];
            if link.from != Node::Now
                && beliefs.holds(&link.gives)
                && self.spoilers(&link.gives, link.to, actions).next().is_none()
            {
                self.links[index].from = Node::Now;
            }
        }
        while let Some(&(idle, _)) =
            self.steps.iter().find(|&&(id, _)| self.links.iter().all(|link| link.from != Node::Step(id)))
        {
            self.remove(idle);
        }
        has_broken
    }
}
