//! The guided first match. Each step points at a control, and waits until the player has used it.

mod pointer;
mod steps;

use anyhow::Result;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Label, Layout, Panel, RichText, Ui, Vec2};

use self::pointer::Target;
use self::steps::Step;
use crate::base::{Cell, Offset, Rect, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::BuildingKind;
use crate::files::Library;
use crate::game::{Match, Scenario, Setup};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::screen::{Dialog, shows_hud};
use crate::gui::app::session::{ActiveSession, OnOpen};
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::map_camera::{MapCamera, place_camera};
use crate::gui::input::flags::FlagGrip;
use crate::gui::input::selection::Selected;
use crate::gui::input::tools::ActiveTool;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::landmarks::{self, Marked};
use crate::gui::widgets::theme;
use crate::gui::world::overlays::{Overlays, reset_overlays};
use crate::runtime::{Pace, Session};

const PLAYER: TeamId = TeamId(0);
/// From the player's start: an unstaffed tower of the enemy's, which is there to be feared.
const OUTPOST: Offset = (17, 1);
/// The match runs on for this long while a step is being read, and then waits.
const GRACE: Tick = 20 * TICKS_PER_SECOND;

/// At speed, a fright could come and go within one frame. So while one is awaited, a frame has no more ticks than this.
const WATCHFUL: Tick = 5;

/// Insert it along with the session that [`set_up`] gives.
#[derive(Resource)]
pub struct StartGuide;

/// What the steps ask the player to change.
#[derive(SystemParam)]
struct Controls<'w> {
    camera: ResMut<'w, MapCamera>,
    selected: ResMut<'w, Selected>,
    overlays: ResMut<'w, Overlays>,
    grip: ResMut<'w, FlagGrip>,
    active: Res<'w, ActiveTool>,
}

#[derive(Resource)]
pub struct Guide {
    /// Asks for the usual speed, once.
    slows: bool,
    step: Step,
    /// What the step asked for in the last frame.
    cue: Option<Cue>,
    runs_until: Tick,
    /// The camera's centre and zoom when the guide began.
    first_view: (Vec2, f32),
    has_strayed: bool,
    /// Where an inn is suggested.
    site: Option<Cell>,
}

struct Cue {
    text: String,
    target: Target,
    /// Whether it waits for the colony, and not for the player.
    needs_time: bool,
}

/// From the built-in files, so that no edit can spoil a lesson.
pub fn set_up() -> Result<Session> {
    let library = Library::BUILT_IN;
    let mut setup = Setup::of_scenario(&library, Scenario::load(&library, "first_match")?.0, &[], false)?;
    setup.rage_quits = false;
    Ok(Session::live(Match::new(&setup)))
}

fn outpost(sight: Sight) -> Rect {
    let corner = sight.colony.torus.shift(sight.colony.teams[PLAYER].start, OUTPOST);
    Rect::new(corner, sight.colony.rules.level(BuildingKind::Tower, 1).size)
}

pub fn plugin(app: &mut App) {
    let is_on = shows_hud.and_then(resource_exists::<Guide>);
    app.add_systems(OnOpen, begin.after(place_camera).after(reset_overlays))
        .add_systems(Draw, (dock.in_set(DrawSet::Banner), point.in_set(DrawSet::Dialogs)).distributive_run_if(is_on))
        .add_systems(
            Draw,
            hold_the_match.in_set(DrawSet::Floating).run_if(shows_hud.and_then(resource_exists::<Guide>)),
        );
}

fn begin(
    start: Option<Res<StartGuide>>,
    mut session: ResMut<ActiveSession>,
    mut controls: Controls,
    mut commands: Commands,
) {
    commands.remove_resource::<Guide>();
    if start.is_some() {
        commands.remove_resource::<StartGuide>();
        (*controls.overlays, session.stop_at) = (Overlays::of([], false), Some(GRACE));
        let (step, first_view) = (Step::Look, (controls.camera.centre, controls.camera.zoom));
        commands.insert_resource(Guide {
            slows: false,
            step,
            cue: None,
            runs_until: GRACE,
            first_view,
            has_strayed: false,
            site: None,
        });
    }
}

