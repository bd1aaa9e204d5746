//! Finding the way: shared flow fields for long trips, and a small search for short ones.

mod flow_field;
mod frame;
mod nav_grid;
mod nearby;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;

pub use flow_field::{Directions, FieldPool, FlowField};
pub use nav_grid::{Destination, NavGrid, SHUN_RADIUS};
pub(super) use nearby::first_steps;

use self::frame::{Frame, WINDOWS};
use self::nav_grid::Walker;
use super::{Land, Occupancy, Teams, Unit, UnitKind};
use crate::base::{Bits, Cell, Clock, MAX_TEAMS, NEIGHBOURS, TeamId, Tick};

const CHART_PERIOD: Tick = 50;
/// The most steps that a worker takes to a source outside the ground that it shuns.
const WARY_REACH: u32 = 21;
/// While a team's fields of one size take more than this, the one that has gone unused for longest is dropped.
const MEMORY_BUDGET: usize = 32 << 20;

/// The flow fields made since the navigation grid was updated.
#[derive(Resource, Debug, Default)]
pub(super) struct FlowFields([TeamFields; MAX_TEAMS]);

#[derive(Debug, Default)]
struct TeamFields {
    whole: Cache,
    windows: [Cache; WINDOWS.len()],
    /// Whether each goal that is an area exists, once that has been asked.
    areas: [Option<bool>; 2],
}

/// Fields of one size.
#[derive(Debug, Default)]
struct Cache {
    /// By the corner of the window too.
    fields: FxHashMap<(Walker, Destination, Option<Cell>), Cached>,
    field_pool: FieldPool,
    uses: u64,
}

#[derive(Debug)]
struct Cached {
    flow_field: FlowField,
    /// For a window, its part of the open ground.
    open: Option<Bits>,
    last_use: u64,
}

/// A goal's field, and the cell of it at which a unit joins.
struct Way<'a> {
    flow_field: &'a FlowField,
    frame: Frame,
    from: Cell,
}

#[derive(SystemParam)]
pub(super) struct AllPaths<'w> {
    nav_grid: Res<'w, NavGrid>,
    fields: ResMut<'w, FlowFields>,
}

/// One team's. No two teams share a field, so each can find its ways on a thread of its own.
pub(super) struct Paths<'a> {
    nav_grid: &'a NavGrid,
    fields: &'a mut TeamFields,
}

impl AllPaths<'_> {
    #[inline]
    pub fn of(&mut self, team: TeamId) -> Paths<'_> {
        Paths { nav_grid: &self.nav_grid, fields: &mut self.fields.0[team.index()] }
    }

    /// In the order of the teams.
    pub fn each(&mut self) -> impl Iterator<Item = Paths<'_>> {
        let nav_grid = &*self.nav_grid;
        self.fields.0.iter_mut().map(move |fields| Paths { nav_grid, fields })
    }
}

pub(super) fn is_redrawn(clock: Res<Clock>) -> bool {
    clock.tick % CHART_PERIOD == 1
}

pub(super) fn redraw_nav_grid(
    (land, occupancy, teams): (Res<Land>, Res<Occupancy>, Res<Teams>),
    mut nav_grid: ResMut<NavGrid>,
    mut fields: ResMut<FlowFields>,
) {
    nav_grid.redraw(&land, &occupancy, &teams);
    for TeamFields { whole, windows, areas } in &mut fields.0 {
        *areas = [None; 2];
        for Cache { fields, field_pool, .. } in windows.iter_mut().chain([whole]) {
            fields.drain().for_each(|(_, it)| field_pool.take_back(it.flow_field));
        }
    }
}

impl Paths<'_> {
    pub fn reaches(&mut self, unit: &Unit, goal: Destination) -> bool {
        self.follow(unit, goal, u32::MAX, |_| Some(())).is_some()
    }

    /// `None` if it is more than `limit`.
    pub fn steps(&mut self, unit: &Unit, goal: Destination, limit: u32) -> Option<u32> {
        self.follow(unit, goal, limit, |way| way.steps(limit))
    }

    /// The cell of the goal that lies nearest, if that is no more than `limit` steps away.
    pub fn nearest(&mut self, unit: &Unit, goal: Destination, limit: u32) -> Option<Cell> {
        self.follow(unit, goal, limit, |way| {
            let (steps, end) = (1..=limit + 1).zip(way.flow_field.descent(way.from)).last()?;
            (steps <= limit).then(|| way.frame.outward(end))
        })
    }

    pub fn ways(&mut self, unit: &Unit, goal: Destination) -> Option<Directions> {
        let torus = self.nav_grid.torus();
        self.follow(unit, goal, u32::MAX, |way| match torus.offset(unit.cell, way.frame.outward(way.from)) {
            (0, 0) => Some(way.flow_field.ways(way.from)),
            step => Some(Directions { nearer: 1 << NEIGHBOURS.iter().position(|&it| it == step)?, level: 0 }),
        })
    }

    /// A worker goes round what it shuns, if it can. `read` may be given a way that is longer than `limit`.
    #[inline]
    fn follow<T>(&mut self, unit: &Unit, goal: Destination, limit: u32, read: impl Fn(Way) -> Option<T>) -> Option<T> {
        let plain = Walker { team: unit.team, swims: unit.swims(), is_wary: false };
        if unit.kind == UnitKind::Worker && self.nav_grid.can_be_wary(plain, unit.cell, goal) {
            let is_source = matches!(goal, Destination::Source { .. });
            let way = self.find(
                Walker { is_wary: true, ..plain },
                unit.cell,
                goal,
                if is_source { WARY_REACH } else { u32::MAX },
            );
            if let Some(way) = way.filter(|way| !is_source || way.steps(WARY_REACH).is_some()) {
                return read(way);
            }
        }
        read(self.find(plain, unit.cell, goal, limit)?)
    }

    fn find(&mut self, walker: Walker, from: Cell, goal: Destination, limit: u32) -> Option<Way<'_>> {
        let (nav_grid, TeamFields { whole, windows, areas }) = (self.nav_grid, &mut *self.fields);
        if let Destination::GuardArea | Destination::ClearingArea = goal {
            let exists = &mut areas[usize::from(goal == Destination::GuardArea)];
            exists.get_or_insert_with(|| nav_grid.may_exist(walker.team, goal)).then_some(())?;
        }
        for (cache, side) in windows.iter_mut().zip(WINDOWS) {
            let Some(frame) = Frame::window(nav_grid.torus(), side, from, goal) else { continue };
            let way = cache.join(nav_grid, (walker, goal, frame), from, limit);
            if way.is_some() || limit <= frame.depth {
                return way;
            }
        }
        whole.join(nav_grid, (walker, goal, Frame::whole(nav_grid.torus())), from, limit)
    }
}

