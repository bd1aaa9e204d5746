//! Making fair maps from a seed.
//!
//! The starts form a lattice on the torus, and every stroke is painted once around each of them. So
//! a shift that takes each start to the next leaves the map unchanged, wherever that shift is a whole
//! number of cells.

mod canvas;
mod geometry;
mod home;
mod lattice;
mod wilds;

use std::ops::RangeInclusive;

use super::faults::Regions;
use super::{Map, START_SIZE, faults};
use crate::base::{Cell, Clock, Dice, Purpose, Rect, Torus};
use canvas::Canvas;
use home::Home;
use lattice::Lattice;

/// Open grass for about 25 buildings with gaps between them, and how far from the swarm it may lie.
const TOWN_CELLS: usize = 500;
const TOWN_REACH: u16 = 22;
/// Chance can cramp a town or block a road, but seldom twice running.
const ATTEMPTS: u32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Landscape {
    /// Open land with lakes and woods
    #[default]
    Open,
    /// Rivers between the homes, with fords
    Rivers,
    /// Stone ridges between the homes, with gaps
    Passes,
    /// An island each, so that armies must swim
    Islands,
}

impl Landscape {
    pub const ALL: [Self; 4] = [Self::Open, Self::Rivers, Self::Passes, Self::Islands];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The least distance between starts, in cells, that holds two half homes and what parts them.
    fn least_spacing(self) -> i64 {
        if self == Self::Open { 32 } else { 44 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub kind: Landscape,
    pub torus: Torus,
    pub teams: u8,
    pub seed: u64,
}

impl Recipe {
    pub const TEAMS: RangeInclusive<u8> = 2..=8;

    fn lattice(&self) -> Result<Lattice, String> {
        let Self { kind, torus: Torus { width, height }, teams, .. } = *self;
        let sides = Torus::MIN_SIDE..=Torus::MAX_SIDE;
        if !Self::TEAMS.contains(&teams) {
            let (min, max) = Self::TEAMS.into_inner();
            return Err(format!("the number of teams, {teams}, is out of range; allowed: {min} to {max}"));
        }
        if !sides.contains(&width) || !sides.contains(&height) {
            let (min, max) = sides.into_inner();
            return Err(format!("the size {width}x{height} is out of range; allowed: {min} to {max} cells a side"));
        }
        let fit = |torus| Lattice::fit(torus, teams, kind.least_spacing());
        fit(self.torus).ok_or_else(|| {
            let side = sides.into_iter().find(|&side| fit(Torus::new(side, side)).is_some()).unwrap_or(Torus::MAX_SIDE);
            let kind = kind.name();
            format!(
                "{width}x{height} is too small for {teams} teams; the smallest square `{kind}` map is {side}x{side}"
            )
        })
    }
}

/// The same recipe gives the same map on every machine.
pub fn generate(recipe: &Recipe) -> Result<Map, String> {
    let Recipe { kind, torus, teams, seed } = *recipe;
    let lattice = recipe.lattice()?;
    let mut drafts = (0..ATTEMPTS).map(|attempt| {
        paint(kind, torus, &lattice, Dice::new(Clock { seed, tick: attempt }, kind as u32, Purpose::Mapmaking))
    });
    let map = drafts
        .find(|map| is_playable(map, kind))
        .ok_or_else(|| format!("seed {seed} leaves no room for a town; try another seed or a larger size"))?;
    Ok(Map {
        name: format!("{kind:?} {seed}"),
        about: format!("A generated `{}` map for {teams} teams, from seed {seed}.", kind.name()),
        ..map
    })
}

fn paint(kind: Landscape, torus: Torus, lattice: &Lattice, mut dice: Dice) -> Map {
    let mut canvas = Canvas::new(torus, lattice.starts.clone(), dice.roll());
    let home = Home::new(lattice, kind, &mut dice);
    wilds::flood_borders(&mut canvas, lattice, kind, &mut dice);
    home.dig_lake(&mut canvas, &mut dice);
    canvas.round_coasts();
    home.lay_lanes(&mut canvas);
    wilds::lay_roads(&mut canvas, lattice, kind, &home, &mut dice);
    if kind == Landscape::Passes {
        wilds::raise_ridges(&mut canvas, lattice, &mut dice);
    }
    canvas.rim_coasts();
    home.plant(&mut canvas, &mut dice);
    wilds::plant_orchards(&mut canvas, lattice);
    // Ponds come late, so that they take only the room that the homes leave.
    let ponds = wilds::dig_ponds(&mut canvas, &mut dice);
    canvas.rim_coasts();
    wilds::plant(&mut canvas, &ponds, &mut dice);
    canvas.finish()
}

fn is_playable(map: &Map, kind: Landscape) -> bool {
    let regions = Regions::on_foot(map);
    let first = regions.around(map.starts[0]);
    let is_linked = |&start: &Cell| regions.around(start).iter().any(|region| first.contains(region));
    map.starts[1..].iter().all(|start| is_linked(start) == (kind != Landscape::Islands))
        && map.starts.iter().all(|&start| town_room(map, &regions, start) >= TOWN_CELLS)
        && faults(map).is_empty()
}

/// The clear grass within a short walk of a start that is no nearer to another.
fn town_room(map: &Map, regions: &Regions, start: Cell) -> usize {
    let torus = map.torus();
    let middle = |start| torus.centre(Rect::new(start, START_SIZE));
    let home = regions.around(start);
    let is_own = |cell| {
        let own = torus.distance_squared(middle(start), cell);
        map.starts.iter().all(|&other| own <= torus.distance_squared(middle(other), cell))
    };
    let is_near = |cell| regions.of(cell).is_some_and(|region| home.contains(&region));
    torus.disc(middle(start), TOWN_REACH).filter(|&cell| map.is_clear(cell) && is_near(cell) && is_own(cell)).count()
}

#[cfg(test)]
mod tests;
