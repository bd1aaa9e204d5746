//! One match while it is being played, watched, replayed or told.

use std::path::Path;
use std::time::Duration;

use super::queue::CommandQueue;
use super::recording::Recording;
use super::{Controller, MatchEvent, Pace, Queued, Refused, Sender, Storage, TeamView, Ticket, Timer, events};
use crate::base::{Background, TICKS_PER_MINUTE, TeamId, Tick};
use crate::colony::Order;
use crate::files::{FileError, Library};
use crate::game::{
    Chronicle, Command, LiveFiles, Match, Moment, MomentKind, Notice, Playback, Setup, TICK_LIMIT, Viewpoint,
};
use crate::story::{StoryPhase, StoryRunner};

/// In real time, so that top speed does not keep the disk busy.
const AUTOSAVE_PERIOD: Duration = Duration::from_secs(120);
const POLL_PERIOD: Duration = Duration::from_millis(200);
/// With more events than this waiting, those older than a game minute are dropped.
const MOST_EVENTS: usize = 1 << 16;

pub struct Session {
    source: MatchSource,
    queue: CommandQueue,
    pub pace: Pace,
    /// It runs no further than this by itself.
    pub stop_at: Option<Tick>,
    /// Saved with the match.
    pub viewpoint: Option<Viewpoint>,
    /// What it was started from, if it was.
    setup: Option<Box<Setup>>,
    events: Vec<MatchEvent>,
    notices: Vec<SessionNotice>,
    live_files: Option<(LiveFiles, Timer)>,
    recording: Option<Recording>,
    autosave: Background<Result<(), FileError>>,
}

enum MatchSource {
    Live(Box<Match>),
    Replay(Box<Playback>),
    Story(Box<StoryRunner>),
}

#[derive(Clone, Debug)]
pub enum SessionNotice {
    /// A watched file was saved.
    File(Notice),
    Failure(String),
}

impl Session {
    fn new(source: MatchSource) -> Self {
        Self {
            source,
            queue: CommandQueue::default(),
            pace: Pace::default(),
            stop_at: None,
            viewpoint: None,
            setup: None,
            events: Vec::new(),
            notices: Vec::new(),
            live_files: None,
            recording: None,
            autosave: Background::default(),
        }
    }

    pub fn start(setup: Setup) -> Self {
        let game = Match::for_people(&setup);
        Self { setup: Some(Box::new(setup)), ..Self::live(game) }
    }

    pub fn live(game: Match) -> Self {
        Self { viewpoint: game.viewpoint, ..Self::new(MatchSource::Live(Box::new(game))) }
    }

    /// For a match that is taken up in the middle. It starts paused, so that nothing is lost while people get their bearings.
    pub fn resume(game: Match) -> Self {
        let mut session = Self::live(game);
        session.pace.paused = true;
        session
    }

    pub fn replay(playback: Playback) -> Self {
        Self::new(MatchSource::Replay(Box::new(playback)))
    }

    pub fn story(runner: StoryRunner) -> Self {
        Self::new(MatchSource::Story(Box::new(runner)))
    }

    /// From now on, a saved change to one of a live match's files changes the match.
    pub fn watch_files(&mut self, library: &Library) {
        self.live_files = self.is_live().then(|| (LiveFiles::new(library.clone(), self.game()), Timer::default()));
    }

    /// From now on, a live match is recorded and autosaved there.
    pub fn keep_in(&mut self, storage: &Storage) {
        if let (MatchSource::Live(game), None) = (&mut self.source, &self.recording) {
            self.recording = Some(Recording::begin(game, storage.clone()));
        }
    }

    pub fn game(&self) -> &Match {
        match &self.source {
            MatchSource::Live(game) => game,
            MatchSource::Replay(playback) => playback.game(),
            MatchSource::Story(runner) => runner.game(),
        }
    }

    pub fn is_live(&self) -> bool {
        matches!(self.source, MatchSource::Live(_))
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let MatchSource::Replay(playback) = &self.source { Some(playback) } else { None }
    }

