//! OCC's 22 emotions and the mood, with the FAtiMA toolkit's arithmetic.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::halve;
use crate::base::{Milli, TICKS_PER_SECOND, Tick};
use crate::files::{Checker, Schema, Validate, choices, settings};

const MOST: i64 = 10_000;
/// How much the mood colours an emotion, and an emotion the mood.
const INFLUENCE: Milli = Milli::new(0.3);
/// Below this, an emotion is gone.
const FAINTEST: i64 = 100;
const MOST_FEELINGS: usize = 24;

choices! {
    /// The pleasant ones come first.
    pub enum Occ {
        /// Something desirable happened.
        Joy,
        /// Something good for another, that it is glad of.
        HappyFor,
        /// Something bad for another, that it is glad of.
        Gloating,
        /// It did something praiseworthy.
        Pride,
        /// Another did something praiseworthy.
        Admiration,
        /// It likes someone or something.
        Love,
        /// Its own praiseworthy deed turned out well.
        Gratification,
        /// Another's praiseworthy deed turned out well for it.
        Gratitude,
        /// A plan may succeed.
        Hope,
        /// What it hoped for came about.
        Satisfaction,
        /// What it feared did not come about.
        Relief,
        /// Something undesirable happened.
        Distress,
        /// Something bad for another, that it is sorry for.
        Pity,
        /// Something good for another, that it grudges.
        Resentment,
        /// It did something blameworthy.
        Shame,
        /// Another did something blameworthy.
        Reproach,
        /// It dislikes someone or something.
        Hate,
        /// Its own blameworthy deed turned out badly.
        Remorse,
        /// Another's blameworthy deed turned out badly for it.
        Anger,
        /// A plan may fail, or threatens an interest.
        Fear,
        /// What it hoped for did not come about.
        Disappointment,
        /// What it feared came about.
        FearsConfirmed,
    }
}

settings! {
    pub struct Disposition {
        /// The potential that an emotion must pass to be felt.
        threshold: Milli = Milli::ONE, in 0..=10;
        /// The seconds in which it halves.
        half_life: u32 = 20, in 1..=3600;
    }
}

/// An emotion that is left out has the usual disposition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dispositions(BTreeMap<Occ, Disposition>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feeling {
    pub emotion: Occ,
    /// From 0 to 10.
    pub intensity: Milli,
    /// The action or goal that it is about.
    pub about: String,
    /// In words.
    pub cause: String,
    /// At whom it is directed.
    pub target: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Affect {
    /// From -10 to 10.
    pub mood: Milli,
    /// Strongest first.
    pub feelings: Vec<Feeling>,
}

impl Occ {
    pub fn is_pleasant(self) -> bool {
        self < Self::Distress
    }

    pub fn is_prospect(self) -> bool {
        matches!(self, Self::Hope | Self::Fear)
    }

    pub fn name(self) -> String {
        match self {
            Self::HappyFor => "happy for".to_owned(),
            Self::FearsConfirmed => "fears confirmed".to_owned(),
            one_word => format!("{one_word:?}").to_lowercase(),
        }
    }

    fn valence(self) -> i64 {
        if self.is_pleasant() { 1 } else { -1 }
    }
}

impl Dispositions {
    fn of(&self, emotion: Occ) -> Disposition {
        self.0.get(&emotion).cloned().unwrap_or_default()
    }
}

impl Validate for Dispositions {
    fn validate(&self, checker: &mut Checker) {
        self.0
            .iter()
            .for_each(|(emotion, it)| checker.within(format_args!("{emotion:?}"), |checker| it.validate(checker)));
    }

    fn schema() -> Schema {
        Schema::Table(Box::new(Disposition::schema()))
    }
}

impl Affect {
    /// How strongly an emotion of this base value would be felt in its present mood.
    pub fn intensity(&self, emotion: Occ, base: Milli, dispositions: &Dispositions) -> Milli {
        let potential = base.0 + INFLUENCE.of(self.mood.0) * emotion.valence();
        Milli::from_units(if base.0 > 0 {
            (potential - dispositions.of(emotion).threshold.0).clamp(0, MOST)
        } else {
            0
        })
    }

    /// Feels an emotion whose `intensity` is its base value, and gives what it comes to. The same
    /// emotion about the same thing is renewed, and only its growth moves the mood.
    pub(super) fn feel(&mut self, mut feeling: Feeling, dispositions: &Dispositions) -> Milli {
        let intensity = self.intensity(feeling.emotion, feeling.intensity, dispositions);
        let same = self.feelings.iter().position(|old| {
            (old.emotion, &old.about, &old.target) == (feeling.emotion, &feeling.about, &feeling.target)
        });
        let before = same.map_or(0, |index| self.feelings.remove(index).intensity.0);
        // A prospect is weighed again at every step; if each weighing moved the mood, it would feed on itself.
        if !feeling.emotion.is_prospect() || same.is_none() {
            self.mood.0 = (self.mood.0 + INFLUENCE.of((intensity.0 - before).max(0)) * feeling.emotion.valence())
                .clamp(-MOST, MOST);
        }
        feeling.intensity.0 = if feeling.emotion.is_prospect() { intensity.0 } else { intensity.0.max(before) };
        if feeling.intensity.0 >= FAINTEST {
            self.feelings.insert(self.feelings.partition_point(|other| other.intensity >= feeling.intensity), feeling);
            self.feelings.truncate(MOST_FEELINGS);
        }
        intensity
    }

    /// Its strongest feeling of a kind; 0 if it has none.
    pub fn of(&self, emotion: Occ) -> Milli {
        self.feelings.iter().filter(|it| it.emotion == emotion).map(|it| it.intensity).max().unwrap_or_default()
    }

    pub(super) fn drop_prospects(&mut self, goal: &str) {
        self.feelings.retain(|feeling| !(feeling.emotion.is_prospect() && feeling.about == goal));
    }

    pub(super) fn decay(&mut self, ticks: Tick, dispositions: &Dispositions, mood_half_life: u32) {
        self.mood.0 = halve(self.mood.0, ticks, mood_half_life * TICKS_PER_SECOND);
        for feeling in self.feelings.iter_mut().filter(|feeling| !feeling.emotion.is_prospect()) {
            feeling.intensity.0 =
                halve(feeling.intensity.0, ticks, dispositions.of(feeling.emotion).half_life * TICKS_PER_SECOND);
        }
        self.feelings.retain(|feeling| feeling.intensity.0 >= FAINTEST);
        self.feelings.sort_by_key(|feeling| std::cmp::Reverse(feeling.intensity));
    }
}
