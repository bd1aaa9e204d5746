//! Whether a character's parts fit together: known actions, no cycle of links, and goals that can be reached.

use std::collections::BTreeSet;

use super::perception::{BUILT_IN_EVENTS, SENSED};
use super::speech::Occasion;
use super::spelling::Spelling;
use super::{Character, Fact, Mind, Repertoire};
use crate::files::{Checker, FileError, FileKind, Library, Source, did_you_mean};

/// What a character can count on from outside itself.
#[derive(Default)]
pub(crate) struct Surroundings {
    pub events: BTreeSet<String>,
    pub facts: BTreeSet<Fact>,
}

impl Surroundings {
    /// What to say of a fact that nothing ever sets or senses, which can only be a slip.
    pub fn doubt(&self, fact: &Fact) -> Option<String> {
        let names = || self.facts.iter().map(|it| it.name.as_str()).chain(SENSED);
        names().all(|name| name != fact.name).then(|| unknown("fact", &fact.name, names()))
    }

    pub fn add_deeds_of(&mut self, repertoire: &Repertoire) {
        for action in &repertoire.actions {
            self.events.extend([&action.name, &action.seen_as, &action.fails_as].map(String::clone));
            self.facts.extend(action.effects.iter().chain(action.risks.iter().map(|risk| &risk.fact)).cloned());
        }
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("unknown {what} `{name}`{}", did_you_mean(name, known))
}

impl Character {
    /// For a champion in a match, whose rivals have the same repertoire.
    pub fn read(source: &Source, shared: &Repertoire) -> Result<Self, FileError> {
        Self::review(source, shared).map(|(character, _)| character)
    }

    /// By name or path. A built-in one may name goals and actions that a user's repertoire does not have.
    pub fn load(library: &Library, wanted: &str, shared: &Repertoire) -> Result<Self, FileError> {
        let source = library.source(FileKind::Champions, wanted)?;
        if !library.is_as_built_in(FileKind::Champions, wanted) {
            return Self::read(&source, shared);
        }
        let mut character: Self = source.parse()?;
        let whole = character.own.over(shared);
        character.importance.0.retain(|name, _| whole.wants().any(|known| known == name));
        character.voice.0.retain(|name, _| whole.occasions().any(|known| known == name));
        Ok(character)
    }

    /// As [`Character::read`], with its warnings.
    pub fn review(source: &Source, shared: &Repertoire) -> Result<(Self, Vec<FileError>), FileError> {
        let (mut around, mut spelling) = (Surroundings::default(), Spelling::default());
        around.add_deeds_of(shared);
        spelling.add_repertoire(None, shared);
        source.review(|character: &Self, checker| {
            if !character.champion.is_empty() {
                checker.refuse("champion", "is for a story's cast; to start from another champion, use `extends`");
            }
            character.check_among(shared, &around, checker);
            spelling.add_repertoire(Some(&["own".to_owned()]), &character.own);
            spelling.check(false, checker);
        })
    }

    pub(crate) fn check_among(&self, shared: &Repertoire, around: &Surroundings, checker: &mut Checker) {
        let whole = Mind::new(self, shared).character.own;
        checker.within("own", |checker| self.own.check_within(&whole, around, checker));
        let (wants, occasions) = (|| whole.wants(), || whole.occasions());
        for name in self.importance.0.keys().filter(|&name| wants().all(|known| known != name)) {
            checker.within("importance", |checker| checker.refuse(name, unknown("goal", name, wants())));
        }
        for name in self.voice.0.keys().filter(|&name| occasions().all(|known| known != name)) {
            checker.within("voice", |checker| checker.refuse(name, unknown("action", name, occasions())));
        }
    }
}

impl Repertoire {
    /// The names of its goals and interests.
    fn wants(&self) -> impl Iterator<Item = &str> {
        self.goals.iter().map(|it| &*it.name).chain(self.interests.iter().map(|it| &*it.name))
    }

    /// The names under which a character can have lines.
    fn occasions(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().map(|it| &*it.name).chain(Occasion::names().map(|name| -> &str { name }))
    }

    /// The one that all champions share. If it has no goals on request, it gets the built-in ones and their actions.
    pub fn read(source: &Source) -> Result<Self, FileError> {
        let own = source.parse_and(Self::check_alone)?;
        if own.goals.iter().any(|goal| goal.on_request) {
            return Ok(own);
        }
        let Self { mut goals, mut actions, .. } = Library::BUILT_IN.source(FileKind::Rules, "repertoire")?.parse()?;
        goals.retain(|goal| goal.on_request);
        actions.retain(|action| goals.iter().any(|goal| action.serves.contains(&goal.name)));
        Ok(own.over(&Self { goals, actions, ..Self::default() }))
    }

    pub fn check_alone(&self, checker: &mut Checker) {
        self.check_within(&self.over(&Self::default()), &Surroundings::default(), checker);
        let mut spelling = Spelling::default();
        spelling.add_repertoire(Some(&[]), self);
        spelling.check(false, checker);
    }

