//! Finding a map, personality, commander or the rules, by name or path.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::error::did_you_mean;
use super::{FileError, Source, write_atomically};

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");
static CONFIGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/ron_configs");

/// A kind of file, and so a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Maps,
    Personalities,
    Commanders,
    Champions,
    Stories,
    Experiments,
    Evolutions,
    /// Holds the files named `rules`, `chat`, `repertoire`, `advice` and `ratings`.
    Rules,
}

impl Shelf {
    pub const ALL: [Self; 8] = [
        Self::Maps,
        Self::Personalities,
        Self::Commanders,
        Self::Champions,
        Self::Stories,
        Self::Experiments,
        Self::Evolutions,
        Self::Rules,
    ];

    /// Within a data folder.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Maps => "maps",
            Self::Personalities => "ron_configs/personalities",
            Self::Commanders => "ron_configs/commanders",
            Self::Champions => "ron_configs/champions",
            Self::Stories => "ron_configs/stories",
            Self::Experiments => "ron_configs/experiments",
            Self::Evolutions => "ron_configs/evolutions",
            Self::Rules => "ron_configs",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Maps => "map",
            Self::Personalities => "personality",
            Self::Commanders => "commander",
            Self::Champions => "champion",
            Self::Stories => "story",
            Self::Experiments => "experiment",
            Self::Evolutions => "evolution",
            Self::Rules => "rules file",
        }
    }

    /// The path within a data folder of the file that has a name.
    pub fn place(self, name: &str) -> String {
        format!("{}/{name}.ron", self.folder())
    }

    /// Whether what a user typed is a path, and not a name.
    pub fn is_path(self, wanted: &str) -> bool {
        wanted.contains(std::path::is_separator) || self.name_of(Path::new(wanted)).is_some()
    }

    fn built_in(self) -> impl Iterator<Item = &'static File<'static>> {
        let folder = match self {
            Self::Maps => Some(&MAPS),
            Self::Rules => Some(&CONFIGS),
            _ => self.folder().strip_prefix("ron_configs/").and_then(|folder| CONFIGS.get_dir(folder)),
        };
        folder.into_iter().flat_map(Dir::files)
    }

    /// The name by which a file is known here, if it belongs here.
    fn name_of(self, path: &Path) -> Option<String> {
        let (name, ending) = (path.file_stem()?.to_str()?, path.extension()?.to_str()?.to_lowercase());
        let belongs = ending == "ron" || self == Self::Maps && ending == "map";
        (belongs && !name.starts_with('.')).then(|| name.to_lowercase())
    }
}

/// Where saves, replays and settings go.
pub fn user_folder() -> PathBuf {
    directories::ProjectDirs::from("", "", "moodswarm")
        .map_or_else(|| "moodswarm".into(), |dirs| dirs.data_dir().into())
}

/// A data folder in memory: texts by their [places](Shelf::place).
pub type Pack = BTreeMap<String, Arc<str>>;

/// The built-in files, overridden by name by those of a data folder or a pack.
#[derive(Clone, Debug)]
pub struct Library {
    folder: Option<PathBuf>,
    pack: Pack,
}

impl Library {
    pub const BUILT_IN: Self = Self { folder: None, pack: Pack::new() };

    pub fn packed(pack: Pack) -> Self {
        Self { folder: None, pack }
    }

    /// Whether every file in a pack is the same as a built-in one.
    pub fn is_built_in(pack: &Pack) -> bool {
        pack.iter().all(|(place, text)| {
            let file = place
                .split_once('/')
                .and_then(|(top, rest)| if top == "maps" { &MAPS } else { &CONFIGS }.get_file(rest));
            file.and_then(|file| Source::from_bytes(place, file.contents()).ok()).is_some_and(|it| it.text == **text)
        })
    }

    /// Uses the given data folder, else the working directory if it has `ron_configs/`, else the user's.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, FileError> {
        let folder = match folder {
            Some(folder) if !folder.is_dir() => return Err(FileError::new(folder.display(), "is not a folder")),
            Some(folder) => folder,
            None if Path::new("ron_configs").is_dir() => ".".into(),
            None => user_folder(),
        };
        Ok(Self { folder: Some(folder), pack: Pack::new() })
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// In lower case and in order.
    pub fn names(&self, shelf: Shelf) -> Vec<String> {
        let mut names: Vec<String> = shelf.built_in().filter_map(|file| shelf.name_of(file.path())).collect();
        names.extend(self.users_files(shelf).into_keys());
        let packed = self.pack.keys().map(Path::new).filter(|place| place.parent() == Some(Path::new(shelf.folder())));
        names.extend(packed.filter_map(|place| shelf.name_of(place)));
        names.sort();
        names.dedup();
        names
    }

    /// The file on disk that a name or path stands for; `None` for a built-in or unknown name.
    pub fn path(&self, shelf: Shelf, wanted: &str) -> Option<PathBuf> {
        if shelf.is_path(wanted) {
            // A pack may come from another machine, so it reaches no file on this one.
            return self.pack.is_empty().then(|| wanted.into());
        }
        self.users_files(shelf).remove(&wanted.to_lowercase())
    }

    pub fn source(&self, shelf: Shelf, wanted: &str) -> Result<Source, FileError> {
        if let Some(path) = self.path(shelf, wanted) {
            return Source::read(&path);
        } else if let Some(text) = self.pack.get(&shelf.place(wanted)) {
            return Ok(Source::new(shelf.place(wanted), text));
        }
        match shelf.built_in().find(|file| shelf.name_of(file.path()) == Some(wanted.to_lowercase())) {
            Some(file) => Source::from_bytes(format!("{}.ron", wanted.to_lowercase()), file.contents()),
            None => {
                let names = self.names(shelf);
                let hint = did_you_mean(wanted, names.iter().map(String::as_str));
                Err(FileError::new(
                    wanted,
                    format!("no {} has this name{hint}; there are: {}", shelf.noun(), names.join(", ")),
                ))
            }
        }
    }

    /// Writes the built-in files out, leaving alone any that exist. Gives each path, and whether it was written.
    pub fn unpack(folder: &Path) -> Result<Vec<(PathBuf, bool)>, FileError> {
        let mut paths = Vec::new();
        for shelf in Shelf::ALL {
            for file in shelf.built_in() {
                let path = folder.join(shelf.folder()).join(file.path().file_name().unwrap_or_default());
                let is_new = path.symlink_metadata().is_err();
                if is_new {
                    write_atomically(&path, file.contents())?;
                }
                paths.push((path, is_new));
            }
        }
        Ok(paths)
    }

    fn users_files(&self, shelf: Shelf) -> BTreeMap<String, PathBuf> {
        let entries = self.folder.iter().flat_map(|folder| fs::read_dir(folder.join(shelf.folder()))).flatten();
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        paths.into_iter().filter_map(|path| Some((shelf.name_of(&path)?, path))).collect()
    }
}
