//! Names for how a unit feels, and the face that it shows.

use super::{Action, Arousal, Decision, Fear, Frustration, Influence};
use crate::colony::{Rules, Unit};
use crate::files::choices;

/// A region of the plane of arousal and valence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Mood {
    Content,
    Joyful,
    Anxious,
    Afraid,
    Sad,
}

choices! {
    #[derive(strum::IntoStaticStr)]
    #[strum(serialize_all = "snake_case")]
    pub enum Expression {
        /// At ease.
        Calm,
        /// A wide smile.
        Joyful,
        /// Uneasy.
        Anxious,
        /// Wide-eyed and trembling.
        Afraid,
        /// Fed up.
        Frustrated,
        /// In a rage.
        Furious,
        /// Stiff with fright.
        Frozen,
        /// Downcast.
        Sad,
        /// Longing for a meal.
        Hungry,
        /// In pain.
        Hurt,
    }
}

impl Mood {
    pub fn of(arousal: &Arousal) -> Self {
        match (arousal.valence.0, arousal.thousandths().0) {
            (50.., _) => Self::Joyful,
            (..=-60, 750..) => Self::Afraid,
            (..=-60, 560..) => Self::Anxious,
            (..=-60, _) => Self::Sad,
            _ => Self::Content,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Expression {
    /// What it does shows first, then what it feels most.
    pub fn of(
        unit: &Unit,
        rules: &Rules,
        (fear, frustration, influence): (&Fear, &Frustration, &Influence),
        (arousal, decision): (&Arousal, &Decision),
    ) -> Self {
        match (decision.course, Mood::of(arousal)) {
            (Action::Freeze | Action::Stupor, _) => Self::Frozen,
            (Action::Flee | Action::Retreat | Action::Bolt, _) => Self::Afraid,
            (Action::Charge, _) => Self::Furious,
            (Action::GiveUp | Action::Prowl, _) => Self::Frustrated,
            _ if let Some(face) = influence.face.filter(|_| !unit.is_wounded(rules)) => face,
            _ if frustration.level > fear.level.max(25_000) => Self::Frustrated,
            (_, Mood::Afraid) => Self::Afraid,
            _ if fear.level > 25_000 => Self::Anxious,
            _ if unit.is_wounded(rules) => Self::Hurt,
            _ if unit.is_hungry(rules) => Self::Hungry,
            (_, Mood::Anxious) => Self::Anxious,
            (_, Mood::Sad) => Self::Sad,
            (_, Mood::Joyful) => Self::Joyful,
            (_, Mood::Content) => Self::Calm,
        }
    }
}
