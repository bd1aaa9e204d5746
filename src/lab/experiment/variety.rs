//! How many responses a situation gets in play, where arousal goes only as far as events take it.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use crate::base::{Milli, TeamId};
use crate::colony::{Activity, Unit};
use crate::emotion::{Action, Actions, Arousal, Decision, UnitEmotionSettings, decide};
use crate::game::Match;
use crate::lab::pool::Job;

const TEAM: TeamId = TeamId(0);
/// A situation that arose less often has had little chance to show its responses.
const LEAST_DECISIONS: u32 = 20;

#[derive(Debug, Serialize)]
pub(super) struct Variety {
    situations: usize,
    decisions: u32,
    /// The mean over the situations.
    responses: f64,
    /// The share of the decisions that a unit at rest would have made otherwise.
    changed: f64,
    /// The least and the most at any of them.
    arousal: [f64; 2],
}

#[derive(Default)]
struct Situation {
    chosen: Actions,
    decisions: u32,
    changed: u32,
    arousal: Option<[i64; 2]>,
}

/// Of the first side. `None` if no situation arose often enough.
pub(super) fn measure(jobs: impl Iterator<Item = Job>) -> Result<Option<Variety>> {
    let mut met = BTreeMap::new();
    for job in jobs {
        job.run(|game| {
            note_decisions(game, &mut met);
            Ok(())
        })?;
    }
    met.retain(|_, it| it.decisions >= LEAST_DECISIONS);
    let total = |part: fn(&Situation) -> u32| met.values().map(part).sum::<u32>();
    let reached = met.values().filter_map(|it| it.arousal).reduce(widest);
    Ok(reached.map(|reached| Variety {
        situations: met.len(),
        decisions: total(|it| it.decisions),
        responses: f64::from(total(|it| it.chosen.count())) / met.len() as f64,
        changed: f64::from(total(|it| it.changed)) / f64::from(total(|it| it.decisions)),
        arousal: reached.map(|it| Milli::from_units(it).to_f64()),
    }))
}

fn widest([a, b]: [i64; 2], [c, d]: [i64; 2]) -> [i64; 2] {
    [a.min(c), b.max(d)]
}

fn note_decisions(game: &Match, met: &mut BTreeMap<(u8, Actions), Situation>) {
    let Some(mut units) = game.world().try_query::<(&Unit, &Activity, &Decision, &Arousal)>() else { return };
    let settings = &game.personality(TEAM).units;
    for (unit, activity, decision, arousal) in units.iter(game.world()) {
        // A need can pass over the ranking, whatever the arousal.
        let is_a_choice = unit.team == TEAM && activity.began == game.tick() && decision.chosen != Action::Need;
        if is_a_choice && is_open_to_arousal(decision, unit, settings) {
            let (mut at_rest, level) = (Decision::default(), arousal.thousandths().0);
            decide(&mut at_rest, (unit, &Arousal::default(), settings), decision.proposed(), false, 0);
            let situation = met.entry((unit.kind as u8, decision.proposed())).or_default();
            situation.chosen.add_if(decision.chosen, true);
            situation.decisions += 1;
            situation.changed += u32::from(at_rest.chosen != decision.chosen);
            situation.arousal = Some(widest(situation.arousal.unwrap_or([level; 2]), [level; 2]));
        }
    }
}

/// A freeze is proposed at nearly any stimulus, so it does not count.
fn is_open_to_arousal(decision: &Decision, unit: &Unit, settings: &UnitEmotionSettings) -> bool {
    let has_window = |action| action != Action::Freeze && settings.arousal.windows.of(action, Milli::ZERO).is_some();
    decision.considered(unit).any(|(action, _)| has_window(action))
}
