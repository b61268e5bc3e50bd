//! The work of `regionprops_table`. Each method finds a few figures, as an array with a row for each object.

use std::ops::Range;

use grid_kit_measure::{Cells, Grouped, Hull, Intensity, Pixels, Sampler, Spacing};
use numpy::{Element, PyReadonlyArray3, PyUntypedArray};
use pyo3::prelude::*;

use crate::array::{Array, hand_over, refusal};
use crate::labels::labelled_from;
use crate::ndimage;

type Figures<'py> = PyResult<Bound<'py, PyAny>>;

/// The objects of a label image. Where there are three numbers they are the slice, the row and the column.
#[pyclass(frozen, module = "grid_kit._native")]
pub(crate) struct Regions {
    objects: Grouped,
    shape: Vec<usize>,
    spacing: Spacing,
}

#[pymethods]
impl Regions {
    #[new]
    #[pyo3(signature = (labels, spacing, /))]
    fn new(labels: &Bound<'_, PyUntypedArray>, spacing: (f64, f64, f64)) -> PyResult<Self> {
        let (py, labels) = (labels.py(), Array::new(labels)?);
        let spacing = ndimage::spacing(spacing, "spacing")?;
        let objects =
            py.detach(|| labelled_from(1, &labels, "label_image").map(|all| all.grouped()))?;
        Ok(Self { objects, shape: labels.shape, spacing })
    }

    /// The label, the number of cells, the box's first cell, and the one diagonally past its last.
    fn boxes<'py>(&self, py: Python<'py>) -> Figures<'py> {
        self.each(py, |cells| {
            let [slices, rows, cols] = cells.bounds();
            let sizes = [
                cells.count(),
                slices.start,
                rows.start,
                cols.start,
                slices.end,
                rows.end,
                cols.end,
            ];
            let mut figures = [cells.label(); 8];
            figures[1..].copy_from_slice(&sizes.map(whole));
            figures
        })
    }

    /// The ellipse's two variances, eccentricity and orientation; three sums of indices; and nine covariances.
    fn moments<'py>(&self, py: Python<'py>) -> Figures<'py> {
        self.each(py, |cells| {
            let (moments, mut figures) = (cells.moments(), [0.0; 16]);
            let ellipse = moments.ellipse(self.spacing);
            figures[..2].copy_from_slice(&ellipse.variances);
            figures[2..4].copy_from_slice(&[ellipse.eccentricity, ellipse.orientation]);
            figures[4..7].copy_from_slice(&moments.index_sums());
            figures[7..].copy_from_slice(moments.covariance(self.spacing).as_flattened());
            figures
        })
    }

    /// The number of cells of the convex image, and if it is asked for, the Feret diameter.
    #[pyo3(signature = (with_feret, /))]
    #[expect(clippy::cast_precision_loss, reason = "an image has at most 2^30 cells")]
    fn hulls<'py>(&self, py: Python<'py>, with_feret: bool) -> Figures<'py> {
        let mut hull = Hull::default();
        self.each(py, |cells| {
            let count = hull.fit(cells).count() as f64;
            [count, if with_feret { hull.feret_max(self.spacing) } else { f64::NAN }]
        })
    }

    fn crofton_perimeters<'py>(&self, py: Python<'py>) -> Figures<'py> {
        self.flat()?.each(py, |cells| [cells.crofton_perimeter(self.spacing)])
    }

    fn centre_line_perimeters<'py>(&self, py: Python<'py>) -> Figures<'py> {
        self.flat()?.each(py, |cells| [cells.centre_line_perimeter()])
    }

    fn euler_numbers<'py>(&self, py: Python<'py>) -> Figures<'py> {
        self.each(py, |cells| [cells.euler_number()])
    }

    /// How many cells its holes have.
    fn hole_sizes<'py>(&self, py: Python<'py>) -> Figures<'py> {
        self.each(py, |cells| [whole(self.holes(cells).iter().map(|(_, cols)| cols.len()).sum())])
    }

    /// For each object, its holes as a mask of its box.
    fn hole_images<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.images(py, |cells| self.holes(cells))
    }

    fn convex_images<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut hull = Hull::default();
        self.images(py, |cells| {
            let [slices, rows, _] = cells.bounds();
            let lines = slices.flat_map(|slice| rows.clone().map(move |row| [slice, row]));
            lines.zip(hull.fit(cells).rows()).filter(|(_, cols)| !cols.is_empty()).collect()
        })
    }

    /// For each object and channel: the mean, the least, the greatest, the sum and the deviation. NaN spreads to all.
    #[pyo3(signature = (image, /))]
    fn intensities<'py>(&self, image: &Bound<'py, PyUntypedArray>) -> Figures<'py> {
        self.each_channel(image.py(), Some(image), |sampler, cells, pixels, _| {
            let Intensity { count, mean, min, max, sum, std, .. } =
                sampler.intensity(cells, pixels);
            if count == cells.count() { [mean, min, max, sum, std] } else { [f64::NAN; 5] }
        })
    }

    #[pyo3(signature = (image, /))]
    fn medians<'py>(&self, image: &Bound<'py, PyUntypedArray>) -> Figures<'py> {
        self.each_channel(image.py(), Some(image), |sampler, cells, pixels, _| {
            [sampler.median(cells, pixels)]
        })
    }

    /// For each object and channel, 4 x 4 x 4 moments about its centre, which is given from the corner of its box.
    /// With no `image`, every cell weighs 1.
    #[pyo3(signature = (image, centres, /))]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 hands it over")]
    fn weighted_moments<'py>(
        &self,
        py: Python<'py>,
        image: Option<&Bound<'py, PyUntypedArray>>,
        centres: PyReadonlyArray3<'py, f64>,
    ) -> Figures<'py> {
        let centres = centres.as_array();
        self.each_channel(py, image, |sampler, cells, pixels, [object, channel]| {
            let centre = [0, 1, 2]
                .map(|axis| centres.get([object, channel, axis]).map_or(f64::NAN, |&at| at));
            let moments = sampler.moments(cells, pixels, centre, self.spacing);
            std::array::from_fn::<_, 64, _>(|index| moments.as_flattened().as_flattened()[index])
        })
    }
}

