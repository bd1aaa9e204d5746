//! The native half of the Python package.

mod actions;
mod arguments;
mod game;
mod observation;
mod turn;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<game::PyMatch>()?;
    module.add_function(wrap_pyfunction!(turn::play_turns, module)?)?;
    module.add("ORDERS", actions::ORDERS.iter().map(|it| it.name.as_str()).collect::<Vec<_>>())?;
    module.add("STATS", observation::STATS)
}
