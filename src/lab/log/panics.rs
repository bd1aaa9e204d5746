//! Gathers flights that follow closely on each other into panics.

use std::collections::{BTreeMap, VecDeque};

use super::Cause;
use crate::base::{Cell, TICKS_PER_SECOND, TeamId, Tick, UnitId};
use crate::emotion::{Action, Onset, Signals};
use crate::game::Match;

/// A flight joins the wave of a teammate's that began no longer ago than this, and no farther off than these cells.
const LAG: Tick = 3 * TICKS_PER_SECOND;
const REACH: u32 = 8;
/// A wave of this many units is a panic.
const LEAST_SIZE: usize = 3;

#[derive(Clone, Debug)]
pub struct Wave {
    /// Counted from 1, through the match.
    pub number: u32,
    pub team: TeamId,
    /// The place and the cause of its first flight.
    pub cell: Cell,
    pub cause: &'static str,
    pub first: Tick,
    pub last: Tick,
    /// Each with whether it caught its first flight from another.
    units: BTreeMap<UnitId, bool>,
    recent: VecDeque<(Tick, Cell)>,
}

#[derive(Debug, Default)]
pub struct Panics {
    open: Vec<Wave>,
    waves: u32,
}

impl Wave {
    pub fn size(&self) -> usize {
        self.units.len()
    }

    pub fn second_hand(&self) -> usize {
        self.units.values().filter(|&&is_caught| is_caught).count()
    }
}

fn is_flight(onset: Onset) -> bool {
    matches!(onset.action, Action::Flee | Action::Retreat | Action::Bolt)
}

impl Panics {
    /// Takes in the flights of the last tick, and gives the panics that are now over.
    pub fn follow(&mut self, game: &Match) -> Vec<Wave> {
        for &onset in game.world().resource::<Signals>().onsets().iter().filter(|&&it| is_flight(it)) {
            self.add(game, onset, Cause::of(game, onset));
        }
        self.close(game.tick())
    }

    /// Gives the number of its wave, if it is a flight.
    pub(super) fn add(&mut self, game: &Match, onset: Onset, cause: Cause) -> Option<u32> {
        let (Onset { unit, team, cell, .. }, now, torus) = (onset, game.tick(), game.colony().torus);
        if !is_flight(onset) {
            return None;
        }
        let is_near = |&(when, other): &(Tick, Cell)| when + LAG >= now && torus.distance(cell, other) <= REACH;
        let joined = self.open.iter().position(|it| it.team == team && it.recent.iter().rev().any(is_near));
        let index = joined.unwrap_or_else(|| {
            self.waves += 1;
            let (units, recent) = Default::default();
            self.open.push(Wave {
                number: self.waves,
                team,
                cell,
                cause: cause.name,
                first: now,
                last: now,
                units,
                recent,
            });
            self.open.len() - 1
        });
        let wave = &mut self.open[index];
        wave.last = now;
        wave.units.entry(unit).or_insert(cause.caught_from.is_some());
        wave.recent.drain(..wave.recent.partition_point(|&(when, _)| when + LAG < now));
        wave.recent.push_back((now, cell));
        Some(wave.number)
    }

    /// Gives the panics that no flight from this tick on can join.
    pub fn close(&mut self, now: Tick) -> Vec<Wave> {
        self.open.extract_if(.., |it| it.last + LAG < now).filter(|it| it.size() >= LEAST_SIZE).collect()
    }
}
