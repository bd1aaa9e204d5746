//! Changing values in a RON text, and leaving its comments and layout as the user had them.
//!
//! Each function gives `None` if the text does not parse, or the path does not fit the schema.

use std::ops::Range;

use serde_json::Value;

use super::position::{Spot, find};
use super::{EXTENDS, Schema};

const INDENT: &str = "    ";
/// A value that is longer than this, with its indent, is broken into lines.
const WIDEST: usize = 150;

/// Turns a text that reads as `old` into one that reads as `new`, writing only what differs.
pub fn rewrite(text: &str, schema: &Schema, old: &Value, new: &Value) -> Option<String> {
    rewrite_at(text.to_owned(), schema, &[], old, new)
}

fn rewrite_at(mut text: String, root: &Schema, path: &[String], old: &Value, new: &Value) -> Option<String> {
    let inner = |step: &dyn ToString| [path, &[step.to_string()]].concat();
    match (old, new) {
        _ if old == new => {}
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().filter(|&key| !after.contains_key(key)) {
                text = remove(&text, &inner(key))?;
            }
            for (key, value) in after {
                text = rewrite_at(text, root, &inner(key), &old[key], value)?;
            }
        }
        // In one pass, since a map has thousands of rows.
        (Value::Array(before), Value::Array(after))
            if before.len() == after.len()
                && after.iter().all(Value::is_string)
                && let Some(list) = find(&text, path) =>
        {
            let (item, mut end, mut parts) = (root.at(&inner(&0))?, 0, String::new());
            for ((_, span), (_, new)) in
                list.items.iter().zip(before.iter().zip(after)).filter(|(_, (old, new))| old != new)
            {
                parts += &text[std::mem::replace(&mut end, span.end)..span.start];
                parts += &spell(new, item);
            }
            text = parts + &text[end..];
        }
        // A list that the text omits has its default items, so it must be written whole.
        (Value::Array(before), Value::Array(after)) if root.at(&inner(&0)).is_some() && find(&text, path).is_some() => {
            let mut kept: Vec<&Value> = before.iter().collect();
            while kept.len() > after.len() {
                let index = kept.iter().position(|item| !after.contains(item)).unwrap_or(kept.len() - 1);
                kept.remove(index);
                text = remove(&text, &inner(&index))?;
            }
            for (index, item) in after.iter().enumerate() {
                text = rewrite_at(text, root, &inner(&index), kept.get(index).unwrap_or(&&Value::Null), item)?;
            }
        }
        _ => text = set(&text, root, path, new)?,
    }
    Some(text)
}

/// A new file that extends `parent`, whose values are `old`, and so reads as `new`.
pub fn heir(parent: &str, schema: &Schema, old: &Value, new: &Value) -> String {
    let fields = differences(schema, old, new, 0).into_iter().map(|field| format!("{INDENT}{field},\n"));
    format!("(\n{INDENT}{EXTENDS}: {},\n{})\n", quoted(parent), fields.collect::<String>())
}

/// Each field or entry that differs, with only what differs within it. An outermost block gets a line for each.
fn differences(schema: &Schema, old: &Value, new: &Value, depth: usize) -> Vec<String> {
    let changed = new.as_object().into_iter().flatten().filter(|&(key, value)| old[key] != *value);
    let written = changed.map(|(key, value)| {
        let inner = schema.at(std::slice::from_ref(key)).unwrap_or(&Schema::Other);
        let parts = if old[key].is_object() { differences(inner, &old[key], value, depth + 1) } else { Vec::new() };
        let value = match parts.len() {
            0 => spell(value, inner),
            2.. if depth == 0 => {
                let lines: String = parts.iter().map(|part| format!("\n{INDENT}{INDENT}{part},")).collect();
                brackets(inner).join(&format!("{lines}\n{INDENT}"))
            }
            _ => brackets(inner).join(&parts.join(", ")),
        };
        format!("{}: {value}", if matches!(schema, Schema::Table(_)) { quoted(key) } else { key.clone() })
    });
    written.collect()
}

/// Adds the value, and its parents, if the text omits them. A list grows at the index past its end.
pub fn set(text: &str, root: &Schema, path: &[String], value: &Value) -> Option<String> {
    let schema = root.at(path)?;
    let text = match find(text, path) {
        Some(_) => text.to_owned(),
        None => add(text, root, path)?,
    };
    let span = find(&text, path)?.span;
    let written = lay_out(value, schema, indent_at(&text, span.start), line_end(&text), true);
    Some(splice(&text, span, &written))
}

/// On one line if it fits, but that an `is_outermost` list of blocks always has a line for each.
fn lay_out(value: &Value, schema: &Schema, indent: &str, end: &str, is_outermost: bool) -> String {
    let (line, deeper) = (spell(value, schema), format!("{indent}{INDENT}"));
    let has_blocks = matches!(schema, Schema::List(item) if matches!(**item, Schema::Block(_)));
    if indent.len() + line.len() <= WIDEST && !(is_outermost && has_blocks && line != "[]") {
        return line;
    }
    let inner = |step: &str, value| {
        lay_out(value, schema.at(&[step.to_owned()]).unwrap_or(&Schema::Other), &deeper, end, false)
    };
    let parts: Vec<String> = match (value, schema) {
        (Value::Array(items), _) => items.iter().map(|item| inner("0", item)).collect(),
        (Value::Object(fields), Schema::Block(_)) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given.map(|(name, value)| format!("{name}: {}", inner(name, value))).collect()
        }
        _ => return line,
    };
    let lines: String = parts.iter().map(|part| format!("{deeper}{part},{end}")).collect();
    brackets(schema).join(&format!("{end}{lines}{indent}"))
}

