//! A personality's values as a tree, and merging two sets of edits to one.

use serde_json::Value;

/// Fields, keys and indices, from the root.
pub type Path = Vec<String>;

pub fn within(path: &[String], step: impl ToString) -> Path {
    [path, &[step.to_string()]].concat()
}

fn pointer(path: &[String]) -> String {
    path.iter().flat_map(|step| ["/".to_owned(), step.replace('~', "~0").replace('/', "~1")]).collect()
}

pub fn get<'a>(tree: &'a Value, path: &[String]) -> Option<&'a Value> {
    tree.pointer(&pointer(path))
}

/// `None` removes. An index past a list's end appends.
pub fn put(tree: &mut Value, path: &[String], value: Option<Value>) {
    let Some((step, parent)) = path.split_last() else { return };
    match (tree.pointer_mut(&pointer(parent)), value) {
        (Some(Value::Object(entries)), Some(value)) => _ = entries.insert(step.clone(), value),
        (Some(Value::Object(entries)), None) => _ = entries.shift_remove(step),
        (Some(Value::Array(items)), value) => match (step.parse().ok().filter(|&index| index < items.len()), value) {
            (Some(index), Some(value)) => items[index] = value,
            (Some(index), None) => _ = items.remove(index),
            (None, value) => items.extend(value),
        },
        _ => {}
    }
}

/// A file cannot take away what its parent has. So each entry that `values` lacks comes back, switched off or at 0.
pub fn restore_switched_off(parent: &Value, values: &mut Value) {
    let (Value::Object(inherited), Value::Object(own)) = (parent, values) else { return };
    for (key, entry) in inherited {
        match own.get_mut(key) {
            Some(value) => restore_switched_off(entry, value),
            None if entry.is_object() => own.entry(key).or_insert(entry.clone())["enabled"] = false.into(),
            None => _ = own.insert(key.clone(), 0.0.into()),
        }
    }
}

/// Brings into `mine` what `theirs` changed from `base`, and gives the paths that both changed, where `mine` stays.
pub fn merge(base: &Value, mine: &mut Value, theirs: &Value) -> Vec<Path> {
    let (mut clashes, mut paths) = (Vec::new(), vec![Path::new()]);
    while let Some(path) = paths.pop() {
        match (get(base, &path), get(mine, &path), get(theirs, &path)) {
            (old, own, new) if old == new || own == new => {}
            (Some(Value::Object(old)), Some(Value::Object(_)), Some(Value::Object(new))) => {
                let added = new.keys().filter(|&key| !old.contains_key(key));
                paths.extend(old.keys().chain(added).map(|key| within(&path, key)));
            }
            (old, own, new) if old == own => put(mine, &path, new.cloned()),
            // Once a list's length has changed, an index no longer names the same item.
            (Some(Value::Array(old)), Some(Value::Array(own)), Some(Value::Array(new)))
                if old.len() == own.len() && old.len() == new.len() =>
            {
                paths.extend((0..old.len()).map(|index| within(&path, index)));
            }
            _ => clashes.push(path),
        }
    }
    clashes
}
