//! Units as soft balls, each on a spring to where the match has it.

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{Vec2, vec2};
use bevy_rapier2d::rapier::prelude::{
    Ball, ColliderBuilder, Group, Pose, QueryFilter, RigidBodyBuilder, RigidBodyHandle,
};

use super::space::{DEBRIS, Space, UNITS, WALLS, meets, vector, way};
use crate::base::UnitId;
use crate::colony::Progress;
use crate::gui::sight::Sight;
use crate::gui::world::cast::Figure;
use crate::gui::world::posture::{FLIGHT_HEIGHT, heading_of};
use crate::gui::world::tempo::Tempo;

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
/// In cells a second.
const KNOCK: f32 = 7.0;
const MOST_SQUEEZE: f32 = 0.3;

#[derive(Default)]
pub struct Crowd(HashMap<UnitId, Body>);

/// What the physics adds to a unit's picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flesh {
    /// From the unit to its body.
    pub offset: Vec2,
    /// The share of its width and of its height by which it is pressed in.
    pub squeeze: Vec2,
}

struct Body {
    handle: RigidBodyHandle,
    flesh: Flesh,
    /// The unit's place, and how far from there it strains.
    place: Vec2,
    strain: Vec2,
    /// The last way in which it went.
    heading: Vec2,
    frame: u32,
}

impl Crowd {
    /// Gives out the bodies, and carries each along with its unit, so that none lags at any speed.
    pub fn muster(&mut self, space: &mut Space, sight: Sight, figures: &[Figure], tempo: Tempo) {
        let camera = space.camera;
        let outdoors = figures.iter().filter(|figure| figure.it.unit.indoors.is_none());
        let mut nearest: Vec<_> =
            outdoors.map(|figure| (camera.offset(camera.centre, figure.place).length_sq(), figure)).collect();
        if nearest.len() > MOST_BODIES {
            nearest.select_nth_unstable_by(MOST_BODIES, |a, b| a.0.total_cmp(&b.0));
            nearest.truncate(MOST_BODIES);
        }
        for (_, Figure { it, place, .. }) in nearest {
            let (id, flies) = (it.unit.id, it.unit.kind.flies());
            let body = self.carry(space, id, *place - vec2(0.0, if flies { FLIGHT_HEIGHT } else { 0.0 }), flies);
            let heading = heading_of(sight, it);
            if heading != Vec2::ZERO {
                body.heading = heading;
            }
            let is_held_up =
                heading == Vec2::ZERO && sight.part::<Progress>(id).is_some_and(|it| it.blocked_since.is_some());
            let heave = 0.6 + 0.4 * (7.0 * tempo.clock + id.0 as f32).sin();
            (body.strain, body.frame) = (body.heading * SHOVE * heave * f32::from(is_held_up), tempo.frame);
        }
        self.0.retain(|_, body| body.frame == tempo.frame || space.world.remove_body(body.handle).is_none());
    }

    fn carry(&mut self, space: &mut Space, id: UnitId, place: Vec2, flies: bool) -> &mut Body {
        let body = self.0.entry(id).or_insert_with(|| {
            let body = RigidBodyBuilder::dynamic().translation(space.local(place)).lock_rotations().can_sleep(false);
            let groups = meets(UNITS, if flies { Group::NONE } else { WALLS | UNITS | DEBRIS });
            let ball = ColliderBuilder::ball(RADIUS).mass(1.0).friction(0.0).collision_groups(groups);
            let (handle, _) = space.world.insert(body.linear_damping(DAMPING), ball.user_data(u128::from(id.0) + 1));
            Body { handle, flesh: Flesh::default(), place, strain: Vec2::ZERO, heading: Vec2::ZERO, frame: 0 }
        });
        body.place = place;
        let spot = space.local(place) + vector(body.flesh.offset);
        space.world.bodies[body.handle].set_translation(spot, true);
        body
    }

    pub fn pull(&self, space: &mut Space, seconds: f32) {
        for body in self.0.values() {
            let goal = space.local(body.place) + vector(body.strain);
            let rigid = &mut space.world.bodies[body.handle];
            rigid.set_linvel(rigid.linvel() + (goal - rigid.translation()) * STIFFNESS * seconds, true);
        }
    }

    pub fn knock(&self, space: &mut Space, unit: UnitId, way: Vec2) {
        if let Some(body) = self.0.get(&unit) {
            let rigid = &mut space.world.bodies[body.handle];
            rigid.set_linvel((rigid.linvel() + vector(way * KNOCK)).clamp_length_max(1.5 * KNOCK), true);
        }
    }

