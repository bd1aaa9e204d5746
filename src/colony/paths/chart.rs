//! The picture of the world that long paths are found on.

use bevy_ecs::prelude::Resource as EcsResource;
use serde::{Deserialize, Serialize};

use super::{Flood, Reservoir};
use crate::base::{Bits, Cell, Rect, TeamId, Torus};
use crate::colony::{AreaKind, Crowd, Land, Teams};
use crate::map::Resource;

/// How far around a shunned cell a worker leaves resources alone.
pub const SHUN_RADIUS: u16 = 5;
/// How far from a shunned cell it looks for others.
const DETOUR_RADIUS: u16 = 31;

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

    #[inline]
    pub(super) fn torus(&self) -> Torus {
        self.built.torus()
    }

    /// Makes a goal's cells the seeds of a new flood.
    pub(super) fn sow(&self, team: TeamId, swims: bool, goal: Goal, flood: &mut Flood, reservoir: &mut Reservoir) {
        let (torus, chart, open) = (self.torus(), &self.teams[team.index()], self.open(team, swims).words());
        let [forbidden, guarded, to_clear] =
            [AreaKind::Forbid, AreaKind::Guard, AreaKind::Clear].map(|kind| chart.areas[kind as usize].words());
        let ripe = |resource: Resource| self.ripe[resource as usize].words();
        let plants = |kinds: [bool; 3]| {
            let [wood, wheat, algae] = Resource::PLANTS.map(ripe);
            let [if_wood, if_wheat, if_algae] = kinds.map(|wanted| u64::from(wanted).wrapping_neg());
            move |at: usize| (wood[at] & if_wood | wheat[at] & if_wheat | algae[at] & if_algae) & !forbidden[at]
        };
        let everywhere = Rect::new(Cell::default(), torus.width.max(torus.height));
        match goal {
            Goal::Beside(rect) => flood.sow(rect, |_| u64::MAX, reservoir),
            Goal::Disc { centre, radius } => {
                flood.sow_disc(centre, radius, |at| open[at] | self.built.words()[at], reservoir);
            }
            Goal::Source { resource, shunning } => {
                let (ripe, visible) = (ripe(resource), chart.visible.words());
                let unless_fruit = u64::from(!resource.is_fruit()).wrapping_neg();
                let within = shunning.map_or(everywhere, |cell| torus.grow(cell.into(), DETOUR_RADIUS));
                flood.sow(within, |at| ripe[at] & !forbidden[at] & (visible[at] | unless_fruit), reservoir);
                shunning
                    .into_iter()
                    .flat_map(|centre| torus.disc(centre, SHUN_RADIUS))
                    .for_each(|cell| flood.weed(cell));
            }
            Goal::Plants { centre, radius, kinds } => flood.sow_disc(centre, radius, plants(kinds), reservoir),
            Goal::GuardArea => flood.sow(everywhere, |at| guarded[at] & open[at], reservoir),
            Goal::ClearingArea => {
                let plants = plants([true; 3]);
                flood.sow(everywhere, |at| plants(at) & to_clear[at], reservoir);
            }
        }
    }

    pub(in crate::colony) fn covers(&self, torus: Torus, teams: usize) -> bool {
        let of_teams = self.teams.iter().flat_map(|team| team.open.iter().chain(&team.areas).chain([&team.visible]));
        (self.ripe.len(), self.teams.len()) == (Resource::ALL.len(), teams)
            && self.ripe.iter().chain([&self.built]).chain(of_teams).all(|bits| bits.covers(torus))
    }
}
