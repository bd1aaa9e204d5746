//! How a match stands, for people and for scripts.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::Match;
use super::scenario::{Objective, Standing};
use crate::base::{TICKS_PER_SECOND, Tick, clock_time};
use crate::colony::{Ending, Team};
use crate::commander::emotions::Journal;
use crate::emotion::{Groups, LeverKind, Levers, Reactions, Signals};

/// These are listed even when they never happened.
const THESIS_EFFECTS: [&str; 6] = ["fight", "retreat", "aggressive", "passive", "mistarget", "rage_quit"];

#[derive(Clone, Debug, Serialize)]
pub struct Results {
    pub map: String,
    pub seed: u64,
    pub ticks: Tick,
    pub end: &'static str,
    /// The first of `winners` that is still playing.
    pub winner: Option<usize>,
    pub winners: Vec<usize>,
    pub hash: String,
    pub unit_ticks: u64,
    /// Whether its files were edited.
    pub sandbox: bool,
    pub teams: Vec<TeamResults>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<ObjectiveResult>,
    /// What a scenario's triggers said, each with its tick.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<(Tick, String)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ObjectiveResult {
    pub side: u8,
    pub text: String,
    pub optional: bool,
    pub result: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct TeamResults {
    pub player: String,
    pub units: u32,
    pub peak_units: u32,
    pub buildings: usize,
    pub score: u32,
    pub prestige: u32,
    pub deaths: u32,
    pub starved: u32,
    pub hp_per_agent: f64,
    pub reactions: Reactions,
    /// How often each appraisal trigger fired, by its name.
    pub appraisals: BTreeMap<String, u32>,
    pub effects: BTreeMap<String, u32>,
    /// The share of the match for which each effect trigger was in force, by its name.
    pub effect_shares: BTreeMap<String, f64>,
    /// The uses of each lever, by its name.
    pub levers: BTreeMap<&'static str, u32>,
    /// The times that one of its groups broke.
    pub routs: u32,
    /// Why it is out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fate: Option<&'static str>,
}

impl Results {
    pub fn of(game: &Match) -> Self {
        let (colony, outcome) = (game.colony(), game.outcome());
        let winners = || outcome.into_iter().flat_map(|outcome| outcome.winners.iter());
        Self {
            map: game.info.map.clone(),
            seed: colony.clock.seed,
            ticks: game.tick(),
            end: match outcome.map(|outcome| outcome.ending) {
                Some(Ending::Elimination) => "elimination",
                Some(Ending::Prestige) => "prestige",
                Some(Ending::RageQuit) => "rage_quit",
                Some(Ending::Surrender) => "surrender",
                Some(Ending::Objective) => "objective",
                Some(Ending::TimeUp) | None => "tick_limit",
            },
            winner: winners().find(|&team| colony.teams[team].is_playing()).map(|team| team.index()),
            winners: winners().map(|team| team.index()).collect(),
            hash: format!("{:016x}", game.hash()),
            unit_ticks: game.chronicle().unit_ticks(),
            sandbox: game.is_sandbox(),
            objectives: game.script().into_iter().flat_map(|it| it.objectives()).map(ObjectiveResult::of).collect(),
            messages: game
                .script()
                .into_iter()
                .flat_map(|it| it.messages())
                .map(|(tick, trigger)| (tick, trigger.line()))
                .collect(),
            teams: colony.teams.all().iter().map(|team| TeamResults::of(game, team)).collect(),
        }
    }
}

impl ObjectiveResult {
    fn of((objective, standing): (&Objective, Standing)) -> Self {
        let result = match standing {
            Standing::Met => "met",
            Standing::Failed => "failed",
            _ if objective.when.is_empty() => "kept",
            _ => "open",
        };
        Self { side: objective.side.unwrap_or(0), text: objective.text.clone(), optional: objective.optional, result }
    }
}

impl TeamResults {
    fn of(game: &Match, team: &Team) -> Self {
        let Journal { appraisals, mut effects, seconds_in_force, .. } =
            game.of_commander(team.id).cloned().unwrap_or_default();
        THESIS_EFFECTS.iter().for_each(|&name| _ = effects.entry(name.to_owned()).or_default());
        let (uses, seconds) = (&game.world().resource::<Levers>()[team.id].uses, game.tick() / TICKS_PER_SECOND);
        let share = |in_force: u32| (1000.0 * f64::from(in_force) / f64::from(seconds.max(1))).round() / 1000.0;
        Self {
            player: game.info.players[team.id.index()].to_string(),
            units: team.tally.units(),
            peak_units: team.tally.peak_units,
            buildings: team.buildings.len(),
            score: team.tally.score(),
            prestige: team.tally.prestige,
            deaths: team.tally.deaths,
            starved: team.tally.starved,
            hp_per_agent: (game.chronicle().hit_points_per_agent(team.id) * 10.0).round() / 10.0,
            reactions: game.world().resource::<Signals>().reactions(team.id),
            appraisals,
            effects,
            effect_shares: seconds_in_force.into_iter().map(|(name, in_force)| (name, share(in_force))).collect(),
            levers: LeverKind::ALL
                .into_iter()
                .map(|kind| (kind.name(), uses.get(&kind).copied().unwrap_or(0)))
                .collect(),
            routs: game.world().resource::<Groups>().rout_count(team.id),
            fate: (!team.is_playing()).then(|| team.fate()),
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winners: Vec<String> =
            self.winners.iter().map(|&team| format!("team {team} ({})", self.teams[team].player)).collect();
        let ending = match self.end {
            "tick_limit" => "stopped with no winner".to_owned(),
            _ if winners.is_empty() => "every team was beaten".to_owned(),
            end => format!("{} won by {}", winners.join(" and "), end.replace('_', " ")),
        };
        writeln!(f, "{}, seed {}: {ending} at {} (tick {})", self.map, self.seed, clock_time(self.ticks), self.ticks)?;
        for (index, team) in self.teams.iter().enumerate() {
            let TeamResults { player, units, peak_units, buildings, score, .. } = team;
            let Reactions { flee, charge, retreat, give_up, freeze, .. } = team.reactions;
            writeln!(f, "{index}  {player}: {units} units (peak {peak_units}), {buildings} buildings, score {score}")?;
            writeln!(f, "   fled {flee}, charged {charge}, retreated {retreat}, gave up {give_up}, froze {freeze}")?;
            let used = team.levers.iter().filter(|&(_, &uses)| uses > 0).map(|(name, uses)| format!(", {name} {uses}"));
            writeln!(f, "   routs {}{}", team.routs, used.collect::<String>())?;
            team.fate.iter().try_for_each(|fate| writeln!(f, "   {fate}"))?;
        }
        let plain = |text: &str| text.replace(char::is_control, " ");
        self.messages.iter().try_for_each(|(tick, text)| writeln!(f, "{}  {}", clock_time(*tick), plain(text)))?;
        for ObjectiveResult { side, text, result, .. } in &self.objectives {
            writeln!(f, "team {side}'s objective, {result}: {}", plain(text))?;
        }
        if self.sandbox {
            writeln!(f, "a sandbox game: its files were edited")?;
        }
        write!(f, "hash {}", self.hash)
    }
}
