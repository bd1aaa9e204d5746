//! An open replay: where each of its parts lies. A part is read when it is wanted, so length costs no memory.

use std::fmt::Display;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use super::frame::{HEADER, read_frame};
use super::{Head, KEYFRAME_PERIOD, Keyframe, format_1};
use crate::base::Tick;
use crate::files::{FileError, store, unreadable};
use crate::game::save::archive::{Kind, damaged, unpack};
use crate::game::save::{join_parts, migration};
use crate::game::{Command, Match, SIMULATION};

pub(super) trait Store: Read + Seek + Send + Sync {}
impl<T: Read + Seek + Send + Sync> Store for T {}

pub struct Replay {
    /// What messages call it.
    name: String,
    format: u32,
    contents: Contents,
}

pub(super) struct Contents {
    pub store: Box<dyn Store>,
    pub head: Head,
    /// In order. Two share a tick where commands came between them.
    pub entries: Vec<Entry>,
    pub is_closed: bool,
}

/// A keyframe, with the places of its packed parts.
pub(super) struct Entry {
    pub tick: Tick,
    pub hash: u64,
    pub commands: Range<u64>,
    /// The settings in force, and its stretch of history. With none, `state` is a whole snapshot.
    pub settings_and_history: Option<[Range<u64>; 2]>,
    pub state: Range<u64>,
}

