//! The person's own settings, and the file that keeps them.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{Context, Vec2, vec2};

use super::keys::Keys;
use super::look::Look;
use crate::base::Milli;
use crate::files::{FileError, Source, choices, set_aside, settings, store, to_ron, write_atomically};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::notices::Notices;

/// In points. Every screen fits in this, so the scale never leaves less.
pub const LEAST_ROOM: Vec2 = vec2(960.0, 540.0);
/// With fewer points across than this, panels fold.
const ROOMY_WIDTH: f32 = 1270.0;

choices! {
    #[derive(strum::IntoStaticStr)]
    pub enum DisplayMode {
        /// A window that can be resized.
        Windowed,
        /// The whole of the screen that the window is on.
        Fullscreen,
    }
}

settings! {
    #[derive(Resource)]
    pub struct Settings {
        /// How the window is shown.
        window: DisplayMode = DisplayMode::Windowed;
        /// The size of the interface, on top of the display's own scaling.
        scale: Milli = Milli::ONE, in 1..=2;
        /// Colours that stay apart for colour-blind viewers.
        colour_blind: bool = false;
        /// No bobbing, shaking or gliding camera.
        reduced_motion: bool = false;
        /// The volumes.
        sound: Volumes = Volumes::default();
        /// The keys that differ from the usual ones.
        keys: Keys = Keys::default();
    }
}

settings! {
    #[derive(Copy)]
    pub struct Volumes {
        /// No sound at all.
        muted: bool = false;
        music: Milli = Milli::new(0.7), in 0..=1;
        /// Blows, buildings and levers.
        effects: Milli = Milli::new(0.8), in 0..=1;
        /// Creatures and speech.
        voices: Milli = Milli::new(0.8), in 0..=1;
    }
}

pub const FILE: &str = "settings.ron";

pub fn plugin(app: &mut App) {
    let environment = app.world().resource::<Environment>();
    let path = environment.storage.file(FILE);
    let read = Settings::read(&path);
    if let Err(error) = &read {
        let fate = if environment.is_still { Ok(error.to_string()) } else { set_aside(&path, error) };
        let report = format!("{}. The usual settings apply.", fate.unwrap_or_else(|fault| fault));
        app.world_mut().resource_mut::<Notices>().fail(report);
    }
    app.insert_resource(read.unwrap_or_default()).add_systems(Draw, share_with_widgets.in_set(DrawSet::Begin));
}

/// Widgets find the keys and the look in egui's context.
fn share_with_widgets(settings: Res<Settings>, root: Res<RootUi>) {
    if settings.is_changed() {
        settings.look().apply(root.ctx());
        settings.keys.apply(root.ctx());
    }
}

pub fn is_cramped(context: &Context) -> bool {
    context.viewport_rect().width() < ROOMY_WIDTH
}

impl Settings {
    /// No file gives the usual settings.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if store::is_taken(path) { Source::read(path)?.parse() } else { Ok(Self::default()) }
    }

    /// It may have been damaged since it was read, so that is checked again. Gives the report of that.
    pub fn write(&self, path: &Path) -> Result<Option<String>, String> {
        let report = Self::read(path).err().map(|error| set_aside(path, &error)).transpose()?;
        write_atomically(path, to_ron(self).as_bytes()).map_err(|error| error.to_string())?;
        Ok(report)
    }

    fn look(&self) -> Look {
        Look { colour_blind: self.colour_blind, reduced_motion: self.reduced_motion }
    }

    /// The pixels to a point, in a window of this many pixels on a display with this scaling.
    pub fn scale_factor(&self, pixels: Vec2, display: f32) -> f32 {
        (display * self.scale.to_f64() as f32).min((pixels / LEAST_ROOM).min_elem()).max(0.25)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use bevy_egui::egui::Key;

    use super::*;
    use crate::gui::settings::keys::Control;

    #[test]
    fn settings_come_back_as_they_were_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.ron");
        assert_eq!(Settings::read(&path), Ok(Settings::default()));
        let mut settings = Settings { window: DisplayMode::Fullscreen, scale: Milli::new(1.25), ..Settings::default() };
        for (control, key) in [(Control::Inn, Key::Minus), (Control::Rally, Key::Backslash)] {
            settings.keys.bind(control, key).unwrap();
        }
        assert_eq!(settings.write(&path), Ok(None));
        assert_eq!(Settings::read(&path), Ok(settings));
    }

    #[test]
    fn the_settings_of_format_1_open_whole() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game/fixtures/format_1/settings.ron");
        let Settings { window, scale, colour_blind, reduced_motion, keys, .. } = Settings::read(path.as_ref()).unwrap();
        assert_eq!(
            (window, scale, colour_blind, reduced_motion),
            (DisplayMode::Fullscreen, Milli::new(1.25), true, true)
        );
        assert_eq!((keys.key(Control::Inn), keys.key(Control::QuickSave)), (Key::I, Key::F8));
    }

    #[test]
    fn each_damaged_file_is_kept_under_a_name_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let damage = [
            ("(scale: 9)", "allowed: 1 to 2"),
            ("(window: Wind", "settings.ron:1:"),
            ("(keys: {Inn: \"W\"})", "PanUp has the key W too"),
            ("(keys: {Inn: \"Escape\"})", "is kept for"),
            ("(keys: {Inn: \"Any\"})", "no key is named"),
            ("\0\0", "UTF-8"),
        ];
        for (text, fault) in damage {
            fs::write(&path, text).unwrap();
            let report = Settings::default().write(&path).unwrap().unwrap();
            assert!(report.contains(fault), "{report}");
        }
        for (number, (text, _)) in (1..).zip(damage) {
            assert_eq!(fs::read_to_string(path.with_extension(format!("damaged-{number}"))).unwrap(), text);
        }
    }

    #[test]
    fn the_scale_leaves_room_for_every_screen() {
        let doubled = Settings { scale: Milli::new(2.0), ..Settings::default() };
        assert_eq!(doubled.scale_factor(vec2(1920.0, 1080.0), 1.0), 2.0);
        assert_eq!(doubled.scale_factor(vec2(1280.0, 720.0), 1.0), 4.0 / 3.0);
        assert_eq!(Settings::default().scale_factor(vec2(2560.0, 1440.0), 2.0), 2.0);
    }
}
