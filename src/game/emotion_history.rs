//! Where fear and frustration gathered over a whole match.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{Cell, Grid, Torus};
use crate::colony::Unit;
use crate::emotion::{Fear, Frustration};

/// The side of a patch, in cells.
const PATCH: u16 = 2;

/// For each patch of ground, what the units of all teams felt on it: points times seconds.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct EmotionHistory {
    fear: Grid<u32>,
    frustration: Grid<u32>,
    peaks: (u32, u32),
}

impl EmotionHistory {
    pub(super) fn new(torus: Torus) -> Self {
        let none = Grid::filled(patches(torus), 0);
        Self { fear: none.clone(), frustration: none, peaks: (0, 0) }
    }

    pub(super) fn covers(&self, torus: Torus) -> bool {
        self.fear.covers(patches(torus)) && self.frustration.covers(patches(torus))
    }

    pub fn fear(&self, cell: Cell) -> u32 {
        self.fear[patch_of(cell)]
    }

    pub fn frustration(&self, cell: Cell) -> u32 {
        self.frustration[patch_of(cell)]
    }

    /// The most fear, and the most frustration, of any patch.
    pub fn peaks(&self) -> (u32, u32) {
        self.peaks
    }
}

fn patches(torus: Torus) -> Torus {
    Torus::new(torus.width.div_ceil(PATCH), torus.height.div_ceil(PATCH))
}

fn patch_of(cell: Cell) -> Cell {
    Cell::new(cell.x / PATCH, cell.y / PATCH)
}

/// Once a second.
pub(super) fn record_emotions(mut emotion_history: ResMut<EmotionHistory>, units: Query<(&Fear, &Frustration, &Unit)>) {
    let EmotionHistory { fear: fears, frustration: jams, peaks } = &mut *emotion_history;
    for (fear, frustration, unit) in &units {
        if fear.level | frustration.level == 0 || unit.indoors.is_some() {
            continue;
        }
        let add = |sums: &mut Grid<u32>, peak: &mut u32, level: i32| {
            let sum = &mut sums[patch_of(unit.cell)];
            *sum = sum.saturating_add(level as u32 / 1000);
            *peak = (*sum).max(*peak);
        };
        add(fears, &mut peaks.0, fear.level);
        add(jams, &mut peaks.1, frustration.level);
    }
}
