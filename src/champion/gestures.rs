//! What a champion's calling, rallying, taunting, cheering and weeping do to those around it, and what its fall does.

use bevy_ecs::prelude::*;

use super::{Champion, Deed};
use crate::base::{Cell, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{Colony, Occupant, ReadColony};
use crate::emotion::{Circumstance, EmotionRules, Emotions, Groups, Morale};

const REACH: u16 = 7;
const GRIEF_REACH: u16 = 12;
/// A champion's taunt lasts this long, where a commander's at full force lasts a second.
const TAUNT: Tick = 8;
/// The strain that a cry of "To me!" takes off, and the most that is left after a rally that was asked for.
const STEADYING: i32 = 12_000;
const RALLIED: i32 = 50_000;
/// Those who answer a call for help stay this long.
const HELP_STAYS: Tick = 40 * TICKS_PER_SECOND;

/// The units on the ground around a place, each with its team.
fn around(colony: Colony<'_>, cell: Cell, reach: u16) -> impl Iterator<Item = (Entity, TeamId)> {
    colony.torus.disc(cell, reach).filter_map(move |cell| match colony.occupancy.at(cell) {
        Occupant::Unit { id, team, .. } => Some((colony.entities.unit(id), team)),
        _ => None,
    })
}

pub(super) fn make_gestures(
    (colony, rules): (ReadColony, Res<EmotionRules>),
    mut champions: Query<&mut Champion>,
    mut units: Query<(&mut Emotions, &mut Morale)>,
) {
    let colony = colony.get();
    for mut champion in &mut champions {
        if champion.deed() == Deed::Call {
            champion.helped_until = colony.clock.tick + HELP_STAYS;
        }
        let Some((deed, cell)) = champion.gesture.take() else { continue };
        let (own, now) = (&colony.teams[champion.team], colony.clock.tick);
        for (entity, team) in around(colony, cell, REACH) {
            let Ok((mut emotions, mut morale)) = units.get_mut(entity) else { continue };
            let mut stir = |cause: Circumstance, ticks: Tick| emotions.stir(&rules[team], cause, now + ticks);
            match deed {
                Deed::Taunt if own.fights(team) => stir(Circumstance::Taunted, TAUNT),
                _ if team != own.id => {}
                Deed::Rally if champion.mind.errand().is_some() => {
                    morale.rally(RALLIED);
                    stir(Circumstance::ChampionCheers, TICKS_PER_SECOND);
                }
                Deed::Rally => morale.strain = (morale.strain - STEADYING).max(0),
                Deed::Cheer => stir(Circumstance::ChampionCheers, TICKS_PER_SECOND),
                Deed::Mourn => stir(Circumstance::ChampionWeeps, TICKS_PER_SECOND),
                _ => {}
            }
        }
    }
}

/// Those near its grave are shaken, grieved and angered.
pub(super) fn mourn(world: &mut World, team: TeamId, grave: Cell) {
    let colony = Colony::of(world);
    let now = colony.clock.tick;
    let mourners: Vec<_> = around(colony, grave, GRIEF_REACH).filter(|&(_, side)| side == team).collect();
    world.resource_mut::<Groups>().mourn_champion(team, grave, now);
    world.resource_scope(|world, rules: Mut<EmotionRules>| {
        for (entity, _) in mourners {
            if let Some(mut emotions) = world.get_mut::<Emotions>(entity) {
                emotions.stir_by_event(&rules[team], Circumstance::ChampionFell, now + 1);
            }
        }
    });
}
