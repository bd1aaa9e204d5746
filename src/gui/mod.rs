//! The window. It holds one match, reads it, and changes it only through commands.
//!
//! A shader draws the ground, and egui draws everything over it. The map is an egui widget like any
//! other, so no input can pass through a panel.

mod advice;
mod alerts;
mod atlas;
mod blind;
mod camera;
mod chat;
mod commentary;
mod controls;
mod counsel;
mod desk;
mod director;
mod feed;
mod guide;
mod hints;
mod keeping;
mod keys;
mod landmarks;
mod layout;
mod look;
mod match_screen;
mod menus;
mod overlays;
mod overtime;
mod panels;
mod screens;
mod settings;
mod sight;
mod studio;
#[cfg(test)]
mod tests;
mod theme;
mod turning_points;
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
    Lobby { plays: bool },
    Settings,
    Studio,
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
    /// The match that `guided_match` sets up.
    Guided(Box<Match>),
    Replay(Box<Playback>),
}

pub fn guided_match() -> anyhow::Result<Start> {
    guide::set_up().map(Box::new).map(Start::Guided)
}

/// Short enough to read off the screen and type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}
