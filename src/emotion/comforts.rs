//! The ground on which each team's buildings comfort its units.

use std::ops::Index;

use bevy_ecs::prelude::*;

use crate::base::{Bits, Rect, TeamId};
use crate::colony::{Building, BuildingKind, Employer, ReadColony};

/// How near a tower or hospital must be to comfort.
const SHELTER_REACH: u16 = 4;

/// It follows from the buildings, so it is not saved.
#[derive(Resource, Debug, Default)]
pub(super) struct Comforts {
    teams: Vec<TeamComforts>,
    /// What it was drawn from: the buildings, and a cairn's radius.
    drawn_from: (Vec<(TeamId, BuildingKind, Rect)>, u16),
}

#[derive(Debug)]
pub(super) struct TeamComforts {
    /// Near a tower or hospital.
    pub shelter: Bits,
    pub cairns: Bits,
}

impl Index<TeamId> for Comforts {
    type Output = TeamComforts;

    #[inline]
    fn index(&self, team: TeamId) -> &TeamComforts {
        &self.teams[team.index()]
    }
}

pub(super) fn draw_comforts(
    colony: ReadColony,
    buildings: Query<(&Employer, &Building)>,
    mut comforts: ResMut<Comforts>,
) {
    let colony = colony.get();
    let (torus, kinds) = (colony.torus, [BuildingKind::Tower, BuildingKind::Hospital, BuildingKind::Cairn]);
    let comforting = buildings.iter().filter(|(_, it)| kinds.into_iter().any(|kind| it.is_working(kind)));
    let now =
        (comforting.map(|(owner, it)| (owner.team, it.kind, it.rect)).collect(), colony.rules.levers.cairn_radius);
    if comforts.drawn_from == now && !comforts.teams.is_empty() {
        return;
    }
    let blank = |_| TeamComforts { shelter: Bits::empty(torus), cairns: Bits::empty(torus) };
    let mut teams: Vec<TeamComforts> = colony.teams.all().iter().map(blank).collect();
    for &(team, kind, rect) in &now.0 {
        let TeamComforts { shelter, cairns } = &mut teams[team.index()];
        match kind {
            BuildingKind::Cairn => torus.disc(rect.corner, now.1).for_each(|cell| cairns.set(cell, true)),
            _ => shelter.fill(torus.grow(rect, SHELTER_REACH)),
        }
    }
    *comforts = Comforts { teams, drawn_from: now };
}
