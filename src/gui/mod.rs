//! The window. It holds one match, reads it, and changes it only through commands.
//!
//! A shader draws the ground, and egui draws everything over it. The map is an egui widget like any
//! other, so no input can pass through a panel.

mod advice;
mod alerts;
mod atlas;
mod camera;
mod chat;
mod controls;
mod counsel;
mod desk;
mod feed;
mod keeping;
mod look;
mod match_screen;
mod menus;
mod overlays;
mod panels;
mod screens;
mod sight;
mod studio;
mod theme;
mod window;
mod words;
mod world;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

pub use overlays::Overlays;
pub use window::run;
pub use world::rehearsal::Rehearsal;

use crate::base::Tick;
use crate::game::{Counsel, Match, Playback};

/// How the window opens.
#[derive(Default)]
pub struct Launch {
    pub opening: Opening,
    pub skip_to: Option<Tick>,
    pub overlays: Option<Overlays>,
    pub size: Option<(u32, u32)>,
    /// Write one frame here, and nothing anywhere else.
    pub screenshot: Option<PathBuf>,
}

#[derive(Default)]
pub enum Opening {
    #[default]
    Menu,
    Match(Start),
    /// With its seed.
    Story(Box<Counsel>, u64),
}

pub enum Start {
    /// The person at the window plays the first team that has no commander, or else watches.
    Match(Box<Match>),
    Replay(Box<Playback>),
}

/// Short enough to read off the screen and type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}
