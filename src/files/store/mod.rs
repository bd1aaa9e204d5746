//! Where files are: on a disk, or in a browser's storage. Whatever runs in both reaches them only through this.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod platform;

use std::path::{Path, PathBuf};

pub use platform::*;

/// `NAME`, `NAME-2` and so on, without end.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2..).map(move |number| format!("{name}-{number}")))
}

/// The first of those that nothing in a folder has.
pub fn free_path(folder: &Path, name: &str, ending: &str) -> PathBuf {
    numbered(name).map(|name| folder.join(format!("{name}.{ending}"))).find(|path| !is_taken(path)).unwrap_or_default()
}
