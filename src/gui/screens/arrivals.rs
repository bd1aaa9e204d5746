//! Acting on a dropped file or a followed link.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::saved_files;
use crate::files::{FileError, Source};
use crate::gui::app::arrivals::Arrival;
use crate::gui::app::environment::Environment;
use crate::gui::app::notices::Notices;
use crate::gui::app::session::{ActiveSession, OpenSession};
use crate::gui::settings::file::{self, Settings};
use crate::intake::{Imported, Link, import, supersede};
use crate::runtime::{SavedFileKind, Session};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, receive.run_if(on_message::<Arrival>));
}

fn receive(
    mut arrivals: MessageReader<Arrival>,
    (environment, mut notices): (Res<Environment>, ResMut<Notices>),
    mut session: Option<ResMut<ActiveSession>>,
    mut commands: Commands,
) {
    for arrival in arrivals.read() {
        let outcome = match arrival {
            Arrival::File(path) => {
                take_file(path, &environment, &mut commands).map_err(|fault| by_name(fault, path)).context("Not added")
            }
            Arrival::Link(text) => follow(text, &environment, &mut commands).context("This link cannot be opened"),
        };
        match outcome {
            Ok(news) => {
                // Another match may be about to take its place.
                session.iter_mut().for_each(|it| it.autosave(Duration::ZERO));
                notices.tell(news);
            }
            Err(fault) => notices.fail(format!("{fault:#}").chars().take(500).collect()),
        }
    }
}

/// In a browser, the file's folder is one that the user has never seen.
fn by_name(fault: anyhow::Error, file: &Path) -> anyhow::Error {
    match fault.downcast::<FileError>() {
        Ok(error) if Path::new(&error.file) == file => {
            FileError { file: file.file_name().unwrap_or_default().display().to_string(), ..error }.into()
        }
        Ok(error) => error.into(),
        Err(other) => other,
    }
}

fn take_file(
    file: &Path,
    Environment { library, storage, .. }: &Environment,
    commands: &mut Commands,
) -> Result<String> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    // A browser numbers a second download.
    let Imported { noun, path, former, overrides } = if name.starts_with("settings") && name.ends_with(".ron") {
        let settings: Settings = Source::read(file)?.parse()?;
        let imported = supersede(file, "settings", &storage.file(file::FILE), storage)?;
        commands.insert_resource(settings);
        imported
    } else {
        import(file, library, storage)?
    };
    for kind in [SavedFileKind::Save, SavedFileKind::Replay].into_iter().filter(|kind| kind.noun() == noun) {
        saved_files::open(kind, &path, commands).map_err(anyhow::Error::msg)?;
    }
    let kept = former.map(|it| format!(". The former file is now {}", it.display())).unwrap_or_default();
    let instead = if overrides { ", in place of the built-in one" } else { "" };
    Ok(format!("Added the {noun} {}{instead}{kept}", path.file_name().unwrap_or_default().display()))
}

/// The match waits, so that a link alone changes no autosave.
fn follow(text: &str, environment: &Environment, commands: &mut Commands) -> Result<String> {
    let (setup, added) = Link::follow(text, &environment.library)?;
    let mut session = Session::start(setup);
    session.pace.paused = true;
    commands.insert_resource(OpenSession::new(session));
    let added: String = added.iter().map(|name| format!(" The personality {name} is now one of yours.")).collect();
    Ok(format!("The link's match is ready, and paused.{added}"))
}
