//! A camera that moves by itself: to where feelings run highest, or after one unit.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::Vec2;

use super::map_area::map_is_shown;
use super::map_camera::{MapCamera, place_camera};
use crate::base::{TeamId, UnitId};
use crate::colony::Doing;
use crate::emotion::{Action, FULL};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi, frame_seconds};
use crate::gui::app::session::{Jump, OnOpen, SessionResources};
use crate::gui::app::sight::{ReadSight, Sight, middle};
use crate::gui::settings::look::Look;
use crate::runtime::SeenUnit;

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

#[derive(Resource, Default)]
pub struct Director {
    /// It heeds no unit of this team.
    pub ignores: Option<TeamId>,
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
fn interest(it: &SeenUnit) -> f32 {
    let feeling = (2 * it.fear.level + it.frustration.level / 2) as f32 / FULL as f32;
    let fights = f32::from(matches!(it.activity.doing, Doing::Striking(_)));
    (0.03 + feeling + fights + f32::from(matches!(it.decision.course, Action::Retreat | Action::Pursue)))
        * if it.unit.kind.flies() { 0.2 } else { 1.0 }
}

impl Crowds {
    fn of(units: &[SeenUnit]) -> Self {
        let mut squares = BTreeMap::<_, (Vec2, f32)>::new();
        for it in units.iter().filter(|it| it.unit.indoors.is_none()) {
            let (cell, weight) = (it.unit.cell, interest(it));
            let (sum, total) = squares.entry((cell.x / SQUARE, cell.y / SQUARE)).or_default();
            (*sum, *total) = (*sum + middle(cell) * weight, *total + weight);
        }
        let mut crowds: Vec<_> = squares.into_values().map(|(sum, total)| (sum / total, total)).collect();
        crowds.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self(crowds)
    }

    /// The middle of what goes on near a place, and its interest.
    fn scene(&self, camera: MapCamera, near: Vec2) -> (Vec2, f32) {
        let ways = self.0.iter().map(|&(place, weight)| (camera.offset(near, place), weight));
        let within = ways.filter(|(way, _)| way.length() <= SCENE);
        let (sum, total) = within.fold((Vec2::ZERO, 0.0), |(sum, total), (way, it)| (sum + way * it, total + it));
        (near + sum / total.max(f32::EPSILON), total)
    }

    fn best(&self, camera: MapCamera, away_from: Option<Vec2>) -> Option<(Vec2, f32)> {
        let is_apart = |place| away_from.is_none_or(|from| camera.offset(from, place).length() > SCENE);
        let candidates = self.0.iter().filter(|&&(place, _)| is_apart(place)).take(CANDIDATES);
        candidates.map(|&(place, _)| self.scene(camera, place)).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

pub fn plugin(app: &mut App) {
    let moves = map_is_shown.and_then(|environment: Res<Environment>| !environment.is_still);
    app.init_session_resource::<Director>()
        .add_systems(OnOpen, serve_a_spectator.after(place_camera))
        .add_systems(Draw, direct.after(DrawSet::Steer).before(DrawSet::Views).run_if(moves));
}

/// A story frames its own cast, and a save has its own view.
pub fn serve_a_spectator(sight: ReadSight, mut camera: ResMut<MapCamera>, mut director: ResMut<Director>) {
    let sight = sight.get();
    if sight.player.is_none() && sight.session.runner().is_none() && sight.session.viewpoint.is_none() {
        camera.centre = Crowds::of(&sight.units()).best(*camera, None).map_or(camera.centre, |(place, _)| place);
        director.take(Shot::Action);
    }
}

fn direct(
    (root, sight): (Res<RootUi>, ReadSight),
    mut jumps: MessageReader<Jump>,
    mut camera: ResMut<MapCamera>,
    mut director: ResMut<Director>,
) {
    if jumps.read().any(|jump| jump.cell.is_some()) {
        director.take(Shot::Free);
    }
    director.steer(&mut camera, sight.get(), frame_seconds(root.ctx()), Look::of(root.ctx()).reduced_motion);
}

impl Director {
    pub fn shot(&self) -> Shot {
        self.shot
    }

    pub fn take(&mut self, shot: Shot) {
        *self = Self { shot, ignores: self.ignores, ..Self::default() };
    }

    pub fn toggle(&mut self, shot: Shot) {
        self.take(if self.shot == shot { Shot::Free } else { shot });
    }

    /// Follows this unit, or lets go of the one that it follows.
    pub fn toggle_following(&mut self, unit: Option<UnitId>) {
        match (unit, self.shot) {
            (Some(id), _) => self.toggle(Shot::Unit(id)),
            (_, Shot::Unit(_)) => self.take(Shot::Free),
            _ => {}
        }
    }

    /// Call it once a frame, after the viewer's own steering. If it `cuts`, it jumps and never glides.
    fn steer(&mut self, camera: &mut MapCamera, sight: Sight, seconds: f32, cuts: bool) {
        // A zoom moves the centre too, but is no wish to look elsewhere.
        if self.left.is_some_and(|(at, zoom)| zoom == camera.zoom && camera.offset(at, camera.centre).length() > 0.01) {
            self.take(Shot::Free);
        }
        let (target, lag) = match self.shot {
            Shot::Free => return,
            Shot::Action => (self.choose(*camera, sight, seconds).unwrap_or(camera.centre), LAGS.0),
            Shot::Unit(id) => match sight.unit(id) {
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
        } else if way.length() * camera.zoom > camera.viewport.size().min_elem() / 3.0 {
            camera.pan(way * camera.zoom);
        }
        self.left = Some((camera.centre, camera.zoom));
    }

    fn choose(&mut self, camera: MapCamera, sight: Sight, seconds: f32) -> Option<Vec2> {
        (self.held, self.until_look) = (self.held + seconds, self.until_look - seconds);
        if self.until_look <= 0.0 {
            self.until_look = LOOK_PERIOD;
            let mut units = sight.units();
            units.retain(|it| Some(it.unit.team) != self.ignores);
            let crowds = Crowds::of(&units);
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
