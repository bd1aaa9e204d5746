//! `ron_configs/chat.ron`: the words that commanders understand, and the lines that they say.

use serde::{Deserialize, Serialize};

use super::{Emotion, MAX_CHAT_CHARS, Source};
use crate::files::{Checker, Schema, Validate, choices, settings};

const MOST_LINES: usize = 2000;

choices! {
    #[derive(strum::IntoStaticStr)]
    pub enum ChatAct {
        /// Hello, or good luck.
        Greeting,
        /// Mockery or a threat.
        Taunt,
        /// Well played.
        Praise,
        /// Sorry.
        Apology,
    }
}

choices! {
    /// The later, the more it wants saying.
    pub enum Occasion {
        /// It built a swarm, has a high income, or met an objective.
        Thriving,
        /// Its people are hungry, it has no income, or it missed an objective.
        Struggling,
        /// A threat has appeared.
        Threatened,
        /// It razed a swarm or a key building.
        Razed,
        /// It lost a key building.
        BuildingLost,
        /// An emotion has risen past `speaks_above`.
        Overcome,
        /// Anger that had risen past `speaks_above` has fallen below a third of it. No other emotion counts.
        Recovered,
        /// It falls back from a battle.
        Retreating,
        /// It won a battle.
        BattleWon,
        /// It lost a battle.
        BattleLost,
        /// It lost a swarm.
        SwarmLost,
        /// It turned passive.
        Passive,
        /// It turned aggressive.
        Aggressive,
        /// It asks for a truce.
        AsksTruce,
        /// It breaks a truce.
        BreaksTruce,
        /// The match began.
        Start,
        /// A person said something that it does not understand.
        Puzzled,
        /// Somebody greeted it.
        Greeted,
        /// Somebody praised it.
        Praised,
        /// Somebody apologised.
        Apologised,
        /// Somebody taunted it.
        Taunted,
        /// An enemy is out of the match.
        EnemyBeaten,
        /// It is beaten.
        Beaten,
        /// It or its people surrender.
        Surrender,
        /// It quits in a rage.
        RageQuit,
    }
}

settings! {
    pub struct Phrasebook {
        /// The words and phrases by which a person's message is understood.
        understands: Vec<Vocabulary> = Vec::new();
        /// What any commander can say.
        lines: Vec<Lines> = Vec::new();
    }
}

settings! {
    pub struct Vocabulary {
        /// What a message with one of these words does.
        act: ChatAct = ChatAct::Greeting;
        /// Phrases that the window offers for picking.
        offers: Sayings = Sayings::default();
        /// Words and phrases, in any letter case. The longest that a message holds decides.
        words: Sayings = Sayings::default();
    }
}

settings! {
    pub struct Lines {
        /// When it says one of these.
        on: Occasion = Occasion::Start;
        /// Only in this mood, if one is given.
        mood: Option<Emotion> = None;
        /// What the line does to enemy commanders that hear it, if anything.
        act: Option<ChatAct> = None;
        /// The lines. None is said twice in a match, unless a person must be answered.
        say: Sayings = Sayings::default();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sayings(pub Vec<String>);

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

impl ChatAct {
    pub(super) fn source(self) -> Source {
        match self {
            Self::Greeting => Source::Greeted,
            Self::Taunt => Source::Taunted,
            Self::Praise => Source::Praised,
            Self::Apology => Source::Apologised,
        }
    }

    pub(super) fn occasion(self) -> Occasion {
        match self {
            Self::Greeting => Occasion::Greeted,
            Self::Taunt => Occasion::Taunted,
            Self::Praise => Occasion::Praised,
            Self::Apology => Occasion::Apologised,
        }
    }
}

impl Phrasebook {
    pub fn understand(&self, message: &str) -> Option<ChatAct> {
        let message = plain_words(message);
        let phrases = self
            .understands
            .iter()
            .flat_map(|it| it.words.0.iter().chain(&it.offers.0).map(move |phrase| (plain_words(phrase), it.act)));
        phrases
            .filter(|(phrase, _)| phrase.len() > 2 && message.contains(phrase))
            .max_by_key(|(phrase, _)| phrase.len())
            .map(|(_, act)| act)
    }

    /// The phrases that a person can pick instead of typing.
    pub fn offers(&self) -> impl Iterator<Item = (ChatAct, &str)> {
        self.understands.iter().flat_map(|it| it.offers.0.iter().map(|phrase| (it.act, phrase.as_str())))
    }
}

/// Lower-case words with a space on each side, so that a search matches only whole words.
fn plain_words(text: &str) -> String {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}
