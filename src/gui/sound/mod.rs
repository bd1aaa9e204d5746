//! Sound, all of it synthesised. It only reads the match, and through the viewer's fog.

pub mod ambience;
pub mod device;
pub mod earshot;
pub mod events;
pub mod mixer;
pub mod music;
pub mod note;
pub mod recipes;
pub mod speech;
pub mod volume;

use bevy::prelude::*;

use self::device::Speakers;
use self::mixer::Cue;
use self::speech::Speak;

pub fn plugin(app: &mut App) {
    let speak = |mut lines: MessageReader<Speak>, speakers: Res<Speakers>| {
        lines.read().for_each(|line| speakers.cue(Cue::Speak(line.clone())));
    };
    app.add_message::<Speak>()
        .add_plugins((volume::plugin, events::plugin))
        .add_systems(Last, (ambience::listen, speak).run_if(resource_exists::<Speakers>));
}