/// Takes out a field, an entry or an item. A comment after it on its own line goes with it.
pub fn remove(text: &str, path: &[String]) -> Option<String> {
    let (step, parent) = path.split_last()?;
    let parent = find(text, parent)?;
    let index = parent.items.iter().position(|(name, _)| name == step)?;
    let previous = index.checked_sub(1).map(|index| parent.items[index].1.end);
    let start = skip_blanks(text, previous.map_or(parent.inside(text)?.start, |end| past_comma(text, end)));
    let value_end = parent.items[index].1.end;
    let end = past_comma(text, value_end);
    let rest = text[end..].split_inclusive('\n').next().unwrap_or_default();
    let cut = if starts_line(text, start) && (rest.trim().is_empty() || rest.trim_start().starts_with("//")) {
        line_start(text, start)..end + rest.len()
    } else if let Some(previous) = previous.filter(|&from| end == value_end && text[from..start].trim() == ",") {
        previous..end
    } else {
        start..end + rest.len() - rest.trim_start_matches(' ').len()
    };
    Some(splice(text, cut, ""))
}

/// Puts empty brackets at a path that the text omits.
fn add(text: &str, root: &Schema, path: &[String]) -> Option<String> {
    let (step, above) = path.split_last()?;
    let Some(parent) = find(text, above) else { return add(&add(text, root, above)?, root, path) };
    let schema = root.at(path)?;
    let empty = brackets(schema).concat();
    let entry = match root.at(above)? {
        Schema::Table(_) => format!("{}: {empty}", quoted(step)),
        Schema::List(_) => (step.parse() == Ok(parent.items.len())).then_some(empty)?,
        _ => format!("{step}: {empty}"),
    };
    let (inside, end) = (parent.inside(text)?, line_end(text));
    let last = parent.items.last().map(|(_, span)| span);
    let outer = indent_at(text, inside.end);
    if starts_line(text, inside.end) {
        let sibling = parent.items.first().map(|(_, span)| indent_at(text, span.start));
        let indent = sibling.filter(|it| it.len() > outer.len()).map_or(format!("{outer}{INDENT}"), str::to_owned);
        let at = line_start(text, inside.end);
        let longer = splice(text, at..at, &format!("{indent}{entry},{end}"));
        return Some(match last.filter(|last| past_comma(text, last.end) == last.end) {
            Some(last) => splice(&longer, last.end..last.end, ","),
            None => longer,
        });
    }
    let (at, written) = match last {
        Some(last) => (last.end, format!(", {entry}")),
        None if matches!(schema, Schema::Block(_) | Schema::Table(_)) => {
            (inside.end, format!("{end}{outer}{INDENT}{entry},{end}{outer}"))
        }
        None => (inside.end, entry),
    };
    Some(splice(text, at..at, &written))
}

impl Spot {
    /// Between its brackets.
    fn inside(&self, text: &str) -> Option<Range<usize>> {
        Some(self.span.start + text[self.span.clone()].find(['(', '[', '{'])? + 1..self.span.end - 1)
    }
}

fn brackets(schema: &Schema) -> [&'static str; 2] {
    match schema {
        Schema::Table(_) => ["{", "}"],
        // Lists of numbers are arrays of a fixed length, which RON writes as tuples.
        Schema::List(item) if !matches!(**item, Schema::Number { .. }) => ["[", "]"],
        _ => ["(", ")"],
    }
}

/// A value as RON, on one line.
pub fn spell(value: &Value, schema: &Schema) -> String {
    let inner = |step: &str, value| spell(value, schema.at(&[step.to_owned()]).unwrap_or(&Schema::Other));
    let parts: Vec<String> = match (value, schema) {
        (Value::Null, _) => return "None".to_owned(),
        (Value::Bool(on), _) => return on.to_string(),
        (Value::Number(number), _) => return number.as_f64().unwrap_or_default().to_string(),
        (Value::String(name), Schema::Choice(_)) => return name.clone(),
        (Value::String(text), _) => return quoted(text),
        (Value::Array(items), _) => items.iter().map(|item| inner("0", item)).collect(),
        (Value::Object(entries), Schema::Table(_)) => {
            entries.iter().map(|(key, value)| format!("{}: {}", quoted(key), inner(key, value))).collect()
        }
        (Value::Object(fields), _) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given.map(|(name, value)| format!("{name}: {}", inner(name, value))).collect()
        }
    };
    brackets(schema).join(&parts.join(", "))
}

fn quoted(text: &str) -> String {
    // RON's own writer would escape every apostrophe.
    format!("{text:?}")
}

fn splice(text: &str, cut: Range<usize>, new: &str) -> String {
    [&text[..cut.start], new, &text[cut.end..]].concat()
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn starts_line(text: &str, at: usize) -> bool {
    text[line_start(text, at)..at].trim().is_empty()
}

fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..at];
    &line[..line.len() - line.trim_start().len()]
}

/// Past the comma that follows a value, if one does.
fn past_comma(text: &str, value_end: usize) -> usize {
    let next = skip_blanks(text, value_end);
    if text[next..].starts_with(',') { next + 1 } else { value_end }
}

/// Past white space and comments, of which the block kind can nest.
fn skip_blanks(text: &str, mut at: usize) -> usize {
    let mut depth = 0;
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        if rest.starts_with("/*") {
            (at, depth) = (at + 2, depth + 1);
        } else if depth > 0 && rest.starts_with("*/") {
            (at, depth) = (at + 2, depth - 1);
        } else if depth == 0 && rest.starts_with("//") {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if depth > 0 || next.is_whitespace() {
            at += next.len_utf8();
        } else {
            break;
        }
    }
    at
}
