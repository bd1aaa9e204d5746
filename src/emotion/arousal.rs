//! Arousal: clarity and confusion feed pleasure and pain, which feed it.

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::memory::MemorySettings;
use super::stimulus::Strengths;
use super::temperament::{Mix, Sensitivity};
use super::{ActiveStimulus, Channel, Stimuli, Stimulus, TeamEmotionSettings, Temperament, Windows};
use crate::base::{Billionths, Clock, Dice, Milli, Purpose, Tick, parallel};
use crate::colony::Unit;
use crate::files::settings;

pub(super) const PERIOD: Tick = 5;
const ONE: i64 = Billionths::ONE.0;
/// Where the report starts its agents.
const START: Billionths = Billionths::new(0.501);
/// The report's Table 18 has this pull upward at the start, before the factor of one half.
const DRIFT: u32 = 10_000;

settings! {
    pub struct ArousalSettings {
        /// Whether units have arousal and temperament.
        enabled: bool = true;
        /// The weight of each temperament among newborns.
        mix: Mix = Mix::default();
        /// How strongly each trait responds.
        sensitivity: Sensitivity = Sensitivity::default();
        /// The strength of each input.
        stimuli: Strengths = Strengths::default();
        /// How fast arousal returns to rest, where 1 is the report's rate. Lower is more dramatic.
        recovery: Milli = Milli::ONE, in 0.1..=1.9;
        /// The ticks for which an event goes on acting.
        hold: Tick = 25, in 5..=500;
        /// The arousal within which each action is possible.
        windows: Windows = Windows::default();
        /// How far full pain lowers, and full pleasure raises, the least arousal for each action but freezing.
        excitation: Milli = Milli::ZERO, in 0..=1;
        /// How much each level of experience widens every window, at both ends.
        veteran_widening: Milli = Milli::new(0.01), in 0..=0.2;
        /// The most ticks for which a unit stays frozen.
        longest_freeze: Tick = 75, in 1..=1000;
        /// The ticks after a freeze before it can freeze again.
        freeze_pause: Tick = 250, in 25..=10_000;
        /// The arousal at which a unit works and fights as well as one with no emotions.
        best_at: Milli = Milli::new(0.55), in 0..=1;
        /// Skill lost is this times the square of the distance from `best_at`.
        skill_falloff: Milli = Milli::ONE, in 0..=3;
        /// Above this, a warrior turns on whoever last hit it.
        tunnel_vision: Milli = Milli::new(0.7), in 0..=1;
        /// The places that a unit remembers.
        memory: MemorySettings = MemorySettings::default();
    }
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Arousal {
    /// From 0 to 1.
    pub level: Billionths,
    /// Pleasure less pain, from -1 to 1, smoothed over the last few seconds.
    pub valence: Milli,
    /// Drawn from its team's mix at its first update.
    pub temperament: Option<Temperament>,
}

impl Default for Arousal {
    fn default() -> Self {
        Self { level: START, valence: Milli::ZERO, temperament: None }
    }
}

impl Arousal {
    #[inline]
    pub fn thousandths(&self) -> Milli {
        Milli::from_units(self.level.0 / 1_000_000)
    }

    #[inline]
    fn update(&mut self, settings: &ArousalSettings, temperament: Temperament, stimuli: &Stimuli) {
        let (drive, valence) = if stimuli.is_empty() { (0, 0) } else { settings.drive(temperament, stimuli) };
        let level = self.level.0;
        let room = if drive >= 0 { ONE - level } else { level };
        let rest = START.0 + i64::from(DRIFT * 1000 / settings.recovery.0 as u32);
        let pull = settings.recovery.of(START.0 - (level - ONE / 2).abs()) * (rest - level);
        self.level.0 = (level + rounded(room * drive + pull, ONE)).clamp(0, ONE);
        self.valence.0 = (7 * self.valence.0 + valence) / 8;
    }
}

impl ArousalSettings {
    /// What stimuli do to arousal, in billionths, and their pleasure less pain, in thousandths.
    fn drive(&self, temperament: Temperament, stimuli: &Stimuli) -> (i64, i64) {
        let [to_arousal, to_pain, to_confusion] = self.sensitivity.of(temperament);
        let mut channels = EnumMap::<Channel, i64>::default();
        for felt in stimuli.iter().filter(|felt| felt.stimulus != Stimulus::Bored || !temperament.is_preserver()) {
            let (channel, input) = (felt.stimulus.channel(), self.input(felt).0);
            let total = &mut channels[channel];
            *total = if channel == Channel::Arousal { *total + input } else { input.max(*total) };
        }
        // In millionths from here, and billionths after the last factor.
        let pain = (1000 * channels[Channel::Pain]).max(to_confusion.0 * channels[Channel::Confusion]);
        let pleasure = (1000 * channels[Channel::Pleasure]).max(to_confusion.0 * channels[Channel::Clarity]);
        let arousing = 1000 * channels[Channel::Arousal] + 2 * to_pain.of((pain - pleasure).abs());
        (rounded(to_arousal.0 * arousing, 3), (pleasure - pain) / 1000)
    }

    /// What a stimulus feeds into its channel.
    #[inline]
    pub fn input(&self, felt: &ActiveStimulus) -> Milli {
        Milli::from_units(self.stimuli.of(felt.stimulus).of(felt.amount.0).clamp(-1000, 1000))
    }

    /// The inverted U, whose peak is the skill of a unit with no emotions.
    pub fn skill(&self, arousal: Milli) -> Milli {
        let off_peak = (arousal.0 - self.best_at.0).pow(2) / 1000;
        Milli::from_units((1000 - self.skill_falloff.of(off_peak)).max(250))
    }
}

#[inline]
fn rounded(amount: i64, divisor: i64) -> i64 {
    (amount + divisor / 2).div_euclid(divisor)
}

pub(super) fn feel_arousal(
    clock: Res<Clock>,
    team_settings: Res<TeamEmotionSettings>,
    mut units: Query<(&mut Arousal, &mut Stimuli, &Unit)>,
) {
    parallel::for_each(&mut units, |(mut arousal, mut stimuli, unit)| {
        let settings = &team_settings[unit.team].arousal;
        stimuli.expire(clock.tick);
        if !settings.enabled {
            (arousal.level, arousal.valence) = (START, Milli::ZERO);
            return;
        }
        let temperament = *arousal
            .temperament
            .get_or_insert_with(|| settings.mix.draw(&mut Dice::new(*clock, unit.id.0, Purpose::Temperament)));
        arousal.update(settings, temperament, &stimuli);
    });
}
