//! Rapier's world, laid flat around the camera, with the buildings as its walls.

use bevy::platform::collections::{HashMap, HashSet};
use bevy_egui::egui::{Vec2, vec2};
use bevy_rapier2d::rapier::prelude::{
    ColliderBuilder, Group, InteractionGroups, InteractionTestMode, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
    SpringCoefficients, Vector,
};

use crate::base::Rect;
use crate::gui::camera::{Camera, middle_of};

pub const WALLS: Group = Group::GROUP_1;
pub const UNITS: Group = Group::GROUP_2;
pub const DEBRIS: Group = Group::GROUP_3;
const MOST_WALLS: usize = 256;
/// The anchor jumps to the camera once that is this many cells away.
const TETHER: f32 = 4.0;
/// A picture does not quite fill its footprint.
const INSET: f32 = 0.1;

pub struct Space {
    pub world: PhysicsWorld,
    pub camera: Camera,
    /// The place on the map that is Rapier's origin.
    anchor: Vec2,
    walls: HashMap<Rect, RigidBodyHandle>,
}

pub fn vector(way: Vec2) -> Vector {
    Vector::new(way.x, way.y)
}

pub fn way(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}

pub fn meets(own: Group, others: Group) -> InteractionGroups {
    InteractionGroups::new(own, others, InteractionTestMode::And)
}

impl Space {
    pub fn new(camera: Camera) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        let solver = &mut world.integration_parameters;
        // Bodies sink into each other, and the depth is drawn as a squeeze.
        solver.contact_softness = SpringCoefficients::new(1.6, 0.7);
        (solver.num_solver_iterations, solver.max_ccd_substeps, solver.contact_recycling) = (2, 0, false);
        Self { world, camera, anchor: camera.centre, walls: HashMap::new() }
    }

    pub fn local(&self, place: Vec2) -> Vector {
        vector(self.camera.offset(self.anchor, place))
    }

    /// Not wrapped.
    pub fn place_of(&self, body: RigidBodyHandle) -> Vec2 {
        self.anchor + way(self.world.bodies[body].translation())
    }

    pub fn follow(&mut self, camera: Camera) {
        self.camera = camera;
        if camera.offset(self.anchor, camera.centre).length() > TETHER {
            let old = std::mem::replace(&mut self.anchor, camera.centre);
            for (_, body) in self.world.rigid_bodies_mut() {
                body.set_translation(vector(camera.offset(camera.centre, old + way(body.translation()))), true);
            }
        }
    }

    /// Makes the walls these and no others.
    pub fn raise_walls(&mut self, footprints: HashSet<Rect>) {
        self.walls.retain(|rect, body| footprints.contains(rect) || self.world.remove_body(*body).is_none());
        for rect in footprints {
            if self.walls.len() < MOST_WALLS && !self.walls.contains_key(&rect) {
                let half = f32::from(rect.size) / 2.0 - INSET;
                let body = RigidBodyBuilder::fixed().translation(self.local(middle_of(rect)));
                let shape = ColliderBuilder::cuboid(half, half).collision_groups(meets(WALLS, UNITS | DEBRIS));
                self.walls.insert(rect, self.world.insert(body, shape).0);
            }
        }
    }

    pub fn step(&mut self, seconds: f32) {
        self.world.integration_parameters.dt = seconds;
        self.world.step();
    }
}
