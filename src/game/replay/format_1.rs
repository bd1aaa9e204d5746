//! A format 1 replay is one packed value. It is unpacked piece by piece into a temporary file, whatever its size.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use flate2::read::GzDecoder;
use rmpv::Value;

use super::Head;
use super::index::{Contents, Entry, Store, invalid};
use crate::base::Tick;
use crate::game::save::archive::{MAX_UNPACKED, encode, pack, too_large};
use crate::game::save::migration::{block, items, put, read_tree, rename};

/// The only simulation that was released with this format.
const SIMULATION: u32 = 1;

pub fn index(mut packed: Box<dyn Store>) -> io::Result<Contents> {
    let (start, size) = (packed.stream_position()?, packed.seek(SeekFrom::End(0))?);
    let mut length = [0; 8];
    packed.seek(SeekFrom::Start(start)).and_then(|_| packed.read_exact(&mut length))?;
    // Its snapshots are packed already, so a real one is hardly larger unpacked.
    let length = u64::from_le_bytes(length);
    if length > MAX_UNPACKED + 2 * size {
        return Err(invalid(too_large()));
    }
    let mut plain = BufReader::new(GzDecoder::new(packed).take(length + 1));
    let mut store = crate::files::store::scratch()?;
    let mut keep = |part: &[u8]| {
        let start = store.stream_position()?;
        store.write_all(part).map(|()| start..start + part.len() as u64)
    };

    let (mut head, mut entries, mut commands) = (block([("simulation", SIMULATION.into())]), Vec::new(), Vec::new());
    for _ in 0..rmp::decode::read_map_len(&mut plain).map_err(invalid)? {
        match next(&mut plain)?.as_str().unwrap_or_default() {
            "keyframes" => {
                for _ in 0..rmp::decode::read_array_len(&mut plain).map_err(invalid)? {
                    let keyframe = next(&mut plain)?;
                    let (tick, hash) = (tick_of(&keyframe["tick"])?, keyframe["hash"].as_u64().unwrap_or_default());
                    let state = keep(keyframe["state"].as_slice().unwrap_or_default())?;
                    entries.push(Entry { tick, hash, commands: 0..0, settings_and_history: None, state });
                }
            }
            "commands" => commands = std::mem::take(items(&mut next(&mut plain)?).map_err(invalid)?),
            name => put(&mut head, name, next(&mut plain)?).map_err(invalid)?,
        }
    }
    // Reading past the end checks the checksum.
    if plain.read(&mut [0])? > 0 || plain.get_ref().limit() != 1 {
        return Err(invalid("its length is wrong"));
    }

    // Only the last snapshot was taken after the commands of its own tick.
    let (mut rest, last) = (&commands[..], entries.len().saturating_sub(1));
    for (index, entry) in entries.iter_mut().enumerate() {
        let is_before = |timed: &&Value| index == last || tick_of(&timed[0]).is_ok_and(|tick| tick < entry.tick);
        let (before, after) = rest.split_at(rest.iter().take_while(is_before).count());
        (entry.commands, rest) = (keep(&pack(&before))?, after);
    }
    rename(&mut head, "billing", "info");
    let head: Head = rmp_serde::from_slice(&encode(&head)).map_err(invalid)?;
    Ok(Contents { store: Box::new(store), head, entries, is_closed: true })
}

fn tick_of(value: &Value) -> io::Result<Tick> {
    value.as_u64().and_then(|tick| tick.try_into().ok()).ok_or_else(|| invalid("a tick is out of range"))
}

/// Takes the bytes of one value first, so that its size is known before it becomes a tree.
fn next(plain: &mut impl Read) -> io::Result<Value> {
    struct Copying<R>(R, Vec<u8>);
    impl<R: Read> Read for Copying<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).inspect(|&count| self.1.extend(&buffer[..count]))
        }
    }
    let mut copying = Copying(plain.take(MAX_UNPACKED), Vec::new());
    rmp_serde::from_read::<_, serde::de::IgnoredAny>(&mut copying).map_err(invalid)?;
    read_tree(&copying.1).map_err(invalid)
}
