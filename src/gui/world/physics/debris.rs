//! Rubble, chips and sparks. Rapier moves them over the ground, and each keeps its own height.

use std::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Color32, Vec2, vec2};
use bevy_rapier2d::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::space::{DEBRIS, InSpace, PhysicsStage, PhysicsStep, Space, UNITS, WALLS, vector};
use crate::base::TeamId;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::widgets::theme;
use crate::gui::world::canvas::{Canvas, FLAT, PaintSet, Pose};

/// Those nearest their end make way for new ones.
const MOST_PIECES: usize = 128;
/// In cells for each second squared.
const GRAVITY: f32 = 22.0;
const STONE: (&str, Color32) = ("effects/stone", Color32::WHITE);
const PLANK: (&str, Color32) = ("effects/plank", Color32::WHITE);
const SPARK: (&str, Color32) = ("effects/sparkle", Color32::from_rgb(255, 200, 110));

#[derive(Component)]
#[require(InSpace)]
pub struct Piece {
    picture: (&'static str, Color32),
    size: f32,
    height: f32,
    /// In cells a second.
    climb: f32,
    seconds_left: f32,
}

/// How a system throws debris.
#[derive(SystemParam)]
pub struct Debris<'w, 's> {
    commands: Commands<'w, 's>,
    space: Res<'w, Space>,
    camera: Res<'w, MapCamera>,
    dice: ResMut<'w, DebrisDice>,
}

/// Seeded, so that a screenshot comes out the same each time.
#[derive(Resource)]
pub struct DebrisDice(Xoshiro256PlusPlus);

impl Debris<'_, '_> {
    /// What is left of a building.
    pub fn scatter(&mut self, place: Vec2, size: f32, team: TeamId) {
        let kinds = [STONE, ("effects/tile", theme::team_colour(team)), PLANK];
        for piece in 0..2 + 6 * size as usize {
            let way = Vec2::angled(self.between(0.0, TAU));
            let (from, speed, bulk) =
                (self.between(0.1, 0.45) * size, self.between(3.0, 7.0 + size), self.between(0.4, 0.7));
            self.throw(kinds[piece % 3], place + way * from, way * speed, bulk, 6.0);
        }
    }

    pub fn burst(&mut self, place: Vec2) {
        for picture in [SPARK, STONE, SPARK, SPARK, STONE, SPARK] {
            let (way, speed) = (Vec2::angled(self.between(0.0, TAU)), self.between(3.0, 7.0));
            self.throw(picture, place + way * 0.6, way * speed, 0.28, 0.7);
        }
    }

    pub fn chip(&mut self, place: Vec2, way: Vec2) {
        let aside = way.rot90() * self.between(-4.0, 4.0);
        self.throw(STONE, place, way + aside, 0.24, 0.9);
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        self.dice.0.random_range(least..most)
    }

    fn throw(&mut self, picture: (&'static str, Color32), place: Vec2, velocity: Vec2, size: f32, seconds: f32) {
        let (climb, seconds_left) = (self.between(3.0, 5.0 + 5.0 * size), seconds * self.between(0.8, 1.2));
        let velocity = Velocity { linear: vector(velocity), angular: self.between(-14.0, 14.0) };
        self.commands.spawn((
            Piece { picture, size, height: 0.3, climb, seconds_left },
            Transform::from_translation(self.space.local(&self.camera, place)),
            (RigidBody::Dynamic, velocity, Damping { linear_damping: 2.0, angular_damping: 2.0 }),
            (Collider::ball(0.3 * size), ColliderMassProperties::Mass(0.2 * size)),
            Restitution { coefficient: 0.7, combine_rule: CoefficientCombineRule::Max },
            CollisionGroups::new(DEBRIS, WALLS | UNITS),
        ));
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(DebrisDice(Xoshiro256PlusPlus::seed_from_u64(1)))
        .add_systems(PhysicsStep, fall.before(PhysicsSet::SyncBackend))
        .add_systems(
            Draw,
            (
                clear_away.after(PhysicsStage::Push).before(PhysicsStage::Step).in_set(DrawSet::Physics),
                draw.in_set(PaintSet::Close),
            ),
        );
}

fn fall(space: Res<Space>, mut pieces: Query<&mut Piece>) {
    for mut piece in &mut pieces {
        piece.climb -= GRAVITY * space.step;
        piece.height += piece.climb * space.step;
        if piece.height < 0.0 {
            (piece.height, piece.climb) = (0.0, -0.45 * piece.climb);
        }
        piece.seconds_left -= space.step;
    }
}

fn clear_away(pieces: Query<(Entity, &Piece)>, mut commands: Commands) {
    let mut longest_lived: Vec<_> = pieces.iter().collect();
    longest_lived.sort_by(|a, b| b.1.seconds_left.total_cmp(&a.1.seconds_left));
    let kept = longest_lived.partition_point(|(_, piece)| piece.seconds_left > 0.0).min(MOST_PIECES);
    longest_lived[kept..].iter().for_each(|&(entity, _)| commands.entity(entity).despawn());
}

fn draw(mut canvas: ResMut<Canvas>, space: Res<Space>, pieces: Query<(&Piece, &Transform)>) {
    for (&Piece { picture: (picture, tint), size, height, seconds_left, .. }, transform) in &pieces {
        let (size, angle) = (size * (3.0 * seconds_left).clamp(0.0, 1.0), transform.rotation.to_scaled_axis().z);
        for ground in canvas.camera.points_of(space.place_of(transform), 2.0) {
            let zoom = canvas.camera.zoom;
            canvas.put("units/shadow", Pose::at(ground - vec2(0.0, 0.15 * size * zoom), FLAT + 2.0).sized(size));
            let pose = Pose::at(ground - vec2(0.0, height * zoom), ground.y + height * zoom);
            canvas.put(picture, pose.tinted(tint).turned(angle).sized(size));
        }
    }
}
