//! Timing for the benchmarks of the window.

use std::time::{Duration, Instant};

/// In milliseconds, less any wait for a core, so that other jobs on the machine hardly count.
pub fn time(work: impl FnOnce()) -> f64 {
    let (began, before) = (Instant::now(), waited());
    work();
    let wait = waited().saturating_sub(before);
    1000.0 * began.elapsed().saturating_sub(wait).as_secs_f64()
}

/// How long this thread has been ready to run but had no core. Only Linux tells.
fn waited() -> Duration {
    let counts = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(counts.split(' ').nth(1).and_then(|count| count.parse().ok()).unwrap_or(0))
}
