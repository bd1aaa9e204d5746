//! What a data folder changes, and what in it is ignored by mistake.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::store::{self, entries};
use super::{FileError, FileKind, Library, did_you_mean};

/// A line names this many files, and counts the rest.
const MOST_NAMED: usize = 30;

impl Library {
    /// The places of the files that change a match without being asked for: those that differ from the built-in
    /// file of their name, and any further champion, who joins the line of succession.
    pub fn overrides(&self) -> Vec<String> {
        let mut places = Vec::new();
        for file_kind in FileKind::ALL {
            let built_in = Self::BUILT_IN.names(file_kind);
            let differs = |name: &String| {
                let text = |library: &Self| library.own_source(file_kind, name).ok().map(|source| source.text);
                if built_in.contains(name) {
                    text(self) != text(&Self::BUILT_IN)
                } else {
                    file_kind == FileKind::Champions
                }
            };
            places.extend(self.own_names(file_kind).into_iter().filter(differs).map(|name| file_kind.place(&name)));
        }
        places
    }

    /// One line that names the [overrides](Self::overrides), if there are any.
    pub fn describe_overrides(&self) -> Option<String> {
        let places = self.overrides();
        let named = places.iter().take(MOST_NAMED).map(|place| place.trim_start_matches("ron_configs/"));
        let mut list = named.collect::<Vec<_>>().join(", ");
        if places.len() > MOST_NAMED {
            list += &format!(", and {} more", places.len() - MOST_NAMED);
        }
        let folder = self.folder().map(|folder| store::absolute(folder).unwrap_or_else(|_| folder.into()));
        let within =
            folder.filter(|it| it != Path::new("")).map_or(String::new(), |folder| format!(" in {}", folder.display()));
        (!places.is_empty()).then(|| format!("these files{within} differ from the built-in ones: {list}"))
    }

    /// The files and folders that look meant for the game, but lie where it does not look.
    pub fn strays(&self) -> Vec<FileError> {
        let Some(folder) = self.folder() else { return Vec::new() };
        let ignored = |path: &Path, why: String| FileError::new(path.display(), format!("is ignored: {why}"));
        let mut strays = Vec::new();
        for path in FileKind::ALL.into_iter().flat_map(|file_kind| entries(&folder.join(file_kind.folder()))) {
            let name = lower_name(&path);
            if let Some(meant) = [".txt", ".rtf"].into_iter().find_map(|ending| name.strip_suffix(ending))
                && meant.ends_with(".ron")
            {
                strays.push(ignored(&path, format!("its name must end in .ron; rename it to {meant}")));
            }
        }
        let (shared, folders) = (Self::BUILT_IN.names(FileKind::Rules), config_folders());
        let rules = self.source(FileKind::Rules, "rules");
        let parents: Vec<_> = rules.iter().flat_map(|it| it.lineage()).filter_map(|it| it.path.as_deref()).collect();
        for path in entries(&folder.join(FileKind::Rules.folder())) {
            if parents.iter().any(|parent| store::is_same_file(parent, &path)) {
                continue;
            }
            let own_name = path.file_name().unwrap_or_default().to_string_lossy();
            if let Some(name) = FileKind::Rules.name_of(&path).filter(|name| !shared.contains(name)) {
                let hint = did_you_mean(&name, shared.iter().map(String::as_str));
                let (files, folders) = (shared.join(", "), folders.join(", "));
                strays.push(ignored(&path, format!("only {files} are read here{hint}; others go in one of {folders}")));
            } else if !folders.contains(&&*own_name) && own_name != "probes" && holds_ron(&path) {
                let hint = did_you_mean(&own_name, folders.iter().copied());
                strays.push(ignored(&path, format!("the folders read here are {}{hint}", folders.join(", "))));
            }
        }
        if !is_data_folder(folder) {
            let meant = entries(folder).into_iter().find(|inner| inner.join(FileKind::Rules.folder()).is_dir());
            let is_config = |path: &PathBuf| folders.contains(&&*lower_name(path)) || lower_name(path) == "rules.ron";
            if let Some(inner) = meant {
                strays.push(ignored(&inner, "it is a data folder of its own; give it to --data".to_owned()));
            } else if let Some(path) = entries(folder).iter().find(|&path| is_config(path)) {
                strays.push(ignored(path, "a data folder keeps it under ron_configs/".to_owned()));
            } else if holds_ron(folder) && folder != store::user_folder() {
                strays.push(ignored(folder, "a data folder keeps its files under maps/ and ron_configs/".to_owned()));
            }
        }
        strays
    }
}

/// The data folder that was meant, if `folder` is one of its parts.
pub(super) fn enclosing_data_folder(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok().filter(|folder| !is_data_folder(folder))?;
    let file_kind = FileKind::ALL.into_iter().find(|file_kind| folder.ends_with(file_kind.folder()))?;
    folder.ancestors().nth(Path::new(file_kind.folder()).components().count()).map(PathBuf::from)
}

fn is_data_folder(folder: &Path) -> bool {
    [FileKind::Maps, FileKind::Rules].iter().any(|file_kind| folder.join(file_kind.folder()).is_dir())
}

fn config_folders() -> Vec<&'static str> {
    FileKind::ALL.iter().filter_map(|file_kind| file_kind.folder().strip_prefix("ron_configs/")).collect()
}

fn holds_ron(folder: &Path) -> bool {
    entries(folder).iter().any(|path| FileKind::Rules.name_of(path).is_some())
}

fn lower_name(path: &Path) -> String {
    path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().to_lowercase()
}
