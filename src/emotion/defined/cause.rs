//! What can stir a defined emotion: any input to arousal, or a circumstance.

use std::collections::BTreeMap;

use enum_map::Enum;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::Milli;
use crate::emotion::Stimulus;
use crate::files::{Checker, Number, Schema, Validate, did_you_mean};

/// Declares each circumstance once: its meaning, its name, and the unit's words for it.
macro_rules! circumstances {
    ($( #[doc = $doc:literal] $variant:ident $name:ident, $words:literal; )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
        pub enum Circumstance {
            $( #[doc = $doc] $variant, )*
        }

        impl Circumstance {
            /// Its name, its meaning and its words.
            fn text(self) -> [&'static str; 3] {
                match self { $( Self::$variant => [stringify!($name), $doc, $words], )* }
            }
        }
    };
}

circumstances! {
    /// A threat is in sight.
    EnemySeen enemy_seen, "An enemy is in sight";
    /// A threat is in sight, and another warrior or a tower of its side is near.
    FriendSeen friend_seen, "I do not face them alone";
    /// It is badly hurt.
    Damaged damaged, "I am badly hurt";
    /// It has been held up for longer than its patience.
    Stuck stuck, "I am stuck";
    /// It is hungry, with no inn to go to.
    Famished famished, "There is nothing to eat";
    /// In danger, it is near a friendly tower or hospital.
    Sheltered sheltered, "Shelter is near";
    /// It is within a rally.
    Rallied rallied, "The rally steadies me";
    /// It is fighting.
    Fighting fighting, "I am fighting";
    /// It is running away.
    Fleeing fleeing, "I am running away";
    /// It is fetching or carrying.
    Working working, "I am at work";
    /// It has nothing to do, or stands guard, and nothing threatens it.
    Resting resting, "I am resting";
    /// A hopeful champion of its side is near.
    ChampionNear champion_near, "Our champion is with us";
    /// An event: it finished a meal.
    Ate ate, "I had a meal";
    /// An event: that meal had fruit in it.
    AteFruit ate_fruit, "There was fruit";
    /// An event: an enemy taunted its team.
    Taunted taunted, "They taunt us";
    /// An enemy that feigns flight is near.
    Baited baited, "They dare us to follow";
    /// An event: its group broke.
    Routed routed, "We were routed";
    /// An event: an enemy group broke nearby.
    EnemyRouted enemy_routed, "We routed them";
    /// An event: it answered a rally.
    RallyCalled rally_called, "The rally took it out of me";
    /// It is at a banquet. Units that no emotion heeds this for cannot have one.
    Banquet banquet, "What a banquet";
    /// It works for a building that drives it. Units that no emotion heeds this for cannot be driven.
    Driven driven, "I am being driven";
    /// A cairn of its team is near.
    CairnNear cairn_near, "We remember our dead";
    /// An event: an enemy razed one of its team's buildings.
    BuildingLost building_lost, "Our town is burning";
    /// An event: an enemy razed one of its team's cairns, or broke a truce.
    Wronged wronged, "They have wronged us";
    /// Its team has lost its last swarm.
    Homeless homeless, "We have no swarm";
    /// An event: its champion cheered or rallied nearby.
    ChampionCheers champion_cheers, "Our champion cheers us on";
    /// An event: its champion wept nearby.
    ChampionWeeps champion_weeps, "Our champion weeps";
    /// An event: its champion fell nearby.
    ChampionFell champion_fell, "Our champion has fallen";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Cause {
    Stimulus(Stimulus),
    Circumstance(Circumstance),
}

/// Points, by the names of causes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Causes(pub BTreeMap<String, Milli>);

impl Cause {
    pub fn all() -> impl Iterator<Item = Self> {
        enum_map::EnumMap::<Self, ()>::default().into_iter().map(|(cause, ())| cause)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|cause| cause.name().eq_ignore_ascii_case(name.trim()))
    }

    /// What to say of a name that is no cause's.
    pub fn unknown(name: &str) -> String {
        let names: Vec<&str> = Self::all().map(Self::name).collect();
        format!("unknown stimulus `{name}`{}; allowed: {}", did_you_mean(name, names.iter().copied()), names.join(", "))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Stimulus(it) => it.name(),
            Self::Circumstance(it) => it.text()[0],
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            // Its channel, which comes first, matters only to arousal.
            Self::Stimulus(it) => it.meaning().split_once(": ").map_or(it.meaning(), |(_, rest)| rest),
            Self::Circumstance(it) => it.text()[1].trim_ascii(),
        }
    }

    /// As the unit would put it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Stimulus(it) => it.words(),
            Self::Circumstance(it) => it.text()[2],
        }
    }
}

impl From<Stimulus> for Cause {
    fn from(stimulus: Stimulus) -> Self {
        Self::Stimulus(stimulus)
    }
}

impl From<Circumstance> for Cause {
    fn from(circumstance: Circumstance) -> Self {
        Self::Circumstance(circumstance)
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Cause {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| de::Error::custom(Self::unknown(&name)))
    }
}

impl Causes {
    pub fn iter(&self) -> impl Iterator<Item = (Cause, Milli)> {
        self.0.iter().filter_map(|(name, &points)| Some((Cause::named(name)?, points)))
    }
}

impl Validate for Causes {
    fn validate(&self, checker: &mut Checker) {
        let mut seen = Vec::new();
        for (name, points) in &self.0 {
            match Cause::named(name) {
                None => checker.refuse(name, Cause::unknown(name)),
                Some(cause) if seen.contains(&cause) => {
                    checker.refuse(name, format!("`{}` is given twice", cause.name()))
                }
                Some(cause) => seen.push(cause),
            }
            checker.range(name, points, -1000.0, 1000.0);
        }
    }

    fn schema() -> Schema {
        Schema::Table(Box::new(<Milli as Number>::schema(-1000.0, 1000.0)))
    }
}
