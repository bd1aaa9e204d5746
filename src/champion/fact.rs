//! What a character believes, and the conditions that are tested against it.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::files::{Checker, Schema, Validate};

const LONGEST: usize = 100;

/// A short phrase that is true or false, as in "books on floor". It is denied by a leading "not ".
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Fact {
    pub name: String,
    pub holds: bool,
}

/// The facts that are true. All others are false.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beliefs(BTreeSet<String>);

impl From<&str> for Fact {
    fn from(text: &str) -> Self {
        let text = text.trim();
        let denied = text.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("not")).map(|(_, name)| name);
        Self { name: denied.unwrap_or(text).trim().to_owned(), holds: denied.is_none() }
    }
}

impl From<String> for Fact {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Fact> for String {
    fn from(fact: Fact) -> Self {
        fact.to_string()
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.holds { "" } else { "not " }, self.name)
    }
}

impl Fact {
    pub fn denies(&self, other: &Self) -> bool {
        self.holds != other.holds && self.name == other.name
    }
}

impl Validate for Fact {
    fn validate(&self, checker: &mut Checker) {
        if !(1..=LONGEST).contains(&self.name.chars().count()) {
            checker.refuse("fact", format!("a fact has 1 to {LONGEST} characters"));
        }
    }

    fn schema() -> Schema {
        Schema::Text
    }
}

impl Beliefs {
    pub fn holds(&self, fact: &Fact) -> bool {
        self.0.contains(&fact.name) == fact.holds
    }

    pub fn all(&self, facts: &[Fact]) -> bool {
        facts.iter().all(|fact| self.holds(fact))
    }

    pub fn any(&self, facts: &[Fact]) -> bool {
        facts.iter().any(|fact| self.holds(fact))
    }

    pub fn learn(&mut self, fact: &Fact) {
        self.set(&fact.name, fact.holds);
    }

    pub fn set(&mut self, name: &str, holds: bool) {
        if !holds {
            self.0.remove(name);
        } else if !self.0.contains(name) {
            self.0.insert(name.to_owned());
        }
    }
}
