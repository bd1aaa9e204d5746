//! Chance with no stored state: each roll follows from the seed, tick, subject and purpose.

use super::Clock;

/// Keeps the rolls for different matters unrelated.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Growth = 1,
    TurnOrder,
    Step,
    Duty,
    Birth,
    Temperament,
    Reaction,
    Command,
    Mapmaking,
    Hiring,
    Chat,
    Champion,
    Evolution,
}

/// A SplitMix64 stream, which is the same on every platform.
#[derive(Clone, Debug)]
pub struct Dice(u64);

impl Dice {
    #[inline]
    pub fn new(clock: Clock, subject: u32, purpose: Purpose) -> Self {
        let seeded = Self(clock.seed).roll() ^ (u64::from(clock.tick) << 32 | u64::from(subject));
        Self(Self(seeded).roll() ^ (purpose as u64) << 56)
    }

    #[inline]
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 up to but not including `bound`; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.roll() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// From `-reach` to `reach`, both included.
    #[inline]
    pub fn within(&mut self, reach: u32) -> i32 {
        self.below(2 * reach + 1) as i32 - reach as i32
    }

    #[inline]
    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }
}
