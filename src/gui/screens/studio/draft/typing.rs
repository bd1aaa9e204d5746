//! A draft as text: what has been typed, and the values that follow from it.

use serde_json::{Value, json};

use super::{Draft, KIND, tree};
use crate::files::{FileError, Source, Validate, edit, to_ron};
use crate::game::Personality;

/// The last text that was typed and valid. It takes the place of the file's, so its comments are saved.
pub(super) struct Typed {
    pub text: String,
    pub parent: Option<Box<Source>>,
    values: Value,
}

/// A later text, which has an error.
pub(super) struct Mistyped {
    text: String,
    error: FileError,
    /// The draft's values when the text last held them.
    since: Value,
}

impl Draft {
    /// What the text view shows: what was typed, with any later change to a value written into it.
    pub fn as_text(&self) -> String {
        let text = self.mistyped.as_ref().map(|it| it.text.clone()).or_else(|| self.rewritten(&self.values));
        Source::new("", &text.or_else(|| self.checked.as_ref().ok().map(to_ron)).unwrap_or_else(|| self.text.clone()))
            .text
    }

    pub fn fault_in_text(&self) -> Option<&FileError> {
        self.mistyped.as_ref().map(|it| &it.error)
    }

    /// `None` if the error is in a parent.
    pub fn faulty_line(&self) -> Option<usize> {
        Some(self.fault_in_text().filter(|it| it.file == self.file_name())?.position?.line)
    }

    fn file_name(&self) -> String {
        if KIND.is_path(&self.name) { self.name.clone() } else { format!("{}.ron", self.name) }
    }

    /// A text with an error is kept as it is, and changes no value.
    pub fn type_text(&mut self, text: String) {
        let read = Source::from_bytes(self.file_name(), text.as_bytes()).and_then(|source| {
            let source = self.library.inherit(KIND, Source { path: self.library.path(KIND, &self.name)?, ..source })?;
            Ok((json!(source.parse::<Personality>()?), source.parent))
        });
        let since = self.mistyped.take().map_or_else(|| self.values.clone(), |it| it.since);
        match read {
            Ok((values, parent)) => {
                // What was changed on another page meanwhile stays, unless the text changes it too.
                let mut merged = values.clone();
                tree::merge(&since, &mut merged, &self.values);
                self.change(Some(&["text".to_owned()]), |own| *own = merged);
                let is_new = text != Source::new("", &self.text).text;
                let text = if self.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
                self.typed = is_new.then_some(Typed { text, parent, values });
            }
            Err(error) => self.mistyped = Some(Mistyped { text, error, since }),
        }
        self.is_overtaken &= self.has_typing();
    }

    pub(super) fn has_typing(&self) -> bool {
        self.typed.is_some() || self.mistyped.is_some()
    }

    pub(super) fn drop_typing(&mut self) {
        (self.typed, self.mistyped, self.is_overtaken) = (None, None, false);
    }

    /// Whether something else has saved the file since the typing began, so that one text must give way.
    pub fn is_overtaken(&self) -> bool {
        self.is_overtaken
    }

    /// The changed values stay either way.
    pub fn choose_text(&mut self, keeps_mine: bool) {
        self.is_overtaken = false;
        if !keeps_mine {
            self.drop_typing();
        }
    }

    /// It is read back first, so that a file is never left saying something else.
    pub(super) fn text_with(&self, values: &Value) -> Result<String, String> {
        self.personality()?;
        let parent = self.typed.as_ref().map_or(&self.parent, |it| &it.parent);
        let reads_back = |text: &String| {
            Source { parent: parent.clone(), ..Source::new("", text) }
                .parse::<Personality>()
                .is_ok_and(|it| json!(it) == *values)
        };
        let text = self.rewritten(values).filter(reads_back);
        text.ok_or_else(|| "this change does not fit the way the file is written; make it under Text".to_owned())
    }

    fn rewritten(&self, values: &Value) -> Option<String> {
        let (text, old) = self.typed.as_ref().map_or((&self.text, &self.saved), |it| (&it.text, &it.values));
        if old == values { Some(text.clone()) } else { edit::rewrite(text, &Personality::schema(), old, values) }
    }
}
