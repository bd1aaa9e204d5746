//! Rapier's space, and stepping it. The map wraps and that space does not, so it lies around an anchor that trails
//! the camera. The buildings are its walls.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy_egui::egui::{Vec2, vec2};
use bevy_rapier2d::plugin::RapierContextInitialization;
use bevy_rapier2d::prelude::*;
use bevy_rapier2d::rapier::prelude::{IntegrationParameters, SpringCoefficients};

use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::session::{OnCut, SessionResources, despawn_all};
use crate::gui::app::sight::{ReadSight, middle_of};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::world::tempo::{Tempo, keep_time};

pub const WALLS: Group = Group::GROUP_1;
pub const UNITS: Group = Group::GROUP_2;
pub const DEBRIS: Group = Group::GROUP_3;
/// In cells past the view: as far as rubble flies.
pub const REACH: f32 = 6.0;
/// From further out, in points to a cell, a squeeze is too small to see.
const LEAST_ZOOM: f32 = 16.0;
/// In seconds. A longer frame takes several steps, up to `MOST_STEPS`; past that the physics runs slow.
const LONGEST_STEP: f32 = 1.0 / 40.0;
const MOST_STEPS: f32 = 2.0;
/// A first frame takes this many, so that a crowd is already squeezed in a still.
const SETTLING_STEPS: u32 = 8;
const MOST_WALLS: usize = 256;
/// The anchor jumps to the camera once that is this many cells away.
const TETHER: f32 = 4.0;
/// A picture does not quite fill its footprint.
const INSET: f32 = 0.1;

/// One step of Rapier, and of the forces that go with it.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PhysicsStep;

/// The stages of `DrawSet::Physics`, in order. They run only while the physics is on.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum PhysicsStage {
    Place,
    Push,
    Step,
    Read,
}

#[derive(Resource, Default)]
pub struct Space {
    /// Off with reduced motion, and from far out.
    pub is_on: bool,
    /// The length of the step that is being taken, in seconds.
    pub step: f32,
    /// The place on the map that is Rapier's origin.
    anchor: Vec2,
    is_settled: bool,
}

/// On everything that is in the space.
#[derive(Component, Default)]
pub struct InSpace;

#[derive(Component)]
#[require(InSpace)]
struct Wall(crate::base::Rect);

pub fn vector(way: Vec2) -> Vect {
    Vect::new(way.x, way.y)
}

pub fn way(vector: Vect) -> Vec2 {
    vec2(vector.x, vector.y)
}

impl Space {
    pub fn local(&self, camera: &MapCamera, place: Vec2) -> Vec3 {
        vector(camera.offset(self.anchor, place)).extend(0.0)
    }

    /// Not wrapped.
    pub fn place_of(&self, transform: &Transform) -> Vec2 {
        self.anchor + way(transform.translation.truncate())
    }
}

pub fn plugin(app: &mut App) {
    let integration_parameters = IntegrationParameters {
        // Bodies sink into each other, and the depth is drawn as a squeeze.
        contact_softness: SpringCoefficients::new(1.6, 0.7),
        num_solver_iterations: 2,
        max_ccd_substeps: 0,
        contact_recycling: false,
        ..default()
    };
    let rapier_configuration = RapierConfiguration { gravity: Vect::ZERO, ..RapierConfiguration::new(1.0) };
    let context =
        RapierContextInitialization::InitializeDefaultRapierContext { integration_parameters, rapier_configuration };
    let stages = (PhysicsStage::Place, PhysicsStage::Push, PhysicsStage::Step, PhysicsStage::Read).chain();
    app.add_plugins(
        RapierPhysicsPlugin::<NoUserData>::default().with_custom_initialization(context).in_schedule(PhysicsStep),
    )
    .edit_schedule(PhysicsStep, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()))
    .init_scene_resource::<Space>()
    .configure_sets(Draw, stages.in_set(DrawSet::Physics).run_if(|space: Res<Space>| space.is_on))
    .add_systems(OnCut, despawn_all::<InSpace>)
    .add_systems(Draw, follow_camera.in_set(DrawSet::Views).after(keep_time))
    .add_systems(Draw, (raise_walls.in_set(PhysicsStage::Place), step.in_set(PhysicsStage::Step)));
}

fn follow_camera(
    (camera, tempo): (Res<MapCamera>, Res<Tempo>),
    mut space: ResMut<Space>,
    mut things: Query<(Entity, &mut Transform), With<InSpace>>,
    mut commands: Commands,
) {
    space.is_on = tempo.liveliness > 0.0 && tempo.detail > 0.0 && camera.zoom >= LEAST_ZOOM;
    if !space.is_on {
        space.is_settled = false;
        things.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
    } else if camera.offset(space.anchor, camera.centre).length() > TETHER {
        for (_, mut transform) in &mut things {
            transform.translation = vector(camera.offset(camera.centre, space.place_of(&transform))).extend(0.0);
        }
        space.anchor = camera.centre;
    }
}

fn raise_walls(
    (sight, camera, space): (ReadSight, Res<MapCamera>, Res<Space>),
    walls: Query<(Entity, &Wall)>,
    mut commands: Commands,
) {
    let near = sight.get().buildings().map(|(_, it)| it.rect).filter(|&rect| camera.shows(middle_of(rect), REACH));
    let mut missing: HashSet<_> = near.take(MOST_WALLS).collect();
    walls.iter().filter(|(_, wall)| !missing.remove(&wall.0)).for_each(|(entity, _)| commands.entity(entity).despawn());
    for rect in missing {
        let half = f32::from(rect.size) / 2.0 - INSET;
        let transform = Transform::from_translation(space.local(&camera, middle_of(rect)));
        let groups = CollisionGroups::new(WALLS, UNITS | DEBRIS);
        commands.spawn((Wall(rect), RigidBody::Fixed, Collider::cuboid(half, half), groups, transform));
    }
}

fn step(world: &mut World) {
    let (played, mut space) = (world.resource::<Tempo>().played, world.resource_mut::<Space>());
    let steps = (played / LONGEST_STEP).ceil().min(MOST_STEPS);
    let (steps, dt) = match std::mem::replace(&mut space.is_settled, true) {
        true => (steps as u32, (played / steps.max(1.0)).min(LONGEST_STEP)),
        false => (SETTLING_STEPS, LONGEST_STEP),
    };
    space.step = dt;
    world.insert_resource(TimestepMode::Fixed { dt, substeps: 1 });
    (0..steps).for_each(|_| world.run_schedule(PhysicsStep));
}
