//! Real time. The runtime and the window read it only here.

use std::time::Duration;

use web_time::Instant;

#[derive(Clone, Copy, Debug)]
pub struct Timer(Instant);

impl Default for Timer {
    fn default() -> Self {
        Self(Instant::now())
    }
}

impl Timer {
    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }

    /// True once in each `period`, or less often if it is asked less often.
    pub fn every(&mut self, period: Duration) -> bool {
        let is_due = self.elapsed() >= period;
        if is_due {
            *self = Self::default();
        }
        is_due
    }
}
