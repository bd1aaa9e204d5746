//! The menu and its pages, the screens that they lead to, and the dialogs over a match.

pub mod answer_file;
pub mod backdrop;
pub mod blind;
pub mod data_folder;
pub mod dialogs;
pub mod guided;
pub mod lobby;
pub mod menu;
pub mod page;
pub mod player_cards;
pub mod saved_files;
pub mod settings_page;
pub mod story;
pub mod studio;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        menu::plugin,
        backdrop::plugin,
        guided::plugin,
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
