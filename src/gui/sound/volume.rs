//! The volumes, and the key that mutes them.

use bevy::prelude::*;
use enum_map::enum_map;

use super::device::Speakers;
use super::mixer::Cue;
use super::note::Bus;
use super::recipes::real;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::notices::{Notices, Tone};
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::settings::file::{FILE, Settings, Volumes};
use crate::gui::settings::keys::{self, Control};

pub fn plugin(app: &mut App) {
    let has_changed =
        resource_exists::<Speakers>.and_then(resource_changed::<Settings>.or_else(resource_added::<Speakers>));
    app.add_systems(Update, pass_on.run_if(has_changed)).add_systems(Draw, mute.in_set(DrawSet::Steer));
}

fn pass_on(settings: Res<Settings>, speakers: Res<Speakers>) {
    let Volumes { muted, music, effects, voices } = settings.sound;
    let volumes = enum_map! { Bus::Music => music, Bus::Effects => effects, Bus::Voices => voices };
    // Squared, so that the sliders feel even.
    speakers.cue(Cue::Volumes(volumes.map(|_, it| if muted { 0.0 } else { real(it).powi(2) })));
}

fn mute(
    hotkeys: Res<Hotkeys>,
    environment: Res<Environment>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    if hotkeys.has(Control::Mute) {
        settings.sound.muted ^= true;
        let (state, key) =
            (if settings.sound.muted { "off" } else { "on" }, keys::name(settings.keys.key(Control::Mute)));
        notices.recent.retain(|(text, ..)| !text.starts_with("Sound is"));
        notices.post(format!("Sound is {state} ({key})"), Tone::Good);
        if let Ok(Some(fault)) | Err(fault) = settings.write(&environment.storage.file(FILE)) {
            notices.fail(fault);
        }
    }
}
