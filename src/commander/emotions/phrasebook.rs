//! `ron_configs/chat.ron`: the words that commanders understand, and the lines that they say.

use super::{Emotion, Source, Truth};
use crate::files::{choices, settings};
use crate::language::{self, Listener, Role, Sayings, SpeechAct};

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
        /// It lost its champion.
        ChampionLost,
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
        /// What is offered to a person, and more words by which a message is understood.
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
        /// Only while all of these are so.
        when: Vec<Truth> = Vec::new();
        /// What the line does to enemy commanders that hear it, if anything.
        act: Option<ChatAct> = None;
        /// The lines. None is said twice in a match, unless a person must be answered.
        say: Sayings = Sayings::default();
    }
}

impl ChatAct {
    fn speech_act(self) -> SpeechAct {
        match self {
            Self::Greeting => SpeechAct::Greeting,
            Self::Taunt => SpeechAct::Taunt,
            Self::Praise => SpeechAct::Praise,
            Self::Apology => SpeechAct::Apology,
        }
    }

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
    /// What a person's message does.
    pub fn read(&self, message: &str) -> Option<ChatAct> {
        let phrases = self.understands.iter().flat_map(|it| {
            [&it.words, &it.offers].into_iter().flat_map(|phrases| phrases.as_role(Role::Means(it.act.speech_act())))
        });
        let meaning = language::read(message, Listener::Commander, phrases).meaning?;
        ChatAct::ALL.into_iter().find(|act| act.speech_act() == meaning.act)
    }

    /// The phrases that a person can pick instead of typing.
    pub fn offers(&self) -> impl Iterator<Item = (ChatAct, &str)> {
        self.understands.iter().flat_map(|it| it.offers.0.iter().map(|phrase| (it.act, phrase.as_str())))
    }
}
