//! A personality file: how a team's units, commander and champion feel.

use crate::commander::temper::TemperSettings;
use crate::emotion::Psyche;
use crate::files::settings;

settings! {
    pub struct Personality {
        /// What the lobby calls it.
        name: String = String::new();
        /// Its character, in a sentence.
        about: String = String::new();
        /// The feelings of its units.
        units: Psyche = Psyche::default();
        /// The feelings of its commander.
        commander: TemperSettings = TemperSettings::default();
        /// Its champion.
        champion: ChampionLayer = ChampionLayer::default();
    }
}

settings! {
    pub struct ChampionLayer {
        /// Whether the team has a champion.
        enabled: bool = false;
    }
}
