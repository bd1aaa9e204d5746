//! Starts from which a colony could not live, or could never meet the others.

use std::fmt::Display;

use enum_map::EnumMap;

use super::{Map, Resource, START_SIZE, Terrain};
use crate::base::{Cell, Grid, NEIGHBOURS, Rect};
use crate::files::FileError;

const INN_SIZE: u16 = 2;

/// The [`faults`] as an error about a file.
pub fn refuse_faults(map: &Map, file: impl Display) -> Result<(), FileError> {
    let faults = faults(map);
    if faults.is_empty() { Ok(()) } else { Err(FileError::new(file, faults.join("; "))) }
}

/// A sentence for each fault. Starts are counted from 1, as they are drawn.
pub fn faults(map: &Map) -> Vec<String> {
    placed_faults(map).into_iter().map(|(_, fault)| fault).collect()
}

/// The same, each with its start.
pub fn placed_faults(map: &Map) -> Vec<(Cell, String)> {
    let (on_foot, with_work) = (Regions::on_foot(map), Regions::with_work(map));
    let prospects = prospects(map, &on_foot);
    let lands: Vec<Vec<usize>> = map.starts.iter().map(|&start| with_work.around(start)).collect();
    let meet = |a: usize, b: usize| lands[a].iter().any(|region| lands[b].contains(region));
    // The blame goes to those cut off from the largest group, and the first start settles a tie.
    let all = 0..map.starts.len();
    let hub = all.clone().rev().max_by_key(|&a| all.clone().filter(|&b| meet(a, b)).count()).unwrap_or(0);

    let mut faults = Vec::new();
    for (index, &start) in map.starts.iter().enumerate() {
        let mut report =
            |fault: &str| faults.push((start, format!("start {} at ({}, {}) {fault}", index + 1, start.x, start.y)));
        if !map.fits_swarm(start) {
            report(&format!("is unbuildable: its swarm needs {START_SIZE}x{START_SIZE} clear grass"));
            continue;
        }
        let home = on_foot.around(start);
        if !home.iter().any(|&region| prospects[region].inn) {
            report("is unbuildable: there is no room for an inn within reach on foot");
        }
        for resource in [Resource::Wheat, Resource::Wood] {
            if !home.iter().any(|&region| prospects[region].resources[resource]) {
                report(&format!("is unbuildable: no {} can be reached on foot", resource.name()));
            }
        }
        if index != hub && !meet(index, hub) {
            report(&format!("is unreachable from start {}, even by swimming and clearing plants", hub + 1));
        }
    }
    faults
}

/// What a region offers to those who stand in it.
#[derive(Clone, Default)]
struct Prospect {
    inn: bool,
    resources: EnumMap<Resource, bool>,
}

fn prospects(map: &Map, regions: &Regions) -> Vec<Prospect> {
    let torus = map.torus();
    let mut prospects = vec![Prospect::default(); regions.count];
    for (cell, region) in torus.cells().filter_map(|cell| Some((cell, regions.of(cell)?))) {
        let prospect = &mut prospects[region];
        let is_free = |cell| map.is_clear(cell) && regions.of(cell).is_some();
        prospect.inn = prospect.inn || torus.cells_in(Rect::new(cell, INN_SIZE)).all(is_free);
        for deposit in NEIGHBOURS.into_iter().filter_map(|step| map.deposits[torus.shift(cell, step)]) {
            prospect.resources[deposit.resource] = true;
        }
    }
    prospects
}

/// The parts into which obstacles cut a map.
pub(super) struct Regions {
    labels: Grid<Option<u32>>,
    count: usize,
}

impl Regions {
    /// Where a new colony's units can go.
    pub fn on_foot(map: &Map) -> Self {
        let mut open =
            Grid::from_fn(map.torus(), |cell| map.terrain[cell] != Terrain::Water && map.deposits[cell].is_none());
        for cell in map.starts.iter().flat_map(|&start| map.torus().cells_in(Rect::new(start, START_SIZE))) {
            open[cell] = false;
        }
        Self::find(&open)
    }

    /// Where they can go once they swim, and clear away what can be cleared.
    fn with_work(map: &Map) -> Self {
        let yields = |cell: Cell| map.deposits[cell].is_none_or(|deposit| Resource::PLANTS.contains(&deposit.resource));
        Self::find(&Grid::from_fn(map.torus(), yields))
    }

    fn find(open: &Grid<bool>) -> Self {
        let torus = open.torus();
        let mut labels = Grid::filled(torus, None);
        let (mut count, mut waiting) = (0, Vec::new());
        for seed in torus.cells() {
            if !open[seed] || labels[seed].is_some() {
                continue;
            }
            labels[seed] = Some(count);
            waiting.push(seed);
            while let Some(cell) = waiting.pop() {
                for next in NEIGHBOURS.map(|step| torus.shift(cell, step)) {
                    if open[next] && labels[next].is_none() {
                        labels[next] = Some(count);
                        waiting.push(next);
                    }
                }
            }
            count += 1;
        }
        Self { labels, count: count as usize }
    }

    pub fn of(&self, cell: Cell) -> Option<usize> {
        self.labels[cell].map(|label| label as usize)
    }

    /// Those that touch a start's swarm.
    pub fn around(&self, start: Cell) -> Vec<usize> {
        let beside = self.labels.torus().ring(Rect::new(start, START_SIZE), 1);
        let mut regions: Vec<usize> = beside.filter_map(|cell| self.of(cell)).collect();
        regions.sort_unstable();
        regions.dedup();
        regions
    }
}