    /// Throws back those within `reach` cells, and the nearest hardest.
    pub fn blast(&self, space: &mut Space, place: Vec2, reach: f32) {
        for (&id, body) in &self.0 {
            // From a little in front, so that a direct hit has a way to go.
            let away = space.camera.offset(place + vec2(0.0, 0.1), body.place);
            if away.length() < reach {
                self.knock(space, id, away.normalized() * 1.5 * (1.0 - away.length() / reach));
            }
        }
    }

    /// Reads back where each body is, and what presses on it.
    pub fn feel(&mut self, space: &Space) {
        let world = &space.world;
        for body in self.0.values_mut() {
            let rigid = &world.bodies[body.handle];
            let offset = (rigid.translation() - space.local(body.place)).clamp_length_max(LEASH);
            body.flesh = Flesh { offset: way(offset), squeeze: Vec2::ZERO };
        }
        for pair in world.contact_pairs() {
            let Some((manifold, contact)) = pair.find_deepest_contact() else { continue };
            let normal = way(manifold.data.normal);
            for collider in [pair.collider1, pair.collider2] {
                let unit = world.colliders.get(collider).and_then(|collider| unit_of(collider.user_data));
                if let Some(Body { flesh, .. }) = unit.and_then(|unit| self.0.get_mut(&unit)) {
                    let pressed = flesh.squeeze + normal * normal * 0.8 * (-contact.dist).max(0.0);
                    flesh.squeeze = pressed.min(Vec2::splat(MOST_SQUEEZE));
                }
            }
        }
    }

    pub fn flesh_of(&self, unit: UnitId) -> Option<Flesh> {
        self.0.get(&unit).map(|body| body.flesh)
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// A collider that is no unit's has 0.
fn unit_of(user_data: u128) -> Option<UnitId> {
    user_data.checked_sub(1).map(|id| UnitId(id as u32))
}

pub fn near(space: &Space, place: Vec2, reach: f32) -> Vec<(UnitId, f32)> {
    let (spot, probe) = (space.local(place), Ball::new((reach - RADIUS).max(0.01)));
    let touched = space.world.intersect_shape(Pose::from_translation(spot), &probe, QueryFilter::only_dynamic());
    touched
        .filter_map(|(_, collider)| Some((unit_of(collider.user_data)?, collider.translation().distance(spot))))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Torus;
    use crate::gui::camera::Camera;

    /// A row of three units across the seam.
    const ROW: [Vec2; 3] = [vec2(31.5, 4.5), vec2(0.5, 4.5), vec2(1.5, 4.5)];

    fn row() -> (Space, Crowd) {
        let (mut space, mut crowd) = (Space::new(Camera::new(Torus::new(32, 32), vec2(0.0, 4.0))), Crowd::default());
        for (id, place) in (0..).zip(ROW) {
            crowd.carry(&mut space, UnitId(id), place, false);
        }
        run(&mut space, &mut crowd, 60);
        (space, crowd)
    }

    fn run(space: &mut Space, crowd: &mut Crowd, steps: u32) {
        for _ in 0..steps {
            crowd.pull(space, 1.0 / 60.0);
            space.step(1.0 / 60.0);
            crowd.feel(space);
        }
    }

    #[test]
    fn a_unit_between_two_that_shove_is_squeezed_even_across_the_seam() {
        let (mut space, mut crowd) = row();
        let at_rest = crowd.0[&UnitId(1)].flesh.squeeze;
        for (id, side) in [(0, 1.0), (2, -1.0)] {
            crowd.0.get_mut(&UnitId(id)).unwrap().strain = vec2(side * SHOVE, 0.0);
        }
        run(&mut space, &mut crowd, 60);
        let squeeze = crowd.0[&UnitId(1)].flesh.squeeze;
        assert!(squeeze.x > at_rest.x + 0.1 && squeeze.y < 0.02, "{at_rest:?} became {squeeze:?}");
    }

    #[test]
    fn a_blow_knocks_a_body_back_where_a_click_finds_it_and_then_it_returns() {
        let (mut space, mut crowd) = row();
        crowd.knock(&mut space, UnitId(2), vec2(1.0, 0.0));
        run(&mut space, &mut crowd, 6);
        assert!(crowd.0[&UnitId(2)].flesh.offset.x > 0.2, "{:?}", crowd.0[&UnitId(2)].flesh);
        let picked = |space: &Space| near(space, ROW[2] + vec2(0.7, 0.0), 0.45).first().map(|&(id, _)| id);
        assert_eq!(picked(&space), Some(UnitId(2)));
        run(&mut space, &mut crowd, 60);
        assert_eq!(picked(&space), None);
    }
}
