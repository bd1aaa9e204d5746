//! `ron_configs/advice.ron`: the advice that is offered, and phrases that a user teaches the reader.

use serde::{Deserialize, Serialize};

use super::{Listener, Reading, SpeechAct, read};
use crate::files::{Checker, Schema, Validate, settings};

pub const MAX_CHAT_CHARS: usize = 500;
const MOST_LINES: usize = 2000;

settings! {
    pub struct Templates {
        /// More words that work as "don't" does.
        negations: Sayings = Sayings::default();
        /// More phrases that work as "is a bad idea" does.
        objections: Sayings = Sayings::default();
        /// Phrases that sound like advice, and are none.
        asides: Sayings = Sayings::default();
        /// More ways of saying each piece of advice.
        acts: Vec<Template> = Vec::new();
    }
}

settings! {
    pub struct Template {
        /// What these phrases mean.
        act: SpeechAct = SpeechAct::Comfort;
        /// The one that is offered as a suggestion.
        suggestion: String = String::new();
        /// In any letter case, and with small typos. The longest that fits decides.
        phrases: Sayings = Sayings::default();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sayings(pub Vec<String>);

/// What a user's phrase does in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Means(SpeechAct),
    Negation,
    Objection,
    Aside,
}

impl Validate for Sayings {
    fn validate(&self, checker: &mut Checker) {
        for (index, saying) in self.0.iter().enumerate() {
            if index == MOST_LINES || saying.chars().count() > MAX_CHAT_CHARS {
                checker.refuse(
                    index,
                    format!("is past the limit of {MOST_LINES} lines, each of {MAX_CHAT_CHARS} characters"),
                );
            }
        }
    }

    fn schema() -> Schema {
        Vec::<String>::schema()
    }
}

impl Sayings {
    pub fn as_role(&self, role: Role) -> impl Iterator<Item = (&str, Role)> {
        self.0.iter().map(move |phrase| (phrase.as_str(), role))
    }
}

impl Templates {
    pub fn suggestions(&self) -> impl Iterator<Item = &str> {
        self.acts.iter().map(|template| template.suggestion.as_str()).filter(|suggestion| !suggestion.is_empty())
    }

    /// A line that is said to a character.
    pub fn read(&self, text: &str) -> Reading {
        let of_acts = self.acts.iter().flat_map(|it| {
            it.phrases.as_role(Role::Means(it.act)).chain([(it.suggestion.as_str(), Role::Means(it.act))])
        });
        let others =
            [(&self.negations, Role::Negation), (&self.objections, Role::Objection), (&self.asides, Role::Aside)];
        read(text, Listener::Character, of_acts.chain(others.into_iter().flat_map(|(it, role)| it.as_role(role))))
    }
}
