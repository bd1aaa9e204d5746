//! One feeling spread over the ground: stamping it, and letting it fade.

use serde::{Deserialize, Serialize};

use crate::base::{Cell, NEIGHBOURS, Offset, Torus};

/// Fear and frustration are held in thousandths, so this is the papers' 100.
pub const FULL: i32 = 100_000;
/// The paper's.
const USUAL_RADIUS: u16 = 5;
const LARGEST_RADIUS: usize = 12;
/// Every crest is then a whole number below 2²⁴, which an `f32` holds exactly.
const HIGHEST_FLOOR: i32 = 16_000_000;
const TILE_WIDTH: usize = 64;
const TILE_HEIGHT: usize = 8;

/// As floats, the higher of four pairs takes one instruction on any x86-64, which has none for whole numbers.
type Row = [f32; TILE_WIDTH];

/// Cells are never lowered. Instead the level from which they are read rises, so a tick costs
/// only what its feeling units stamp.
#[derive(Debug)]
pub struct EmotionField {
    torus: Torus,
    /// The crests, row by row of tiles. Ground on which nothing has been felt has no tile.
    tiles: Vec<Option<Box<[Row; TILE_HEIGHT]>>>,
    floor: i32,
    highest: i32,
}

/// The cells that hold any feeling, as the gap from the last such cell and the value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedField(Vec<(u32, u32)>);

impl EmotionField {
    pub fn new(torus: Torus) -> Self {
        let tiles = usize::from(torus.width).div_ceil(TILE_WIDTH) * usize::from(torus.height).div_ceil(TILE_HEIGHT);
        Self { torus, tiles: vec![None; tiles], floor: 0, highest: 0 }
    }

    #[inline(always)]
    fn tile_of(&self, cell: Cell) -> usize {
        let across = usize::from(self.torus.width).div_ceil(TILE_WIDTH);
        usize::from(cell.y) / TILE_HEIGHT * across + usize::from(cell.x) / TILE_WIDTH
    }

    /// The row of a tile that holds a cell.
    #[inline(always)]
    fn row(&self, cell: Cell) -> Option<&Row> {
        self.tiles[self.tile_of(cell)].as_ref().map(|tile| &tile[usize::from(cell.y) % TILE_HEIGHT])
    }

    #[inline(always)]
    fn row_mut(&mut self, cell: Cell) -> &mut Row {
        let tile = self.tile_of(cell);
        &mut self.tiles[tile].get_or_insert_with(blank_tile)[usize::from(cell.y) % TILE_HEIGHT]
    }

    #[inline(always)]
    fn crest_mut(&mut self, cell: Cell) -> &mut f32 {
        &mut self.row_mut(cell)[usize::from(cell.x) % TILE_WIDTH]
    }

    /// From 0 to [`FULL`].
    #[inline]
    pub fn at(&self, cell: Cell) -> i32 {
        let row = if self.is_calm() { None } else { self.row(cell) };
        row.map_or(0, |row| (row[usize::from(cell.x) % TILE_WIDTH] as i32 - self.floor).max(0))
    }

    /// Whether every cell is at 0.
    #[inline]
    pub fn is_calm(&self) -> bool {
        self.highest <= self.floor
    }

