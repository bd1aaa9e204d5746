//! A RON text with its name. This is the one place where RON is read.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::did_you_mean;
use super::position::{find, locate, top_field, top_fields};
use super::reader::{Reader, Trail};
use super::{Checker, EXTENDS, FileError, FileKind, MAX_FILE_BYTES, Position, Schema, Validate, read_limited};

/// Three bytes of RON can stand for a kilobyte of settings, so a limit on bytes alone bounds no memory.
const MOST_MARKS: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
    /// `None` for a built-in or packed file.
    pub path: Option<PathBuf>,
    /// The file that it extends, once a library has found that.
    pub parent: Option<Box<Self>>,
}

impl Source {
    pub fn new(name: impl Display, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.to_string(), text, path: None, parent: None }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let source = Self::from_bytes(path.display(), &read_limited(path, MAX_FILE_BYTES)?)?;
        Ok(Self { path: Some(path.into()), ..source })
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
        self.parse_and(|_, _| {})
    }

    /// As [`Source::parse`], with a further check that needs more than the file itself.
    pub fn parse_and<T: DeserializeOwned + Validate>(
        &self,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Result<T, FileError> {
        self.review(check).map(|(value, _)| value)
    }

    /// As [`Source::parse_and`], with the warnings about a valid file that cannot work as meant.
    pub fn review<T: DeserializeOwned + Validate>(
        &self,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Result<(T, Vec<FileError>), FileError> {
        self.review_over(&self.inherited::<T>()?, check)
    }

    /// The values that this file goes over: its parent's, which must be valid by themselves.
    pub fn inherited<T: DeserializeOwned + Validate>(&self) -> Result<Value, FileError> {
        match &self.parent {
            Some(parent) => Ok(parent.parse::<T>()?.tree()),
            None => Ok(T::base().clone()),
        }
    }

    /// The name or path of its parent, as it is written.
    pub(super) fn extends(&self) -> Result<Option<String>, FileError> {
        let unquoted =
            |_| self.error_at(&[EXTENDS.to_owned()], "give a name or a path in straight quotes, as in \"steady\"");
        let written = self.text.contains(EXTENDS).then(|| top_field(&self.text, EXTENDS)).flatten();
        written.map(|it| ron::from_str::<String>(it).map(|name| name.trim().to_owned()).map_err(unquoted)).transpose()
    }

    /// As [`Source::review`], with what the file leaves out taken from `base`.
    pub fn review_over<T: DeserializeOwned + Validate>(
        &self,
        base: &Value,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Result<(T, Vec<FileError>), FileError> {
        let (value, mut checker): (T, _) = (self.read_over(base)?, Checker::default());
        value.validate(&mut checker);
        if checker.is_clean() {
            check(&value, &mut checker);
        }
        Ok((value, self.findings(checker)?))
    }

    /// A checker's warnings, or else its fault, each placed in this file.
    pub fn findings(&self, checker: Checker) -> Result<Vec<FileError>, FileError> {
        let placed = |(path, message): (Vec<String>, String)| self.error_at(&path, message);
        Ok(checker.into_warnings().map_err(placed)?.into_iter().map(placed).collect())
    }

    /// Takes what the file leaves out from `base`, and validates nothing.
    pub fn read_over<T: DeserializeOwned + Validate>(&self, base: &Value) -> Result<T, FileError> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let mut parser = ron::Deserializer::from_str_with_options(&self.text, &options)
            .map_err(|error| self.misparsed(&error, &[]))?;
        let trail = Trail::new(self.parent.is_some());
        let value = T::deserialize(Reader::new(&mut parser, base, &trail)).map_err(|error| {
            let path = trail.path.take();
            let misparsed = || self.misparsed(&parser.span_error(error), &path);
            self.unusable_number(&T::schema(), &path).unwrap_or_else(misparsed)
        })?;
        parser.end().map_err(|error| self.misparsed(&parser.span_error(error), &[]))?;
        self.refuse_thousands(&trail.pointed.take()).map(|()| value)
    }

    /// The names of the outermost fields, as far as the text can be made out.
    pub fn top_fields(&self) -> Vec<String> {
        top_fields(&self.text)
    }

    /// What a name or path that is written in this file stands for: a path starts at the file's folder.
    pub fn resolve(&self, file_kind: FileKind, wanted: &str) -> String {
        match self.path.as_deref().and_then(Path::parent).filter(|_| file_kind.is_path(wanted)) {
            Some(folder) => folder.join(wanted).to_string_lossy().into(),
            None => wanted.to_owned(),
        }
    }

    /// An error placed at the value that `path` leads to.
    pub fn error_at(&self, path: &[String], message: impl Display) -> FileError {
        FileError { position: locate(&self.text, path), field: path.join("."), ..FileError::new(&self.name, message) }
    }

    /// How a value is written.
    pub fn spelling(&self, path: &[String]) -> Option<&str> {
        find(&self.text, path).map(|spot| &self.text[spot.span])
    }

    /// The parser says only that it could not read a number; the schema knows what is allowed.
    fn unusable_number(&self, schema: &Schema, path: &[String]) -> Option<FileError> {
        let &Schema::Number { min, max, whole } = schema.at(path)? else { return None };
        let (typed, kind) = (self.spelling(path)?, if whole { "a whole number, " } else { "" });
        Some(self.error_at(path, format!("{typed:.40} cannot be used; allowed: {kind}{min} to {max}")))
    }

    /// Where a whole number is wanted, `2.0` is 2, but `2.000` may be two thousand.
    fn refuse_thousands(&self, pointed: &[Vec<String>]) -> Result<(), FileError> {
        // Each search reads the text again.
        const MOST_SEARCHES: usize = 100;
        for path in pointed.iter().take(if self.text.contains(".000") { MOST_SEARCHES } else { 0 }) {
            if let Some(digits) = self.spelling(path).and_then(|typed| typed.strip_suffix(".000")) {
                return Err(self.error_at(path, format!("{digits}.000 is ambiguous; write {digits} or {digits}000")));
            }
        }
        Ok(())
    }

    fn misparsed(&self, error: &ron::error::SpannedError, path: &[String]) -> FileError {
        use ron::Error::*;
        let (start, end) = (error.span.start, error.span.end);
        // A span that covers several lines begins with the blank space before the fault.
        let place = if start.line == end.line { start } else { end };
        let line = self.text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
        let is_bare = matches!(
            error.code,
            ExpectedAttribute | ExpectedNamedStructLike(_) | ExpectedDifferentStructName { .. } | ExpectedStructLike
        );
        let message = match &error.code {
            NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
            NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
            MissingStructField { field, .. } => format!("`{field}` is missing"),
            _ if self.text.trim().is_empty() => "the file is empty".to_owned(),
            _ if is_bare && path.is_empty() && !self.text.contains('(') => {
                "this is not RON: a file's fields go in round brackets, and a map's drawing in quoted rows, \
                 as in (rows: [\"....\", \"....\"])"
                    .to_owned()
            }
            ExpectedAttribute => "comments start with //, not #".to_owned(),
            _ if is_bare => format!("expected fields in round brackets{}", likely_cause(line, place.col)),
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
