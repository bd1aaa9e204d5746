//! Short notices about files and refused orders.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;

use crate::base::notify;
use crate::game::Notice;
use crate::runtime::{SessionNotice, Timer};

const MOST_SHOWN: usize = 4;

#[derive(Resource, Default)]
pub struct Notices {
    pub recent: Vec<(String, Tone, Timer)>,
    /// By file. Each stays until that file is mended.
    pub errors: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Refusal,
    Failure,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire);
}

fn expire(mut notices: ResMut<Notices>) {
    let life = |tone| Duration::from_secs(if tone == Tone::Failure { 20 } else { 8 });
    notices.recent.retain(|&(_, tone, posted)| posted.elapsed() < life(tone));
}

impl Notices {
    /// This and the next also go to the terminal.
    pub fn tell(&mut self, text: String) {
        notify!("notice: {text}");
        self.post(text, Tone::Good);
    }

    pub fn fail(&mut self, text: String) {
        notify!("error: {text}");
        self.post(text, Tone::Failure);
    }

    pub fn post(&mut self, text: String, tone: Tone) {
        self.recent.retain(|(other, ..)| *other != text);
        self.recent.push((text, tone, Timer::default()));
        self.recent.drain(..self.recent.len().saturating_sub(MOST_SHOWN));
    }

    pub fn take(&mut self, notice: SessionNotice) {
        match notice {
            SessionNotice::Failure(text) => self.fail(text),
            SessionNotice::File(Notice::Applied { file, parents, changes }) => {
                let name = file.rsplit(std::path::is_separator).next().unwrap_or(&file);
                self.errors.retain(|broken, _| *broken != file && !parents.contains(broken));
                self.tell(format!("{name} applied: {changes}"));
            }
            SessionNotice::File(Notice::Refused(error)) => {
                notify!("error: {error}");
                self.errors.insert(error.file.clone(), error.to_string());
            }
        }
    }
}
