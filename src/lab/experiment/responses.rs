//! The Emotional Synthetic Forces report's measure: how many responses one situation can have.

use serde::Serialize;

use crate::base::{Billionths, Cell, TeamId, UnitId};
use crate::colony::{Rules, Unit, UnitKind};
use crate::emotion::{Action, Actions, Arousal, Decision, UnitEmotionSettings, decide};

/// What can be so around a unit, and what each proposes.
const CIRCUMSTANCES: [(&str, &[Action]); 4] = [
    ("hears a shot", &[Action::Look]),
    ("a friend is hit", &[Action::ReportInjury]),
    ("faces an enemy", &[Action::ReportContact, Action::Shout, Action::Bolt]),
    ("cover is near", &[Action::TakeCover]),
];

#[derive(Debug, Serialize)]
pub(super) struct Responses {
    situations: Vec<Situation>,
    /// The mean over the situations of the responses with arousal for each one without.
    ratio: f64,
}

#[derive(Debug, Serialize)]
struct Situation {
    words: String,
    without: Vec<&'static str>,
    with: Vec<&'static str>,
}

/// Puts every situation to the game's own decision, at each hundredth of arousal. Without arousal,
/// a unit always decides as it does at rest.
pub(super) fn enumerate(unit_settings: &UnitEmotionSettings, rules: &Rules) -> Responses {
    let mut situations = Vec::new();
    for kind in [UnitKind::Worker, UnitKind::Warrior] {
        let unit = Unit::newborn(UnitId(0), TeamId(0), kind, Cell::default(), rules);
        for set in 1..1 << CIRCUMSTANCES.len() {
            let holds = |index: usize| set >> index & 1 == 1;
            // In the game, a unit that faces an enemy has no ear for shots, and only such a unit seeks cover.
            if if holds(2) { holds(0) } else { holds(3) } {
                continue;
            }
            let present = || CIRCUMSTANCES.iter().enumerate().filter(|&(index, _)| holds(index)).map(|(_, it)| it);
            let duty = if holds(2) && kind == UnitKind::Warrior { Action::Fight } else { Action::Work };
            let proposed: Actions =
                present().flat_map(|(_, actions)| actions.iter().copied()).chain([duty, Action::Freeze]).collect();
            let choice = |level: Billionths| {
                let mut decision = Decision::default();
                decide(
                    &mut decision,
                    (&unit, &Arousal { level, ..Arousal::default() }, unit_settings),
                    proposed,
                    false,
                    0,
                );
                decision.chosen.name()
            };
            let mut with = Vec::new();
            for chosen in (0..=100).map(|hundredths| choice(Billionths::from_units(hundredths * 10_000_000))) {
                with.extend((!with.contains(&chosen)).then_some(chosen));
            }
            let words = format!("{kind:?}: {}", present().map(|&(words, _)| words).collect::<Vec<_>>().join(", "));
            situations.push(Situation { words, without: vec![choice(Arousal::default().level)], with });
        }
    }
    let ratios = situations.iter().map(|it| it.with.len() as f64 / it.without.len() as f64);
    Responses { ratio: ratios.sum::<f64>() / situations.len() as f64, situations }
}
