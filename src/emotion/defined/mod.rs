//! Emotions that a personality defines as data, beside fear and frustration.

mod cause;
mod feeling;
mod influence;
mod reach;
mod spec;

pub use cause::{Cause, Causes, Circumstance};
pub use feeling::{EmotionRules, Emotions, PERIOD, TeamEmotionRules};
pub use influence::Influence;
pub use reach::Reach;
pub use spec::{EmotionEffect, EmotionSpec, EmotionSpecs, MOST_EMOTIONS, Sign};

pub(super) use feeling::{feel_emotions, forget_on_changing_sides, spread_emotions};
