//! The picture of the world that long paths are found on.

use bevy_ecs::prelude::Resource as EcsResource;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{FieldPool, FlowField, Frame};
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
    #[serde(default)]
    wariness: Option<Wariness>,
    areas: EnumMap<AreaKind, Bits>,
    visible: Bits,
}

/// For a team whose workers shun any ground.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Wariness {
    shunned: Bits,
    /// The open ground without it.
    open: [Bits; 2],
}

impl NavGrid {
    pub(in crate::colony) fn new(torus: Torus, teams: usize) -> Self {
        let none = || Bits::empty(torus);
        let team = TeamNavGrid {
            open: [none(), none()],
            wariness: None,
            areas: EnumMap::from_fn(|_| none()),
            visible: none(),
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
            nav_grid.wariness = (!team.shunned.is_empty()).then(|| {
                let mut shunned = Bits::empty(land.torus());
                team.shunned.iter().for_each(|&rect| shunned.fill(rect));
                let mut open = nav_grid.open.clone();
                open.iter_mut().for_each(|open| open.remove(&shunned));
                Wariness { shunned, open }
            });
            AreaKind::ALL.into_iter().for_each(|kind| nav_grid.areas[kind].copy_from(team.area(kind)));
            nav_grid.visible.copy_from(&team.view.visible);
        }
    }

    #[inline]
    pub(super) fn open(&self, Walker { team, swims, is_wary }: Walker) -> &Bits {
        let own = &self.teams[team.index()];
        &own.wariness.as_ref().filter(|_| is_wary).map_or(&own.open, |it| &it.open)[usize::from(swims)]
    }

    /// Whether a wary walker's way could differ from another's, and it is not on shunned ground already.
    #[inline]
    pub(super) fn can_be_wary(&self, walker: Walker, here: Cell, goal: Destination) -> bool {
        let Some(wariness) = &self.teams[walker.team.index()].wariness else { return false };
        let wary = &wariness.open[usize::from(walker.swims)];
        wary.get(here)
            && match goal {
                Destination::Beside(rect) => wary.any_in(self.torus().grow(rect, 1)),
                Destination::Source { .. } => true,
                _ => false,
            }
    }

    /// False if a goal is an area that the team has not painted.
    pub(super) fn may_exist(&self, team: TeamId, goal: Destination) -> bool {
        let areas = &self.teams[team.index()].areas;
        match goal {
            Destination::GuardArea => !areas[AreaKind::Guard].is_empty(),
            Destination::ClearingArea => !areas[AreaKind::Clear].is_empty(),
            _ => true,
        }
    }

    #[inline]
    pub(super) fn torus(&self) -> Torus {
        self.built.torus()
    }

    /// A new field whose seeds are a goal's cells.
    pub(super) fn sow(&self, walker: Walker, goal: Destination, frame: Frame, field_pool: &mut FieldPool) -> FlowField {
        let (torus, own, open) = (frame.torus, &self.teams[walker.team.index()], self.open(walker));
        let word = |bits: &Bits, at: usize| frame.word(bits, at);
        let allowed = |resource: Resource, at| match word(&self.ripe[resource], at) {
            0 => 0,
            ripe => ripe & !word(&own.areas[AreaKind::Forbid], at),
        };
        let plants = |kinds: [bool; 3], at| {
            let wanted = Resource::PLANTS.into_iter().zip(kinds).filter(|&(_, is_wanted)| is_wanted);
            wanted.fold(0, |all, (plant, _)| all | allowed(plant, at))
        };
        let within = |area: AreaKind, at, members: &dyn Fn() -> u64| match word(&own.areas[area], at) {
            0 => 0,
            painted => painted & members(),
        };
        // A window holds the goal that it was made for.
        let inward = |cell: Cell| frame.inward(cell).unwrap_or_default();
        let (mut field, everywhere) =
            (FlowField::new(torus), Rect::new(Cell::default(), torus.width.max(torus.height)));
        match goal {
            Destination::Beside(rect) => field.sow(Rect::new(inward(rect.corner), rect.size), |_| u64::MAX, field_pool),
            Destination::Disc { centre, radius } => {
                field.sow_disc(inward(centre), radius, |at| word(open, at) | word(&self.built, at), field_pool);
            }
            Destination::Source { resource, shunning } => {
                let shunned = own.wariness.as_ref().filter(|_| walker.is_wary).map(|it| &it.shunned);
                let sources = |at| {
                    let seen = if resource.is_fruit() { word(&own.visible, at) } else { u64::MAX };
                    allowed(resource, at) & seen & !shunned.map_or(0, |shunned| word(shunned, at))
                };
                let around = shunning.filter(|_| frame.corner.is_none());
                field.sow(around.map_or(everywhere, |it| torus.grow(it.into(), DETOUR_RADIUS)), sources, field_pool);
                let left_alone = shunning.into_iter().flat_map(|centre| self.torus().disc(centre, SHUN_RADIUS));
                left_alone.filter_map(|cell| frame.inward(cell)).for_each(|cell| field.weed(cell));
            }
            Destination::Plants { centre, radius, kinds } => {
                field.sow_disc(inward(centre), radius, |at| plants(kinds, at), field_pool);
            }
            Destination::GuardArea => {
                field.sow(everywhere, |at| within(AreaKind::Guard, at, &|| word(open, at)), field_pool);
            }
            Destination::ClearingArea => {
                field.sow(everywhere, |at| within(AreaKind::Clear, at, &|| plants([true; 3], at)), field_pool);
            }
        }
        field
    }

    pub(in crate::colony) fn covers(&self, torus: Torus, teams: usize) -> bool {
        let of_teams = self.teams.iter().flat_map(|team| {
            let wary = team.wariness.iter().flat_map(|it| it.open.iter().chain([&it.shunned]));
            team.open.iter().chain(wary).chain(team.areas.values()).chain([&team.visible])
        });
        self.teams.len() == teams
            && self.ripe.values().chain([&self.built]).chain(of_teams).all(|bits| bits.covers(torus))
    }
}
