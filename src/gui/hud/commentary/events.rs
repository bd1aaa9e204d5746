//! Picking out, from the events, what could be remarked on.

use std::collections::BTreeMap;

use super::Subject;
use super::lines::Topic;
use crate::base::{Cell, MAX_TEAMS, TICKS_PER_SECOND, TeamId, Tick};
use crate::champion::LogKind;
use crate::colony::{Building, BuildingKind, Fact, Project, Team, TruceTurn, UnitKind};
use crate::commander::emotions::{Feelings, Note, Source, Stance};
use crate::emotion::{Action, LeverKind};
use crate::game::MomentKind;
use crate::gui::app::sight::Sight;
use crate::gui::widgets::{theme, words};
use crate::runtime::{EventKind, MatchEvent};

/// A fight is over once nobody has fallen for this long, and is summed up if this many fell.
const LULL: Tick = 12 * TICKS_PER_SECOND;
const LEAST_TOLL: u32 = 5;
/// This many of a team that do the same within this long are a crowd.
const CROWD: (u32, Tick) = (5, 4 * TICKS_PER_SECOND);
/// The least rise in a commander's emotion, of 1,000, that is worth a word.
const STIR: u32 = 60;
/// Milestones are this many units, and this many warriors, apart.
const STRIDES: [u32; 2] = [25, 15];

#[derive(Default)]
pub struct Watch {
    awaits_first_blood: bool,
    /// When and where the last one fell, and each team's fallen since the last lull.
    fight: Option<(Tick, Cell, [u32; MAX_TEAMS])>,
    /// When each burst began, and its count.
    bursts: BTreeMap<(Topic, TeamId), (Tick, u32)>,
    milestones: BTreeMap<(Topic, TeamId), u32>,
}

/// A subject's topic, team, cell and words.
type Found = (Topic, TeamId, Cell, String);

fn found(topic: Topic, team: TeamId, cell: Cell, what: impl Into<String>) -> Found {
    (topic, team, cell, what.into())
}

impl Watch {
    /// `events` are all since it was last called.
    pub fn subjects(&mut self, sight: Sight, events: &[&MatchEvent]) -> Vec<Subject> {
        let (teams, now, mut all) = (sight.colony.teams.all(), sight.game.tick(), Vec::new());
        let mut add = |tick, (topic, team, cell, what)| all.push(Subject { tick, topic, team, cell, what });
        let killed: u32 = teams.iter().map(|it| it.tally.deaths.saturating_sub(it.tally.starved)).sum();
        let kills = events.iter().filter(|it| matches!(it.kind, EventKind::Fact(Fact::UnitDied { by: Some(_), .. })));
        self.awaits_first_blood = killed as usize == kills.count();
        for event in events {
            [self.toll(sight, event.tick), self.of_event(sight, event)]
                .into_iter()
                .flatten()
                .for_each(|it| add(event.tick, it));
        }
        let mut latest = Vec::from_iter(self.toll(sight, now));
        teams.iter().filter(|team| team.is_playing()).for_each(|team| self.of_growth(team, &mut latest));
        latest.into_iter().for_each(|it| add(now, it));
        all
    }

    fn of_event(&mut self, sight: Sight, &MatchEvent { tick: now, ref kind }: &MatchEvent) -> Option<Found> {
        match *kind {
            EventKind::Fact(fact) => self.of_fact(sight, fact, now),
            EventKind::Moment(moment) => {
                let (topic, what) = match moment.kind {
                    MomentKind::Battle => (Topic::Battle, String::new()),
                    MomentKind::Panic => (Topic::Panic, String::new()),
                    MomentKind::Rout(cause) => (Topic::Rout, cause.words(true).to_lowercase()),
                    MomentKind::Loss(kind) => (Topic::Loss, words::one(kind.name())),
                    MomentKind::Beaten if sight.colony.teams[moment.team].has_quit => (Topic::Quit, String::new()),
                    MomentKind::Beaten => (Topic::Beaten, sight.colony.teams[moment.team].fate().to_owned()),
                };
                Some(found(topic, moment.team, moment.cell, what))
            }
            EventKind::Reaction(onset) => {
                let topic = match onset.action {
                    Action::Freeze => Topic::Freeze,
                    Action::GiveUp if self.is_crowd(Topic::Jam, onset.team, now) => Topic::Jam,
                    Action::Charge if self.is_crowd(Topic::Charge, onset.team, now) => Topic::Charge,
                    Action::Pursue if self.is_crowd(Topic::Baited, onset.team, now) => Topic::Baited,
                    Action::DownTools if self.is_crowd(Topic::Strike, onset.team, now) => Topic::Strike,
                    _ => return None,
                };
                Some(found(topic, onset.team, onset.cell, words::name_of(onset.unit)))
            }
            EventKind::Champion(team, kind, ref line) => {
                let topic = if matches!(kind, LogKind::Rise | LogKind::Fall) { Topic::Succession } else { Topic::Deed };
                Some(found(topic, team, sight.last_cell_of_champion(team), line))
            }
            EventKind::Switch(team, ref switch) => {
                let what = format!("{} {}. {}", switch.verb(), switch.to, switch.reason);
                Some(found(Topic::Adapts, team, sight.colony.teams[team].start, what))
            }
            EventKind::Note(team, ref note) => of_note(sight, &sight.colony.teams[team], note),
            EventKind::Pull(pull) => {
                let topic = match pull.kind {
                    LeverKind::Rally => Topic::Rally,
                    LeverKind::Horn => Topic::Horn,
                    LeverKind::Banquet => Topic::Banquet,
                    LeverKind::Cairn => Topic::Cairn,
                    LeverKind::Terrorise => Topic::Terror,
                    _ => return None,
                };
                Some(found(topic, pull.team, pull.cell, ""))
            }
            EventKind::Announcement { .. } | EventKind::Rout(_) | EventKind::Objection(..) => None,
        }
    }

