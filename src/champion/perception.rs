//! What a champion's senses tell it: the facts about its situation, and the events around it.

use bevy_ecs::prelude::*;

use super::errand::guards_at;
use super::{Champion, Event};
use crate::base::{Cell, Milli, TeamId, UnitId};
use crate::colony::{BuildingKind, Colony, Fact, Facts, Occupant, ReadColony, Unit, UnitKind, Weapon};

/// How far off it notices what happens.
pub(super) const NOTICE: u16 = 7;
/// A rival that its team sees within this is in sight.
const PURSUIT: u16 = 20;
/// Within this of a place, it is there.
pub(super) const THERE: u16 = 3;
const HURT: Milli = Milli::new(0.8);
const WOUNDED: Milli = Milli::new(0.5);
const MOST_UNREAD: usize = 8;

/// Only its senses set these. An action can expect one, and then succeeds only if it comes true.
pub(super) const SENSED: [&str; 22] = [
    "enemy near",
    "outnumbered",
    "rival in sight",
    "rival near",
    "beside rival",
    "rival wounded",
    "grudge",
    "hurt",
    "wounded",
    "hungry",
    "band ready",
    "under orders",
    "town attacked",
    "at home",
    "has post",
    "at post",
    "fields known",
    "at fields",
    "rival tracked",
    "at errand",
    ERRAND_GUARDED,
    "reassured by adviser",
];
pub(super) const ERRAND_GUARDED: &str = "errand guarded";

pub(super) fn is_sensed(fact: &super::Fact) -> bool {
    SENSED.contains(&fact.name.as_str())
}

/// The events that the colony itself brings about, and those of the adviser.
pub(super) const BUILT_IN_EVENTS: [&str; 7] = ["hit", "kill", "raze", "see", "succeed", "praise", "comfort"];

/// The places that its deeds can take it to.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Landmarks {
    /// Where it was when it last looked around.
    #[serde(default)]
    pub here: Cell,
    pub home: Cell,
    pub post: Option<Cell>,
    pub fields: Option<Cell>,
    /// Where it last saw its rival.
    pub rival: Option<Cell>,
}

/// Another champion, as this one sees it.
#[derive(Clone, Debug)]
pub(super) struct Peer {
    pub name: String,
    pub team: TeamId,
    pub unit: UnitId,
    pub cell: Cell,
    pub is_wounded: bool,
}

impl Peer {
    pub fn of(champion: &Champion, unit: &Unit, colony: Colony) -> Self {
        let is_wounded = unit.health_is_at_most(WOUNDED, colony.rules);
        Self { name: champion.mind.name().to_owned(), team: champion.team, unit: unit.id, cell: unit.cell, is_wounded }
    }
}

impl Champion {
    /// `rival` is the nearest other champion that it has any reason to heed.
    pub(super) fn sense(&mut self, colony: Colony, unit: &Unit, is_under_orders: bool, rival: Option<&Peer>) {
        let Colony { torus, occupancy, rules, .. } = colony;
        let (team, here) = (&colony.teams[self.team], unit.cell);
        self.landmarks.here = here;
        let mut warriors = [0, 0];
        for cell in occupancy.armed().cells_in(torus.grow(here.into(), NOTICE)) {
            if let Occupant::Unit { team: owner, kind: UnitKind::Warrior, .. } = occupancy.at(cell) {
                warriors[usize::from(team.is_enemy(owner))] += 1;
            }
        }
        let [friends, enemies] = warriors;
        let is_within =
            |place: Option<Cell>, reach: u16| place.is_some_and(|place| torus.distance(here, place) <= reach.into());
        let is_rival_near = is_within(rival.map(|it| it.cell), NOTICE);
        if let Some(rival) = rival {
            if is_rival_near && !self.mind.beliefs.holds(&"rival near".into()) {
                self.unread.push(Event::new(self.mind.name(), "see", &rival.name));
            }
            (self.rival, self.landmarks.rival) = (Some(rival.name.clone()), Some(rival.cell));
        }
        self.landmarks.rival.take_if(|&mut last_seen| rival.is_none() && is_within(Some(last_seen), THERE));
        let errand = self.mind.errand().and_then(|errand| Some((errand.place?, errand.band + errand.extra)));
        let values = [
            enemies > 0,
            2 * enemies >= 3 * friends.max(1) && enemies > 1,
            is_within(rival.map(|it| it.cell), PURSUIT),
            is_rival_near,
            is_within(rival.map(|it| it.cell), 2),
            rival.is_some_and(|it| it.is_wounded),
            self.rival.as_ref().is_some_and(|name| self.grudges.contains_key(name)),
            unit.health_is_at_most(HURT, rules),
            unit.health_is_at_most(WOUNDED, rules),
            unit.is_hungry(rules),
            self.band.len() >= usize::from(self.mind.character.band) * 2 / 3,
            is_under_orders,
            !team.alarms.is_empty(),
            is_within(Some(self.landmarks.home), THERE + 2),
            self.landmarks.post.is_some(),
            is_within(self.landmarks.post, THERE),
            self.landmarks.fields.is_some(),
            is_within(self.landmarks.fields, THERE + 2),
            self.landmarks.rival.is_some(),
            is_within(errand.map(|(place, _)| place), THERE + 1),
            errand.is_some_and(|(place, band)| guards_at(colony, team, place) > band),
            self.mind.promise.as_ref().is_some_and(|promise| promise.is_reassured),
        ];
        SENSED.into_iter().zip(values).for_each(|(name, holds)| self.mind.beliefs.set(name, holds));
    }

