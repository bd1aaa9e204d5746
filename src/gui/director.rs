//! A camera that moves by itself: to where feelings run highest, or after one unit.

use std::collections::BTreeMap;

use bevy_egui::egui::Vec2;

use super::camera::{Camera, middle};
use super::sight::{Creature, Sight};
use crate::base::UnitId;
use crate::colony::Doing;
use crate::emotion::FULL;

/// In cells: the side of the squares in which units are counted together, and the radius of a scene.
const SQUARE: u16 = 4;
const SCENE: f32 = 8.0;
/// The liveliest squares are tried as the middle of a scene.
const CANDIDATES: usize = 24;
/// In real seconds: between two looks, the least that a scene is held, and when it has gone stale.
const LOOK_PERIOD: f32 = 0.4;
const LEAST_HOLD: f32 = 5.0;
const STALE: f32 = 25.0;
/// How much livelier another scene must be, while this one is fresh.
const LOYALTY: f32 = 1.6;
/// The seconds that the camera trails a scene, and a unit.
const LAGS: (f32, f32) = (0.7, 0.15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shot {
    /// The viewer steers.
    #[default]
    Free,
    Action,
    Unit(UnitId),
}

#[derive(Default)]
pub struct Director {
    shot: Shot,
    scene: Option<Vec2>,
    held: f32,
    until_look: f32,
    /// In cells a second.
    velocity: Vec2,
    /// The centre and zoom with which it left the camera. A change shows the viewer's hand.
    left: Option<(Vec2, f32)>,
}

/// The middle of each square's units, with their interest.
struct Crowds(Vec<(Vec2, f32)>);

/// Calm units count a little, so that a quiet match shows its towns.
fn interest(it: &Creature) -> f32 {
    let feeling = (2 * it.fear.level + it.frustration.level / 2) as f32 / FULL as f32;
    let fights = f32::from(matches!(it.activity.doing, Doing::Striking(_)));
    (0.03 + feeling + fights) * if it.unit.kind.flies() { 0.2 } else { 1.0 }
}

impl Crowds {
    fn of(creatures: &[Creature]) -> Self {
        let mut squares = BTreeMap::<_, (Vec2, f32)>::new();
        for it in creatures.iter().filter(|it| it.unit.indoors.is_none()) {
            let (cell, weight) = (it.unit.cell, interest(it));
            let (sum, total) = squares.entry((cell.x / SQUARE, cell.y / SQUARE)).or_default();
            (*sum, *total) = (*sum + middle(cell) * weight, *total + weight);
        }
        let mut crowds: Vec<_> = squares.into_values().map(|(sum, total)| (sum / total, total)).collect();
        crowds.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self(crowds)
    }

    /// The middle of what goes on near a place, and its interest.
    fn scene(&self, camera: Camera, near: Vec2) -> (Vec2, f32) {
        let ways = self.0.iter().map(|&(place, weight)| (camera.offset(near, place), weight));
        let within = ways.filter(|(way, _)| way.length() <= SCENE);
        let (sum, total) = within.fold((Vec2::ZERO, 0.0), |(sum, total), (way, it)| (sum + way * it, total + it));
        (near + sum / total.max(f32::EPSILON), total)
    }

    fn best(&self, camera: Camera, away_from: Option<Vec2>) -> Option<(Vec2, f32)> {
        let is_apart = |place| away_from.is_none_or(|from| camera.offset(from, place).length() > SCENE);
        let candidates = self.0.iter().filter(|&&(place, _)| is_apart(place)).take(CANDIDATES);
        candidates.map(|&(place, _)| self.scene(camera, place)).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// Where the director would look first.
pub fn liveliest(creatures: &[Creature], camera: Camera) -> Option<Vec2> {
    Crowds::of(creatures).best(camera, None).map(|(place, _)| place)
}

impl Director {
    pub fn shot(&self) -> Shot {
        self.shot
    }

    pub fn take(&mut self, shot: Shot) {
        *self = Self { shot, ..Self::default() };
    }

    pub fn toggle(&mut self, shot: Shot) {
        self.take(if self.shot == shot { Shot::Free } else { shot });
    }

    /// Call it once a frame, after the viewer's own steering. If it `cuts`, it jumps and never glides.
    pub fn steer(&mut self, camera: &mut Camera, sight: Sight, creatures: &[Creature], seconds: f32, cuts: bool) {
        // A zoom moves the centre too, but is no wish to look elsewhere.
        if self.left.is_some_and(|(at, zoom)| zoom == camera.zoom && camera.offset(at, camera.centre).length() > 0.01) {
            self.take(Shot::Free);
        }
        let (target, lag) = match self.shot {
            Shot::Free => return,
            Shot::Action => (self.choose(*camera, creatures, seconds).unwrap_or(camera.centre), LAGS.0),
            Shot::Unit(id) => match sight.creature(id) {
                Some(it) => (sight.place_of(&it), LAGS.1),
                None => return self.take(Shot::Free),
            },
        };
        let way = camera.offset(camera.centre, target);
        if !cuts {
            // A critically damped spring, solved exactly, so that it neither jerks nor overshoots at any frame rate.
            let (rate, decay) = (2.0 / lag, (-2.0 / lag * seconds).exp());
            let drift = (self.velocity - way * rate) * seconds;
            self.velocity = (self.velocity - drift * rate) * decay;
            camera.pan((way + (drift - way) * decay) * camera.zoom);
        } else if way.length() * camera.zoom > camera.view.size().min_elem() / 3.0 {
            camera.pan(way * camera.zoom);
        }
        self.left = Some((camera.centre, camera.zoom));
    }

    fn choose(&mut self, camera: Camera, creatures: &[Creature], seconds: f32) -> Option<Vec2> {
        (self.held, self.until_look) = (self.held + seconds, self.until_look - seconds);
        if self.until_look <= 0.0 {
            self.until_look = LOOK_PERIOD;
            let crowds = Crowds::of(creatures);
            let here = self.scene.map(|place| crowds.scene(camera, place));
            self.scene = here.map(|(place, _)| place);
            let loyalty = if self.held < STALE { LOYALTY } else { 1.0 / LOYALTY };
            let outshines = |rival: f32| here.is_none_or(|(_, own)| self.held >= LEAST_HOLD && rival > own * loyalty);
            if let Some((place, _)) = crowds.best(camera, self.scene).filter(|&(_, rival)| outshines(rival)) {
                (self.scene, self.held) = (Some(place), 0.0);
            }
        }
        self.scene
    }
}
