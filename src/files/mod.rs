//! Finding, reading, checking, watching and safely writing users' files.

mod changes;
mod disk;
pub mod edit;
mod error;
mod library;
mod named;
mod position;
mod schema;
mod source;
mod validate;
mod watch;

pub use changes::describe_changes;
pub use disk::{MAX_FILE_BYTES, read_limited, write_atomically, write_atomically_with};
pub use error::{FileError, Position, did_you_mean};
pub use library::{Library, Pack, Shelf, user_folder};
pub use named::{Amend, Named, Standard};
pub use schema::{Field, Schema};
pub use source::{Source, to_ron};
pub use validate::{Checker, Number, Validate};
pub use watch::Watch;

pub(crate) use schema::{choices, settings};
