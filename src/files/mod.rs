//! Finding, reading, checking, watching and safely writing users' files.

mod changes;
pub mod edit;
mod error;
mod inheritance;
mod library;
mod limits;
mod named;
mod output;
mod position;
mod reader;
mod schema;
mod source;
pub mod store;
mod survey;
mod validate;
mod watch;

pub use changes::describe_changes;
pub use error::{FileError, Position, did_you_mean, near_miss};
pub use inheritance::EXTENDS;
pub use library::{FileKind, Library, Pack};
pub use limits::{MAX_FILE_BYTES, read_limited, read_within, unreadable};
pub use named::{Amend, Named, Standard};
pub use output::{Output, Replaces, Sink, reserved_on_windows, set_aside, unwritable, write_atomically};
pub use schema::{Field, Schema};
pub use source::{Source, to_ron};
pub use validate::{Checker, Number, Validate};
pub use watch::Watch;

pub(crate) use schema::{choices, settings};
