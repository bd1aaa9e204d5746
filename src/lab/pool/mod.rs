//! Playing many matches, on this machine's cores or through a command, and keeping each result.

mod changes;
mod folder;
mod job;
mod outputs;
mod study_files;
mod via;

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

pub use changes::{Settings, Value, change_rules};
pub use folder::Folder;
pub use job::{Job, Record, Report, Side, Terms, Venue};
pub use study_files::{PlayerSettings, StudyFiles, StudyPlayer};
pub use via::serve;

#[derive(Clone, Debug)]
pub struct MatchPool {
    /// The matches, or the commands, that run at once.
    pub jobs: usize,
    /// A shell command that leads to `moodswarm worker`.
    pub via: Option<String>,
}

/// The matches still to be handed out, each a number for `job`.
struct Queue<'a> {
    waiting: Mutex<std::vec::IntoIter<usize>>,
    job: &'a (dyn Fn(usize) -> Job + Sync),
}

impl Queue<'_> {
    fn take(&self, most: usize) -> Vec<usize> {
        self.waiting.lock().map_or_else(|_| Vec::new(), |mut waiting| waiting.by_ref().take(most).collect())
    }
}

impl MatchPool {
    /// Plays those of jobs 0 to `count` that the folder has no result for, and puts each there as it comes.
    pub fn play(
        &self,
        folder: &mut Folder,
        title: &str,
        count: usize,
        job: &(dyn Fn(usize) -> Job + Sync),
    ) -> Result<()> {
        folder.confirm((0..count).map(job))?;
        let mut seen = HashSet::new();
        let is_new =
            |&index: &usize| Some(job(index).id).filter(|&id| !folder.has(id)).is_some_and(|id| seen.insert(id));
        let waiting: Vec<usize> = (0..count).filter(is_new).collect();
        let bar = ProgressBar::new(count as u64).with_position((count - waiting.len()) as u64);
        bar.set_style(ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} matches, {eta} left")?);
        bar.set_message(title.to_owned());
        bar.reset_eta();
        let (threads, share) = (self.jobs.min(waiting.len()), waiting.len().div_ceil(self.jobs));
        let queue = &Queue { waiting: Mutex::new(waiting.into_iter()), job };
        let outcome = thread::scope(|scope| {
            let (sender, reports) = mpsc::sync_channel(threads);
            for sender in std::iter::repeat_n(sender, threads) {
                scope.spawn(move || match &self.via {
                    Some(command) => {
                        if let Err(fault) = via::send_all(command, share, queue, &sender) {
                            _ = sender.send(Err(fault));
                        }
                    }
                    None => play_here(queue, &sender),
                });
            }
            // A failure drops the receiver, which stops the threads.
            reports.into_iter().try_for_each(|report| folder.keep(&report?).map(|()| bar.inc(1)))
        });
        bar.finish_and_clear();
        outcome
    }
}

fn play_here(queue: &Queue, reports: &SyncSender<Result<Report>>) {
    while let Some(index) = queue.take(1).pop()
        && reports.send(Ok((queue.job)(index).play())).is_ok()
    {}
}
