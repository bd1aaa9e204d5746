//! `experiment`, `evolve` and `worker`.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::logs::LogOptions;
use crate::base::notify;
use crate::files::Library;
use crate::lab::evolution::Evolution;
use crate::lab::experiment::Experiment;
use crate::lab::pool::{self, MatchPool};

#[derive(Debug, Args)]
pub(super) struct Study {
    /// A shipped file's name, or a path
    file: String,
    /// The folder for the results. The same command again goes on where it stopped
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The matches to play at once [default: one a core]; with --via, the commands [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Play through a shell command that leads to `moodswarm worker`
    #[arg(long, value_name = "COMMAND")]
    via: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct RunExperiment {
    #[command(flatten)]
    study: Study,
    #[command(flatten)]
    log: LogOptions,
}

impl Study {
    fn pool(&self) -> MatchPool {
        let usual = if self.via.is_some() { 1 } else { thread::available_parallelism().map_or(1, NonZero::get) };
        MatchPool { jobs: self.jobs.map_or(usual, usize::from), via: self.via.clone() }
    }

    pub fn evolve(self, library: &Library) -> Result<()> {
        write!(io::stdout(), "{}", Evolution::load(library, &self.file)?.run(&self.pool(), &self.out)?)?;
        notify!("wrote the winner into {}", self.out.display());
        Ok(())
    }
}

impl RunExperiment {
    pub fn run(self, library: &Library) -> Result<()> {
        let (study, log) = (self.study, self.log.check()?);
        let experiment = Experiment::load(library, &study.file)?;
        notify!("{} matches, into {}", experiment.matches(), study.out.display());
        let (findings, report) = experiment.run(&study.pool(), &study.out, log.as_ref())?;
        let printed = write!(io::stdout(), "{findings}");
        notify!("wrote {}", report.display());
        for crash in &findings.crashes {
            notify!("error: seed {} crashed: {}: {}", crash.seed, crash.why, crash.command);
        }
        ensure!(findings.crashed == 0, "{} matches crashed, and are left out of the figures", findings.crashed);
        Ok(printed?)
    }
}

pub(super) fn work() -> Result<()> {
    pool::serve(io::stdin().lock(), io::stdout())
}
