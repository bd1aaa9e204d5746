//! A character file: who a champion is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Repertoire;
use super::affect::Dispositions;
use crate::base::Milli;
use crate::files::{Checker, Validate, choices, settings};
use crate::language::Sayings;

pub(super) const LONGEST_NAME: usize = 40;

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
        /// What accepted advice at first adds to a goal's importance, or takes away. Good advice raises it.
        trust: Milli = Milli::new(4.0), in 0..=10;
        /// The warriors that follow it in a match.
        band: u8 = 5, in 0..=50;
        /// Its own rules, tendencies, actions, goals and interests. In a match they go over `repertoire.ron`.
        own: Repertoire = Repertoire::default();
        /// What it says as it begins an action, by the action's name; and on other occasions, such as "accept".
        voice: Voice = Voice::default();
        /// In a story: the champion that plays it, by name or path. What is left out here is as in that file.
        champion: String = String::new();
        /// In a story: what it wears, in place of a champion's helmet and sword.
        costume: Option<Costume> = None;
    } and check_name
}

choices! {
    #[derive(strum::IntoStaticStr)]
    #[strum(serialize_all = "snake_case")]
    pub enum Costume {
        /// A small child with a satchel.
        Satchel,
        /// A big child with its cap on backwards.
        Cap,
        /// A child with plaits.
        Plaits,
        /// A child with a headband.
        Headband,
        /// A child in a bobble hat.
        Bobble,
        /// A child in a school collar.
        Pupil,
        /// A grown-up with a whistle.
        Teacher,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Importance(pub(super) BTreeMap<String, Milli>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Voice(pub(super) BTreeMap<String, Sayings>);

impl Character {
    fn check_name(&self, checker: &mut Checker) {
        if !(usize::from(self.champion.is_empty())..=LONGEST_NAME).contains(&self.name.chars().count()) {
            checker.refuse("name", format!("a character needs a name of 1 to {LONGEST_NAME} characters"));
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
