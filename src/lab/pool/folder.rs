//! A study's output folder, and the journal in it from which an interrupted study goes on.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::outputs::Outputs;
use super::{Job, Record, Report};
use crate::files::Pack;
use crate::game::SIMULATION;

const JOURNAL: &str = "journal.jsonl";
/// The folder within that holds a copy of every file that the matches used.
pub(super) const DATA: &str = "data";

#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    /// A line that names the study, and then a [`Report`] a line. It is locked while this is open.
    journal: File,
    /// Where each match's line starts.
    offsets: HashMap<u64, u64>,
    outputs: Outputs,
    /// Whether it holds results from an earlier run, none of which has been played again yet.
    is_unconfirmed: bool,
}

impl Folder {
    /// Refuses a folder that holds another study, or any of `outputs` that this study did not write.
    pub fn open(path: &Path, fingerprint: u64, outputs: &[&str], files: &Pack) -> Result<Self> {
        let (name, journal_path) = (path.display(), path.join(JOURNAL));
        if !journal_path.exists()
            && let Some(taken) =
                outputs.iter().chain(&[DATA]).find(|output| path.join(output).symlink_metadata().is_ok())
        {
            bail!("{name} already holds {taken}, which this study would overwrite; choose another --out");
        }
        let opened = fs::create_dir_all(path)
            .and_then(|()| File::options().read(true).append(true).create(true).open(&journal_path));
        let journal = opened.with_context(|| format!("{name}: cannot be written"))?;
        match journal.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("{name} is in use by a study that is still running"),
            other => other.with_context(|| format!("{name}: cannot be locked"))?,
        }
        let mut folder = Self {
            path: path.into(),
            journal,
            offsets: HashMap::new(),
            outputs: Outputs::open(path),
            is_unconfirmed: false,
        };
        folder.catch_up(&format!("{{\"study\":\"{fingerprint:016x}\",\"simulation\":{SIMULATION}}}\n"))?;
        folder.is_unconfirmed = !folder.offsets.is_empty();
        outputs.iter().try_for_each(|name| folder.outputs.check(name))?;
        files.iter().try_for_each(|(place, text)| folder.outputs.copy(&format!("{DATA}/{place}"), text.as_bytes()))?;
        Ok(folder)
    }

    fn catch_up(&mut self, heading: &str) -> Result<()> {
        let (mut reader, mut line) = (BufReader::new(&self.journal), Vec::new());
        let mut offset = reader.read_until(b'\n', &mut line)? as u64;
        if offset == 0 {
            return Ok(self.journal.write_all(heading.as_bytes())?);
        }
        ensure!(
            line == heading.as_bytes(),
            "{} holds another study, or this one with other files or from a build with other rules; choose another --out",
            self.path.display()
        );
        // A line that an interruption tore is passed over, and its match is played again.
        loop {
            let was_whole = line.ends_with(b"\n");
            line.clear();
            match reader.read_until(b'\n', &mut line)? {
                0 if was_whole => return Ok(()),
                0 => return Ok(self.journal.write_all(b"\n")?),
                length => {
                    self.offsets.extend(serde_json::from_slice(&line).map(|report: Report| (report.id, offset)));
                    offset += length as u64;
                }
            }
        }
    }

    /// Plays one finished match again before the first new one joins it. A build can have other rules under the
    /// same version numbers, and its results must not be mixed with these.
    pub(super) fn confirm(&mut self, finished: impl Iterator<Item = Job>) -> Result<()> {
        if !self.is_unconfirmed {
            return Ok(());
        }
        const MOST_COMPARED: usize = 50;
        let earlier = finished.filter_map(|job| Some((self.record(job.id).ok()?.ok()?, job)));
        if let Some((record, job)) = earlier.take(MOST_COMPARED).min_by_key(|(record, _)| record.ticks) {
            ensure!(
                job.play().record.is_ok_and(|again| again.hash == record.hash),
                "{} holds results from a build with other rules: `{job}` ends differently now; choose another --out",
                self.path.display()
            );
            self.is_unconfirmed = false;
        }
        Ok(())
    }

    pub fn has(&self, id: u64) -> bool {
        self.offsets.contains_key(&id)
    }

    pub(super) fn keep(&mut self, report: &Report) -> Result<()> {
        let (offset, line) = (self.journal.seek(SeekFrom::End(0))?, serde_json::to_string(report)? + "\n");
        self.journal
            .write_all(line.as_bytes())
            .with_context(|| format!("{}: cannot be written", self.path.join(JOURNAL).display()))?;
        self.offsets.insert(report.id, offset);
        Ok(())
    }

    /// The inner error says why the match crashed.
    pub fn record(&self, id: u64) -> Result<Result<Record, String>> {
        let (mut reader, mut line) = (BufReader::new(&self.journal), String::new());
        reader.seek(SeekFrom::Start(*self.offsets.get(&id).context("a match has no result")?))?;
        reader.read_line(&mut line)?;
        Ok(serde_json::from_str::<Report>(&line)?.record)
    }

    /// Gives where it went, which is beside a file that was edited.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        Ok(self.outputs.write(name, bytes)?)
    }

    /// Whether this study has written the file, in this run or an earlier one.
    pub fn has_written(&self, name: &str) -> bool {
        self.outputs.has_written(name)
    }
}
