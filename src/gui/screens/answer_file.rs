//! A table of a person's answers, which only grows, and stays on their machine.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use web_time::UNIX_EPOCH;

use crate::files::{MAX_FILE_BYTES, read_limited, store, write_atomically};

pub fn unix_time() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// No file reads as an empty one.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(if store::is_taken(path) { read_limited(path, MAX_FILE_BYTES)? } else { Vec::new() })
}

/// Whatever the file holds already is kept. If it has only the first of the rows' columns, it gains the rest.
pub fn append(path: &Path, rows: impl IntoIterator<Item = impl Serialize>) -> Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| csv.serialize(row))?;
    let (old, new) = (read(path)?, csv.into_inner().ok().context("the answer cannot be put as CSV")?);
    let first_line = |bytes: &[u8]| bytes.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(bytes.len());
    let ((old_heading, old_rows), (heading, rows)) = (old.split_at(first_line(&old)), new.split_at(first_line(&new)));
    let heading = if heading.starts_with(old_heading) { heading } else { old_heading };
    write_atomically(path, &[heading, old_rows.strip_suffix(b"\n").unwrap_or(old_rows), rows].concat())
        .map_err(Into::into)
}
