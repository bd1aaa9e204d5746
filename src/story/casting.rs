//! Reading a story's file, with the champions that it casts by name.

use std::path::Path;

use serde_json::Value;

use super::Story;
use crate::champion::{Character, Repertoire};
use crate::files::store;
use crate::files::{Checker, FileError, FileKind, Library, Source, Validate};

impl Story {
    /// `wanted` is a name or a path.
    pub fn load(library: &Library, wanted: &str) -> Result<Self, FileError> {
        Self::review(library, &library.source(FileKind::Stories, wanted)?).map(|(story, _)| story)
    }

    /// With its warnings. A path in it is looked for beside the file, and then in the working directory.
    pub fn review(library: &Library, source: &Source) -> Result<(Self, Vec<FileError>), FileError> {
        let mut story: Self = source.parse()?;
        for (index, part) in story.cast.iter_mut().enumerate().filter(|(_, part)| !part.champion.is_empty()) {
            let path = |field: &str| ["cast".to_owned(), index.to_string(), field.to_owned()];
            let wanted = source.resolve(FileKind::Champions, &part.champion);
            *part = recast(library, &wanted, part, |field| source.spelling(&path(field)).is_some())
                .map_err(|error| source.error_at(&path("champion"), error))?;
        }
        let mut checker = Checker::default();
        story.validate(&mut checker);
        for (file_kind, wanted) in [(FileKind::Maps, &mut story.map), (FileKind::Personalities, &mut story.personality)]
        {
            let beside = source.resolve(file_kind, wanted);
            if store::is_taken(Path::new(&beside)) || !store::is_taken(Path::new(wanted)) {
                *wanted = beside;
            }
        }
        Ok((story, source.findings(checker)?))
    }
}

/// A champion as it is in a match, but for the fields that its `part` gives. The part's `own` goes over the rest.
fn recast(
    library: &Library,
    wanted: &str,
    part: &Character,
    gives: impl Fn(&str) -> bool,
) -> Result<Character, FileError> {
    let mut shared = Repertoire::read(&library.source(FileKind::Rules, "repertoire")?)?;
    let champion = Character::load(library, wanted, &shared)?;
    // There is nowhere to send it on a stage, so advice goes to its other goals.
    shared.goals.iter_mut().filter(|goal| goal.on_request).for_each(|goal| goal.advised_by.clear());
    let own = part.own.over(&champion.own.over(&shared));
    let (mut tree, given) = (champion.tree(), part.tree());
    for (field, value) in tree.as_object_mut().into_iter().flatten().filter(|(field, _)| gives(field)) {
        match (value, &given[field]) {
            (Value::Object(table), Value::Object(more)) => table.extend(more.clone()),
            (value, other) => value.clone_from(other),
        }
    }
    let merged = serde_json::from_value(tree).map_err(|error| FileError::new(wanted, error))?;
    Ok(Character { own, champion: String::new(), ..merged })
}
