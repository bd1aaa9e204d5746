//! A scenario while it runs: its triggers fire, and its objectives end the match.

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::condition::Survey;
use super::placing::set_feelings;
use super::{Objective, Tool, Trigger};
use crate::base::{Clock, Milli, Phase, TICKS_PER_SECOND, TeamId, TeamSet, Tick, TickSchedule, every};
use crate::colony::{Colony, Ending, Fact, Facts, MatchOutcome, Order, Orders, Outcome, Unit};
use crate::files::{Checker, Validate};

/// What a match keeps of its scenario. It never changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub about: String,
    pub seconds: Option<u32>,
    pub objectives: Vec<Objective>,
    pub triggers: Vec<Trigger>,
    pub tools: Option<Vec<Tool>>,
    /// Its `rules` field as it was written, to go over a rules file that is saved in mid-match.
    pub rule_changes: Option<String>,
}

#[derive(Resource, Clone, Debug)]
pub struct RunningScript {
    pub script: Arc<Script>,
    pub progress: ScriptProgress,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ScriptProgress {
    /// One for each objective.
    standings: Vec<Standing>,
    /// When a trigger fired, and which; oldest first.
    firings: Vec<(Tick, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Open,
    /// Its conditions have held since this tick.
    Holding(Tick),
    Met,
    Failed,
}

/// The scenario's own part of `Phase::Record`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scripting;

pub fn plugin(app: &mut App) {
    let a_team_fell = |facts: Res<Facts>| facts.iter().any(|fact| matches!(fact, Fact::TeamBeaten { .. }));
    let system =
        follow_script.run_if(resource_exists::<RunningScript>.and_then(every(TICKS_PER_SECOND).or_else(a_team_fell)));
    app.add_systems(TickSchedule, system.in_set(Phase::Record).in_set(Scripting));
}

impl Standing {
    /// Whether an objective with this standing counts as achieved, once the match is over.
    pub fn achieves(self, objective: &Objective) -> bool {
        self == Self::Met || self != Self::Failed && objective.when.is_empty()
    }
}

impl Validate for Script {
    fn validate(&self, checker: &mut Checker) {
        checker.within("objectives", |checker| self.objectives.validate(checker));
        checker.within("triggers", |checker| self.triggers.validate(checker));
        checker.range("seconds", &self.seconds, 1.0, 36_000.0);
    }
}

impl RunningScript {
    pub(super) fn new(script: Script) -> Self {
        let progress = ScriptProgress { standings: vec![Standing::Open; script.objectives.len()], firings: Vec::new() };
        Self { script: Arc::new(script), progress }
    }

    /// `None` unless the two go together, and with a match of so many teams.
    pub fn restore(script: Arc<Script>, progress: ScriptProgress, teams: usize) -> Option<Self> {
        let mut sides =
            script.objectives.iter().map(|it| it.side).chain(script.triggers.iter().map(|it| it.side)).flatten();
        let fits = progress.standings.len() == script.objectives.len()
            && progress.firings.iter().all(|&(_, trigger)| trigger < script.triggers.len())
            && script.objectives.iter().filter_map(|it| it.after).all(|it| usize::from(it) < script.objectives.len())
            && sides.all(|side| usize::from(side) < teams);
        fits.then_some(Self { script, progress })
    }

    pub fn objectives(&self) -> impl Iterator<Item = (&Objective, Standing)> {
        self.script.objectives.iter().zip(self.progress.standings.iter().copied())
    }

    /// Whether an objective no longer waits for an earlier one.
    pub fn has_begun(&self, objective: &Objective) -> bool {
        objective.after.is_none_or(|after| self.progress.standings[usize::from(after)] == Standing::Met)
    }

    /// The triggers that have spoken, oldest first.
    pub fn messages(&self) -> impl DoubleEndedIterator<Item = (Tick, &Trigger)> {
        let fired = self.progress.firings.iter().map(|&(tick, trigger)| (tick, &self.script.triggers[trigger]));
        fired.filter(|(_, trigger)| !trigger.say.trim().is_empty())
    }

    /// The objective's first measure, and the value that it waits for.
    pub fn headway(objective: &Objective, world: &World) -> Option<(Milli, Milli)> {
        let first = objective.when.first()?;
        Survey::of(world).measure(first).zip(first.at_least.or(first.at_most))
    }

    fn is_due(&self, index: usize, now: Tick) -> bool {
        let (trigger, earlier) =
            (&self.script.triggers[index], self.progress.firings.iter().filter(|it| it.1 == index));
        let (count, last) = earlier.fold((0, None), |(count, _), &(tick, _)| (count + 1, Some(tick)));
        count < trigger.times && last.is_none_or(|last| now.saturating_sub(last) >= trigger.pause * TICKS_PER_SECOND)
    }

    fn outcome(&self, colony: Colony) -> Option<Outcome> {
        let playing = || colony.teams.all().iter().filter(|team| team.is_playing());
        let needed = |team: TeamId| self.objectives().filter(move |(it, _)| it.side == Some(team.0) && !it.optional);
        let has_won = |team: TeamId| {
            let mut goals = needed(team).filter(|(it, _)| !it.when.is_empty()).peekable();
            goals.peek().is_some() && goals.all(|(_, standing)| standing == Standing::Met)
        };
        let has_lost = |team: TeamId| needed(team).any(|(_, standing)| standing == Standing::Failed);
        let losers =
            playing().filter(|team| has_lost(team.id)).fold(TeamSet::default(), |all, team| all.union(team.allies));
        let winners = match playing().find(|team| has_won(team.id) && !losers.contains(team.id)) {
            Some(team) => team.allies,
            None if losers != TeamSet::default() => {
                playing().map(|team| team.id).filter(|&team| !losers.contains(team)).collect()
            }
            None => {
                let is_up = self.script.seconds.is_some_and(|seconds| colony.clock.tick >= seconds * TICKS_PER_SECOND);
                return is_up.then_some(Outcome { ending: Ending::TimeUp, winners: TeamSet::default() });
            }
        };
        Some(Outcome { ending: Ending::Objective, winners })
    }
}

fn judge(objective: &Objective, standing: Standing, survey: &Survey, now: Tick) -> Standing {
    let since = match standing {
        Standing::Met | Standing::Failed => return standing,
        Standing::Holding(since) => since,
        Standing::Open => now,
    };
    if !objective.fails_when.is_empty() && survey.all_hold(&objective.fails_when) {
        Standing::Failed
    } else if objective.when.is_empty() || !survey.all_hold(&objective.when) {
        Standing::Open
    } else if now.saturating_sub(since) >= objective.hold * TICKS_PER_SECOND {
        Standing::Met
    } else {
        Standing::Holding(since)
    }
}

/// Once a second, once before the first tick, and when a team is beaten.
pub(super) fn follow_script(world: &mut World) {
    let (mut running, now) = (world.resource::<RunningScript>().clone(), world.resource::<Clock>().tick);
    let (survey, script) = (Survey::of(world), running.script.clone());
    let due = (0..script.triggers.len())
        .filter(|&index| running.is_due(index, now) && survey.all_hold(&script.triggers[index].when));
    for index in due.collect::<Vec<_>>() {
        running.progress.firings.push((now, index));
        fire(&script.triggers[index], world);
    }
    // What has just arrived counts, so a last wave cannot be beaten before it comes.
    let survey = Survey::of(world);
    for (index, objective) in script.objectives.iter().enumerate() {
        if running.has_begun(objective) {
            running.progress.standings[index] = judge(objective, running.progress.standings[index], &survey, now);
        }
    }
    let outcome = running.outcome(Colony::of(world));
    let verdict = &mut world.resource_mut::<MatchOutcome>().0;
    *verdict = verdict.or(outcome);
    world.insert_resource(running);
}

fn fire(trigger: &Trigger, world: &mut World) {
    let Some(team) = trigger.side.map(TeamId).filter(|&team| Colony::of(world).teams[team].is_playing()) else {
        return;
    };
    if trigger.lowers_flags {
        for flag in Colony::of(world).teams[team].flags.clone() {
            world.resource_mut::<Orders>().give(team, Order::Remove(flag));
        }
    }
    trigger.forces().place(world, team);
    if !trigger.feelings.is_empty() {
        let units: Vec<_> =
            world.query::<&Unit>().iter(world).filter(|unit| unit.team == team).map(|unit| unit.id).collect();
        set_feelings(world, team, &units, &trigger.feelings);
    }
}
