//! Things on the map, sorted so that those near a cell are found without a look at the rest.

use super::{Cell, Torus};

/// The rows in a band.
const BAND: u16 = 8;

#[derive(Clone, Debug)]
pub struct SpatialIndex<T> {
    torus: Torus,
    /// Band by band, and from west to east. Things in one column of a band keep the order in which they came.
    things: Vec<(Cell, T)>,
    /// Where each band begins, and where the last one ends.
    starts: Vec<u32>,
}

impl<T> SpatialIndex<T> {
    pub fn new(torus: Torus, things: impl IntoIterator<Item = (Cell, T)>) -> Self {
        let mut things: Vec<(Cell, T)> = things.into_iter().collect();
        things.sort_by_key(|(cell, _)| (cell.y / BAND, cell.x));
        let bands = if things.is_empty() { 0..0 } else { 0..torus.height.div_ceil(BAND) + 1 };
        let starts = bands.map(|band| things.partition_point(|(cell, _)| cell.y / BAND < band) as u32).collect();
        Self { torus, things, starts }
    }

    /// Those no more than `reach` steps from a cell, each once.
    #[inline]
    pub fn within(&self, centre: Cell, reach: u32) -> impl Iterator<Item = &(Cell, T)> {
        let torus = self.torus;
        let columns = runs(centre.x, reach, torus.width);
        let rows = runs(centre.y, reach, torus.height).filter(|_| !self.things.is_empty());
        rows.flat_map(|(top, bottom)| (top / BAND..bottom / BAND + 1).map(move |band| (usize::from(band), top, bottom)))
            .flat_map(move |(band, top, bottom)| {
                let band = &self.things[self.starts[band] as usize..self.starts[band + 1] as usize];
                columns.clone().flat_map(move |(west, east)| {
                    let from_the_west = band[band.partition_point(|(cell, _)| cell.x < west)..].iter();
                    from_the_west
                        .take_while(move |(cell, _)| cell.x <= east)
                        .filter(move |(cell, _)| (top..=bottom).contains(&cell.y))
                })
            })
    }
}

/// The first and last of the places within reach along an axis: two runs where they cross the seam.
#[inline]
fn runs(centre: u16, reach: u32, side: u16) -> impl Iterator<Item = (u16, u16)> + Clone {
    let reach = reach.min(side.into()) as u16;
    let (first, second) = if 2 * reach + 1 >= side {
        ((0, side - 1), None)
    } else if centre < reach {
        ((0, centre + reach), Some((centre + side - reach, side - 1)))
    } else if centre + reach >= side {
        ((0, centre + reach - side), Some((centre - reach, side - 1)))
    } else {
        ((centre - reach, centre + reach), None)
    };
    std::iter::once(first).chain(second)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_search_finds_what_a_look_at_everything_would(
            (width, height) in (16u16..90, 16u16..90), (x, y, reach) in (0..90, 0..90, 0u32..50),
            places in prop::collection::vec((0..90, 0..90), 0..80),
        ) {
            let torus = Torus::new(width, height);
            let (centre, cells): (_, Vec<Cell>) = (torus.wrap(x, y), places.iter().map(|&(x, y)| torus.wrap(x, y)).collect());
            let index = SpatialIndex::new(torus, cells.iter().copied().zip(0..));
            let mut found: Vec<usize> = index.within(centre, reach).map(|&(_, it)| it).collect();
            found.sort_unstable();
            prop_assert_eq!(found, (0..cells.len()).filter(|&it| torus.distance(centre, cells[it]) <= reach).collect::<Vec<_>>());
        }
    }
}
