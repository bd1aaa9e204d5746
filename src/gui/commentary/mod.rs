//! A running commentary for spectators, made from what really happens.

mod events;
mod lines;

use std::collections::{BTreeMap, VecDeque};

use bevy_egui::egui::Color32;
use lines::{Rank, Topic};

use super::sight::Sight;
use super::{theme, words};
use crate::base::{Cell, TICKS_PER_SECOND, TeamId, Tick};

const MOST_KEPT: usize = 60;
/// The quiet, in seconds, that a remark of each rank needs before it.
const QUIET: [Tick; 3] = [0, 4, 12];

#[derive(Default)]
pub struct Commentary {
    /// Oldest first.
    pub remarks: VecDeque<Remark>,
    /// When each topic was last raised about each team.
    raised: BTreeMap<(Topic, TeamId), Tick>,
    /// How often each topic has come up, so that its wordings take turns.
    turns: BTreeMap<Topic, usize>,
    watch: events::Watch,
}

pub struct Remark {
    pub tick: Tick,
    pub text: String,
    pub colour: Color32,
    pub cell: Cell,
}

/// Something that could be remarked on.
struct Event {
    topic: Topic,
    team: TeamId,
    cell: Cell,
    /// For the `{what}` of its wording.
    what: String,
}

impl Commentary {
    /// Call it after each tick. With `haste` above 1 it waits so much longer, to stay readable at speed.
    pub fn observe(&mut self, sight: Sight, haste: Tick) {
        let mut events = self.watch.events(sight);
        events.retain(|event| sight.is_privy_to(event.team) || event.topic.is_public());
        events.sort_by_key(|event| event.topic.manner().rank);
        events.into_iter().for_each(|event| self.consider(sight, event, haste));
    }

    fn consider(&mut self, sight: Sight, Event { topic, team, cell, what }: Event, haste: Tick) {
        let (now, manner) = (sight.game.tick(), topic.manner());
        let haste = if manner.rank == Rank::Headline { 1 } else { haste };
        let has_passed = |since: Tick, seconds: Tick| now >= since + seconds * TICKS_PER_SECOND * haste;
        if self.remarks.back().is_some_and(|last| !has_passed(last.tick, QUIET[manner.rank as usize]))
            || self.raised.get(&(topic, team)).is_some_and(|&last| !has_passed(last, manner.rest))
        {
            return;
        }
        let turn = self.turns.entry(topic).or_default();
        let seed = (sight.colony.clock.seed % 60) as usize;
        // Last, since it may hold a user's own words.
        let text = manner.wordings[(seed + *turn) % manner.wordings.len()]
            .replace("{team}", theme::team_name(team))
            .replace("{where}", &words::whereabouts(sight.colony, cell))
            .replace("{what}", &what);
        // A return to an earlier profile is news, even in the same words.
        if topic != Topic::Adapts && self.remarks.iter().rev().take(12).any(|earlier| earlier.text == text) {
            return;
        }
        *turn += 1;
        self.raised.insert((topic, team), now);
        self.remarks.push_back(Remark { tick: now, text, colour: manner.colour, cell });
        self.remarks.drain(..self.remarks.len().saturating_sub(MOST_KEPT));
    }
}
