//! Adds up all that is playing. It runs on the sound device's thread, and takes its cues from a channel.

use std::sync::mpsc::Receiver;

use enum_map::EnumMap;
use fundsp::prelude32::{AudioUnit, limiter_stereo};

use super::music::{Composer, Mood};
use super::note::{Bus, Note, sides};
use super::recipes::{Bank, RATE, Samples, sample_at};
use super::speech::Speak;
use crate::files::FileError;

/// Frames that are mixed at once. Gains move, and bars begin, between blocks.
const BLOCK: usize = 256;
/// With this many playing, an effect is dropped.
const MOST_PLAYING: usize = 64;
/// In seconds: how fast a crowd swells or fades, and a volume changes.
const SWELL: f32 = 0.4;
const QUICK: f32 = 0.04;
/// Speech that would have to wait longer than this for its turn is dropped.
const LONGEST_WAIT: f32 = 2.5;
/// The limiter takes the mix times the first and holds it to 1, and the second leaves room above that.
const DRIVE: f32 = 1.5;
const CEILING: f32 = 0.8;
/// A crowd's loop is read at both of these speeds, so that it never repeats.
const HEADS: [f64; 2] = [1.0, 0.917];

/// What creatures do with their voices. Each has a sound and a crowd among the recipes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Call {
    Chirp,
    Grumble,
    Growl,
    Scream,
}

pub enum Cue {
    Play(Note),
    Speak(Speak),
    /// The left and right gain of each crowd.
    Crowds(EnumMap<Call, [f32; 2]>),
    Music(Mood),
    Volumes(EnumMap<Bus, f32>),
}

pub struct Mixer {
    cues: Receiver<Cue>,
    bank: Bank,
    /// The device's frames a second.
    rate: f32,
    playing: Vec<Playing>,
    crowds: EnumMap<Call, CrowdLoop>,
    volumes: EnumMap<Bus, Smoothed>,
    composer: Composer,
    mood: Mood,
    /// In seconds from now.
    next_bar: f32,
    speech_ends: f32,
    limiter: Box<dyn AudioUnit>,
    block: Vec<[f32; 2]>,
    /// The frames of `block` that have been given out.
    given: usize,
}

struct Playing {
    samples: Samples,
    bus: Bus,
    gains: [f32; 2],
    /// Negative until it begins.
    place: f64,
    step: f64,
}

struct CrowdLoop {
    samples: Samples,
    places: [f64; 2],
    gains: [Smoothed; 2],
}

#[derive(Clone, Copy, Default)]
struct Smoothed {
    now: f32,
    target: f32,
}

impl Smoothed {
    fn follow(&mut self, share: f32) -> f32 {
        self.now += (self.target - self.now) * share;
        if (self.target - self.now).abs() < 1e-4 {
            self.now = self.target;
        }
        self.now
    }
}

impl Mixer {
    pub fn new(cues: Receiver<Cue>, rate: u32, seed: u64) -> Result<Self, FileError> {
        let (bank, mut limiter) = (Bank::synthesise()?, Box::new(limiter_stereo(0.004, 0.25)));
        limiter.set_sample_rate(rate.into());
        let crowd = |call: Call| CrowdLoop {
            samples: bank.crowd(call.into()).unwrap_or_else(|| [0.0].into()),
            places: [0.0; 2],
            gains: Default::default(),
        };
        Ok(Self {
            cues,
            crowds: EnumMap::from_fn(crowd),
            bank,
            rate: rate as f32,
            playing: Vec::new(),
            volumes: EnumMap::default(),
            composer: Composer::new(seed),
            mood: Mood::default(),
            next_bar: 0.0,
            speech_ends: 0.0,
            limiter,
            block: Vec::new(),
            given: 0,
        })
    }

    /// Left and right.
    pub fn next_frame(&mut self) -> [f32; 2] {
        if self.given == self.block.len() {
            self.take_cues();
            self.mix_block();
            self.given = 0;
        }
        self.given += 1;
        self.block[self.given - 1]
    }

