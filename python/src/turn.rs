//! One step of an environment, for many matches at once: the agents act, ticks pass, and each looks again.

use std::collections::BTreeMap;

use moodswarm::base::{Cell, TeamId, Tick};
use moodswarm::game::Match;
use moodswarm::runtime::{MatchResult, refusals};
use numpy::ndarray::Array3;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use crate::actions::{AgentOrder, ORDERS};
use crate::arguments::{self, within, wrong};
use crate::game::PyMatch;
use crate::observation::{self, STATS};

/// A match, its agents' actions by team, and the ticks to play. With 0 the agents only look.
type Turn = (Py<PyMatch>, BTreeMap<i64, Vec<i64>>, i64);
type Action = (TeamId, &'static AgentOrder, Cell);

struct Sight {
    planes: Array3<u8>,
    stats: [f32; STATS.len()],
    mask: Vec<i8>,
    refused: Option<String>,
    /// 1 for a win, -1 for a loss, and 0 for neither.
    result: Option<i8>,
}

fn check(game: &Match, (team, action): (i64, Vec<i64>)) -> PyResult<Action> {
    let (&[order, x, y], torus) = (&action[..], game.colony().torus) else {
        return Err(wrong("action", format!("{action:?} must be three numbers: an order, x and y")));
    };
    let order: usize = within("action's order", order, 0..=ORDERS.len() as i64 - 1)?;
    let x = within("action's x", x, 0..=i64::from(torus.width) - 1)?;
    let y = within("action's y", y, 0..=i64::from(torus.height) - 1)?;
    Ok((arguments::agent(game, team)?, &ORDERS[order], Cell::new(x, y)))
}

fn play(game: &mut Match, actions: &[Action], ticks: Tick) -> Vec<Sight> {
    let (end, mut refused) = (game.tick() + ticks, BTreeMap::new());
    if ticks > 0 && game.outcome().is_none() {
        for &(team, order, cell) in actions {
            match order.commands(game, team, cell) {
                Ok(commands) => commands.into_iter().for_each(|command| game.give(command)),
                Err(why) => _ = refused.insert(team, why.to_string()),
            }
        }
        game.step();
        refused.extend(actions.iter().filter_map(|&(team, ..)| Some((team, refusals(game, team).next()?))));
        game.run_until(end);
    }
    let nobody_won = game.outcome().is_some_and(|it| it.winners.iter().next().is_none());
    let look = |&(team, ..): &Action| Sight {
        planes: observation::planes(game, team),
        stats: observation::stats(game, team),
        mask: ORDERS.iter().map(|it| it.is_open(game, team).into()).collect(),
        refused: refused.remove(&team),
        result: MatchResult::of(game, team).map(|it| if it.is_win() { 1 } else { -i8::from(!nobody_won) }),
    };
    actions.iter().map(look).collect()
}

impl Sight {
    fn into_dict(self, py: Python) -> PyResult<Bound<PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("planes", self.planes.into_pyarray(py))?;
        dict.set_item("stats", PyArray1::from_slice(py, &self.stats))?;
        dict.set_item("mask", self.mask.into_pyarray(py))?;
        dict.set_item("refused", self.refused)?;
        dict.set_item("result", self.result)?;
        Ok(dict)
    }
}

/// Nothing is played unless every action is in range.
#[pyfunction]
pub fn play_turns<'py>(py: Python<'py>, turns: Vec<Turn>) -> PyResult<Vec<Vec<Bound<'py, PyDict>>>> {
    let sights = py.detach(|| {
        let mut checked = Vec::new();
        for (game, actions, ticks) in &turns {
            let locked = game.get().lock()?;
            let actions = actions.clone().into_iter().map(|it| check(&locked, it)).collect::<PyResult<Vec<_>>>()?;
            checked.push((game.get(), actions, within("ticks", *ticks, 0..=90_000)?));
        }
        let take =
            |(game, actions, ticks): &(&PyMatch, Vec<Action>, Tick)| Ok(play(&mut *game.lock()?, actions, *ticks));
        // One match needs no pool, so it also works in a forked process.
        match checked.len() {
            1 => checked.iter().map(take).collect::<PyResult<Vec<_>>>(),
            _ => checked.par_iter().map(take).collect(),
        }
    })?;
    sights.into_iter().map(|all| all.into_iter().map(|it| it.into_dict(py)).collect()).collect()
}
