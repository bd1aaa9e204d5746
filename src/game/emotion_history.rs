//! Where each emotion gathered over a whole match.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{Cell, Grid, Torus};
use crate::colony::{Colony, ReadColony, Unit};
use crate::emotion::{Levels, TeamEmotionSettings};

/// The side of a patch, in cells.
const PATCH: u16 = 2;
/// Later ones are not recorded.
const MOST_NAMES: usize = 16;

/// By the emotions' names. One that nobody has felt has no entry.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct EmotionHistory(BTreeMap<String, Gathered>);

/// For each patch of ground, how far from rest the units of all teams were on it: points times seconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gathered {
    sums: Grid<u32>,
    /// The most of any patch.
    pub peak: u32,
}

impl EmotionHistory {
    pub(super) fn covers(&self, torus: Torus) -> bool {
        self.0.values().all(|it| it.sums.covers(patches(torus)))
    }

    pub fn of(&self, emotion: &str) -> Option<&Gathered> {
        self.0.get(emotion)
    }

    fn add(&mut self, emotion: &str, torus: Torus, places: &[(Cell, u32)]) {
        if !places.is_empty() && self.0.len() < MOST_NAMES && !self.0.contains_key(emotion) {
            self.0.insert(emotion.to_owned(), Gathered { sums: Grid::filled(patches(torus), 0), peak: 0 });
        }
        let Some(Gathered { sums, peak }) = self.0.get_mut(emotion) else { return };
        for &(cell, points) in places {
            let sum = &mut sums[patch_of(cell)];
            *sum = sum.saturating_add(points);
            *peak = (*sum).max(*peak);
        }
    }
}

impl Gathered {
    pub fn at(&self, cell: Cell) -> u32 {
        self.sums[patch_of(cell)]
    }
}

fn patches(torus: Torus) -> Torus {
    Torus::new(torus.width.div_ceil(PATCH), torus.height.div_ceil(PATCH))
}

fn patch_of(cell: Cell) -> Cell {
    Cell::new(cell.x / PATCH, cell.y / PATCH)
}

/// Once a second. The teams go in order, so that the same names are left out however the units are stored.
pub(super) fn record_emotions(
    colony: ReadColony,
    team_settings: Res<TeamEmotionSettings>,
    mut history: ResMut<EmotionHistory>,
    units: Query<(&Unit, Levels)>,
) {
    let Colony { torus, teams, .. } = colony.get();
    let mut felt: Vec<Vec<_>> =
        teams.all().iter().map(|team| team_settings[team.id].all().map(|it| (it, Vec::new())).collect()).collect();
    for (unit, levels) in units.iter().filter(|(unit, _)| unit.indoors.is_none()) {
        for (emotion, places) in &mut felt[unit.team.index()] {
            let points = emotion.level(levels).abs_diff(emotion.rest()) / 1000;
            places.extend((points > 0).then_some((unit.cell, points)));
        }
    }
    for (emotion, places) in felt.into_iter().flatten() {
        history.add(emotion.name, torus, &places);
    }
}