    fn take_cues(&mut self) {
        while let Ok(cue) = self.cues.try_recv() {
            match cue {
                Cue::Play(note) if self.playing.len() < MOST_PLAYING => self.start(&note, 0.0),
                Cue::Speak(line) if self.speech_ends < LONGEST_WAIT => {
                    let Some(manner) = self.bank.recipes.speech.get(line.mood.map_or("calm", |it| it.name())) else {
                        continue;
                    };
                    let (notes, length) = line.babble(manner);
                    notes.iter().for_each(|note| self.start(note, self.speech_ends));
                    self.speech_ends += length + 0.2;
                }
                Cue::Play(_) | Cue::Speak(_) => {}
                Cue::Crowds(gains) => {
                    for (call, sides) in gains {
                        self.crowds[call].gains.iter_mut().zip(sides).for_each(|(gain, target)| gain.target = target);
                    }
                }
                Cue::Music(mood) => self.mood = mood,
                Cue::Volumes(volumes) => {
                    volumes.into_iter().for_each(|(bus, target)| self.volumes[bus].target = target)
                }
            }
        }
        if self.next_bar <= BLOCK as f32 / self.rate
            && let Some(piece) = self.bank.recipes.music.get(<&str>::from(self.mood))
        {
            let (notes, length) = self.composer.next_bar(self.mood, piece);
            notes.iter().for_each(|note| self.start(note, self.next_bar));
            self.next_bar += length;
        }
    }

    fn start(&mut self, note: &Note, after: f32) {
        if let Some(samples) = self.bank.sounds.get(&note.sound).filter(|_| self.volumes[note.bus].target > 0.0) {
            let step = f64::from(note.pitch * RATE / self.rate);
            self.playing.push(Playing {
                samples: samples.clone(),
                bus: note.bus,
                gains: sides(note.pan).map(|power| note.gain * power.sqrt()),
                place: -f64::from((after + note.delay) * self.rate) * step,
                step,
            });
        }
    }

    fn mix_block(&mut self) {
        let seconds = BLOCK as f32 / self.rate;
        (self.next_bar, self.speech_ends) = (self.next_bar - seconds, (self.speech_ends - seconds).max(0.0));
        let volumes = EnumMap::<Bus, f32>::from_fn(|bus| self.volumes[bus].follow(seconds / QUICK));
        self.block.clear();
        self.block.resize(BLOCK, [0.0; 2]);
        self.playing.retain_mut(|it| {
            let [left, right] = it.gains.map(|gain| gain * volumes[it.bus]);
            let waits = ((-it.place / it.step).ceil().max(0.0) as usize).min(BLOCK);
            it.place += waits as f64 * it.step;
            for frame in &mut self.block[waits..] {
                let value = sample_at(&it.samples, it.place);
                (frame[0], frame[1], it.place) =
                    (frame[0] + left * value, frame[1] + right * value, it.place + it.step);
            }
            it.place < it.samples.len() as f64
        });
        for crowd in self.crowds.values_mut() {
            let [left, right] = crowd.gains.each_mut().map(|gain| gain.follow(seconds / SWELL) * volumes[Bus::Voices]);
            let end = (crowd.samples.len() - 1) as f64;
            for (place, speed) in crowd.places.iter_mut().zip(HEADS).filter(|_| left + right > 0.0) {
                let step = speed * f64::from(RATE / self.rate);
                for frame in &mut self.block {
                    let value = sample_at(&crowd.samples, *place);
                    (frame[0], frame[1]) = (frame[0] + left * value, frame[1] + right * value);
                    *place += if *place + step < end { step } else { step - end };
                }
            }
        }
        for frame in &mut self.block {
            let (left, right) = self.limiter.filter_stereo(DRIVE * frame[0], DRIVE * frame[1]);
            *frame = [CEILING * left, CEILING * right];
        }
    }
}
