//! Work that goes on beside the match, so that no tick or frame waits for it. A browser does it at once.

use std::thread::{self, JoinHandle};

use super::IN_BROWSER;

pub struct Background<T> {
    work: Option<Work<T>>,
    /// Whether dropping it waits for the work.
    must_finish: bool,
}

enum Work<T> {
    Done(T),
    Running(JoinHandle<T>),
}

impl<T: Send + 'static> Background<T> {
    /// Work that is not `is_long` is done at once. Dropping it waits for the work.
    pub fn start(is_long: bool, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let work = if is_long && !IN_BROWSER { Work::Running(thread::spawn(work)) } else { Work::Done(work()) };
        Self { work: Some(work), must_finish: true }
    }

    /// For long work that only gives a result, which may come to be unwanted.
    pub fn compute(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let mut it = Self::start(true, work);
        it.must_finish = false;
        it
    }
}

impl<T> Background<T> {
    /// Whether there is no result to come, or to be taken.
    pub fn is_idle(&self) -> bool {
        self.work.is_none()
    }

    /// Its result, once, if that is there.
    pub fn poll(&mut self) -> Option<T> {
        let is_running = matches!(&self.work, Some(Work::Running(thread)) if !thread.is_finished());
        if is_running { None } else { self.wait() }
    }

    /// Its result, once.
    pub fn wait(&mut self) -> Option<T> {
        Some(match self.work.take()? {
            Work::Done(result) => result,
            Work::Running(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        })
    }
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self { work: None, must_finish: false }
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        if self.must_finish && !thread::panicking() {
            self.wait();
        }
    }
}
