//! `match` and `replay`, and the options that every new match takes.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::Args;

use super::{WrongCall, maps, print};
use crate::base::{Tick, clock_time};
use crate::commander::Difficulty;
use crate::files::{FileError, Library, write_atomically};
use crate::game::{Alliances, Match, Playback, Player, Results, Setup, TICK_LIMIT};
use crate::lab::trace;

#[derive(Debug, Args)]
pub(super) struct Terms {
    /// The same seed gives the same match
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How well the commanders play [default: hard, or normal for `play`]
    #[arg(long, ignore_case = true)]
    pub difficulty: Option<Difficulty>,
    /// Teams that play together, counted from 0, as in 0+1,2+3
    #[arg(long, value_name = "SIDES")]
    allies: Option<Alliances>,
    /// Forbid commanders to leave the match in a rage
    #[arg(long)]
    no_rage_quit: bool,
    /// Give no team a champion
    #[arg(long)]
    no_champions: bool,
}

#[derive(Debug, Args)]
pub(super) struct RunMatch {
    /// A map's name, or the path of a .ron map or a Globulation 2 .map
    #[arg(long, value_name = "M", required_unless_present = "resume")]
    map: Option<String>,
    /// Each is commander or commander:personality, by name or path
    #[arg(long, value_name = "P,P,…", value_delimiter = ',', required_unless_present = "resume")]
    players: Vec<Player>,
    #[command(flatten)]
    terms: Terms,
    /// Go on from a save
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["map", "players", "seed", "difficulty", "allies", "no_rage_quit", "no_champions"])]
    resume: Option<PathBuf>,
    /// Stop at this game tick; there are 25 to a second
    #[arg(long, value_name = "N", default_value_t = TICK_LIMIT)]
    ticks: Tick,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a save of the state at the stop
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write each team's emotions and decisions, second by second, as CSV
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Args)]
pub(super) struct RunReplay {
    file: PathBuf,
    /// Fail unless playing it leads to every one of its snapshots
    #[arg(long)]
    verify: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Terms {
    pub fn set_up(&self, library: &Library, map: &str, players: &[Player]) -> Result<Setup> {
        let map = maps::load(library, map)?;
        let mut setup = Setup::new(library, map, players, &self.allies.clone().unwrap_or_default())
            .map_err(|error| if error.is::<FileError>() { error } else { WrongCall(error.to_string()).into() })?;
        setup.seed = self.seed.unwrap_or(setup.seed);
        setup.difficulty = self.difficulty.unwrap_or(setup.difficulty);
        (setup.rage_quits, setup.champions) = (!self.no_rage_quit, !self.no_champions);
        Ok(setup)
    }
}

impl RunMatch {
    pub fn run(self, library: &Library) -> Result<()> {
        let mut game = match (&self.resume, &self.map) {
            (Some(save), _) => Match::load(save)?,
            (None, map) => {
                Match::new(&self.terms.set_up(library, map.as_deref().unwrap_or_default(), &self.players)?)
            }
        };
        if self.record.is_some() {
            game.start_recording();
        }
        match &self.trace {
            Some(path) => write_atomically(path, &trace::run_until(&mut game, self.ticks)?)?,
            None => game.run_until(self.ticks),
        }
        if let Some(path) = &self.save {
            game.save(path)?;
        }
        if let Some((path, replay)) = self.record.zip(game.replay()) {
            replay.save(&path)?;
        }
        print(&Results::of(&game), self.json)
    }
}

impl RunReplay {
    pub fn run(self) -> Result<()> {
        let (mut playback, file) = (Playback::open(&self.file)?, self.file.display());
        while !playback.is_over() {
            playback.step().map_err(|fault| anyhow!("{file}: is damaged: {fault}"))?;
        }
        let release = &playback.replay().release;
        match playback.drifted_at().map(clock_time) {
            Some(time) if self.verify => {
                bail!(
                    "{file}: playing it does not lead to its snapshot at {time}; the rules have changed since release {release} recorded it"
                )
            }
            Some(time) => eprintln!(
                "notice: {file}: the rules have changed since release {release} recorded it; from {time} it picks up at each snapshot"
            ),
            None if self.verify => eprintln!("{file}: verified"),
            None => {}
        }
        print(&Results::of(playback.game()), self.json)
    }
}
