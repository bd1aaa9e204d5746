//! The commands.

mod bench;
#[cfg(target_family = "wasm")]
pub mod browser;
mod check;
mod files;
mod logs;
mod maps;
mod matches;
mod probe;
mod reading;
mod story;
mod studies;
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use serde::Serialize;

use crate::base::notify;
use crate::files::Library;

const EXAMPLES: &str = "\
Examples:
  moodswarm                                           open the main menu
  moodswarm play --opponent rusher:timid              play against a commander
  moodswarm watch --map bridges --overlay both        watch two commanders
  moodswarm match --map meadows --players strategist,turtle:numb --json
  moodswarm watch --scenario bridge                   watch a set piece
  moodswarm experiment quick --out results            compare players, and write a report
  moodswarm init my-files                             write the built-in files out for editing";

/// A real-time strategy game of indirect control whose units have emotions.
#[derive(Debug, Parser)]
#[command(name = "moodswarm", version, after_help = EXAMPLES)]
struct Call {
    /// A folder whose maps/ and ron_configs/ override the built-in files
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Use the built-in files alone, whatever any data folder holds
    #[arg(long, global = true, conflicts_with = "data")]
    built_in: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a colony against a computer commander
    #[command(after_help = "Example:\n  moodswarm play --map skirmish --opponent plodder --difficulty easy")]
    Play(window::Play),
    /// Watch computer commanders, or a replay
    #[command(after_help = "Example:\n  moodswarm watch --map bridges --players strategist:stoic,rusher:hothead")]
    Watch(window::Watch),
    /// Make or change a map or a scenario, in a window
    #[command(after_help = "Example:\n  moodswarm edit skirmish")]
    Edit(window::Edit),
    /// Run a match with no window, and print the result
    #[command(
        after_help = "Example:\n  moodswarm match --map skirmish --players strategist,rusher:timid --seed 7 --json"
    )]
    Match(matches::RunMatch),
    /// Play a replay through with no window, and print the result
    #[command(after_help = "Example:\n  moodswarm replay game.replay --verify")]
    Replay(matches::RunReplay),
    /// Validate maps, personalities, commanders, champions, scenarios, stories, rules, experiments, probe scripts, saves and replays
    Check {
        /// Files, or folders to search
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// List the maps, commanders, personalities, champions, scenarios, stories, experiments and evolutions
    List,
    /// Write the built-in files out for editing; files that exist are kept
    Init {
        /// The folder to write into [default: the --data folder, else the working directory]
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
    /// Describe, import or generate a map
    #[command(subcommand)]
    #[command(after_help = "Example:\n  moodswarm map generate --size 96x96 --teams 3 --kind rivers --out delta.ron")]
    Map(maps::MapCommand),
    /// Trace emotions under scripted stimuli, as CSV
    #[command(after_help = "Example:\n  moodswarm probe scare.ron --personality timid > trace.csv")]
    Probe(probe::Probe),
    /// Play a story as text, with one piece of advice for each interlude
    #[command(after_help = "Example:\n  moodswarm story timid_captain --advice \"Ask for help\"")]
    Story(story::TellStory),
    /// Show how advice or chat is understood: its broad and its exact meaning, any second half, and any guess
    #[command(after_help = "Example:\n  moodswarm read \"don't hit him, tell your mum\"")]
    Read(reading::Read),
    /// Play an experiment's matches from both sides, and write a table and a report
    #[command(after_help = "Example:\n  moodswarm experiment quick --out results")]
    Experiment(studies::RunExperiment),
    /// Evolve a commander, a personality or both
    #[command(after_help = "Example:\n  moodswarm evolve tempered --out evolved")]
    Evolve(studies::Study),
    /// Play the matches that `--via` sends, a line each on standard input and output
    Worker,
    /// Time a crowded match with every emotion layer on
    #[command(after_help = "Example:\n  moodswarm bench --units 10000 --json")]
    Bench(bench::Bench),
    /// Print a script that completes these commands in a shell
    #[command(
        after_help = "Example:\n  moodswarm completions bash > ~/.local/share/bash-completion/completions/moodswarm"
    )]
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// Marks a failure as a wrong call, which exits with 2.
#[derive(Debug)]
struct WrongCall(String);

impl std::fmt::Display for WrongCall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

pub fn main() -> ExitCode {
    let Err(error) = run(Call::parse()) else { return ExitCode::SUCCESS };
    // A reader such as `head` may stop early.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    notify!("error: {error:#}");
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}

fn run(Call { data, built_in, command }: Call) -> Result<()> {
    let unannounced = || if built_in { Ok(Library::BUILT_IN) } else { Library::open(data.clone()) };
    let library = || anyhow::Ok(unannounced().inspect(announce)?);
    match command {
        None => window::menu(library()?),
        Some(Command::Play(play)) => play.run(library()?),
        Some(Command::Watch(watch)) => watch.run(library()?),
        Some(Command::Edit(edit)) => edit.run(library()?),
        Some(Command::Match(game)) => game.run(library),
        Some(Command::Replay(replay)) => replay.run(),
        Some(Command::Check { paths }) => check::check(&paths, &unannounced()?),
        Some(Command::List) => files::list(&unannounced()?),
        Some(Command::Init { folder }) => files::init(&folder.or(data).unwrap_or_else(|| ".".into())),
        Some(Command::Map(command)) => command.run(&library()?),
        Some(Command::Read(lines)) => lines.run(&library()?),
        Some(Command::Story(story)) => story.run(&library()?),
        Some(Command::Experiment(study)) => study.run(&library()?),
        Some(Command::Evolve(study)) => study.evolve(&library()?),
        Some(Command::Worker) => studies::work(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Completions { shell }) => complete(shell),
        Some(Command::Probe(probe)) => probe.run(&library()?),
    }
}

/// Says how a data folder changes what a command does.
fn announce(library: &Library) {
    library.describe_overrides().into_iter().for_each(|line| notify!("notice: {line}"));
    library.strays().iter().for_each(|stray| notify!("warning: {stray}"));
}

fn complete(shell: Shell) -> Result<()> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Call::command(), "moodswarm", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Prints a result for a script or for a person.
fn print(value: &(impl Serialize + std::fmt::Display), json: bool) -> Result<()> {
    let text = if json { serde_json::to_string(value)? } else { value.to_string() };
    if crate::base::IN_BROWSER {
        notify!("{text}");
    }
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// For an option that takes one of an enum's names.
fn one_of<T: FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static>(
    names: impl IntoIterator<Item = &'static str>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| w.trim().parse().ok().zip(h.trim().parse().ok()));
    sides.ok_or_else(|| "write a size as WIDTHxHEIGHT, such as 128x96".to_owned())
}
