//! Composes the music as it plays, a bar at a time.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::note::{Bus, Note};
use super::recipes::Piece;

const STEPS: usize = 8;
/// A phrase has a bar for each chord of its progression.
const BARS: usize = 4;
/// In semitones from C. The key moves to one of these after so many phrases.
const KEYS: [i32; 4] = [0, -3, 2, -5];
const PHRASES_IN_A_KEY: usize = 8;

/// Each has a piece among the recipes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Mood {
    #[default]
    Calm,
    Glad,
    Low,
    Vexed,
    Battle,
    Panic,
}

pub struct Composer {
    dice: Xoshiro256PlusPlus,
    mood: Mood,
    /// Since the mood began.
    bars: usize,
    key: i32,
    chords: [u8; BARS],
    /// `None` in a phrase that has no tune.
    lead: Option<String>,
    /// Two bars, in degrees above the chord's root. A phrase plays it twice, with a new ending.
    motif: [Option<i32>; 2 * STEPS],
}

impl Composer {
    pub fn new(seed: u64) -> Self {
        let dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { dice, mood: Mood::Calm, bars: 0, key: 0, chords: [0; BARS], lead: None, motif: [None; 2 * STEPS] }
    }

    /// Its notes, and its length in seconds.
    pub fn next_bar(&mut self, mood: Mood, piece: &Piece) -> (Vec<Note>, f32) {
        if mood != self.mood {
            (self.mood, self.bars) = (mood, 0);
        }
        let (phrase, bar) = (self.bars / BARS, self.bars % BARS);
        self.bars += 1;
        match bar {
            0 => self.begin_phrase(phrase, piece),
            3 => self.invent(STEPS, piece),
            _ => {}
        }
        let (step, root, degrees) =
            (30.0 / f32::from(piece.tempo), i32::from(self.chords[bar]), piece.scale.len() as i32);
        let semitones =
            |degree: i32| i32::from(piece.scale[degree.rem_euclid(degrees) as usize]) + 12 * degree.div_euclid(degrees);
        let key = self.key;
        let note = |sound: &str, at: usize, semitones: i32| Note {
            delay: at as f32 * step,
            pitch: ((key + semitones) as f32 / 12.0).exp2(),
            ..Note::new(sound, Bus::Music)
        };
        let chord = [(0, -0.6), (2, 0.6), (4, 0.0)];
        let mut notes =
            Vec::from(chord.map(|(up, pan)| Note {
                pan,
                ..note(&piece.pad, 0, semitones(root + up) % 12 - 12 * i32::from(up == 0))
            }));
        notes.extend(piece.bass.match_indices('x').map(|(at, _)| note("bass", at, semitones(root))));
        for (at, mark) in piece.drums.match_indices(['x', 's']) {
            notes.push(note(if mark == "s" { "snare" } else { "drum" }, at, -key));
        }
        // A high chord's tune goes below it, so that it keeps to one register.
        let base = if 2 * root > degrees { root - degrees } else { root };
        for (at, degree) in self.motif[bar % 2 * STEPS..][..STEPS].iter().enumerate() {
            if let Some((lead, degree)) = self.lead.as_ref().zip(*degree) {
                let gain = self.dice.random_range(0.7..1.0);
                notes.push(Note { gain, pan: 0.08 * degree as f32 - 0.2, ..note(lead, at, semitones(base + degree)) });
            }
        }
        (notes, STEPS as f32 * step)
    }

    fn begin_phrase(&mut self, phrase: usize, piece: &Piece) {
        if phrase > 0 && phrase.is_multiple_of(PHRASES_IN_A_KEY) {
            self.key = *KEYS.choose(&mut self.dice).unwrap_or(&0);
        }
        self.chords = piece.chords.choose(&mut self.dice).copied().unwrap_or_default();
        let has_tune = !self.dice.random_bool(piece.rests.to_f64());
        self.lead = piece.leads.choose(&mut self.dice).filter(|_| has_tune).cloned();
        // A motif lasts for two phrases, so that it is heard as one.
        if phrase.is_multiple_of(2) {
            self.invent(0, piece);
        }
    }

    /// The motif from a step on: small moves, with a note of the chord on each beat.
    fn invent(&mut self, from: usize, piece: &Piece) {
        let mut degree: i32 = 2;
        for (at, slot) in self.motif.iter_mut().enumerate().skip(from) {
            let is_on_a_beat = at.is_multiple_of(2);
            degree = (degree + self.dice.random_range(-2..=2)).clamp(0, 5);
            degree -= if is_on_a_beat { degree % 2 } else { 0 };
            let chance = piece.notes.to_f64() * if is_on_a_beat { 1.35 } else { 0.65 };
            *slot = self.dice.random_bool(chance.min(1.0)).then_some(degree);
        }
    }
}
