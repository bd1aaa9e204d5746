//! Moodswarm: a real-time strategy game of indirect control whose units have emotions.
//!
//! Each module imports only from those before it in this order: `base`, `files`, `language`, `map`, `colony`,
//! `emotion`, `commander`, `champion`, `game`, `story`, `runtime`, `editor`, `lab`, `intake`, `gui`, `cli`.
//! `docs/architecture.md` explains the parts.

// `eprintln!` and `println!` panic when their pipe is closed.
#![deny(clippy::print_stderr, clippy::print_stdout)]

pub mod base;
pub mod champion;
pub mod cli;
pub mod colony;
pub mod commander;
pub mod editor;
pub mod emotion;
pub mod files;
pub mod game;
#[cfg(feature = "gui")]
pub mod gui;
pub mod intake;
pub mod lab;
pub mod language;
pub mod map;
pub mod runtime;
pub mod story;
