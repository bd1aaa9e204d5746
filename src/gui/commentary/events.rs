//! Picking out, from one tick, what could be remarked on.

use std::collections::BTreeMap;

use super::Event;
use super::lines::Topic;
use crate::base::{Cell, MAX_TEAMS, TICKS_PER_SECOND, TeamId, Tick};
use crate::champion::Tale;
use crate::colony::{Building, BuildingKind, Fact, Facts, Project, Team, UnitKind};
use crate::commander::Experience;
use crate::commander::temper::{Feelings, Journal, Note, Source, Stance};
use crate::emotion::{Action, Signals};
use crate::game::MomentKind;
use crate::gui::sight::Sight;
use crate::gui::{theme, words};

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
    /// When and where the last one fell, and each team's fallen since the last lull.
    fight: Option<(Tick, Cell, [u32; MAX_TEAMS])>,
    /// When each burst began, and its count.
    bursts: BTreeMap<(Topic, TeamId), (Tick, u32)>,
    milestones: BTreeMap<(Topic, TeamId), u32>,
}

fn event(topic: Topic, team: TeamId, cell: Cell, what: impl Into<String>) -> Event {
    Event { topic, team, cell, what: what.into() }
}

impl Watch {
    pub fn events(&mut self, sight: Sight) -> Vec<Event> {
        let (world, now) = (sight.game.world(), sight.game.tick());
        let mut events: Vec<_> = world.resource::<Facts>().iter().filter_map(|&it| self.of_fact(sight, it)).collect();
        events.extend(self.toll(sight));
        for moment in sight.game.chronicle().moments.iter().rev().take_while(|moment| moment.tick == now) {
            let (topic, what) = match moment.kind {
                MomentKind::Battle => (Topic::Battle, String::new()),
                MomentKind::Panic => (Topic::Panic, String::new()),
                MomentKind::Loss(kind) => (Topic::Loss, words::one(kind.name())),
                MomentKind::Beaten if sight.colony.teams[moment.team].has_quit => (Topic::Quit, String::new()),
                MomentKind::Beaten => (Topic::Beaten, String::new()),
            };
            events.push(event(topic, moment.team, moment.cell, what));
        }
        for onset in world.resource::<Signals>().onsets() {
            let topic = match onset.action {
                Action::Freeze => Topic::Freeze,
                Action::GiveUp if self.is_crowd(Topic::Jam, onset.team, now) => Topic::Jam,
                Action::Charge if self.is_crowd(Topic::Charge, onset.team, now) => Topic::Charge,
                _ => continue,
            };
            events.push(event(topic, onset.team, onset.cell, words::name_of(onset.unit)));
        }
        for (_, team, line) in world.resource::<Tale>().lines.iter().rev().take_while(|(tick, ..)| *tick == now) {
            let is_news = [" has fallen.", " rises to lead", " takes the place of "].iter().any(|it| line.contains(it));
            let body = sight.game.champion(*team).and_then(|champion| sight.creature(champion.unit));
            let cell = body.map(|it| it.unit.cell).or(self.fight.map(|(_, cell, _)| cell));
            let topic = if is_news { Topic::Succession } else { Topic::Deed };
            events.push(event(topic, *team, cell.unwrap_or(sight.colony.teams[*team].start), line));
        }
        for team in sight.colony.teams.all().iter().filter(|team| team.is_playing()) {
            self.of_growth(team, &mut events);
            of_commander(sight, team, &mut events);
        }
        events
    }

