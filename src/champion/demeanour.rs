//! The one mood that a character shows: on its face, in every panel, and when it is asked.

use super::{Champion, Deed, Mind, Occ};
use crate::base::Milli;
use crate::emotion::Expression;

/// A feeling shows from this intensity up, unless the mood is this far the other way.
const SHOWS: Milli = Milli::ONE;
const MASKS: Milli = Milli::new(2.5);
const EXTREME: Milli = Milli::new(5.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Demeanour {
    Afraid,
    Angry,
    Wretched,
    Unhappy,
    Calm,
    Hopeful,
    Cheerful,
    Elated,
}

impl Demeanour {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn face(self) -> Expression {
        match self {
            Self::Afraid => Expression::Afraid,
            Self::Angry => Expression::Furious,
            Self::Wretched | Self::Unhappy => Expression::Sad,
            Self::Calm | Self::Hopeful => Expression::Calm,
            Self::Cheerful | Self::Elated => Expression::Joyful,
        }
    }
}

impl Mind {
    pub fn demeanour(&self) -> Demeanour {
        let mood = self.affect.mood.0;
        let is_masked = |emotion: Occ| MASKS.0 <= if emotion.is_pleasant() { -mood } else { mood };
        let strongest = self.affect.feelings.iter().find(|it| it.intensity >= SHOWS && !is_masked(it.emotion));
        match strongest.map(|feeling| feeling.emotion) {
            Some(Occ::Fear | Occ::FearsConfirmed) => Demeanour::Afraid,
            Some(Occ::Anger | Occ::Hate | Occ::Reproach | Occ::Resentment) => Demeanour::Angry,
            Some(Occ::Hope) => Demeanour::Hopeful,
            _ if mood <= -EXTREME.0 => Demeanour::Wretched,
            _ if mood >= EXTREME.0 => Demeanour::Elated,
            Some(emotion) if emotion.is_pleasant() => Demeanour::Cheerful,
            Some(_) => Demeanour::Unhappy,
            None if mood <= -SHOWS.0 => Demeanour::Unhappy,
            None if mood >= SHOWS.0 => Demeanour::Cheerful,
            None => Demeanour::Calm,
        }
    }
}

impl Champion {
    /// What it does shows before what it feels.
    pub fn demeanour(&self) -> Demeanour {
        match (self.deed(), self.mind.demeanour()) {
            (Deed::Flee | Deed::Call, _) => Demeanour::Afraid,
            (Deed::Mourn, felt) if felt != Demeanour::Wretched => Demeanour::Unhappy,
            (_, felt) => felt,
        }
    }
}
