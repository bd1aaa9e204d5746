//! The picture of the world that long paths are found on.

use bevy_ecs::prelude::Resource as EcsResource;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{FieldPool, FlowField};
use crate::base::{Bits, Cell, Rect, TeamId, Torus};
use crate::colony::{AreaKind, Land, Occupancy, Teams};
use crate::map::Resource;

/// How far around a shunned cell a worker leaves resources alone.
pub const SHUN_RADIUS: u16 = 5;
/// How far from a shunned cell it looks for others.
const DETOUR_RADIUS: u16 = 31;

/// Somewhere that a ground unit can be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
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

/// All about a unit that its paths depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Walker {
    pub team: TeamId,
    pub swims: bool,
    /// It keeps off the ground that its team shuns.
    pub is_wary: bool,
}

/// A copy of the obstacles and goals, redrawn every two seconds.
///
/// Every flow field follows from this grid alone. So a field can be dropped, or left half
/// done, with no effect on the match, and only the grid is saved.
#[derive(EcsResource, Clone, Debug, Serialize, Deserialize)]
pub struct NavGrid {
    ripe: EnumMap<Resource, Bits>,
    built: Bits,
    teams: Vec<TeamNavGrid>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TeamNavGrid {
    /// For walkers, then for swimmers.
    open: [Bits; 2],
    /// The same without the ground that its workers shun, if there is any.
    #[serde(default)]
    wary: Option<[Bits; 2]>,
    areas: EnumMap<AreaKind, Bits>,
    visible: Bits,
    #[serde(default)]
    shunned: Vec<Rect>,
}

impl NavGrid {
    pub(in crate::colony) fn new(torus: Torus, teams: usize) -> Self {
        let none = || Bits::empty(torus);
        let team = TeamNavGrid {
            open: [none(), none()],
            wary: None,
            areas: EnumMap::from_fn(|_| none()),
            visible: none(),
            shunned: Vec::new(),
        };
        Self { ripe: EnumMap::from_fn(|_| none()), built: none(), teams: vec![team; teams] }
    }

    pub(super) fn redraw(&mut self, land: &Land, occupancy: &Occupancy, teams: &Teams) {
        Resource::ALL.into_iter().for_each(|resource| self.ripe[resource].copy_from(land.ripe(resource)));
        self.built.copy_from(occupancy.built());
        for (nav_grid, team) in self.teams.iter_mut().zip(teams.all()) {
            let [walk, swim] = &mut nav_grid.open;
            swim.fill_all();
            [land.covered(), occupancy.built(), team.area(AreaKind::Forbid)]
                .into_iter()
                .for_each(|bits| swim.remove(bits));
            walk.copy_from(swim);
            walk.remove(land.water());
            nav_grid.wary = (!team.shunned.is_empty()).then(|| {
                let mut shunned = Bits::empty(land.torus());
                team.shunned.iter().for_each(|&rect| shunned.fill(rect));
                nav_grid.open.clone().map(|mut open| {
                    open.remove(&shunned);
                    open
                })
            });
            nav_grid.shunned.clone_from(&team.shunned);
            AreaKind::ALL.into_iter().for_each(|kind| nav_grid.areas[kind].copy_from(team.area(kind)));
            nav_grid.visible.copy_from(&team.view.visible);
        }
    }

    #[inline]
    pub(super) fn open(&self, Walker { team, swims, is_wary }: Walker) -> &Bits {
        let own = &self.teams[team.index()];
        &own.wary.as_ref().filter(|_| is_wary).unwrap_or(&own.open)[usize::from(swims)]
    }

    /// Whether a wary walker's way could differ from another's, and it is not on shunned ground already.
    #[inline]
    pub(super) fn can_be_wary(&self, walker: Walker, here: Cell, goal: Destination) -> bool {
        let wary = self.open(Walker { is_wary: true, ..walker });
        self.teams[walker.team.index()].wary.is_some()
            && wary.get(here)
            && match goal {
                Destination::Beside(rect) => wary.any_in(self.torus().grow(rect, 1)),
                Destination::Source { .. } => true,
                _ => false,
            }
    }

    #[inline]
    pub(super) fn torus(&self) -> Torus {
        self.built.torus()
    }

    /// Makes a goal's cells the seeds of a new flood.
    pub(super) fn sow(
        &self,
        walker: Walker,
        goal: Destination,
        flow_field: &mut FlowField,
        field_pool: &mut FieldPool,
    ) {
        let (torus, nav_grid, open) = (self.torus(), &self.teams[walker.team.index()], self.open(walker).words());
        let [forbidden, guarded, to_clear] =
            [AreaKind::Forbid, AreaKind::Guard, AreaKind::Clear].map(|kind| nav_grid.areas[kind].words());
        let ripe = |resource: Resource| self.ripe[resource].words();
        let plants = |kinds: [bool; 3]| {
            let [wood, wheat, algae] = Resource::PLANTS.map(ripe);
            let [if_wood, if_wheat, if_algae] = kinds.map(|wanted| u64::from(wanted).wrapping_neg());
            move |at: usize| (wood[at] & if_wood | wheat[at] & if_wheat | algae[at] & if_algae) & !forbidden[at]
        };
        let everywhere = Rect::new(Cell::default(), torus.width.max(torus.height));
        match goal {
            Destination::Beside(rect) => flow_field.sow(rect, |_| u64::MAX, field_pool),
            Destination::Disc { centre, radius } => {
                flow_field.sow_disc(centre, radius, |at| open[at] | self.built.words()[at], field_pool);
            }
            Destination::Source { resource, shunning } => {
                let (ripe, visible) = (ripe(resource), nav_grid.visible.words());
                let unless_fruit = u64::from(!resource.is_fruit()).wrapping_neg();
                let within = shunning.map_or(everywhere, |cell| torus.grow(cell.into(), DETOUR_RADIUS));
                flow_field.sow(within, |at| ripe[at] & !forbidden[at] & (visible[at] | unless_fruit), field_pool);
                shunning
                    .into_iter()
                    .flat_map(|centre| torus.disc(centre, SHUN_RADIUS))
                    .chain(nav_grid.shunned.iter().filter(|_| walker.is_wary).flat_map(|&rect| torus.cells_in(rect)))
                    .for_each(|cell| flow_field.weed(cell));
            }
            Destination::Plants { centre, radius, kinds } => {
                flow_field.sow_disc(centre, radius, plants(kinds), field_pool)
            }
            Destination::GuardArea => flow_field.sow(everywhere, |at| guarded[at] & open[at], field_pool),
            Destination::ClearingArea => {
                let plants = plants([true; 3]);
                flow_field.sow(everywhere, |at| plants(at) & to_clear[at], field_pool);
            }
        }
    }

    pub(in crate::colony) fn covers(&self, torus: Torus, teams: usize) -> bool {
        let of_teams = self.teams.iter().flat_map(|team| {
            team.open.iter().chain(team.wary.iter().flatten()).chain(team.areas.values()).chain([&team.visible])
        });
        let mut shunned = self.teams.iter().flat_map(|team| &team.shunned);
        self.teams.len() == teams
            && shunned.all(|rect| torus.holds(rect.corner) && rect.size <= 8)
            && self.ripe.values().chain([&self.built]).chain(of_teams).all(|bits| bits.covers(torus))
    }
}
