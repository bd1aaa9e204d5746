//! Understanding what a player types, to a character or to an enemy commander. `docs/language.md` explains how.
//!
//! Text is read before it becomes a command, so a match and its replay depend only on what was understood.

mod meaning;
mod network;
mod phrases;
mod reader;
mod words;

pub use meaning::{Meaning, Reading, SpeechAct};
pub use phrases::{MAX_CHAT_CHARS, Role, Sayings, Templates};
pub use reader::{Listener, read};
