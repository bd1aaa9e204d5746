//! `match` and `replay`, and the options that every new match takes.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::logs::{LogOptions, MatchLog};
use super::{WrongCall, maps, one_of, print};
use crate::base::{TICKS_PER_SECOND, Tick, clock_time, notify};
use crate::commander::Difficulty;
use crate::files::{FileError, Library, Output, Source, unwritable};
use crate::game::{Alliances, Match, Playback, Player, Results, SIMULATION, Scenario, Setup, TICK_LIMIT};
use crate::lab::Trace;
use crate::lab::borrowed::{BorrowedFeelings, Borrowing};
use crate::lab::log::LogFolder;
use crate::lab::pool::{Value, change_rules};
use crate::runtime::{Interrupt, OrderScript};

#[derive(Debug, Args)]
pub(super) struct Terms {
    /// The same seed gives the same match
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How well the commanders play [default: hard, or normal for `play`]
    #[arg(long, ignore_case = true, value_parser = one_of::<Difficulty>(Difficulty::ALL.map(Difficulty::name)))]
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
    /// Let no feeling raise a unit's strength, speed or armour
    #[arg(long)]
    no_modifiers: bool,
    /// Play a scenario, by name or path, in place of a map
    #[arg(long, value_name = "S", conflicts_with_all = ["map", "allies"])]
    pub scenario: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct RunMatch {
    /// A map's name, or the path of a .ron map or a Globulation 2 .map or .map.gz
    #[arg(long, value_name = "M", required_unless_present_any = ["resume", "scenario"])]
    map: Option<String>,
    /// Each is commander or commander:personality, by name or path. In a scenario they replace the sides' players, in order
    #[arg(long, value_name = "P,P,…", value_delimiter = ',', required_unless_present_any = ["resume", "scenario"])]
    players: Vec<Player>,
    #[command(flatten)]
    terms: Terms,
    /// Go on from a save
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["map", "players", "seed", "difficulty", "allies", "no_rage_quit", "no_champions", "no_modifiers", "scenario"])]
    resume: Option<PathBuf>,
    /// Give these orders, as the player called `human`
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    orders: Option<PathBuf>,
    /// Change one of the rules, as in births.wheat=4
    #[arg(long, value_name = "PATH=VALUE", value_parser = parse_rule, conflicts_with = "resume")]
    rule: Vec<(String, Value)>,
    /// Give a team's commander feelings that do not answer to events: constant, timer or random, as in 0:timer
    #[arg(long, value_name = "TEAM:KIND", conflicts_with_all = ["resume", "orders"])]
    control: Vec<Borrowing>,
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
    #[command(flatten)]
    log: LogOptions,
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
    #[command(flatten)]
    log: LogOptions,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn parse_rule(text: &str) -> Result<(String, Value), &'static str> {
    let parse = |(path, value): (&str, &str)| Some((path.trim().to_owned(), serde_json::from_str(value).ok()?));
    text.split_once('=').and_then(parse).ok_or("write a path and a number, true or false, as in births.wheat=4")
}

impl Terms {
    /// The map is not used for a scenario.
    pub fn set_up(&self, library: &Library, map: &str, players: &[Player]) -> Result<Setup> {
        let setup = match &self.scenario {
            Some(wanted) => {
                let (scenario, warnings) = Scenario::load(library, wanted)?;
                warnings.iter().for_each(|warning| notify!("warning: {warning}"));
                Setup::of_scenario(library, scenario, players, !self.no_champions)
            }
            None => {
                let map = maps::load(library, map)?;
                crate::map::faults(&map).iter().for_each(|fault| notify!("warning: {}: {fault}", map.name));
                Setup::with_champions(
                    library,
                    map,
                    players,
                    &self.allies.clone().unwrap_or_default(),
                    !self.no_champions,
                )
            }
        };
        let mut setup =
            setup.map_err(|error| if error.is::<FileError>() { error } else { WrongCall(error.to_string()).into() })?;
        setup.rules.modifiers &= !self.no_modifiers;
        setup.seed = self.seed.unwrap_or(setup.seed);
        setup.difficulty = self.difficulty.unwrap_or(setup.difficulty);
        setup.rage_quits = !self.no_rage_quit;
        setup.left_out.iter().for_each(|fault| notify!("warning: {fault}"));
        Ok(setup)
    }
}

/// Where a match's files go, each found fit before the first tick.
struct Outputs {
    record: Option<Output>,
    save: Option<Output>,
    trace: Option<Output>,
    log: Option<LogFolder>,
}