    fn of_fact(&mut self, sight: Sight, fact: Fact) -> Option<Event> {
        let teams = sight.colony.teams;
        match fact {
            Fact::UnitDied { team, cell, by: None, .. } if teams[team].is_playing() => {
                Some(event(Topic::Famine, team, cell, ""))
            }
            Fact::UnitDied { team, kind, cell, by: Some(_), .. } => {
                let mut fallen = self.fight.map_or([0; MAX_TEAMS], |(.., fallen)| fallen);
                fallen[team.index()] += 1;
                self.fight = Some((sight.game.tick(), cell, fallen));
                let killed: u32 = teams.all().iter().map(|it| it.tally.deaths.saturating_sub(it.tally.starved)).sum();
                (killed == 1).then(|| event(Topic::FirstBlood, team, cell, words::one(kind.name())))
            }
            Fact::UnitConverted { from, to, cell, .. } => {
                Some(event(Topic::Defection, to, cell, theme::team_name(from)))
            }
            Fact::BuildingFinished { team, kind, level, rect, project, .. } if project != Project::Repair => {
                let town = teams[team].buildings.iter().filter_map(|&id| sight.post::<Building>(id));
                let alike = town.filter(|(_, it)| it.is_working(kind) && it.level >= level).count();
                let what = match (kind, level, alike) {
                    (BuildingKind::Swarm, ..) => "another swarm".to_owned(),
                    (_, 1, 1) => format!("its first {}", kind.name()),
                    (_, _, 1) => format!("a level {level} {}", kind.name()),
                    _ => return None,
                };
                Some(event(Topic::Built, team, rect.corner, what))
            }
            _ => None,
        }
    }

    fn toll(&mut self, sight: Sight) -> Option<Event> {
        let (_, cell, fallen) = self.fight.take_if(|(last, ..)| sight.game.tick() >= *last + LULL)?;
        let bereft = || (0..).map(TeamId).zip(fallen).filter(|&(team, count)| count > 0 && sight.is_privy_to(team));
        let (worst, _) = bereft().max_by_key(|&(_, count)| count)?;
        let counts: Vec<_> = bereft().map(|(team, count)| format!("{} {count}", theme::team_name(team))).collect();
        (fallen.iter().sum::<u32>() >= LEAST_TOLL).then(|| event(Topic::Toll, worst, cell, counts.join(", ")))
    }

    fn is_crowd(&mut self, topic: Topic, team: TeamId, now: Tick) -> bool {
        let burst = self.bursts.entry((topic, team)).or_insert((now, 0));
        *burst = if now < burst.0 + CROWD.1 { (burst.0, burst.1 + 1) } else { (now, 1) };
        burst.1 == CROWD.0
    }

    fn of_growth(&mut self, team: &Team, events: &mut Vec<Event>) {
        let counts = [
            (Topic::Growth, team.tally.units(), "unit"),
            (Topic::Army, team.tally.count(UnitKind::Warrior), "warrior"),
        ];
        for ((topic, count, noun), stride) in counts.into_iter().zip(STRIDES) {
            let reached = self.milestones.entry((topic, team.id)).or_insert(count / stride);
            if count / stride > *reached {
                *reached = count / stride;
                events.push(event(topic, team.id, team.start, words::counted(count, noun)));
            }
        }
    }
}

fn of_commander(sight: Sight, team: &Team, events: &mut Vec<Event>) {
    let switches = sight.game.of_commander::<Experience>(team.id).and_then(|it| it.switches.last());
    if let Some(switch) = switches.filter(|switch| switch.tick == sight.game.tick()) {
        let verb = switch.verb();
        events.push(event(Topic::Adapts, team.id, team.start, format!("{verb} {}. {}", switch.to, switch.reason)));
    }
    let Some(journal) = sight.game.of_commander::<Journal>(team.id) else { return };
    for (_, note) in journal.notes.iter().rev().take_while(|(tick, _)| *tick == sight.game.tick()) {
        let (topic, what) = match *note {
            Note::Stirred { source, emotion, by, .. } if by >= STIR && source != Source::Periodic => {
                let feelings = sight.game.of_commander::<Feelings>(team.id);
                if feelings.and_then(Feelings::mood) != Some(emotion) {
                    continue;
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
            _ => continue,
        };
        events.push(event(topic, team.id, team.start, what));
    }
}
