//! The file format of saves and replays.
//!
//! A file is 16 bytes that name its kind, the format's version and the unpacked length as
//! little-endian `u32` and `u64`, and then gzipped MessagePack with named fields.

use std::fmt::Display;
use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::{FileError, read_limited, write_atomically};

const VERSION: u32 = 1;
const MAX_UNPACKED: u64 = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Save,
    Replay,
}

impl Kind {
    fn magic(self) -> &'static [u8; 16] {
        match self {
            Self::Save => b"MOODSWARM SAVE\n\0",
            Self::Replay => b"MOODSWARM REPLAY",
        }
    }

    fn noun(self) -> &'static str {
        ["save", "replay"][self as usize]
    }
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data always encodes")
}

/// The length, then the compressed value.
pub(super) fn pack(value: &impl Serialize) -> Vec<u8> {
    let plain = encode(value);
    let mut packer = GzEncoder::new((plain.len() as u64).to_le_bytes().to_vec(), Compression::new(3));
    packer.write_all(&plain).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
}

pub(super) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T, String> {
    let (length, packed) = packed.split_first_chunk().ok_or("it is cut short")?;
    let length = u64::from_le_bytes(*length);
    if length > MAX_UNPACKED {
        return Err(format!("it would unpack to more than the limit of {} MiB", MAX_UNPACKED >> 20));
    }
    let mut plain = Vec::new();
    // One byte more makes the reader go on to the checksum.
    GzDecoder::new(packed).take(length + 1).read_to_end(&mut plain).map_err(|error| error.to_string())?;
    if plain.len() as u64 != length {
        return Err("its length is wrong".to_owned());
    }
    rmp_serde::from_slice(&plain).map_err(|error| error.to_string())
}

pub(super) fn write(path: &Path, kind: Kind, value: &impl Serialize) -> Result<(), FileError> {
    write_atomically(path, &[kind.magic(), &VERSION.to_le_bytes()[..], &pack(value)].concat())
}

pub(super) fn read<T: DeserializeOwned>(path: &Path, kind: Kind) -> Result<T, FileError> {
    let bytes = read_limited(path, MAX_UNPACKED)?;
    let refuse = |message: String| Err(FileError::new(path.display(), message));
    let Some(body) = bytes.strip_prefix(kind.magic()) else {
        return match [Kind::Save, Kind::Replay].into_iter().find(|other| bytes.starts_with(other.magic())) {
            Some(other) => refuse(format!("is a {}, not a {}", other.noun(), kind.noun())),
            None => refuse(format!("is not a Moodswarm {}", kind.noun())),
        };
    };
    match body.split_first_chunk().map(|(version, packed)| (u32::from_le_bytes(*version), packed)) {
        Some((VERSION, packed)) => unpack(packed).map_err(|fault| damaged(path, fault)),
        Some((version @ VERSION.., _)) => refuse(format!(
            "was made by a newer release (format {version}; this one reads {VERSION}); upgrade Moodswarm"
        )),
        _ => Err(damaged(path, "its header is cut short or wrong")),
    }
}

pub(super) fn damaged(path: &Path, fault: impl Display) -> FileError {
    FileError::new(path.display(), format!("is damaged or truncated: {fault}"))
}
