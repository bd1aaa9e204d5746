//! Rubble, chips and sparks. Rapier moves them over the ground, and each keeps its own height.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Vec2, vec2};
use bevy_rapier2d::rapier::prelude::{CoefficientCombineRule, ColliderBuilder, RigidBodyBuilder, RigidBodyHandle};

use super::space::{DEBRIS, Space, UNITS, WALLS, meets, vector};
use crate::base::TeamId;
use crate::gui::theme;
use crate::gui::world::canvas::{Canvas, FLAT, Pose};
use crate::gui::world::scatter;

/// The oldest makes way for a new one.
const MOST_PIECES: usize = 128;
/// In cells for each second squared.
const GRAVITY: f32 = 22.0;
const STONE: (&str, Color32) = ("effects/stone", Color32::WHITE);
const PLANK: (&str, Color32) = ("effects/plank", Color32::WHITE);
const SPARK: (&str, Color32) = ("effects/sparkle", Color32::from_rgb(255, 200, 110));

#[derive(Default)]
pub struct Debris {
    pieces: VecDeque<Piece>,
    /// Counts the throws of its own dice.
    throws: u32,
}

struct Piece {
    handle: RigidBodyHandle,
    art: (&'static str, Color32),
    size: f32,
    height: f32,
    /// In cells a second.
    climb: f32,
    seconds_left: f32,
}

impl Debris {
    /// What is left of a building.
    pub fn scatter(&mut self, space: &mut Space, place: Vec2, size: f32, team: TeamId) {
        let kinds = [STONE, ("effects/tile", theme::team_colour(team)), PLANK];
        for piece in 0..2 + 6 * size as usize {
            let way = Vec2::angled(self.between(0.0, TAU));
            let (from, speed, bulk) =
                (self.between(0.1, 0.45) * size, self.between(3.0, 7.0 + size), self.between(0.4, 0.7));
            self.throw(space, kinds[piece % 3], place + way * from, way * speed, bulk, 6.0);
        }
    }

    pub fn burst(&mut self, space: &mut Space, place: Vec2) {
        for art in [SPARK, STONE, SPARK, SPARK, STONE, SPARK] {
            let (way, speed) = (Vec2::angled(self.between(0.0, TAU)), self.between(3.0, 7.0));
            self.throw(space, art, place + way * 0.6, way * speed, 0.28, 0.7);
        }
    }

    pub fn chip(&mut self, space: &mut Space, place: Vec2, way: Vec2) {
        let aside = way.rot90() * self.between(-4.0, 4.0);
        self.throw(space, STONE, place, way + aside, 0.24, 0.9);
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        self.throws = self.throws.wrapping_add(1);
        least + (most - least) * scatter(self.throws, 0, 0)
    }

    fn throw(
        &mut self,
        space: &mut Space,
        art: (&'static str, Color32),
        place: Vec2,
        velocity: Vec2,
        size: f32,
        seconds: f32,
    ) {
        if self.pieces.len() == MOST_PIECES
            && let Some(oldest) = self.pieces.pop_front()
        {
            space.world.remove_body(oldest.handle);
        }
        let body = RigidBodyBuilder::dynamic()
            .translation(space.local(place))
            .linvel(vector(velocity))
            .angvel(self.between(-14.0, 14.0))
            .linear_damping(2.0)
            .angular_damping(2.0);
        let ball = ColliderBuilder::ball(0.3 * size)
            .mass(0.2 * size)
            .restitution(0.7)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(meets(DEBRIS, WALLS | UNITS));
        let (handle, climb) = (space.world.insert(body, ball).0, self.between(3.0, 5.0 + 5.0 * size));
        let seconds_left = seconds * self.between(0.8, 1.2);
        self.pieces.push_back(Piece { handle, art, size, height: 0.3, climb, seconds_left });
    }

    pub fn fall(&mut self, space: &mut Space, seconds: f32) {
        self.pieces.retain_mut(|piece| {
            piece.climb -= GRAVITY * seconds;
            piece.height += piece.climb * seconds;
            if piece.height < 0.0 {
                (piece.height, piece.climb) = (0.0, -0.45 * piece.climb);
            }
            piece.seconds_left -= seconds;
            piece.seconds_left > 0.0 || space.world.remove_body(piece.handle).is_none()
        });
    }

    pub fn draw(&self, space: &Space, canvas: &mut Canvas) {
        for &Piece { handle, art: (art, tint), size, height, seconds_left, .. } in &self.pieces {
            let (size, angle) = (size * (3.0 * seconds_left).min(1.0), space.world.bodies[handle].rotation().angle());
            for ground in canvas.camera.points_of(space.place_of(handle), 2.0) {
                let zoom = canvas.camera.zoom;
                canvas.put("units/shadow", Pose::at(ground - vec2(0.0, 0.15 * size * zoom), FLAT + 2.0).sized(size));
                let pose = Pose::at(ground - vec2(0.0, height * zoom), ground.y + height * zoom);
                canvas.put(art, pose.tinted(tint).turned(angle).sized(size));
            }
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.pieces.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Cell, Rect, Torus};
    use crate::gui::camera::Camera;

    fn space() -> Space {
        Space::new(Camera::new(Torus::new(32, 32), vec2(31.0, 4.0)))
    }

    #[test]
    fn rubble_bounces_off_a_building_across_the_seam() {
        let (mut space, mut debris) = (space(), Debris::default());
        space.raise_walls([Rect::new(Cell::new(0, 3), 2)].into_iter().collect());
        debris.throw(&mut space, STONE, vec2(31.0, 4.0), vec2(9.0, 0.0), 0.5, 6.0);
        let mut path = Vec::new();
        for _ in 0..60 {
            space.step(1.0 / 60.0);
            path.push(space.place_of(debris.pieces[0].handle).x);
        }
        let furthest = path.iter().copied().fold(0.0, f32::max);
        assert!((31.8..32.2).contains(&furthest) && path[59] < furthest - 0.8, "{path:?}");
    }

    #[test]
    fn rubble_is_capped_and_clears_away() {
        let (mut space, mut debris) = (space(), Debris::default());
        (0..20).for_each(|_| debris.scatter(&mut space, vec2(4.0, 4.0), 4.0, TeamId(0)));
        assert_eq!(space.world.bodies.len(), MOST_PIECES);
        (0..80).for_each(|_| debris.fall(&mut space, 0.1));
        assert_eq!(space.world.bodies.len(), 0);
    }

    #[test]
    fn rubble_stays_where_it_is_when_the_camera_crosses_the_seam() {
        let (mut space, mut debris) = (space(), Debris::default());
        debris.throw(&mut space, STONE, vec2(1.0, 4.0), Vec2::ZERO, 0.5, 6.0);
        space.follow(Camera { centre: vec2(6.0, 30.0), ..space.camera });
        assert!(space.camera.offset(vec2(1.0, 4.0), space.place_of(debris.pieces[0].handle)).length() < 1e-3);
    }
}
