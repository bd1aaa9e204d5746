//! Finding misspelt facts and subjects. Neither is declared, so a slip shows as a name that leads nowhere.

use std::collections::BTreeSet;

use super::appraisal::{OTHER, SELF};
use super::counsel::ADVISER;
use super::perception::SENSED;
use super::{Fact, Repertoire};
use crate::files::{Checker, near_miss};

/// Those that events name, apart from characters and actions' targets.
const PARTIES: [&str; 7] = [SELF, OTHER, ADVISER, "friend", "enemy", "town", "enemy town"];
/// Each is compared with every known name.
const MOST_SUSPECTS: usize = 50;

type Path = Vec<String>;

/// The names that a file uses, each with where.
#[derive(Default)]
pub(crate) struct Spelling {
    /// Those that something makes true, and those that something tests.
    made: BTreeSet<String>,
    tested: BTreeSet<String>,
    facts: Vec<(Path, String)>,
    parties: BTreeSet<String>,
    subjects: Vec<(Path, String)>,
}

/// `within`, and then a path such as `goals.2.when`.
fn path(within: &[String], list: &str, index: usize, field: &str) -> Path {
    [within, &[list.to_owned(), index.to_string(), field.to_owned()]].concat()
}

impl Spelling {
    /// A character that events can name.
    pub fn add_party(&mut self, name: &str) {
        self.parties.insert(name.to_owned());
    }

    /// With no path, they count but are not suspected.
    pub fn sets<'a>(&mut self, path: Option<Path>, facts: impl IntoIterator<Item = &'a Fact>) {
        for fact in facts {
            self.made.extend(fact.holds.then(|| fact.name.clone()));
            self.facts.extend(path.clone().map(|path| (path, fact.name.clone())));
        }
    }

    pub fn tests<'a>(&mut self, path: Option<Path>, facts: impl IntoIterator<Item = &'a Fact>) {
        for fact in facts {
            self.tested.insert(fact.name.clone());
            self.facts.extend(path.clone().map(|path| (path, fact.name.clone())));
        }
    }

    /// `within` leads to it, if it is in the file being checked.
    pub fn add_repertoire(&mut self, within: Option<&[String]>, repertoire: &Repertoire) {
        let at = |list: &str, index: usize, field: &str| within.map(|within| path(within, list, index, field));
        for (index, action) in repertoire.actions.iter().enumerate() {
            let forms = action.ground();
            // Variables make many facts that nothing tests.
            let at = |field| at("actions", index, field).filter(|_| forms.len() == 1);
            for form in &forms {
                self.add_party(&form.target);
                self.tests(at("needs"), &form.needs);
                self.tests(at("unless"), form.unless.iter().map(|odds| &odds.fact));
                self.sets(at("effects"), &form.effects);
                self.sets(at("risks"), form.risks.iter().map(|odds| &odds.fact));
            }
        }
        for (index, it) in repertoire.goals.iter().enumerate() {
            for (field, facts) in
                [("when", &it.when), ("success", &it.success), ("failure", &it.failure), ("lapses", &it.lapses)]
            {
                self.tests(at("goals", index, field), facts);
            }
        }
        for (index, interest) in repertoire.interests.iter().enumerate() {
            self.tests(at("interests", index, "protects"), [&interest.protects]);
        }
        for (index, rule) in repertoire.rules.iter().enumerate() {
            for (field, name) in [("subject", &rule.subject), ("target", &rule.target)] {
                self.subjects.extend(at("rules", index, field).map(|path| (path, name.clone())));
            }
        }
    }

    /// `is_whole` says that the file holds everyone who can take part, as a story does. A near miss is then a fault,
    /// and any other name that leads nowhere gets a warning. Otherwise only a near miss gets one.
    pub fn check(&self, is_whole: bool, checker: &mut Checker) {
        let mut report = |path: &Path, what: &str, name: &str, meant: Option<&str>, harm: &str| {
            let Some((field, above)) = path.split_last() else { return };
            let unknown = meant.map(|meant| format!("unknown {what} `{name}` (did you mean `{meant}`?)"));
            checker.along(above, |checker| match (unknown, is_whole) {
                (Some(message), true) => checker.refuse(field, message),
                (Some(message), false) => checker.warn(field, message),
                (None, true) => checker.warn(field, format!("the {what} `{name}` {harm}")),
                (None, false) => {}
            });
        };
        let parties = || self.parties.iter().map(String::as_str).filter(|&name| name != "rival").chain(PARTIES);
        let strangers = self.subjects.iter().filter(|(_, name)| !name.is_empty() && parties().all(|it| it != name));
        for (path, name) in strangers.take(MOST_SUSPECTS) {
            report(
                path,
                "subject or target",
                name,
                near_miss(name, parties()),
                "is in no event, so the rule never applies",
            );
        }

        let is_made = |name: &str| self.made.contains(name) || SENSED.contains(&name);
        let is_sound = |name: &str| SENSED.contains(&name) || is_made(name) && self.tested.contains(name);
        let mentions = |name: &str| self.facts.iter().filter(|(_, other)| other == name).count();
        let known = || self.made.iter().chain(&self.tested).map(String::as_str).chain(SENSED);
        let mut suspects: Vec<_> = self.facts.iter().filter(|(_, name)| !is_sound(name)).take(MOST_SUSPECTS).collect();
        // Of two spellings, the rarer is the slip.
        suspects.sort_by_cached_key(|(_, name)| mentions(name));
        for (path, name) in suspects {
            let meant = near_miss(name, known()).filter(|other| !self.differ_on_purpose(name, other));
            if meant.is_some() || !is_made(name) {
                report(path, "fact", name, meant, "is never made true");
            }
        }
    }

    /// As "Tam inside" does from "Sam inside", or "door A open" from "door B open".
    fn differ_on_purpose(&self, first: &str, second: &str) -> bool {
        let is_label = |word: &str| word.chars().count() == 1 || self.parties.contains(word);
        let mut pairs = first.split(' ').zip(second.split(' '));
        pairs.any(|(a, b)| !a.eq_ignore_ascii_case(b) && is_label(a) && is_label(b))
    }
}
