//! Speech as a babble, in a voice that follows from the speaker's name and mood.

use bevy::prelude::Message;
use xxhash_rust::xxh3::xxh3_64;

use super::note::{Bus, Note};
use super::recipes::{Manner, real};
use crate::commander::emotions::Emotion;

pub const SYLLABLES: [&str; 5] = ["ah", "ee", "oh", "eh", "oo"];
/// A longer line is cut short.
const MOST_SYLLABLES: usize = 14;

/// Write one to have a line spoken.
#[derive(Message, Clone, Debug)]
pub struct Speak {
    pub name: String,
    /// `None` is calm.
    pub mood: Option<Emotion>,
    pub text: String,
    pub pan: f32,
}

/// From 0 to 1, and always the same for the same words.
fn share_of(words: &str) -> f32 {
    (xxh3_64(words.as_bytes()) % 1000) as f32 / 1000.0
}

impl Speak {
    pub fn new(name: &str, mood: Option<Emotion>, text: &str) -> Self {
        Self { name: name.to_owned(), mood, text: text.to_owned(), pan: 0.0 }
    }

    /// Its notes, and their length in seconds.
    pub fn babble(&self, manner: &Manner) -> (Vec<Note>, f32) {
        let own_pitch = (1.3 * share_of(&self.name) - 0.6).exp2();
        let own_pace = 0.85 + 0.3 * share_of(&self.name.to_uppercase());
        let words: Vec<&str> = self.text.split_whitespace().take(MOST_SYLLABLES).collect();
        let slope = real(manner.slope) + if self.text.ends_with('?') { 0.3 } else { 0.0 };
        let (mut notes, mut delay) = (Vec::new(), 0.0);
        for (index, word) in words.iter().enumerate() {
            let (chance, along) = (share_of(&format!("{}{word}", self.name)), index as f32 / words.len() as f32);
            let pitch = own_pitch
                * real(manner.pitch)
                * (1.0 + real(manner.range) * (2.0 * share_of(word) - 1.0) + slope * along);
            let syllable = SYLLABLES[(chance * SYLLABLES.len() as f32) as usize];
            notes.push(Note {
                pitch,
                delay,
                gain: real(manner.level),
                pan: self.pan,
                ..Note::new(syllable, Bus::Voices)
            });
            delay += if word.ends_with(['.', ',', '!', '?']) { 2.2 } else { 1.0 } / (own_pace * real(manner.pace));
        }
        (notes, delay)
    }
}
