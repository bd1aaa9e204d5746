//! What only a browser has: a canvas that the page sizes, and a tab that can be hidden or closed between two frames.

use std::cell::RefCell;
use std::time::Duration;

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder};
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use super::arrivals::Arrival;
use super::screen::Screen;
use super::session::{ActiveSession, close_session};
use crate::base::page;
pub use crate::base::page::log_filter;

/// Panels take a few frames to find their sizes.
const SETTLING_FRAMES: u32 = 3;

thread_local! {
    /// Between two frames the session is here, where the page's events can reach it.
    static PARKED: RefCell<Option<ActiveSession>> = const { RefCell::new(None) };
}

pub fn window(_: (u32, u32)) -> Window {
    // The page keeps the browser from the game's keys. Bevy would also keep it from pasting.
    Window {
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    }
}

pub fn address() -> Option<String> {
    Some(page::address())
}

pub fn build(plugins: PluginGroupBuilder) -> anyhow::Result<App> {
    let mut app = App::new();
    // That one would take the place of the hook that tells the page of a panic.
    app.add_plugins(plugins.disable::<PanicHandlerPlugin>());
    Ok(app)
}

/// Returns at once, and the browser calls for each frame.
pub fn run(mut app: App) -> anyhow::Result<()> {
    app.add_systems(First, (unpark, ask_the_page)).add_systems(Last, park.after(close_session)).run();
    Ok(())
}

fn park(world: &mut World) {
    PARKED.set(world.remove_resource());
}

fn unpark(world: &mut World) {
    PARKED.take().into_iter().for_each(|session| world.insert_resource(session));
}

fn ask_the_page(frames: Res<FrameCount>, mut arrivals: MessageWriter<Arrival>) {
    if frames.0 == SETTLING_FRAMES {
        page::ready();
    }
    arrivals.write_batch(page::take_arrival().map(|path| Arrival::File(path.into())));
    arrivals.write_batch(page::take_link().map(Arrival::Link));
}

/// The tab is hidden, and may never be shown again.
#[wasm_bindgen]
pub fn hide() {
    PARKED.with_borrow_mut(|parked| {
        if let Some(session) = parked.as_mut().filter(|it| it.screen == Screen::MATCH) {
            session.pace.paused = true;
            session.autosave(Duration::ZERO);
            session.close_recording();
        }
    });
}
