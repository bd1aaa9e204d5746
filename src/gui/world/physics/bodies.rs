//! Units as soft balls, each on a spring to where the match has it.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy_egui::egui::{Vec2, vec2};
use bevy_rapier2d::prelude::*;

use super::space::{DEBRIS, InSpace, PhysicsStage, PhysicsStep, Space, UNITS, WALLS, vector, way};
use crate::base::UnitId;
use crate::colony::Progress;
use crate::gui::app::frame::Draw;
use crate::gui::app::sight::ReadSight;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::world::posture::FLIGHT_HEIGHT;
use crate::gui::world::tempo::Tempo;
use crate::gui::world::unit_views::{Deformation, UnitView};

/// Those nearest the middle of the view get the bodies.
const MOST_BODIES: usize = 256;
/// A little over half a cell, so that neighbours touch.
const RADIUS: f32 = 0.54;
/// The spring's, for each second squared and each second.
const STIFFNESS: f32 = 130.0;
const DAMPING: f32 = 11.0;
/// No body strays further than this from its unit.
const LEASH: f32 = 0.5;
/// A unit that is held up shoves this far the way that it was going.
const SHOVE: f32 = 0.42;
const MOST_SQUEEZE: f32 = 0.3;

#[derive(Component)]
#[require(InSpace, Velocity)]
pub struct SoftBody {
    pub unit: UnitId,
    view: Entity,
    /// The unit's place in the space, and how far from there it strains.
    rest: Vec3,
    strain: Vec2,
    /// The last way in which it went.
    heading: Vec2,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Draw,
        (carry_bodies.in_set(PhysicsStage::Place), (read_offsets, read_squeezes).chain().in_set(PhysicsStage::Read)),
    )
    .add_systems(PhysicsStep, pull_springs.before(PhysicsSet::SyncBackend))
    .add_observer(let_go);
}

/// A unit that loses its body goes back to its cell.
fn let_go(gone: On<Remove, SoftBody>, bodies: Query<&SoftBody>, mut deformations: Query<&mut Deformation>) {
    if let Some(mut deformation) = bodies.get(gone.entity).ok().and_then(|body| deformations.get_mut(body.view).ok()) {
        *deformation = Deformation::default();
    }
}

/// Gives out the bodies, and carries each along with its unit, so that none lags at any speed.
fn carry_bodies(
    (sight, camera, tempo, space): (ReadSight, Res<MapCamera>, Res<Tempo>, Res<Space>),
    views: Query<(Entity, &UnitView, &Deformation)>,
    mut bodies: Query<(Entity, &mut SoftBody, &mut Transform)>,
    mut commands: Commands,
) {
    let (sight, outdoors) = (sight.get(), views.iter().filter(|(_, view, _)| view.unit.indoors.is_none()));
    let mut nearest: Vec<_> = outdoors.map(|it| (camera.offset(camera.centre, it.1.place).length_sq(), it)).collect();
    if nearest.len() > MOST_BODIES {
        nearest.select_nth_unstable_by(MOST_BODIES, |a, b| a.0.total_cmp(&b.0));
        nearest.truncate(MOST_BODIES);
    }
    let mut bodiless: EntityHashMap<_> =
        nearest.into_iter().map(|(_, (entity, view, deformation))| (entity, (view, deformation))).collect();
    let rest_of = |view: &UnitView| {
        space.local(&camera, view.place - vec2(0.0, if view.unit.kind.flies() { FLIGHT_HEIGHT } else { 0.0 }))
    };
    for (entity, mut body, mut transform) in &mut bodies {
        let Some((view, deformation)) = bodiless.remove(&body.view) else {
            commands.entity(entity).despawn();
            continue;
        };
        let (id, is_still) = (body.unit, view.heading == Vec2::ZERO);
        let is_held_up = is_still && sight.part::<Progress>(id).is_some_and(|it| it.blocked_since.is_some());
        let heave = if is_held_up { SHOVE * (0.6 + 0.4 * (7.0 * tempo.clock + id.0 as f32).sin()) } else { 0.0 };
        body.heading = if is_still { body.heading } else { view.heading };
        (body.rest, body.strain) = (rest_of(view), body.heading * heave);
        // One that has not moved is left alone, which spares Rapier the change.
        let spot = body.rest + vector(deformation.offset).extend(0.0);
        if transform.translation.distance_squared(spot) > 1e-8 {
            transform.translation = spot;
        }
    }
    for (entity, (view, _)) in bodiless {
        let body = SoftBody {
            unit: view.unit.id,
            view: entity,
            rest: rest_of(view),
            strain: Vec2::ZERO,
            heading: view.heading,
        };
        commands.spawn((
            Transform::from_translation(body.rest),
            body,
            (RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, Sleeping::disabled()),
            Damping { linear_damping: DAMPING, angular_damping: 0.0 },
            (Collider::ball(RADIUS), ColliderMassProperties::Mass(1.0), Friction::coefficient(0.0)),
            CollisionGroups::new(UNITS, if view.unit.kind.flies() { Group::NONE } else { WALLS | UNITS | DEBRIS }),
        ));
    }
}

fn pull_springs(space: Res<Space>, mut bodies: Query<(&SoftBody, &Transform, &mut Velocity)>) {
    for (body, transform, mut velocity) in &mut bodies {
        velocity.linear +=
            ((body.rest - transform.translation).truncate() + vector(body.strain)) * STIFFNESS * space.step;
    }
}

fn read_offsets(bodies: Query<(&SoftBody, &Transform)>, mut deformations: Query<&mut Deformation>) {
    for (body, transform) in &bodies {
        if let Ok(mut deformation) = deformations.get_mut(body.view) {
            let offset = (transform.translation - body.rest).truncate().clamp_length_max(LEASH);
            *deformation = Deformation { offset: way(offset), squeeze: Vec2::ZERO };
        }
    }
}

fn read_squeezes(
    rapier: Single<(&RapierContextSimulation, &RapierContextColliders)>,
    bodies: Query<&SoftBody>,
    mut deformations: Query<&mut Deformation>,
) {
    let (simulation, colliders) = *rapier;
    for pair in simulation.narrow_phase.contact_pairs() {
        let Some((manifold, contact)) = pair.find_deepest_contact().filter(|(_, it)| it.dist < 0.0) else { continue };
        let pressure = way(manifold.data.normal) * way(manifold.data.normal) * 0.8 * -contact.dist;
        for collider in [pair.collider1, pair.collider2] {
            let body = colliders.collider_entity(collider).and_then(|entity| bodies.get(entity).ok());
            if let Some(mut deformation) = body.and_then(|body| deformations.get_mut(body.view).ok()) {
                deformation.squeeze = (deformation.squeeze + pressure).min(Vec2::splat(MOST_SQUEEZE));
            }
        }
    }
}
