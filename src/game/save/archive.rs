//! What saves and replays have in common on disk: a header, and packed values.

use std::fmt::Display;
use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::migration::FORMAT;
use crate::files::{FileError, Output, Replaces};

/// The most that one packed value may hold. No match comes near it, and a replay holds any number of them.
pub const MAX_UNPACKED: u64 = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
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
        match self {
            Self::Save => "save",
            Self::Replay => "replay",
        }
    }

    pub fn output(self, path: &Path) -> Result<Output, FileError> {
        Output::check(path, Replaces::OwnKind { noun: self.noun(), start: self.magic() })
    }

    pub fn header(self) -> Vec<u8> {
        [self.magic(), &FORMAT.to_le_bytes()[..]].concat()
    }

    /// Gives the file's format, or what to say of the file.
    pub fn read_header(self, file: &mut impl Read) -> Result<u32, String> {
        let mut header = Vec::new();
        file.take(self.header().len() as u64)
            .read_to_end(&mut header)
            .map_err(|error| format!("cannot be read: {error}"))?;
        let Some(version) = header.strip_prefix(self.magic()) else {
            return match [Self::Save, Self::Replay].into_iter().find(|other| header.starts_with(other.magic())) {
                Some(other) => Err(format!("is a {}, not a {}", other.noun(), self.noun())),
                None => Err(format!("is not a Moodswarm {}", self.noun())),
            };
        };
        match version.try_into().map(u32::from_le_bytes) {
            Ok(format @ 1..=FORMAT) => Ok(format),
            Ok(format @ 1..) => Err(format!(
                "was made by a newer release (format {format}; this one reads up to {FORMAT}); upgrade Moodswarm"
            )),
            _ => Err("is damaged or truncated: its header is cut short or wrong".to_owned()),
        }
    }
}

/// MessagePack, with named fields.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data always encodes")
}

/// The encoded length as a little-endian `u64`, and then the encoded value, gzipped.
pub fn pack(value: &impl Serialize) -> Vec<u8> {
    let plain = encode(value);
    let mut packer = GzEncoder::new((plain.len() as u64).to_le_bytes().to_vec(), Compression::new(3));
    packer.write_all(&plain).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
}

/// Gives the encoded value.
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    let (length, packed) = packed.split_first_chunk().ok_or("it is cut short")?;
    let length = u64::from_le_bytes(*length);
    if length > MAX_UNPACKED {
        return Err(too_large());
    }
    let mut plain = Vec::new();
    // One byte more makes the reader go on to the checksum.
    GzDecoder::new(packed).take(length + 1).read_to_end(&mut plain).map_err(|error| error.to_string())?;
    if plain.len() as u64 == length { Ok(plain) } else { Err("its length is wrong".to_owned()) }
}

pub fn too_large() -> String {
    format!("it would unpack to more than the limit of {} MiB", MAX_UNPACKED >> 20)
}

pub fn damaged(file: impl Display, fault: impl Display) -> FileError {
    FileError::new(file, format!("is damaged or truncated: {fault}"))
}
