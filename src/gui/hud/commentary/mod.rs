//! A running commentary for spectators, made from what really happens.

mod events;
mod lines;

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;

use self::lines::{Rank, Topic};
use super::news::{News, NewsItem};
use crate::base::{Cell, TICKS_PER_SECOND, TeamId, Tick};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{SessionResources, SessionSet, Viewer};
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::widgets::{theme, words};
use crate::runtime::MatchEvent;

/// No remark has the words of one of the last so many.
const FRESH: usize = 12;

#[derive(Resource, Default)]
struct Commentary {
    /// Oldest first.
    remarks: VecDeque<(Tick, String)>,
    /// When each topic was last raised about each team.
    raised: BTreeMap<(Topic, TeamId), Tick>,
    /// How often each topic has come up, so that its wordings take turns.
    turns: BTreeMap<Topic, usize>,
    watch: events::Watch,
}

/// Something that could be remarked on.
struct Subject {
    tick: Tick,
    topic: Topic,
    team: TeamId,
    cell: Cell,
    /// For the `{what}` of its wording.
    what: String,
}

pub fn plugin(app: &mut App) {
    let watches = in_state(Screen::MATCH).and_then(|viewer: Res<Viewer>| viewer.player.is_none());
    app.init_scene_resource::<Commentary>().add_systems(Update, comment.in_set(SessionSet::Observe).run_if(watches));
}

fn comment(
    mut events: MessageReader<MatchEvent>,
    sight: ReadSight,
    mut commentary: ResMut<Commentary>,
    mut news: ResMut<News>,
) {
    let sight = sight.get();
    let mut subjects = commentary.watch.subjects(sight, &events.read().collect::<Vec<_>>());
    subjects.retain(|it| sight.is_privy_to(it.team) || it.topic.is_public());
    subjects.sort_by_key(|it| (it.tick, it.topic.manner().rank));
    subjects.into_iter().filter_map(|it| commentary.consider(sight, it)).for_each(|remark| news.post(remark));
}

impl Commentary {
    /// At speed it waits so much longer, to stay readable.
    fn consider(&mut self, sight: Sight, Subject { tick: now, topic, team, cell, what }: Subject) -> Option<NewsItem> {
        let (manner, haste) = (topic.manner(), sight.session.pace.haste());
        let haste = if manner.rank == Rank::Headline { 1 } else { haste };
        let has_passed = |since: Tick, seconds: Tick| now >= since + seconds * TICKS_PER_SECOND * haste;
        if self.remarks.back().is_some_and(|&(last, _)| !has_passed(last, manner.rank.quiet()))
            || self.raised.get(&(topic, team)).is_some_and(|&last| !has_passed(last, manner.rest))
        {
            return None;
        }
        let turn = self.turns.entry(topic).or_default();
        let seed = (sight.colony.clock.seed % 60) as usize;
        // Last, since it may hold a user's own words.
        let text = manner.wordings[(seed + *turn) % manner.wordings.len()]
            .replace("{team}", theme::team_name(team))
            .replace("{where}", &words::whereabouts(sight.colony, cell))
            .replace("{what}", &what);
        // A return to an earlier profile is news, even in the same words.
        if topic != Topic::Adapts && self.remarks.iter().any(|(_, earlier)| *earlier == text) {
            return None;
        }
        *turn += 1;
        self.raised.insert((topic, team), now);
        self.remarks.push_back((now, text.clone()));
        self.remarks.drain(..self.remarks.len().saturating_sub(FRESH));
        Some(NewsItem::new(now, text, manner.colour, Some(cell)))
    }
}
