//! What all of a unit's effects in force add up to.

use bevy_ecs::prelude::*;

use super::{EmotionSpecs, Emotions, Sign};
use crate::base::Milli;
use crate::colony::{Factors, UnitKind};
use crate::emotion::{Action, Actions, Expression, Urge};

/// So that no unit stands still for ever, or kills at a touch.
const FACTORS: std::ops::RangeInclusive<i64> = 100..=5000;

/// It follows from [`Emotions`], so it is not saved.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    pub urges: Actions,
    /// On the fear that enemies and wounds give.
    pub fear: Milli,
    pub face: Option<Expression>,
    pub sign: Option<Sign>,
}

impl Default for Influence {
    fn default() -> Self {
        Self { urges: Actions::default(), fear: Milli::ONE, face: None, sign: None }
    }
}

impl Influence {
    /// With what the colony is to obey. Of two faces or signs, that of the emotion whose name comes first shows.
    pub fn of(emotions: &Emotions, specs: &EmotionSpecs, kind: UnitKind) -> (Self, Factors) {
        let (mut it, mut factors) = (Self::default(), Factors::default());
        for (slot, _, spec) in specs.iter() {
            for effect in emotions.effects_in_force(slot, spec) {
                let apply = |total: &mut Milli, factor: Milli, least: i64| {
                    let factor = (1000 + spec.strength.of(factor.0 - 1000)).max(0);
                    total.0 = total.of(factor).clamp(least, *FACTORS.end());
                };
                apply(&mut factors.speed, effect.speed, *FACTORS.start());
                apply(&mut factors.armour, effect.armour, *FACTORS.start());
                apply(&mut factors.work, effect.work, *FACTORS.start());
                apply(&mut factors.strike, effect.strike, 0);
                apply(&mut factors.hunger, effect.hunger, 0);
                apply(&mut it.fear, effect.fear, 0);
                factors.chases = factors.chases.max(effect.chases);
                effect
                    .urge
                    .and_then(|urge| action(urge, kind))
                    .into_iter()
                    .for_each(|action| it.urges.add_if(action, true));
                (it.face, it.sign) = (it.face.or(effect.face), it.sign.or(effect.sign));
            }
        }
        (it, factors)
    }
}

fn action(urge: Urge, kind: UnitKind) -> Option<Action> {
    let is_warrior = kind == UnitKind::Warrior;
    match urge {
        Urge::Flee | Urge::Retreat => Some(if is_warrior { Action::Retreat } else { Action::Flee }),
        Urge::Charge => is_warrior.then_some(Action::Charge),
        Urge::Freeze => Some(Action::Stupor),
        Urge::GiveUp => Some(Action::GiveUp),
        Urge::DownTools => Some(Action::DownTools),
    }
}