pub(super) fn invalid(fault: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, fault.to_string())
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut file = store::open(path).map_err(|error| unreadable(path, &error))?;
        let format = Kind::Replay.read_header(&mut file).map_err(|why| FileError::new(path.display(), why))?;
        if !store::is_file(path) {
            // A pipe cannot seek.
            let copy = store::scratch().and_then(|mut copy| io::copy(&mut file, &mut copy).map(|_| copy));
            file = copy.and_then(|mut copy| copy.rewind().map(|()| copy)).map_err(|error| unreadable(path, &error))?;
        }
        Self::index(path.display().to_string(), format, Box::new(file))
    }

    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self, FileError> {
        let mut store = Cursor::new(bytes);
        let format = Kind::Replay.read_header(&mut store).map_err(|why| FileError::new(name, why))?;
        Self::index(name.to_owned(), format, Box::new(store))
    }

    /// `store` stands just after the header.
    fn index(name: String, format: u32, store: Box<dyn Store>) -> Result<Self, FileError> {
        let contents = if format == 1 { format_1::index(store) } else { index_frames(store) };
        let contents = contents.map_err(|error| failure(&name, &error))?;
        let is_in_step =
            |pair: &[Entry]| pair[1].tick.checked_sub(pair[0].tick).is_some_and(|gap| gap <= KEYFRAME_PERIOD);
        if contents.entries.is_empty() {
            Err(damaged(name, "it holds no snapshot"))
        } else if !contents.entries.windows(2).all(is_in_step) {
            Err(damaged(name, "its snapshots are out of order"))
        } else {
            Ok(Self { name, format, contents })
        }
    }

    pub fn head(&self) -> &Head {
        &self.contents.head
    }

    /// Whether the recording was killed or is still going on, or the file has lost its end.
    pub fn is_cut_off(&self) -> bool {
        !self.contents.is_closed
    }

    pub fn first_tick(&self) -> Tick {
        self.entries().first().map_or(0, |entry| entry.tick)
    }

    pub fn last_tick(&self) -> Tick {
        self.entries().last().map_or(0, |entry| entry.tick)
    }

    /// All of them, each with the tick after which it was given.
    pub fn commands(&mut self) -> Result<Vec<(Tick, Command)>, FileError> {
        let stretches = (0..self.entries().len()).map(|index| self.commands_before(index));
        Ok(stretches.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The file up to the snapshot that has this hash, if more could be added to that.
    pub(in crate::game) fn bytes_until(&mut self, hash: u64) -> Option<Vec<u8>> {
        let is_current = (self.format, self.head().simulation) == (migration::FORMAT, SIMULATION);
        // The state is the last part of its frame.
        let end = self.entries().iter().find(|entry| is_current && entry.hash == hash)?.state.end;
        let (store, mut bytes) = (&mut self.contents.store, vec![0; end as usize]);
        store.rewind().and_then(|()| store.read_exact(&mut bytes)).ok()?;
        bytes.starts_with(&Kind::Replay.header()).then_some(bytes)
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.contents.entries
    }

    /// Those between a keyframe and the one before it.
    pub(super) fn commands_before(&mut self, index: usize) -> Result<Vec<(Tick, Command)>, FileError> {
        let plain = self.part(self.entries()[index].commands.clone())?;
        let commands: Vec<(Tick, Command)> = migration::decode(&plain, self.format).map_err(|it| self.damaged(it))?;
        let ticks = commands.iter().map(|&(tick, _)| tick);
        let [from, to] = [index.saturating_sub(1), index].map(|index| self.entries()[index].tick);
        let is_in_order = [from].into_iter().chain(ticks).chain([to]).is_sorted();
        if is_in_order { Ok(commands) } else { Err(self.damaged("its orders are out of order")) }
    }

    /// The match as it was at a keyframe.
    pub(super) fn restore(&mut self, index: usize) -> Result<Match, FileError> {
        let Entry { tick, ref state, ref settings_and_history, .. } = self.entries()[index];
        let (state, apart) = (state.clone(), settings_and_history.clone());
        let mut plain = self.part(state)?;
        if let Some([settings, _]) = apart {
            let stretches = self.entries()[..=index].iter().filter_map(|entry| entry.settings_and_history.clone());
            let stretches: Vec<_> = stretches.collect();
            let history = stretches.into_iter().map(|[_, place]| self.part(place)).collect::<Result<Vec<_>, _>>()?;
            plain = join_parts(&self.part(settings)?, &history, &plain);
        }
        let game = migration::decode(&plain, self.format).and_then(|it| Match::restore(self.head().info.clone(), it));
        let game = game.map_err(|fault| self.damaged(fault))?;
        if game.tick() == tick { Ok(game) } else { Err(self.damaged("a snapshot is out of place")) }
    }

    fn part(&mut self, place: Range<u64>) -> Result<Vec<u8>, FileError> {
        let (store, mut packed) = (&mut self.contents.store, vec![0; (place.end - place.start) as usize]);
        let read = store.seek(SeekFrom::Start(place.start)).and_then(|_| store.read_exact(&mut packed));
        read.map_err(|error| failure(&self.name, &error))?;
        unpack(&packed).map_err(|fault| self.damaged(fault))
    }

    fn damaged(&self, fault: impl Display) -> FileError {
        damaged(&self.name, fault)
    }
}

/// Only an error that comes from the system is no fault of the file's.
fn failure(name: &str, error: &io::Error) -> FileError {
    if error.raw_os_error().is_some() { unreadable(Path::new(name), error) } else { damaged(name, error) }
}

fn index_frames(mut store: Box<dyn Store>) -> io::Result<Contents> {
    let (mut content, mut entries, mut is_closed) = (Vec::new(), Vec::<Entry>::new(), false);
    if !read_frame(&mut store, &mut content)? {
        return Err(invalid("it is cut short"));
    }
    let head = rmp_serde::from_slice(&content).map_err(invalid)?;
    loop {
        let start = store.stream_position()? + HEADER as u64;
        if !read_frame(&mut store, &mut content)? {
            return Ok(Contents { store, head, entries, is_closed: is_closed && content.is_empty() });
        }
        is_closed = content.is_empty();
        if is_closed {
            continue;
        }
        let Keyframe { tick, hash, commands, settings, history, state } =
            rmp_serde::from_slice(&content).map_err(invalid)?;
        let place = |part: &[u8]| {
            let start = start + (part.as_ptr().addr() - content.as_ptr().addr()) as u64;
            start..start + part.len() as u64
        };
        let earlier = entries.last().and_then(|entry| entry.settings_and_history.clone()).map(|[settings, _]| settings);
        let settings = earlier.filter(|_| settings.is_empty()).unwrap_or_else(|| place(settings));
        let settings_and_history = Some([settings, place(history)]);
        entries.push(Entry { tick, hash, commands: place(commands), settings_and_history, state: place(state) });
    }
}
