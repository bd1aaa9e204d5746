//! How fast a match runs against real time.

use crate::base::{TICKS_PER_SECOND, Tick};

/// The last is as many ticks as there is time for.
const SPEEDS: [(f32, &str); 8] =
    [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×"), (16.0, "16×"), (1e5, "max")];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub paused: bool,
    speed: usize,
    /// How far the next tick is along, from 0 to 1.
    pub part_tick: f32,
    /// The ticks still due in this frame.
    owed: Tick,
}

impl Default for Pace {
    fn default() -> Self {
        Self { paused: false, speed: 2, part_tick: 0.0, owed: 0 }
    }
}

impl Pace {
    pub fn name(&self) -> &'static str {
        SPEEDS[self.speed].1
    }

    pub fn shift(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    /// Game seconds to a real one, in whole numbers, and no more than a reader could follow.
    pub fn haste(&self) -> Tick {
        SPEEDS[self.speed].0.clamp(1.0, 16.0) as Tick
    }

    /// Begins a frame. Ticks that did not fit in the last one are dropped, so that the interface stays smooth.
    pub fn earn(&mut self, seconds: f32) {
        let due = self.part_tick + seconds.min(0.25) * TICKS_PER_SECOND as f32 * SPEEDS[self.speed].0;
        (self.owed, self.part_tick) = (due as Tick, due.fract());
    }

    pub fn is_behind(&self) -> bool {
        self.owed > 0
    }

    /// False when none is due.
    pub fn take_tick(&mut self) -> bool {
        let was_behind = self.is_behind();
        self.owed = self.owed.saturating_sub(1);
        was_behind
    }
}
