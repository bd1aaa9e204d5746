//! Where a request would take a champion, and what its team knows to be waiting there.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::perception::{NOTICE, THERE};
use super::{Champion, champions_of};
use crate::base::{Bits, Cell};
use crate::colony::{BuildingKind, Colony, FieldPool, FlowField, Occupant, Team, Unit, UnitKind};
use crate::emotion::Groups;
use crate::language::SpeechAct;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Errand {
    /// `None` if it knows of nowhere to go.
    pub place: Option<Cell>,
    /// The champion that it hunts.
    pub quarry: Option<String>,
    /// The warriors that it may add to its band.
    pub(super) extra: u32,
    /// The rest is how things stood when it was asked: the enemy's strength there, its own band with itself, and
    /// the team's other warriors.
    pub(super) guards: u32,
    pub(super) band: u32,
    pub(super) spare: u32,
    pub(super) has_road: bool,
}

impl Errand {
    /// With nothing `pointed` at, it takes the place that the request most likely means. Its `words` may name a rival.
    pub(super) fn survey(
        world: &World,
        champion: &Champion,
        (act, words): (SpeechAct, &str),
        pointed: Option<Cell>,
    ) -> Self {
        let colony @ Colony { torus, entities, .. } = Colony::of(world);
        let body = |it: &Champion| world.get::<Unit>(entities.unit(it.unit));
        let (Some(unit), team, places) = (body(champion), &colony.teams[champion.team], champion.landmarks) else {
            return Self::default();
        };
        let (pointed, distance) = (pointed.filter(|&cell| torus.holds(cell)), |cell| torus.distance(unit.cell, cell));
        let rivals = champions_of(world).into_iter().filter_map(|(_, it)| Some((it.mind.name(), body(it)?)));
        let seen = rivals.filter(|(_, it)| team.fights(it.team) && team.view.visible.get(it.cell));
        let quarry = seen.min_by_key(|(name, it)| {
            (
                !words.to_lowercase().contains(&name.to_lowercase()),
                torus.distance(pointed.unwrap_or(unit.cell), it.cell),
            )
        });
        let quarry = quarry.filter(|_| act == SpeechAct::Hunt);
        let place = match act {
            SpeechAct::Hunt => quarry.map(|(_, it)| it.cell).or(pointed).or(places.rival),
            _ if pointed.is_some() => pointed,
            SpeechAct::Raid | SpeechAct::FightBack => places.fields.or_else(|| {
                let known = team.view.sightings.values().filter(|it| team.fights(it.team));
                known.map(|it| it.rect.corner).min_by_key(|&cell| distance(cell))
            }),
            SpeechAct::Rally => {
                let own = world.resource::<Groups>().all.iter().filter(|group| group.team == team.id);
                Some(own.max_by_key(|group| (group.banner, group.size)).map_or(unit.cell, |group| group.cell))
            }
            SpeechAct::DefendTown => team.alarms.first().copied().or(Some(places.home)),
            SpeechAct::RunAway => Some(places.home),
            _ => Some(unit.cell),
        };
        let band = champion.band.len() as u32 + 1;
        Self {
            place,
            quarry: quarry.map(|(name, _)| name.to_owned()),
            extra: 0,
            guards: place.map_or(0, |place| guards_at(colony, team, place)),
            band,
            spare: team.tally.count(UnitKind::Warrior).saturating_sub(band),
            has_road: place.is_some_and(|place| has_road(colony, unit, place)),
        }
    }
}

/// In warriors: the enemies that a team sees around a place, and the towers that it knows of there.
pub(super) fn guards_at(colony: Colony, team: &Team, place: Cell) -> u32 {
    let Colony { torus, occupancy, rules, .. } = colony;
    let is_a_guard = |&cell: &Cell| {
        matches!(occupancy.at(cell), Occupant::Unit { team: owner, kind: UnitKind::Warrior, .. } if team.fights(owner))
            && team.view.visible.get(cell)
    };
    let warriors = occupancy.armed().cells_in(torus.grow(place.into(), NOTICE + 1)).filter(is_a_guard).count();
    let towers = team.view.sightings.values().filter(|it| {
        it.kind == BuildingKind::Tower && it.finished && torus.distance(it.rect.corner, place) <= NOTICE.into()
    });
    warriors as u32 + towers.count() as u32 * u32::from(rules.combat.tower_counts_as)
}

/// Ground that its team has not seen is taken to be open.
fn has_road(colony: Colony, unit: &Unit, place: Cell) -> bool {
    let (Colony { torus, land, .. }, mut pool) = (colony, FieldPool::default());
    let mut blocked = land.covered().clone();
    if !unit.swims() {
        blocked.add(land.water());
    }
    blocked.keep(&colony.teams[unit.team].view.known);
    let (mut open, mut flood) = (Bits::empty(torus), FlowField::new(torus));
    open.fill_all();
    open.remove(&blocked);
    flood.sow(torus.grow(place.into(), THERE - 1), |_| u64::MAX, &mut pool);
    while !flood.has_reached(unit.cell) && flood.spread(&open, &mut pool) {}
    flood.has_reached(unit.cell)
}
