//! Finding a map, personality, commander or the rules, by name or path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::error::did_you_mean;
use super::store::{self, entries, user_folder};
use super::survey::enclosing_data_folder;
use super::{FileError, Source, write_atomically};

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");
static CONFIGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/ron_configs");

/// A kind of file, and so a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Maps,
    Personalities,
    Commanders,
    Champions,
    Scenarios,
    Stories,
    Experiments,
    Evolutions,
    /// Holds the files of which there is one, such as `rules`, `chat` and `campaign`.
    Rules,
}

impl FileKind {
    pub const ALL: [Self; 9] = [
        Self::Maps,
        Self::Personalities,
        Self::Commanders,
        Self::Champions,
        Self::Scenarios,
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
            Self::Scenarios => "ron_configs/scenarios",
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
            Self::Scenarios => "scenario",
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
    pub fn name_of(self, path: &Path) -> Option<String> {
        let file = path.file_name()?.to_str()?.to_lowercase();
        let endings: &[&str] = if self == Self::Maps { &[".ron", ".map", ".map.gz"] } else { &[".ron"] };
        let name = endings.iter().find_map(|ending| file.strip_suffix(ending))?;
        (!name.is_empty() && !name.starts_with('.')).then(|| name.to_owned())
    }
}

/// A data folder in memory: texts by their [places](FileKind::place).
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

    /// Uses the given data folder, else the working directory if it has `ron_configs/`, else the user's.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, FileError> {
        let folder = match folder {
            Some(folder) if !store::is_folder(&folder) => {
                return Err(FileError::new(folder.display(), "is not a folder"));
            }
            Some(folder) if let Some(meant) = enclosing_data_folder(&folder) => {
                let message = format!("is only a part of a data folder; give --data {}", meant.display());
                return Err(FileError::new(folder.display(), message));
            }
            Some(folder) => folder,
            None if Path::new("ron_configs").is_dir() => ".".into(),
            None => user_folder(),
        };
        Ok(Self { folder: Some(folder), pack: Pack::new() })
    }

    /// Whether each of a pack's files is the built-in one of its place.
    pub fn is_built_in(pack: &Pack) -> bool {
        pack.iter().all(|(place, text)| {
            let file = place
                .split_once('/')
                .and_then(|(top, rest)| if top == "maps" { &MAPS } else { &CONFIGS }.get_file(rest));
            file.and_then(|file| Source::from_bytes(place, file.contents()).ok()).is_some_and(|it| it.text == **text)
        })
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// In lower case and in order.
    pub fn names(&self, file_kind: FileKind) -> Vec<String> {
        let mut names: Vec<String> = file_kind.built_in().filter_map(|file| file_kind.name_of(file.path())).collect();
        names.extend(self.own_names(file_kind));
        names.sort();
        names.dedup();
        names
    }

    /// Those in the data folder or the pack.
    pub(super) fn own_names(&self, file_kind: FileKind) -> Vec<String> {
        let packed =
            self.pack.keys().map(Path::new).filter(|place| place.parent() == Some(Path::new(file_kind.folder())));
        self.users_files(file_kind).into_keys().chain(packed.filter_map(|place| file_kind.name_of(place))).collect()
    }

    /// The file on disk that a name or path stands for; `None` for a built-in or unknown name.
    pub fn path(&self, file_kind: FileKind, wanted: &str) -> Result<Option<PathBuf>, FileError> {
        if file_kind.is_path(wanted) {
            // A pack may come from another machine, so it reaches no file on this one.
            return Ok(self.pack.is_empty().then(|| wanted.into()));
        }
        let mut paths = self.users_files(file_kind).remove(&wanted.to_lowercase()).unwrap_or_default();
        // A RON map comes before the Globulation 2 map that it was imported from.
        if paths.iter().any(|path| FileKind::Rules.name_of(path).is_some()) {
            paths.retain(|path| FileKind::Rules.name_of(path).is_some());
        }
        match &paths[..] {
            [first, second, ..] => Err(FileError::new(
                first.display(),
                format!("{} is also called `{wanted}`, since names ignore letter case; rename one", second.display()),
            )),
            _ => Ok(paths.pop()),
        }
    }

    /// Without its parents.
    pub(super) fn own_source(&self, file_kind: FileKind, wanted: &str) -> Result<Source, FileError> {
        if let Some(path) = self.path(file_kind, wanted)? {
            return Source::read(&path);
        } else if let Some(text) = self.pack.get(&file_kind.place(wanted)) {
            return Ok(Source::new(file_kind.place(wanted), text));
        }
        match file_kind.built_in().find(|file| file_kind.name_of(file.path()) == Some(wanted.to_lowercase())) {
            Some(file) => Source::from_bytes(format!("{}.ron", wanted.to_lowercase()), file.contents()),
            None if store::is_file(Path::new(wanted)) => Err(FileError::new(
                wanted,
                format!("is taken for a {}'s name, since it does not end in .ron; rename the file", file_kind.noun()),
            )),
            None => {
                let names = self.names(file_kind);
                let hint = did_you_mean(wanted, names.iter().map(String::as_str));
                Err(FileError::new(
                    wanted,
                    format!("no {} has this name{hint}; there are: {}", file_kind.noun(), names.join(", ")),
                ))
            }
        }
    }

    /// Writes the built-in files out, leaving alone any that exist. Gives each path, and whether it was written.
    pub fn unpack(folder: &Path) -> Result<Vec<(PathBuf, bool)>, FileError> {
        let mut paths = Vec::new();
        for file_kind in FileKind::ALL {
            for file in file_kind.built_in() {
                let path = folder.join(file_kind.folder()).join(file.path().file_name().unwrap_or_default());
                let is_new = !store::is_taken(&path);
                if is_new {
                    write_atomically(&path, file.contents())?;
                }
                paths.push((path, is_new));
            }
        }
        Ok(paths)
    }

    fn users_files(&self, file_kind: FileKind) -> BTreeMap<String, Vec<PathBuf>> {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for path in self.folder.iter().flat_map(|folder| entries(&folder.join(file_kind.folder()))) {
            if let Some(name) = file_kind.name_of(&path) {
                files.entry(name).or_default().push(path);
            }
        }
        files
    }
}