impl RunMatch {
    /// `library` is not opened for a save, which holds its own files.
    pub fn run(self, library: impl FnOnce() -> Result<Library>) -> Result<()> {
        let outputs = self.check_outputs()?;
        let mut borrowed = BorrowedFeelings::default();
        let mut game = match &self.resume {
            Some(save) => Match::load(save)?,
            None => {
                let mut setup =
                    self.terms.set_up(&library()?, self.map.as_deref().unwrap_or_default(), &self.players)?;
                let wrong = |error: anyhow::Error| WrongCall(format!("{error:#}"));
                change_rules(&mut setup.rules, &self.rule.iter().cloned().collect()).map_err(wrong)?;
                setup.is_sandbox |= !self.rule.is_empty();
                borrowed = BorrowedFeelings::prepare(&mut setup, &self.control, self.ticks).map_err(wrong)?;
                if self.orders.is_some() { Match::for_people(&setup) } else { Match::new(&setup) }
            }
        };
        let orders =
            self.orders.as_deref().map(|path| OrderScript::new(Source::read(path)?.parse()?, &game)).transpose()?;
        if let Some(save) = self.resume.as_ref().map(|path| path.display()) {
            let (now, end) = (game.tick(), self.ticks);
            if game.outcome().is_some() {
                notify!("notice: {save}: this match is already over, so nothing is played");
            } else if now >= end {
                notify!("notice: {save} is already at tick {now}, and --ticks is {end}, so nothing is played");
            }
        }
        let interrupt = if outputs.named().is_empty() { Interrupt::default() } else { Interrupt::catch()? };
        let mut faults = outputs.play(&mut game, (orders, borrowed), self.ticks, &interrupt)?;
        // Each output is tried, whatever became of the others.
        faults.extend(outputs.save.as_ref().and_then(|output| game.save_with(output, game.viewpoint).err()));
        faults.extend(game.close_recording().err());
        if interrupt.has_come() {
            faults.iter().for_each(|fault| notify!("error: {fault}"));
            let kept = if faults.is_empty() { "; what was played is kept" } else { "" };
            notify!("notice: interrupted at {} (tick {}){kept}", clock_time(game.tick()), game.tick());
            interrupt.obey();
        }
        let (printed, last) = (print(&Results::of(&game), self.json), faults.pop());
        faults.iter().for_each(|fault| notify!("error: {fault}"));
        last.map_or(printed, |fault| Err(fault.into()))
    }

    fn check_outputs(&self) -> Result<Outputs, FileError> {
        let outputs = Outputs {
            record: self.record.as_deref().map(Match::replay_output).transpose()?,
            save: self.save.as_deref().map(Match::save_output).transpose()?,
            trace: self.trace.as_deref().map(Trace::output).transpose()?,
            log: self.log.check()?,
        };
        Output::keep_apart(&outputs.named()).map(|()| outputs)
    }
}

impl Outputs {
    fn named(&self) -> Vec<(&str, &Output)> {
        let all = [("--record", &self.record), ("--save", &self.save), ("--trace", &self.trace)];
        let tables = self.log.iter().flat_map(|it| &it.outputs).map(|output| ("--log", output));
        all.into_iter().filter_map(|(option, output)| Some((option, output.as_ref()?))).chain(tables).collect()
    }

    /// Gives the faults of the trace and the log, if they failed on the way.
    fn play(
        &self,
        game: &mut Match,
        (mut orders, borrowed): (Option<OrderScript>, BorrowedFeelings),
        end: Tick,
        interrupt: &Interrupt,
    ) -> Result<Vec<FileError>> {
        let mut log = MatchLog::begin(self.log.as_ref(), game, end)?;
        self.record.iter().try_for_each(|output| game.record_to(output))?;
        let begin = |output| Trace::begin(output, game).map(|trace| (trace, output.path()));
        let (mut trace, mut faults) = (self.trace.as_ref().map(begin).transpose()?, Vec::new());
        while game.tick() < end && game.outcome().is_none() && !interrupt.has_come() {
            let next_second = (game.tick() + 1).next_multiple_of(TICKS_PER_SECOND).min(end);
            orders.iter_mut().flat_map(|orders| orders.follow(game)).for_each(|fault| notify!("warning: {fault}"));
            log.follow(game);
            while game.tick() < next_second && game.outcome().is_none() {
                borrowed.lend(game);
                game.step();
                log.follow(game);
            }
            if let Some((rows, path)) = &mut trace
                && let Err(error) = rows.add_rows(game)
            {
                // A reader such as `head` may stop early.
                faults.extend((error.kind() != io::ErrorKind::BrokenPipe).then(|| unwritable(path, &error)));
                trace = None;
            }
        }
        faults.extend(log.finish().err());
        Ok(faults)
    }
}

impl RunReplay {
    pub fn run(self) -> Result<()> {
        let (mut playback, file) = (Playback::open(&self.file)?, self.file.display());
        let folder = self.log.check()?;
        let mut log = MatchLog::begin(folder.as_ref(), playback.game(), playback.replay().last_tick())?;
        while !playback.is_over() {
            playback.step()?;
            log.follow(playback.game());
        }
        log.finish()?;
        let (replay, head) = (playback.replay(), playback.replay().head());
        if replay.is_cut_off() {
            let end = clock_time(replay.last_tick());
            notify!("notice: {file}: the recording was cut off, so it plays to its last snapshot, at {end}");
        }
        let cause = match head.simulation {
            SIMULATION => "the match was changed in some way that it does not hold".to_owned(),
            _ => format!("the rules have changed since release {} recorded it", head.release.escape_debug()),
        };
        match playback.drifted_at().map(clock_time) {
            Some(time) if self.verify => bail!("{file}: playing it does not lead to its snapshot at {time}; {cause}"),
            Some(time) => notify!("notice: {file}: {cause}; from {time} it picks up at each snapshot"),
            None if self.verify => notify!("{file}: verified"),
            None => {}
        }
        print(&Results::of(playback.game()), self.json)
    }
}
