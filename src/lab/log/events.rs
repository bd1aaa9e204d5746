//! The rows of `events.csv`.

use std::collections::BTreeMap;

use super::{Cause, Panics};
use crate::base::{Cell, TeamId, UnitId};
use crate::colony::{Fact, Facts, Weapon};
use crate::commander::emotions::Journal;
use crate::emotion::{Action, Groups, Levers, Signals};
use crate::game::Match;

pub(super) struct Event {
    pub team: TeamId,
    pub unit: Option<UnitId>,
    pub name: &'static str,
    pub cause: String,
    pub cell: Option<Cell>,
    /// The unit that killed it, or from which it caught its fear.
    pub from: Option<UnitId>,
    pub wave: Option<u32>,
}

/// How often each commander's appraisals and effects have been logged.
#[derive(Default)]
pub(super) struct Firings(BTreeMap<(TeamId, &'static str), BTreeMap<String, u32>>);

impl Event {
    fn new(team: TeamId, name: &'static str, cause: &str, cell: Option<Cell>) -> Self {
        Self { team, unit: None, name, cause: cause.to_owned(), cell, from: None, wave: None }
    }

    fn of(self, unit: UnitId, from: Option<UnitId>) -> Self {
        Self { unit: Some(unit), from, ..self }
    }
}

/// Those of the last tick.
pub(super) fn collect(game: &Match, panics: &mut Panics, firings: &mut Firings) -> Vec<Event> {
    let (world, mut events) = (game.world(), Vec::new());
    for &onset in world.resource::<Signals>().onsets() {
        let is_report = matches!(onset.action, Action::ReportContact | Action::ReportInjury);
        let (name, cause) = (if is_report { "report" } else { onset.action.name() }, Cause::of(game, onset));
        let event = Event::new(onset.team, name, cause.name, Some(onset.cell)).of(onset.unit, cause.caught_from);
        events.push(Event { wave: panics.add(game, onset, cause), ..event });
    }
    events.extend(lives(world.resource()));
    let (routs, pulls) = (world.resource::<Groups>().routs(), world.resource::<Levers>().pulls());
    events.extend(routs.iter().map(|it| Event::new(it.team, "rout", it.cause.into(), Some(it.cell))));
    events.extend(pulls.iter().map(|it| Event::new(it.team, "lever", it.kind.name(), Some(it.cell))));
    events.extend(firings.catch_up(game));
    events
}

fn lives(facts: &Facts) -> Vec<Event> {
    let (mut blows, mut events) = (BTreeMap::new(), Vec::new());
    for &fact in facts.iter() {
        match fact {
            Fact::UnitHit { unit, blow, .. } => _ = blows.insert(unit, blow.weapon),
            Fact::UnitBorn { unit, team, kind, cell } => {
                events.push(Event::new(team, "birth", kind.name(), Some(cell)).of(unit, None))
            }
            Fact::UnitConverted { unit, to, cell, .. } => {
                events.push(Event::new(to, "conversion", "feast", Some(cell)).of(unit, None))
            }
            Fact::UnitDied { unit, team, cell, by, starved, .. } => {
                let (cause, killer) = match blows.get(&unit).filter(|_| by.is_some()) {
                    Some(&Weapon::Sword(killer)) => ("sword", Some(killer)),
                    Some(&Weapon::Sting(killer)) => ("sting", Some(killer)),
                    Some(Weapon::Shell) => ("shell", None),
                    None if by.is_some() => ("collapse", None),
                    None => (if starved { "hunger" } else { "defeat" }, None),
                };
                events.push(Event::new(team, "death", cause, Some(cell)).of(unit, killer));
            }
            _ => {}
        }
    }
    events
}

impl Firings {
    pub fn catch_up(&mut self, game: &Match) -> Vec<Event> {
        let mut events = Vec::new();
        for (team, commander) in game.commanders() {
            let Some(journal) = commander.get::<Journal>() else { continue };
            for (name, counts) in [("appraisal", &journal.appraisals), ("effect", &journal.effects)] {
                let logged = self.0.entry((team, name)).or_default();
                if logged != counts {
                    for (trigger, &count) in counts {
                        let new = logged.get(trigger).copied().unwrap_or(0)..count;
                        events.extend(new.map(|_| Event::new(team, name, trigger, None)));
                    }
                    logged.clone_from(counts);
                }
            }
        }
        events
    }
}
