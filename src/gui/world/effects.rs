//! What drawing keeps from one frame of a match to the next. The match never reads it.

use super::buildings::Sites;
use super::cast::{Cast, Figure};
use super::moments::{Moments, SHELL_FLIGHT};
use super::physics::{Jolt, Physics};
use super::plants::Growth;
use super::sheet::Sheet;
use super::tempo::Tempo;
use crate::colony::{Blow, Fact, Facts, Weapon};
use crate::gui::camera::{Camera, middle, middle_of};
use crate::gui::sight::Sight;

/// From further out, in points to a cell, a squeeze is too small to see.
const PHYSICS_ZOOM: f32 = 16.0;

#[derive(Default)]
pub struct Effects {
    pub(super) tempo: Tempo,
    pub(super) sheet: Sheet,
    pub(super) growth: Growth,
    pub(super) sites: Sites,
    pub(super) cast: Cast,
    pub(super) moments: Moments,
    /// `None` with reduced motion, and from far out.
    pub(super) physics: Option<Box<Physics>>,
}

impl Effects {
    /// Call it after each tick.
    pub fn observe(&mut self, sight: Sight) {
        self.moments.observe(sight, &self.sites);
        let now = sight.game.tick() as f32;
        for &fact in sight.game.world().resource::<Facts>().iter() {
            let (due, jolt) = match fact {
                Fact::UnitHit { cell, blow: Blow { weapon: Weapon::Shell, .. }, .. }
                | Fact::BuildingHit { cell, blow: Blow { weapon: Weapon::Shell, .. }, .. }
                    if sight.sees(cell) =>
                {
                    (now + SHELL_FLIGHT, Jolt::Blast(middle(cell)))
                }
                Fact::UnitHit { unit, cell, blow, .. } => {
                    self.cast.strike(unit);
                    (now, Jolt::Blow(unit, sight.toward(blow.from, cell).normalized()))
                }
                Fact::BuildingHit { cell, blow, .. } if sight.sees(cell) => {
                    let way = sight.toward(cell, blow.from).normalized();
                    (now, Jolt::Chip(middle(cell) + way * 0.7, way))
                }
                Fact::BuildingFell { rect, team, finished: true, .. } if sight.sees(rect.corner) => {
                    (now, Jolt::Collapse(middle_of(rect), rect.size.into(), team))
                }
                _ => continue,
            };
            if let Some(physics) = &mut self.physics {
                physics.expect(due, jolt);
            }
        }
    }

    pub(super) fn step_physics(&mut self, sight: Sight, camera: Camera, figures: &[Figure]) {
        if self.tempo.liveliness == 0.0 || self.tempo.detail == 0.0 || camera.zoom < PHYSICS_ZOOM {
            self.physics = None;
        } else {
            self.physics.get_or_insert_with(|| Box::new(Physics::new(camera))).step(sight, camera, figures, self.tempo);
        }
    }
}
