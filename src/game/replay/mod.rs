//! Replays: the commands from outside, and a snapshot every half minute to seek from.
//!
//! After its header a replay is a row of frames, each written whole: a [`Head`], then a [`Keyframe`] for each
//! snapshot, and an empty one where the recording was closed. So one that was cut off plays to its last snapshot.

mod format_1;
mod frame;
mod index;
mod playback;
mod recorder;

use serde::{Deserialize, Serialize};

pub use index::Replay;
pub use playback::Playback;
pub(super) use recorder::Recorder;

use super::MatchInfo;
use crate::base::Tick;

const KEYFRAME_PERIOD: Tick = 750;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    info: MatchInfo,
    /// The version of the program that recorded it.
    pub release: String,
    /// That program's [`SIMULATION`](super::SIMULATION).
    pub simulation: u32,
}

/// Each part is a packed value.
#[derive(Debug, Serialize, Deserialize)]
pub struct Keyframe<'a> {
    tick: Tick,
    hash: u64,
    /// Those given since the keyframe before, each with the tick after which it was given.
    #[serde(with = "serde_bytes")]
    commands: &'a [u8],
    /// Empty while they are the same as before.
    #[serde(with = "serde_bytes")]
    settings: &'a [u8],
    /// What has been added since the keyframe before.
    #[serde(with = "serde_bytes")]
    history: &'a [u8],
    #[serde(with = "serde_bytes")]
    state: &'a [u8],
}
