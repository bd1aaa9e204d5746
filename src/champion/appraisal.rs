//! Appraisal rules, which turn an event into 16 of the emotions, and the tendencies that those set off.

use serde::{Deserialize, Serialize};

use super::Occ;
use super::counsel::ADVISER;
use crate::base::Milli;
use crate::files::settings;

/// In a rule, the character itself.
pub const SELF: &str = "self";
/// In a rule, anyone but the character.
pub(super) const OTHER: &str = "other";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub subject: String,
    pub action: String,
    pub target: String,
}

settings! {
    pub struct Rule {
        /// Who did it: a name, "self" or "other". Left out, anyone.
        subject: String = String::new();
        /// The action.
        action: String = String::new();
        /// To whom or what, likewise.
        target: String = String::new();
        /// How good it is for the character.
        desirability: Milli = Milli::ZERO, in -10..=10;
        /// How good it is for the other party.
        for_other: Milli = Milli::ZERO, in -10..=10;
        /// How well the subject behaved.
        praiseworthiness: Milli = Milli::ZERO, in -10..=10;
        /// How much it likes the other party.
        liking: Milli = Milli::ZERO, in -10..=10;
    }
}

settings! {
    pub struct Tendency {
        /// The emotion that sets it off, as that is felt.
        emotion: Occ = Occ::Distress;
        /// The intensity that this must pass.
        above: Milli = Milli::ZERO, in 0..=10;
        /// The action or goal that the emotion must be about. Left out, any.
        about: String = String::new();
        /// What it does, if the action's needs hold.
        action: String = String::new();
    }
}

impl Event {
    pub fn new(subject: &str, action: &str, target: &str) -> Self {
        Self { subject: subject.to_owned(), action: action.to_owned(), target: target.to_owned() }
    }

    /// Whoever in it is not the character: the target if that can be, else the subject.
    pub(super) fn other_party(&self, own_name: &str) -> &str {
        if self.target.is_empty() || self.target == own_name { &self.subject } else { &self.target }
    }

    /// As what happened to the character, such as "saw Grask gloat".
    pub(super) fn words(&self, own_name: &str) -> String {
        let Self { subject, action, target } = self;
        let [doer, victim] = [subject, target].map(|name| match name.as_str() {
            "enemy" => "an enemy",
            "friend" => "a friend",
            "town" => "a building at home",
            "enemy town" => "an enemy building",
            name => name,
        });
        match action.as_str() {
            "hit" if target == own_name => format!("was hit by {doer}"),
            "hit" => format!("saw {victim} hit"),
            "kill" => format!("saw {victim} killed"),
            "raze" => format!("saw {victim} razed"),
            "see" => format!("met {victim}"),
            "succeed" => format!("lost {victim}"),
            "praise" if subject == ADVISER => "was praised".to_owned(),
            "comfort" if subject == ADVISER => "was comforted".to_owned(),
            _ if subject == own_name => format!("came to {action}"),
            _ => format!("saw {doer} {action}"),
        }
    }
}

impl Rule {
    /// How closely it matches, if it does. The closest rule is the one that applies.
    pub(super) fn fit(&self, event: &Event, own_name: &str) -> Option<u8> {
        let fit = |pattern: &str, who: &str| match pattern {
            "" => Some(0),
            OTHER => (who != own_name && !who.is_empty()).then_some(1),
            SELF => (who == own_name).then_some(2),
            name => (name == who).then_some(2),
        };
        (self.action == event.action).then_some(fit(&self.subject, &event.subject)? + fit(&self.target, &event.target)?)
    }

    /// Each emotion with its base value.
    pub(super) fn emotions(&self, is_own_deed: bool) -> impl Iterator<Item = (Occ, Milli)> {
        use Occ::*;
        let [desire, other, praise, liking] =
            [self.desirability, self.for_other, self.praiseworthiness, self.liking].map(|it| it.0);
        let by_sign = |value: i64, good, bad| if value > 0 { good } else { bad };
        let mean = |a: i64, b: i64| if a == 0 || b == 0 { 0 } else { (a.abs() + b.abs()) / 2 };
        let (credit, compound) = match is_own_deed {
            true => (by_sign(praise, Pride, Shame), by_sign(praise, Gratification, Remorse)),
            false => (by_sign(praise, Admiration, Reproach), by_sign(praise, Gratitude, Anger)),
        };
        let emotions = [
            (by_sign(desire, Joy, Distress), desire.abs()),
            (
                by_sign(desire, by_sign(other, HappyFor, Gloating), by_sign(other, Resentment, Pity)),
                mean(desire, other),
            ),
            (credit, praise.abs()),
            (compound, if desire.signum() == praise.signum() { mean(desire, praise) } else { 0 }),
            (by_sign(liking, Love, Hate), liking.abs()),
        ];
        emotions.into_iter().filter(|&(_, base)| base > 0).map(|(emotion, base)| (emotion, Milli::from_units(base)))
    }
}