    fn notice(&mut self, event: Event) {
        if self.unread.len() < MOST_UNREAD && !self.unread.contains(&event) {
            self.unread.push(event);
        }
    }
}

/// Blows, deaths and ruins near a champion become events for it to appraise when it next thinks.
pub(super) fn witness(colony: ReadColony, facts: Res<Facts>, units: Query<&Unit>, mut champions: Query<&mut Champion>) {
    let colony = colony.get();
    for &fact in facts.iter() {
        let (action, victim, side, cell, by, striker) = match fact {
            Fact::UnitHit { unit, team, cell, blow } if champions.iter().any(|champion| champion.unit == unit) => {
                let striker = if let Weapon::Sword(id) = blow.weapon { Some(id) } else { None };
                ("hit", Some(unit), team, cell, blow.team, striker)
            }
            Fact::UnitDied { unit, team, cell, by: Some(by), .. } => ("kill", Some(unit), team, cell, by, None),
            Fact::BuildingFell { team, kind, rect, by: Some(by), .. } if kind != BuildingKind::Wall => {
                ("raze", None, team, rect.corner, by, None)
            }
            _ => continue,
        };
        let is_near = |champion: &Champion| {
            units
                .get(colony.entities.unit(champion.unit))
                .is_ok_and(|unit| colony.torus.distance(unit.cell, cell) <= NOTICE.into())
        };
        let name_of = |is_it: &dyn Fn(&Champion) -> bool| {
            champions.iter().filter(|it| is_it(it)).map(|it| it.mind.name().to_owned()).min()
        };
        // Whatever a champion's side kills or razes before its eyes is laid at its door.
        let doer = name_of(&|it| if action == "hit" { Some(it.unit) == striker } else { it.team == by && is_near(it) });
        let sufferer = name_of(&|it| Some(it.unit) == victim);
        for mut champion in champions.iter_mut().filter(|champion| is_near(champion)) {
            let team = &colony.teams[champion.team];
            let stranger = |side: TeamId| if team.is_enemy(side) { "enemy" } else { "friend" };
            let target = match (&sufferer, action) {
                (Some(name), _) => name,
                (None, "raze") if team.is_enemy(side) => "enemy town",
                (None, "raze") => "town",
                (None, _) => stranger(side),
            };
            let blamed = doer.clone().or_else(|| champion.rival.clone());
            if let Some(rival) = blamed.filter(|_| action == "kill" && !team.is_enemy(side)) {
                *champion.grudges.entry(rival).or_default() += 1;
            }
            if let Some(rival) = sufferer.as_ref().filter(|_| action == "kill") {
                champion.grudges.remove(rival);
            }
            if let Some(promise) = champion.mind.promise.as_mut() {
                promise.has_razed |= action == "raze" && team.is_enemy(side);
                promise.has_killed |= action == "kill" && team.is_enemy(side);
                promise.has_lost |= action == "kill" && side == team.id;
            }
            champion.notice(Event::new(doer.as_deref().unwrap_or(stranger(by)), action, target));
        }
    }
}
