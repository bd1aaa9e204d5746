//! What deaths, flights, meals and ruins do to a team's morale as a whole.

use bevy_ecs::prelude::*;

use super::groups::Alarm;
use super::pressure::spirit_of;
use super::{Dread, Groups, Morale};
use crate::base::{Clock, MAX_TEAMS, TICKS_PER_SECOND, TeamId, Tick, parallel};
use crate::colony::{Building, BuildingKind, Downfall, Employer, Fact, Facts, ReadColony, Teams, TruceTurn, Unit};
use crate::emotion::{Action, Circumstance, EmotionRules, Emotions, Signals, TeamEmotionSettings};

/// A shout draws help for this long.
const SHOUT: Tick = 6 * TICKS_PER_SECOND;

pub(in crate::emotion) fn follow_events(
    colony: ReadColony,
    (facts, signals): (Res<Facts>, Res<Signals>),
    (team_settings, emotion_rules): (Res<TeamEmotionSettings>, Res<EmotionRules>),
    (mut dread, mut groups): (ResMut<Dread>, ResMut<Groups>),
    mut units: Query<(&Unit, &mut Emotions, &mut Morale)>,
) {
    let colony = colony.get();
    let (torus, now) = (colony.torus, colony.clock.tick);
    let morale_of = |team: TeamId| Some(&team_settings[team]).filter(|it| it.has_morale()).map(|it| &it.morale);
    groups.routs.clear();
    let mut tidings = Vec::new();
    for &fact in facts.iter() {
        let (team, news) = match fact {
            Fact::UnitDied { team, cell, by: Some(_), .. } if let Some(morale) = morale_of(team) => {
                dread.add(team, torus, cell, morale.dread.death);
                continue;
            }
            Fact::VisitEnded { unit, kind: BuildingKind::Inn } => {
                _ = units.get_mut(colony.entities.unit(unit)).map(|(.., mut morale)| morale.is_shaken = false);
                continue;
            }
            Fact::BuildingFell { team, kind, finished: true, by: Some(_), .. } => match kind {
                BuildingKind::Wall => continue,
                BuildingKind::Cairn => (team, Circumstance::Wronged),
                _ => (team, Circumstance::BuildingLost),
            },
            Fact::Truce { other, turn: TruceTurn::Broken, .. } => (other, Circumstance::Wronged),
            _ => continue,
        };
        tidings.push((team, news));
    }
    if !tidings.is_empty() {
        parallel::for_each(&mut units, |(unit, mut emotions, _)| {
            for &(team, news) in tidings.iter().filter(|&&(team, _)| team == unit.team) {
                emotions.stir_by_event(&emotion_rules[team], news, now);
            }
        });
    }
    for onset in signals.onsets() {
        let Some(morale) = morale_of(onset.team) else { continue };
        match onset.action {
            Action::Flee | Action::Retreat if is_on_the_ground(&units, colony.entities.unit(onset.unit)) => {
                dread.add(onset.team, torus, onset.cell, morale.dread.flight)
            }
            Action::Shout if is_on_the_ground(&units, colony.entities.unit(onset.unit)) => {
                groups.shouts.push(Alarm { team: onset.team, cell: onset.cell, until: now + SHOUT })
            }
            _ => {}
        }
    }
}

fn is_on_the_ground(units: &Query<(&Unit, &mut Emotions, &mut Morale)>, entity: Entity) -> bool {
    units.get(entity).is_ok_and(|(unit, ..)| unit.is_on_the_ground())
}

/// Once a second. A people that has lost its last swarm loses spirit, and in the end surrenders.
pub(in crate::emotion) fn give_up(
    (clock, team_settings, emotion_rules): (Res<Clock>, Res<TeamEmotionSettings>, Res<EmotionRules>),
    mut teams: ResMut<Teams>,
    buildings: Query<(&Employer, &Building)>,
    mut units: Query<(&Unit, &mut Emotions)>,
) {
    let mut has_swarm = [false; MAX_TEAMS];
    for (employer, building) in &buildings {
        has_swarm[employer.team.index()] |= building.is_working(BuildingKind::Swarm);
    }
    for team in (0..teams.all().len() as u8).map(TeamId).filter(|team| !has_swarm[team.index()]) {
        let (settings, own) = (&team_settings[team], &mut teams[team]);
        let Some((slot, rest)) =
            spirit_of(settings).filter(|_| settings.has_morale() && own.is_playing() && !own.is_townless)
        else {
            continue;
        };
        let (mut count, mut spirit) = (0, 0);
        for (_, mut emotions) in units.iter_mut().filter(|(unit, _)| unit.team == team) {
            emotions.stir_by_event(&emotion_rules[team], Circumstance::Homeless, clock.tick);
            (count, spirit) = (count + 1, spirit + i64::from(emotions.level(slot, rest)));
        }
        if spirit < settings.morale.gives_up.0 * count {
            own.downfall.get_or_insert(Downfall::PeopleBroke);
        }
    }
}
