//! A RON text with its name, and reading values from it.

use std::fmt::Display;
use std::path::Path;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

use super::error::did_you_mean;
use super::position::{first_bad_number, locate, top_fields};
use super::{Checker, FileError, MAX_FILE_BYTES, Position, Validate, read_limited};

/// Three bytes of RON can stand for a kilobyte of settings, so a limit on bytes alone bounds no memory.
const MOST_MARKS: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Display, text: &str) -> Self {
        Self {
            name: name.to_string(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(path.display(), &read_limited(path, MAX_FILE_BYTES)?)
    }

    pub fn from_bytes(name: impl Display, bytes: &[u8]) -> Result<Self, FileError> {
        match str::from_utf8(bytes) {
            Ok(text) if text.lines().map(count_marks).sum::<usize>() > MOST_MARKS => Err(FileError::new(
                name,
                format!("has more than the limit of {MOST_MARKS} commas and opening brackets"),
            )),
            Ok(text) if !text.contains('\0') => Ok(Self::new(name, text)),
            _ => Err(FileError::new(name, "is not UTF-8 text; save it with the UTF-8 encoding")),
        }
    }

    /// The file's value, parsed and validated.
    pub fn parse<T: DeserializeOwned + Validate>(&self) -> Result<T, FileError> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let mut parser = ron::Deserializer::from_str_with_options(&self.text, &options)
            .map_err(|error| self.misparsed(&error, &[]))?;
        let value: T = serde_path_to_error::deserialize(&mut parser).map_err(|error| {
            let known = error.path().iter().filter(|step| !matches!(step, Segment::Unknown));
            let path: Vec<String> = known.map(|step| step.to_string().replace(['[', ']'], "")).collect();
            let error = self.misparsed(&parser.span_error(error.into_inner()), &path);
            // The parser says only that it could not read a number; the schema knows what is allowed.
            let bad_number =
                first_bad_number(&self.text, &T::schema()).map(|(path, message)| self.error_at(&path, message));
            bad_number.filter(|bad| bad.position.map(|it| it.line) <= error.position.map(|it| it.line)).unwrap_or(error)
        })?;
        parser.end().map_err(|error| self.misparsed(&parser.span_error(error), &[]))?;
        match Checker::first_fault(&value) {
            Some((path, message)) => Err(self.error_at(&path, message)),
            None => Ok(value),
        }
    }

    /// As [`Source::parse`], with a further check that needs more than the file itself.
    pub fn parse_and<T: DeserializeOwned + Validate>(
        &self,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Result<T, FileError> {
        let (value, mut checker) = (self.parse()?, Checker::default());
        check(&value, &mut checker);
        checker.into_fault().map_or(Ok(value), |(path, message)| Err(self.error_at(&path, message)))
    }

    /// The names of the outermost fields, as far as the text can be made out.
    pub fn top_fields(&self) -> Vec<String> {
        top_fields(&self.text)
    }

    /// An error placed at the value that `path` leads to.
    pub fn error_at(&self, path: &[String], message: impl Display) -> FileError {
        FileError { position: locate(&self.text, path), field: path.join("."), ..FileError::new(&self.name, message) }
    }

    fn misparsed(&self, error: &ron::error::SpannedError, path: &[String]) -> FileError {
        let (start, end) = (error.span.start, error.span.end);
        // A span that covers several lines begins with the blank space before the fault.
        let place = if start.line == end.line { start } else { end };
        let line = self.text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
        let message = match &error.code {
            ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
            ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
            _ if self.text.trim().is_empty() => "the file is empty".to_owned(),
            other => format!("{other}{}", likely_cause(line, place.col)),
        };
        FileError {
            position: Some(Position { line: place.line, column: place.col }),
            field: path.join("."),
            ..FileError::new(&self.name, message)
        }
    }
}

/// A value as a file that [`Source::parse`] reads.
pub fn to_ron(value: &impl serde::Serialize) -> String {
    let layout = ron::ser::PrettyConfig::new().depth_limit(4).compact_arrays(true).new_line("\n");
    ron::ser::to_string_pretty(value, layout).expect("plain data always encodes") + "\n"
}

fn count_marks(line: &str) -> usize {
    if line.trim_start().starts_with("//") { 0 } else { line.matches([',', '(', '[', '{']).count() }
}

fn unknown(what: &str, found: &str, valid: &[&str]) -> String {
    format!("unknown {what} `{found}`{}; allowed: {}", did_you_mean(found, valid.iter().copied()), valid.join(", "))
}

/// Names the slips of typing that RON cannot take, as a clause to append.
fn likely_cause(line: &str, column: usize) -> &'static str {
    let near: Vec<char> = line.chars().skip(column.saturating_sub(4)).take(8).collect();
    let has = |marks: &str| near.iter().any(|&mark| marks.contains(mark));
    if has("“”„‘’") {
        "; use straight quotes (\"), not curly ones"
    } else if near.windows(3).any(|run| run[0].is_ascii_digit() && run[1] == ',' && run[2].is_ascii_digit()) {
        "; write decimals with a point, not a comma, and thousands with no separator"
    } else if has("\u{a0}\u{202f}\u{200b}") {
        "; there is a no-break or invisible space here, so retype it as an ordinary one"
    } else if has("−–—") {
        "; use a plain hyphen (-) as the minus sign"
    } else if has("%") {
        "; write a share as a decimal, such as 0.8, not as a percentage"
    } else if has("#") {
        "; comments start with //"
    } else {
        ""
    }
}
