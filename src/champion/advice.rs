//! Understanding advice: free text, matched by templates to speech acts.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::commander::emotions::Sayings;
use crate::files::{choices, settings};

choices! {
    #[derive(strum::IntoStaticStr)]
    #[strum(serialize_all = "snake_case")]
    pub enum SpeechAct {
        /// Stand up to them.
        FightBack,
        /// Get away.
        RunAway,
        /// Get others to come.
        AskForHelp,
        /// Stay, and neither attack nor flee.
        HoldGround,
        /// Take no notice.
        Ignore,
        /// It has done well.
        Praise,
        /// It will be all right.
        Comfort,
    }
}

settings! {
    pub struct Templates {
        /// Words that turn what follows them in the same clause into advice against it.
        negations: Sayings = Sayings::default();
        /// Phrases that turn what came before them in the same clause into advice against it.
        objections: Sayings = Sayings::default();
        /// Phrases that hold a known word, and advise nothing.
        asides: Sayings = Sayings::default();
        /// The ways of saying each piece of advice.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub act: SpeechAct,
    pub is_against: bool,
}

impl SpeechAct {
    pub(super) fn is_kindness(self) -> bool {
        matches!(self, Self::Praise | Self::Comfort)
    }

    pub(super) fn id(self) -> &'static str {
        self.into()
    }
}

impl Advice {
    /// As in `fight_back` or `dont_fight_back`.
    pub fn id(self) -> String {
        format!("{}{}", if self.is_against { "dont_" } else { "" }, self.act.id())
    }
}

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’', '`'], "");
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn letters(word: &str) -> BTreeSet<char> {
    word.chars().collect()
}

/// The slips by which a typed word differs from a known one, if they are few enough for its length.
fn slips(typed: &str, known: &str) -> Option<usize> {
    let count = strsim::osa_distance(typed, known);
    let allowed = match known.chars().count() {
        // Too many short words are one letter apart, so these may only be jumbled or stuttered.
        ..=2 => 0,
        3 | 4 => usize::from(letters(typed) == letters(known)),
        5..=7 => 1,
        _ => 2,
    };
    (count == 0 || count <= allowed && typed.chars().next() == known.chars().next()).then_some(count)
}

impl Templates {
    pub fn suggestions(&self) -> impl Iterator<Item = &str> {
        self.acts.iter().map(|template| template.suggestion.as_str())
    }

    /// Advice for something outweighs advice against, and both outweigh a kind word beside them.
    pub fn understand(&self, text: &str) -> Option<Advice> {
        let text = text.to_lowercase().replace(" but ", ",").replace(" - ", ",");
        let clauses = text.split([',', '.', ';', ':', '!', '?', '—']).map(words);
        let meanings = clauses.flat_map(|clause| self.meanings(&clause));
        let meant = meanings.filter(|advice| !(advice.is_against && advice.act.is_kindness()));
        meant.min_by_key(|advice| (advice.act.is_kindness(), advice.is_against))
    }

    /// In the order in which they are said.
    fn meanings(&self, clause: &[String]) -> Vec<Advice> {
        let of_acts = self
            .acts
            .iter()
            .flat_map(|it| it.phrases.0.iter().chain([&it.suggestion]).map(|phrase| (phrase, Role::Means(it.act))));
        let others =
            [(&self.negations, Role::Negation), (&self.objections, Role::Objection), (&self.asides, Role::Aside)];
        let of_others =
            others.into_iter().flat_map(|(phrases, role)| phrases.0.iter().map(move |phrase| (phrase, role)));
        let phrases: Vec<_> = of_acts
            .chain(of_others)
            .map(|(phrase, role)| (words(phrase), role))
            .filter(|(phrase, _)| !phrase.is_empty())
            .collect();
        let (mut found, mut is_against, mut rest) = (Vec::<Advice>::new(), false, clause);
        while !rest.is_empty() {
            let fits = phrases.iter().filter_map(|(phrase, role)| {
                let pairs = phrase.iter().zip(rest.get(..phrase.len())?);
                // "Should" is one slip from "shouldnt", so a negation may only be jumbled.
                let slips = pairs.map(|(known, typed)| {
                    slips(typed, known).filter(|_| *role != Role::Negation || letters(known) == letters(typed))
                });
                Some((phrase.len(), Reverse(slips.sum::<Option<usize>>()?), *role))
            });
            let best = fits.max_by_key(|&(length, slips, _)| (length, slips));
            match best.map(|(.., role)| role) {
                Some(Role::Means(act)) => found.push(Advice { act, is_against }),
                // "Don't run or hide" is against both, and a second negation after a match starts afresh.
                Some(Role::Negation) => is_against = !is_against || !found.is_empty(),
                Some(Role::Objection) => found.iter_mut().for_each(|advice| advice.is_against = !advice.is_against),
                Some(Role::Aside) => {}
                None => is_against &= found.is_empty() || !["and", "just"].contains(&&*rest[0]),
            }
            rest = &rest[best.map_or(1, |(length, ..)| length)..];
        }
        found
    }
}

/// What a phrase does in a sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Means(SpeechAct),
    Negation,
    Objection,
    Aside,
}
