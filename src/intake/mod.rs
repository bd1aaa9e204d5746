//! Taking in what people bring: any of the game's files, and links.

mod carried;
mod import;
mod link;
mod review;

pub use import::{Imported, import, supersede};
pub use link::Link;
pub use review::{ENDINGS, check_file, ending};
