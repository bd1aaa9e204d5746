//! The emotion maps: each team's fear and frustration, spread over the ground.

use std::ops::Index;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Fear, Frustration, Psyches};
use crate::base::{Cell, Grid, Milli, NEIGHBOURS, Offset, TeamId, Torus};
use crate::colony::Unit;
use crate::files::settings;

/// Fear and frustration are held in thousandths, so this is the papers' 100.
pub const FULL: i32 = 100_000;
/// The paper's.
const USUAL_RADIUS: usize = 5;
const LARGEST_RADIUS: usize = 12;

settings! {
    pub struct MapSettings {
        /// A feeling fades to nothing at this many cells from its unit, counted along the axes.
        radius: u16 = 5, in 1..=12;
        /// What every cell loses each tick.
        decay: Milli = Milli::new(1.0), in 0.01..=100;
    }
}

#[derive(Resource, Debug)]
pub struct EmotionMaps(pub(super) Vec<TeamMaps>);

#[derive(Debug)]
pub struct TeamMaps {
    pub fear: EmotionField,
    pub frustration: EmotionField,
}

/// Cells are never lowered. Instead the level from which they are read rises, so a tick costs
/// only what its feeling units stamp.
#[derive(Debug)]
pub struct EmotionField {
    crests: Grid<u32>,
    floor: u32,
    highest: u32,
}

/// The cells that hold any feeling, as the gap from the last such cell and the value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedField(Vec<(u32, u32)>);

impl EmotionField {
    pub(super) fn new(torus: Torus) -> Self {
        Self { crests: Grid::filled(torus, 0), floor: 0, highest: 0 }
    }

    /// From 0 to [`FULL`].
    #[inline]
    pub fn at(&self, cell: Cell) -> i32 {
        if self.is_calm() { 0 } else { self.crests[cell].saturating_sub(self.floor) as i32 }
    }

    /// Whether every cell is at 0.
    #[inline]
    pub fn is_calm(&self) -> bool {
        self.highest <= self.floor
    }

    /// The way in which the feeling rises; (0, 0) where it is flat.
    pub fn gradient(&self, cell: Cell) -> Offset {
        NEIGHBOURS.into_iter().fold((0, 0), |(x, y), (dx, dy)| {
            let height = self.at(self.crests.torus().shift(cell, (dx, dy))) / 100;
            (x + dx * height, y + dy * height)
        })
    }

    fn decay(&mut self, amount: u32) {
        if self.is_calm() {
            return;
        }
        self.floor += amount;
        if self.floor > u32::MAX / 4 {
            self.crests.values_mut().iter_mut().for_each(|crest| *crest = crest.saturating_sub(self.floor));
            (self.floor, self.highest) = (0, self.highest.saturating_sub(self.floor));
        }
    }

    /// Raises the cells around `centre` to a cone whose peak is `value`.
    pub fn stamp(&mut self, centre: Cell, value: i32, radius: u16) {
        let (torus, reach) = (self.crests.torus(), USUAL_RADIUS as u16 - 1);
        let is_inside =
            (reach..torus.width - reach).contains(&centre.x) && (reach..torus.height - reach).contains(&centre.y);
        if is_inside && usize::from(radius) == USUAL_RADIUS {
            self.stamp_usual(centre, value as u32);
        } else {
            self.stamp_any(centre, value, radius.into());
        }
    }

    /// With the size fixed and no seam to cross, the compiler unrolls it into vector operations.
    fn stamp_usual(&mut self, centre: Cell, value: u32) {
        const SIDE: usize = 2 * USUAL_RADIUS - 1;
        let cone: [i32; USUAL_RADIUS] = std::array::from_fn(|distance| {
            (self.floor + value * (USUAL_RADIUS - distance) as u32 / USUAL_RADIUS as u32) as i32
        });
        self.highest = self.highest.max(cone[0] as u32);
        let (torus, reach) = (self.crests.torus(), USUAL_RADIUS - 1);
        let (width, crests) = (usize::from(torus.width), self.crests.values_mut());
        let corner = torus.index(centre) - reach * width - reach;
        let [a, b, c, d, e] = cone;
        let mut raise = |row: usize, heights: &[i32]| {
            let start = corner + row * width + (SIDE - heights.len()) / 2;
            for (crest, &height) in crests[start..start + heights.len()].iter_mut().zip(heights) {
                *crest = (*crest as i32).max(height) as u32;
            }
        };
        raise(0, &[e]);
        raise(1, &[e, d, e]);
        raise(2, &[e, d, c, d, e]);
        raise(3, &[e, d, c, b, c, d, e]);
        raise(4, &[e, d, c, b, a, b, c, d, e]);
        raise(5, &[e, d, c, b, c, d, e]);
        raise(6, &[e, d, c, d, e]);
        raise(7, &[e, d, e]);
        raise(8, &[e]);
    }

