//! Runs the ticks that did not fit in a frame while the main thread waits for the renderer and the
//! display. So top speed takes all the time that there is, and none from the frame rate.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use bevy::prelude::*;

use super::match_screen::MatchScreen;
use super::screens::Screens;

/// The thread that has the match between two frames, and the signal for it to hand it back.
#[derive(Resource, Default)]
pub struct Overtime(Option<(JoinHandle<MatchScreen>, Arc<AtomicBool>)>);

pub fn begin(mut screens: ResMut<Screens>, mut overtime: ResMut<Overtime>) {
    let Some(mut screen) = screens.current.take_if(|screen| screen.is_behind()) else { return };
    let is_wanted = Arc::new(AtomicBool::new(false));
    let signal = is_wanted.clone();
    let thread = thread::spawn(move || {
        screen.run(|| !is_wanted.load(Ordering::Relaxed));
        screen
    });
    overtime.0 = Some((thread, signal));
}

pub fn end(mut screens: ResMut<Screens>, mut overtime: ResMut<Overtime>) {
    let Some((thread, is_wanted)) = overtime.0.take() else { return };
    is_wanted.store(true, Ordering::Relaxed);
    screens.current = Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
}