    fn of_fact(&mut self, sight: Sight, fact: Fact, now: Tick) -> Option<Found> {
        let teams = sight.colony.teams;
        match fact {
            Fact::UnitDied { team, cell, by: None, .. } if teams[team].is_playing() => {
                Some(found(Topic::Famine, team, cell, ""))
            }
            Fact::UnitDied { team, kind, cell, by: Some(_), .. } => {
                let mut fallen = self.fight.map_or([0; MAX_TEAMS], |(.., fallen)| fallen);
                fallen[team.index()] += 1;
                self.fight = Some((now, cell, fallen));
                std::mem::take(&mut self.awaits_first_blood)
                    .then(|| found(Topic::FirstBlood, team, cell, words::one(kind.name())))
            }
            Fact::Truce { team, other, turn: turn @ (TruceTurn::Agreed | TruceTurn::Broken) } => {
                let deed = if turn == TruceTurn::Agreed { "agrees a" } else { "breaks its" };
                Some(found(
                    Topic::Truce,
                    team,
                    teams[team].start,
                    format!("{deed} truce with {}", theme::team_name(other)),
                ))
            }
            Fact::UnitConverted { from, to, cell, .. } => {
                Some(found(Topic::Defection, to, cell, theme::team_name(from)))
            }
            Fact::BuildingFinished { team, kind, level, rect, project, .. } if project != Project::Repair => {
                let town = teams[team].buildings.iter().filter_map(|&id| sight.employer::<Building>(id));
                let alike = town.filter(|(_, it)| it.is_working(kind) && it.level >= level).count();
                let what = match (kind, level, alike) {
                    (BuildingKind::Swarm, ..) => "another swarm".to_owned(),
                    (_, 1, 1) => format!("its first {}", kind.name()),
                    (_, _, 1) => format!("a level {level} {}", kind.name()),
                    _ => return None,
                };
                Some(found(Topic::Built, team, rect.corner, what))
            }
            _ => None,
        }
    }

    fn toll(&mut self, sight: Sight, now: Tick) -> Option<Found> {
        let (_, cell, fallen) = self.fight.take_if(|(last, ..)| now >= *last + LULL)?;
        let bereft = || (0..).map(TeamId).zip(fallen).filter(|&(team, count)| count > 0 && sight.is_privy_to(team));
        let (worst, _) = bereft().max_by_key(|&(_, count)| count)?;
        let counts: Vec<_> = bereft().map(|(team, count)| format!("{} {count}", theme::team_name(team))).collect();
        (fallen.iter().sum::<u32>() >= LEAST_TOLL).then(|| found(Topic::Toll, worst, cell, counts.join(", ")))
    }

    fn is_crowd(&mut self, topic: Topic, team: TeamId, now: Tick) -> bool {
        let burst = self.bursts.entry((topic, team)).or_insert((now, 0));
        *burst = if now < burst.0 + CROWD.1 { (burst.0, burst.1 + 1) } else { (now, 1) };
        burst.1 == CROWD.0
    }

    fn of_growth(&mut self, team: &Team, events: &mut Vec<Found>) {
        let counts = [
            (Topic::Growth, team.tally.units(), "unit"),
            (Topic::Army, team.tally.count(UnitKind::Warrior), "warrior"),
        ];
        for ((topic, count, noun), stride) in counts.into_iter().zip(STRIDES) {
            let reached = self.milestones.entry((topic, team.id)).or_insert(count / stride);
            if count / stride > *reached {
                *reached = count / stride;
                events.push(found(topic, team.id, team.start, words::counted(count, noun)));
            }
        }
    }
}

fn of_note(sight: Sight, team: &Team, note: &Note) -> Option<Found> {
    let (topic, what) = match *note {
        Note::Stirred { source, emotion, by, .. } if by >= STIR && source != Source::Periodic => {
            let feelings = sight.game.of_commander::<Feelings>(team.id);
            if feelings.and_then(Feelings::mood) != Some(emotion) {
                return None;
            }
            (Topic::Stirred, format!("{}: {}", words::mood(feelings), source.words()).to_lowercase())
        }
        Note::Weighed { odds, felt, fights } => {
            let what = format!("odds of {}% feel like {}%", odds.0 / 10, felt.0 / 10);
            (if fights { Topic::FightsOn } else { Topic::Withdraws }, what)
        }
        Note::Stance(Some(Stance::Aggressive)) => (Topic::Aggressive, String::new()),
        Note::Stance(Some(Stance::Passive)) => (Topic::Passive, String::new()),
        Note::Missed(cells) => (Topic::Fumble, words::counted(cells, "cell")),
        _ => return None,
    };
    team.is_playing().then(|| found(topic, team.id, team.start, what))
}
