//! Work that goes on beside the match, so that no tick waits for it.

use std::thread::{self, JoinHandle};

/// Dropping it waits for the work.
pub struct Background<T>(Option<Work<T>>);

enum Work<T> {
    Done(T),
    Running(JoinHandle<T>),
}

impl<T: Send + 'static> Background<T> {
    /// Work that is not `is_long` is done at once.
    pub fn start(is_long: bool, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(if is_long { Work::Running(thread::spawn(work)) } else { Work::Done(work()) }))
    }
}

impl<T> Background<T> {
    pub const NONE: Self = Self(None);

    /// Its result, once, if that is there.
    pub fn poll(&mut self) -> Option<T> {
        let is_running = matches!(&self.0, Some(Work::Running(thread)) if !thread.is_finished());
        if is_running { None } else { self.wait() }
    }

    /// Its result, once.
    pub fn wait(&mut self) -> Option<T> {
        Some(match self.0.take()? {
            Work::Done(result) => result,
            Work::Running(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        })
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.wait();
        }
    }
}
