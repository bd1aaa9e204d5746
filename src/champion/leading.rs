//! What a champion does to its band and to those around it.

use bevy_ecs::prelude::*;

use super::perception::THERE;
use super::{Champion, ChampionRoster, Deed, Occ};
use crate::base::{Cell, Dice, Milli, Purpose, Tick};
use crate::colony::{Activity, Colony, Destination, Duty, Errand, Foe, Intent, ReadColony, Senses, Unit, best_blow};
use crate::emotion::{Action, Decision, EmotionMaps, FULL, Presence, Presences, Signals, TeamEmotionSettings};

/// How far its hope and its flight are felt.
const AURA: u16 = 7;
/// Fear taken away each tick for each point by which its hope exceeds its fear, and at most.
const STEADYING: (Milli, i32) = (Milli::new(1.2), 5000);
/// Fear added each tick by the sight of its flight.
const DISMAY: i32 = 9000;
const CALL_PERIOD: Tick = 50;
/// On an errand, a follower this much farther from the place than its champion is lagging.
const LAG: u32 = 8;

type Follower<'a> = (&'a Unit, &'a Activity, &'a Duty, &'a Senses, &'a Decision, &'a mut Intent);

/// Hunger and wounds come first for everyone. A follower's own fear does too, but a champion's
/// is a matter for its mind.
pub(super) fn lead_bands(
    colony: ReadColony,
    roster: Res<ChampionRoster>,
    champions: Query<&Champion>,
    mut units: Query<Follower>,
) {
    let colony = colony.get();
    for champion in &champions {
        let deed = match champion.deed() {
            deed if !deed.is_gesture() && deed != Deed::Call => deed,
            _ if roster.is_story => Deed::Stand,
            // Between the steps of an errand, too, the band keeps to it.
            _ if champion.mind.errand().is_some() => Deed::Go,
            _ if colony.clock.tick < champion.helped_until => Deed::Call,
            _ => continue,
        };
        let Ok(leader) = units.get(colony.entities.unit(champion.unit)).map(|(unit, ..)| unit.cell) else { continue };
        let is_waiting = deed == Deed::Go && is_ahead_of_its_band(colony, champion, leader, &units);
        for &id in [champion.unit].iter().chain(&champion.band) {
            let Ok((unit, activity, duty, senses, decision, mut intent)) = units.get_mut(colony.entities.unit(id))
            else {
                continue;
            };
            let is_its_own_master = match decision.chosen {
                Action::Need => true,
                Action::Work | Action::Fight | Action::Charge | Action::Remember | Action::Prowl | Action::Aid => false,
                _ => id != champion.unit,
            };
            if activity.ends <= colony.clock.tick
                && unit.indoors.is_none()
                && unit.team == champion.team
                && !is_its_own_master
            {
                let fights = duty.errand == Errand::Fight && matches!(*intent, Intent::Strike(_) | Intent::Approach(_));
                let place = destination(colony, champion, deed)
                    .filter(|_| id != champion.unit || !is_waiting)
                    .unwrap_or(leader);
                let mut dice = Dice::new(colony.clock, id.0, Purpose::Champion);
                let strikes_back =
                    || best_blow(colony, unit, activity.doing, &mut dice).filter(|_| senses.struck.is_some());
                *intent = match deed {
                    Deed::Attack | Deed::Hold | Deed::Raid | Deed::Defend if fights => continue,
                    Deed::Call if fights || colony.torus.distance(unit.cell, leader) <= THERE.into() => continue,
                    Deed::Go if let Some(blow) = fight_for(colony, place, (unit, activity, senses)) => blow,
                    Deed::Stand if let Some((_, cell)) = { strikes_back }() => Intent::Strike(cell),
                    _ => make_for(
                        colony,
                        unit.cell,
                        place,
                        if id == champion.unit && deed != Deed::Stand { 1 } else { THERE },
                    ),
                };
            }
        }
    }
}

