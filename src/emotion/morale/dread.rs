//! Dread: where a team's units died or ran. It lasts for minutes.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::district::{District, SIDE};
use crate::base::{Cell, Milli, TICKS_PER_SECOND, TeamId, Tick, Torus, halve};
use crate::colony::{Building, BuildingKind, Employer, Land, Rules, Teams};
use crate::emotion::{FULL, TeamEmotionSettings};

pub const PERIOD: Tick = 2 * TICKS_PER_SECOND;
pub const DREAD_COLOUR: [u8; 3] = [70, 20, 40];
/// Less than this is forgotten.
const FAINTEST: i32 = 3000;
/// The seconds in which a cairn halves it.
const CAIRN_HALF_LIFE: u32 = 4;

/// For each team, from 0 to [`FULL`].
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dread(BTreeMap<TeamId, BTreeMap<District, i32>>);

impl Dread {
    #[inline]
    pub fn at(&self, team: TeamId, cell: Cell) -> i32 {
        self.0.get(&team).and_then(|places| places.get(&District::of(cell))).copied().unwrap_or(0)
    }

    /// The same, blended between districts, for showing.
    pub fn smoothly_at(&self, team: TeamId, torus: Torus, cell: Cell) -> i32 {
        let reach = i32::from(SIDE / 2);
        let corners = [(-reach, -reach), (reach - 1, -reach), (-reach, reach - 1), (reach - 1, reach - 1)];
        corners.into_iter().map(|offset| self.at(team, torus.shift(cell, offset))).sum::<i32>() / 4
    }

    /// The middle of each district that has any, with its level.
    pub fn places(&self, team: TeamId, torus: Torus) -> impl Iterator<Item = (Cell, i32)> {
        self.0.get(&team).into_iter().flatten().map(move |(district, &level)| (torus.centre(district.rect()), level))
    }

    /// The districts around get half as much.
    pub fn add(&mut self, team: TeamId, torus: Torus, cell: Cell, amount: Milli) {
        let (places, here) = (self.0.entry(team).or_default(), District::of(cell));
        for district in here.around(torus, 1) {
            let level = places.entry(district).or_default();
            *level = (*level + amount.0 as i32 / if district == here { 1 } else { 2 }).min(FULL);
        }
    }

    /// Brings the districts of these cells up to a level.
    pub fn raise(&mut self, team: TeamId, cells: impl Iterator<Item = Cell>, least: Milli) {
        let places = self.0.entry(team).or_default();
        for cell in cells {
            let level = places.entry(District::of(cell)).or_default();
            *level = (*level).max(least.0 as i32).min(FULL);
        }
    }

    pub(in crate::emotion) fn lies_within(&self, torus: Torus, teams: usize) -> bool {
        let fits =
            |(district, level): (&District, &i32)| torus.holds(district.rect().corner) && (0..=FULL).contains(level);
        self.0.iter().all(|(team, places)| team.index() < teams && places.iter().all(fits))
    }
}

/// It also tells the colony which ground each team's workers shun.
pub(in crate::emotion) fn fade_dread(
    (rules, land, team_settings): (Res<Rules>, Res<Land>, Res<TeamEmotionSettings>),
    mut dread: ResMut<Dread>,
    mut teams: ResMut<Teams>,
    buildings: Query<(&Employer, &Building)>,
) {
    let torus = land.torus();
    for (&team, places) in &mut dread.0 {
        let morale = &team_settings[team].morale;
        let cairns = buildings.iter().filter(|(owner, it)| owner.team == team && it.is_working(BuildingKind::Cairn));
        let cairns: Vec<Cell> = cairns.map(|(_, cairn)| cairn.rect.corner).collect();
        places.retain(|district, level| {
            let is_honoured =
                cairns.iter().any(|&it| torus.gap(it, district.rect()) <= rules.levers.cairn_radius.into());
            let half_life = if is_honoured { CAIRN_HALF_LIFE } else { morale.dread.half_life };
            *level = halve((*level).into(), PERIOD, half_life * TICKS_PER_SECOND) as i32;
            morale.enabled && *level >= FAINTEST
        });
        let shunned = places.iter().filter(|&(_, &level)| i64::from(level) > morale.dread.shunned.0);
        teams[team].shunned = shunned.map(|(district, _)| district.rect()).collect();
    }
}
