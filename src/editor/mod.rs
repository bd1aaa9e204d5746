//! Editing a map or a scenario: the document with its history, its symmetry, its findings and its drafts.

mod brush;
mod document;
mod drafts;
mod findings;
mod origin;
mod symmetry;
mod things;

pub use brush::{Paint, Tile};
pub use document::{Content, Document, Head};
pub use drafts::{Draft, Drafts};
pub use findings::{Finding, Findings};
pub use symmetry::Symmetry;
pub use things::{Owner, Placed, Thing};
