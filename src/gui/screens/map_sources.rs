//! Where a map can come from beside the library, for the lobby and the editor: the generator, and Globulation 2.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use bevy_egui::egui::{self, ComboBox, Context, DragValue, Grid, TextureHandle, Ui};

use crate::base::{IN_BROWSER, Torus};
use crate::gui::widgets::map_picture::{land_colour, picture};
use crate::gui::widgets::words::{self, file_title};
use crate::map::{Landscape, Map, Recipe};
use crate::runtime::fresh_seed;

pub fn size_fields(ui: &mut Ui, torus: &mut Torus) {
    for side in [&mut torus.width, &mut torus.height] {
        ui.add(DragValue::new(side).range(Torus::MIN_SIDE..=Torus::MAX_SIDE).update_while_editing(false));
    }
}

pub fn recipe_fields(ui: &mut Ui, Recipe { kind, torus, teams, seed }: &mut Recipe) {
    Grid::new("recipe").show(ui, |ui| {
        ui.label("Kind");
        ComboBox::from_id_salt("kind").selected_text(words::capitalised(kind.name())).show_ui(ui, |ui| {
            Landscape::ALL.into_iter().for_each(|it| _ = ui.selectable_value(kind, it, words::capitalised(it.name())));
        });
        ui.end_row();
        ui.label("Size");
        ui.horizontal(|ui| size_fields(ui, torus));
        ui.end_row();
        ui.label("Teams");
        ui.add(egui::Slider::new(teams, Recipe::TEAMS));
        ui.end_row();
        ui.label("Map seed");
        ui.horizontal(|ui| {
            ui.add(DragValue::new(seed).update_while_editing(false));
            if ui.button("Another").clicked() {
                *seed = fresh_seed();
            }
        });
    });
}

pub fn picture_of(context: &Context, map: &Map) -> TextureHandle {
    picture(context, map.torus(), |cell| land_colour(map.terrain[cell], map.deposits[cell]))
}

/// The titles and paths of those in the system's shared data.
pub fn globulation_maps() -> Vec<(String, String)> {
    if IN_BROWSER {
        return Vec::new();
    }
    let shared = env::var_os("XDG_DATA_DIRS").filter(|folders| !folders.is_empty());
    let shared = shared.unwrap_or("/usr/local/share:/usr/share".into());
    let entries = globulation_folders(&shared, env::home_dir()).into_iter().flat_map(fs::read_dir).flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let titled = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        Some((file_title(name.trim_end_matches(".gz").strip_suffix(".map")?), path.to_str()?.to_owned()))
    };
    let mut maps: Vec<_> = paths.filter_map(titled).collect();
    maps.sort();
    maps.dedup_by(|a, b| a.0 == b.0);
    maps
}

/// Where its packages put them on each system, and where it keeps the maps that its players make.
fn globulation_folders(shared: &OsStr, home: Option<PathBuf>) -> Vec<PathBuf> {
    let flatpak = "flatpak/app/org.globulation2.Globulation2/current/active/files/share/glob2";
    let packaged = env::split_paths(shared).flat_map(|folder| ["games/glob2", "glob2"].map(|it| folder.join(it)));
    let own = home.into_iter().flat_map(move |home| [home.join(".glob2"), home.join(".local/share").join(flatpak)]);
    let windows = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(env::var_os);
    let windows = windows.flat_map(|folder| ["Globulation_2", "Globulation 2"].map(|it| Path::new(&folder).join(it)));
    let fixed = [Path::new("/var/lib").join(flatpak), "/Applications/Glob2.app/Contents/Resources".into()];
    packaged.chain(own).chain(windows).chain(fixed).map(|folder| folder.join("maps")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn globulation_maps_are_sought_beyond_debians_folder() {
        let folders: Vec<_> = super::globulation_folders("/opt/share".as_ref(), Some("/home/me".into()));
        for folder in ["/opt/share/games/glob2/maps", "/opt/share/glob2/maps", "/home/me/.glob2/maps"] {
            assert!(folders.contains(&folder.into()), "{folder}");
        }
    }
}
