//! Soft bodies and flying rubble near the camera. They follow the match, and it never reads them.
//!
//! The map wraps and Rapier's space does not, so bodies live around an anchor that trails the camera.
//! Lengths are in cells, and time is the match's, so a pause stops everything.

mod crowd;
mod debris;
mod space;

pub use crowd::Flesh;

use bevy_egui::egui::Vec2;

use super::canvas::Canvas;
use super::cast::Figure;
use super::tempo::Tempo;
use crate::base::{TeamId, UnitId};
use crate::gui::camera::{Camera, middle_of};
use crate::gui::sight::Sight;
use crowd::Crowd;
use debris::Debris;
use space::Space;

/// In seconds. A longer frame takes several steps, up to `MOST_STEPS`; past that the physics runs slow.
const LONGEST_STEP: f32 = 1.0 / 40.0;
const MOST_STEPS: f32 = 2.0;
/// A step in which nothing moves, but after which Rapier's queries know of new bodies.
const INSTANT: f32 = 1e-5;
/// A first frame takes this many, so that a crowd is already squeezed in a still.
const SETTLING_STEPS: u32 = 8;
const MOST_JOLTS: usize = 256;
/// In cells past the view: as far as rubble flies.
const MARGIN: f32 = 6.0;

pub struct Physics {
    space: Space,
    crowd: Crowd,
    debris: Debris,
    /// Each with the tick at which it is due.
    jolts: Vec<(f32, Jolt)>,
    is_settled: bool,
}

#[derive(Clone, Copy)]
pub enum Jolt {
    /// With the way in which it drives the unit.
    Blow(UnitId, Vec2),
    /// A shell lands.
    Blast(Vec2),
    /// A blow on a building, with the way in which the chip flies.
    Chip(Vec2, Vec2),
    /// With the building's size.
    Collapse(Vec2, f32, TeamId),
}

impl Physics {
    pub fn new(camera: Camera) -> Self {
        let (crowd, debris) = Default::default();
        Self { space: Space::new(camera), crowd, debris, jolts: Vec::new(), is_settled: false }
    }

    pub fn expect(&mut self, due: f32, jolt: Jolt) {
        if self.jolts.len() < MOST_JOLTS {
            self.jolts.push((due, jolt));
        }
    }

    pub fn step(&mut self, sight: Sight, camera: Camera, figures: &[Figure], tempo: Tempo) {
        let Self { space, crowd, debris, .. } = self;
        space.follow(camera);
        let walls = sight.buildings().map(|(_, it)| it.rect).filter(|&rect| camera.shows(middle_of(rect), MARGIN));
        space.raise_walls(walls.collect());
        crowd.muster(space, sight, figures, tempo);
        for (_, jolt) in self.jolts.extract_if(.., |(due, _)| *due <= sight.now) {
            match jolt {
                Jolt::Blow(unit, way) => crowd.knock(space, unit, way),
                Jolt::Blast(place) if camera.shows(place, MARGIN) => {
                    crowd.blast(space, place, 2.0);
                    debris.burst(space, place);
                }
                Jolt::Chip(place, way) if camera.shows(place, 0.0) => debris.chip(space, place, way),
                Jolt::Collapse(place, size, team) if camera.shows(place, MARGIN) => {
                    crowd.blast(space, place, size + 1.5);
                    debris.scatter(space, place, size, team);
                }
                _ => {}
            }
        }
        let steps = (tempo.played / LONGEST_STEP).ceil().clamp(1.0, MOST_STEPS);
        let (steps, seconds) = match std::mem::replace(&mut self.is_settled, true) {
            true => (steps as u32, (tempo.played / steps).clamp(INSTANT, LONGEST_STEP)),
            false => (SETTLING_STEPS, LONGEST_STEP),
        };
        for _ in 0..steps {
            crowd.pull(space, seconds);
            debris.fall(space, seconds);
            space.step(seconds);
        }
        crowd.feel(space);
    }

    /// `None` for a unit past the cap, or out of view.
    pub fn body_of(&self, unit: UnitId) -> Option<Flesh> {
        self.crowd.flesh_of(unit)
    }

    /// The units whose bodies come within `reach` of a place, each with the distance to its middle.
    pub fn units_near(&self, place: Vec2, reach: f32) -> Vec<(UnitId, f32)> {
        crowd::near(&self.space, place, reach)
    }

    pub fn draw_debris(&self, canvas: &mut Canvas) {
        self.debris.draw(&self.space, canvas);
    }

    #[cfg(test)]
    pub fn counts(&self) -> (usize, usize) {
        (self.crowd.len(), self.debris.len())
    }
}
