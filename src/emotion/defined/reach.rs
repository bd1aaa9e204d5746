//! The levels that an emotion can reach, and so which of its effects can work.

use std::f64::consts::LN_2;

use super::spec::TOP;
use super::{EmotionEffect, EmotionSpec};
use crate::colony::UnitKind;
use crate::emotion::Urge;
use crate::files::Checker;

/// Where it settles with every cause that lowers it on, and with every one that raises it. It is for telling
/// people, and no match computes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    pub least: f64,
    pub most: f64,
}

impl Reach {
    pub fn of(spec: &EmotionSpec) -> Self {
        let settled = |pick: fn(f64, f64) -> f64| {
            let gain: f64 = spec.causes.iter().map(|(_, points)| pick(points.to_f64(), 0.0)).sum();
            (spec.rest.to_f64() + gain * spec.sensitivity.to_f64() * spec.half_life.to_f64() / LN_2).clamp(0.0, 100.0)
        };
        Self { least: settled(f64::min), most: settled(f64::max) }
    }

    /// Why an effect is never in force, if it is not: the field, and the reason.
    pub fn rules_out(self, effect: &EmotionEffect) -> Option<(&'static str, String)> {
        let (above, below, has_ceiling) = (effect.above.to_f64(), effect.below.to_f64(), effect.below < TOP);
        if has_ceiling && above >= below {
            Some(("below", format!("no level is both above {above} and below {below}")))
        } else if (above > 0.0 || !has_ceiling) && self.most <= above {
            Some(("above", format!("with all of its causes on, the emotion settles at {:.1}", self.most)))
        } else if has_ceiling && self.least >= below {
            Some(("below", format!("with all of its causes on, the emotion falls to {:.1}", self.least)))
        } else {
            None
        }
    }

    pub(super) fn warn(self, spec: &EmotionSpec, checker: &mut Checker) {
        if spec.effects.is_empty() && self.least == self.most {
            checker.warn("causes", "nothing ever moves this emotion");
        }
        checker.each("effects", &spec.effects, |effect, checker| {
            let is_for_civilians = effect.only.is_some_and(|kind| kind != UnitKind::Warrior);
            if let Some((field, why)) = self.rules_out(effect) {
                checker.warn(field, format!("this threshold can never be reached: {why}"));
            } else if effect.words().is_empty() && effect.face.is_none() && effect.sign.is_none() {
                checker.warn("urge", "this effect does nothing; give it an urge, a factor, a face or a sign");
            } else if effect.urge == Some(Urge::Charge) && is_for_civilians {
                checker.warn("urge", "only warriors charge");
            } else if effect.urge.is_some()
                && effect.applies(effect.only.unwrap_or(UnitKind::Worker), spec.rest.0 as i32, false)
            {
                checker.warn("urge", format!("a unit has this urge even at rest, at {}", spec.rest));
            }
        });
    }
}