/// A run's slice and row, and its columns.
type Run = ([usize; 2], Range<usize>);

impl Regions {
    fn flat(&self) -> PyResult<&Self> {
        (self.shape.len() == 2).then_some(self).ok_or_else(|| refusal("expected two dimensions"))
    }

    /// The library takes a volume of one slice for an image, but here it is open on both sides.
    fn holes(&self, cells: Cells<'_>) -> Vec<Run> {
        if let [1, _, _] = self.shape[..] { Vec::new() } else { cells.holes() }
    }

    fn each<'py, T: Element, const N: usize>(
        &self,
        py: Python<'py>,
        figures: impl FnMut(Cells<'_>) -> [T; N] + Send,
    ) -> Figures<'py> {
        let rows = py.detach(|| self.objects.iter().map(figures).collect::<Vec<_>>());
        hand_over(py, &[rows.len(), N], rows.into_flattened())
    }

    /// `figures` is also given the indices of the object and of the channel.
    fn each_channel<'py, const N: usize>(
        &self,
        py: Python<'py>,
        image: Option<&Bound<'py, PyUntypedArray>>,
        figures: impl Fn(&mut Sampler, Cells<'_>, &Pixels<'_>, [usize; 2]) -> [f64; N] + Sync,
    ) -> Figures<'py> {
        let image = image.map(Array::new).transpose()?;
        let channels = match image.as_ref().map(|image| image.shape.strip_prefix(&self.shape[..])) {
            None | Some(Some([])) => vec![None],
            Some(Some(&[count])) => (0..count).map(Some).collect(),
            _ => return Err(refusal("intensity_image is not of the labels' shape")),
        };
        let rows = py.detach(|| {
            let reader = |&channel| match &image {
                Some(image) => image.pixels(channel),
                None => Box::new(|_, values: &mut [f64]| values.fill(1.0)),
            };
            let readers: Vec<Box<Pixels<'_>>> = channels.iter().map(reader).collect();
            let mut sampler = Sampler::default();
            let mut rows = Vec::with_capacity(self.objects.iter().len() * readers.len());
            for (object, cells) in self.objects.iter().enumerate() {
                let readers = readers.iter().enumerate();
                rows.extend(readers.map(|(channel, pixels)| {
                    figures(&mut sampler, cells, &**pixels, [object, channel])
                }));
            }
            rows
        });
        hand_over(py, &[self.objects.iter().len(), channels.len(), N], rows.into_flattened())
    }

    /// For each object, a mask of its box with these runs set.
    fn images<'py>(
        &self,
        py: Python<'py>,
        mut runs: impl FnMut(Cells<'_>) -> Vec<Run> + Send,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let image = |cells: Cells<'_>| {
            let [slices, rows, cols] = cells.bounds();
            let mut flags = vec![false; slices.len() * rows.len() * cols.len()];
            for ([slice, row], span) in runs(cells) {
                let line = (slice - slices.start) * rows.len() + row - rows.start;
                flags[line * cols.len() + span.start - cols.start..][..span.len()].fill(true);
            }
            ([slices.len(), rows.len(), cols.len()], flags)
        };
        let images = py.detach(|| self.objects.iter().map(image).collect::<Vec<_>>());
        let skipped = 3_usize.saturating_sub(self.shape.len());
        images.into_iter().map(|(sides, flags)| hand_over(py, &sides[skipped..], flags)).collect()
    }
}

fn whole(count: usize) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}
