//! Checking the document and keeping its draft, off the frame's thread.

use std::time::Duration;

use crate::base::Background;
use crate::editor::{Document, Draft, Findings};
use crate::files::{FileError, Library};
use crate::runtime::Timer;

/// The least time between two reviews, while the document goes on changing.
const PERIOD: Duration = Duration::from_millis(300);

/// The findings, and whether the draft was kept.
type Outcome = (Findings, Result<(), FileError>);

pub struct Review {
    pub findings: Findings,
    /// Why the draft could not be kept.
    pub fault: Option<FileError>,
    pub draft: Draft,
    /// The last revision that was sent off.
    revision: Option<u64>,
    task: Background<Outcome>,
    began: Timer,
}

impl Review {
    pub fn new(draft: Draft) -> Self {
        Self {
            findings: Findings::default(),
            fault: None,
            draft,
            revision: None,
            task: Background::default(),
            began: Timer::default(),
        }
    }

    /// Call it in each frame.
    pub fn keep_up(&mut self, document: &Document, library: &Library) {
        self.collect(Background::poll);
        if self.task.is_idle() && (self.revision.is_none() || self.began.elapsed() >= PERIOD) {
            self.begin(document, library);
        }
    }

    /// Returns once the findings and the draft are those of the document as it is.
    pub fn finish(&mut self, document: &Document, library: &Library) {
        self.collect(Background::wait);
        self.begin(document, library);
        self.collect(Background::wait);
    }

    /// Deletes the draft, until the document next changes.
    pub fn discard(&mut self, document: &Document) -> Result<(), FileError> {
        self.collect(Background::wait);
        self.revision = Some(document.revision());
        self.draft.remove()
    }

    fn begin(&mut self, document: &Document, library: &Library) {
        if self.revision.replace(document.revision()) == Some(document.revision()) {
            return;
        }
        let (content, is_saved) = (document.content().clone(), document.is_saved());
        let (draft, library) = (self.draft.clone(), library.clone());
        let review = move || match content.source() {
            Ok(source) => {
                let kept = if is_saved { draft.remove() } else { draft.write(&content, &source) };
                (Findings::of(&content, &source, &library), kept)
            }
            Err(fault) => (Findings::default(), Err(fault)),
        };
        (self.task, self.began) = (Background::start(true, review), Timer::default());
    }

    fn collect(&mut self, take: fn(&mut Background<Outcome>) -> Option<Outcome>) {
        if let Some((findings, kept)) = take(&mut self.task) {
            (self.findings, self.fault) = (findings, kept.err());
        }
    }
}
