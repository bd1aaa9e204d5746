//! `moodswarm.Match`. `package/moodswarm/_native.pyi` has its types and its documentation.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use moodswarm::base::{TICKS_PER_MINUTE, TeamId, Tick, UnitId};
use moodswarm::emotion::FULL;
use moodswarm::files::{FileError, did_you_mean};
use moodswarm::game::odds::{self, Odds};
use moodswarm::game::{Command, Match, Results, Setup};
use moodswarm::runtime::{Controller, SeenUnit, TeamView};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::actions::ORDERS;
use crate::arguments::{self, Venue, within, wrong};
use crate::observation;

#[pyclass(name = "Match", module = "moodswarm", frozen)]
pub struct PyMatch {
    game: Mutex<Match>,
    /// `None` for one that was loaded.
    setup: Option<Arc<Setup>>,
}

fn file_error(error: FileError) -> PyErr {
    PyOSError::new_err(error.to_string())
}

fn teams(game: &Match) -> impl Iterator<Item = TeamId> {
    (0..game.info.players.len() as u8).map(TeamId)
}

impl PyMatch {
    fn start(setup: Setup) -> Self {
        Self { game: Mutex::new(Match::for_people(&setup)), setup: Some(Arc::new(setup)) }
    }

    /// Call it only while detached from the interpreter, or two threads could each wait for the other.
    pub fn lock(&self) -> PyResult<MutexGuard<'_, Match>> {
        self.game.lock().map_err(|_| PyRuntimeError::new_err("this match has crashed"))
    }

    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut Match) -> PyResult<T> + Send) -> PyResult<T> {
        py.detach(|| work(&mut *self.lock()?))
    }
}

