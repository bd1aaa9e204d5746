//! Understanding advice: free text, matched by templates to speech acts.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::commander::temper::Sayings;
use crate::files::{choices, settings};

choices! {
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
        ["fight_back", "run_away", "ask_for_help", "hold_ground", "ignore", "praise", "comfort"][self as usize]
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
        let text = text.to_lowercase().replace(" but ", ",").replace(" just ", ", ").replace(" - ", ",");
        let clauses = text.split([',', '.', ';', ':', '!', '?', '—']).map(words);
        let meanings = clauses.flat_map(|clause| self.meanings(&clause));
        let meant = meanings.filter(|advice| !(advice.is_against && advice.act.is_kindness()));
        meant.min_by_key(|advice| (advice.act.is_kindness(), advice.is_against))
    }

    /// In the order in which they are said.
    fn meanings(&self, clause: &[String]) -> Vec<Advice> {
        let phrases: Vec<_> = self
            .acts
            .iter()
            .flat_map(|it| it.phrases.0.iter().chain([&it.suggestion]).map(|phrase| (words(phrase), it.act)))
            .collect();
        let negations: Vec<_> = self.negations.0.iter().map(|phrase| words(phrase)).collect();
        let (mut found, mut is_against, mut rest) = (Vec::new(), false, clause);
        while !rest.is_empty() {
            let fit = |phrase: &[String]| {
                let slips = phrase
                    .iter()
                    .zip(rest.get(..phrase.len()).filter(|_| !phrase.is_empty())?)
                    .map(|(known, typed)| slips(typed, known));
                Some((phrase.len(), std::cmp::Reverse(slips.sum::<Option<usize>>()?)))
            };
            let meaning =
                phrases.iter().filter_map(|(phrase, act)| Some((fit(phrase)?, *act))).max_by_key(|&(fit, _)| fit);
            // "Should" is one slip from "shouldnt", so a negation may only be jumbled.
            let is_jumbled =
                |phrase: &&Vec<String>| phrase.iter().zip(rest).all(|(known, typed)| letters(known) == letters(typed));
            let negation = negations.iter().filter(is_jumbled).filter_map(|phrase| fit(phrase)).max();
            let used = match (meaning, negation) {
                (Some((fit, act)), _) if Some(fit) > negation => {
                    found.push(Advice { act, is_against });
                    fit.0
                }
                (_, Some((length, _))) => {
                    // "Don't run or hide" is against both, and a second negation after a match starts afresh.
                    is_against = !is_against || !found.is_empty();
                    length
                }
                _ => {
                    is_against &= rest[0] != "and" || found.is_empty();
                    1
                }
            };
            rest = &rest[used..];
        }
        found
    }
}
