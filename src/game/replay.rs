//! Replays: the commands from outside, and a snapshot every half minute to seek from.

use std::path::Path;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::archive::{self, Kind};
use super::snapshot::Snapshot;
use super::{Billing, Chronicle, Command, Match};
use crate::base::{Clock, Tick};
use crate::files::FileError;

const KEYFRAME_PERIOD: Tick = 750;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    billing: Billing,
    /// The version of the program that recorded it.
    pub release: String,
    /// In order, the first at the start and the last at the end.
    keyframes: Vec<Keyframe>,
    /// Each with the tick after which it was given.
    commands: Vec<(Tick, Command)>,
}

/// The state after a tick, before any command given then.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Keyframe {
    tick: Tick,
    hash: u64,
    state: ByteBuf,
}

/// A replay being played.
pub struct Playback {
    replay: Replay,
    game: Match,
    whole_story: Chronicle,
    drifted_at: Option<Tick>,
}

impl Keyframe {
    fn of(world: &World) -> Self {
        let state = Snapshot::capture(world);
        Self { tick: world.resource::<Clock>().tick, hash: state.hash(), state: archive::pack(&state).into() }
    }

    fn open(&self, billing: &Billing) -> Result<Match, String> {
        let game = Match::restore(billing.clone(), archive::unpack(&self.state)?)?;
        if game.tick() == self.tick { Ok(game) } else { Err("a snapshot is out of place".to_owned()) }
    }
}

impl Replay {
    pub(super) fn begin(billing: Billing, world: &World) -> Self {
        let release = env!("CARGO_PKG_VERSION").to_owned();
        Self { billing, release, keyframes: vec![Keyframe::of(world)], commands: Vec::new() }
    }

    pub(super) fn keep_up_with(&mut self, world: &World) {
        if world.resource::<Clock>().every(KEYFRAME_PERIOD) {
            self.keyframes.push(Keyframe::of(world));
        }
    }

    pub(super) fn note(&mut self, tick: Tick, command: Command) {
        self.commands.push((tick, command));
    }

    pub(super) fn ending_with(&self, world: &World) -> Self {
        let (mut replay, last) = (self.clone(), Keyframe::of(world));
        replay.keyframes.retain(|keyframe| keyframe.tick < last.tick);
        replay.keyframes.push(last);
        replay
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        archive::write(path, Kind::Replay, self)
    }

    pub fn first_tick(&self) -> Tick {
        self.keyframes.first().map_or(0, |keyframe| keyframe.tick)
    }

    pub fn last_tick(&self) -> Tick {
        self.keyframes.last().map_or(0, |keyframe| keyframe.tick)
    }
}

impl Playback {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::new(archive::read(path, Kind::Replay)?).map_err(|fault| archive::damaged(path, fault))
    }

    /// At the replay's start.
    pub fn new(replay: Replay) -> Result<Self, String> {
        let is_in_step = |pair: &[Keyframe]| {
            pair[1].tick.checked_sub(pair[0].tick).is_some_and(|gap| (1..=KEYFRAME_PERIOD).contains(&gap))
        };
        if !replay.keyframes.windows(2).all(is_in_step) || !replay.commands.is_sorted_by_key(|&(tick, _)| tick) {
            return Err("its snapshots or orders are out of order".to_owned());
        }
        let open = |keyframe: Option<&Keyframe>| keyframe.ok_or("it holds no snapshot")?.open(&replay.billing);
        let whole_story = open(replay.keyframes.last())?.chronicle().clone();
        Ok(Self { game: open(replay.keyframes.first())?, whole_story, replay, drifted_at: None })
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

    /// Does nothing at the end. The error is for a damaged snapshot.
    pub fn step(&mut self) -> Result<(), String> {
        if self.is_over() {
            return Ok(());
        }
        self.give_commands();
        self.game.step();
        let Ok(index) = self.replay.keyframes.binary_search_by_key(&self.game.tick(), |keyframe| keyframe.tick) else {
            return Ok(());
        };
        if self.is_over() {
            // The closing snapshot was taken after the last commands, not before.
            self.give_commands();
        }
        let (keyframe, hash) = (&self.replay.keyframes[index], self.game.hash());
        if hash != keyframe.hash {
            self.game = keyframe.open(&self.replay.billing)?;
            // A release may write the same state differently.
            if hash != self.game.hash() {
                self.drifted_at.get_or_insert(keyframe.tick);
            }
        }
        Ok(())
    }

    fn give_commands(&mut self) {
        let (commands, now) = (&self.replay.commands, self.game.tick());
        let due =
            commands[commands.partition_point(|&(tick, _)| tick < now)..].iter().take_while(|&&(tick, _)| tick == now);
        due.for_each(|(_, command)| self.game.give(command.clone()));
    }

    /// Forward or back, to the nearest tick that the replay has.
    pub fn seek(&mut self, tick: Tick) -> Result<(), String> {
        let tick = tick.clamp(self.replay.first_tick(), self.replay.last_tick());
        let keyframe =
            &self.replay.keyframes[self.replay.keyframes.partition_point(|keyframe| keyframe.tick <= tick) - 1];
        if !(keyframe.tick..=tick).contains(&self.game.tick()) {
            self.game = keyframe.open(&self.replay.billing)?;
        }
        while self.game.tick() < tick {
            self.step()?;
        }
        Ok(())
    }

    /// A match of its own that goes on from this moment, free of the recorded commands.
    pub fn fork(&self) -> Result<Match, String> {
        Match::restore(self.game.billing.clone(), Snapshot::capture(self.game.world()))
    }
}
