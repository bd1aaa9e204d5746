//! Chance with no stored state: each roll follows from the seed, tick, subject and purpose.

use std::convert::Infallible;

use super::Clock;

/// Keeps the rolls for different matters unrelated.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Growth = 1,
    TurnOrder = 2,
    Step = 3,
    Duty = 4,
    Birth = 5,
    Temperament = 6,
    Reaction = 7,
    Command = 8,
    Mapmaking = 9,
    Hiring = 10,
    Chat = 11,
    Champion = 12,
    Evolution = 13,
    Blow = 14,
}

/// A SplitMix64 stream, which is the same on every platform.
///
/// A match and the map generator use only the methods here, so no release of `rand` can change what a seed gives.
/// Everything else takes its distributions from `rand`.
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

impl rand::TryRng for Dice {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.roll() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.roll())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand::rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}
