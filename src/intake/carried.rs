//! A personality inside a link: its RON, compressed with zlib, in base64url.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde_json::json;

use super::import::plain_name;
use crate::files::{
    FileError, FileKind, Library, Output, Pack, Replaces, Source, Validate, edit, read_within, store, to_ron,
};
use crate::game::Personality;

const KIND: FileKind = FileKind::Personalities;
const LARGEST: u64 = 1 << 20;

fn read(text: &str, library: &Library) -> Result<Personality, FileError> {
    library.inherit(KIND, Source::new("", text))?.parse()
}

/// As the shortest text that reads the same among the built-in files alone.
pub fn pack(name: &str, library: &Library) -> Result<String> {
    let (own, built_in) = (library.source(KIND, name)?.parse::<Personality>()?, Library::BUILT_IN);
    let heir = |parent: String| {
        let values = json!(built_in.source(KIND, &parent).ok()?.parse::<Personality>().ok()?);
        let text = edit::heir(&parent, &Personality::schema(), &values, &json!(own));
        (read(&text, &built_in).as_ref() == Ok(&own)).then_some(text)
    };
    let text =
        built_in.names(KIND).into_iter().filter_map(heir).min_by_key(String::len).unwrap_or_else(|| to_ron(&own));
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::best());
    packed.write_all(text.as_bytes())?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(packed.finish()?))
}

/// Gives a checked text, which reads in this library as its sender meant.
pub fn unpack(name: &str, packed: &str, library: &Library) -> Result<String> {
    let title = format!("the personality {name:.60}");
    let damaged = || FileError::new(&title, "is damaged; the link may have been cut short");
    let packed = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let mut unpacker = ZlibDecoder::new(&packed[..]);
    let bytes = read_within(&mut unpacker, Path::new(&title), LARGEST);
    let bytes = bytes.map_err(|error| if unpacker.total_out() > LARGEST { error } else { damaged() })?;
    // A pack reaches no file by its path.
    let built_in = Library::packed(Pack::from([(String::new(), "".into())]));
    let source = built_in.inherit(KIND, Source::from_bytes(&title, &bytes)?)?;
    let meant = Personality::read(&source, &library.names(FileKind::Champions))?;
    Ok(if read(&source.text, library).as_ref() == Ok(&meant) { source.text } else { to_ron(&meant) })
}

/// Gives the name that it has among the user's, and whether it is new there.
pub fn keep(wanted: &str, text: &str, library: &Library) -> Result<(String, bool)> {
    let (stem, taken, meant) = (plain_name(wanted), library.names(KIND), read(text, library)?);
    let is_the_same = |name: &String| library.source(KIND, name).and_then(|it| it.parse()).as_ref() == Ok(&meant);
    let name = store::numbered(&stem).find(|name| !taken.contains(name) || is_the_same(name)).unwrap_or_default();
    let is_new = !taken.contains(&name);
    if is_new {
        let path = library.folder().context("there is no data folder")?.join(KIND.place(&name));
        Output::check(&path, Replaces::Nothing { advice: "try again" })?.write(text.as_bytes())?;
    }
    Ok((name, is_new))
}
