//! What a character can do and want, and how it takes what happens.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::appraisal::{Rule, Tendency};
use super::mind::MOST_IMPORTANT;
use super::{Beliefs, Fact};
use crate::base::Milli;
use crate::files::{Checker, Validate, choices, settings};
use crate::language::{Sayings, SpeechAct};

/// Limits that keep a step of planning short, whatever a file holds.
pub(super) const MOST_ACTIONS: usize = 400;
const MOST_ENTRIES: usize = 100;
const MOST_FACTS: usize = 12;

choices! {
    /// What a champion's body and band do while an action lasts.
    pub enum Deed {
        /// Nothing of their own: in a match they carry on as any warriors do, and in a story they wait.
        Carry,
        /// Go to the rival champion, and strike nobody.
        Approach,
        /// Go for the rival champion, and fight whatever is there.
        Attack,
        /// Stay, and strike back only when struck.
        Stand,
        /// Go to the post, and fight there: its team's nearest war flag or guard area, or the place that a story gives.
        Hold,
        /// Go to an enemy inn, where its workers gather, and fight there.
        Raid,
        /// Go to the alarm in its town, and fight there.
        Defend,
        /// Walk home.
        Withdraw,
        /// Run home, which frightens its side.
        Flee,
        /// Report the enemy, and call more warriors to its band.
        Call,
        /// Go to the place that it was asked to, and fight there.
        Go,
        /// Steady the friends around it.
        Rally,
        /// Anger the enemies around it.
        Taunt,
        /// Raise the spirits of the friends around it.
        Cheer,
        /// Sadden and anger the friends around it.
        Mourn,
    }
}

choices! {
    pub enum LinkKind {
        /// Achieving this goal achieves the other.
        Sufficient,
        /// A plan for the other must achieve this one.
        Necessary,
        /// While this is achieved, the chance of the other's plans is multiplied by the factor.
        Facilitative,
        /// While this is achieved, the chance of the other's plans is divided by the factor.
        Inhibitory,
    }
}

settings! {
    pub struct Repertoire {
        /// How it appraises events.
        rules: Vec<Rule> = Vec::new();
        /// What it does straight from an emotion.
        tendencies: Vec<Tendency> = Vec::new();
        /// What it can do.
        actions: Vec<Action> = Vec::new();
        /// Its active-pursuit goals.
        goals: Vec<CharacterGoal> = Vec::new();
        /// Its interest goals.
        interests: Vec<Interest> = Vec::new();
    } and check_size
}

settings! {
    pub struct Action {
        /// It may hold variables, as in "stack ?x on ?y".
        name: String = String::new();
        /// The values of each variable. No two variables take the same value at once.
        with: Variables = Variables::default();
        /// Whom or what it is done to. "rival" stands for the rival's name.
        target: String = String::new();
        /// The only goals for which it will plan this. Left out, any.
        serves: Vec<String> = Vec::new();
        /// What must hold first.
        needs: Vec<Fact> = Vec::new();
        /// What holds after it succeeds.
        effects: Vec<Fact> = Vec::new();
        /// Its chance of success.
        chance: Milli = Milli::ONE, in 0..=1;
        /// Other chances, of which the first whose fact holds applies.
        unless: Vec<Odds> = Vec::new();
        /// What may also come of it, whether or not it succeeds.
        risks: Vec<Odds> = Vec::new();
        /// The event that others see if it succeeds, in place of its name.
        seen_as: String = String::new();
        /// The event that others see if it fails.
        fails_as: String = String::new();
        /// What its body does meanwhile.
        deed: Deed = Deed::Carry;
        /// How long it takes, or the most that it waits for effects that only its senses can confirm.
        seconds: u32 = 2, in 1..=600;
        /// How a story tells it, after the character's name.
        tells: String = String::new();
        /// How a story tells its success.
        then: String = String::new();
        /// How a story tells its failure.
        or_else: String = String::new();
        /// What it may say as it begins.
        says: Sayings = Sayings::default();
    } and check_size
}

settings! {
    pub struct Odds {
        /// The fact.
        fact: Fact = Fact::default();
        /// The chance.
        chance: Milli = Milli::ONE, in 0..=1;
    }
}

