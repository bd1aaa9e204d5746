//! What a line can mean.

use serde::{Deserialize, Serialize};

use crate::files::choices;

choices! {
    #[derive(strum::IntoStaticStr, strum::EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum SpeechAct {
        /// Stand up to them.
        FightBack,
        /// Call them names in return. A kind of `FightBack`.
        InsultBack,
        /// Attack a place. A kind of `FightBack`.
        Raid,
        /// Go after their champion. A kind of `FightBack`.
        Hunt,
        /// Stay, and neither attack nor flee.
        HoldGround,
        /// Tell them to stop. A kind of `HoldGround`.
        SayStop,
        /// Protect the town. A kind of `HoldGround`.
        DefendTown,
        /// Get away.
        RunAway,
        /// Tell someone, or get others to come.
        AskForHelp,
        /// A kind of `AskForHelp`.
        TellTeacher,
        /// A kind of `AskForHelp`.
        TellFamily,
        /// Make friends, or keep close to them. A kind of `AskForHelp`.
        FindFriends,
        /// Take no notice.
        Ignore,
        /// Make a joke of it. A kind of `Ignore`.
        LaughItOff,
        /// Be kind to them, or talk it over.
        MakePeace,
        /// Steady its own side.
        Rally,
        /// It has done well.
        Praise,
        /// It will be all right.
        Comfort,
        /// An insult.
        Taunt,
        /// Hello.
        Greeting,
        /// Sorry.
        Apology,
        /// A question about how it is.
        AskHow,
        /// Agreement, or leave.
        Yes,
        /// Disagreement, or a refusal.
        No,
        /// Why earlier advice is good.
        Reason,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meaning {
    pub act: SpeechAct,
    pub is_against: bool,
}

/// What was understood of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub meaning: Option<Meaning>,
    /// The other half of two-part advice.
    pub also: Option<Meaning>,
    /// Where it is unsure, what the line may mean. There is then no `meaning`.
    pub guess: Option<Meaning>,
}

impl SpeechAct {
    /// The act that it is a kind of, or else itself.
    pub fn broad(self) -> Self {
        match self {
            Self::InsultBack | Self::Raid | Self::Hunt => Self::FightBack,
            Self::SayStop | Self::DefendTown => Self::HoldGround,
            Self::TellTeacher | Self::TellFamily | Self::FindFriends => Self::AskForHelp,
            Self::LaughItOff => Self::Ignore,
            broad => broad,
        }
    }

    /// Whether it asks the listener to do something.
    pub fn is_advice(self) -> bool {
        use SpeechAct::*;
        matches!(self.broad(), FightBack | HoldGround | RunAway | AskForHelp | Ignore | MakePeace | Rally)
    }

    pub fn is_kindness(self) -> bool {
        matches!(self, Self::Praise | Self::Comfort)
    }

    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Its plainest wording. Advice follows "you should" and "I should" alike.
    pub fn words(self) -> &'static str {
        match self {
            Self::FightBack => "fight back",
            Self::InsultBack => "call them names back",
            Self::Raid => "raid their town",
            Self::Hunt => "hunt their champion",
            Self::HoldGround => "stand firm",
            Self::SayStop => "tell them to stop",
            Self::DefendTown => "defend the town",
            Self::RunAway => "run away",
            Self::AskForHelp => "ask for help",
            Self::TellTeacher => "tell a teacher",
            Self::TellFamily => "tell someone at home",
            Self::FindFriends => "stay close to friends",
            Self::Ignore => "ignore them",
            Self::LaughItOff => "laugh it off",
            Self::MakePeace => "try to make peace",
            Self::Rally => "rally the warriors",
            Self::Praise => "well done",
            Self::Comfort => "it will be all right",
            Self::Taunt => "you are useless",
            Self::Greeting => "hello",
            Self::Apology => "i apologise",
            Self::AskHow => "how are you",
            Self::Yes => "yes",
            Self::No => "no",
            Self::Reason => "because it works",
        }
    }
}

impl From<SpeechAct> for Meaning {
    fn from(act: SpeechAct) -> Self {
        Self { act, is_against: false }
    }
}

impl Meaning {
    /// Every one that the reader can give.
    pub fn all() -> impl Iterator<Item = Self> {
        use SpeechAct::*;
        let against = [FightBack, HoldGround, RunAway, AskForHelp, Ignore].map(|act| Self::from(act).opposite());
        let (advice, rest): (Vec<_>, Vec<_>) = SpeechAct::ALL.into_iter().partition(|act| act.is_advice());
        advice.into_iter().map(Self::from).chain(against).chain(rest.into_iter().map(Self::from))
    }

    pub fn broad(self) -> Self {
        Self { act: self.act.broad(), ..self }
    }

    pub fn opposite(self) -> Self {
        Self { act: self.act.broad(), is_against: !self.is_against }
    }

    /// As in `tell_teacher` or `dont_fight_back`.
    pub fn id(self) -> String {
        format!("{}{}", if self.is_against { "dont_" } else { "" }, self.act.id())
    }

    pub fn from_id(id: &str) -> Option<Self> {
        let denied = id.strip_prefix("dont_");
        Some(Self { act: denied.unwrap_or(id).parse().ok()?, is_against: denied.is_some() })
    }

    /// As it is shown to the player.
    pub fn name(self) -> String {
        match self.act {
            act if self.is_against => format!("do not {}", act.words()),
            SpeechAct::Praise => "praise".to_owned(),
            SpeechAct::Comfort => "comfort".to_owned(),
            SpeechAct::Taunt => "an insult".to_owned(),
            SpeechAct::Greeting => "a greeting".to_owned(),
            SpeechAct::Apology => "an apology".to_owned(),
            SpeechAct::AskHow => "how are you?".to_owned(),
            SpeechAct::Reason => "a reason".to_owned(),
            act => act.words().to_owned(),
        }
    }

    /// What scripts are told: the broad id of advice or of a kind word.
    pub fn broad_id(self) -> Option<String> {
        (self.act.is_advice() || self.act.is_kindness()).then(|| self.broad().id())
    }
}

impl<T: Into<Meaning>> From<T> for Reading {
    fn from(meaning: T) -> Self {
        Self { meaning: Some(meaning.into()), ..Self::default() }
    }
}
