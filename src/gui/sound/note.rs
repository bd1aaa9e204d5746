//! One sound to be played, and how.

/// Each has a volume in the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum Bus {
    Music,
    Effects,
    Voices,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// The name of its recipe.
    pub sound: String,
    pub bus: Bus,
    pub gain: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    /// A factor on its pitch, and so on its speed.
    pub pitch: f32,
    /// In seconds.
    pub delay: f32,
}

impl Note {
    pub fn new(sound: &str, bus: Bus) -> Self {
        Self { sound: sound.to_owned(), bus, gain: 1.0, pan: 0.0, pitch: 1.0, delay: 0.0 }
    }
}

/// The shares of a sound's power that go left and right.
pub fn sides(pan: f32) -> [f32; 2] {
    // Nothing is wholly in one ear.
    let right = 0.5 + 0.45 * pan.clamp(-1.0, 1.0);
    [1.0 - right, right]
}
