//! What feelings do to a unit's skill and willingness.

use bevy_ecs::prelude::*;

use super::{Action, Arousal, Decision, Fear, Influence, Memories, TeamEmotionSettings};
use crate::base::{Clock, Milli, Tick};
use crate::colony::{Modifiers, Unit};

/// A shout gives the unit away for this long.
const EXPOSURE: Tick = 30;

pub(super) fn apply_effects(
    clock: Res<Clock>,
    team_settings: Res<TeamEmotionSettings>,
    mut units: Query<(&Unit, &Fear, &Influence, &Arousal, &Memories, &Decision, &mut Modifiers)>,
) {
    for (unit, fear, influence, arousal, memories, decision, mut modifiers) in &mut units {
        let settings = &team_settings[unit.team].arousal;
        *modifiers = Modifiers {
            skill: if settings.enabled { settings.skill(arousal.thousandths()) } else { Milli::ONE },
            shuns: memories.shunned(),
            unwilling: fear.is_running()
                || influence.urges.contains(Action::DownTools)
                || matches!(decision.course, Action::Freeze | Action::Stupor)
                || decision.course.is_escape(),
            exposed: decision.shouted_at.is_some_and(|when| clock.tick < when + EXPOSURE),
        };
    }
}