    pub fn runner(&self) -> Option<&StoryRunner> {
        if let MatchSource::Story(runner) = &self.source { Some(runner) } else { None }
    }

    pub fn runner_mut(&mut self) -> Option<&mut StoryRunner> {
        if let MatchSource::Story(runner) = &mut self.source { Some(runner) } else { None }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_deref()
    }

    /// A replay's is that of the whole match, wherever it now is.
    pub fn chronicle(&self) -> &Chronicle {
        self.playback().map_or(self.game().chronicle(), Playback::whole_story)
    }

    /// The earliest tick that can be watched again.
    pub fn first_recorded_tick(&self) -> Option<Tick> {
        self.playback().map(|it| it.replay().first_tick()).or(self.recording.as_ref().map(|it| it.first_tick))
    }

    pub fn controller(&self, team: TeamId) -> Controller {
        if self.is_live() { Controller::of(self.game(), team) } else { Controller::Script }
    }

    /// The teams that people control.
    pub fn people(&self) -> impl Iterator<Item = TeamId> {
        let teams = self.game().colony().teams.all().iter().map(|team| team.id);
        teams.filter(|&team| self.controller(team) == Controller::Person)
    }

    /// With no team, a spectator's view of everything.
    pub fn view(&self, team: Option<TeamId>) -> TeamView<'_> {
        TeamView::new(self.game(), team)
    }

    /// To take effect as soon as it can.
    pub fn send(&mut self, sender: Sender, command: Command) -> Result<Ticket, Refused> {
        self.send_at(sender, self.game().tick(), command)
    }

    pub fn send_at(&mut self, sender: Sender, due: Tick, command: Command) -> Result<Ticket, Refused> {
        let MatchSource::Live(game) = &mut self.source else { return Err(Refused::NotLive) };
        sender.check(&command, game)?;
        if due < game.tick() {
            return Err(Refused::Late);
        }
        let ticket = self.queue.push(sender, due, command);
        self.queue.give_due(game, false);
        Ok(ticket)
    }

    /// Changes an order that is still waiting, or with `None` withdraws it.
    pub fn amend(&mut self, sender: Sender, ticket: Ticket, order: Option<Order>) {
        self.queue.amend(sender, ticket, order);
    }

    /// A sender's commands that the match does not show yet, oldest first.
    pub fn waiting(&self, sender: Sender) -> impl DoubleEndedIterator<Item = &Queued> {
        self.queue.waiting().iter().filter(move |it| it.sender == sender)
    }

    /// The teams that had one personality's file follow another from now on.
    pub fn rename_personality(&mut self, old: &str, new: &str, library: &Library) {
        if let MatchSource::Live(game) = &mut self.source {
            let players = game.info.players.iter_mut().filter(|player| player.personality == old);
            players.for_each(|player| new.clone_into(&mut player.personality));
            self.watch_files(library);
        }
    }

    pub fn is_over(&self) -> bool {
        match &self.source {
            MatchSource::Live(game) => game.outcome().is_some(),
            MatchSource::Replay(playback) => playback.is_over(),
            MatchSource::Story(runner) => runner.phase() != StoryPhase::Episode,
        }
    }

    pub fn is_running(&self) -> bool {
        !self.pace.paused && !self.is_over() && self.stop_at.is_none_or(|tick| self.game().tick() < tick)
    }

    /// One tick, whatever the pace. False if it is over, or cannot go on.
    pub fn step(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        match &mut self.source {
            MatchSource::Live(game) => {
                self.queue.give_due(game, true);
                game.step();
                self.queue.forget_given();
            }
            MatchSource::Story(runner) => runner.step(),
            MatchSource::Replay(playback) => {
                if let Err(fault) = playback.step() {
                    return self.stop_for(&fault);
                }
            }
        }
        let mut events = std::mem::take(&mut self.events);
        events::collect(self.game(), &mut events);
        if events.len() > MOST_EVENTS && self.game().tick().is_multiple_of(TICKS_PER_MINUTE) {
            events.retain(|event| event.tick + TICKS_PER_MINUTE > self.game().tick());
        }
        self.events = events;
        true
    }

    fn stop_for(&mut self, fault: &FileError) -> bool {
        self.notices.push(SessionNotice::Failure(fault.to_string()));
        self.pace.paused = true;
        false
    }

    /// Plays the ticks that the pace has earned, for as long as it `has_time`.
    pub fn run(&mut self, has_time: impl Fn() -> bool) {
        while has_time() && self.is_running() && self.pace.take_tick() && self.step() {}
    }

    /// Only a replay can go back. The events of the last `recap` ticks before it are kept.
    pub fn skip_to(&mut self, tick: Tick, recap: Tick) {
        let from = tick.saturating_sub(recap);
        if let MatchSource::Replay(playback) = &mut self.source
            && let Err(fault) = playback.seek(from)
        {
            self.stop_for(&fault);
            return;
        }
        self.events.clear();
        while self.game().tick() < tick && self.step() {}
        let from = self.game().tick().saturating_sub(recap);
        self.events.retain(|event| event.tick > from);
    }

    /// The next such moment. A live match is played on until it comes.
    pub fn find_moment(&mut self, kind: MomentKind) -> Option<Moment> {
        let from = self.game().tick();
        let find = |it: &Self| it.chronicle().moments.iter().copied().find(|it| it.tick > from && it.kind == kind);
        while self.is_live() && find(self).is_none() && self.game().tick() < TICK_LIMIT && self.step() {}
        find(self)
    }

    /// Follows the watched files, and keeps the recording and the autosave up. Call it in each frame, paused or not.
    pub fn upkeep(&mut self) {
        let MatchSource::Live(game) = &mut self.source else { return };
        if let Some((files, polled)) = &mut self.live_files
            && polled.every(POLL_PERIOD)
        {
            self.notices.extend(files.poll(game).into_iter().map(SessionNotice::File));
        }
        let Some(recording) = &mut self.recording else { return };
        let lost = recording.keep_up(game).map(|fault| format!("The replay is not being kept: {fault}"));
        self.autosave(AUTOSAVE_PERIOD);
        let unsaved = self.autosave.poll().and_then(Result::err);
        let failures = lost.into_iter().chain(unsaved.map(|fault| format!("Autosave failed: {fault}")));
        self.notices.extend(failures.map(SessionNotice::Failure));
    }

    /// Unless it has within that time, or nothing has happened since.
    pub fn autosave(&mut self, period: Duration) {
        if let (MatchSource::Live(game), Some(recording)) = (&mut self.source, &mut self.recording)
            && let Some(path) = recording.due_autosave(game, period)
        {
            self.queue.give_due(game, true);
            game.mark_recording();
            self.autosave = game.save_meanwhile(path, self.viewpoint);
        }
    }

    /// With the orders that are due.
    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        if let MatchSource::Live(game) = &mut self.source {
            self.queue.give_due(game, true);
            // The snapshot that this adds lets the save find its replay again. `upkeep` reports a failure.
            _ = game.close_recording();
        }
        self.game().save_with(&Match::save_output(path)?, self.viewpoint)
    }

    /// Brings the replay's file up to this moment. It goes on if more is played.
    pub fn close_recording(&mut self) {
        if let (MatchSource::Live(game), Some(recording)) = (&mut self.source, &mut self.recording)
            && let Err(fault) = recording.close(game)
        {
            self.notices.push(SessionNotice::Failure(format!("The replay is not whole: {fault}")));
        }
    }

    /// The replay of a live match so far.
    pub fn rewind(&mut self) -> Result<Playback, FileError> {
        match &mut self.source {
            MatchSource::Live(game) => game.replay(),
            _ => Err(FileError::new(&self.game().info.map, "is not being played")),
        }
    }

    /// Oldest first.
    pub fn take_events(&mut self) -> Vec<MatchEvent> {
        std::mem::take(&mut self.events)
    }

    pub fn take_notices(&mut self) -> Vec<SessionNotice> {
        std::mem::take(&mut self.notices)
    }
}
