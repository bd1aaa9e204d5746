//! The menu and its pages, the screens that they lead to, and the dialogs over a match.

pub mod answer_file;
pub mod arrivals;
pub mod backdrop;
pub mod blind;
pub mod campaign;
#[cfg_attr(target_family = "wasm", path = "browser_files.rs")]
pub mod data_folder;
pub mod dialogs;
pub mod editor;
pub mod lobby;
pub mod map_sources;
pub mod menu;
pub mod page;
pub mod player_cards;
pub mod record;
pub mod saved_files;
pub mod settings_page;
pub mod story;
pub mod studio;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        menu::plugin,
        arrivals::plugin,
        backdrop::plugin,
        record::plugin,
        campaign::plugin,
        editor::plugin,
        lobby::plugin,
        story::plugin,
        blind::plugin,
        saved_files::plugin,
        data_folder::plugin,
        studio::plugin,
        settings_page::plugin,
        dialogs::plugin,
    ));
}
