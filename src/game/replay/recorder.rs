//! Writing a replay as the match is played.

use std::io::Write;
use std::path::PathBuf;

use bevy_ecs::prelude::*;

use super::frame::frame;
use super::{Head, KEYFRAME_PERIOD, Keyframe, Replay};
use crate::base::{Background, Clock, Tick};
use crate::files::{FileError, Output, Sink, unwritable};
use crate::game::chronicle::Bookmark;
use crate::game::save::archive::{Kind, encode, pack};
use crate::game::save::{Settings, Snapshot, is_slow_to_pack};
use crate::game::{Chronicle, Command, MatchInfo, RELEASE, SIMULATION};

pub struct Recorder {
    medium: Medium,
    /// A large match's last keyframe, while it is being packed.
    packing: Background<Vec<u8>>,
    /// Those given since the last keyframe.
    commands: Vec<(Tick, Command)>,
    /// These three are as of the last keyframe.
    tick: Tick,
    settings: Option<Settings>,
    history: Bookmark,
    /// Nothing has happened since it was last closed.
    is_closed: bool,
}

enum Medium {
    Memory(Vec<u8>),
    File(PathBuf, Sink),
    /// A write failed. The file plays up to the snapshot before.
    Failed(FileError),
}

impl Recorder {
    pub fn in_memory(info: MatchInfo, world: &World) -> Self {
        let head = Head { info, release: RELEASE.to_owned(), simulation: SIMULATION };
        let medium = Medium::Memory([Kind::Replay.header(), frame(&encode(&head))].concat());
        let mut recorder = Self {
            medium,
            packing: Background::default(),
            commands: Vec::new(),
            tick: 0,
            settings: None,
            history: Bookmark::default(),
            is_closed: false,
        };
        recorder.write_keyframe(world);
        recorder
    }

    /// `bytes` are a replay that ends with a snapshot of the world as it is.
    pub fn after(bytes: Vec<u8>, world: &World) -> Self {
        let (tick, history) = (world.resource::<Clock>().tick, world.resource::<Chronicle>().bookmark());
        Self {
            medium: Medium::Memory(bytes),
            packing: Background::default(),
            commands: Vec::new(),
            tick,
            settings: None,
            history,
            is_closed: false,
        }
    }

    /// Moves what is in memory to a file, and goes on there.
    pub fn stream_to(&mut self, output: &Output) -> Result<(), FileError> {
        if let Medium::Memory(bytes) = &self.medium {
            self.medium = Medium::File(output.path().into(), output.begin(|sink| sink.write_all(bytes))?);
        }
        Ok(())
    }

    pub fn note(&mut self, tick: Tick, command: &Command) {
        if self.fault().is_none() {
            self.commands.push((tick, command.clone()));
        }
        self.is_closed = false;
    }

    /// After each tick.
    pub fn keep_up_with(&mut self, world: &World) {
        self.is_closed = false;
        if world.resource::<Clock>().every(KEYFRAME_PERIOD) && self.fault().is_none() {
            self.write_keyframe(world);
        }
        self.packing.poll().into_iter().for_each(|keyframe| self.write(&keyframe));
    }

    /// Takes a snapshot of this moment, unless it has one.
    pub fn mark(&mut self, world: &World) {
        if self.tick != world.resource::<Clock>().tick || !self.commands.is_empty() {
            self.write_keyframe(world);
        }
    }

    /// Ends the replay here, unless more is played later.
    pub fn close(&mut self, world: &World) -> Result<(), FileError> {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.mark(world);
            self.packing.wait().into_iter().for_each(|keyframe| self.write(&keyframe));
            self.write(&[]);
        }
        self.fault().cloned().map_or(Ok(()), Err)
    }

    pub fn fault(&self) -> Option<&FileError> {
        if let Medium::Failed(fault) = &self.medium { Some(fault) } else { None }
    }

    /// What has been written so far.
    pub fn read_back(&self) -> Result<Replay, FileError> {
        match &self.medium {
            Medium::Memory(bytes) => Replay::from_bytes("the replay", bytes.clone()),
            Medium::File(path, _) => Replay::open(path),
            Medium::Failed(fault) => Err(fault.clone()),
        }
    }

    fn write_keyframe(&mut self, world: &World) {
        self.packing.wait().into_iter().for_each(|keyframe| self.write(&keyframe));
        let (snapshot, chronicle) = (Snapshot::capture(world), world.resource::<Chronicle>());
        let has_changed = self.settings.as_ref() != Some(&snapshot.settings);
        let (tick, commands, history) = (
            world.resource::<Clock>().tick,
            std::mem::take(&mut self.commands),
            pack(&chronicle.history_since(self.history)),
        );
        if has_changed {
            self.settings = Some(snapshot.settings.clone());
        }
        (self.tick, self.history) = (tick, chronicle.bookmark());
        self.packing = Background::start(is_slow_to_pack(world), move || {
            encode(&Keyframe {
                tick,
                hash: snapshot.hash(),
                commands: &pack(&commands),
                settings: &if has_changed { pack(&snapshot.settings) } else { Vec::new() },
                history: &history,
                state: &pack(&snapshot.state),
            })
        });
        self.packing.poll().into_iter().for_each(|keyframe| self.write(&keyframe));
    }

    fn write(&mut self, content: &[u8]) {
        match &mut self.medium {
            Medium::Memory(bytes) => bytes.extend(frame(content)),
            Medium::File(path, sink) => {
                if let Err(error) = sink.write_all(&frame(content)).and_then(|()| sink.flush()) {
                    self.medium = Medium::Failed(unwritable(path, &error));
                }
            }
            Medium::Failed(_) => {}
        }
    }
}
