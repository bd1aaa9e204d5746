//! `--screenshot`: writing one frame or several as PNG files, and then quitting.

use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, anyhow};
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::session::ActiveSession;
use crate::files::{FileError, Output, Replaces};

/// Panels take a few frames to find their sizes, and shaders to load.
const SETTLING_FRAMES: u32 = 12;
/// Between two pictures of a film.
const FILM_TICKS: u32 = 3;

#[derive(Resource)]
pub struct Screenshots {
    /// The files still to write, last first.
    outputs: Vec<Output>,
    /// The frames until the next one; 0 while it is being taken.
    wait: u32,
    outcome: Arc<OnceLock<Result<(), String>>>,
}

impl Screenshots {
    pub fn new(path: &Path, frames: Option<u32>) -> Result<Self, FileError> {
        let numbered = |number| path.with_extension(format!("{number:04}.png"));
        let paths = frames.map_or(vec![path.into()], |count| (0..count).rev().map(numbered).collect());
        let replaces = Replaces::OwnKind { noun: "PNG picture", start: b"\x89PNG" };
        let outputs = paths.iter().map(|path| Output::check(path, replaces)).collect::<Result<_, _>>()?;
        Ok(Self { outputs, wait: SETTLING_FRAMES, outcome: Arc::default() })
    }

    /// Gives where it will say how the writing went.
    pub fn install(self, app: &mut App) -> Arc<OnceLock<Result<(), String>>> {
        let outcome = self.outcome.clone();
        app.insert_resource(self).add_systems(Update, take_screenshot);
        outcome
    }
}

fn take_screenshot(mut commands: Commands, mut screenshots: ResMut<Screenshots>) {
    if screenshots.wait == 1 {
        commands.spawn(Screenshot::primary_window()).observe(write_screenshot);
    }
    screenshots.wait = screenshots.wait.saturating_sub(1);
}

fn write_screenshot(
    shot: On<ScreenshotCaptured>,
    mut screenshots: ResMut<Screenshots>,
    session: Option<ResMut<ActiveSession>>,
    mut exit: MessageWriter<AppExit>,
) {
    let written = screenshots.outputs.pop().map_or(Ok(()), |output| write_png(&shot.image, &output));
    if written.is_err() || screenshots.outputs.is_empty() {
        screenshots.outcome.get_or_init(|| written.map_err(|fault| fault.to_string()));
        exit.write(AppExit::Success);
    } else {
        session.into_iter().for_each(|mut session| (0..FILM_TICKS).for_each(|_| _ = session.step()));
        screenshots.wait = 3;
    }
}

fn write_png(image: &Image, output: &Output) -> anyhow::Result<()> {
    let format = ImageFormat::Png.as_image_crate_format().context("this build cannot write PNG")?;
    let mut bytes = Cursor::new(Vec::new());
    image.clone().try_into_dynamic().map_err(|fault| anyhow!("{fault}"))?.to_rgb8().write_to(&mut bytes, format)?;
    Ok(output.write(bytes.get_ref())?)
}
