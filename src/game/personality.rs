//! A personality file: how a team's units, commander and champion feel.

use crate::champion::ChampionSettings;
use crate::commander::emotions::CommanderEmotionSettings;
use crate::emotion::UnitEmotionSettings;
use crate::files::{FileError, Source, did_you_mean, settings};

settings! {
    pub struct Personality {
        /// What the lobby calls it.
        name: String = String::new();
        /// Its character, in a sentence.
        about: String = String::new();
        /// What it is good at, in a few words, for an opponent to read.
        strength: String = String::new();
        /// How it can be beaten.
        flaw: String = String::new();
        /// The feelings of its units.
        units: UnitEmotionSettings = UnitEmotionSettings::default();
        /// The feelings of its commander.
        commander: CommanderEmotionSettings = CommanderEmotionSettings::default();
        /// Its champion.
        champion: ChampionSettings = ChampionSettings::default();
    }
}

impl Personality {
    /// `champions` are the names that its champion may have.
    pub fn read(source: &Source, champions: &[String]) -> Result<Self, FileError> {
        Self::review(source, champions).map(|(personality, _)| personality)
    }

    /// As [`Personality::read`], with its warnings.
    pub fn review(source: &Source, champions: &[String]) -> Result<(Self, Vec<FileError>), FileError> {
        source.review(|personality: &Self, checker| {
            let wanted = &personality.champion.character;
            if personality.champion.enabled && !champions.contains(&wanted.to_lowercase()) {
                let hint = did_you_mean(wanted, champions.iter().map(String::as_str));
                let message = format!("no champion is named `{wanted}`{hint}; there are: {}", champions.join(", "));
                checker.within("champion", |checker| checker.refuse("character", message));
            }
        })
    }
}
