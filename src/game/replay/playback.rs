//! Playing a replay, forward and back.

use std::collections::VecDeque;
use std::path::Path;

use super::Replay;
use crate::base::Tick;
use crate::files::FileError;
use crate::game::save::Snapshot;
use crate::game::{Chronicle, Command, Match};

pub struct Playback {
    replay: Replay,
    game: Match,
    /// The keyframe that it is playing toward, and the commands still to give on the way.
    next: usize,
    commands: VecDeque<(Tick, Command)>,
    whole_story: Chronicle,
    drifted_at: Option<Tick>,
}

impl Playback {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::new(Replay::open(path)?)
    }

    /// At the replay's start.
    pub fn new(mut replay: Replay) -> Result<Self, FileError> {
        let whole_story = replay.restore(replay.entries().len() - 1)?.chronicle().clone();
        let game = replay.restore(0)?;
        let mut playback = Self { replay, game, next: 0, commands: VecDeque::new(), whole_story, drifted_at: None };
        playback.head_for(1)?;
        playback.meet_keyframes().map(|()| playback)
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The statistics and moments of the whole replay, wherever it now is.
    pub fn whole_story(&self) -> &Chronicle {
        &self.whole_story
    }

    /// The first snapshot that playing did not lead to. This release's rules then differ from the
    /// recording's, and playback picks up at each snapshot.
    pub fn drifted_at(&self) -> Option<Tick> {
        self.drifted_at
    }

    pub fn is_over(&self) -> bool {
        self.game.tick() >= self.replay.last_tick()
    }

    /// Does nothing at the end.
    pub fn step(&mut self) -> Result<(), FileError> {
        if !self.is_over() {
            self.give_commands();
            self.game.step();
        }
        self.meet_keyframes()
    }

    fn give_commands(&mut self) {
        let now = self.game.tick();
        while let Some((_, command)) = self.commands.pop_front_if(|&mut (tick, _)| tick == now) {
            self.game.give(command);
        }
    }

    /// Compares the match with each snapshot of this tick.
    fn meet_keyframes(&mut self) -> Result<(), FileError> {
        let now = self.game.tick();
        while let Some(stored) = self.replay.entries().get(self.next).filter(|it| it.tick == now).map(|it| it.hash) {
            self.give_commands();
            if self.game.hash() != stored {
                let played = std::mem::replace(&mut self.game, self.replay.restore(self.next)?);
                // An older format has other hashes for the same state, and may have kept less history.
                let [played, stored] =
                    [&played, &self.game].map(|game| Snapshot::capture(game.world()).without_history().hash());
                if played != stored {
                    self.drifted_at.get_or_insert(now);
                }
            }
            self.head_for(self.next + 1)?;
        }
        Ok(())
    }

    fn head_for(&mut self, keyframe: usize) -> Result<(), FileError> {
        let is_there = keyframe < self.replay.entries().len();
        self.commands = if is_there { self.replay.commands_before(keyframe)?.into() } else { VecDeque::new() };
        self.next = keyframe;
        Ok(())
    }

    /// Forward or back, to the nearest tick that the replay has.
    pub fn seek(&mut self, tick: Tick) -> Result<(), FileError> {
        let tick = tick.clamp(self.replay.first_tick(), self.replay.last_tick());
        let latest = self.replay.entries().partition_point(|entry| entry.tick <= tick) - 1;
        if !(self.replay.entries()[latest].tick..=tick).contains(&self.game.tick()) {
            self.game = self.replay.restore(latest)?;
            self.head_for(latest + 1)?;
        }
        while self.game.tick() < tick {
            self.step()?;
        }
        Ok(())
    }

    /// A match of its own that goes on from this moment, free of the recorded commands.
    pub fn fork(&self) -> Result<Match, String> {
        Match::restore(self.game.info.clone(), Snapshot::capture(self.game.world()))
    }
}
