//! An entity for each unit in view, which remembers enough of it to change smoothly.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::{Vec2, vec2};

use super::tempo::{Tempo, keep_time};
use crate::base::UnitId;
use crate::champion::Costume;
use crate::colony::{Doing, Fact, Unit, Weapon};
use crate::emotion::{Action, Expression};
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::session::{OnCut, SessionResources, SessionSet, despawn_all};
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::widgets::art;
use crate::map::Resource;
use crate::runtime::{EventKind, MatchEvent, SeenUnit};

/// In cells, as far as a unit's picture reaches.
pub const MARGIN: f32 = 2.0;

/// A unit as it is in this frame, indoors or out.
#[derive(Component)]
#[require(Deformation)]
pub struct UnitView {
    pub unit: Unit,
    pub doing: Doing,
    /// From 0 to 1 through what it is doing.
    pub progress: f32,
    pub place: Vec2,
    /// Where it is going, or what it is working on.
    pub heading: Vec2,
    pub arousal: f32,
    pub is_champion: bool,
    pub costume: Option<Costume>,
    /// The last frame in which it was in view.
    frame: u32,
}

/// Each share runs from 0 to 1.
#[derive(Component)]
pub struct Animation {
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
}

/// What the physics adds to a unit's picture.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Deformation {
    /// From the unit to its body.
    pub offset: Vec2,
    /// The share of its width and of its height by which it is pressed in.
    pub squeeze: Vec2,
}

#[derive(Resource, Default)]
pub struct UnitViews {
    pub entities: HashMap<UnitId, Entity>,
    /// As it was in the last frame that had sprites.
    last_camera: Option<MapCamera>,
}

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<UnitViews>()
        .add_systems(OnCut, despawn_all::<UnitView>)
        .add_systems(Update, flash_when_hit.in_set(SessionSet::Observe))
        .add_systems(Draw, follow_units.in_set(DrawSet::Views).after(keep_time));
}

fn flash_when_hit(mut events: MessageReader<MatchEvent>, views: Res<UnitViews>, mut animations: Query<&mut Animation>) {
    for event in events.read() {
        if let EventKind::Fact(Fact::UnitHit { unit, blow, .. }) = event.kind
            && blow.weapon != Weapon::Shell
            && let Some(mut animation) = views.entities.get(&unit).and_then(|&entity| animations.get_mut(entity).ok())
        {
            animation.flash = 1.0;
        }
    }
}

/// The strategic map has no views: it draws its markers straight from the match.
fn follow_units(
    (sight, camera, tempo): (ReadSight, Res<MapCamera>, Res<Tempo>),
    mut index: ResMut<UnitViews>,
    mut views: Query<(Entity, &mut UnitView, &mut Animation)>,
    mut commands: Commands,
) {
    let (sight, camera, tempo, is_close) = (sight.get(), *camera, *tempo, tempo.detail > 0.0);
    let (units, champions) = if is_close { (sight.units(), sight.champions()) } else { Default::default() };
    let last_camera = std::mem::replace(&mut index.last_camera, is_close.then_some(camera));
    for it in &units {
        let place = sight.place_of(it);
        if !camera.shows(place, MARGIN) {
            continue;
        }
        let champion = champions.iter().find(|(own, _)| own.unit == it.unit.id).map(|&(own, _)| own);
        let expression = champion.map_or_else(|| sight.expression(it), |own| own.demeanour().face());
        // A champion's body has feelings too, but only its mind's are shown.
        let (action, own) =
            if champion.is_some() { (Action::Work, None) } else { (it.decision.chosen, it.influence.sign) };
        let sign = art::sign(action, expression, own).filter(|_| sight.is_privy_to(it.unit.team));
        let now = UnitView {
            unit: it.unit.clone(),
            doing: it.activity.doing,
            progress: sight.progress(it),
            place,
            heading: heading_of(sight, it),
            arousal: it.arousal.level.to_f64() as f32,
            is_champion: champion.is_some(),
            costume: champion.and_then(|own| own.mind.character.costume),
            frame: tempo.frame,
        };
        if let Some((_, mut view, mut animation)) =
            index.entities.get(&it.unit.id).and_then(|&it| views.get_mut(it).ok())
        {
            animation.follow(&now, (expression, sign), tempo);
            *view = now;
        } else {
            // One that the camera has only now reached was there all along.
            let is_new = last_camera.is_some_and(|camera| camera.shows(place, 0.0));
            let mut animation =
                Animation::new(expression, sign, f32::from(!is_new && it.unit.indoors.is_none()), now.heading);
            animation.follow(&now, (expression, sign), tempo);
            index.entities.insert(it.unit.id, commands.spawn((now, animation)).id());
        }
    }
    for (entity, view, _) in views.iter().filter(|(_, view, _)| view.frame != tempo.frame) {
        index.entities.remove(&view.unit.id);
        commands.entity(entity).despawn();
    }
}

fn heading_of(sight: Sight, it: &SeenUnit) -> Vec2 {
    match it.activity.doing {
        Doing::MovingFrom(from) => sight.toward(from, it.unit.cell).normalized(),
        Doing::Harvesting(cell) | Doing::Delivering(cell) | Doing::Clearing(cell) | Doing::Striking(cell) => {
            sight.toward(it.unit.cell, cell).normalized()
        }
        Doing::Standing | Doing::Visiting => Vec2::ZERO,
    }
}

impl Animation {
    fn new(expression: Expression, sign: Option<&'static str>, presence: f32, gaze: Vec2) -> Self {
        let side = if gaze.x < 0.0 { -1.0 } else { 1.0 };
        Self { presence, expression, startle: 0.0, flash: 0.0, sign, sign_size: 1.0, gaze, side, load: None }
    }

    fn follow(&mut self, it: &UnitView, (expression, sign): (Expression, Option<&'static str>), tempo: Tempo) {
        let heading = it.heading;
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
        self.load = it.unit.load.or(self.load.filter(|_| matches!(it.doing, Doing::Delivering(_))));
    }
}
