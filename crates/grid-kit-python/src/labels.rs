//! The work of the functions that take a label image and give labels or boxes.

use std::ops::Range;
use std::ptr::null_mut;

use grid_kit_measure::{Adjacency, Error, LabelRows, Objects};
use numpy::PyUntypedArray;
use pyo3::ffi::PySlice_New;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use crate::array::{Array, Kind, hand_over, refusal, refusal_of};
use crate::values::Foreground;

/// The labels of the connected pieces of each value, and their number. They are `int32` for booleans, or else `int64`.
#[pyfunction]
#[pyo3(signature = (image, background, connectivity, /))]
pub(crate) fn label_values<'py>(
    image: &Bound<'py, PyUntypedArray>,
    background: i64,
    connectivity: usize,
) -> PyResult<(Bound<'py, PyAny>, usize)> {
    let (py, image) = (image.py(), Array::new(image)?);
    let adjacency = match connectivity {
        1 => Adjacency::Faces,
        2 => Adjacency::Edges,
        _ => Adjacency::Corners,
    };
    let objects = py.detach(|| {
        // An image of 0 and one other value is a mask, whose objects are found much sooner.
        let objects = match image.sole_label() {
            Some(_) if background == 0 => Objects::of_mask(image.to_volume()?.slices(), adjacency),
            Some(sole) if background == sole => {
                Objects::of_mask((!image.to_volume()?).slices(), adjacency)
            }
            _ => image
                .to_labels(Foreground::except(background))
                .map(|all| all.into_pieces(adjacency).0),
        };
        objects.map_err(refusal_of("label_image"))
    })?;
    Ok((label_image(py, &objects, &image, image.kind != Kind::Bool)?, objects.count()))
}

/// The labels of the parts, as `int64` if `is_wide` and otherwise as `int32`.
#[pyfunction]
#[pyo3(signature = (image, min_distance, is_wide, /))]
pub(crate) fn split<'py>(
    image: &Bound<'py, PyUntypedArray>,
    min_distance: f64,
    is_wide: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, image) = (image.py(), Array::new(image)?);
    if image.shape.len() != 2 {
        return Err(refusal("image must have 2 dimensions"));
    }
    let parts = py.detach(|| {
        let objects = match image.kind {
            Kind::Bool => {
                Objects::of_mask([image.to_mask()?], Adjacency::Corners).map_err(refusal)?
            }
            _ => labelled_from(i64::MIN, &image, "image")?,
        };
        PyResult::Ok(objects.split(min_distance))
    })?;
    label_image(py, &parts, &image, is_wide)
}

/// For each label from 1, the slices of its box or `None`. With a `max_label` of 0 it goes up to the greatest.
#[pyfunction]
#[pyo3(signature = (labels, max_label, /))]
pub(crate) fn find_objects<'py>(
    labels: &Bound<'py, PyUntypedArray>,
    max_label: i64,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, labels) = (labels.py(), Array::new(labels)?);
    let (boxes, objects) = py.detach(|| {
        let objects = match max_label {
            0 => labelled_from(1, &labels, "input")?,
            _ => labels
                .to_labels(Foreground::within(1..=max_label))
                .map(LabelRows::into_objects)
                .map_err(refusal_of("input"))?,
        };
        PyResult::Ok((objects.bounds(), objects))
    })?;
    let len = objects.labels().last().map_or(max_label, |&last| last.max(max_label));
    let all = PyList::new(py, [py.None()])?.mul(len).map_err(|_| {
        let name = if max_label == 0 { "input" } else { "max_label" };
        refusal(format_args!("{name}: there is no room for a list of {len} labels"))
    })?;
    let all = all.cast_into::<PyList>()?;
    let (mut slices, skipped) =
        (Slices::new(py, objects.count()), 3_usize.saturating_sub(labels.shape.len()));
    for (label, bounds) in objects.labels().iter().zip(&boxes) {
        let spans = bounds[skipped..].iter().map(|span| slices.of(span));
        all.set_item(usize::try_from(label - 1).map_err(refusal)?, PyTuple::new(py, spans)?)?;
    }
    Ok(all.into_any())
}

/// Makes slices whose step is `None`, as SciPy's is. Small objects have many spans in common, and share their slices.
struct Slices<'py> {
    py: Python<'py>,
    recent: Vec<Option<(Range<usize>, Bound<'py, PyAny>)>>,
}

impl<'py> Slices<'py> {
    fn new(py: Python<'py>, objects: usize) -> Self {
        Self { py, recent: vec![None; objects.next_power_of_two().min(1 << 13)] }
    }

    #[expect(
        unsafe_code,
        reason = "`PySlice::new` gives a step of 1, and calling the type takes far longer"
    )]
    fn of(&mut self, span: &Range<usize>) -> Bound<'py, PyAny> {
        let place = (5 * span.start + span.len()) & (self.recent.len() - 1);
        let recent = &mut self.recent[place];
        recent.take_if(|(other, _)| other != span);
        let make = || {
            let [start, stop] = [span.start, span.end].map(|end| PyInt::new(self.py, end));
            // SAFETY: `PySlice_New` takes its own references, reads null as `None`, and returns a new reference.
            let slice = unsafe {
                Bound::from_owned_ptr(
                    self.py,
                    PySlice_New(start.as_ptr(), stop.as_ptr(), null_mut()),
                )
            };
            (span.clone(), slice)
        };
        recent.get_or_insert_with(make).1.clone()
    }
}

/// The objects whose labels are `least` or more.
pub(crate) fn labelled_from(least: i64, labels: &Array<'_>, argument: &str) -> PyResult<Objects> {
    // An unsigned label that is too large is read as a negative one.
    let is_unsigned = labels.kind == Kind::Unsigned;
    let range = if is_unsigned { i64::MIN } else { least }..=i64::MAX;
    let objects =
        labels.to_labels(Foreground::within(range)).map_err(refusal_of(argument))?.into_objects();
    if is_unsigned && objects.labels().first().is_some_and(|&first| first < 0) {
        return Err(refusal(format_args!("{argument} has a label past the limit of 2**63 - 1")));
    }
    Ok(objects)
}

fn label_image<'py>(
    py: Python<'py>,
    objects: &Objects,
    like: &Array<'_>,
    is_wide: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let unfit = || refusal(Error::TooLarge);
    if is_wide {
        hand_over(
            py,
            &like.shape,
            py.detach(|| objects.to_labels::<i64>()).ok_or_else(unfit)?.into_vec(),
        )
    } else {
        hand_over(
            py,
            &like.shape,
            py.detach(|| objects.to_labels::<i32>()).ok_or_else(unfit)?.into_vec(),
        )
    }
}
