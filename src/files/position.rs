//! Where in a RON text a value is written. It asks the parser that reads the file, so the two always agree.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::Position;
use super::named::FieldName;

/// Where a value is written, in bytes, and the values within it, each with its field's name, its key or its index.
pub(super) struct Spot {
    pub span: Range<usize>,
    pub items: Vec<(String, Range<usize>)>,
}

/// The value at `path`. `None` if the text omits it, or does not parse.
pub(super) fn find(text: &str, path: &[String]) -> Option<Spot> {
    descend(text, path).filter(|&(_, depth)| depth == path.len()).map(|(spot, _)| spot)
}

/// The place of the value at `path`, or of as much of the path as the text spells out.
pub(super) fn locate(text: &str, path: &[String]) -> Option<Position> {
    let before = &text[..descend(text, path)?.0.span.start];
    let line = before.rsplit('\n').next()?;
    Some(Position { line: before.matches('\n').count() + 1, column: line.chars().count() + 1 })
}

/// The names of the outermost fields, up to the first that does not parse.
pub(super) fn top_fields(text: &str) -> Vec<String> {
    let mut items = Vec::new();
    read(text, &mut items);
    items.into_iter().map(|(name, _)| name).collect()
}

/// How one of the outermost fields is written, unless a fault comes before its end.
pub(super) fn top_field<'t>(text: &'t str, wanted: &str) -> Option<&'t str> {
    let mut items = Vec::new();
    read(text, &mut items);
    items.into_iter().find(|(name, _)| name == wanted).map(|(_, value)| value)
}

/// Also gives the steps that it could take.
fn descend(text: &str, path: &[String]) -> Option<(Spot, usize)> {
    let mut spot = Spot::of(text, text.trim_start_matches('\u{feff}'))?;
    for (depth, step) in path.iter().enumerate() {
        match spot.items.iter().find(|(name, _)| name == step) {
            Some((_, span)) => spot = Spot::of(text, &text[span.clone()])?,
            None => return Some((spot, depth)),
        }
    }
    Some((spot, path.len()))
}

impl Spot {
    /// `part` is a slice of `text`.
    fn of(text: &str, part: &str) -> Option<Self> {
        let span = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        };
        let mut items = Vec::new();
        let value = read(part, &mut items)?;
        Some(Self { span: span(value), items: items.into_iter().map(|(name, item)| (name, span(item))).collect() })
    }
}

/// Gives the value without the blanks and comments around it.
fn read<'t>(text: &'t str, items: &mut Vec<(String, &'t str)>) -> Option<&'t str> {
    let mut parser = ron::Deserializer::from_str(text).ok()?;
    let value = &text[text.len() - parser.remainder().len()..];
    if !value.contains(['(', '[', '{']) || value.starts_with('"') || value.starts_with("r#") {
        return Some(RawValue::from_ron(value).ok()?.trim().get_ron());
    }
    (&mut parser).deserialize_any(Children { items, has_keys: value.starts_with('{') }).ok()?;
    Some(&value[..value.len() - parser.remainder().len()])
}

struct Children<'a, 't> {
    items: &'a mut Vec<(String, &'t str)>,
    /// A table's keys are values, and a block's are bare names.
    has_keys: bool,
}

impl<'t> Visitor<'t> for Children<'_, 't> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value in brackets")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }

    fn visit_some<D: Deserializer<'t>>(self, inner: D) -> Result<(), D::Error> {
        read(<&RawValue>::deserialize(inner)?.get_ron(), self.items);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element::<&RawValue>()? {
            self.items.push((self.items.len().to_string(), item.trim().get_ron()));
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(self, mut entries: A) -> Result<(), A::Error> {
        loop {
            let name = if self.has_keys {
                let key = entries.next_key::<&RawValue>()?;
                key.map(|key| key.into_rust().unwrap_or_else(|_| key.trim().get_ron().to_owned()))
            } else {
                entries.next_key()?.map(|FieldName::Any(name)| name)
            };
            let Some(name) = name else { return Ok(()) };
            // The name counts even if its value does not parse.
            let index = self.items.len();
            self.items.push((name, ""));
            self.items[index].1 = entries.next_value::<&RawValue>()?.trim().get_ron();
        }
    }
}
