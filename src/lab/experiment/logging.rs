//! An experiment's log. Its matches are played again for it, so it does not matter where or when they first were.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::Experiment;
use crate::lab::log::{Columns, Log, LogFolder};
use crate::lab::pool::Folder;

pub(super) fn write(experiment: &Experiment, folder: &Folder, to: &LogFolder, threads: usize) -> Result<()> {
    let (mut whole, mut unit_seconds) = (Vec::new(), 0);
    for index in 0..experiment.matches() {
        if let Ok(record) = folder.record(experiment.job(index).id)? {
            unit_seconds += record.sides.iter().map(|it| 60 * u64::from(it.unit_minutes + 1)).sum::<u64>();
            whole.push(index);
        }
    }
    let all = experiment.entrants.iter().flat_map(|it| it.files.traits.personality.units.all()).map(|it| it.name);
    let emotions: Vec<String> = BTreeSet::from_iter(all).into_iter().map(String::from).collect();
    let columns = |index: usize| Columns { emotions: emotions.clone(), number: Some(index + 1) };
    let mut sinks = to.begin(&columns(0), unit_seconds)?;
    let (pool, bar) = (ThreadPoolBuilder::new().num_threads(threads).build()?, ProgressBar::new(whole.len() as u64));
    for batch in whole.chunks(2 * threads) {
        let rows = |&index: &usize| rows(experiment, index, columns(index), to.period);
        for tables in pool.install(|| batch.par_iter().map(rows).collect::<Result<Vec<_>>>())? {
            let written = sinks.iter_mut().zip(tables).try_for_each(|(sink, rows)| sink.write_all(&rows));
            written.map_err(|error| to.fault(&error))?;
            bar.inc(1);
        }
    }
    bar.finish_and_clear();
    Ok(())
}

fn rows(experiment: &Experiment, index: usize, columns: Columns, period: u32) -> Result<[Vec<u8>; 3]> {
    let mut tables = <[Vec<u8>; 3]>::default();
    let (mut sinks, mut log) = (Some(tables.each_mut()), None);
    experiment.job(index).run(|game| {
        if let Some(sinks) = sinks.take() {
            log = Some(Log::new(sinks, columns.clone(), period, game));
        }
        Ok(log.iter_mut().try_for_each(|log| log.follow(game))?)
    })?;
    log.ok_or(anyhow!("a match was never begun"))?.finish()?;
    Ok(tables)
}