    fn stamp_any(&mut self, centre: Cell, value: i32, radius: usize) {
        let (torus, radius) = (self.crests.torus(), radius.min(LARGEST_RADIUS));
        let mut cone = [0; LARGEST_RADIUS];
        for (distance, height) in cone[..radius].iter_mut().enumerate() {
            *height = self.floor + value as u32 * (radius - distance) as u32 / radius as u32;
        }
        self.highest = self.highest.max(cone[0]);
        let (reach, width) = (radius as i32 - 1, i32::from(torus.width));
        for dy in -reach..=reach {
            let row = torus.index(torus.wrap(0, i32::from(centre.y) + dy));
            let row = &mut self.crests.values_mut()[row..][..width as usize];
            let slope = &cone[dy.unsigned_abs() as usize..radius];
            for (dx, &height) in (0..).zip(slope) {
                let (west, east) = (i32::from(centre.x) - dx, i32::from(centre.x) + dx);
                for x in [if west < 0 { west + width } else { west }, if east >= width { east - width } else { east }] {
                    row[x as usize] = row[x as usize].max(height);
                }
            }
        }
    }

    /// Lowers the cells within `radius` of `centre`.
    pub fn soothe(&mut self, centre: Cell, radius: u16, by: i32) {
        if !self.is_calm() {
            for cell in self.crests.torus().disc(centre, radius) {
                self.crests[cell] = self.crests[cell].saturating_sub(by as u32);
            }
        }
    }

    pub(super) fn save(&self) -> SavedField {
        let crests = if self.is_calm() { &[] } else { self.crests.values() };
        let mut last = 0;
        let felt = (0..).zip(crests).filter(|&(_, &crest)| crest > self.floor);
        SavedField(
            felt.map(|(index, crest)| (index - std::mem::replace(&mut last, index), crest - self.floor)).collect(),
        )
    }

    pub(super) fn load(torus: Torus, saved: &SavedField) -> Option<Self> {
        let (mut field, mut index) = (Self::new(torus), 0);
        for &(gap, value) in &saved.0 {
            index += gap as usize;
            *field.crests.values_mut().get_mut(index).filter(|_| value <= FULL as u32)? = value;
            field.highest = field.highest.max(value);
        }
        Some(field)
    }
}

impl EmotionMaps {
    pub fn fear_of(&mut self, team: TeamId) -> &mut EmotionField {
        &mut self.0[team.index()].fear
    }
}

impl Index<TeamId> for EmotionMaps {
    type Output = TeamMaps;

    #[inline]
    fn index(&self, team: TeamId) -> &TeamMaps {
        &self.0[team.index()]
    }
}

pub(super) fn diffuse(
    psyches: Res<Psyches>,
    mut maps: ResMut<EmotionMaps>,
    units: Query<(&Fear, &Frustration, &Unit)>,
) {
    for (maps, psyche) in maps.0.iter_mut().zip(&psyches.0) {
        maps.fear.decay(psyche.map.decay.0 as u32);
        maps.frustration.decay(psyche.map.decay.0 as u32);
    }
    for (fear, frustration, unit) in &units {
        if fear.level | frustration.level == 0 || unit.indoors.is_some() {
            continue;
        }
        let (maps, radius) = (&mut maps.0[unit.team.index()], psyches[unit.team].map.radius);
        for (field, level) in [(&mut maps.fear, fear.level), (&mut maps.frustration, frustration.level)] {
            if level > 0 {
                field.stamp(unit.cell, level, radius);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Clock, Dice, Purpose};

    #[test]
    fn the_rising_floor_equals_the_plain_rule() {
        for seed in 0..20 {
            let mut dice = Dice::new(Clock { seed, tick: 0 }, 0, Purpose::Mapmaking);
            let torus = Torus::new(16 + dice.below(20) as u16, 16 + dice.below(20) as u16);
            let (radius, decay) =
                (if seed % 2 == 0 { 5 } else { 1 + dice.below(12) as i32 }, 1 + dice.below(3000) as i32);
            let mut plain = Grid::filled(torus, 0);
            // Starting near the top makes the floor reset on the way.
            let mut field = EmotionField { floor: u32::MAX / 4 - 30_000, ..EmotionField::new(torus) };
            for _ in 0..120 {
                field.decay(decay as u32);
                plain.values_mut().iter_mut().for_each(|value| *value = (*value - decay).max(0));
                for _ in 0..dice.below(8).saturating_sub(4) {
                    let (centre, value) =
                        (torus.cell_at(dice.below(torus.area() as u32) as usize), dice.below(100_001) as i32);
                    field.stamp(centre, value, radius as u16);
                    for cell in torus.cells() {
                        let (dx, dy) = torus.offset(centre, cell);
                        plain[cell] = plain[cell].max(value * (radius - dx.abs() - dy.abs()) / radius);
                    }
                }
                let reloaded = EmotionField::load(torus, &field.save()).unwrap();
                assert!(torus.cells().all(|cell| field.at(cell) == plain[cell] && reloaded.at(cell) == plain[cell]));
            }
        }
    }
}
