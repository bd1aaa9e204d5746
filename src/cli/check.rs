//! `check`: reading each file as the game would.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::base::notify;
use crate::colony::Rules;
use crate::files::{FileError, FileKind, Library, Source, Validate, store, unreadable};
use crate::game::scenario::ScenarioFile;
use crate::intake::{ENDINGS, check_file, ending};
use crate::map;

pub(super) fn check(paths: &[PathBuf], library: &Library) -> Result<()> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        gather(path, &mut files)?;
        let folder = Library::open(Some(path.clone())).ok().filter(|_| path.join(FileKind::Rules.folder()).is_dir());
        folder.iter().flat_map(Library::strays).for_each(|stray| notify!("warning: {stray}"));
        ensure!(files.len() > before, "{}: holds no file that ends in {}", path.display(), ENDINGS.join(", "));
    }
    let (mut broken, mut printed) = (0, Ok(()));
    let stages: Vec<PathBuf> = files.iter().filter_map(|file| stage_of(file)).collect();
    let check = |file: &PathBuf| match stages.iter().any(|stage| store::is_same_file(stage, file)) {
        true => {
            map::load_ground(&Library::BUILT_IN, &file.to_string_lossy()).map(|_| ("map for a scenario", Vec::new()))
        }
        false if file.ends_with("settings.ron") && !file.ends_with("personalities/settings.ron") => {
            check_settings(file).map(|noun| (noun, Vec::new()))
        }
        false => check_file(file, library),
    };
    let verdicts: Vec<_> = files.par_iter().map(check).collect();
    for (file, verdict) in files.iter().zip(verdicts) {
        match verdict {
            Ok((noun, warnings)) => {
                warnings.iter().for_each(|warning| notify!("warning: {warning}"));
                printed = printed.and_then(|()| writeln!(io::stdout(), "{}: a valid {noun}", file.display()));
            }
            Err(error) => {
                notify!("error: {error}");
                broken += 1;
            }
        }
    }
    ensure!(broken == 0, "{broken} of {} files cannot be used", files.len());
    Ok(printed?)
}

/// They are the window's, and lie in the usual data folder.
#[cfg(feature = "gui")]
fn check_settings(file: &Path) -> Result<&'static str, FileError> {
    Source::read(file)?.parse::<crate::gui::Settings>().map(|_| "settings file")
}

#[cfg(not(feature = "gui"))]
fn check_settings(file: &Path) -> Result<&'static str, FileError> {
    Source::read(file).map(|_| "text file; only a build with the window checks settings")
}

/// Leaves out hidden files, such as editors' swap files, and does not follow links to folders.
fn gather(path: &Path, files: &mut Vec<PathBuf>) -> Result<(), FileError> {
    if !path.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    let entries = path.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| unreadable(path, &error))?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        let inner = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) || ending(&inner).is_some() && inner.is_file() {
            gather(&inner, files)?;
        }
    }
    Ok(())
}

/// The map that a scenario names by its path. That one needs no start, nor anything to live on.
fn stage_of(path: &Path) -> Option<PathBuf> {
    let source =
        Source::read(FileKind::Scenarios.name_of(path).map(|_| path)?).ok().filter(|it| it.text.contains("sides"))?;
    let wanted = source.read_over::<ScenarioFile>(&serde_json::json!({ "rules": Rules::base() })).ok()?.map?;
    FileKind::Maps.is_path(&wanted).then(|| source.resolve(FileKind::Maps, &wanted).into())
}
