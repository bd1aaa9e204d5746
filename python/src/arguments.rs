//! Checks what Python passes in. Each fault names its argument.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use moodswarm::base::TeamId;
use moodswarm::files::{Checker, Library};
use moodswarm::game::{Alliances, Match, Player, Scenario, Setup};
use moodswarm::map;
use moodswarm::runtime::{Controller, Step};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

pub fn wrong(argument: &str, why: impl Display) -> PyErr {
    PyValueError::new_err(format!("{argument}: {why:#}"))
}

pub fn within<T: TryFrom<i64>>(argument: &str, value: i64, range: RangeInclusive<i64>) -> PyResult<T> {
    let why = || wrong(argument, format!("{value} is out of range; allowed: {} to {}", range.start(), range.end()));
    T::try_from(value).ok().filter(|_| range.contains(&value)).ok_or_else(why)
}

pub fn team(game: &Match, team: i64) -> PyResult<TeamId> {
    within("team", team, 0..=game.info.players.len() as i64 - 1).map(TeamId)
}

pub fn agent(game: &Match, number: i64) -> PyResult<TeamId> {
    let is_agent = |&team: &TeamId| Controller::of(game, team) == Controller::Person;
    Some(team(game, number)?).filter(is_agent).ok_or_else(|| wrong("team", format!("{number} is not an agent's")))
}

/// `agent` is what the game calls `human`.
fn player(text: &str) -> PyResult<Player> {
    let mut player: Player = text.parse().map_err(|why| wrong("players", why))?;
    player.commander.take_if(|name| name == "agent");
    Ok(player)
}

pub struct Venue {
    pub map: Option<String>,
    pub scenario: Option<String>,
    pub players: Vec<String>,
    pub allies: Option<String>,
    pub champions: bool,
    pub data: Option<PathBuf>,
}

impl Venue {
    /// With no `data` it uses the built-in files, so that a script gives the same result in any folder.
    pub fn set_up(self) -> PyResult<Setup> {
        let library = self.data.map_or(Ok(Library::BUILT_IN), |folder| Library::open(Some(folder)));
        let library = library.map_err(|why| wrong("data", why))?;
        let mut players = self.players.iter().map(|it| player(it)).collect::<PyResult<Vec<_>>>()?;
        let setup = match (self.map, self.scenario) {
            (Some(wanted), None) => {
                let map = map::load(&library, &wanted).map_err(|why| wrong("map", why))?.map;
                let allies = self.allies.map_or(Ok(Alliances::default()), |it| it.parse());
                let allies = allies.map_err(|why| wrong("allies", why))?;
                Setup::with_champions(&library, map, &players, &allies, self.champions)
            }
            (None, Some(_)) if self.allies.is_some() => return Err(wrong("allies", "a scenario has its own")),
            (None, Some(wanted)) => {
                let (scenario, _) = Scenario::load(&library, &wanted).map_err(|why| wrong("scenario", why))?;
                for ((player, text), side) in players.iter_mut().zip(&self.players).zip(&scenario.players) {
                    if text.trim().eq_ignore_ascii_case("agent") {
                        player.personality.clone_from(&side.personality);
                    }
                }
                Setup::of_scenario(&library, scenario, &players, self.champions)
            }
            _ => return Err(wrong("map", "give either a map or a scenario")),
        };
        setup.map_err(|why| wrong("players", why))
    }
}

/// One step of a file of orders, given at once.
pub fn step(py: Python, order: &str, details: Option<Bound<PyDict>>) -> PyResult<Step> {
    let details = details.unwrap_or_else(|| PyDict::new(py));
    for name in ["wait", "when", "times", "pause"] {
        if details.contains(name)? {
            return Err(wrong(name, "an order is given at once, and once"));
        }
    }
    details.set_item("order", order)?;
    let whole_numbers = [("default", py.import("operator")?.getattr("index")?)].into_py_dict(py)?;
    let text: String = py.import("json")?.call_method("dumps", (details,), Some(&whole_numbers))?.extract()?;
    let value: serde_json::Value = serde_json::from_str(&text).map_err(|why| wrong("order", why))?;
    let step: Step =
        serde_path_to_error::deserialize(value).map_err(|why| wrong(&why.path().to_string(), why.inner()))?;
    Checker::first_fault(&step).map_or(Ok(step), |(path, why)| Err(wrong(&path.join("."), why)))
}
