//! A champion: a mind in a warrior's body, which thinks, begins actions and sees how they end.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::perception::{Landmarks, NOTICE, Peer, SENSED, is_sensed};
use super::{ChampionLog, ChampionRoster, Deed, Event, Fact, LogKind, Mind, Reply, Step};
use crate::base::{Cell, Dice, Purpose, TICKS_PER_SECOND, TeamId, Tick, UnitId};
use crate::colony::{Colony, Duty, ReadColony, Unit};
use crate::commander::Commander;
use crate::language::SpeechAct;

/// A champion takes one step of planning this often, and no more.
pub(super) const THINK_PERIOD: Tick = 10;
const MOST_REPLIES: usize = 20;
/// The word for the rival in an action's target.
const RIVAL: &str = "rival";

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Champion {
    pub team: TeamId,
    pub unit: UnitId,
    pub mind: Mind,
    /// The warriors that follow it.
    pub band: Vec<UnitId>,
    pub landmarks: Landmarks,
    /// The action under way, and when it began.
    pub doing: Option<(Step, Tick)>,
    /// What it last said, and when.
    pub said: Option<(String, Tick)>,
    /// The other champion that it last saw.
    pub rival: Option<String>,
    /// On a story's stage, the only one that it takes for its rival.
    #[serde(skip)]
    pub cast_rival: Option<String>,
    /// The friends that it has seen each rival's side kill.
    pub grudges: BTreeMap<String, u32>,
    /// Its talk with its adviser, oldest first.
    pub counsel: VecDeque<Reply>,
    pub(super) unread: Vec<Event>,
    /// Those who answered its call for help stay until this tick.
    #[serde(default)]
    pub(super) helped_until: Tick,
    /// The action that it last began, which is not told twice running.
    #[serde(default)]
    last_begun: Option<usize>,
    /// One that it has made in this tick, and where.
    #[serde(skip)]
    pub(super) gesture: Option<(Deed, Cell)>,
}

/// What one champion's action does to the others.
enum News {
    Seen(Event),
    Learnt(Fact),
}

impl Champion {
    pub fn new(team: TeamId, unit: UnitId, mut mind: Mind) -> Self {
        // What it sensed in another body no longer holds.
        SENSED.into_iter().for_each(|name| mind.beliefs.set(name, false));
        Self {
            team,
            unit,
            mind,
            band: Vec::new(),
            landmarks: Landmarks::default(),
            doing: None,
            said: None,
            rival: None,
            cast_rival: None,
            grudges: BTreeMap::new(),
            counsel: VecDeque::new(),
            unread: Vec::new(),
            helped_until: 0,
            last_begun: None,
            gesture: None,
        }
    }

    pub fn deed(&self) -> Deed {
        self.doing
            .as_ref()
            .and_then(|(step, _)| self.mind.action(step.action))
            .map_or(Deed::Carry, |action| action.deed)
    }

    pub(super) fn tell_adviser(&mut self, reply: Reply, now: Tick) {
        // It breaks off what it has been let off, and what a new errand comes before.
        self.doing.take_if(|(step, _)| step.goal.as_ref().is_some_and(|goal| !self.mind.intends(goal)));
        if let Some(errand) = self.mind.errand().filter(|_| reply.understood_as == Some(SpeechAct::Hunt.into())) {
            self.landmarks.rival = errand.place;
        }
        self.said = Some((reply.answer.clone(), now));
        self.counsel.push_back(reply);
        self.counsel.drain(..self.counsel.len().saturating_sub(MOST_REPLIES));
    }
}

/// One champion's turn to think.
struct Turn<'a> {
    champion: &'a mut Champion,
    champion_log: &'a mut ChampionLog,
    news: Vec<News>,
    dice: Dice,
    now: Tick,
    cell: Cell,
    is_story: bool,
}

