//! Matches as lines of JSON: sending them through a command, and the worker at its far end.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::SyncSender;
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use super::{Job, Queue, Report};
use crate::base::notify;
use crate::game::{RELEASE, SIMULATION};

/// The most matches that one run of the command gets.
const BATCH: usize = 1000;
/// The command is given up after this many runs in a row that bring nothing back.
const ATTEMPTS: usize = 4;
const LONGEST_LINE: u64 = 128 << 20;

/// Plays a job for each line, and answers each with a line.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> Result<()> {
    for number in 1.. {
        let mut line = String::new();
        if input.by_ref().take(LONGEST_LINE).read_line(&mut line)? == 0 {
            break;
        } else if line.trim().is_empty() {
            continue;
        }
        let job: Job =
            serde_json::from_str(&line).with_context(|| format!("line {number} is not a match from `--via`"))?;
        ensure!(job.release == RELEASE, "this worker is release {RELEASE}, but the match is from {}", job.release);
        ensure!(job.simulation == SIMULATION, "this worker was built with other rules than the match is for");
        output.write_all((serde_json::to_string(&job.play())? + "\n").as_bytes())?;
        output.flush()?;
    }
    Ok(())
}

/// Empties the queue, `share` at a time, and sends again whatever does not come back.
pub(super) fn send_all(command: &str, share: usize, queue: &Queue, reports: &SyncSender<Result<Report>>) -> Result<()> {
    let (mut batch, mut failures) = (Vec::new(), 0);
    loop {
        if batch.is_empty() {
            batch = queue.take(share.min(BATCH));
        }
        let Some(&first) = batch.first() else { return Ok(()) };
        let (lost, status) = send(command, &batch, queue, reports)?;
        failures = if lost.len() == batch.len() { failures + 1 } else { 0 };
        if failures == ATTEMPTS {
            bail!(
                "`{command}` brought back no result {ATTEMPTS} times running ({status}). It must lead to `moodswarm worker`. \
                 The results so far are kept. One match that is left: {}",
                (queue.job)(first)
            );
        } else if !lost.is_empty() {
            notify!("notice: {} matches did not come back ({status}); sending them again", lost.len());
        }
        batch = lost;
        // If the first match is what kills a worker, the others must still get their turn.
        let turn = failures.min(batch.len());
        batch.rotate_left(turn);
    }
}

#[cfg(not(windows))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    shell
}

/// `cmd` does not undo the escapes that `Command::arg` gives quotes. With `/S` it takes off just the outer pair.
#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{command}\""));
    shell
}

/// Runs the command once. Gives the matches that it did not answer.
fn send(
    command: &str,
    batch: &[usize],
    queue: &Queue,
    reports: &SyncSender<Result<Report>>,
) -> Result<(Vec<usize>, ExitStatus)> {
    let mut child = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("the command has no pipes")?;
    let mut owed: BTreeMap<u64, usize> = batch.iter().map(|&index| ((queue.job)(index).id, index)).collect();
    thread::scope(|scope| {
        // A command that stops reading loses the rest, like any other lost matches.
        scope.spawn(move || -> io::Result<()> {
            batch
                .iter()
                .try_for_each(|&index| input.write_all((serde_json::to_string(&(queue.job)(index))? + "\n").as_bytes()))
        });
        for line in BufReader::new(output).split(b'\n') {
            let line = line?;
            match serde_json::from_slice::<Report>(&line) {
                Ok(report) if owed.remove(&report.id).is_some() => {
                    reports.send(Ok(report)).ok().context("the study has stopped")?
                }
                Ok(_) => {}
                Err(_) => notify!("notice: not a result: {:.200}", String::from_utf8_lossy(&line)),
            }
        }
        anyhow::Ok(())
    })?;
    let mut lost: Vec<usize> = owed.into_values().collect();
    lost.sort_unstable();
    Ok((lost, child.wait()?))
}
