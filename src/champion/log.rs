//! What the champions have done, said and thought, in words.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{TeamId, Tick};

const MOST_LINES: usize = 200;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChampionLog {
    /// The latest, oldest first.
    pub lines: VecDeque<(Tick, TeamId, String, LogKind)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LogKind {
    /// What it does, thinks or calls out.
    Deed,
    Rise,
    Fall,
    /// What it, or its second, says to whoever leads the team.
    ToAdviser,
}

impl ChampionLog {
    pub(super) fn tell(&mut self, now: Tick, team: TeamId, kind: LogKind, line: String) {
        self.lines.push_back((now, team, line, kind));
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    pub(super) fn quote(&mut self, now: Tick, team: TeamId, kind: LogKind, speaker: &str, words: &str) {
        if !words.is_empty() {
            self.tell(now, team, kind, format!("{speaker}: \"{words}\""));
        }
    }
}
