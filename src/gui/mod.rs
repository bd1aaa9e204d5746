//! The window: Bevy plugins over a [`Session`](crate::runtime::Session).
//!
//! Each folder is a plugin that owns its resources, and imports only from those before it in this order: `app`,
//! `settings`, `widgets`, `camera`, `input`, `world`, `sound`, `hud`, `screens`. A shader draws the ground, and egui draws
//! everything over it. The map is an egui widget like any other, so no input can pass through a panel.

mod app;
mod camera;
mod headless;
mod hud;
mod input;
mod launch;
mod plugin;
mod screens;
mod settings;
mod sound;
#[cfg(test)]
mod tests;
mod widgets;
mod world;

pub use headless::Headless;
pub use launch::{Highlight, Launch, Opening, Page, run};
pub use settings::file::Settings;
pub use world::overlays::Overlays;
