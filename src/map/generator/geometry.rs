//! Points and shapes in whole sixteenths of a cell, measured from the middle of a swarm.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::base::{Clock, Dice, Offset, Purpose};

pub const CELL: i64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point(pub i64, pub i64);

impl Point {
    pub fn middle_of((x, y): Offset) -> Self {
        Self(i64::from(x) * CELL + CELL / 2, i64::from(y) * CELL + CELL / 2)
    }

    pub fn cell(self) -> Offset {
        (self.0.div_euclid(CELL) as i32, self.1.div_euclid(CELL) as i32)
    }

    pub fn dot(self, other: Self) -> i64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> i64 {
        self.dot(self).isqrt()
    }

    /// A quarter turn.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn with_length(self, length: i64) -> Self {
        self * length / self.length().max(1)
    }

    pub fn any_direction(dice: &mut Dice, length: i64) -> Self {
        Self(i64::from(dice.within(50)) * 2 + 1, i64::from(dice.within(50)) * 2 + 1).with_length(length)
    }

    /// The cells of a square around this point, row by row.
    pub fn cells_within(self, reach: i64) -> impl Iterator<Item = Offset> {
        let ((left, top), (right, bottom)) = ((self - Self(reach, reach)).cell(), (self + Self(reach, reach)).cell());
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| (x, y)))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Div<i64> for Point {
    type Output = Self;

    fn div(self, divisor: i64) -> Self {
        Self(self.0 / divisor, self.1 / divisor)
    }
}

/// Smooth hills and hollows, which roughen an outline.
#[derive(Clone, Copy)]
pub struct Noise(pub u64);

impl Noise {
    /// From `-height` to `height`.
    pub fn at(self, (x, y): Offset, height: i64) -> i64 {
        const SPAN: i32 = 5;
        const PEAK: u32 = 256;
        let employer = |right: i32, down: i32| {
            let clock = Clock { seed: self.0, tick: (x.div_euclid(SPAN) + right) as u32 };
            Dice::new(clock, (y.div_euclid(SPAN) + down) as u32, Purpose::Mapmaking).within(PEAK)
        };
        let blend = |a: i32, b: i32, along: i32| a + (b - a) * along.rem_euclid(SPAN) / SPAN;
        let level = blend(blend(employer(0, 0), employer(1, 0), x), blend(employer(0, 1), employer(1, 1), x), y);
        i64::from(level) * height / i64::from(PEAK)
    }

    /// The cells within `radius` of a path, give or take `roughness`. Some come more than once.
    pub fn stroke(self, path: &[Point], radius: i64, roughness: i64) -> Vec<Offset> {
        let mut cells = Vec::new();
        for leg in path.windows(2) {
            let (from, along) = (leg[0], leg[1] - leg[0]);
            let span = along.dot(along).max(1);
            cells.extend((from + along / 2).cells_within(along.length() / 2 + radius + roughness).filter(|&cell| {
                let point = Point::middle_of(cell) - from;
                let nearest = along * point.dot(along).clamp(0, span) / span;
                (point - nearest).length() <= radius + self.at(cell, roughness)
            }));
        }
        cells
    }

    pub fn blot(self, middle: Point, radius: i64, roughness: i64) -> Vec<Offset> {
        self.stroke(&[middle, middle], radius, roughness)
    }
}

/// A winding path through `stops`, each bend of which leaves the straight line by at most `sway`.
pub fn wander(stops: &[Point], sway: i64, dice: &mut Dice) -> Vec<Point> {
    let mut path = stops.to_vec();
    let mut leg = 1;
    while leg < path.len() {
        let (from, along) = (path[leg - 1], path[leg] - path[leg - 1]);
        if along.length() > 5 * CELL {
            let aside = dice.within((along.length() / 5).min(sway) as u32);
            path.insert(leg, from + along / 2 + along.turned().with_length(aside.into()));
        } else {
            leg += 1;
        }
    }
    path
}