impl Way<'_> {
    fn steps(&self, limit: u32) -> Option<u32> {
        Some(self.flow_field.descent(self.from).take((limit as usize).saturating_add(1)).count() as u32)
            .filter(|&it| it <= limit)
    }
}

impl Cache {
    #[inline]
    fn trim(&mut self) {
        while self.field_pool.lent_bytes() > MEMORY_BUDGET
            && let Some((&stalest, _)) = self.fields.iter().min_by_key(|(_, it)| it.last_use)
            && let Some(it) = self.fields.remove(&stalest)
        {
            self.field_pool.take_back(it.flow_field);
        }
    }

    /// A unit joins at its own cell or, if that was an obstacle when the navigation grid was updated, the best beside it.
    fn join(
        &mut self,
        nav_grid: &NavGrid,
        (walker, goal, frame): (Walker, Destination, Frame),
        from: Cell,
        limit: u32,
    ) -> Option<Way<'_>> {
        self.trim();
        let Self { fields, field_pool, uses } = self;
        let Cached { flow_field, open, last_use } = fields.entry((walker, goal, frame.corner)).or_insert_with(|| {
            let flow_field = nav_grid.sow(walker, goal, frame, field_pool);
            Cached { flow_field, open: frame.crop(nav_grid.open(walker)), last_use: 0 }
        });
        *uses += 1;
        *last_use = *uses;
        let is_open = nav_grid.open(walker).get(from);
        let (open, from) = (open.as_ref().unwrap_or(nav_grid.open(walker)), frame.inward(from)?);
        let limit = limit.min(frame.depth);
        if is_open {
            return flow_field.reach(open, from, limit, field_pool).then_some(Way { flow_field, frame, from });
        }
        let beside = NEIGHBOURS.into_iter().map(|step| frame.torus.shift(from, step)).filter(|&cell| open.get(cell));
        let mut steps_from =
            |cell| flow_field.reach(open, cell, limit, field_pool).then(|| flow_field.descent(cell).count());
        let (.., from) = beside.filter_map(|cell| Some((steps_from(cell)?, frame.outward(cell), cell))).min()?;
        Some(Way { flow_field, frame, from })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Dice, Purpose, Rect, TeamSet, Torus};
    use crate::colony::{Rules, set_up};
    use crate::files::{FileKind, Library};
    use crate::map::{Deposit, Map, Resource};

    #[test]
    fn a_window_gives_the_ways_that_the_whole_map_would() {
        let (torus, mut dice) = (Torus::new(500, 450), Dice::new(Clock { seed: 1, tick: 0 }, 0, Purpose::Mapmaking));
        let mut map = Map { starts: vec![Cell::new(250, 250)], ..Map::meadow(torus) };
        for cell in torus.cells().filter(|&cell| torus.distance(cell, Cell::new(250, 250)) > 9) {
            let resource = if dice.one_in(1000) { Resource::Stone } else { Resource::Wood };
            map.deposits[cell] = dice.one_in(3).then_some(Deposit { resource, amount: 1 });
        }
        let mut app = bevy_app::App::empty();
        let world = app.add_plugins((crate::base::TickSchedule::plugin, crate::colony::plugin)).world_mut();
        let rules: Rules = Library::BUILT_IN.source(FileKind::Rules, "rules").unwrap().parse().unwrap();
        set_up(world, &map, rules, 1, &[TeamSet::from_iter([TeamId(0)])], TeamSet::default());
        world.run_system_cached(redraw_nav_grid).unwrap();
        let (nav_grid, walker) =
            (world.resource::<NavGrid>(), Walker { team: TeamId(0), swims: false, is_wary: false });
        let read = |way: Way| (way.frame.outward(way.from), way.steps(u32::MAX), way.flow_field.ways(way.from));
        for goal in [
            Destination::Beside(Rect::new(Cell::new(2, 447), 4)),
            Destination::Disc { centre: Cell::new(70, 100), radius: 6 },
            Destination::Source { resource: Resource::Stone, shunning: None },
        ] {
            for side in WINDOWS {
                let (mut whole, mut windows, mut answered) = (Cache::default(), Cache::default(), 0);
                for from in torus.cells().step_by(3) {
                    let frame = Frame::window(torus, side, from, goal);
                    let found =
                        frame.and_then(|it| windows.join(nav_grid, (walker, goal, it), from, u32::MAX).map(read));
                    let Some((cell, steps, ways)) = found else { continue };
                    let expected = whole.join(nav_grid, (walker, goal, Frame::whole(torus)), from, u32::MAX).map(read);
                    assert_eq!(Some((cell, steps, ways)), expected, "to {goal:?} from {from:?}");
                    answered += 1;
                }
                assert!(answered > 500, "{answered} to {goal:?}");
            }
        }
    }
}
