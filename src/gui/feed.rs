//! Where the ticks come from, and how fast.

use std::time::{Duration, Instant};

use crate::base::TICKS_PER_SECOND;
use crate::game::{LiveFiles, Match, Playback};

pub enum Feed {
    Live(Box<Match>, LiveFiles),
    Replay(Box<Playback>),
}

/// The last is as many ticks as fit in a frame's budget.
const SPEEDS: [(f32, &str); 8] =
    [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×"), (16.0, "16×"), (1e5, "max")];

pub struct Pace {
    pub paused: bool,
    speed: usize,
    /// How far the next tick is along, from 0 to 1.
    pub part_tick: f32,
}

impl Feed {
    pub fn game(&self) -> &Match {
        match self {
            Self::Live(game, _) => game,
            Self::Replay(playback) => playback.game(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Live(game, _) => game.outcome().is_some(),
            Self::Replay(playback) => playback.is_over(),
        }
    }

    pub fn step(&mut self) -> Result<(), String> {
        match self {
            Self::Live(game, _) => game.step(),
            Self::Replay(playback) => playback.step()?,
        }
        Ok(())
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self { paused: false, speed: 2, part_tick: 0.0 }
    }
}

impl Pace {
    pub fn name(&self) -> &'static str {
        SPEEDS[self.speed].1
    }

    pub fn shift(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    /// Calls `step` for each tick that is due, until it returns false. Ticks that do not fit in the
    /// frame are dropped, not owed, so that the interface stays smooth.
    pub fn run(&mut self, seconds: f32, mut step: impl FnMut() -> bool) {
        let seconds = seconds.min(0.25);
        let due = self.part_tick + seconds * TICKS_PER_SECOND as f32 * SPEEDS[self.speed].0;
        let deadline = Instant::now() + Duration::from_secs_f32((seconds * 0.4).max(0.008));
        self.part_tick = due.fract();
        for _ in 0..due as u32 {
            if !step() || Instant::now() > deadline {
                break;
            }
        }
    }
}
