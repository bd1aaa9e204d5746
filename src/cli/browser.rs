//! What a page, or node, can ask of the game in WebAssembly.

use clap::Parser;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{matches, window};
use crate::base::page;
use crate::files::Library;

#[derive(Parser)]
#[command(no_binary_name = true)]
enum Command {
    Match(Box<matches::RunMatch>),
    Replay(matches::RunReplay),
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| page::crash(&panic.to_string())));
}

/// Opens the game in the page's canvas.
#[wasm_bindgen]
pub fn start() -> Result<(), String> {
    let library = Library::open(None).map_err(|error| error.to_string())?;
    window::menu(library).map_err(|error| format!("{error:#}"))
}

/// Runs `match` or `replay`, and logs what it prints.
#[wasm_bindgen]
pub fn command(words: Vec<String>) -> Result<(), String> {
    let outcome = match Command::try_parse_from(words).map_err(|error| error.to_string())? {
        Command::Match(game) => game.run(|| Ok(Library::open(None)?)),
        Command::Replay(replay) => replay.run(),
    };
    outcome.map_err(|error| format!("{error:#}"))
}
