//! What feelings do to a unit's skill and willingness.

use bevy_ecs::prelude::*;

use super::{
    Action, Arousal, Banner, Cues, Decision, Dread, Fear, Influence, Levers, Memories, Morale, TeamEmotionSettings,
};
use crate::base::{Milli, Tick, parallel};
use crate::colony::{Modifiers, ReadColony, Unit, UnitKind};

/// A shout gives the unit away for this long.
const EXPOSURE: Tick = 30;

type Mind<'a> = (&'a Fear, &'a Influence, &'a Arousal, &'a Memories, &'a Decision, &'a Cues, &'a Morale);

pub(super) fn apply_effects(
    colony: ReadColony,
    (team_settings, levers, dread): (Res<TeamEmotionSettings>, Res<Levers>, Res<Dread>),
    mut units: Query<(&Unit, Mind, &mut Modifiers)>,
) {
    let colony = colony.get();
    let clock = colony.clock;
    parallel::for_each(
        &mut units,
        |(unit, (fear, influence, arousal, memories, decision, cues, morale), mut modifiers)| {
            let (settings, of_dread) = (&team_settings[unit.team].arousal, &team_settings[unit.team].morale.dread);
            let skill = if settings.enabled { settings.skill(arousal.thousandths()) } else { Milli::ONE };
            let is_daunted = unit.kind == UnitKind::Worker
                && !colony.teams[unit.team].shunned.is_empty()
                && i64::from(dread.at(unit.team, unit.cell)) > of_dread.shunned.0;
            *modifiers = Modifiers {
                skill: if is_daunted { Milli::from_units(of_dread.work.of(skill.0)) } else { skill },
                is_driven: cues.is_driven,
                is_routed: morale.banner == Banner::Broken,
                watches: morale.watch.filter(|&(_, until)| clock.tick < until).map(|(cell, _)| cell),
                shuns: memories.shunned(),
                unwilling: fear.is_running()
                    || influence.urges.contains(Action::DownTools)
                    || matches!(decision.course, Action::Freeze | Action::Stupor)
                    || decision.course.is_escape(),
                exposed: decision.shouted_at.is_some_and(|when| clock.tick < when + EXPOSURE)
                    || unit.kind == UnitKind::Warrior && levers.exposes(colony, unit.team, unit.cell),
            };
        },
    );
}
