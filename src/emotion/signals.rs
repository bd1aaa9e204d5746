//! What units' reactions tell the rest of the game: onsets, their counts, and reports.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::base::{Cell, TeamId, Tick, UnitId};

/// A report is news for this long.
const REPORT_LIFE: Tick = 125;
const MOST_REPORTS: usize = 16;

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Signals {
    pub(super) teams: Vec<TeamSignals>,
    #[serde(skip)]
    onsets: Vec<Onset>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct TeamSignals {
    reactions: Reactions,
    reports: Vec<Report>,
}

/// A unit began to do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Onset {
    pub unit: UnitId,
    pub team: TeamId,
    pub cell: Cell,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Where the enemy is.
    pub cell: Cell,
    pub is_injury: bool,
    pub made: Tick,
}

/// How often a team's units have begun each reaction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reactions {
    pub flee: u32,
    pub charge: u32,
    pub retreat: u32,
    pub give_up: u32,
    pub freeze: u32,
    pub bolt: u32,
    pub prowl: u32,
    pub take_cover: u32,
    pub shout: u32,
    pub report: u32,
    pub look: u32,
    pub down_tools: u32,
    pub aid: u32,
    pub gather: u32,
    pub step_back: u32,
    pub pursue: u32,
}

impl Signals {
    pub(super) fn new(teams: usize) -> Self {
        Self { teams: vec![TeamSignals::default(); teams], onsets: Vec::new() }
    }

    /// The reactions that began in this tick.
    pub fn onsets(&self) -> &[Onset] {
        &self.onsets
    }

    pub fn reactions(&self, team: TeamId) -> Reactions {
        self.teams[team.index()].reactions
    }

    /// Oldest first.
    pub fn reports(&self, team: TeamId) -> &[Report] {
        &self.teams[team.index()].reports
    }

    pub(super) fn begin_tick(&mut self, now: Tick) {
        self.onsets.clear();
        self.teams.iter_mut().for_each(|team| team.reports.retain(|report| report.made + REPORT_LIFE > now));
    }

    pub fn report(&mut self, team: TeamId, cell: Cell, is_injury: bool, now: Tick) {
        let reports = &mut self.teams[team.index()].reports;
        reports.push(Report { cell, is_injury, made: now });
        reports.drain(..reports.len().saturating_sub(MOST_REPORTS));
    }

    /// `about` is the enemy that a report would be of.
    pub(super) fn announce(&mut self, onset: Onset, about: Cell, now: Tick) {
        if matches!(onset.action, Action::ReportContact | Action::ReportInjury) {
            self.report(onset.team, about, onset.action == Action::ReportInjury, now);
        }
        let reactions = &mut self.teams[onset.team.index()].reactions;
        *match onset.action {
            Action::Work | Action::Need | Action::Fight | Action::Remember => return,
            Action::GiveWay | Action::Harry | Action::Dine => return,
            Action::Aid => &mut reactions.aid,
            Action::Gather => &mut reactions.gather,
            Action::StepBack => &mut reactions.step_back,
            Action::Pursue => &mut reactions.pursue,
            Action::Flee => &mut reactions.flee,
            Action::Charge => &mut reactions.charge,
            Action::Retreat => &mut reactions.retreat,
            Action::GiveUp => &mut reactions.give_up,
            Action::DownTools => &mut reactions.down_tools,
            Action::Freeze | Action::Stupor => &mut reactions.freeze,
            Action::Bolt => &mut reactions.bolt,
            Action::Prowl => &mut reactions.prowl,
            Action::TakeCover => &mut reactions.take_cover,
            Action::Shout => &mut reactions.shout,
            Action::Look => &mut reactions.look,
            Action::ReportContact | Action::ReportInjury => &mut reactions.report,
        } += 1;
        self.onsets.push(onset);
    }
}
