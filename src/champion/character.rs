//! A character file: who a champion is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Repertoire;
use super::affect::Dispositions;
use crate::base::Milli;
use crate::commander::emotions::Sayings;
use crate::files::{Checker, Validate, settings};

settings! {
    pub struct Character {
        /// What it is called.
        name: String = String::new();
        /// Who it is, in a sentence.
        about: String = String::new();
        /// The threshold and half-life of each emotion. These make the character.
        emotions: Dispositions = Dispositions::default();
        /// The seconds in which its mood halves.
        mood_half_life: u32 = 60, in 1..=36_000;
        /// The importance of goals and interests by name, where it differs from the repertoire's.
        importance: Importance = Importance::default();
        /// What an interest gains in importance each time that it is broken.
        scars: Milli = Milli::ONE, in 0..=10;
        /// What accepted advice adds to a goal's importance, or takes away.
        trust: Milli = Milli::new(4.0), in 0..=10;
        /// The warriors that follow it in a match.
        band: u8 = 5, in 0..=50;
        /// Its own rules, tendencies, actions, goals and interests. In a match they go over `repertoire.ron`.
        own: Repertoire = Repertoire::default();
        /// What it says as it begins an action, by the action's name; and to advice, under "accept",
        /// "refuse", "agree", "thanks" and "puzzled".
        voice: Voice = Voice::default();
    } and check_name
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Importance(pub(super) BTreeMap<String, Milli>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Voice(pub(super) BTreeMap<String, Sayings>);

impl Character {
    fn check_name(&self, checker: &mut Checker) {
        if !(1..=40).contains(&self.name.chars().count()) {
            checker.refuse("name", "a character needs a name of 1 to 40 characters");
        }
    }
}

impl Validate for Importance {
    fn validate(&self, checker: &mut Checker) {
        self.0.iter().for_each(|(name, importance)| checker.range(name, importance, 0.0, 10.0));
    }
}

impl Validate for Voice {
    fn validate(&self, checker: &mut Checker) {
        self.0.iter().for_each(|(name, sayings)| checker.within(name, |checker| sayings.validate(checker)));
    }
}
