//! The player's record of missions and matches.

use std::collections::BTreeMap;
use std::time::Duration;

use web_time::SystemTime;

use super::Storage;
use crate::base::{TICKS_PER_SECOND, TeamId};
use crate::colony::Downfall;
use crate::files::store;
use crate::files::{FileError, Source, choices, set_aside, settings, to_ron, write_atomically};
use crate::game::{Campaign, Match};

const FILE: &str = "record.ron";
/// Beyond this, the oldest are forgotten. It keeps the file well within the limits of one that is read.
const MOST_MATCHES: usize = 10_000;

settings! {
    pub struct Record {
        /// By the names of their scenarios.
        missions: BTreeMap<String, MissionRecord> = BTreeMap::new();
        /// Oldest first.
        matches: Vec<MatchRecord> = Vec::new();
    }
}

settings! {
    pub struct MissionRecord {
        wins: u32 = 0, in 0..=1_000_000;
        losses: u32 = 0, in 0..=1_000_000;
        /// The game seconds of the quickest win.
        best: Option<u32> = None, in 0..=1_000_000;
        /// The texts of the optional objectives that any win has achieved.
        optional: Vec<String> = Vec::new();
    }
}

settings! {
    pub struct MatchRecord {
        /// In seconds since 1970.
        ended: i64 = 0, in 0..=1e11;
        map: String = String::new();
        /// The names of the enemy commanders' personalities.
        opponents: Vec<String> = Vec::new();
        result: MatchResult = MatchResult::Lost;
        /// Of game time.
        seconds: u32 = 0, in 0..=1_000_000;
        /// Whether its files were edited.
        sandbox: bool = false;
    }
}

choices! {
    pub enum MatchResult {
        Won,
        /// Won, and an opponent left in a rage.
        DroveOff,
        Lost,
        Resigned,
    }
}

impl MatchResult {
    /// `None` while the team is still playing for it.
    pub fn of(game: &Match, team: TeamId) -> Option<Self> {
        let teams = game.colony().teams;
        let is_lost = teams[team].allies.iter().all(|ally| !teams[ally].is_playing());
        Some(match game.outcome() {
            _ if teams[team].downfall == Some(Downfall::Resigned) => Self::Resigned,
            Some(outcome) if outcome.winners.contains(team) => {
                if teams.all().iter().any(|other| other.is_enemy(team) && other.has_quit) {
                    Self::DroveOff
                } else {
                    Self::Won
                }
            }
            None if !is_lost => return None,
            _ => Self::Lost,
        })
    }

    pub fn is_win(self) -> bool {
        matches!(self, Self::Won | Self::DroveOff)
    }
}

impl MatchRecord {
    pub fn time(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(self.ended.unsigned_abs())
    }
}

impl Record {
    /// No file is an empty record.
    pub fn read(storage: &Storage) -> Result<Self, FileError> {
        let path = storage.file(FILE);
        if store::is_taken(&path) { Source::read(&path)?.parse() } else { Ok(Self::default()) }
    }

    /// A damaged file is set aside, and the record begins afresh. It gives the report of that, or why it could not be.
    pub fn recover(storage: &Storage) -> Result<(Self, Option<String>), String> {
        match Self::read(storage) {
            Ok(record) => Ok((record, None)),
            Err(error) => Ok((Self::default(), Some(set_aside(&storage.file(FILE), &error)?))),
        }
    }

    /// Changes the file as it is now, since another window may have added to it. Gives anything to report.
    pub fn update(&mut self, storage: &Storage, change: impl Fn(&mut Self)) -> Option<String> {
        let (stored, report) = match Self::recover(storage) {
            Ok(read) => read,
            Err(fault) => {
                change(self);
                return Some(fault);
            }
        };
        // What this window knows is better than nothing.
        if report.is_none() && store::is_file(&storage.file(FILE)) {
            *self = stored;
        }
        change(self);
        let written = write_atomically(&storage.file(FILE), to_ron(self).as_bytes());
        written.err().map(|fault| format!("The record is not kept: {fault}")).or(report)
    }

    pub fn add_mission(&mut self, name: &str, game: &Match, team: TeamId, result: MatchResult) {
        let mission = self.missions.entry(name.to_lowercase()).or_default();
        if !result.is_win() {
            mission.losses += 1;
            return;
        }
        let seconds = game.tick() / TICKS_PER_SECOND;
        (mission.wins, mission.best) = (mission.wins + 1, Some(mission.best.map_or(seconds, |best| best.min(seconds))));
        for (objective, standing) in game.script().into_iter().flat_map(|it| it.objectives()) {
            let is_earned = objective.optional && objective.side == Some(team.0) && standing.achieves(objective);
            if is_earned && !mission.optional.contains(&objective.text) {
                mission.optional.push(objective.text.clone());
            }
        }
    }

    pub fn add_match(&mut self, game: &Match, team: TeamId, result: MatchResult) {
        let enemies =
            game.commanders().map(|(other, _)| other).filter(|&other| game.colony().teams[team].is_enemy(other));
        self.matches.push(MatchRecord {
            ended: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64,
            map: game.info.map.clone(),
            opponents: enemies.map(|other| game.personality(other).name.clone()).collect(),
            result,
            seconds: game.tick() / TICKS_PER_SECOND,
            sandbox: game.is_sandbox(),
        });
        self.matches.drain(..self.matches.len().saturating_sub(MOST_MATCHES));
    }

    /// How the matches against a character ended, newest first.
    pub fn against(&self, name: &str) -> impl Iterator<Item = MatchResult> {
        self.matches.iter().rev().filter(move |it| it.opponents.iter().any(|other| other == name)).map(|it| it.result)
    }

    pub fn mission(&self, name: &str) -> MissionRecord {
        self.missions.get(&name.to_lowercase()).cloned().unwrap_or_default()
    }

    /// Two lie open beyond the farthest win, so that no one mission bars the way.
    pub fn open_missions(&self, campaign: &Campaign) -> usize {
        let won = campaign.missions.iter().rposition(|it| self.mission(&it.scenario).wins > 0);
        (won.map_or(0, |index| index + 1) + 2).min(campaign.missions.len())
    }
}
