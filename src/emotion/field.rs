//! One feeling spread over the ground: stamping it, and letting it fade.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::{Cell, Grid, NEIGHBOURS, Offset, Torus};

/// Fear and frustration are held in thousandths, so this is the papers' 100.
pub const FULL: i32 = 100_000;
/// The paper's.
const USUAL_RADIUS: usize = 5;
const LARGEST_RADIUS: usize = 12;
/// Every crest is then a whole number below 2²⁴, which an `f32` holds exactly.
const HIGHEST_FLOOR: i32 = 16_000_000;

/// Cells are never lowered. Instead the level from which they are read rises, so a tick costs
/// only what its feeling units stamp.
#[derive(Debug)]
pub struct EmotionField {
    /// As floats, the higher of four pairs takes one instruction on any x86-64, which has none for whole numbers.
    crests: Grid<f32>,
    floor: i32,
    highest: i32,
}

/// The cells that hold any feeling, as the gap from the last such cell and the value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedField(Vec<(u32, u32)>);

impl EmotionField {
    pub fn new(torus: Torus) -> Self {
        Self { crests: Grid::filled(torus, 0.0), floor: 0, highest: 0 }
    }

    /// From 0 to [`FULL`].
    #[inline]
    pub fn at(&self, cell: Cell) -> i32 {
        if self.is_calm() { 0 } else { (self.crests[cell] as i32 - self.floor).max(0) }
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

    pub fn decay(&mut self, amount: u32) {
        if self.is_calm() {
            return;
        }
        self.floor += amount as i32;
        if self.floor > HIGHEST_FLOOR {
            let drop = std::mem::take(&mut self.floor);
            self.crests.values_mut().iter_mut().for_each(|crest| *crest = higher(*crest - drop as f32, 0.0));
            self.highest -= drop;
        }
    }

    /// Raises the cells around each source to a cone whose peak is its value. The cost follows the
    /// sources while they are few, and is then bounded by the map's area.
    pub fn raise(&mut self, sources: &[(Cell, i32)], radius: u16) {
        // Rough costs in nanoseconds, from `cargo bench --bench parts`.
        let reach = usize::from(radius);
        let (stamp, sweep) =
            (if reach == USUAL_RADIUS { 18 } else { 2 * reach * reach }, reach * self.crests.torus().area());
        if sources.len() * stamp > sweep {
            self.sweep(sources, radius.into());
        } else {
            sources.iter().for_each(|&(cell, value)| self.stamp(cell, value, radius));
        }
    }

    /// Raises the cells around `centre` to a cone whose peak is `value`.
    #[inline(always)]
    pub fn stamp(&mut self, centre: Cell, value: i32, radius: u16) {
        let (torus, reach) = (self.crests.torus(), USUAL_RADIUS as u16 - 1);
        let is_inside = (reach..torus.width - reach).contains(&centre.x);
        if is_inside && usize::from(radius) == USUAL_RADIUS {
            self.stamp_usual(centre, value);
        } else {
            self.stamp_any(centre, value, radius.into());
        }
    }

    /// With the size fixed and no seam within a row, it is 14 vector operations and one cell.
    #[inline(always)]
    fn stamp_usual(&mut self, centre: Cell, value: i32) {
        let [a, b, c, d, e] = [5, 4, 3, 2, 1].map(|fifths| (self.floor + (value as u32 * fifths / 5) as i32) as f32);
        self.highest = self.highest.max(self.floor + value);
        let torus = self.crests.torus();
        let top = if centre.y < 4 { centre.y + torus.height - 4 } else { centre.y - 4 };
        let (values, mut start) = (self.crests.values_mut(), torus.index(Cell::new(centre.x - 4, top)));
        let mut raise_next_row = |runs: &[(usize, [f32; 4])]| {
            let row = &mut values[start..start + 9];
            for &(column, heights) in runs {
                let old: [f32; 4] = std::array::from_fn(|lane| row[column + lane]);
                row[column..][..4].copy_from_slice(&[0, 1, 2, 3].map(|lane| higher(old[lane], heights[lane])));
            }
            start += usize::from(torus.width);
            start -= if start < values.len() { 0 } else { values.len() };
        };
        let (tip, narrow) = ([(1, [0.0, 0.0, 0.0, e])], [(3, [e, d, e, 0.0])]);
        let (middling, wide) = ([(1, [0.0, e, d, c]), (5, [d, e, 0.0, 0.0])], [(1, [e, d, c, b]), (5, [c, d, e, 0.0])]);
        raise_next_row(&tip);
        raise_next_row(&narrow);
        raise_next_row(&middling);
        raise_next_row(&wide);
        raise_next_row(&[(1, [d, c, b, a]), (5, [b, c, d, e])]);
        raise_next_row(&wide);
        raise_next_row(&middling);
        raise_next_row(&narrow);
        raise_next_row(&tip);
        let west = &mut self.crests[Cell::new(centre.x - 4, centre.y)];
        *west = higher(*west, e);
    }

    /// All sources at once. The highest value within each distance is grown a step at a time.
    fn sweep(&mut self, sources: &[(Cell, i32)], radius: u32) {
        let torus = self.crests.torus();
        let (width, area) = (usize::from(torus.width), torus.area());
        let (mut near, mut wider) = (vec![0; area], vec![0; area]);
        for &(cell, value) in sources {
            near[torus.index(cell)] = near[torus.index(cell)].max(value as u32);
            self.highest = self.highest.max(self.floor + value);
        }
        // Multiplying by this divides exactly, for any value times any radius.
        let inverse = (1u64 << 28).div_ceil(radius.into());
        for share in (1..=radius).rev() {
            let factor = u64::from((inverse * u64::from(share)) as u32);
            for (crest, &value) in self.crests.values_mut().iter_mut().zip(&near) {
                *crest = higher(*crest, (self.floor + ((u64::from(value) * factor) >> 28) as i32) as f32);
            }
            for (start, wider) in (0..area).step_by(width).zip(wider.chunks_exact_mut(width)).filter(|_| share > 1) {
                let [above, row, below] = [area - width, 0, width].map(|down| &near[(start + down) % area..][..width]);
                let mut include = |columns: Range<usize>, values: &[u32]| {
                    wider[columns]
                        .iter_mut()
                        .zip(values)
                        .for_each(|(most, &value)| *most = (*most as i32).max(value as i32) as u32);
                };
                [above, row, below].into_iter().for_each(|values| include(0..width, values));
                include(1..width, row);
                include(0..width - 1, &row[1..]);
                include(0..1, &row[width - 1..]);
                include(width - 1..width, row);
            }
            std::mem::swap(&mut near, &mut wider);
        }
    }

    fn stamp_any(&mut self, centre: Cell, value: i32, radius: usize) {
        let (torus, radius) = (self.crests.torus(), radius.min(LARGEST_RADIUS));
        let mut cone = [0.0; LARGEST_RADIUS];
        for (distance, height) in cone[..radius].iter_mut().enumerate() {
            *height = (self.floor + value * (radius - distance) as i32 / radius as i32) as f32;
        }
        self.highest = self.highest.max(self.floor + value);
        let (reach, width) = (radius as i32 - 1, i32::from(torus.width));
        for dy in -reach..=reach {
            let row = torus.index(torus.wrap(0, i32::from(centre.y) + dy));
            let row = &mut self.crests.values_mut()[row..][..width as usize];
            let slope = &cone[dy.unsigned_abs() as usize..radius];
            for (dx, &height) in (0..).zip(slope) {
                let (west, east) = (i32::from(centre.x) - dx, i32::from(centre.x) + dx);
                for x in [if west < 0 { west + width } else { west }, if east >= width { east - width } else { east }] {
                    row[x as usize] = higher(row[x as usize], height);
                }
            }
        }
    }

    /// Lowers the cells within `radius` of `centre`.
    pub fn soothe(&mut self, centre: Cell, radius: u16, by: i32) {
        if !self.is_calm() {
            for cell in self.crests.torus().disc(centre, radius) {
                self.crests[cell] = higher(self.crests[cell] - by as f32, 0.0);
            }
        }
    }

    pub(super) fn save(&self) -> SavedField {
        let crests = if self.is_calm() { &[] } else { self.crests.values() };
        let mut last = 0;
        let felt = (0..).zip(crests.iter().map(|&crest| crest as i32 - self.floor)).filter(|&(_, value)| value > 0);
        SavedField(felt.map(|(index, value)| (index - std::mem::replace(&mut last, index), value as u32)).collect())
    }

    pub(super) fn load(torus: Torus, saved: &SavedField) -> Option<Self> {
        let (mut field, mut index) = (Self::new(torus), 0);
        for &(gap, value) in &saved.0 {
            index += gap as usize;
            *field.crests.values_mut().get_mut(index).filter(|_| value <= FULL as u32)? = value as f32;
            field.highest = field.highest.max(value as i32);
        }
        Some(field)
    }
}

/// Unlike `f32::max`, it takes no care of NaN.
#[inline(always)]
fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn stamps_sweeps_and_the_rising_floor_equal_the_plain_rule(
            (width, height) in (16u16..30, 16u16..30), radius in prop_oneof![Just(5), 1..=12], decay in 10..30_000i32,
            ticks in vec(vec((0..30, 0..30, prop_oneof![1..=FULL, Just(FULL)]), 0..4), 1..20),
        ) {
            let torus = Torus::new(width, height);
            let mut plain = Grid::filled(torus, 0i32);
            // Starting near the top makes the floor drop on the way.
            let [mut stamped, mut swept] = [(); 2].map(|()| EmotionField { floor: HIGHEST_FLOOR - 30_000, ..EmotionField::new(torus) });
            for sources in ticks {
                let sources: Vec<(_, i32)> = sources.into_iter().map(|(x, y, value)| (torus.wrap(x, y), value)).collect();
                plain = Grid::from_fn(torus, |cell| {
                    sources.iter().fold((plain[cell] - decay).max(0), |most, &(centre, value)| {
                        let (dx, dy) = torus.offset(centre, cell);
                        most.max(value * (radius - dx.abs() - dy.abs()) / radius)
                    })
                });
                stamped.decay(decay as u32);
                sources.iter().for_each(|&(cell, value)| stamped.stamp(cell, value, radius as u16));
                swept.decay(decay as u32);
                swept.sweep(&sources, radius as u32);
                for field in [&stamped, &swept, &EmotionField::load(torus, &stamped.save()).unwrap()] {
                    prop_assert_eq!(&Grid::from_fn(torus, |cell| field.at(cell)), &plain);
                }
            }
        }
    }
}
