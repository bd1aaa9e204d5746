//! A personality being edited, and its dealings with a file that a text editor may be changing too.

#[cfg(test)]
mod tests;
pub mod tree;
mod typing;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::tree::Path;
use self::typing::{Mistyped, Typed};
use crate::files::{
    Checker, FileError, FileKind, Library, MAX_FILE_BYTES, Schema, Source, Validate, Watch, describe_changes, edit,
    read_limited, reserved_on_windows, store, write_atomically,
};
use crate::game::{Personality, Trait};
use crate::gui::widgets::words::capitalised;

const KIND: FileKind = FileKind::Personalities;
const MOST_UNDOS: usize = 200;
const LONGEST_FILE_NAME: usize = 40;

pub struct Draft {
    /// What the library knows the file by: a name or a path.
    name: String,
    library: Library,
    watch: Watch,
    /// The last good version of the file, byte for byte, and its values.
    text: String,
    parent: Option<Box<Source>>,
    saved: Value,
    values: Value,
    checked: Result<Personality, String>,
    history: Vec<Value>,
    /// Further changes here belong to the same step of the history.
    gesture: Option<Path>,
    /// Changed both here and in the file.
    clashes: Vec<Path>,
    broken: Option<FileError>,
    typed: Option<Typed>,
    mistyped: Option<Mistyped>,
    is_overtaken: bool,
}

/// A draft's unsaved changes, as they are kept between runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    from: Value,
    to: Value,
    /// If it was typed in.
    #[serde(default)]
    text: Option<String>,
}

/// The file's text, with its line ends and byte-order mark, its parent, and its values.
fn read(library: &Library, watch: &mut Watch) -> Result<(String, Option<Box<Source>>, Value), FileError> {
    let mut source = watch.read(library)?;
    let mut text = source.text.clone();
    if let Some(path) = source.path.clone() {
        let bytes = read_limited(&path, MAX_FILE_BYTES)?;
        text = String::from_utf8_lossy(&bytes).into_owned();
        source = library
            .inherit(KIND, Source { path: Some(path.clone()), ..Source::from_bytes(path.display(), &bytes)? })?;
    }
    let values = json!(source.parse::<Personality>()?);
    Ok((text, source.parent, values))
}

/// Also fills in defaults and rounds numbers as a file's would be.
fn check(values: &mut Value) -> Result<Personality, String> {
    let personality = Personality::deserialize(&*values).map_err(|error| error.to_string())?;
    *values = json!(personality);
    match Checker::first_fault(&personality) {
        Some((path, message)) => Err(format!("{}: {message}", path.join("."))),
        None => Ok(personality),
    }
}

impl Draft {
    pub fn open(library: &Library, name: &str) -> Result<Self, FileError> {
        let mut watch = Watch::new(library, KIND, name);
        let (text, parent, mut saved) = read(library, &mut watch)?;
        Ok(Self {
            name: name.to_owned(),
            library: library.clone(),
            watch,
            text,
            parent,
            checked: check(&mut saved),
            values: saved.clone(),
            saved,
            history: Vec::new(),
            gesture: None,
            clashes: Vec::new(),
            broken: None,
            typed: None,
            mistyped: None,
            is_overtaken: false,
        })
    }

    pub fn values(&self) -> &Value {
        &self.values
    }

    pub fn saved(&self) -> &Value {
        &self.saved
    }

    /// Or what is wrong with it.
    pub fn personality(&self) -> Result<&Personality, &String> {
        self.checked.as_ref()
    }

    pub fn is_changed(&self) -> bool {
        self.values != self.saved || self.has_typing()
    }

    pub fn changes(&self) -> Vec<String> {
        let changes = describe_changes(&self.saved, &self.values);
        if changes.is_empty() && self.has_typing() { vec!["The text".to_owned()] } else { changes }
    }

    pub fn unsaved(&self) -> Option<Changes> {
        let text = self.has_typing().then(|| self.as_text());
        self.is_changed().then(|| Changes { from: self.saved.clone(), to: self.values.clone(), text })
    }

    /// Takes up an earlier run's changes, over whatever the file has come to hold since.
    pub fn resume(&mut self, Changes { from, mut to, text }: Changes) {
        text.into_iter().for_each(|text| self.type_text(text));
        self.is_overtaken = self.has_typing() && from != self.saved;
        self.clashes = tree::merge(&from, &mut to, &self.saved);
        self.change(None, |values| *values = to);
    }

    pub fn broken(&self) -> Option<&FileError> {
        self.broken.as_ref()
    }