#[pymethods]
impl PyMatch {
    #[new]
    #[pyo3(signature = (map=None, players=Vec::new(), seed=1, *, scenario=None, difficulty=None, allies=None, champions=true, modifiers=true, data=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python,
        map: Option<String>,
        players: Vec<String>,
        seed: i64,
        scenario: Option<String>,
        difficulty: Option<String>,
        allies: Option<String>,
        champions: bool,
        modifiers: bool,
        data: Option<PathBuf>,
    ) -> PyResult<Self> {
        py.detach(|| {
            let mut setup = Venue { map, scenario, players, allies, champions, data }.set_up()?;
            let difficulty = difficulty.map_or(Ok(setup.difficulty), |name| name.parse());
            setup.difficulty = difficulty.map_err(|_| wrong("difficulty", "allowed: easy, normal, hard"))?;
            setup.seed = within("seed", seed, 0..=i64::MAX)?;
            setup.rules.modifiers &= modifiers;
            Ok(Self::start(setup))
        })
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        Ok(Self { game: Mutex::new(py.detach(|| Match::load(&path)).map_err(file_error)?), setup: None })
    }

    fn rematch(&self, py: Python, seed: i64) -> PyResult<Self> {
        let mut setup = Setup::clone(self.setup.as_ref().ok_or_else(|| wrong("rematch", "a save has no beginning"))?);
        setup.seed = within("seed", seed, 0..=i64::MAX)?;
        Ok(py.detach(|| Self::start(setup)))
    }

    #[pyo3(name = "clone")]
    fn fork(&self, py: Python) -> PyResult<Self> {
        let game = self.with(py, |game| game.fork().map_err(PyRuntimeError::new_err))?;
        Ok(Self { game: Mutex::new(game), setup: self.setup.clone() })
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.with(py, |game| game.save(&path).map_err(file_error))
    }

    fn record(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.with(py, |game| Match::replay_output(&path).and_then(|it| game.record_to(&it)).map_err(file_error))
    }

    fn close(&self, py: Python) -> PyResult<()> {
        self.with(py, |game| game.close_recording().map_err(file_error))
    }

    #[pyo3(signature = (ticks=1))]
    fn step(&self, py: Python, ticks: i64) -> PyResult<()> {
        let mut left: Tick = within("ticks", ticks, 0..=10_000_000)?;
        // A minute at a time, so that Ctrl-C is heard.
        while left > 0 && !self.is_over(py)? {
            let stretch = left.min(TICKS_PER_MINUTE);
            self.with(py, |game| {
                game.run_until(game.tick() + stretch);
                Ok(())
            })?;
            left -= stretch;
            py.check_signals()?;
        }
        Ok(())
    }

    #[getter]
    fn tick(&self, py: Python) -> PyResult<Tick> {
        self.with(py, |game| Ok(game.tick()))
    }

    #[getter]
    fn is_over(&self, py: Python) -> PyResult<bool> {
        self.with(py, |game| Ok(game.outcome().is_some()))
    }

    #[getter]
    fn size(&self, py: Python) -> PyResult<(u16, u16)> {
        self.with(py, |game| Ok((game.colony().torus.width, game.colony().torus.height)))
    }

    #[getter]
    fn agents(&self, py: Python) -> PyResult<Vec<usize>> {
        let is_agent = |game: &Match, team| Controller::of(game, team) == Controller::Person;
        self.with(py, |game| Ok(teams(game).filter(|&it| is_agent(game, it)).map(TeamId::index).collect()))
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let text = self.with(py, |game| Ok(serde_json::json!(Results::of(game)).to_string()))?;
        py.import("json")?.call_method1("loads", (text,))
    }

    #[pyo3(signature = (team, order, /, **details))]
    fn order(&self, py: Python, team: i64, order: &str, details: Option<Bound<PyDict>>) -> PyResult<()> {
        let step = arguments::step(py, order, details)?;
        self.with(py, |game| {
            let commands = step.allowed_commands(game, arguments::agent(game, team)?);
            commands.map_err(|why| wrong(order, why))?.into_iter().for_each(|command| game.give(command));
            Ok(())
        })
    }

    fn plane_names(&self, py: Python, team: i64) -> PyResult<Vec<String>> {
        self.with(py, |game| Ok(observation::plane_names(game, arguments::team(game, team)?)))
    }

    fn planes<'py>(&self, py: Python<'py>, team: i64) -> PyResult<Bound<'py, PyArray3<u8>>> {
        Ok(self.with(py, |game| Ok(observation::planes(game, arguments::team(game, team)?)))?.into_pyarray(py))
    }

    fn cell_mask<'py>(&self, py: Python<'py>, team: i64, order: i64) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let order = &ORDERS[within::<usize>("order", order, 0..=ORDERS.len() as i64 - 1)?];
        let mask = self.with(py, |game| {
            let (team, torus) = (arguments::agent(game, team)?, game.colony().torus);
            let works = |(y, x): (usize, usize)| order.works_at(game, team, torus.wrap(x as i32, y as i32));
            Ok(Array2::from_shape_fn((torus.height.into(), torus.width.into()), works))
        })?;
        Ok(mask.into_pyarray(py))
    }

    fn units<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (whole, real, kinds) = self.with(py, |game| {
            let mut units = TeamView::new(game, None).units();
            units.sort_unstable_by_key(|it| it.unit.id);
            let column = |value: fn(&SeenUnit) -> i64| units.iter().map(value).collect::<Vec<_>>();
            let whole = [
                ("unit", column(|it| it.unit.id.0.into())),
                ("team", column(|it| it.unit.team.0.into())),
                ("x", column(|it| it.unit.cell.x.into())),
                ("y", column(|it| it.unit.cell.y.into())),
                ("hit_points", column(|it| it.unit.hit_points.into())),
            ];
            let mut real =
                vec![("arousal".to_owned(), units.iter().map(|it| it.arousal.thousandths().to_f64()).collect())];
            for emotion in game.emotions() {
                let level = |it: &SeenUnit| {
                    let own = game.personality(it.unit.team).units.named(emotion.name);
                    own.map_or(f64::NAN, |own| f64::from(own.level(it.levels())) / 1000.0)
                };
                let is_taken =
                    ["kind", "arousal"].iter().chain(whole.iter().map(|it| &it.0)).any(|it| *it == emotion.name);
                let name = format!("{}{}", if is_taken { "unit_" } else { "" }, emotion.name);
                real.push((name, units.iter().map(level).collect::<Vec<_>>()));
            }
            Ok((whole, real, units.iter().map(|it| it.unit.kind.name()).collect::<Vec<_>>()))
        })?;
        let columns = PyDict::new(py);
        whole.into_iter().try_for_each(|(name, values)| columns.set_item(name, values.into_pyarray(py)))?;
        columns.set_item("kind", py.import("numpy")?.call_method1("array", (kinds, "str"))?)?;
        real.into_iter().try_for_each(|(name, values)| columns.set_item(name, values.into_pyarray(py)))?;
        Ok(columns)
    }

    fn set_feelings(&self, py: Python, emotion: String, units: Vec<i64>, levels: Vec<f64>) -> PyResult<()> {
        if units.len() != levels.len() {
            return Err(wrong("levels", format!("has {} values, for {} units", levels.len(), units.len())));
        }
        self.with(py, |game| {
            let (view, mut checked) = (TeamView::new(game, None), Vec::new());
            for (&id, &level) in units.iter().zip(&levels) {
                let unit = u32::try_from(id).ok().and_then(|id| view.unit(UnitId(id)));
                let unit = unit.ok_or_else(|| wrong("units", format!("no living unit is {id}")))?.unit;
                if game.personality(unit.team).units.named(&emotion).is_none() {
                    let hint = did_you_mean(&emotion, view.emotions_of(unit.team).map(|it| it.name));
                    return Err(wrong("emotion", format!("unit {id} has none called `{emotion}`{hint}")));
                } else if !(0.0..=100.0).contains(&level) {
                    return Err(wrong("levels", format!("{level} is out of range; allowed: 0 to 100")));
                }
                checked.push((unit.id, (level * f64::from(FULL) / 100.0).round() as i32));
            }
            game.give(Command::SetLevels(emotion, checked));
            Ok(())
        })
    }

    fn odds(&self, py: Python) -> PyResult<Vec<f64>> {
        self.with(py, |game| {
            let odds = Odds::now(game.chronicle(), game.info.players.len());
            Ok(teams(game).map(|team| odds.chance(team)).collect())
        })
    }

    fn odds_features<'py>(&self, py: Python<'py>, team: i64) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let features =
            self.with(py, |game| Ok(odds::features(game.chronicle().samples(arguments::team(game, team)?))))?;
        Ok(PyArray1::from_slice(py, features.as_flattened()))
    }
}
