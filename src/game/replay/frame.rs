//! A frame: its content's length, a CRC-32 of that length and one of the content, each a little-endian `u32`, and
//! then the content. The first checksum tells a damaged length from a file that was cut off.

use std::io::{self, Read};

use crc32fast::hash;

pub const HEADER: usize = 12;

pub fn frame(content: &[u8]) -> Vec<u8> {
    let length = (content.len() as u32).to_le_bytes();
    [&length, &hash(&length).to_le_bytes(), &hash(content).to_le_bytes(), content].concat()
}

/// False where the file ends before the frame does.
pub fn read_frame(file: &mut impl Read, content: &mut Vec<u8>) -> io::Result<bool> {
    let mut fill = |length: usize, bytes: &mut Vec<u8>| {
        bytes.clear();
        file.take(length as u64).read_to_end(bytes).map(|count| count == length)
    };
    if !fill(HEADER, content)? {
        return Ok(false);
    }
    let &[length, of_length, of_content] = content.as_chunks::<4>().0 else { return Ok(false) };
    let check = |bytes: &[u8], checksum| match hash(bytes) == u32::from_le_bytes(checksum) {
        true => Ok(true),
        false => Err(io::Error::new(io::ErrorKind::InvalidData, "a checksum is wrong")),
    };
    check(&length, of_length)?;
    if fill(u32::from_le_bytes(length) as usize, content)? { check(content, of_content) } else { Ok(false) }
}
