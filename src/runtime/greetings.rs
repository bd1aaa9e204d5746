//! What a character says to a player whom it has met before.

use std::collections::BTreeMap;

use super::{MatchResult, Record};
use crate::commander::emotions::Emotion;
use crate::files::{FileError, FileKind, Library, settings};

/// So many of a kind in a row are a run.
const RUN: usize = 3;

settings! {
    pub struct Greetings {
        /// For a character that has no line of its own.
        usual: Lines = Lines::default();
        /// By the `name` in a personality's file.
        characters: BTreeMap<String, Lines> = BTreeMap::new();
    }
}

settings! {
    pub struct Lines {
        /// The player won their last match.
        won: Vec<String> = Vec::new();
        /// The character left it in a rage.
        drove_off: Vec<String> = Vec::new();
        lost: Vec<String> = Vec::new();
        resigned: Vec<String> = Vec::new();
        /// The player has won the last three,
        keeps_winning: Vec<String> = Vec::new();
        /// or none of them.
        keeps_losing: Vec<String> = Vec::new();
    }
}

impl Greetings {
    pub fn load(library: &Library) -> Result<Self, FileError> {
        library.source(FileKind::Rules, "greetings")?.parse()
    }

    /// With the mood in which it is said. `None` for a stranger.
    pub fn greeting(&self, record: &Record, character: &str) -> Option<(&str, Emotion)> {
        let past: Vec<MatchResult> = record.against(character).collect();
        let last = *past.first()?;
        let is_a_run = past.iter().take_while(|it| it.is_win() == last.is_win()).count() >= RUN;
        let (lines, mood): (fn(&Lines) -> &[String], _) = match last {
            MatchResult::DroveOff => (|it| &it.drove_off, Emotion::Anger),
            MatchResult::Resigned => (|it| &it.resigned, Emotion::Happiness),
            MatchResult::Won if is_a_run => (|it| &it.keeps_winning, Emotion::Fear),
            MatchResult::Won => (|it| &it.won, Emotion::Sadness),
            MatchResult::Lost if is_a_run => (|it| &it.keeps_losing, Emotion::Happiness),
            MatchResult::Lost => (|it| &it.lost, Emotion::Happiness),
        };
        let own = self.characters.iter().filter(|(name, _)| name.eq_ignore_ascii_case(character)).map(|(_, it)| it);
        let lines = own.chain([&self.usual]).map(lines).find(|lines| !lines.is_empty())?;
        Some((&lines[past.len() % lines.len()], mood))
    }
}
