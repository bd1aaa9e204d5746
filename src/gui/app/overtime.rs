//! Runs the ticks that did not fit in a frame while the main thread waits for the renderer and the
//! display. So top speed takes all the time that there is, and none from the frame rate.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use bevy::prelude::*;

use super::screen::{Dialog, Screen};
use super::session::{ActiveSession, close_session};

/// The thread that has the session between two frames, and the signal for it to hand it back.
#[derive(Resource)]
struct Overtime(JoinHandle<ActiveSession>, Arc<AtomicBool>);

pub fn plugin(app: &mut App) {
    let is_due = in_state(Screen::MATCH).and_then(in_state(Dialog::None));
    app.add_systems(First, end).add_systems(Last, begin.after(close_session).run_if(is_due));
}

fn begin(world: &mut World) {
    if !world.get_resource::<ActiveSession>().is_some_and(|it| it.is_running() && it.pace.is_behind()) {
        return;
    }
    let Some(mut session) = world.remove_resource::<ActiveSession>() else { return };
    let is_wanted = Arc::new(AtomicBool::new(false));
    let signal = is_wanted.clone();
    let thread = thread::spawn(move || {
        session.run(|| !is_wanted.load(Ordering::Relaxed));
        session
    });
    world.insert_resource(Overtime(thread, signal));
}

fn end(world: &mut World) {
    let Some(Overtime(thread, is_wanted)) = world.remove_resource() else { return };
    is_wanted.store(true, Ordering::Relaxed);
    world.insert_resource(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
}
