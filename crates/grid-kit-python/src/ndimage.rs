//! The work of `grid_kit.ndimage`.

use grid_kit_measure::{Morphology, Operation, Spacing};
use numpy::PyUntypedArray;
use pyo3::prelude::*;

use crate::array::{Array, hand_over, refusal, refusal_of};
use crate::axes::Axes;

/// The `int32` labels of the connected objects, and their number.
#[pyfunction]
#[pyo3(signature = (mask, structure, /))]
pub(crate) fn label<'py>(
    mask: &Bound<'py, PyUntypedArray>,
    structure: &Bound<'py, PyUntypedArray>,
) -> PyResult<(Bound<'py, PyAny>, usize)> {
    let (py, mask, structure) = (mask.py(), Array::new(mask)?, Array::new(structure)?);
    let (labels, count) = py.detach(|| {
        mask.to_volume()?.labels(&structure.to_volume()?).map_err(refusal_of("structure"))
    })?;
    Ok((hand_over(py, &mask.shape, signed(labels.into_vec()))?, count))
}

/// The mask with its holes filled.
#[pyfunction]
#[pyo3(signature = (mask, structure, /))]
pub(crate) fn fill<'py>(
    mask: &Bound<'py, PyUntypedArray>,
    structure: &Bound<'py, PyUntypedArray>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, mask, structure) = (mask.py(), Array::new(mask)?, Array::new(structure)?);
    let cells = py.detach(|| {
        let axes = Axes::quickest_for(&mask, &structure);
        let filled = axes.read(&mask)?.filled(&axes.read(&structure)?);
        PyResult::Ok(axes.flags(&filled.map_err(refusal_of("structure"))?))
    })?;
    hand_over(py, &mask.shape, cells)
}

/// The mask after an operation, named by the first letter of dilate, erode, open or close. With 0 iterations, each step is
/// repeated until nothing changes.
#[pyfunction]
#[pyo3(signature = (operation, mask, structure, iterations, within, outside, /))]
pub(crate) fn morph<'py>(
    operation: char,
    mask: &Bound<'py, PyUntypedArray>,
    structure: &Bound<'py, PyUntypedArray>,
    iterations: usize,
    within: Option<&Bound<'py, PyUntypedArray>>,
    outside: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let operation = match operation {
        'd' => Operation::Dilate,
        'e' => Operation::Erode,
        'o' => Operation::Open,
        'c' => Operation::Close,
        _ => return Err(refusal("no such operation")),
    };
    let (py, mask, structure) = (mask.py(), Array::new(mask)?, Array::new(structure)?);
    let within = within.map(Array::new).transpose()?;
    let cells = py.detach(|| {
        let axes = Axes::quickest_for(&mask, &structure);
        let within = within.as_ref().map(|within| axes.read(within)).transpose()?;
        let morphology = Morphology {
            structure: &axes.read(&structure)?,
            iterations: (iterations > 0).then_some(iterations),
            within: within.as_ref(),
            outside,
        };
        let result = morphology.apply(operation, axes.read(&mask)?);
        PyResult::Ok(axes.flags(&result.map_err(refusal_of("iterations"))?))
    })?;
    hand_over(py, &mask.shape, cells)
}

/// Each item's distance to the nearest 0, or `None` if there is no 0.
#[pyfunction]
#[pyo3(signature = (mask, sampling, /))]
pub(crate) fn distances<'py>(
    mask: &Bound<'py, PyUntypedArray>,
    sampling: (f64, f64, f64),
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let (py, mask, spacing) = (mask.py(), Array::new(mask)?, spacing(sampling, "sampling")?);
    let cells = py.detach(|| PyResult::Ok((!mask.to_volume()?).distance_transform(spacing)))?;
    let is_finite = cells.iter().next().is_none_or(|first| first.is_finite());
    is_finite.then(|| hand_over(py, &mask.shape, cells.into_vec())).transpose()
}

/// The slice if there are several, the row and the column of each item's nearest 0, or `None` if there is no 0.
#[pyfunction]
#[pyo3(signature = (mask, sampling, /))]
pub(crate) fn nearest<'py>(
    mask: &Bound<'py, PyUntypedArray>,
    sampling: (f64, f64, f64),
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let (py, mask, spacing) = (mask.py(), Array::new(mask)?, spacing(sampling, "sampling")?);
    let places = py.detach(|| PyResult::Ok((!mask.to_volume()?).nearest_ones(spacing)))?;
    let len = mask.shape.iter().product::<usize>().max(1);
    let shape = |places: &[u32]| [&[places.len() / len], &mask.shape[..]].concat();
    places.map(|places| hand_over(py, &shape(&places), signed(places))).transpose()
}

pub(crate) fn spacing((slice, row, col): (f64, f64, f64), argument: &str) -> PyResult<Spacing> {
    let spacing = Spacing::new(row, col).and_then(|spacing| spacing.with_slice(slice));
    spacing.map_err(|_| refusal(format_args!("{argument} must be from 1e-30 to 1e30")))
}

/// The numbers are under 2^31, and the vector keeps its memory.
fn signed(numbers: Vec<u32>) -> Vec<i32> {
    numbers.into_iter().map(u32::cast_signed).collect()
}
