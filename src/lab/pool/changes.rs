//! New values for settings, by their paths.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::colony::Rules;
use crate::files::{Checker, Validate, did_you_mean};

/// New values by path, such as `personality.units.fear.contagion`.
pub type Settings = BTreeMap<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, true or false")]
pub enum Value {
    Switch(bool),
    Number(f64),
}

impl Validate for Value {
    fn validate(&self, _: &mut Checker) {}
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// Paths start within the rules.
pub fn change_rules(rules: &mut Rules, settings: &Settings) -> Result<()> {
    if !settings.is_empty() {
        *rules = changed(serde_json::to_value(&*rules)?, settings)?;
    }
    Ok(())
}

/// `tree` is a `T` as plain values.
pub(super) fn changed<T: DeserializeOwned + Validate>(mut tree: serde_json::Value, settings: &Settings) -> Result<T> {
    for (path, &value) in settings {
        let leaf = path.split('.').try_fold(&mut tree, |node, step| {
            let names: Vec<String> = node.as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect();
            let next = match step.parse::<usize>() {
                Ok(index) if node.is_array() => node.get_mut(index),
                _ => node.get_mut(step),
            };
            let hint = || did_you_mean(step, names.iter().map(String::as_str));
            next.with_context(|| {
                format!("`{path}` has an unknown part `{step}`{}; allowed: {}", hint(), names.join(", "))
            })
        })?;
        *leaf = match value {
            Value::Switch(on) if leaf.is_boolean() => on.into(),
            Value::Number(number) if leaf.is_f64() => number.into(),
            Value::Number(number) if leaf.is_number() && number.fract() == 0.0 => (number as i64).into(),
            _ => bail!("`{path}` cannot be {value}"),
        };
    }
    let new: T = serde_path_to_error::deserialize(tree)?;
    match Checker::first_fault(&new) {
        Some((path, message)) => bail!("{}: {message}", path.join(".")),
        None => Ok(new),
    }
}
