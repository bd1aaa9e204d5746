//! The units in view, and what is remembered of each so that it changes smoothly.

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{Vec2, vec2};

use super::canvas::Canvas;
use super::physics::Physics;
use super::posture::{Posture, heading_of};
use super::tempo::Tempo;
use super::units;
use crate::base::UnitId;
use crate::champion::Champion;
use crate::colony::Doing;
use crate::emotion::Expression;
use crate::gui::camera::Camera;
use crate::gui::desk::Desk;
use crate::gui::sight::{Creature, Sight};
use crate::map::Resource;

/// In cells, as far as a unit's picture reaches.
const MARGIN: f32 = 2.0;

/// A unit in view, indoors or out.
pub struct Figure<'a> {
    pub it: Creature<'a>,
    pub place: Vec2,
    pub champion: Option<&'a Champion>,
}

#[derive(Default)]
pub struct Cast {
    actors: HashMap<UnitId, Actor>,
    /// The last frame drawn, and its camera.
    last: Option<(u32, Camera)>,
}

/// Each share runs from 0 to 1.
pub struct Actor {
    /// It grows as it is born, comes outdoors or comes into sight, and shrinks as it goes in.
    pub presence: f32,
    pub expression: Expression,
    /// Falls after its expression changes.
    pub startle: f32,
    /// Falls after it is hit.
    pub flash: f32,
    pub sign: Option<&'static str>,
    pub sign_size: f32,
    /// Follows its heading.
    pub gaze: Vec2,
    /// The hand that holds the sword, from -1 to 1.
    pub side: f32,
    /// Kept while it is being delivered.
    pub load: Option<Resource>,
    frame: u32,
}

impl<'a> Figure<'a> {
    pub fn in_view(sight: Sight<'a>, creatures: &[Creature<'a>], camera: Camera) -> Vec<Self> {
        let (champions, mut figures) = (sight.champions(), Vec::new());
        for &it in creatures {
            let place = sight.place_of(&it);
            if camera.shows(place, MARGIN) {
                let champion = champions.iter().find(|(own, _)| own.unit == it.unit.id).map(|&(own, _)| own);
                figures.push(Self { it, place, champion });
            }
        }
        figures
    }
}

impl Cast {
    pub fn strike(&mut self, unit: UnitId) {
        if let Some(actor) = self.actors.get_mut(&unit) {
            actor.flash = 1.0;
        }
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        sight: Sight,
        figures: &[Figure],
        physics: Option<&Physics>,
        desk: &Desk,
    ) {
        let (camera, tempo) = (canvas.camera, canvas.tempo);
        let last = self.last.replace((tempo.frame, camera)).filter(|(frame, _)| frame + 1 == tempo.frame);
        for figure @ Figure { it, place, champion } in figures {
            let expression = champion.map_or_else(|| sight.expression(it), |own| sight.champion_expression(own, it));
            let sign = units::sign_art(it.decision.chosen, expression).filter(|_| sight.is_privy_to(it.unit.team));
            let actor = self.actors.entry(it.unit.id).or_insert_with(|| {
                // One that the camera has only now reached was there all along.
                let is_new = last.is_some_and(|(_, camera)| camera.shows(*place, 0.0));
                Actor::new(expression, sign, f32::from(!is_new && it.unit.indoors.is_none()), heading_of(sight, it))
            });
            actor.follow(it, heading_of(sight, it), (expression, sign), tempo);
            if actor.presence == 0.0 {
                continue;
            }
            let flesh = physics.and_then(|physics| physics.body_of(it.unit.id)).unwrap_or_default();
            let posture = Posture::of(sight, it, actor, flesh, tempo);
            for ground in camera.points_of(*place + flesh.offset, MARGIN) {
                units::draw(canvas, sight, figure, actor, &posture, ground);
                if it.unit.indoors.is_none() {
                    units::draw_gauges(canvas, sight, figure, desk, ground, posture.shift);
                }
            }
        }
        self.actors.retain(|_, actor| actor.frame == tempo.frame);
    }
}

impl Actor {
    fn new(expression: Expression, sign: Option<&'static str>, presence: f32, gaze: Vec2) -> Self {
        let side = if gaze.x < 0.0 { -1.0 } else { 1.0 };
        Self { presence, expression, startle: 0.0, flash: 0.0, sign, sign_size: 1.0, gaze, side, load: None, frame: 0 }
    }

    fn follow(
        &mut self,
        it: &Creature,
        heading: Vec2,
        (expression, sign): (Expression, Option<&'static str>),
        tempo: Tempo,
    ) {
        self.frame = tempo.frame;
        self.presence = tempo.approach(self.presence, f32::from(it.unit.indoors.is_none()), 0.3);
        if std::mem::replace(&mut self.expression, expression) != expression && self.startle == 0.0 {
            self.startle = 1.0;
        }
        self.startle = tempo.approach(self.startle, 0.0, 0.25);
        self.flash = tempo.approach(self.flash, 0.0, 0.2);
        // The old sign shrinks away before the new one grows.
        self.sign_size = tempo.approach(self.sign_size, f32::from(sign.is_some() && self.sign == sign), 0.15);
        if self.sign_size == 0.0 {
            self.sign = sign;
        }
        self.gaze = vec2(tempo.approach(self.gaze.x, heading.x, 0.12), tempo.approach(self.gaze.y, heading.y, 0.12));
        self.side = tempo.approach(self.side, if heading.x == 0.0 { self.side } else { heading.x }.signum(), 0.07);
        self.load = it.unit.load.or(self.load.filter(|_| matches!(it.activity.doing, Doing::Delivering(_))));
    }
}
