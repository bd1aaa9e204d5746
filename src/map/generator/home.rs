//! What every colony starts with: a lake ahead, its field and wood, and room for a town behind.

use super::Landscape;
use super::canvas::Canvas;
use super::geometry::{CELL, Point};
use super::lattice::Lattice;
use crate::base::Dice;
use crate::map::{Resource, Terrain};

/// Just wide enough that a plant cannot seed across it on the slant.
const LANE_RADIUS: i64 = 3 * CELL / 4;
/// One half of the lane that fences in the field and the wood, as (aside, ahead) in cells.
const LANE: [(i64, i64); 4] = [(0, 4), (11, 4), (15, 8), (15, 14)];
const TOWN_RADIUS: i64 = 13 * CELL;
/// The length of the two direction vectors, which is large so that rounding does not bend them.
const UNIT: i64 = 64 * CELL;

pub struct Home {
    ahead: Point,
    /// Toward the wood; the field is on the other hand.
    aside: Point,
    /// On a small island the lake is a bay, with no far shore.
    has_far_shore: bool,
}

impl Home {
    /// Faces a corner of its land, where the lake has most room and blocks no gate.
    pub fn new(lattice: &Lattice, kind: Landscape, dice: &mut Dice) -> Self {
        let corner = lattice.borders[dice.below(3) as usize].ends[dice.below(2) as usize];
        let ahead = (corner.with_length(UNIT) + Point::any_direction(dice, UNIT / 8)).with_length(UNIT);
        let aside = if dice.one_in(2) { ahead.turned() } else { -ahead.turned() };
        Self { ahead, aside, has_far_shore: kind != Landscape::Islands || lattice.elbow_room() >= 30 * CELL }
    }

    fn at(&self, aside: i64, ahead: i64) -> Point {
        (self.aside * aside + self.ahead * ahead) * CELL / UNIT
    }

    pub fn dig_lake(&self, canvas: &mut Canvas, dice: &mut Dice) {
        let spine = [(-5, 13), (0, 14), (4, 14)].map(|(aside, ahead)| self.at(aside, ahead + i64::from(dice.below(2))));
        canvas.turn(&canvas.noise.stroke(&spine, 17 * CELL / 4, 5 * CELL / 4), Terrain::Grass, Terrain::Water);
    }

    /// Sand stops plants from spreading, so the town stays open and the wood cannot overrun the field.
    pub fn lay_lanes(&self, canvas: &mut Canvas) {
        let [left, right] = [-1, 1].map(|hand| LANE.map(|(aside, ahead)| self.at(hand * aside, ahead)));
        let (divider, back) = ([self.at(2, 4), self.at(2, 12)], [right[3], self.at(11, 16), self.at(6, 16)]);
        for lane in [&left[..], &right, &divider, &back] {
            canvas.turn(&canvas.noise.stroke(lane, LANE_RADIUS, 0), Terrain::Grass, Terrain::Sand);
        }
    }

    /// Where a road from `gate` ends: on the lane if it passes the plants, else at the edge of town.
    pub fn road_end(&self, gate: Point) -> Point {
        let hand = if gate.dot(self.aside) < 0 { -1 } else { 1 };
        let [_, _, bend, tip] = LANE.map(|(aside, ahead)| self.at(hand * aside, ahead));
        match gate.dot(self.ahead) / UNIT / CELL {
            10.. => tip,
            0.. => bend,
            _ => gate.with_length((gate.length() - 3 * CELL).min(17 * CELL)),
        }
    }

    pub fn plant(&self, canvas: &mut Canvas, dice: &mut Dice) {
        canvas.grow(Resource::Stone, self.at(11, -2), 7 + dice.below(4));
        canvas.spare(&canvas.noise.blot(self.at(0, -9), TOWN_RADIUS, 0));
        canvas.grow(Resource::Wheat, self.at(-6, 7), 70 + dice.below(10));
        canvas.grow(Resource::Wood, self.at(9, 7), 42 + dice.below(8));
        let second_field = if self.has_far_shore { self.at(-1, 21) } else { self.at(-18, -1) };
        canvas.grow(Resource::Wheat, second_field, 40 + dice.below(20));
        // By the lane between field and wood, which is the one way to the water that stays open.
        canvas.grow(Resource::Algae, self.at(2, 10), 18 + dice.below(8));
    }
}