    pub fn clash(&self) -> Option<&Path> {
        self.clashes.first()
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn is_built_in(&self) -> bool {
        self.library.path(KIND, &self.name) == Ok(None)
    }

    /// Whether it would be valid with this value.
    pub fn would_take(&self, path: &[String], value: Value) -> bool {
        let mut values = self.values.clone();
        tree::put(&mut values, path, Some(value));
        check(&mut values).is_ok()
    }

    /// Until [`Self::end_gesture`], changes to one value are one step to undo.
    pub fn set(&mut self, path: &[String], value: Value) {
        self.change(Some(path), |values| tree::put(values, path, Some(value)));
    }

    /// A drag of one trait is one step to undo.
    pub fn set_trait(&mut self, it: Trait, level: f64) {
        self.change(Some(&[it.name.to_owned()]), |values| it.set(values, level));
    }

    /// What in it cannot work as meant.
    pub fn warnings(&self) -> Vec<String> {
        let mut checker = Checker::default();
        self.checked.iter().for_each(|personality| personality.validate(&mut checker));
        checker
            .into_warnings()
            .unwrap_or_default()
            .into_iter()
            .map(|(path, message)| format!("{}: {message}", path.join(".")))
            .collect()
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Adds a list's item or a table's entry, with default values.
    pub fn add(&mut self, path: &[String]) {
        let root = Personality::schema();
        let fresh = |schema: &Schema| match schema {
            Schema::Choice(choices) => choices.first().map(|(name, _)| json!(name)),
            Schema::Text => Some(json!("")),
            _ => None,
        };
        let item = match root.at(path) {
            Some(Schema::Number { .. }) => Some(json!(10)),
            Some(Schema::Block(_)) if path.get(1).is_some_and(|field| field == "emotions") => Some(json!({})),
            // A trigger must give its first choice: its source or its effect.
            Some(Schema::Block(fields)) => {
                Some(fields.iter().filter_map(|it| Some((it.name, fresh(&it.schema)?))).take(1).collect())
            }
            other => other.and_then(fresh),
        };
        self.change(None, |values| tree::put(values, path, item));
    }

    pub fn remove(&mut self, path: &[String]) {
        // What is standard or inherited is there even when the file omits it.
        let inherited = self.parent.as_ref().and_then(|parent| parent.parse::<Personality>().ok()).unwrap_or_default();
        self.change(None, |values| {
            tree::put(values, path, None);
            tree::restore_switched_off(&json!(inherited), values);
        });
    }

    /// Takes the values that a match is playing with.
    pub fn adopt(&mut self, personality: &Personality) {
        self.change(None, |values| *values = json!(personality));
    }

    /// The values' part can be undone.
    pub fn revert(&mut self) {
        self.drop_typing();
        let saved = self.saved.clone();
        self.change(None, |values| *values = saved);
    }

    pub fn undo(&mut self) {
        if let Some(values) = self.history.pop() {
            (self.values, self.gesture) = (values, None);
            self.settle();
        }
    }

    /// Decides the first clash.
    pub fn resolve(&mut self, keeps_mine: bool) {
        let Some(path) = self.clash().cloned() else { return };
        self.clashes.remove(0);
        if !keeps_mine {
            let theirs = tree::get(&self.saved, &path).cloned();
            self.change(None, |values| tree::put(values, &path, theirs));
        }
    }

    fn change(&mut self, gesture: Option<&[String]>, edit: impl FnOnce(&mut Value)) {
        let before = self.values.clone();
        edit(&mut self.values);
        self.settle();
        if self.values != before {
            if gesture.is_none() || gesture != self.gesture.as_deref() {
                self.history.push(before);
                self.history.drain(..self.history.len().saturating_sub(MOST_UNDOS));
            }
            self.gesture = gesture.map(<[String]>::to_vec);
        }
    }

    fn settle(&mut self) {
        self.checked = check(&mut self.values);
        self.clashes.retain(|path| tree::get(&self.values, path) != tree::get(&self.saved, path));
    }

    /// Call it a few times a second. True if the file was saved by something else.
    pub fn poll(&mut self) -> bool {
        self.watch.poll(&self.library).is_some() && self.read_again()
    }

    fn read_again(&mut self) -> bool {
        let read = read(&self.library, &mut self.watch);
        self.broken = read.as_ref().err().cloned();
        let Some((text, parent, theirs)) = read.ok().filter(|it| (&it.0, &it.1) != (&self.text, &self.parent)) else {
            return false;
        };
        for path in tree::merge(&self.saved, &mut self.values, &theirs) {
            if !self.clashes.contains(&path) {
                self.clashes.push(path);
            }
        }
        // Undo is for the studio's edits, so it must not take back the editor's.
        for earlier in &mut self.history {
            for path in tree::merge(&self.saved, earlier, &theirs) {
                tree::put(earlier, &path, tree::get(&theirs, &path).cloned());
            }
        }
        (self.text, self.parent, self.saved) = (text, parent, theirs);
        self.is_overtaken = self.has_typing();
        self.settle();
        true
    }

    /// A broken file is replaced only on request, by its last good text with the draft's values.
    pub fn save(&mut self, replaces_broken: bool) -> Result<PathBuf, String> {
        self.read_again();
        if self.broken.is_some() && !replaces_broken {
            return Err("the file on disk is broken".to_owned());
        } else if self.mistyped.is_some() {
            return Err("the text has an error".to_owned());
        } else if self.is_overtaken {
            return Err("the file has other edits to its text".to_owned());
        } else if let Some(path) = self.clash() {
            return Err(format!("the file has another value for {}", path.join(".")));
        }
        let path = self.library.path(KIND, &self.name).map_err(|error| error.to_string())?;
        let path = path.map_or_else(|| self.new_path(&self.name), Ok)?;
        let text = self.text_with(&self.values)?;
        write_atomically(&path, text.as_bytes()).map_err(|error| error.to_string())?;
        (self.text, self.saved, self.broken) = (text, self.values.clone(), None);
        self.typed.take().into_iter().for_each(|typed| self.parent = typed.parent);
        Ok(path)
    }

    /// Writes a new personality that extends this one, leaves this one's file alone, and gives the new one's name.
    pub fn save_as(&mut self, title: &str, about: &str) -> Result<String, String> {
        self.read_again();
        let name = file_name(title)?;
        if self.mistyped.is_some() {
            return Err("the text has an error".to_owned());
        }
        let path = self.new_path(&name)?;
        if self.library.names(KIND).contains(&name) || store::is_taken(&path) {
            return Err(format!("there is already a personality called {name}"));
        }
        let mut values = self.values.clone();
        // The lobby would otherwise have two of one name.
        if values["name"] == self.saved["name"] {
            values["name"] = json!(capitalised(title.trim()));
        }
        // The old description is of another character.
        if !about.trim().is_empty() {
            values["about"] = json!(about.trim());
        } else if values["about"] == self.saved["about"] {
            values["about"] = json!(format!("Made from {}.", self.saved["name"].as_str().unwrap_or(&self.name)));
        }
        self.personality()?;
        tree::restore_switched_off(&self.saved, &mut values);
        let parent = store::absolute(&self.name).ok().filter(|_| KIND.is_path(&self.name));
        let text = edit::heir(
            parent.as_deref().and_then(|it| it.to_str()).unwrap_or(&self.name),
            &Personality::schema(),
            &self.saved,
            &values,
        );
        let heir =
            self.library.inherit(KIND, Source::new(&name, &text)).and_then(|source| source.parse::<Personality>());
        if json!(heir.map_err(|error| error.to_string())?) != values {
            return Err("these values cannot be written as changes to this personality".to_owned());
        }
        write_atomically(&path, text.as_bytes()).map_err(|error| error.to_string())?;
        Ok(name)
    }

    /// Under a name that nothing there has. Gives its new path.
    pub fn move_file_to(&self, folder: &std::path::Path) -> anyhow::Result<PathBuf> {
        let path = self.library.path(KIND, &self.name)?.ok_or(anyhow::anyhow!("it is built in"))?;
        let moved = store::free_path(folder, &path.file_stem().unwrap_or_default().to_string_lossy(), "ron");
        write_atomically(&moved, &read_limited(&path, MAX_FILE_BYTES)?)?;
        store::remove(&path)?;
        Ok(moved)
    }

    fn new_path(&self, name: &str) -> Result<PathBuf, String> {
        let folder = self.library.folder().ok_or("there is no data folder")?;
        Ok(folder.join(KIND.folder()).join(format!("{}.ron", name.to_lowercase())))
    }
}

/// One that is safe on every system, and on a command line.
fn file_name(title: &str) -> Result<String, String> {
    let name = title.trim().to_lowercase().replace(' ', "_");
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    if !is_plain || name.chars().count() > LONGEST_FILE_NAME {
        Err(format!("a name has up to {LONGEST_FILE_NAME} letters, digits, spaces and hyphens"))
    } else {
        reserved_on_windows(&name).map_or(Ok(name), Err)
    }
}
