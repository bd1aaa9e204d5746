//! What the window tells the viewer unasked: events in the match, and notices about files.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bevy_egui::egui::Color32;

use super::sight::Sight;
use super::theme::{self, BAD, FEAR, FRUSTRATION, GOOD};
use crate::base::{Cell, TICKS_PER_SECOND, TeamId, Tick, notify};
use crate::champion::Tale;
use crate::colony::{BuildingKind, Fact, Facts, Project, Unit};
use crate::game::{MomentKind, Notice};

const ALERT_LIFE: Tick = 20 * TICKS_PER_SECOND;
const MOST_SHOWN: usize = 4;
const NOTICE_LIFE: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Alerts {
    /// Oldest first.
    pub recent: Vec<Alert>,
    /// Where each team's champion was last seen, since its fall is told after its body has gone.
    champions: BTreeMap<TeamId, Cell>,
}

pub struct Alert {
    pub text: String,
    pub colour: Color32,
    pub cell: Cell,
    /// Of the latest event in the group.
    pub tick: Tick,
    pub count: u32,
}

#[derive(Default)]
pub struct Notices {
    pub recent: Vec<(String, Color32, Instant)>,
    /// By file. Each stays until that file is mended.
    pub errors: BTreeMap<String, String>,
}

impl Alerts {
    /// Call it after each tick.
    pub fn observe(&mut self, sight: Sight) {
        let now = sight.game.tick();
        self.recent.retain(|alert| now < alert.tick + ALERT_LIFE);
        let mut raise = |team: TeamId, cell, colour, counts: bool, text: &dyn Fn() -> String| match sight.viewer {
            Some(viewer) if viewer.id == team => self.raise(text(), colour, cell, now, counts),
            // A spectator of every team needs only the turning points.
            None if colour == BAD || colour == FEAR => {
                self.raise(format!("{}: {}", theme::team_name(team), text()), colour, cell, now, counts);
            }
            _ => {}
        };
        for &fact in sight.game.world().resource::<Facts>().iter() {
            match fact {
                Fact::UnitHit { unit, team, cell, .. }
                    if sight.part::<Unit>(unit).is_some_and(|it| it.kind.flies()) =>
                {
                    raise(team, cell, theme::FAINT, false, &|| "An explorer is under attack".into())
                }
                Fact::UnitHit { team, cell, .. } => {
                    raise(team, cell, FRUSTRATION, false, &|| "Units are under attack".into())
                }
                Fact::BuildingHit { team, cell, .. } => {
                    raise(team, cell, BAD, false, &|| "The town is under attack".into())
                }
                Fact::UnitDied { team, cell, by: None, .. } if sight.colony.teams[team].is_playing() => {
                    raise(team, cell, BAD, true, &|| "A unit starved".into());
                }
                Fact::UnitConverted { from, to, cell, .. } => {
                    raise(from, cell, BAD, true, &|| "A unit left for the enemy's fruit".into());
                    raise(to, cell, GOOD, true, &|| "An enemy came over for the feast".into());
                }
                Fact::TurnedAway { unit, team, kind: BuildingKind::Inn } => {
                    if let Some(unit) = sight.part::<Unit>(unit) {
                        raise(team, unit.cell, FRUSTRATION, false, &|| {
                            "Hungry units have no inn with food and room".into()
                        });
                    }
                }
                Fact::BuildingFinished { team, kind, rect, project, .. } => {
                    let done = match project {
                        Project::New => "built",
                        Project::Upgrade => "upgraded",
                        Project::Repair => "repaired",
                    };
                    raise(team, rect.corner, GOOD, true, &|| format!("The {} is {done}", kind.name()));
                }
                Fact::BuildingFell { team, kind, rect, by: Some(_), .. } => {
                    raise(team, rect.corner, BAD, true, &|| format!("The {} was destroyed", kind.name()));
                }
                _ => {}
            }
        }
        let moments = || sight.game.chronicle().moments.iter().rev().take_while(|moment| moment.tick == now);
        for moment in moments().filter(|moment| moment.kind == MomentKind::Panic) {
            raise(moment.team, moment.cell, FEAR, false, &|| "Panic is spreading".into());
        }
        for moment in moments().filter(|moment| moment.kind == MomentKind::Beaten) {
            let fate = if sight.colony.teams[moment.team].has_quit { "quit in a rage" } else { "is beaten" };
            self.raise(format!("{} {fate}", theme::team_name(moment.team)), theme::TEXT, moment.cell, now, false);
        }
        self.observe_champions(sight);
    }

    fn observe_champions(&mut self, sight: Sight) {
        let (now, tale) = (sight.game.tick(), sight.game.world().resource::<Tale>());
        self.champions.extend(sight.champions().iter().map(|(champion, body)| (champion.team, body.unit.cell)));
        let fresh: Vec<_> = tale.lines.iter().rev().take_while(|(tick, ..)| *tick == now).collect();
        for &(_, team, ref line) in fresh.into_iter().rev().filter(|(_, team, _)| sight.is_privy_to(*team)) {
            let colour = match line.strip_suffix('.') {
                Some(news) if news.ends_with(" has fallen") => BAD,
                Some(news)
                    if news.ends_with(" rises to lead the warriors") || news.contains(" takes the place of ") =>
                {
                    GOOD
                }
                _ => continue,
            };
            let is_own = sight.viewer.is_some_and(|viewer| viewer.id == team);
            let text = if is_own { line.clone() } else { format!("{}: {line}", theme::team_name(team)) };
            let cell = self.champions.get(&team).copied().unwrap_or(sight.colony.teams[team].start);
            self.raise(text.trim_end_matches('.').to_owned(), colour, cell, now, false);
        }
    }

    fn raise(&mut self, text: String, colour: Color32, cell: Cell, tick: Tick, counts: bool) {
        if let Some(alert) = self.recent.iter_mut().find(|alert| alert.text == text) {
            (alert.cell, alert.tick, alert.count) = (cell, tick, alert.count + u32::from(counts));
            return;
        }
        if self.recent.len() == MOST_SHOWN {
            self.recent.remove(0);
        }
        self.recent.push(Alert { text, colour, cell, tick, count: 1 });
    }
}

impl Notices {
    pub fn tell(&mut self, text: String) {
        notify!("notice: {text}");
        self.post(text, GOOD);
    }

    pub fn fail(&mut self, text: String) {
        notify!("error: {text}");
        self.post(text, BAD);
    }

    pub fn post(&mut self, text: String, colour: Color32) {
        self.recent.retain(|(other, ..)| *other != text);
        self.recent.push((text, colour, Instant::now()));
    }

    pub fn take(&mut self, notice: Notice) {
        match notice {
            Notice::Applied { file, changes } => {
                let name = file.rsplit(std::path::is_separator).next().unwrap_or(&file);
                self.errors.remove(&file);
                self.tell(format!("{name} applied: {changes}"));
            }
            Notice::Refused(error) => {
                notify!("error: {error}");
                self.errors.insert(error.file.clone(), error.to_string());
            }
        }
    }

    pub fn expire(&mut self) {
        self.recent.retain(|(_, _, posted)| posted.elapsed() < NOTICE_LIFE);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_SHOWN));
    }
}
