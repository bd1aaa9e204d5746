//! One value for each cell.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Cell, Torus};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    torus: Torus,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(torus: Torus, value: T) -> Self
    where
        T: Clone,
    {
        Self { torus, values: vec![value; torus.area()] }
    }

    pub fn from_fn(torus: Torus, value: impl FnMut(Cell) -> T) -> Self {
        Self { torus, values: torus.cells().map(value).collect() }
    }

    pub fn torus(&self) -> Torus {
        self.torus
    }

    /// Row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Whether a grid that was read from a file has a value for each cell of `torus`.
    pub fn covers(&self, torus: Torus) -> bool {
        self.torus == torus && self.values.len() == torus.area()
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.torus.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.torus.index(cell)]
    }
}
