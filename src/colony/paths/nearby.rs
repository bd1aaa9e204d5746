//! A short search over the world as it is now, for chasing and dodging.

use crate::base::{Cell, NEIGHBOURS};
use crate::colony::{AreaKind, Land, Occupancy, Team, Unit};

const REACH: usize = 10;
const SIDE: usize = 2 * REACH + 1;
/// A longer way round than this is not worth a chase.
const LONGEST: usize = 14;

/// The steps that start a shortest way to `target`, as bits in the order of `NEIGHBOURS`; 0 if
/// there is no short way. With `round_units`, other units are obstacles.
pub fn first_steps(
    unit: &Unit,
    target: Cell,
    round_units: bool,
    land: &Land,
    occupancy: &Occupancy,
    team: &Team,
) -> u8 {
    let torus = land.torus();
    let (dx, dy) = torus.offset(unit.cell, target);
    if torus.distance(unit.cell, target) > REACH as u32 {
        return 0;
    }
    let window = torus.grow(unit.cell.into(), REACH as u16);
    let solid = if round_units { occupancy.taken() } else { occupancy.built() };
    let obstacles =
        [Some(land.covered()), Some(solid), Some(team.area(AreaKind::Forbid)), (!unit.swims()).then(|| land.water())];
    let mut open = [(1u32 << SIDE) - 1; SIDE];
    for bits in obstacles.into_iter().flatten() {
        open.iter_mut().zip(bits.rows_in(window)).for_each(|(open, blocked)| *open &= !(blocked as u32));
    }

    // One blank row above and below saves a test at the edges.
    let mut reached = [0u32; SIDE + 2];
    reached[(REACH as i32 + 1 + dy) as usize] = 1 << (REACH as i32 + dx);
    for _ in 0..LONGEST {
        let is_reached = |(dx, dy): (i32, i32)| reached[(REACH as i32 + 1 + dy) as usize] >> (REACH as i32 + dx) & 1;
        let steps = NEIGHBOURS.into_iter().enumerate().fold(0, |steps, (bit, step)| steps | is_reached(step) << bit);
        if steps != 0 {
            return steps as u8;
        }
        let wide = reached.map(|row| row | row << 1 | row >> 1);
        for y in 0..SIDE {
            reached[y + 1] |= (wide[y] | wide[y + 1] | wide[y + 2]) & open[y];
        }
    }
    0
}