fn destination(colony: Colony, champion: &Champion, deed: Deed) -> Option<Cell> {
    let places = champion.landmarks;
    match deed {
        Deed::Approach | Deed::Attack => places.rival,
        Deed::Hold => places.post,
        Deed::Raid => places.fields,
        Deed::Defend => colony.teams[champion.team].alarms.first().copied(),
        Deed::Withdraw | Deed::Flee => Some(places.home),
        Deed::Go => champion.mind.errand()?.place,
        Deed::Carry | Deed::Call | Deed::Stand | Deed::Rally | Deed::Taunt | Deed::Cheer | Deed::Mourn => None,
    }
}

/// It waits for them, but not when the enemy is upon it.
fn is_ahead_of_its_band(colony: Colony, champion: &Champion, leader: Cell, units: &Query<Follower>) -> bool {
    let Some(place) = champion.mind.errand().and_then(|errand| errand.place) else { return false };
    let band = champion.band.iter().filter_map(|&id| units.get(colony.entities.unit(id)).ok());
    let lags = |cell: Cell| colony.torus.distance(cell, place) > colony.torus.distance(leader, place) + LAG;
    2 * band.filter(|(unit, ..)| lags(unit.cell)).count() > champion.band.len()
        && !champion.mind.beliefs.holds(&"enemy near".into())
}

/// On an errand, a warrior fights whatever is near the place, and on the way only warriors that are upon it.
fn fight_for(colony: Colony, place: Cell, (unit, activity, senses): (&Unit, &Activity, &Senses)) -> Option<Intent> {
    let is_business = |&(foe, cell): &(Foe, Cell)| {
        foe != Foe::Wall && colony.torus.distance(cell, place) <= AURA.into()
            || foe == Foe::Warrior && colony.torus.distance(cell, unit.cell) <= 2
    };
    let beside = best_blow(colony, unit, activity.doing, &mut Dice::new(colony.clock, unit.id.0, Purpose::Champion));
    let strike = beside.filter(is_business).map(|(_, cell)| Intent::Strike(cell));
    strike.or_else(|| senses.foe.filter(is_business).map(|(_, cell)| Intent::Approach(cell)))
}

fn make_for(colony: Colony, here: Cell, place: Cell, near: u16) -> Intent {
    match colony.torus.distance(here, place) {
        distance if distance <= near.into() => Intent::Rest,
        ..=5 => Intent::Approach(place),
        _ => Intent::Travel(Destination::Disc { centre: place, radius: THERE }),
    }
}

/// Its hope lowers the fear on the map around it, and its flight fills that map with fear.
pub(super) fn inspire(
    colony: ReadColony,
    (mut maps, mut presences, mut signals): (ResMut<EmotionMaps>, ResMut<Presences>, ResMut<Signals>),
    team_settings: Res<TeamEmotionSettings>,
    champions: Query<&Champion>,
    units: Query<(&Unit, &Senses)>,
) {
    let colony = colony.get();
    presences.0.clear();
    let mut all: Vec<_> = champions.iter().collect();
    all.sort_by_key(|champion| champion.unit);
    for champion in all {
        let Some((unit, senses)) =
            units.get(colony.entities.unit(champion.unit)).ok().filter(|(unit, _)| unit.indoors.is_none())
        else {
            continue;
        };
        if !team_settings[champion.team].fear.enabled {
            continue;
        }
        let (affect, fear_map) = (&champion.mind.affect, maps.fear_of(champion.team));
        let heart = (STEADYING.0.of(affect.of(Occ::Hope).0 - affect.of(Occ::Fear).0) as i32).min(STEADYING.1);
        let is_pursued = champion.mind.beliefs.holds(&"enemy near".into());
        let fear = match champion.deed() {
            Deed::Flee if is_pursued => {
                fear_map.stamp(unit.cell, FULL, AURA);
                DISMAY
            }
            _ if heart > 0 => {
                fear_map.soothe(unit.cell, AURA, heart);
                -heart
            }
            _ => 0,
        };
        presences.0.extend((fear != 0).then_some(Presence {
            team: champion.team,
            cell: unit.cell,
            radius: AURA,
            fear,
        }));
        if champion.deed() == Deed::Call && colony.clock.every(CALL_PERIOD) {
            signals.report(champion.team, senses.threat.unwrap_or(unit.cell), false, colony.clock.tick);
        }
    }
}
