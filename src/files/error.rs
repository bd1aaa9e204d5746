//! What went wrong with a file, and where.

use std::fmt;

/// Counted from 1, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    pub file: String,
    pub position: Option<Position>,
    /// A dotted path, such as `units.fear.retention`; empty when no one field is at fault.
    pub field: String,
    pub message: String,
}

impl FileError {
    pub fn new(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self { file: file.to_string(), position: None, field: String::new(), message: message.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        if let Some(Position { line, column }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        if !self.field.is_empty() {
            write!(f, ": {:.200}", self.field)?;
        }
        // It may quote the file, at any length.
        write!(f, ": {:.1500}", self.message)
    }
}

impl std::error::Error for FileError {}

/// Suggests the valid name nearest to a mistyped one, as a clause to append.
pub fn did_you_mean<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    valid
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|&(likeness, _)| likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, name)| format!(" (did you mean `{name}`?)"))
}

/// The valid name that `typed` differs from by no more than a slip. Names that differ in a number are no slip.
pub fn near_miss<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    let most = if typed.chars().count() < 9 { 1 } else { 2 };
    let others = valid.into_iter().filter(|&name| {
        name != typed && name.len().abs_diff(typed.len()) <= 4 && typed.len() <= 400 && digits(name) == digits(typed)
    });
    let slips = others.map(|name| (strsim::osa_distance(&typed.to_lowercase(), &name.to_lowercase()), name));
    slips.min().filter(|&(count, _)| count <= most).map(|(_, name)| name)
}
