//! The picture of the world that long paths are found on.

use bevy_ecs::prelude::Resource as EcsResource;
use serde::{Deserialize, Serialize};

use crate::base::{Bits, Cell, Rect, TeamId, Torus};
use crate::colony::{AreaKind, Crowd, Land, Teams};
use crate::map::Resource;

/// How far around a shunned cell a worker leaves resources alone.
pub const SHUN_RADIUS: u16 = 5;

/// Somewhere that a ground unit can be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Beside(Rect),
    Disc {
        centre: Cell,
        radius: u16,
    },
    Source {
        resource: Resource,
        shunning: Option<Cell>,
    },
    /// `kinds` picks from `Resource::PLANTS`.
    Plants {
        centre: Cell,
        radius: u16,
        kinds: [bool; 3],
    },
    GuardArea,
    ClearingArea,
}

/// A copy of the obstacles and goals, redrawn every two seconds.
///
/// Every distance field follows from the chart alone. So a field can be dropped, or left half
/// done, with no effect on the match, and only the chart is saved.
#[derive(EcsResource, Clone, Debug, Serialize, Deserialize)]
pub struct Chart {
    ripe: Vec<Bits>,
    built: Bits,
    teams: Vec<TeamChart>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TeamChart {
    /// For walkers, then for swimmers.
    open: [Bits; 2],
    areas: [Bits; 3],
    visible: Bits,
}

impl Chart {
    pub(in crate::colony) fn new(torus: Torus, teams: usize) -> Self {
        let none = || Bits::empty(torus);
        let team = TeamChart { open: [none(), none()], areas: [none(), none(), none()], visible: none() };
        Self { ripe: vec![none(); Resource::ALL.len()], built: none(), teams: vec![team; teams] }
    }

    pub(super) fn redraw(&mut self, land: &Land, crowd: &Crowd, teams: &Teams) {
        Resource::ALL.into_iter().for_each(|resource| self.ripe[resource as usize].copy_from(land.ripe(resource)));
        self.built.copy_from(crowd.built());
        for (chart, team) in self.teams.iter_mut().zip(teams.all()) {
            let [walk, swim] = &mut chart.open;
            swim.fill_all();
            [land.covered(), crowd.built(), team.area(AreaKind::Forbid)].into_iter().for_each(|bits| swim.remove(bits));
            walk.copy_from(swim);
            walk.remove(land.water());
            AreaKind::ALL.into_iter().for_each(|kind| chart.areas[kind as usize].copy_from(team.area(kind)));
            chart.visible.copy_from(&team.view.visible);
        }
    }

    #[inline]
    pub(super) fn open(&self, team: TeamId, swims: bool) -> &Bits {
        &self.teams[team.index()].open[usize::from(swims)]
    }

    /// Marks a goal's cells in an empty set.
    pub(super) fn sow(&self, team: TeamId, swims: bool, goal: Goal, seeds: &mut Bits) {
        let (torus, chart) = (seeds.torus(), &self.teams[team.index()]);
        let area = |kind: AreaKind| &chart.areas[kind as usize];
        let ripe = |resource: Resource| &self.ripe[resource as usize];
        match goal {
            Goal::Beside(rect) => seeds.fill(rect),
            Goal::Disc { centre, radius } => {
                for cell in torus.disc(centre, radius) {
                    seeds.set(cell, self.open(team, swims).get(cell) || self.built.get(cell));
                }
            }
            Goal::Source { resource, shunning } => {
                seeds.add(ripe(resource));
                seeds.remove(area(AreaKind::Forbid));
                if resource.is_fruit() {
                    seeds.keep(&chart.visible);
                }
                shunning
                    .into_iter()
                    .flat_map(|centre| torus.disc(centre, SHUN_RADIUS))
                    .for_each(|cell| seeds.set(cell, false));
            }
            Goal::Plants { centre, radius, kinds } => {
                for (plant, _) in Resource::PLANTS.into_iter().zip(kinds).filter(|&(_, wanted)| wanted) {
                    let near = ripe(plant).cells_in(torus.grow(centre.into(), radius));
                    near.filter(|&cell| torus.in_disc(centre, radius, cell)).for_each(|cell| seeds.set(cell, true));
                }
                seeds.remove(area(AreaKind::Forbid));
            }
            Goal::GuardArea => {
                seeds.add(area(AreaKind::Guard));
                seeds.keep(self.open(team, swims));
            }
            Goal::ClearingArea => {
                Resource::PLANTS.into_iter().for_each(|plant| seeds.add(ripe(plant)));
                seeds.keep(area(AreaKind::Clear));
                seeds.remove(area(AreaKind::Forbid));
            }
        }
    }

    pub(in crate::colony) fn covers(&self, torus: Torus, teams: usize) -> bool {
        let of_teams = self.teams.iter().flat_map(|team| team.open.iter().chain(&team.areas).chain([&team.visible]));
        (self.ripe.len(), self.teams.len()) == (Resource::ALL.len(), teams)
            && self.ripe.iter().chain([&self.built]).chain(of_teams).all(|bits| bits.covers(torus))
    }
}
