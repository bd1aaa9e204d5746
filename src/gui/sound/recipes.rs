//! The recipes in `assets/sound`, and synthesising each sound from its own.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use fundsp::prelude32::{AudioUnit, bandpass_hz, highpass_hz, lowpass_hz, noise, saw, sine, triangle};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::base::Milli;
use crate::files::{Checker, FileError, Source, Validate, settings};

/// Samples a second, at which every sound is made. It is also fundsp's default.
pub const RATE: f32 = 44_100.0;
/// The length of a crowd's loop.
const LOOP_SECONDS: f32 = 5.0;
/// How narrow each of a layer's `bands` is.
const BAND_Q: f32 = 4.0;

pub type Samples = Arc<[f32]>;

settings! {
    pub struct Recipes {
        sounds: BTreeMap<String, Sound>;
        crowds: BTreeMap<String, Crowd>;
        speech: BTreeMap<String, Manner>;
        music: BTreeMap<String, Piece>;
    }
}

settings! {
    pub struct Sound {
        /// Its peak.
        level: Milli, in 0..=1;
        layers: Vec<Layer>;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    Noise,
}

impl Validate for Wave {
    fn validate(&self, _: &mut Checker) {}
}

settings! {
    pub struct Layer {
        wave: Wave = Wave::Sine;
        /// In hertz. It glides through these.
        pitch: Vec<Milli> = Vec::new(), in 20..=12_000;
        /// This and the next two are in seconds.
        start: Milli = Milli::ZERO, in 0..=10;
        length: Milli = Milli::ONE, in 0.01..=10;
        attack: Milli = Milli::new(0.002), in 0.001..=10;
        /// The power of the curve by which it dies away. A higher one is more sudden.
        fade: Milli = Milli::new(2.0), in 0.1..=10;
        /// How far its pitch and its loudness swing, `wobble` times a second.
        vibrato: Milli = Milli::ZERO, in 0..=0.5;
        tremolo: Milli = Milli::ZERO, in 0..=1;
        wobble: Milli = Milli::ZERO, in 0..=100;
        /// The filters, in hertz. Only the bands are heard, if there are any, which makes a vowel.
        bands: Vec<u16> = Vec::new(), in 20..=12_000;
        lowpass: Option<u16> = None, in 20..=12_000;
        highpass: Option<u16> = None, in 20..=12_000;
        gain: Milli = Milli::ONE, in 0..=1;
    }
}

settings! {
    pub struct Crowd {
        /// The voices that begin in a second.
        rate: u16, in 1..=100;
        /// How far their pitches stray, as a share.
        spread: Milli, in 0..=0.5;
        /// Its peak, when it is vast.
        level: Milli, in 0..=1;
    }
}

settings! {
    pub struct Manner {
        /// A factor on the speaker's own.
        pitch: Milli = Milli::ONE, in 0.5..=2;
        /// Syllables a second.
        pace: Milli = Milli::new(9.0), in 2..=20;
        /// How far the pitch strays between syllables, and how far it rises by the end.
        range: Milli = Milli::new(0.1), in 0..=0.5;
        slope: Milli = Milli::ZERO, in -0.5..=0.5;
        level: Milli = Milli::ONE, in 0..=2;
    }
}

settings! {
    pub struct Piece {
        /// Beats a minute, with two steps to a beat.
        tempo: u16 = 80, in 30..=240;
        /// In semitones.
        scale: Vec<u8> = vec![0], in 0..=11;
        /// Progressions, as degrees of the scale from 0. Each phrase takes one, a chord to a bar.
        chords: Vec<[u8; 4]> = vec![[0; 4]], in 0..=11;
        /// Each phrase's tune is played on one of these.
        leads: Vec<String> = Vec::new();
        pad: String = "pad".to_owned();
        /// The share of the tune's steps that have a note, and of the phrases that have no tune.
        notes: Milli = Milli::new(0.5), in 0..=1;
        rests: Milli = Milli::ZERO, in 0..=1;
        bass: String = String::new();
        drums: String = String::new();
    }
}

/// Every sound, ready to play.
pub struct Bank {
    pub recipes: Recipes,
    pub sounds: BTreeMap<String, Samples>,
}

pub fn real(value: Milli) -> f32 {
    value.to_f64() as f32
}

/// Between two samples. Past the end there is silence.
#[inline]
pub fn sample_at(samples: &[f32], place: f64) -> f32 {
    let index = place as usize;
    match samples.get(index..index + 2) {
        Some(&[before, after]) => before + (after - before) * (place - index as f64) as f32,
        _ => 0.0,
    }
}

impl Bank {
    pub fn synthesise() -> Result<Self, FileError> {
        let recipes: Recipes = Source::new("recipes.ron", include_str!("../../../assets/sound/recipes.ron")).parse()?;
        let sounds = recipes.sounds.iter().map(|(name, sound)| (name.clone(), sound.render())).collect();
        Ok(Self { recipes, sounds })
    }

    /// A loop with no seam.
    pub fn crowd(&self, name: &str) -> Option<Samples> {
        let (crowd, voice) = self.recipes.crowds.get(name).zip(self.sounds.get(name))?;
        let (mut mix, mut dice) = (vec![0.0; (LOOP_SECONDS * RATE) as usize], Xoshiro256PlusPlus::seed_from_u64(1));
        let (length, count) = (mix.len(), (f32::from(crowd.rate) * LOOP_SECONDS) as usize);
        for number in 0..count {
            let start = number * length / count + dice.random_range(0..=length / count);
            let step = f64::from(1.0 + real(crowd.spread) * dice.random_range(-1.0..1.0));
            let gain: f32 = dice.random_range(0.4..1.0);
            for index in 0..(voice.len() as f64 / step) as usize {
                mix[(start + index) % length] += gain * sample_at(voice, index as f64 * step);
            }
        }
        Some(with_peak(mix, crowd.level))
    }
}

fn with_peak(samples: Vec<f32>, level: Milli) -> Samples {
    let gain = real(level) / samples.iter().fold(f32::EPSILON, |peak, it| peak.max(it.abs()));
    samples.into_iter().map(|it| it * gain).collect()
}

impl Sound {
    fn render(&self) -> Samples {
        let mut mix = Vec::new();
        for layer in &self.layers {
            let (start, samples) = ((real(layer.start) * RATE) as usize, layer.render());
            mix.resize(mix.len().max(start + samples.len()), 0.0);
            mix[start..].iter_mut().zip(samples.iter()).for_each(|(sum, it)| *sum += it);
        }
        with_peak(mix, self.level)
    }
}

impl Layer {
    fn render(&self) -> Samples {
        let mut source: Box<dyn AudioUnit> = match self.wave {
            Wave::Sine => Box::new(sine()),
            Wave::Triangle => Box::new(triangle()),
            Wave::Saw => Box::new(saw()),
            Wave::Noise => Box::new(noise()),
        };
        let mut bands: Vec<_> = self.bands.iter().map(|&hertz| bandpass_hz(hertz.into(), BAND_Q)).collect();
        let mut lowpass = self.lowpass.map(|hertz| lowpass_hz(hertz.into(), 0.7));
        let mut highpass = self.highpass.map(|hertz| highpass_hz(hertz.into(), 0.7));
        let glide: Vec<f32> = self.pitch.iter().chain(self.pitch.last()).map(|&it| real(it)).collect();
        let [length, attack, fade, vibrato, tremolo, wobble] =
            [self.length, self.attack, self.fade, self.vibrato, self.tremolo, self.wobble].map(real);
        let sample = |index: usize| {
            let time = index as f32 / RATE;
            let swing = (TAU * wobble * time).sin();
            let pitch = sample_at(&glide, f64::from(time / length) * self.pitch.len().saturating_sub(1) as f64);
            let mut value = match self.wave {
                Wave::Noise => source.get_mono(),
                _ => source.filter_mono(pitch * (1.0 + vibrato * swing)),
            };
            if !bands.is_empty() {
                value = bands.iter_mut().map(|band| band.filter_mono(value)).sum();
            }
            value = lowpass.as_mut().map_or(value, |filter| filter.filter_mono(value));
            value = highpass.as_mut().map_or(value, |filter| filter.filter_mono(value));
            let envelope = if time < attack { time / attack } else { ((length - time) / (length - attack)).powf(fade) };
            value * envelope * (1.0 - tremolo * (0.5 + 0.5 * swing))
        };
        with_peak((0..(length * RATE) as usize).map(sample).collect(), self.gain)
    }
}
