//! Spacing the starts evenly, and the borders between their lands.

use super::geometry::{CELL, Point};
use crate::base::{Cell, Torus};

/// The line midway between a start and one neighbour.
#[derive(Clone, Copy)]
pub struct Border {
    /// Halfway to the neighbour.
    pub gate: Point,
    pub ends: [Point; 2],
}

impl Border {
    /// Lands that meet only at a corner need no road between them.
    pub fn has_gate(&self) -> bool {
        (self.ends[0] - self.ends[1]).length() >= 14 * CELL
    }
}

pub struct Lattice {
    pub starts: Vec<Cell>,
    /// Three of a land's six sides; the other three are its neighbours' own. The last may have no length.
    pub borders: [Border; 3],
}

impl Lattice {
    /// `None` if the starts cannot be `least_spacing` cells apart.
    pub fn fit(torus: Torus, teams: u8, least_spacing: i64) -> Option<Self> {
        let teams = i64::from(teams);
        let strides = (0..teams).flat_map(|across| (0..teams).map(move |down| Stride { torus, teams, across, down }));
        let fitting: Vec<Stride> = strides.filter(|stride| stride.spacing() >= least_spacing * CELL).collect();
        let widest = fitting.iter().map(Stride::spacing).max()?;
        // Exact symmetry is worth some spacing, but not all the starts in one huddled line.
        let worth = |stride: &&Stride| (stride.is_exact() && stride.spacing() * 3 >= widest * 2, stride.spacing());
        let stride = fitting.iter().max_by_key(worth)?;

        let inset = stride.spacing() / 2;
        let starts = (0..teams).map(|team| (stride.place(team) + Point(inset, inset)).cell());
        Some(Self { starts: starts.map(|(x, y)| torus.wrap(x - 2, y - 2)).collect(), borders: stride.borders()? })
    }

    /// From a start to the nearest border.
    pub fn elbow_room(&self) -> i64 {
        self.borders[0].gate.length()
    }
}

/// The shift from one start to the next, in `teams`-ths of the map's sides.
struct Stride {
    torus: Torus,
    teams: i64,
    across: i64,
    down: i64,
}

impl Stride {
    fn size(&self) -> Point {
        Point(self.torus.width.into(), self.torus.height.into())
    }

    fn is_exact(&self) -> bool {
        self.across * self.size().0 % self.teams == 0 && self.down * self.size().1 % self.teams == 0
    }

    fn place(&self, team: i64) -> Point {
        let Point(width, height) = self.size() * CELL;
        Point(team * self.across % self.teams * width, team * self.down % self.teams * height) / self.teams
    }

    /// The ways from the first start to the others, and around the torus to itself.
    fn neighbours(&self) -> impl Iterator<Item = Point> {
        let Point(width, height) = self.size() * CELL;
        let laps = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
        laps.flat_map(move |(x, y)| {
            (i64::from((x, y) == (0, 0))..self.teams).map(move |team| self.place(team) + Point(x * width, y * height))
        })
    }

    fn spacing(&self) -> i64 {
        self.neighbours().map(Point::length).min().unwrap_or(0)
    }

    fn borders(&self) -> Option<[Border; 3]> {
        let first = self.neighbours().min_by_key(|way| way.length())?;
        // Rounding leaves a start that is in line with `first` a little to one side.
        let is_aside = |way: &Point| way.dot(first.turned()).abs() > 4 * CELL * first.length();
        let second = self.neighbours().filter(is_aside).min_by_key(|way| way.length())?;
        let second = if first.dot(second) > 0 { -second } else { second };
        let third = -first - second;
        Some([(first, second, third), (second, third, first), (third, first, second)].map(|(way, left, right)| {
            Border { gate: way / 2, ends: [equidistant(way, -left), equidistant(way, -right)] }
        }))
    }
}

/// The point as far from the origin as from `a` and from `b`.
fn equidistant(a: Point, b: Point) -> Point {
    (a.turned() * b.dot(b) - b.turned() * a.dot(a)) / (2 * a.turned().dot(b))
}