settings! {
    pub struct CharacterGoal {
        /// As in "fight back".
        name: String = String::new();
        /// It is taken up when all of these hold.
        when: Vec<Fact> = Vec::new();
        /// It succeeds when all of these hold.
        success: Vec<Fact> = Vec::new();
        /// It fails when any of these holds.
        failure: Vec<Fact> = Vec::new();
        /// It is let go, with no feeling either way, when any of these holds.
        lapses: Vec<Fact> = Vec::new();
        /// The importance of success, which scales hope.
        importance: Milli = Milli::new(5.0), in 0..=10;
        /// The importance of failure, which scales fear.
        dread: Milli = Milli::new(2.0), in 0..=10;
        /// The seconds after it ends before it can be taken up again.
        rest: u32 = 30, in 0..=36_000;
        /// The advice that raises its importance.
        advised_by: Vec<SpeechAct> = Vec::new();
        /// It is taken up only when it is asked for, and then at once.
        on_request: bool = false;
        /// If a person leads its team, it asks them before it takes this up.
        asks_leave: bool = false;
        /// What it may say of its worries when it is advised to this, before it decides.
        doubts: Sayings = Sayings::default();
        /// How it bears on other goals.
        links: Vec<Link> = Vec::new();
    } and check_size
}

settings! {
    pub struct Interest {
        /// As in "stay unhurt".
        name: String = String::new();
        /// The condition that it wants kept.
        protects: Fact = Fact::default();
        /// How much a threat to that frightens it.
        importance: Milli = Milli::new(5.0), in 0..=10;
        /// How it bears on other goals, while its condition holds.
        links: Vec<Link> = Vec::new();
    }
}

