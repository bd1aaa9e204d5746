//! Saying what differs between two versions of a file's values.

use serde::Serialize;
use serde_json::Value;

/// A line for each changed value, as in "units.fear.worker_flees 40 → 30".
pub fn describe_changes<T: Serialize>(old: &T, new: &T) -> Vec<String> {
    let tree = |value: &T| serde_json::to_value(value).unwrap_or_default();
    let mut lines = Vec::new();
    compare("", &tree(old), &tree(new), &mut lines);
    lines
}

fn compare(path: &str, old: &Value, new: &Value, lines: &mut Vec<String>) {
    let inner = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
    match (old, new) {
        _ if old == new => {}
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().chain(after.keys().filter(|&key| !before.contains_key(key))) {
                compare(&inner(key), &old[key], &new[key], lines);
            }
        }
        (Value::Array(before), Value::Array(after)) if before.len() == after.len() => {
            for (index, (old, new)) in before.iter().zip(after).enumerate() {
                compare(&inner(&index.to_string()), old, new, lines);
            }
        }
        (Value::Null, Value::Object(_)) => lines.push(format!("{path} added")),
        (Value::Object(_), Value::Null) => lines.push(format!("{path} removed")),
        (Value::Array(_) | Value::String(_), Value::Array(_) | Value::String(_)) => {
            lines.push(format!("{path} changed"))
        }
        _ => lines.push(format!("{path} {} → {}", spell(old), spell(new))),
    }
}

fn spell(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}