    /// Checks these entries, as part of the `whole` that they end up in.
    fn check_within(&self, whole: &Self, around: &Surroundings, checker: &mut Checker) {
        let mut at = |list: &str, index: usize, field: &str, message: String| {
            checker.within(list, |checker| checker.within(index, |checker| checker.refuse(field, message)));
        };
        let mut own = Surroundings::default();
        own.add_deeds_of(whole);
        let events = || {
            own.events
                .iter()
                .chain(&around.events)
                .map(String::as_str)
                .chain(BUILT_IN_EVENTS)
                .filter(|it| !it.is_empty())
        };
        let actions = || whole.actions.iter().map(|it| &*it.name);
        let goals = || whole.goals.iter().map(|it| &*it.name);
        let topics = || events().chain(goals()).chain(whole.interests.iter().map(|it| &*it.name));
        for (index, rule) in self.rules.iter().enumerate().filter(|(_, rule)| events().all(|it| it != rule.action)) {
            at("rules", index, "action", unknown("action", &rule.action, events()));
        }
        for (index, tendency) in self.tendencies.iter().enumerate() {
            if actions().all(|it| it != tendency.action) {
                at("tendencies", index, "action", unknown("action", &tendency.action, actions()));
            } else if !tendency.about.is_empty() && topics().all(|it| it != tendency.about) {
                at("tendencies", index, "about", unknown("action or goal", &tendency.about, topics()));
            }
        }
        for (index, action) in self.actions.iter().enumerate() {
            if let Some(name) = action.serves.iter().find(|&name| goals().all(|it| it != name)) {
                at("actions", index, "serves", unknown("goal", name, goals()));
            }
        }
        let of_goals = self.goals.iter().enumerate().map(|(index, it)| ("goals", index, &it.name, &it.links));
        for (list, index, name, links) in of_goals
            .chain(self.interests.iter().enumerate().map(|(index, it)| ("interests", index, &it.name, &it.links)))
        {
            if let Some(link) = links.iter().find(|link| goals().all(|it| it != link.to)) {
                at(list, index, "links", unknown("goal", &link.to, goals()));
            } else if let Some(cycle) = whole.cycle_from(name) {
                at(list, index, "links", format!("the goal links form a cycle: {}", cycle.join(" → ")));
            }
        }
        let all = Surroundings { facts: &own.facts | &around.facts, ..Surroundings::default() };
        for (index, interest) in self.interests.iter().enumerate() {
            all.doubt(&interest.protects).into_iter().for_each(|message| at("interests", index, "protects", message));
        }
        for (index, goal) in self.goals.iter().enumerate() {
            for (field, facts) in [("failure", &goal.failure), ("lapses", &goal.lapses)] {
                facts.iter().filter_map(|fact| all.doubt(fact)).for_each(|message| at("goals", index, field, message));
            }
        }
        let attainable = whole.attainable(around);
        for (index, goal) in self.goals.iter().enumerate() {
            let is_own_work = |fact: &Fact| {
                whole.actions.iter().any(|it| it.effects.contains(fact) && it.needs.iter().all(&attainable))
            };
            if let Some(fact) = goal.when.iter().find(|fact| !attainable(fact)) {
                at(
                    "goals",
                    index,
                    "when",
                    format!("the goal `{}` is unreachable: nothing makes `{fact}` true", goal.name),
                );
            } else if let Some(fact) = goal
                .success
                .iter()
                .find(|fact| !attainable(fact))
                .or(goal.success.first().filter(|_| !goal.success.iter().any(is_own_work)))
            {
                at(
                    "goals",
                    index,
                    "success",
                    format!("the goal `{}` is unreachable: no action that it can take makes `{fact}` true", goal.name),
                );
            }
        }
    }

    /// The names along a path of links that leads from a goal back to it.
    fn cycle_from<'a>(&'a self, start: &'a str) -> Option<Vec<&'a str>> {
        let (mut paths, mut seen) = (vec![vec![start]], BTreeSet::new());
        while let Some(path) = paths.pop() {
            for (_, _, link) in self.links().filter(|&(from, ..)| path.last() == Some(&from)) {
                let longer = [&path[..], &[&link.to]].concat();
                if link.to == start {
                    return Some(longer);
                }
                paths.extend(seen.insert(&link.to).then_some(longer));
            }
        }
        None
    }

    /// Whether a fact could ever hold, if nothing that has come true is ever undone.
    fn attainable(&self, around: &Surroundings) -> impl Fn(&Fact) -> bool {
        let could_hold =
            |known: &BTreeSet<Fact>, fact: &Fact| !fact.holds || SENSED.contains(&&*fact.name) || known.contains(fact);
        let (mut known, mut waiting) = (around.facts.clone(), self.actions.iter().collect::<Vec<_>>());
        while let Some(index) =
            waiting.iter().position(|action| action.needs.iter().all(|need| could_hold(&known, need)))
        {
            let action = waiting.swap_remove(index);
            known.extend(action.effects.iter().chain(action.risks.iter().map(|risk| &risk.fact)).cloned());
        }
        move |fact| could_hold(&known, fact)
    }
}
