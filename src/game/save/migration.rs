//! Bringing what an older release stored up to today's format, as a tree of plain values.

use rmp::Marker;
use rmpv::Value;
use serde::de::DeserializeOwned;

use super::archive::encode;
use super::{Save, Snapshot, format_1};
use crate::base::Tick;
use crate::colony::Rules;
use crate::files::Validate;
use crate::game::Command;

/// From format 1 on, each leading to the next.
const MIGRATIONS: [Migration; 1] = [format_1::MIGRATION];
/// The version of the file format that this release writes.
pub const FORMAT: u32 = MIGRATIONS.len() as u32 + 1;
/// A value takes 40 bytes in the tree, and as little as one in the file.
const MOST_VALUES: u64 = 1 << 24;

type Step = fn(&mut Value) -> Result<(), String>;

pub(super) struct Migration {
    /// Leaves the snapshot within a save to `snapshot`.
    pub save: Step,
    pub snapshot: Step,
    pub command: Step,
}

/// What is stored as one packed value.
pub trait Stored: DeserializeOwned {
    fn migrate(value: &mut Value, format: u32) -> Result<(), String>;
}

fn since(format: u32) -> &'static [Migration] {
    &MIGRATIONS[format as usize - 1..]
}

impl Stored for Save {
    fn migrate(value: &mut Value, format: u32) -> Result<(), String> {
        since(format).iter().try_for_each(|migration| (migration.save)(value))?;
        Snapshot::migrate(at(value, "snapshot")?, format)
    }
}

impl Stored for Snapshot {
    fn migrate(value: &mut Value, format: u32) -> Result<(), String> {
        since(format).iter().try_for_each(|migration| (migration.snapshot)(value))?;
        at(value, "settings.rules").map(complete_rules)
    }
}

impl Stored for Vec<(Tick, Command)> {
    fn migrate(value: &mut Value, format: u32) -> Result<(), String> {
        for timed in items(value)? {
            let command = items(timed)?.get_mut(1).ok_or("a command is missing")?;
            since(format).iter().try_for_each(|migration| (migration.command)(command))?;
            at(command, "SetRules").into_iter().for_each(complete_rules);
        }
        Ok(())
    }
}

/// `plain` is MessagePack in the given format. The error says what is wrong with it.
pub fn decode<T: Stored>(plain: &[u8], format: u32) -> Result<T, String> {
    if format == FORMAT {
        return rmp_serde::from_slice(plain).map_err(|error| error.to_string());
    }
    let mut value = read_tree(plain)?;
    T::migrate(&mut value, format)?;
    decode(&encode(&value), FORMAT)
}

pub fn read_tree(plain: &[u8]) -> Result<Value, String> {
    if plain.len() as u64 > MOST_VALUES && count_values(plain) > MOST_VALUES {
        return Err(format!("it holds more than the limit of {MOST_VALUES} values"));
    }
    rmpv::decode::read_value_with_max_depth(&mut &plain[..], 100).map_err(|error| error.to_string())
}

/// As far as they can be read.
fn count_values(mut rest: &[u8]) -> u64 {
    let mut count = 0;
    while let Some(&first) = rest.first() {
        let is_read = match Marker::from_u8(first) {
            Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => rmp::decode::read_array_len(&mut rest).is_ok(),
            Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => rmp::decode::read_map_len(&mut rest).is_ok(),
            _ => rmpv::decode::read_value_ref(&mut rest).is_ok(),
        };
        count += 1;
        if !is_read || count > MOST_VALUES {
            break;
        }
    }
    count
}

/// A rule that is newer than the file has its built-in value.
fn complete_rules(rules: &mut Value) {
    fn complete(value: &mut Value, base: &serde_json::Value) {
        let (Value::Map(fields), Some(base)) = (value, base.as_object()) else { return };
        for (name, base) in base {
            match fields.iter_mut().find(|(key, _)| key.as_str() == Some(name)) {
                Some((_, value)) => complete(value, base),
                None => fields.push((name.as_str().into(), rmpv::ext::to_value(base).unwrap_or(Value::Nil))),
            }
        }
    }
    complete(rules, Rules::base());
}

pub fn fields(value: &mut Value) -> Result<&mut Vec<(Value, Value)>, String> {
    if let Value::Map(fields) = value { Ok(fields) } else { Err("a value should have fields".to_owned()) }
}

pub fn items(value: &mut Value) -> Result<&mut Vec<Value>, String> {
    if let Value::Array(items) = value { Ok(items) } else { Err("a value should be a list".to_owned()) }
}

/// `path` is dotted.
pub fn at<'a>(value: &'a mut Value, path: &str) -> Result<&'a mut Value, String> {
    path.split('.').try_fold(value, |value, name| {
        let field = fields(value)?.iter_mut().find(|(key, _)| key.as_str() == Some(name));
        field.map(|(_, value)| value).ok_or_else(|| format!("`{path}` is missing"))
    })
}

/// Removes a field, and gives its value.
pub fn take(value: &mut Value, path: &str) -> Result<Value, String> {
    let (fields, name) = match path.rsplit_once('.') {
        Some((above, name)) => (fields(at(value, above)?)?, name),
        None => (fields(value)?, path),
    };
    let index = fields.iter().position(|(key, _)| key.as_str() == Some(name));
    index.map(|index| fields.remove(index).1).ok_or_else(|| format!("`{path}` is missing"))
}

/// Renames the field at a dotted path, wherever there is one. `*` stands for all that a list or a table holds.
pub fn rename(value: &mut Value, path: &str, new: &str) {
    match (value, path.split_once('.')) {
        (Value::Array(items), Some(("*", rest))) => items.iter_mut().for_each(|item| rename(item, rest, new)),
        (Value::Map(fields), Some((name, rest))) => {
            let named = fields.iter_mut().filter(|(key, _)| name == "*" || key.as_str() == Some(name));
            named.for_each(|(_, field)| rename(field, rest, new));
        }
        (Value::Map(fields), None) => {
            fields.iter_mut().filter(|(key, _)| key.as_str() == Some(path)).for_each(|(key, _)| *key = new.into())
        }
        _ => {}
    }
}

pub fn put(value: &mut Value, name: &str, field: Value) -> Result<(), String> {
    fields(value).map(|fields| fields.push((name.into(), field)))
}

pub fn block<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Map(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
}
