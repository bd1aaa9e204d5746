//! The one decision: needs, the job and the emotions propose; arousal filters; a ranking chooses.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Action, Actions, Arousal, Fear, Frustration, Influence, UnitEmotionSettings, Urge};
use crate::base::{Cell, Milli, Offset, Tick};
use crate::colony::Unit;

/// A unit's last decision, kept so that it can be explained, and what the next one depends on.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Decision {
    pub chosen: Action,
    /// The last choice that was more than a gesture, and when it began.
    pub course: Action,
    pub course_began: Tick,
    proposed: Actions,
    too_calm: Actions,
    too_aroused: Actions,
    /// Where it heard a shot that it has not yet looked toward, or is looking toward now.
    pub noise: Option<Cell>,
    pub(super) heading: Offset,
    pub(super) next_gesture: [Tick; 4],
    pub(super) next_freeze: Tick,
    pub(super) shouted_at: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Chosen,
    Outranked,
    TooCalm,
    TooAroused,
}

impl Decision {
    /// What was proposed, in the order of the unit's ranking, and what became of each.
    pub fn considered(&self, unit: &Unit) -> impl Iterator<Item = (Action, Fate)> {
        Action::ranking(unit.kind).iter().filter(|&&action| self.proposed.contains(action)).map(|&action| {
            let fate = match action {
                _ if action == self.chosen => Fate::Chosen,
                _ if self.too_calm.contains(action) => Fate::TooCalm,
                _ if self.too_aroused.contains(action) => Fate::TooAroused,
                _ => Fate::Outranked,
            };
            (action, fate)
        })
    }

    pub fn proposed(&self) -> Actions {
        self.proposed
    }

    /// What its feelings propose by themselves, with no regard to its surroundings.
    pub fn urges(
        &self,
        unit_settings: &UnitEmotionSettings,
        (fear, frustration, influence): (&Fear, &Frustration, &Influence),
        now: Tick,
    ) -> Actions {
        let mut urges = influence.urges;
        urges.add_if(Action::Flee, fear.urge == Some(Urge::Flee));
        urges.add_if(Action::Charge, fear.urge == Some(Urge::Charge));
        urges.add_if(Action::Retreat, fear.urge == Some(Urge::Retreat));
        urges.add_if(Action::GiveUp, frustration.fed_up_until.is_some());
        let may_freeze = match self.course {
            Action::Freeze => now < self.course_began + unit_settings.arousal.longest_freeze,
            _ => now >= self.next_freeze,
        };
        urges.add_if(Action::Freeze, unit_settings.arousal.enabled && may_freeze);
        urges
    }
}

/// Filters and ranks the proposals. An urgent need passes over the ranking. True if the choice
/// is the onset of something new.
pub fn decide(
    decision: &mut Decision,
    (unit, arousal, unit_settings): (&Unit, &Arousal, &UnitEmotionSettings),
    proposed: Actions,
    need_is_urgent: bool,
    now: Tick,
) -> bool {
    let settings = &unit_settings.arousal;
    let (level, widening) = (arousal.level.0, Milli::from_units(settings.veteran_widening.0 * i64::from(unit.rank)));
    let (mut too_calm, mut too_aroused) = (Actions::default(), Actions::default());
    let mut chosen = need_is_urgent.then_some(Action::Need);
    let only_works = proposed == Actions::from_iter([Action::Work]);
    let ranking = if only_works { &[] } else { Action::ranking(unit.kind) };
    for &action in ranking.iter().filter(|&&action| proposed.contains(action)) {
        if let Some([from, to]) = settings.windows.of(action, widening).filter(|_| settings.enabled) {
            // Pain calls for a new response, and pleasure for none. Duty and a freeze are neither.
            let is_a_response = !matches!(action, Action::Fight | Action::Charge | Action::Freeze);
            let arrest = if is_a_response { settings.excitation.of(arousal.valence.0) } else { 0 };
            too_calm.add_if(action, level < (from.0 + arrest) * 1_000_000);
            too_aroused.add_if(action, level > to.0 * 1_000_000);
        }
        if !too_calm.contains(action) && !too_aroused.contains(action) {
            chosen.get_or_insert(action);
        }
    }
    let chosen = chosen.unwrap_or_default();
    *decision = Decision { chosen, proposed, too_calm, too_aroused, ..*decision };
    if chosen.is_a_gesture() {
        return true;
    }
    let is_onset = chosen != decision.course;
    if is_onset {
        if decision.course == Action::Freeze {
            decision.next_freeze = now + settings.freeze_pause;
        }
        (decision.course, decision.course_began) = (chosen, now);
    }
    is_onset
}