fn dock(
    sight: ReadSight,
    mut root: ResMut<RootUi>,
    mut guide: ResMut<Guide>,
    mut controls: Controls,
    mut commands: Commands,
) {
    let sight = sight.get();
    if sight.player.is_none() || sight.session.is_over() || !guide.show(&mut root, sight, &mut controls) {
        commands.remove_resource::<Guide>();
        commands.queue(|world: &mut World| world.resource_mut::<ActiveSession>().stop_at = None);
    }
}

fn point(root: Res<RootUi>, guide: Res<Guide>, camera: Res<MapCamera>, dialog: Res<State<Dialog>>) {
    if let Some(cue) = guide.cue.as_ref().filter(|_| **dialog == Dialog::None) {
        pointer::draw(root.ctx(), cue.target, *camera);
    }
}

fn hold_the_match(mut guide: ResMut<Guide>, outbox: Res<Outbox>, mut session: ResMut<ActiveSession>) {
    let now = session.game().tick();
    // An order needs a tick or two to show.
    if !outbox.is_empty() {
        guide.runs_until = guide.runs_until.max(now + 2);
    }
    if std::mem::take(&mut guide.slows) {
        session.pace = Pace::default();
    }
    let limit = if guide.step == Step::March { now + WATCHFUL } else { Tick::MAX };
    session.stop_at = Some(if guide.holds(Tick::MAX) { guide.runs_until.min(limit) } else { limit });
}

impl Guide {
    /// Whether the match must stand until the player acts, so that a slow reader loses nothing.
    fn holds(&self, now: Tick) -> bool {
        now >= self.runs_until && self.cue.as_ref().is_none_or(|cue| !cue.needs_time)
    }

    /// Docks above the map. False once the guide is over.
    fn show(&mut self, ui: &mut Ui, sight: Sight, controls: &mut Controls) -> bool {
        let mut cue = loop {
            match self.cue_now(ui.ctx(), sight, controls) {
                Some(cue) => break cue,
                None => self.go_on(sight, controls),
            }
        };
        if sight.session.pace.paused && (cue.needs_time || sight.has_pending()) {
            cue.text =
                format!("The match is paused. {}, and it goes on.", Control::Pause.label(ui.ctx(), "Click Resume"));
            cue.target = Target::Control("Pause");
        }
        let frame = theme::bar().fill(theme::CARD.lerp_to_gamma(theme::ACCENT, 0.25)).inner_margin(10);
        let height = if ui.available_width() < 900.0 { 100.0 } else { 84.0 };
        let strip = Panel::top("guide").exact_size(height).resizable(false).show_separator_line(false).frame(frame);
        let leaves = strip.show(ui, |ui| {
            let leaves = ui.horizontal(|ui| self.title(ui, sight)).inner;
            ui.add(Label::new(RichText::new(&cue.text).size(15.0)).wrap());
            leaves
        });
        if let Target::Control(name) = cue.target
            && self.cue.as_ref().is_none_or(|last| last.text != cue.text)
        {
            landmarks::reveal(ui.ctx(), name);
        }
        self.cue = Some(cue);
        if leaves.inner {
            debug!("the guide is over");
            controls.overlays.set("fear", true);
            controls.overlays.set("frustration", true);
        }
        !leaves.inner
    }

    fn title(&self, ui: &mut Ui, sight: Sight) -> bool {
        ui.label(RichText::new(self.step.title()).size(18.0).color(pointer::COLOUR));
        ui.label(theme::faint(format!(
            "Step {} of {}",
            Step::ALL.iter().take_while(|&&step| step != self.step).count() + 1,
            Step::ALL.len()
        )));
        if self.holds(sight.game.tick()) {
            ui.label(theme::faint("· the match waits for you"));
        }
        let button = match self.step {
            Step::Onward => Button::new("Play on").fill(theme::ACCENT),
            _ => Button::new("Skip the guide"),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(button).marked("Leave the guide").clicked())
            .inner
    }

    fn go_on(&mut self, sight: Sight, controls: &mut Controls) {
        self.step =
            Step::ALL.into_iter().skip_while(|&step| step != self.step).nth(1).expect("the last step is never done");
        self.slows = self.step == Step::Frightened;
        debug!("the guide goes on to {:?}", self.step);
        let is_a_still = matches!(self.step, Step::Frightened | Step::Rally);
        (self.runs_until, self.site) = (sight.game.tick() + if is_a_still { 0 } else { GRACE }, None);
        self.step.set_the_scene(sight, controls, self.first_view);
    }
}