settings! {
    pub struct Link {
        /// How this goal bears on the other.
        kind: LinkKind = LinkKind::Facilitative;
        /// The other goal's name.
        to: String = String::new();
        /// For a facilitative or inhibitory link.
        factor: Milli = Milli::new(1.5), in 1..=10;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Variables(BTreeMap<String, Vec<String>>);

impl Validate for Variables {
    fn validate(&self, _: &mut Checker) {}
}

fn limit(checker: &mut Checker, field: &str, count: usize, most: usize) {
    if count > most {
        checker.refuse(field, format!("has {count}; the limit is {most}"));
    }
}

impl Repertoire {
    fn check_size(&self, checker: &mut Checker) {
        limit(
            checker,
            "actions",
            self.actions.iter().fold(0, |sum: usize, it| sum.saturating_add(it.forms())),
            MOST_ACTIONS,
        );
        let Self { rules, tendencies, goals, interests, .. } = self;
        for (field, count) in [
            ("rules", rules.len()),
            ("tendencies", tendencies.len()),
            ("goals", goals.len()),
            ("interests", interests.len()),
        ] {
            limit(checker, field, count, MOST_ENTRIES);
        }
    }

    /// Its own entries, and those of `shared` whose names it does not use, with every variable filled in.
    pub(crate) fn over(&self, shared: &Self) -> Self {
        fn join<T: Clone>(own: &[T], shared: &[T], name: fn(&T) -> &String) -> Vec<T> {
            own.iter()
                .chain(shared.iter().filter(|it| own.iter().all(|mine| name(mine) != name(it))))
                .cloned()
                .collect()
        }
        Self {
            rules: [&self.rules[..], &shared.rules].concat(),
            tendencies: [&self.tendencies[..], &shared.tendencies].concat(),
            actions: join(&self.actions, &shared.actions, |it| &it.name).iter().flat_map(Action::ground).collect(),
            goals: join(&self.goals, &shared.goals, |it| &it.name),
            interests: join(&self.interests, &shared.interests, |it| &it.name),
        }
    }

    /// Of its goals and interests, each with its name.
    pub(super) fn importances(&mut self) -> impl Iterator<Item = (&String, &mut Milli)> {
        let of_goals = self.goals.iter_mut().map(|it| (&it.name, &mut it.importance));
        of_goals.chain(self.interests.iter_mut().map(|it| (&it.name, &mut it.importance)))
    }

    /// Every link, with the name of the goal that it starts from and the facts by which that is achieved.
    pub(super) fn links(&self) -> impl Iterator<Item = (&str, &[Fact], &Link)> {
        let of_goals =
            self.goals.iter().flat_map(|it| it.links.iter().map(move |link| (&*it.name, &*it.success, link)));
        of_goals.chain(
            self.interests
                .iter()
                .flat_map(|it| it.links.iter().map(move |link| (&*it.name, std::slice::from_ref(&it.protects), link))),
        )
    }
}

impl Deed {
    /// It takes no moving, and so can be done in the middle of another.
    pub(super) fn is_gesture(self) -> bool {
        matches!(self, Self::Carry | Self::Rally | Self::Taunt | Self::Cheer | Self::Mourn)
    }
}

impl CharacterGoal {
    pub(super) fn raised(&self, by: i64) -> Self {
        Self { importance: Milli::from_units((self.importance.0 + by).clamp(0, MOST_IMPORTANT)), ..self.clone() }
    }

    fn check_size(&self, checker: &mut Checker) {
        if self.name.is_empty() || self.success.is_empty() {
            checker.refuse("success", "a goal needs a name, and at least one fact that means success");
        }
        for (field, count) in [
            ("when", self.when.len()),
            ("success", self.success.len()),
            ("failure", self.failure.len()),
            ("lapses", self.lapses.len()),
            ("links", self.links.len()),
        ] {
            limit(checker, field, count, MOST_FACTS);
        }
    }
}

impl Action {
    fn check_size(&self, checker: &mut Checker) {
        if self.name.is_empty() {
            checker.refuse("name", "an action needs a name");
        }
        for (field, count) in [
            ("needs", self.needs.len()),
            ("effects", self.effects.len()),
            ("unless", self.unless.len()),
            ("risks", self.risks.len()),
            ("with", self.with.0.len()),
        ] {
            limit(checker, field, count, MOST_FACTS);
        }
    }

    fn forms(&self) -> usize {
        self.with.0.values().fold(1, |product, values| product.saturating_mul(values.len().max(1)))
    }

    /// One action for each way of filling in the variables.
    pub(super) fn ground(&self) -> Vec<Self> {
        let blank = vec![(Self { with: Variables::default(), ..self.clone() }, Vec::new())];
        // In reverse order a name comes before any that it begins with, so "?to" does not spoil "?top".
        let filled = self.with.0.iter().rev().fold(blank, |forms, (variable, values)| {
            let choices = forms.iter().flat_map(|(action, used)| {
                values.iter().filter(|value| !used.contains(value)).map(move |value| (action, used, value))
            });
            choices
                .map(|(action, used, value)| {
                    (action.fill(&format!("?{variable}"), value), [&used[..], &[value]].concat())
                })
                .collect()
        });
        filled.into_iter().map(|(action, _)| action).collect()
    }

    fn fill(&self, variable: &str, value: &str) -> Self {
        let mut action = self.clone();
        let odds = action.unless.iter_mut().chain(&mut action.risks).map(|odds| &mut odds.fact);
        let facts = action.needs.iter_mut().chain(&mut action.effects).chain(odds).map(|fact| &mut fact.name);
        let events = [&mut action.name, &mut action.target, &mut action.seen_as, &mut action.fails_as];
        let telling = [&mut action.tells, &mut action.then, &mut action.or_else].into_iter().chain(&mut action.says.0);
        for text in facts.chain(events).chain(telling) {
            *text = text.replace(variable, value);
        }
        action
    }

    pub(super) fn chance_given(&self, beliefs: &Beliefs) -> Milli {
        self.unless.iter().find(|odds| beliefs.holds(&odds.fact)).map_or(self.chance, |odds| odds.chance)
    }

    /// The chance that it breaks a condition.
    pub(super) fn threat_to(&self, condition: &Fact) -> Milli {
        let sure = self.effects.iter().any(|effect| effect.denies(condition)).then_some(self.chance);
        self.risks
            .iter()
            .filter(|risk| risk.fact.denies(condition))
            .map(|risk| risk.chance)
            .chain(sure)
            .max()
            .unwrap_or_default()
    }
}
