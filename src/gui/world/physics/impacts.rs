//! Blows, shells and falling buildings, which knock bodies back and throw debris.

use bevy::prelude::*;
use bevy_egui::egui::{Vec2, vec2};
use bevy_rapier2d::prelude::Velocity;

use super::bodies::SoftBody;
use super::debris::Debris;
use super::space::{PhysicsStage, REACH, Space, vector};
use crate::base::{TeamId, Tick, UnitId};
use crate::colony::{Blow, Fact, Weapon};
use crate::gui::app::frame::Draw;
use crate::gui::app::session::{SessionResources, SessionSet};
use crate::gui::app::sight::{ReadSight, middle, middle_of};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::world::effects::SHELL_FLIGHT;
use crate::runtime::{EventKind, MatchEvent};

const MOST_IMPACTS: usize = 256;
/// In cells a second.
const KNOCK: f32 = 7.0;
/// An event that is older than this many ticks when it is first seen moves nothing.
const STALE: Tick = 50;

/// Each with the tick at which it is due.
#[derive(Resource, Default)]
struct Impacts(Vec<(f32, Impact)>);

#[derive(Clone, Copy)]
enum Impact {
    /// With the way in which it drives the unit.
    Blow(UnitId, Vec2),
    /// A shell lands.
    Blast(Vec2),
    /// A blow on a building, with the way in which the chip flies.
    Chip(Vec2, Vec2),
    /// With the building's size.
    Collapse(Vec2, f32, TeamId),
}

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<Impacts>()
        .add_systems(Update, expect_impacts.in_set(SessionSet::Observe))
        .add_systems(Draw, land_impacts.in_set(PhysicsStage::Push));
}

fn expect_impacts(
    mut events: MessageReader<MatchEvent>,
    sight: ReadSight,
    space: Res<Space>,
    mut impacts: ResMut<Impacts>,
) {
    let sight = sight.get();
    for event in events.read().filter(|event| space.is_on && event.tick + STALE > sight.game.tick()) {
        let (EventKind::Fact(fact), now) = (&event.kind, event.tick as f32) else { continue };
        let (due, impact) = match *fact {
            Fact::UnitHit { cell, blow: Blow { weapon: Weapon::Shell, .. }, .. }
            | Fact::BuildingHit { cell, blow: Blow { weapon: Weapon::Shell, .. }, .. }
                if sight.sees(cell) =>
            {
                (now + SHELL_FLIGHT, Impact::Blast(middle(cell)))
            }
            Fact::UnitHit { unit, cell, blow, .. } => {
                (now, Impact::Blow(unit, sight.toward(blow.from, cell).normalized()))
            }
            Fact::BuildingHit { cell, blow, .. } if sight.sees(cell) => {
                let way = sight.toward(cell, blow.from).normalized();
                (now, Impact::Chip(middle(cell) + way * 0.7, way))
            }
            Fact::BuildingFell { rect, team, finished: true, .. } if sight.sees(rect.corner) => {
                (now, Impact::Collapse(middle_of(rect), rect.size.into(), team))
            }
            _ => continue,
        };
        if impacts.0.len() < MOST_IMPACTS {
            impacts.0.push((due, impact));
        }
    }
}

fn land_impacts(
    (sight, camera, space): (ReadSight, Res<MapCamera>, Res<Space>),
    mut impacts: ResMut<Impacts>,
    mut bodies: Query<(&SoftBody, &Transform, &mut Velocity)>,
    mut debris: Debris,
) {
    let mut knock = |way_for: &dyn Fn(UnitId, Vec2) -> Option<Vec2>| {
        for (body, transform, mut velocity) in &mut bodies {
            if let Some(push) = way_for(body.unit, space.place_of(transform)) {
                velocity.linear = (velocity.linear + vector(push * KNOCK)).clamp_length_max(1.5 * KNOCK);
            }
        }
    };
    // From a little in front, so that a direct hit has a way to go. The nearest are thrown hardest.
    let blast = |centre: Vec2, reach: f32, place: Vec2| {
        let away = camera.offset(centre + vec2(0.0, 0.1), place);
        (away.length() < reach).then(|| away.normalized() * 1.5 * (1.0 - away.length() / reach))
    };
    let now = sight.get().now;
    for (_, impact) in impacts.0.extract_if(.., |(due, _)| *due <= now) {
        match impact {
            Impact::Blow(unit, push) => knock(&|id, _| (id == unit).then_some(push)),
            Impact::Blast(centre) if camera.shows(centre, REACH) => {
                knock(&|_, place| blast(centre, 2.0, place));
                debris.burst(centre);
            }
            Impact::Chip(place, push) if camera.shows(place, 0.0) => debris.chip(place, push),
            Impact::Collapse(centre, size, team) if camera.shows(centre, REACH) => {
                knock(&|_, place| blast(centre, size + 1.5, place));
                debris.scatter(centre, size, team);
            }
            _ => {}
        }
    }
}
