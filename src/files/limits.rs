//! Reading a file within a limit.

use std::io::{self, Read};
use std::path::Path;

use super::{FileError, store};

/// The most that a RON or `.map` file may hold.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let file = store::open(path).map_err(|error| unreadable(path, &error))?;
    read_within(file, path, limit)
}

/// `path` is what an error calls it.
pub fn read_within(reader: impl Read, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 > limit {
        return Err(FileError::new(path.display(), format!("is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

pub fn unreadable(path: &Path, error: &io::Error) -> FileError {
    // Windows hides the ending that Notepad adds.
    let as_text = path.with_added_extension("txt");
    let hint = if error.kind() == io::ErrorKind::NotFound && store::is_taken(&as_text) {
        format!("; there is a {}, so take .txt off its name", as_text.display())
    } else {
        String::new()
    };
    FileError::new(path.display(), format!("cannot be read: {error}{hint}"))
}