    /// The way in which the feeling rises; (0, 0) where it is flat.
    pub fn gradient(&self, cell: Cell) -> Offset {
        NEIGHBOURS.into_iter().fold((0, 0), |(x, y), (dx, dy)| {
            let height = self.at(self.torus.shift(cell, (dx, dy))) / 100;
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
            for tile in &mut self.tiles {
                let crests = tile.iter_mut().flat_map(|tile| tile.as_flattened_mut());
                crests.for_each(|crest| *crest = higher(*crest - drop as f32, 0.0));
                tile.take_if(|tile| tile.as_flattened().iter().all(|&crest| crest == 0.0));
            }
            self.highest -= drop;
        }
    }

    /// Raises the cells around `centre` to a cone whose peak is `value`.
    #[inline]
    pub fn stamp(&mut self, centre: Cell, value: i32, radius: u16) {
        self.highest = self.highest.max(self.floor + value);
        let column = usize::from(centre.x) % TILE_WIDTH;
        if radius == USUAL_RADIUS && (4..TILE_WIDTH - 4).contains(&column) && centre.x + 4 < self.torus.width {
            self.stamp_usual(centre, value);
        } else {
            self.stamp_any(centre, value, radius.into());
        }
    }

    /// With the size fixed and each row within one tile, it is 14 vector operations and one cell.
    #[inline(always)]
    fn stamp_usual(&mut self, centre: Cell, value: i32) {
        let height = |fifths: u32| (self.floor + (value as u32 * fifths / 5) as i32) as f32;
        let (a, b, c, d, e) = (height(5), height(4), height(3), height(2), height(1));
        let (west, rows) = (usize::from(centre.x) % TILE_WIDTH - 4, self.torus.height);
        let mut y = if centre.y < 4 { centre.y + rows - 4 } else { centre.y - 4 };
        macro_rules! raise_next_row {
            ($($column:literal: $heights:expr),*) => {
                let row = &mut self.row_mut(Cell::new(centre.x, y))[west..][..9];
                $( raise_four(&mut row[$column..][..4], $heights); )*
                y = if y + 1 == rows { 0 } else { y + 1 };
            };
        }
        raise_next_row!(1: [0.0, 0.0, 0.0, e]);
        raise_next_row!(3: [e, d, e, 0.0]);
        raise_next_row!(1: [0.0, e, d, c], 5: [d, e, 0.0, 0.0]);
        raise_next_row!(1: [e, d, c, b], 5: [c, d, e, 0.0]);
        raise_next_row!(1: [d, c, b, a], 5: [b, c, d, e]);
        raise_next_row!(1: [e, d, c, b], 5: [c, d, e, 0.0]);
        raise_next_row!(1: [0.0, e, d, c], 5: [d, e, 0.0, 0.0]);
        raise_next_row!(3: [e, d, e, 0.0]);
        raise_four(&mut self.row_mut(Cell::new(centre.x, y))[west + 1..][..4], [0.0, 0.0, 0.0, e]);
        let tip = &mut self.row_mut(centre)[west];
        *tip = higher(*tip, e);
    }

    fn stamp_any(&mut self, centre: Cell, value: i32, radius: usize) {
        let (torus, radius) = (self.torus, radius.min(LARGEST_RADIUS));
        let mut cone = [0.0; LARGEST_RADIUS];
        for (distance, height) in cone[..radius].iter_mut().enumerate() {
            *height = (self.floor + value * (radius - distance) as i32 / radius as i32) as f32;
        }
        let reach = radius as i32 - 1;
        for dy in -reach..=reach {
            let (across, mut dx) = (reach - dy.abs(), dy.abs() - reach);
            while dx <= across {
                let start = torus.shift(centre, (dx, dy));
                let run = (across + 1 - dx).min((torus.width - start.x).into()) as usize;
                for crest in self.row_mut(start)[usize::from(start.x) % TILE_WIDTH..].iter_mut().take(run) {
                    *crest = higher(*crest, cone[(dx.abs() + dy.abs()) as usize]);
                    dx += 1;
                }
            }
        }
    }

    /// Lowers the cells within `radius` of `centre`.
    pub fn soothe(&mut self, centre: Cell, radius: u16, by: i32) {
        if !self.is_calm() {
            for cell in self.torus.disc(centre, radius) {
                let crest = self.crest_mut(cell);
                *crest = higher(*crest - by as f32, 0.0);
            }
        }
    }

    /// Runs of cells that hold all of the feeling, each with the index of its first cell. A calm cell is 0 or less.
    pub fn runs(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = i32>)> {
        let Torus { width, height } = self.torus;
        let rows = 0..if self.is_calm() { 0 } else { height };
        let starts = rows.flat_map(move |y| (0..width).step_by(TILE_WIDTH).map(move |x| Cell::new(x, y)));
        starts.filter_map(move |start| {
            let crests = &self.row(start)?[..TILE_WIDTH.min((width - start.x).into())];
            Some((self.torus.index(start), crests.iter().map(|&crest| crest as i32 - self.floor)))
        })
    }

    pub(super) fn save(&self) -> SavedField {
        let (values, mut last) = (self.runs().flat_map(|(first, levels)| (first as u32..).zip(levels)), 0);
        let felt = values.filter(|&(_, value)| value > 0);
        SavedField(felt.map(|(index, value)| (index - std::mem::replace(&mut last, index), value as u32)).collect())
    }

    pub(super) fn load(torus: Torus, saved: &SavedField) -> Option<Self> {
        let (mut field, mut index) = (Self::new(torus), 0);
        for &(gap, value) in &saved.0 {
            index += gap as usize;
            (index < torus.area() && value <= FULL as u32).then_some(())?;
            *field.crest_mut(torus.cell_at(index)) = value as f32;
            field.highest = field.highest.max(value as i32);
        }
        Some(field)
    }
}

#[cold]
fn blank_tile() -> Box<[Row; TILE_HEIGHT]> {
    Box::new([[0.0; TILE_WIDTH]; TILE_HEIGHT])
}

#[inline(always)]
fn raise_four(crests: &mut [f32], [a, b, c, d]: [f32; 4]) {
    let raised = [higher(crests[0], a), higher(crests[1], b), higher(crests[2], c), higher(crests[3], d)];
    crests.copy_from_slice(&raised);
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
    use crate::base::Grid;

    proptest! {
        #[test]
        fn stamps_on_tiles_and_the_rising_floor_equal_the_plain_rule(
            (width, height) in (16u16..80, 16u16..30), radius in prop_oneof![Just(5), 1..=12], decay in 10..30_000i32,
            ticks in vec(vec((0..80, 0..30, prop_oneof![1..=FULL, Just(FULL)]), 0..4), 1..12),
        ) {
            let torus = Torus::new(width, height);
            let mut plain = Grid::filled(torus, 0i32);
            // Starting near the top makes the floor drop on the way.
            let mut stamped = EmotionField { floor: HIGHEST_FLOOR - 30_000, ..EmotionField::new(torus) };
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
                for field in [&stamped, &EmotionField::load(torus, &stamped.save()).unwrap()] {
                    prop_assert_eq!(&Grid::from_fn(torus, |cell| field.at(cell)), &plain);
                }
            }
        }
    }
}
