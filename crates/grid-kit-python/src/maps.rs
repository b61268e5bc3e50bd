//! The work of the functions at the root that take a map: skeletons, choke points, sight and paths.

use std::f64::consts::SQRT_2;
use std::sync::{Mutex, PoisonError};

use grid_kit::{BitGrid, Grid, Moves, Pos, Shape, Sight};
use numpy::PyUntypedArray;
use pyo3::prelude::*;

use crate::array::{Array, hand_over, refusal};

type Cell = (usize, usize);

/// The skeleton of a mask.
#[pyfunction]
#[pyo3(signature = (mask, /))]
pub(crate) fn thin<'py>(mask: &Bound<'py, PyUntypedArray>) -> PyResult<Bound<'py, PyAny>> {
    let (py, mask) = (mask.py(), Array::new(mask)?);
    let cells = py.detach(|| PyResult::Ok(BitGrid::to_flags(&[mask.to_mask()?.thinned()])))?;
    hand_over(py, &mask.shape, cells)
}

/// The row and column of each cut cell, and how many cells each cuts off.
#[pyfunction]
#[pyo3(signature = (mask, /))]
pub(crate) fn cut_cells<'py>(
    mask: &Bound<'py, PyUntypedArray>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let (py, mask) = (mask.py(), Array::new(mask)?);
    let cuts = py.detach(|| PyResult::Ok(mask.to_mask()?.cut_cells()))?;
    let sizes = cuts.iter().map(|cut| cut.cuts_off().cast_signed()).collect();
    Ok((
        positions(py, cuts.iter().map(grid_kit::CutCell::pos))?,
        hand_over(py, &[cuts.len()], sizes)?,
    ))
}

/// The cells that can be seen from `origin`.
#[pyfunction]
#[pyo3(signature = (mask, origin, radius, stop_at_corners, /))]
pub(crate) fn field_of_view<'py>(
    mask: &Bound<'py, PyUntypedArray>,
    origin: Cell,
    radius: usize,
    stop_at_corners: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, mask, sight) = (mask.py(), Array::new(mask)?, Sight::new(radius));
    let sight = if stop_at_corners { sight.stopped_at_corners() } else { sight };
    let cells = py.detach(|| {
        let clear = mask.to_mask()?;
        PyResult::Ok(BitGrid::to_flags(&[
            clear.field_of_view(inside(clear.shape(), origin)?, sight)
        ]))
    })?;
    hand_over(py, &mask.shape, cells)
}

/// The least cost from a start to each cell.
#[pyfunction]
#[pyo3(signature = (costs, starts, diagonals, cut_corners, /))]
pub(crate) fn cost_field<'py>(
    costs: &Bound<'py, PyUntypedArray>,
    starts: &Bound<'py, PyUntypedArray>,
    diagonals: bool,
    cut_corners: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, costs, starts) = (costs.py(), Array::new(costs)?, Array::new(starts)?);
    let cells = py.detach(|| {
        let starts = starts.to_mask()?;
        if costs.shape != [starts.rows(), starts.cols()] {
            return Err(refusal("expected costs and starts of one shape"));
        }
        // The result's memory holds the tolls until the search is done.
        let (mut cells, read) = (Grid::new(starts.rows(), starts.cols(), 0.0), costs.pixels(None));
        cells.iter_rows_mut().enumerate().for_each(|(row, tolls)| read([0, row, 0], tolls));
        let field = cells.terrain_field(starts.ones(), moves(diagonals, cut_corners), SQRT_2);
        cells.fill(f64::INFINITY);
        field.iter().for_each(|(pos, cost)| cells[pos] = cost);
        Ok(cells.into_vec())
    })?;
    hand_over(py, &costs.shape, cells)
}

/// Shortest paths on one map.
#[pyclass(frozen, module = "grid_kit._native")]
pub(crate) struct Pathfinder(Mutex<grid_kit::Pathfinder>);

#[pymethods]
impl Pathfinder {
    #[new]
    #[pyo3(signature = (mask, diagonals, cut_corners, /))]
    fn new(mask: &Bound<'_, PyUntypedArray>, diagonals: bool, cut_corners: bool) -> PyResult<Self> {
        let (py, mask, moves) = (mask.py(), Array::new(mask)?, moves(diagonals, cut_corners));
        py.detach(|| Ok(Self(grid_kit::Pathfinder::new(&mask.to_mask()?, moves).into())))
    }

    /// The cells of a shortest path, and its length.
    #[pyo3(signature = (start, goal, /))]
    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Cell,
        goal: Cell,
    ) -> PyResult<Option<(Bound<'py, PyAny>, f64)>> {
        let route = self.with(py, |finder| {
            let shape = finder.mask().shape();
            PyResult::Ok(finder.path(inside(shape, start)?, inside(shape, goal)?))
        })?;
        route
            .map(|route| Ok((positions(py, route.cells().iter().copied())?, route.cost())))
            .transpose()
    }

    #[pyo3(signature = (cell, is_open, /))]
    fn set(&self, py: Python<'_>, cell: Cell, is_open: bool) -> PyResult<()> {
        self.with(py, |finder| {
            inside(finder.mask().shape(), cell).map(|pos| finder.set(pos, is_open))
        })
    }

    fn prepare(&self, py: Python<'_>) {
        self.with(py, grid_kit::Pathfinder::prepare);
    }

    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mask = self.with(py, |finder| finder.mask().clone());
        hand_over(py, &[mask.rows(), mask.cols()], BitGrid::to_flags(&[mask]))
    }
}

impl Pathfinder {
    /// The lock is taken only without the GIL, so that the two cannot wait for each other.
    fn with<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut grid_kit::Pathfinder) -> R + Send,
    ) -> R {
        py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

fn moves(diagonals: bool, cut_corners: bool) -> Moves {
    match (diagonals, cut_corners) {
        (false, _) => Moves::Four,
        (true, true) => Moves::Eight,
        (true, false) => Moves::EightNoCornerCutting,
    }
}

fn inside(shape: Shape, cell: Cell) -> PyResult<Pos> {
    let pos = Pos::from(cell);
    shape.contains(pos).then_some(pos).ok_or_else(|| refusal(format!("{pos} is outside {shape}")))
}

/// An array with a row for each position.
fn positions(
    py: Python<'_>,
    all: impl ExactSizeIterator<Item = Pos>,
) -> PyResult<Bound<'_, PyAny>> {
    let shape = [all.len(), 2];
    let pairs: Vec<_> = all.map(|pos| [pos.row, pos.col].map(usize::cast_signed)).collect();
    hand_over(py, &shape, pairs.into_flattened())
}
