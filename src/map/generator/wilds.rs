//! The country between the homes: what parts them, the ways through, and what is worth going out for.

use super::Landscape;
use super::canvas::Canvas;
use super::geometry::{CELL, Point, wander};
use super::home::Home;
use super::lattice::{Border, Lattice};
use crate::base::{Dice, Offset};
use crate::map::{Resource, Terrain};

/// How far a home's lake, field and town reach from its swarm.
const HOME_RADIUS: i64 = 20 * CELL;

/// How far a border or a road may bend without cutting into a home.
fn sway(lattice: &Lattice) -> i64 {
    ((lattice.elbow_room() - HOME_RADIUS) / 2).max(0) + 3 * CELL / 2
}

/// Both ends and the gate stay put, so that borders join up and roads find their crossings.
fn course(border: &Border, lattice: &Lattice, dice: &mut Dice) -> Vec<Point> {
    wander(&[border.ends[0], border.gate, border.ends[1]], sway(lattice), dice)
}

pub fn flood_borders(canvas: &mut Canvas, lattice: &Lattice, kind: Landscape, dice: &mut Dice) {
    let [first, second, third] = lattice.borders;
    let (borders, radius) = match kind {
        Landscape::Open | Landscape::Passes => return,
        // Any two of the three borders join into endless rivers; all three make a net.
        Landscape::Rivers if dice.one_in(2) => (vec![first, third], 9 * CELL / 4),
        Landscape::Rivers => (vec![first, second, third], 2 * CELL),
        Landscape::Islands => (vec![first, second, third], (lattice.elbow_room() / 6).min(9 * CELL)),
    };
    for border in &borders {
        let water = canvas.noise.stroke(&course(border, lattice, dice), radius, radius / 2);
        canvas.turn(&water, Terrain::Grass, Terrain::Water);
    }
    if kind == Landscape::Islands {
        cut_off_corners(canvas, lattice, radius);
    }
}

/// Rounds each island by drowning the land that is near two borders at once.
fn cut_off_corners(canvas: &mut Canvas, lattice: &Lattice, strait: i64) {
    let radius = lattice.elbow_room() * 3 / 5;
    let gates = lattice.borders.map(|border| (border.gate, border.gate.length()));
    let is_drowned = |&cell: &Offset| {
        let point = Point::middle_of(cell);
        let inland = gates.map(|(gate, length)| length - point.dot(gate).abs() / length);
        let exposure: i64 = inland.iter().map(|inland| (radius + strait - inland).max(0).pow(2)).sum();
        inland.iter().all(|&inland| inland >= -CELL) && exposure.isqrt() > radius + canvas.noise.at(cell, 2 * CELL)
    };
    let reach = lattice.borders[0].ends[0].length() + CELL;
    let sea: Vec<Offset> = Point(0, 0).cells_within(reach).filter(is_drowned).collect();
    canvas.turn(&sea, Terrain::Grass, Terrain::Water);
}

/// Roads are sand, so that no forest can close them.
pub fn lay_roads(canvas: &mut Canvas, lattice: &Lattice, kind: Landscape, home: &Home, dice: &mut Dice) {
    for gate in lattice.borders.iter().filter(|border| border.has_gate()).map(|border| border.gate) {
        if kind != Landscape::Open {
            let reach = gate.with_length(3 * CELL);
            let crossing = canvas.noise.stroke(&[gate - reach, gate + reach], 2 * CELL, CELL / 2);
            let ground = if kind == Landscape::Rivers { Terrain::Water } else { Terrain::Grass };
            canvas.turn(&crossing, ground, Terrain::Sand);
        }
        // The neighbour sees the same gate on its opposite side.
        for gate in [gate, -gate] {
            let road = wander(&[gate, home.road_end(gate)], sway(lattice) / 2, dice);
            canvas.turn(&canvas.noise.stroke(&road, CELL, CELL / 4), Terrain::Grass, Terrain::Sand);
        }
    }
}

pub fn raise_ridges(canvas: &mut Canvas, lattice: &Lattice, dice: &mut Dice) {
    let radius = (lattice.elbow_room() / 12).clamp(2 * CELL, 4 * CELL);
    for border in &lattice.borders {
        canvas.cover(&canvas.noise.stroke(&course(border, lattice, dice), radius, radius / 2), Resource::Stone);
    }
}

pub struct Pond {
    middle: Point,
    radius: i64,
}

pub fn dig_ponds(canvas: &mut Canvas, dice: &mut Dice) -> Vec<Pond> {
    let mut ponds = Vec::new();
    let wanted = canvas.cells_per_team() / 1200;
    for _ in 0..wanted * 16 {
        let radius = 3 * CELL + i64::from(dice.below(3 * CELL as u32));
        let Some(middle) = find_clearing(canvas, radius * 3 / 2 + 3 * CELL, dice) else { continue };
        let reach = Point::any_direction(dice, radius / 2);
        let water = canvas.noise.stroke(&[middle - reach, middle + reach], radius, 3 * CELL / 2);
        canvas.turn(&water, Terrain::Grass, Terrain::Water);
        ponds.push(Pond { middle, radius });
        if ponds.len() == wanted {
            break;
        }
    }
    ponds
}

/// Each fruit grows by a different border, where two teams have the same walk to it.
pub fn plant_orchards(canvas: &mut Canvas, lattice: &Lattice) {
    for (fruit, border) in Resource::FRUITS.into_iter().zip(&lattice.borders) {
        let beside = (border.ends[0] - border.gate).with_length(5 * CELL);
        canvas.grow(fruit, border.gate + beside, 4);
    }
}

pub fn plant(canvas: &mut Canvas, ponds: &[Pond], dice: &mut Dice) {
    for &Pond { middle, radius } in ponds {
        let bank = Point::any_direction(dice, radius + 2 * CELL);
        let size = (radius * 8 / CELL) as u32;
        canvas.grow(Resource::Wheat, middle + bank, size + dice.below(size));
        canvas.grow(Resource::Wood, middle - bank, size + dice.below(size));
        canvas.grow(Resource::Algae, middle + bank.turned(), size / 3);
    }
    for _ in 0..canvas.cells_per_team() / 160 {
        let (resource, count, margin) = if dice.one_in(4) {
            (Resource::Stone, 4 + dice.below(10), 4)
        } else {
            (Resource::Wood, 16 + dice.below(44), 6)
        };
        if let Some(middle) = find_clearing(canvas, margin * CELL, dice) {
            canvas.grow(resource, middle, count);
        }
    }
}

/// Tries one place at random for a round patch of free grass.
fn find_clearing(canvas: &Canvas, radius: i64, dice: &mut Dice) -> Option<Point> {
    let torus = canvas.torus();
    let middle = Point::middle_of((dice.below(torus.width.into()) as i32, dice.below(torus.height.into()) as i32));
    let is_outside = |cell| (Point::middle_of(cell) - middle).length() > radius;
    middle.cells_within(radius).all(|cell| is_outside(cell) || canvas.is_free(cell, Terrain::Grass)).then_some(middle)
}
