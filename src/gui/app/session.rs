//! The session that is on show: opening it, running it, and passing its events on as messages.

use std::time::Duration;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use super::environment::Environment;
use super::notices::Notices;
use super::screen::{Dialog, Screen, WayBack};
use crate::base::{Cell, IN_BROWSER, TICKS_PER_SECOND, TeamId, Tick};
use crate::runtime::{MatchEvent, Session, Timer};

/// What ticks may take of a frame. The rest run between frames.
const BUDGET: Duration = Duration::from_millis(4);
/// A jump to a moment lands this long before it, so that it is seen to happen.
const RUN_UP: Tick = 3 * TICKS_PER_SECOND;

#[derive(Resource, Deref, DerefMut)]
pub struct ActiveSession {
    #[deref]
    pub session: Session,
    /// It is closed when another screen shows.
    pub screen: Screen,
}

/// Insert this to show a session from the next frame on.
#[derive(Resource)]
pub struct OpenSession {
    pub session: Session,
    pub screen: Screen,
    pub viewer: Viewer,
}

/// The person at the window.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewer {
    /// The team that takes their orders.
    pub player: Option<TeamId>,
    /// Whose view is shown; `None` for everything.
    pub team: Option<TeamId>,
    pub hides_feelings: bool,
}

/// Asks a replay to go to a tick, and the camera to a cell.
#[derive(Message, Clone, Copy, Debug)]
pub struct Jump {
    pub tick: Tick,
    pub cell: Option<Cell>,
}

/// Runs when a session has been opened, after every per-session resource has been reset.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OnOpen;

/// Runs when what was on the map no longer is: on opening, on a jump, and on a story's next episode.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OnCut;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Reset;

/// In `Update`. Systems that read each [`MatchEvent`] go in `Observe`, which runs only while there is a session.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum SessionSet {
    Advance,
    Observe,
}

pub trait SessionResources {
    /// It starts afresh with each session.
    fn init_session_resource<T: Resource + Default>(&mut self) -> &mut Self;
    /// It starts afresh at each cut.
    fn init_scene_resource<T: Resource + Default>(&mut self) -> &mut Self;
}

impl SessionResources for App {
    fn init_session_resource<T: Resource + Default>(&mut self) -> &mut Self {
        self.init_resource::<T>().add_systems(Reset, reset::<T>)
    }

    fn init_scene_resource<T: Resource + Default>(&mut self) -> &mut Self {
        self.init_resource::<T>().add_systems(OnCut, reset::<T>)
    }
}

/// For `OnCut`.
pub fn despawn_all<T: Component>(entities: Query<Entity, With<T>>, mut commands: Commands) {
    entities.iter().for_each(|entity| commands.entity(entity).despawn());
}

fn reset<T: Resource + Default>(world: &mut World) {
    world.insert_resource(T::default());
}

impl OpenSession {
    /// The person at the window plays the first team that has no commander, or else watches.
    pub fn new(session: Session) -> Self {
        let (player, screen) = (session.people().next(), session.runner().map_or(Screen::MATCH, |_| Screen::STORY));
        Self { session, screen, viewer: Viewer { player, team: player, hides_feelings: false } }
    }
}

impl Jump {
    pub fn to_moment(tick: Tick, cell: Cell) -> Self {
        Self { tick: tick.saturating_sub(RUN_UP), cell: Some(cell) }
    }
}

pub fn plugin(app: &mut App) {
    let has_session = resource_exists::<ActiveSession>;
    app.init_resource::<Viewer>()
        .init_session_resource::<WayBack>()
        .add_message::<MatchEvent>()
        .add_message::<Jump>()
        .configure_sets(Update, (SessionSet::Advance, SessionSet::Observe.run_if(has_session)).chain())
        .add_systems(PreUpdate, (open_session, seek.run_if(has_session)).chain())
        .add_systems(Update, (close_left_session, advance.run_if(has_session)).chain().in_set(SessionSet::Advance));
}

pub fn open_session(world: &mut World) {
    let Some(OpenSession { mut session, screen, viewer }) = world.remove_resource() else { return };
    close_session(world);
    if screen == Screen::MATCH {
        world.resource::<Environment>().equip(&mut session);
    }
    world.insert_resource(ActiveSession { session, screen });
    world.insert_resource(viewer);
    if *world.resource::<State<Screen>>().get() != screen {
        world.resource_mut::<NextState<Screen>>().set(screen);
    }
    world.resource_mut::<NextState<Dialog>>().set(Dialog::None);
    world.run_schedule(Reset);
    world.run_schedule(OnCut);
    world.run_schedule(OnOpen);
}

pub fn close_session(world: &mut World) {
    let Some(mut active) = world.remove_resource::<ActiveSession>() else { return };
    active.close_recording();
    let mut notices = world.resource_mut::<Notices>();
    notices.errors.clear();
    active.take_notices().into_iter().for_each(|notice| notices.take(notice));
    world.resource_mut::<Messages<MatchEvent>>().clear();
}

fn close_left_session(world: &mut World) {
    if world.get_resource::<ActiveSession>().is_some_and(|it| it.screen != *world.resource::<State<Screen>>().get()) {
        close_session(world);
    }
}

fn seek(mut jumps: MessageReader<Jump>, mut session: ResMut<ActiveSession>, mut commands: Commands) {
    if let Some(jump) = jumps.read().last().filter(|_| session.playback().is_some()) {
        debug!("seeking tick {}", jump.tick);
        session.skip_to(jump.tick, 0);
        commands.run_schedule(OnCut);
    }
}

fn advance(
    mut session: ResMut<ActiveSession>,
    (time, dialog, environment): (Res<Time<Real>>, Res<State<Dialog>>, Res<Environment>),
    mut events: MessageWriter<MatchEvent>,
    mut notices: ResMut<Notices>,
) {
    if session.is_running() && **dialog == Dialog::None && !environment.is_still {
        // Only a match's ticks go on between frames, and only on a desktop.
        let has_overtime = session.screen == Screen::MATCH && !IN_BROWSER;
        let budget = if has_overtime { BUDGET } else { BUDGET.max(time.delta().mul_f32(0.3)) };
        let began = Timer::default();
        session.pace.earn(time.delta_secs());
        session.run(|| began.elapsed() < budget);
    }
    session.upkeep();
    events.write_batch(session.take_events());
    session.take_notices().into_iter().for_each(|notice| notices.take(notice));
}
