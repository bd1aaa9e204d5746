//! The match's codes, put into plain words for whatever is on screen.

mod posts;
mod units;

pub use posts::{area_purpose, building_purpose, flag_purpose, shortage, stall};
pub use units::{causes, doing, fate, name_of, proposal};

use crate::colony::Stock;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As in "3 wood, 1 stone".
pub fn loads(stock: Stock) -> String {
    let parts: Vec<String> = stock.iter().map(|(resource, amount)| format!("{amount} {}", resource.name())).collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

/// As in "1 worker" and "3 workers".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
