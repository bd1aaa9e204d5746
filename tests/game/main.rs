//! The game as its users meet it, a module to a topic. None needs a display.

mod bad_files;
mod champions;
mod colony;
mod commanders;
mod commands;
mod debian_maps;
mod editing;
mod evolution;
mod experiments;
mod feelings;
mod hostile_files;
mod live_files;
mod papers;
mod replays;
mod saves;
mod scene;
mod settings_page;
mod soak;
mod statistics;
mod stored_files;
mod stories;
mod tempers;
mod wider_rules;