pub(super) fn think(
    colony: ReadColony,
    roster: Res<ChampionRoster>,
    mut champion_log: ResMut<ChampionLog>,
    (units, commanders): (Query<(&Unit, &Duty)>, Query<&Commander>),
    mut champions: Query<&mut Champion>,
) {
    let colony = colony.get();
    let body_of = |champion: &Champion| units.get(colony.entities.unit(champion.unit)).ok();
    let mut all: Vec<_> = champions.iter_mut().filter(|champion| body_of(champion).is_some()).collect();
    all.sort_by_key(|champion| champion.unit);
    let peers: Vec<Peer> = all.iter().filter_map(|it| Some(Peer::of(it, body_of(it)?.0, colony))).collect();
    for index in 0..all.len() {
        let champion = &mut *all[index];
        let Some((unit, duty)) = body_of(champion) else { continue };
        let (is_story, quarry) = (roster.is_story, champion.mind.errand().and_then(|errand| errand.quarry.clone()));
        let rival = nearest_rival(colony, &peers[index], &peers, is_story, quarry.or(champion.cast_rival.clone()));
        champion.sense(colony, unit, duty.job.is_some(), rival);
        champion.mind.has_adviser = !is_story && commanders.iter().all(|it| it.team != champion.team);
        let dice = Dice::new(colony.clock, unit.id.0, Purpose::Champion);
        let mut turn = Turn {
            champion,
            champion_log: &mut champion_log,
            news: Vec::new(),
            dice,
            now: colony.clock.tick,
            cell: unit.cell,
            is_story,
        };
        turn.take();
        for news in turn.news {
            for (other, peer) in all.iter_mut().zip(&peers).filter(|(_, peer)| peer.unit != unit.id) {
                // On a story's stage everyone sees everything, and there is one world for all.
                match &news {
                    News::Seen(event)
                        if roster.is_story || colony.torus.distance(peer.cell, unit.cell) <= NOTICE.into() =>
                    {
                        other.unread.push(event.clone())
                    }
                    News::Learnt(fact) if roster.is_story => other.mind.beliefs.learn(fact),
                    _ => {}
                }
            }
        }
    }
}

/// One that it hunts, its `quarry`, is the only one that it heeds.
fn nearest_rival<'a>(
    colony: Colony,
    own: &Peer,
    peers: &'a [Peer],
    is_story: bool,
    quarry: Option<String>,
) -> Option<&'a Peer> {
    let team = &colony.teams[own.team];
    let heeded = peers.iter().filter(|peer| {
        peer.unit != own.unit
            && quarry.as_ref().is_none_or(|name| *name == peer.name)
            && (is_story || team.is_enemy(peer.team) && team.view.visible.get(peer.cell))
    });
    heeded.min_by_key(|peer| (!team.is_enemy(peer.team), colony.torus.distance(peer.cell, own.cell)))
}

