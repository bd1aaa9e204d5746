//! Telling what kind a file is, and reading it as the game would.

use std::path::Path;

use anyhow::Result;
use serde::de::DeserializeOwned;

use crate::base::IN_BROWSER;
use crate::champion::{Character, Repertoire};
use crate::colony::Rules;
use crate::commander::Doctrine;
use crate::commander::emotions::Phrasebook;
use crate::files::{EXTENDS, FileError, FileKind, Library, Schema, Source, Validate, near_miss};
use crate::game::scenario::ScenarioFile;
use crate::game::{Campaign, Match, Personality, Playback, Replay, Scenario};
use crate::lab::evolution::{Evolution, EvolutionConfig};
use crate::lab::experiment::{Design, Experiment};
use crate::lab::pool::StudyFiles;
use crate::lab::{Ratings, Script};
use crate::language::Templates;
use crate::map::{self, Map};
use crate::runtime::{Greetings, OrderFile, Record};
use crate::story::{Story, StoryRunner};

pub const ENDINGS: [&str; 5] = [".ron", ".map", ".map.gz", ".save", ".replay"];

/// A valid file's warnings, or else its first fault.
type Review = Result<Vec<FileError>, FileError>;

/// A kind of RON file.
struct Kind {
    noun: &'static str,
    /// A file with this name, or in a folder with it, is of this kind.
    name: &'static str,
    fields: fn() -> Vec<&'static str>,
    review: fn(&Source, &Library) -> Review,
}

/// Of those that fit a file equally, the first is taken.
const KINDS: [Kind; 18] = [
    Kind {
        noun: "personality",
        name: "personalities",
        fields: fields::<Personality>,
        review: |source, library| {
            let source = library.inherit(FileKind::Personalities, source.clone())?;
            Personality::review(&source, &library.names(FileKind::Champions)).map(|(_, warnings)| warnings)
        },
    },
    Kind {
        noun: "commander",
        name: "commanders",
        fields: fields::<Doctrine>,
        review: |source, library| review::<Doctrine>(&library.inherit(FileKind::Commanders, source.clone())?, library),
    },
    Kind {
        noun: "map",
        name: "maps",
        fields: || map::FIELDS.to_vec(),
        review: |source, _| map::refuse_faults(&Map::from_source(source)?, &source.name).map(|()| Vec::new()),
    },
    Kind {
        noun: "experiment",
        name: "experiments",
        fields: fields::<Design>,
        review: |source, library| review_study(source, library, Experiment::read),
    },
    Kind {
        noun: "evolution",
        name: "evolutions",
        fields: fields::<EvolutionConfig>,
        review: |source, library| review_study(source, library, Evolution::read),
    },
    Kind { noun: "ratings file", name: "ratings", fields: fields::<Ratings>, review: review::<Ratings> },
    Kind { noun: "probe script", name: "probes", fields: || Script::FIELDS.to_vec(), review: review::<Script> },
    Kind {
        noun: "rules file",
        name: "rules",
        fields: fields::<Rules>,
        review: |source, library| review::<Rules>(&library.inherit(FileKind::Rules, source.clone())?, library),
    },
    Kind { noun: "chat file", name: "chat", fields: fields::<Phrasebook>, review: review::<Phrasebook> },
    Kind {
        noun: "story",
        name: "stories",
        fields: fields::<Story>,
        review: |source, library| {
            let (story, warnings) = Story::review(library, source)?;
            staged(source, StoryRunner::new(library, story, 1)).and(Ok(warnings))
        },
    },
    Kind {
        noun: "champion",
        name: "champions",
        fields: fields::<Character>,
        review: |source, library| {
            Character::review(
                &library.inherit(FileKind::Champions, source.clone())?,
                &Repertoire::read(&library.source(FileKind::Rules, "repertoire")?)?,
            )
            .map(|(_, warnings)| warnings)
        },
    },
    Kind {
        noun: "repertoire",
        name: "repertoire",
        fields: fields::<Repertoire>,
        review: |source, _| source.review(Repertoire::check_alone).map(|(_, warnings)| warnings),
    },
    Kind {
        noun: "scenario",
        name: "scenarios",
        fields: fields::<ScenarioFile>,
        review: |source, library| Scenario::read(library, source).map(|(_, warnings)| warnings),
    },
    Kind { noun: "advice file", name: "advice", fields: fields::<Templates>, review: review::<Templates> },
    Kind {
        noun: "campaign",
        name: "campaign",
        fields: fields::<Campaign>,
        review: |source, library| Campaign::review(library, source),
    },
    Kind { noun: "greetings file", name: "greetings", fields: fields::<Greetings>, review: review::<Greetings> },
    Kind { noun: "record", name: "record", fields: fields::<Record>, review: review::<Record> },
    Kind { noun: "orders file", name: "orders", fields: fields::<OrderFile>, review: review::<OrderFile> },
];

