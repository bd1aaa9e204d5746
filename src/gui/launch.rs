//! Opening the window on what the command line asked for.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::base::{TICKS_PER_MINUTE, Tick};
use crate::editor::Document;
use crate::files::Library;
use crate::game::{MomentKind, TICK_LIMIT};
use crate::gui::app::environment::Environment;
use crate::gui::app::notices::Notices;
use crate::gui::app::screen::{Dialog, Screen};
use crate::gui::app::screenshot::Screenshots;
use crate::gui::app::session::{self, Jump, OpenSession};
use crate::gui::app::window;
use crate::gui::hud::open_panels::OpenPanels;
use crate::gui::screens::{campaign, editor, lobby, studio};
use crate::gui::settings::display::{self, WindowFit};
use crate::gui::sound::device::Speakers;
use crate::gui::widgets::{atlas, theme};
use crate::gui::world::ground;
use crate::gui::world::overlays::Overlays;
use crate::runtime::{Session, Storage};

/// The commentary sees this much of what is skipped, so that it has something to say on arrival.
const RECAP: Tick = TICKS_PER_MINUTE;

/// How the window opens.
#[derive(Default)]
pub struct Launch {
    pub opening: Opening,
    pub skip_to: Option<Tick>,
    /// Go on from there to the next of these.
    pub highlight: Option<Highlight>,
    pub page: Option<Page>,
    pub overlays: Option<Overlays>,
    pub size: Option<(u32, u32)>,
    /// Write one frame here, and nothing anywhere else.
    pub screenshot: Option<PathBuf>,
    /// Write this many in its place, numbered, a few ticks apart.
    pub frames: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Battle,
    Panic,
    End,
}

/// What is open when the window does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Campaign,
    Lobby { plays: bool },
    Settings,
    Studio,
}

#[derive(Default)]
pub enum Opening {
    #[default]
    Menu,
    /// A live match, a replay or a story.
    Session(Box<Session>),
    /// The editor, on a map or a scenario or with none.
    Editor(Option<Box<Document>>),
}

/// Returns when the window closes.
pub fn run(library: Library, launch: Launch) -> anyhow::Result<()> {
    let screenshots = launch.screenshot.as_deref().map(|path| Screenshots::new(path, launch.frames)).transpose()?;
    let mut app = window::open(launch.size.unwrap_or((1280, 720)))?;
    let is_still = screenshots.is_some();
    app.insert_resource(Environment { library, storage: Storage::of_user(), is_still })
        .add_plugins((super::plugin::interface, display::plugin, ground::plugin))
        .insert_resource(ClearColor(Color::srgb_u8(theme::PANEL.r(), theme::PANEL.g(), theme::PANEL.b())));
    atlas::upload(app.world_mut())?;
    if !is_still {
        app.insert_resource(Speakers::open());
    }
    app.world_mut().resource_mut::<WindowFit>().keeps_size = is_still || launch.size.is_some();
    let written = screenshots.map(|screenshots| screenshots.install(&mut app));
    begin(app.world_mut(), launch)?;
    window::run(app)?;
    written.and_then(|outcome| outcome.get().cloned()).map_or(Ok(()), |outcome| outcome.map_err(anyhow::Error::msg))
}

pub fn begin(world: &mut World, launch: Launch) -> anyhow::Result<()> {
    let session = match launch.opening {
        Opening::Menu => None,
        Opening::Session(session) => Some(*session),
        Opening::Editor(document) => {
            editor::open(world, document.map(|it| *it));
            None
        }
    };
    match (launch.page, &session) {
        (Some(Page::Lobby { plays: true }), _) => world.resource_mut::<NextState<Screen>>().set(lobby::TO_PLAY),
        (Some(Page::Lobby { plays: false }), _) => world.resource_mut::<NextState<Screen>>().set(lobby::TO_WATCH),
        (Some(Page::Campaign), _) => world.resource_mut::<NextState<Screen>>().set(campaign::SCREEN),
        (Some(Page::Studio), None) => world.resource_mut::<NextState<Screen>>().set(studio::SCREEN),
        _ => {}
    }
    if let Some(mut session) = session {
        let environment = world.resource::<Environment>();
        environment.equip(&mut session);
        let recap = if session.is_live() || environment.is_still { RECAP } else { 0 };
        let end = (launch.highlight == Some(Highlight::End)).then_some(TICK_LIMIT);
        if let Some(tick) = end.or(launch.skip_to) {
            session.skip_to(tick, recap);
        }
        launch.highlight.into_iter().for_each(|highlight| go_on_to(highlight, &mut session, world));
        let has_ended = end.is_some() && session.game().outcome().is_some();
        world.insert_resource(OpenSession::new(session));
        session::open_session(world);
        if has_ended {
            world.resource_mut::<NextState<Dialog>>().set(Dialog::End);
        }
        world.resource_mut::<OpenPanels>().toggles_studio = launch.page == Some(Page::Studio);
        launch.overlays.into_iter().for_each(|overlays| world.insert_resource(overlays));
    }
    if launch.page == Some(Page::Settings) {
        world.resource_mut::<NextState<Dialog>>().set(Dialog::Settings);
    }
    Ok(())
}

fn go_on_to(highlight: Highlight, session: &mut Session, world: &mut World) {
    let (kind, name) = match highlight {
        Highlight::Battle => (MomentKind::Battle, "battle"),
        Highlight::Panic => (MomentKind::Panic, "panic"),
        Highlight::End => return,
    };
    let from = session.game().tick();
    match session.find_moment(kind) {
        Some(moment) => _ = world.write_message(Jump::to_moment(moment.tick, moment.cell)),
        None => world.resource_mut::<Notices>().fail(format!("No {name} comes after tick {from}")),
    }
}