impl Turn<'_> {
    fn take(&mut self) {
        self.champion.mind.pass_time(THINK_PERIOD);
        for event in std::mem::take(&mut self.champion.unread) {
            self.champion.mind.perceive(&event);
        }
        self.follow_through();
        if !self.is_story {
            self.speak_up();
        }
        let step = match &self.champion.doing {
            Some((Step { goal: None, .. }, _)) => None,
            Some((Step { goal: Some(goal), .. }, _)) => self.champion.mind.deliberate(Some(goal)),
            None => self.champion.mind.deliberate(None),
        };
        for thought in std::mem::take(&mut self.champion.mind.thoughts) {
            self.tell(&thought);
        }
        if let Some(step) = step {
            self.begin(step.action);
            self.champion.doing = Some((step, self.now));
        } else if self.champion.doing.is_some()
            && let Some(action) = self.champion.mind.blurt()
        {
            self.begin(action);
            let succeeds = self.is_lucky(action);
            self.finish(action, succeeds);
        }
    }

    fn speak_up(&mut self) {
        let mind = &mut self.champion.mind;
        if let Some(news) =
            mind.news(&mut self.dice).or_else(|| mind.has_adviser.then(|| mind.ask_leave(&mut self.dice))?)
        {
            self.champion_log.quote(self.now, self.champion.team, LogKind::ToAdviser, mind.name(), &news.answer);
            self.champion.tell_adviser(news, self.now);
        }
    }

    fn tell(&mut self, what: &str) {
        if !what.is_empty() {
            let what = what.replace("{rival}", self.champion.rival.as_deref().unwrap_or("the enemy"));
            self.champion_log.tell(
                self.now,
                self.champion.team,
                LogKind::Deed,
                format!("{} {what}.", self.champion.mind.name()),
            );
        }
    }

    fn begin(&mut self, index: usize) {
        let Some(action) = self.champion.mind.action(index).cloned() else { return };
        let is_again = self.champion.last_begun.replace(index) == Some(index) && !self.is_story;
        self.tell(if is_again { "" } else { &action.tells });
        let Champion { mind, rival, said, gesture, team, .. } = &mut *self.champion;
        *gesture = Some((action.deed, self.cell)).filter(|&(deed, _)| deed.is_gesture() && deed != Deed::Carry);
        let blanks = [("rival", rival.as_deref().unwrap_or("stranger"))];
        let line = mind.remark(index, &blanks, self.is_story, &mut self.dice);
        if let Some(line) = line.filter(|line| said.as_ref().is_none_or(|(last, _)| last != line)) {
            self.champion_log.quote(self.now, *team, LogKind::Deed, mind.name(), &line);
            *said = Some((line, self.now));
        }
    }

    /// An action whose effects can be sensed ends when they come true or its time is up. Any other
    /// takes its time, and then succeeds by chance.
    fn follow_through(&mut self) {
        let Some((step, began)) = self.champion.doing.clone() else { return };
        let mind = &self.champion.mind;
        let Some(action) = mind.action(step.action) else { return };
        let awaited = || action.effects.iter().filter(|fact| is_sensed(fact));
        let (is_due, is_awaiting) = (began + action.seconds * TICKS_PER_SECOND <= self.now, awaited().next().is_some());
        if is_awaiting && awaited().all(|fact| mind.beliefs.holds(fact)) {
            self.finish(step.action, true);
        } else if is_due {
            let succeeds = !is_awaiting && self.is_lucky(step.action);
            self.finish(step.action, succeeds);
        } else if step.goal.is_none_or(|goal| mind.intends(&goal)) {
            return;
        }
        self.champion.doing = None;
    }

    fn is_lucky(&mut self, action: usize) -> bool {
        let mind = &self.champion.mind;
        mind.action(action)
            .is_some_and(|action| i64::from(self.dice.below(1000)) < action.chance_given(&mind.beliefs).0)
    }

    fn finish(&mut self, index: usize, succeeds: bool) {
        let Some(action) = self.champion.mind.action(index).cloned() else { return };
        self.tell(if succeeds { &action.then } else { &action.or_else });
        let befallen =
            action.risks.iter().filter(|risk| i64::from(self.dice.below(1000)) < risk.chance.0).map(|risk| &risk.fact);
        let facts: Vec<&Fact> =
            action.effects.iter().filter(|_| succeeds).chain(befallen).filter(|fact| !is_sensed(fact)).collect();
        for fact in facts {
            self.champion.mind.beliefs.learn(fact);
            self.news.push(News::Learnt(fact.clone()));
        }
        let seen = match succeeds {
            true if action.seen_as.is_empty() => &action.name,
            true => &action.seen_as,
            false => &action.fails_as,
        };
        if !seen.is_empty() {
            let target = self.champion.rival.as_ref().filter(|_| action.target == RIVAL).unwrap_or(&action.target);
            let event = Event::new(self.champion.mind.name(), seen, target);
            self.champion.mind.perceive(&event);
            self.news.push(News::Seen(event));
        }
    }
}