pub fn ending(path: &Path) -> Option<&'static str> {
    let name = path.to_string_lossy().to_lowercase();
    ENDINGS.into_iter().find(|ending| name.ends_with(ending))
}

/// Gives its kind's noun, and its warnings.
pub fn check_file(path: &Path, library: &Library) -> Result<(&'static str, Vec<FileError>), FileError> {
    match ending(path) {
        Some(".save") => return Match::load(path).map(|_| ("save", Vec::new())),
        Some(".replay") => {
            let replay = Replay::open(path)?;
            let cut_off = FileError::new(path.display(), "the recording was cut off, so it plays to its last snapshot");
            let warnings = replay.is_cut_off().then_some(cut_off).into_iter().collect();
            return Playback::new(replay).map(|_| ("replay", warnings));
        }
        Some(".map" | ".map.gz") => {
            let loaded = map::load(&Library::BUILT_IN, &path.to_string_lossy())?;
            return map::refuse_faults(&loaded.map, path.display()).map(|()| ("Globulation 2 map", Vec::new()));
        }
        _ => {}
    }
    let source = Source::read(path)?;
    // A file in a data folder is checked beside the other files there.
    let file_kind =
        FileKind::ALL.into_iter().find(|file_kind| path.parent().is_some_and(|it| it.ends_with(file_kind.folder())));
    let data = file_kind.and_then(|file_kind| path.ancestors().nth(file_kind.folder().split('/').count() + 1));
    let own_library = data.and_then(|folder| Library::open(Some(Path::new(".").join(folder))).ok());
    if let Some((file_kind, library)) = file_kind.zip(own_library.as_ref())
        && let Some(name) = file_kind.name_of(path)
    {
        library.path(file_kind, &name)?;
    }
    let library = own_library.as_ref().unwrap_or(library);
    let kind = kind_of(path, &source, library);
    (kind.review)(&source, library).map(|warnings| (kind.noun, warnings))
}

/// Of a RON file, which is not checked.
pub(super) fn noun_of(path: &Path, source: &Source, library: &Library) -> &'static str {
    kind_of(path, source, library).noun
}

/// By its name or its folder's; else the kind that has the most of its fields, with a misspelt one counting half;
/// and else the kind that its parent is.
fn kind_of(path: &Path, source: &Source, library: &Library) -> &'static Kind {
    let given = source.top_fields();
    let is_heir = given.iter().any(|field| field == EXTENDS);
    let has_such_a_parent = |kind: &Kind| {
        let file_kind =
            FileKind::ALL.into_iter().find(|it| it.folder().ends_with(kind.name)).unwrap_or(FileKind::Rules);
        let parent = library.inherit(file_kind, source.clone()).ok().and_then(|it| it.parent);
        parent.is_some_and(|parent| (kind.review)(&parent, library).is_ok())
    };
    let names = [path.file_stem(), path.parent().and_then(Path::file_name)];
    let fit = |kind: &&Kind| {
        let own = (kind.fields)();
        let points = |field: &String| match own.contains(&&**field) {
            true => 2,
            false => usize::from(near_miss(field, own.iter().copied()).is_some()),
        };
        (
            names.contains(&Some(kind.name.as_ref())),
            given.iter().take(100).map(points).sum::<usize>(),
            is_heir && has_such_a_parent(kind),
        )
    };
    let can_be = |kind: &&Kind| {
        !is_heir
            || ["personality", "commander", "champion", "rules file"].contains(&kind.noun)
            || names.contains(&Some(kind.name.as_ref()))
    };
    KINDS.iter().rev().filter(can_be).max_by_key(fit).unwrap_or(&KINDS[0])
}

fn fields<T: Validate>() -> Vec<&'static str> {
    let Schema::Block(fields) = T::schema() else { return Vec::new() };
    fields.iter().map(|field| field.name).collect()
}

fn review<T: DeserializeOwned + Validate>(source: &Source, _: &Library) -> Review {
    source.review::<T>(|_, _| {}).map(|(_, warnings)| warnings)
}

/// The browser's download leaves the lab out.
fn review_study<T>(source: &Source, library: &Library, read: impl Fn(&Source, StudyFiles) -> Result<T>) -> Review {
    if IN_BROWSER {
        return Err(FileError::new(&source.name, "is a study, and a browser has no lab"));
    }
    staged(source, StudyFiles::new(library, source).and_then(|files| read(source, files)))
}

/// For a file that is checked by setting up what it describes.
fn staged<T>(source: &Source, outcome: Result<T>) -> Review {
    let name = |error: anyhow::Error| FileError::new(&source.name, format!("{error:#}"));
    outcome.map(|_| Vec::new()).map_err(|error| match error.chain().count() {
        1 => error.downcast().unwrap_or_else(name),
        _ => name(error),
    })
}
